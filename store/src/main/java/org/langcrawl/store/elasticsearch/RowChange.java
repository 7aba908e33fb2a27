package org.langcrawl.store.elasticsearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.Json;
import org.langcrawl.store.Batch;
import org.langcrawl.store.Table;

/** A row to write, as Elasticsearch gets it. An empty document is a deletion. */
@SuppressWarnings("ArrayRecordComponent") // Changes are never compared, and documents are too many to copy.
record RowChange(String table, String id, byte[] document) {
    static final String BUCKET = "row_bucket";
    static final String RANK = "row_rank";

    /** A hash of the id, by which a table is scanned. */
    static final String KEY = "row_key";

    private static final int MAX_ID_BYTES = 512;
    private static final int ROWS_AT_ONCE = 500;

    /** {@code fields} gives what a row's document has beyond the row. */
    static List<RowChange> of(Batch batch, Function<Object, Map<String, Object>> fields) {
        List<Supplier<RowChange>> rows = new ArrayList<>();
        batch.tables().forEach(table -> add(table, batch, fields, rows));
        return Parallel.map(
                        Lists.partition(rows, ROWS_AT_ONCE),
                        some -> some.stream().map(Supplier::get).toList())
                .stream()
                .flatMap(List::stream)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static <T> void add(
            Table<T> table, Batch batch, Function<Object, Map<String, Object>> fields, List<Supplier<RowChange>> rows) {
        batch.changes(table).forEach((id, row) -> rows.add(() -> of(table, id, row, fields)));
    }

    /** Cuts changes into parts that each fit in a request. */
    static List<List<RowChange>> parts(List<RowChange> changes, int mostBytes, int mostChanges) {
        List<List<RowChange>> parts = new ArrayList<>();
        int start = 0;
        long bytes = 0;
        for (int end = 1; end <= changes.size(); end++) {
            bytes += changes.get(end - 1).document().length;
            if (end == changes.size() || bytes >= mostBytes || end - start == mostChanges) {
                parts.add(changes.subList(start, end));
                start = end;
                bytes = 0;
            }
        }
        return parts;
    }

    static <T> RowChange of(Table<T> table, String id, Optional<T> row, Function<Object, Map<String, Object>> fields) {
        try {
            return new RowChange(
                    table.name(),
                    term(id),
                    row.isEmpty()
                            ? new byte[0]
                            : Json.MAPPER.writeValueAsBytes(
                                    new Document(table, id, row.get(), fields.apply(row.get()))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The value of {@link #KEY}. It has 62 bits, so that a scan's sums cannot overflow. */
    static long key(String id) {
        return Hashing.murmur3_128().hashUnencodedChars(id).asLong() >>> 2;
    }

    /** An id or bucket as it is indexed: itself, if Elasticsearch would take it and keep it apart from all others. */
    static String term(String name) {
        byte[] bytes = name.getBytes(UTF_8);
        boolean fits = bytes.length > 0
                && bytes.length <= MAX_ID_BYTES
                && !name.startsWith("#")
                && new String(bytes, UTF_8).equals(name);
        return fits ? name : "#" + Hashing.sha256().hashUnencodedChars(name);
    }

    boolean deletes() {
        return document.length == 0;
    }

    @JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    static final class Document {
        @JsonUnwrapped
        final Object row;

        final @Nullable String rowBucket;
        final long rowRank;
        final long rowKey;

        @JsonAnyGetter
        final Map<String, Object> fields;

        <T> Document(Table<T> table, String id, T row, Map<String, Object> fields) {
            this.row = row;
            rowBucket = table.bucket().apply(row).map(RowChange::term).orElse(null);
            rowRank = table.rank().applyAsLong(row);
            rowKey = key(id);
            this.fields = Maps.filterValues(fields, value -> !List.of().equals(value));
        }
    }
}
