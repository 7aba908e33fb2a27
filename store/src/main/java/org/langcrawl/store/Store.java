package org.langcrawl.store;

import java.util.Collection;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.langcrawl.store.search.Matches;
import org.langcrawl.store.search.SentenceQuery;

/**
 * A crawl's tables. Every row is written whole, by the one task that owns it, so writing it twice does no harm. Reads
 * see every write that has returned. Methods throw {@link UncheckedIOException} when the store cannot be used.
 */
public interface Store extends RowReader, AutoCloseable {
    /** The version of the tables and their rows. A store refuses to open a later one. */
    int FORMAT = 2;

    /** Shows each row once, without holding them all. The visitor may use the store. */
    <T> void scan(Table<T> table, Consumer<? super T> visitor);

    /** As {@link #scan(Table, Consumer)}, for the rows of these buckets. */
    <T> void scan(Table<T> table, Collection<String> buckets, Consumer<? super T> visitor);

    /** Finds sentences of {@code export sentences}: their count, and the first of those past a position. */
    Matches search(SentenceQuery query, long after, int limit);

    /** Changes a row that several processes share, losing nobody's change. {@code change} may run more than once. */
    <T> T update(Table<T> table, String id, Function<Optional<T>, T> change);

    /** Writes rows that need not arrive together, such as inbox messages. */
    void write(Batch batch);

    /**
     * Starts writing as one task of a crawl. A commit that the task's predecessor left unfinished is first finished,
     * and a predecessor that is still alive can commit no more.
     */
    Writer writer(int task);

    /** Finishes the unfinished commits of every task. Call it before a run, while no task is writing. */
    void recover();

    /** Whether a commit is written only in part, so that {@link #recover} would finish it if its task has died. */
    default boolean hasUnfinishedCommit() {
        return false;
    }

    /** Makes the rows of an earlier format, a narrower target or other folding rules searchable as new ones are, while no task is writing. It can be repeated. */
    void reindex();

    /** Sees to it that deleted rows are found no more: in the files of an embedded store, or by a search of a server. */
    void purge();

    @Override
    void close();

    /** One task's way of writing. */
    @FunctionalInterface
    interface Writer {
        /** Writes the whole batch or, after a crash and recovery, perhaps none of it. It waits out an outage. */
        void commit(Batch batch);
    }
}
