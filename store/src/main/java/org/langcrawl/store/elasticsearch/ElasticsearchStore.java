package org.langcrawl.store.elasticsearch;

import java.io.Writer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.store.Batch;
import org.langcrawl.store.Partitioner;
import org.langcrawl.store.Store;
import org.langcrawl.store.Table;
import org.langcrawl.store.Tables;
import org.langcrawl.store.search.Matches;
import org.langcrawl.store.search.SentenceQuery;

/** Each table is an index of its rows' own JSON, with a bucket, a rank, a key and {@link SearchFields} added. */
public final class ElasticsearchStore implements Store {
    private final ElasticsearchConnection connection;
    private final SearchFields fields;
    private final SentenceIndexer sentences;

    /** Opens the crawl for this language. Credentials come from {@code environment}. */
    public ElasticsearchStore(
            ElasticsearchAddress address, String language, Map<String, String> environment, RetryPolicy retryPolicy) {
        fields = new SearchFields(LanguageProfile.of(language));
        connection = new ElasticsearchConnection(address, environment, retryPolicy);
        sentences = new SentenceIndexer(connection, fields);
        try {
            new Indices(connection).check(language);
        } catch (RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    /** Claims the address for a new crawl, unless its prefix is in use. The first opening makes the tables. */
    public static void create(ElasticsearchAddress address, String language, Map<String, String> environment) {
        try (ElasticsearchConnection connection =
                new ElasticsearchConnection(address, environment, RetryPolicy.BRIEF)) {
            new Indices(connection).claim(language);
        }
    }

    /** Deletes what there is at the address, unless a task has ever written there: then it is a crawl of its own. */
    public static void deleteUnused(ElasticsearchAddress address, Map<String, String> environment) {
        try (ElasticsearchConnection connection =
                new ElasticsearchConnection(address, environment, RetryPolicy.BRIEF)) {
            new Indices(connection).deleteUnused();
        }
    }

    @Override
    public <T> Map<String, T> get(Table<T> table, Collection<String> ids) {
        return new TableReader<>(connection, table).rows(ids);
    }

    @Override
    public <T> List<T> first(Table<T> table, Collection<String> buckets, int limit) {
        return new TableReader<>(connection, table).first(buckets, limit);
    }

    @Override
    public <T> void scan(Table<T> table, Consumer<? super T> visitor) {
        new TableReader<>(connection, table).scan(List.of(), visitor);
    }

    @Override
    public <T> void scan(Table<T> table, Collection<String> buckets, Consumer<? super T> visitor) {
        new TableReader<>(connection, table).scan(List.of(TableReader.in(buckets)), visitor);
    }

    @Override
    public Matches search(SentenceQuery query, long after, int limit) {
        return new SentenceSearch(connection).search(query, after, limit);
    }

    @Override
    public <T> T update(Table<T> table, String id, Function<Optional<T>, T> change) {
        return new CompareAndSet<>(connection, table).update(id, change).row();
    }

    @Override
    public void write(Batch batch) {
        write(batch, sentences.prepare(batch));
    }

    private void write(Batch batch, SentenceIndexer.Update update) {
        BulkWriter.write(connection, RowChange.of(batch, fields::of));
        sentences.apply(update);
    }

    @Override
    public Writer writer(int task) {
        return new CommitJournal(connection, fields, task);
    }

    @Override
    public void recover() {
        journalEntries().forEach(entry -> writer(entry.task()));
    }

    @Override
    public boolean hasUnfinishedCommit() {
        return journalEntries().stream().anyMatch(entry -> entry.batch().length > 0);
    }

    private Collection<CommitJournal.Entry> journalEntries() {
        List<String> tasks = IntStream.range(0, Partitioner.MAX_TASKS)
                .mapToObj(Integer::toString)
                .toList();
        return get(CommitJournal.TABLE, tasks).values();
    }

    /** A new mapping holds only for what is written after it. */
    @Override
    public void reindex() {
        new Indices(connection).setLanguage(fields.selector().target().id());
        List.of(Tables.PAGES, Tables.EARLIER_SENTENCES, Tables.SITES, Tables.URLS)
                .forEach(table -> reindex(table));
    }

    private <T> void reindex(Table<T> table) {
        TableReader<T> reader = new TableReader<>(connection, table);
        List<T> rows = new ArrayList<>();
        Runnable flush = () -> {
            Batch batch = new Batch();
            rows.forEach(row -> batch.put(table, row));
            write(batch, sentences.prepareUnindexed(batch));
            rows.clear();
        };
        reader.scan(List.of(), row -> {
            rows.add(row);
            if (rows.size() == reader.pageSize()) {
                flush.run();
            }
        });
        flush.run();
    }

    @Override
    public void purge() {
        Indices.TABLES.forEach(table -> TableReader.refresh(connection, table));
    }

    @Override
    public void close() {
        connection.close();
    }
}
