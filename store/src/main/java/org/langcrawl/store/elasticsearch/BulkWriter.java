package org.langcrawl.store.elasticsearch;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;

import co.elastic.clients.elasticsearch.ElasticsearchClient;
import co.elastic.clients.elasticsearch._types.ErrorCause;
import co.elastic.clients.elasticsearch._types.VersionType;
import co.elastic.clients.elasticsearch.core.bulk.BulkOperation;
import co.elastic.clients.elasticsearch.core.bulk.BulkResponseItem;
import co.elastic.clients.elasticsearch.core.get.GetResult;
import co.elastic.clients.util.BinaryData;
import co.elastic.clients.util.ContentType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.langcrawl.store.Tables;

/** Writes changes in requests of bounded size, several at once, and sends the rejected ones again until all are stored. */
final class BulkWriter {
    static final int CONFLICT = 409;

    private static final int MAX_BYTES = 1 << 20;
    private static final int MAX_CHANGES = 2000;

    /** What must hold for a change to be made. That is a later version, an unchanged document, no document, or nothing. */
    private record Condition(
            @Nullable Long version, @Nullable GetResult<?> seen, boolean creates) {}

    private final ElasticsearchConnection connection;
    private final Function<RowChange, Condition> conditions;
    private final List<RowChange> conflicts = new ArrayList<>();
    private final List<RowChange> overtaken = new ArrayList<>();
    private List<RowChange> unsent;
    private int attempts;

    private BulkWriter(
            ElasticsearchConnection connection, Function<RowChange, Condition> conditions, List<RowChange> part) {
        this.connection = connection;
        this.conditions = conditions;
        unsent = part;
    }

    static void write(ElasticsearchConnection connection, List<RowChange> changes) {
        writeAll(connection, changes, change -> new Condition(null, null, false));
    }

    /**
     * Leaves alone the rows that have this version or a later one.
     *
     * @return the changes left out, except where our own earlier attempt may be the reason
     */
    static List<RowChange> write(ElasticsearchConnection connection, List<RowChange> changes, long version) {
        return writeAll(connection, changes, change -> new Condition(version, null, false)).stream()
                .flatMap(part -> part.overtaken.stream())
                .toList();
    }

    /**
     * Changes the documents that are still as they were {@code seen}, or still absent.
     *
     * @param recreates whether one that was deleted lately counts as absent. If not, a late request cannot bring it back
     * @return the changes that may have been left out
     */
    static List<RowChange> writeIfUnchanged(
            ElasticsearchConnection connection,
            List<RowChange> changes,
            Map<String, ? extends GetResult<?>> seen,
            boolean recreates) {
        Condition absent = recreates ? new Condition(null, null, true) : new Condition(1L, null, false);
        Function<RowChange, Condition> unchanged =
                change -> seen.containsKey(change.id()) ? new Condition(null, seen.get(change.id()), false) : absent;
        return writeAll(connection, changes, unchanged).stream()
                .flatMap(part -> part.conflicts.stream())
                .toList();
    }

    /** Returns the writer of each part. */
    private static List<BulkWriter> writeAll(
            ElasticsearchConnection connection, List<RowChange> changes, Function<RowChange, Condition> conditions) {
        Function<List<RowChange>, BulkWriter> write = part -> {
            BulkWriter writer = new BulkWriter(connection, conditions, part);
            connection.call(writer::send);
            return writer;
        };
        Map<Boolean, List<RowChange>> inInbox =
                changes.stream().collect(partitioningBy(change -> change.table().equals(Tables.INBOX.name())));
        List<RowChange> messages = requireNonNull(inInbox.get(true));
        List<BulkWriter> writers = new ArrayList<>(Parallel.map(parts(requireNonNull(inInbox.get(false))), write));
        // A message is obeyed as soon as it is seen, and may rest on the rows and messages before it.
        parts(messages).forEach(part -> writers.add(write.apply(part)));
        // The inbox is searched more often than it is written, so its writers refresh it.
        if (!messages.isEmpty()) {
            TableReader.refresh(connection, Tables.INBOX);
        }
        return writers;
    }

    private static List<List<RowChange>> parts(List<RowChange> changes) {
        return RowChange.parts(changes, MAX_BYTES, MAX_CHANGES);
    }

    private int send(ElasticsearchClient client) throws IOException {
        attempts++;
        List<BulkOperation> operations = unsent.stream().map(this::operation).toList();
        List<BulkResponseItem> items =
                client.bulk(bulk -> bulk.operations(operations)).items();
        List<RowChange> rejected = new ArrayList<>();
        ElasticsearchFailure last = null;
        for (int i = 0; i < items.size(); i++) {
            ErrorCause error = items.get(i).error();
            if (items.get(i).status() == CONFLICT) {
                conflicts.add(unsent.get(i));
                if (attempts == 1) {
                    overtaken.add(unsent.get(i));
                }
            } else if (error != null) {
                last = ElasticsearchFailure.of(items.get(i).status(), error);
                if (!last.passing) {
                    throw last;
                }
                rejected.add(unsent.get(i));
            }
        }
        unsent = rejected;
        if (last != null) {
            throw last;
        }
        return items.size();
    }

    private BulkOperation operation(RowChange change) {
        String index = connection.address.index(change.table());
        Condition condition = conditions.apply(change);
        Long version = condition.version();
        VersionType type = version == null ? null : VersionType.External;
        GetResult<?> seen = condition.seen();
        Long seqNo = seen == null ? null : seen.seqNo();
        Long term = seen == null ? null : seen.primaryTerm();
        if (change.deletes()) {
            return BulkOperation.of(operation -> operation.delete(delete -> delete.index(index)
                    .id(change.id())
                    .version(version)
                    .versionType(type)
                    .ifSeqNo(seqNo)
                    .ifPrimaryTerm(term)));
        }
        BinaryData document = BinaryData.of(change.document(), ContentType.APPLICATION_JSON);
        return BulkOperation.of(operation -> condition.creates()
                ? operation.create(put -> put.index(index).id(change.id()).document(document))
                : operation.index(put -> put.index(index)
                        .id(change.id())
                        .version(version)
                        .versionType(type)
                        .ifSeqNo(seqNo)
                        .ifPrimaryTerm(term)
                        .document(document)));
    }
}
