package org.langcrawl.engine.state;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.langcrawl.frontier.CrawlUrl;
import org.langcrawl.store.Batch;
import org.langcrawl.store.RowReader;
import org.langcrawl.store.Store;
import org.langcrawl.store.Table;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.MetricsSample;
import org.langcrawl.url.WebUrl;

/** The store as one task sees it: its own changes are visible at once, and are committed together later. */
public final class UnitOfWork implements RowReader {
    /** Menus repeat the same links on every page, so most look-ups of URLs are for recent ones. */
    private static final int REMEMBERED_URLS = 60_000;

    /** A sweep commits when it has this many changes, to bound its memory. */
    private static final int SWEEP_BATCH = 500;

    private final Store store;
    private final Store.Writer writer;
    private final Runnable beforeCommit;
    private final Map<String, Optional<CrawlUrl>> urls = new LinkedHashMap<>(16, 0.75f, true);
    private SetMultimap<String, String> pendingByBucket = HashMultimap.create();
    private final List<CrawlUrl> unindexed = new ArrayList<>();
    private Batch pending = new Batch();
    private Batch prefetched = new Batch();
    private Set<Object> sent = new HashSet<>();

    /** {@code beforeCommit} adds what other parts hold in memory, so that each commit is a whole state. */
    public UnitOfWork(Store store, int task, Runnable beforeCommit) {
        this.store = store;
        this.writer = store.writer(task);
        this.beforeCommit = beforeCommit;
    }

    @SuppressWarnings("NullableOptional") // Empty is a deletion, and null no news.
    @Override
    public <T> Map<String, T> get(Table<T> table, Collection<String> ids) {
        Map<String, Optional<T>> changes = pending.changes(table);
        Map<String, Optional<T>> known = prefetched.changes(table);
        Map<String, T> rows = new HashMap<>();
        List<String> missing = new ArrayList<>();
        for (String id : ids) {
            Optional<T> row = changes.get(id);
            row = row == null ? known.get(id) : row;
            if (row == null) {
                missing.add(id);
            } else if (row.isPresent()) {
                rows.put(id, row.get());
            }
        }
        if (!missing.isEmpty()) {
            rows.putAll(store.get(table, missing));
        }
        return rows;
    }

    /** Reads rows that {@link #get} will soon be asked for. They are kept until the next commit. */
    public <T> void prefetch(Table<T> table, List<String> ids) {
        Map<String, T> found = get(table, ids);
        ids.forEach(id -> prefetched.delete(table, id));
        found.values().forEach(row -> prefetched.put(table, row));
    }

    /** Looks many URLs up in one go, ahead of calls to {@link #url}. */
    public void preload(Collection<WebUrl> wanted) {
        Set<String> keys = new HashSet<>();
        for (WebUrl url : wanted) {
            if (urls.get(url.key()) == null) {
                keys.add(url.key());
            }
        }
        if (!keys.isEmpty()) {
            Map<String, CrawlUrl> found = get(Tables.URLS, keys);
            keys.forEach(key -> urls.put(key, Optional.ofNullable(found.get(key))));
        }
    }

    @SuppressWarnings("NullableOptional") // Null is no news.
    public Optional<CrawlUrl> url(WebUrl url) {
        Optional<CrawlUrl> row = urls.get(url.key());
        if (row == null) {
            row = get(Tables.URLS, url.key());
            urls.put(url.key(), row);
        }
        return row;
    }

    /** A large crawl asks this for most requests, so it must not commit. */
    @Override
    public <T> List<T> first(Table<T> table, Collection<String> buckets, int limit) {
        Map<String, Optional<T>> changes = pending.changes(table);
        List<T> found;
        for (int asked = limit; ; asked *= 2) {
            found = new ArrayList<>(store.first(table, buckets, asked));
            boolean whole = found.size() < asked;
            found.removeIf(row -> changes.containsKey(table.id().apply(row)));
            if (whole || found.size() >= limit) {
                break;
            }
        }
        for (String id : changes.isEmpty() ? Set.<String>of() : pendingIn(table, buckets)) {
            changes.getOrDefault(id, Optional.empty())
                    .filter(row ->
                            table.bucket().apply(row).filter(buckets::contains).isPresent())
                    .ifPresent(found::add);
        }
        return found.stream()
                .sorted(Comparator.comparingLong(table.rank()))
                .limit(limit)
                .toList();
    }

    /** The changed rows that may be in these buckets. URLs are many, so they are indexed, though only when asked for. */
    private Set<String> pendingIn(Table<?> table, Collection<String> buckets) {
        if (!table.equals(Tables.URLS)) {
            return pending.changes(table).keySet();
        }
        unindexed.forEach(url -> Tables.URLS
                .bucket()
                .apply(url)
                .ifPresent(bucket -> pendingByBucket.put(bucket, url.url().key())));
        unindexed.clear();
        return buckets.stream()
                .flatMap(bucket -> pendingByBucket.get(bucket).stream())
                .collect(Collectors.toSet());
    }

    public void put(CrawlUrl url) {
        urls.put(url.url().key(), Optional.of(url));
        pending.put(Tables.URLS, url);
        unindexed.add(url);
    }

    public void put(MetricsSample sample) {
        pending.put(Tables.METRICS, sample);
        sample.errorRows().forEach(row -> pending.put(Tables.ERRORS, row));
    }

    public <T> void put(Table<T> table, T row) {
        pending.put(table, row);
    }

    /** Whether this is the first time since the last commit that it is asked about this. */
    boolean isFirstSend(Object order) {
        return sent.add(order);
    }

    public void delete(Table<?> table, String id) {
        pending.delete(table, id);
    }

    /** How many rows wait for the next commit. */
    public int changes() {
        return pending.size();
    }

    /** Call only between events, when memory holds a state that makes sense. The same goes for the methods below. */
    public void commit() {
        beforeCommit.run();
        writer.commit(pending);
        pending = new Batch();
        unindexed.clear();
        pendingByBucket = HashMultimap.create();
        sent = new HashSet<>();
        prefetched = new Batch();
        Iterator<String> oldest = urls.keySet().iterator();
        while (urls.size() > REMEMBERED_URLS) {
            oldest.next();
            oldest.remove();
        }
    }

    /** Visits a bucket's rows, committing as the visitor's changes pile up. */
    public <T> void scanAndCommit(Table<T> table, String bucket, Consumer<T> visitor) {
        commit();
        store.scan(table, List.of(bucket), committing(visitor));
    }

    public <T> void scanAndCommit(Table<T> table, Consumer<T> visitor) {
        commit();
        store.scan(table, committing(visitor));
    }

    private <T> Consumer<T> committing(Consumer<T> visitor) {
        return row -> {
            visitor.accept(row);
            if (pending.size() >= SWEEP_BATCH) {
                commit();
            }
        };
    }
}
