package org.langcrawl.store.elasticsearch;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** Compresses changes for the {@link CommitJournal}, in parts that each fit in a request. */
final class JournalCodec {
    private static final int PART_BYTES = 4 << 20;
    private static final int PART_CHANGES = 20_000;

    private JournalCodec() {}

    /** At least one part. */
    static List<byte[]> pack(List<RowChange> changes) {
        return changes.isEmpty()
                ? List.of(packPart(changes))
                : Parallel.map(RowChange.parts(changes, PART_BYTES, PART_CHANGES), JournalCodec::packPart);
    }

    private static byte[] packPart(List<RowChange> changes) {
        ByteArrayOutputStream part = new ByteArrayOutputStream();
        Deflater deflater = new Deflater(Deflater.BEST_SPEED);
        try (DataOutputStream out =
                new DataOutputStream(new BufferedOutputStream(new DeflaterOutputStream(part, deflater, 8192)))) {
            for (RowChange change : changes) {
                out.writeBoolean(true);
                out.writeUTF(change.table());
                out.writeUTF(change.id());
                out.writeInt(change.document().length);
                out.write(change.document());
            }
            out.writeBoolean(false);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            deflater.end();
        }
        return part.toByteArray();
    }

    static List<RowChange> unpack(byte[] part) {
        List<RowChange> changes = new ArrayList<>();
        try (DataInputStream in =
                new DataInputStream(new BufferedInputStream(new InflaterInputStream(new ByteArrayInputStream(part))))) {
            while (part.length > 0 && in.readBoolean()) {
                changes.add(new RowChange(in.readUTF(), in.readUTF(), in.readNBytes(in.readInt())));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return changes;
    }
}
