package org.langcrawl.store.elasticsearch;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.langcrawl.store.Batch;
import org.langcrawl.store.Store;
import org.langcrawl.store.Table;
import org.langcrawl.store.Tables;
import org.langcrawl.store.elasticsearch.CompareAndSet.Versioned;

/**
 * One task's commits. Elasticsearch has no transactions, so a batch is first written as the task's one journal entry,
 * then to the tables, and then the entry is cleared. A successor finishes the entry that it finds, and by writing the
 * entry shuts its predecessor out.
 *
 * <p>The journal has one shard, so its sequence numbers put all tasks' commits in one order. Rows are versioned by
 * them, and neither a replay nor a request that arrives late can undo a later commit.
 *
 * <p>Of the sentences that a batch affects, the entry has only the ids. A successor rebuilds those from the tables.
 */
final class CommitJournal implements Store.Writer {
    /**
     * A task's entry, or an overflow of it.
     *
     * @param batch {@link JournalCodec packed} changes; empty when there is nothing to finish
     * @param overflow the ids of the entries with the rest of a large batch
     */
    @SuppressWarnings("ArrayRecordComponent") // Entries are never compared.
    record Entry(String id, int task, byte[] batch, List<String> overflow) {}

    /** A task's state goes last: whoever reads that it has finished must find everything that it wrote. */
    private enum Step {
        ROWS,
        SENTENCES,
        STATE;

        static Step of(String table) {
            return table.equals(Tables.TASKS.name())
                    ? STATE
                    : table.equals(SentenceDocument.TABLE.name()) ? SENTENCES : ROWS;
        }
    }

    static final Table<Entry> TABLE = new Table<>(
            "journal",
            Entry.class,
            Entry::id,
            entry -> Optional.of("" + entry.task()).filter(task -> !task.equals(entry.id())),
            entry -> 0);

    /** Each plain write adds one to a row's version. This leaves room for them between two commits. */
    private static final int VERSION_SHIFT = 20;

    private final ElasticsearchConnection connection;
    private final SearchFields fields;
    private final SentenceIndexer sentences;
    private final CompareAndSet<Entry> entries;
    private final Entry empty;
    private Versioned<Entry> last;

    CommitJournal(ElasticsearchConnection connection, SearchFields fields, int task) {
        this.connection = connection;
        this.fields = fields;
        sentences = new SentenceIndexer(connection, fields);
        entries = new CompareAndSet<>(connection, TABLE);
        empty = new Entry("" + task, task, new byte[0], List.of());
        Optional<Versioned<Entry>> taken = Optional.empty();
        while (taken.isEmpty()) {
            Optional<Versioned<Entry>> found = entries.read(empty.id());
            found.ifPresent(this::finish);
            taken = entries.replace(empty.id(), found, empty);
        }
        last = taken.get();
        List<String> orphans = new ArrayList<>();
        new TableReader<>(connection, TABLE)
                .scan(List.of(TableReader.in(List.of(empty.id()))), entry -> orphans.add(entry.id()));
        delete(orphans);
    }

    private void finish(Versioned<Entry> found) {
        List<RowChange> changes =
                new ArrayList<>(JournalCodec.unpack(found.row().batch()));
        for (String id : found.row().overflow()) {
            // One that is gone was deleted by a predecessor that has just finished this commit itself.
            new TableReader<>(connection, TABLE)
                    .get(List.of(id), Entry.class)
                    .forEach(part -> changes.addAll(
                            JournalCodec.unpack(requireNonNull(part.source()).batch())));
        }
        BulkWriter.write(connection, only(changes, Step.ROWS), version(found));
        sentences.rebuild(
                only(changes, Step.SENTENCES).stream().map(RowChange::id).toList());
        BulkWriter.write(connection, only(changes, Step.STATE), version(found));
    }

    @Override
    public void commit(Batch batch) {
        SentenceIndexer.Update update = sentences.prepare(batch);
        List<RowChange> changes = RowChange.of(batch, fields::of);
        update.ids().forEach(id -> changes.add(new RowChange(SentenceDocument.TABLE.name(), id, new byte[0])));
        List<byte[]> parts = JournalCodec.pack(changes);
        Batch rest = new Batch();
        parts.subList(1, parts.size())
                .forEach(part ->
                        rest.put(TABLE, new Entry(UUID.randomUUID().toString(), empty.task(), part, List.of())));
        BulkWriter.write(connection, RowChange.of(rest, fields::of));
        List<String> overflow = List.copyOf(rest.changes(TABLE).keySet());
        Entry entry = new Entry(empty.id(), empty.task(), parts.get(0), overflow);
        if (!advance(entry)
                || !overwrite(BulkWriter.write(connection, only(changes, Step.ROWS), version(last)), entry)) {
            throw takenOver();
        }
        sentences.apply(update);
        List<RowChange> state = BulkWriter.write(connection, only(changes, Step.STATE), version(last));
        if (!overwrite(state, entry) || !advance(empty)) {
            // The successor may have changed these pages since, and then our sentences were out of date.
            sentences.rebuild(update.ids());
            throw takenOver();
        }
        delete(overflow);
    }

    /**
     * Unless a successor wrote them, overtaken rows are rows that tasks share, or the journal was restored from an older
     * snapshot than the tables. Either way this commit is the latest word. Returns false if there is a successor.
     */
    private boolean overwrite(List<RowChange> overtaken, Entry entry) {
        if (!overtaken.isEmpty() && !advance(entry)) {
            return false;
        }
        BulkWriter.write(connection, overtaken);
        return true;
    }

    private static List<RowChange> only(List<RowChange> changes, Step step) {
        return changes.stream()
                .filter(change -> Step.of(change.table()) == step)
                .toList();
    }

    private static long version(Versioned<Entry> entry) {
        return (entry.seqNo() + 1) << VERSION_SHIFT;
    }

    /** Returns false if a successor has written the entry. */
    private boolean advance(Entry entry) {
        Optional<Versioned<Entry>> next = entries.replace(empty.id(), Optional.of(last), entry)
                .filter(seen -> seen.primaryTerm() != CompareAndSet.SUPERSEDED);
        last = next.orElse(last);
        return next.isPresent();
    }

    private UncheckedIOException takenOver() {
        return new UncheckedIOException(
                new IOException("Another process has taken over the crawl " + connection.address));
    }

    private void delete(List<String> ids) {
        Batch batch = new Batch();
        ids.forEach(id -> batch.delete(TABLE, id));
        BulkWriter.write(connection, RowChange.of(batch, fields::of));
    }
}
