package org.langcrawl.control.folder;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.SequenceWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.AtomicFile;
import org.langcrawl.common.Json;
import org.langcrawl.language.Correction;
import org.langcrawl.report.LongHashSet;
import org.langcrawl.store.Batch;
import org.langcrawl.store.Store;
import org.langcrawl.store.Table;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.CrawlState;
import org.langcrawl.store.records.Run;
import org.langcrawl.store.records.SentenceSignature;
import org.langcrawl.store.search.Matches;
import org.langcrawl.store.search.SentenceQuery;

/**
 * A store that notes each row as it was before its first change. To relabel with the old model would not give the same
 * rows back: which copy is kept, and which page is credited with a sentence, depend on the order of events.
 */
final class UndoLog implements Store {
    private static final String SUFFIX = ".undo";
    private static final int ROWS_AT_ONCE = 200;

    /** {@code row} is null for one that did not exist. */
    private record Entry(String table, String id, @Nullable Object row) {}

    private final Store store;
    private final Path folder;
    private final Path draft;
    private final SequenceWriter out;
    private final LongHashSet noted = new LongHashSet();

    UndoLog(Store store, Path folder, CrawlState before) throws IOException {
        this.store = store;
        this.folder = folder;
        draft = folder.resolve("draft" + SUFFIX);
        out = Json.MAPPER
                .writer()
                .without(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
                .writeValues(new GZIPOutputStream(Files.newOutputStream(draft)));
        out.write(before);
    }

    /** A log holds only until the next run of any kind, so it is named for the run, and for the labels that it restores. */
    private static Path file(Path folder, Store store, List<Correction> restored) {
        String run = store.get(Tables.RUN, Run.LATEST).map(Run::id).orElse("");
        return folder.resolve(SentenceSignature.idOf(run + Correction.digest(restored)) + SUFFIX);
    }

    /** {@code restored} are the corrections that the noted rows followed. */
    void finish(List<Correction> restored) throws IOException {
        out.close();
        AtomicFile.rename(draft, file(folder, store, restored));
    }

    /** Writes back the rows that followed these corrections, if a log has them. It can be cut short and done again. */
    static boolean restore(Path folder, Store store, List<Correction> restored) throws IOException {
        Path file = file(folder, store, restored);
        if (!Files.exists(file)) {
            return false;
        }
        Map<String, Table<?>> tables = Maps.uniqueIndex(Tables.ALL, Table::name);
        store.recover();
        Writer writer = store.writer(0);
        Batch batch = new Batch();
        Batch last = new Batch();
        CrawlState before;
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file));
                MappingIterator<JsonNode> entries =
                        Json.MAPPER.readerFor(JsonNode.class).readValues(in)) {
            before = Json.MAPPER.treeToValue(entries.nextValue(), CrawlState.class);
            while (entries.hasNextValue()) {
                JsonNode entry = entries.nextValue();
                Table<?> table = requireNonNull(tables.get(entry.get("table").asText()));
                add(entry, table, table.equals(Tables.RUN) ? last : batch);
                if (batch.size() >= ROWS_AT_ONCE || !entries.hasNextValue()) {
                    writer.commit(batch);
                    batch = new Batch();
                }
            }
        }
        // The rows may have been judged by an earlier model or earlier lists than the crawl has now.
        CrawlState.update(store, state -> state.withModel(before.model()).withLists(before.lists()));
        // The run comes last, as it gives the log its name.
        store.write(last);
        Files.delete(file);
        return true;
    }

    private static <T> void add(JsonNode entry, Table<T> table, Batch batch) throws IOException {
        if (entry.get("row").isNull()) {
            batch.delete(table, entry.get("id").asText());
        } else {
            batch.put(table, Json.MAPPER.treeToValue(entry.get("row"), table.type()));
        }
    }

    static void deleteAll(Path folder) throws IOException {
        if (Files.isDirectory(folder)) {
            try (DirectoryStream<Path> logs = Files.newDirectoryStream(folder, "*" + SUFFIX)) {
                for (Path log : logs) {
                    Files.deleteIfExists(log);
                }
            }
        }
    }

    private void note(Table<?> table, Collection<String> ids) {
        // Other commands change the crawl's state without a run.
        List<String> fresh = ids.stream()
                .filter(id -> !table.equals(Tables.STATE) && noted.add(LongHashSet.of(table.name() + " " + id)))
                .toList();
        try {
            for (List<String> some : Lists.partition(fresh, ROWS_AT_ONCE)) {
                Map<String, ?> rows = store.get(table, some);
                for (String id : some) {
                    out.write(new Entry(table.name(), id, rows.get(id)));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Batch noted(Batch batch) {
        batch.tables().forEach(table -> note(table, batch.changes(table).keySet()));
        return batch;
    }

    @Override
    public <T> T update(Table<T> table, String id, Function<Optional<T>, T> change) {
        note(table, List.of(id));
        return store.update(table, id, change);
    }

    @Override
    public void write(Batch batch) {
        store.write(noted(batch));
    }

    @Override
    public Writer writer(int task) {
        Writer writer = store.writer(task);
        return batch -> writer.commit(noted(batch));
    }

    @Override
    public <T> Map<String, T> get(Table<T> table, Collection<String> ids) {
        return store.get(table, ids);
    }

    @Override
    public <T> List<T> first(Table<T> table, Collection<String> buckets, int limit) {
        return store.first(table, buckets, limit);
    }

    @Override
    public <T> void scan(Table<T> table, Consumer<? super T> visitor) {
        store.scan(table, visitor);
    }

    @Override
    public <T> void scan(Table<T> table, Collection<String> buckets, Consumer<? super T> visitor) {
        store.scan(table, buckets, visitor);
    }

    @Override
    public Matches search(SentenceQuery query, long after, int limit) {
        return store.search(query, after, limit);
    }

    @Override
    public void reindex() {
        store.reindex();
    }

    @Override
    public void recover() {
        store.recover();
    }

    @Override
    public void purge() {
        store.purge();
    }

    /** The store stays open, and a log that was not finished is deleted. */
    @Override
    public void close() {
        try {
            out.close();
            Files.deleteIfExists(draft);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
