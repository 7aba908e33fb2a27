package org.langcrawl.engine;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.langcrawl.engine.fetch.FetchOutcome;
import org.langcrawl.engine.fetch.FetchRequest;
import org.langcrawl.engine.settings.CrawlSettings;
import org.langcrawl.store.Partitioner;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.Run;
import org.langcrawl.url.filter.UserLists;

/** Runs real tasks without Storm, on a clock that skips all waiting, against any function from request to outcome. */
public final class Simulation {
    private record Pending(long at, int task, FetchOutcome outcome) {}

    private static final long INBOX_MILLIS = 200;

    private final Store store;
    private final List<CrawlTask> tasks = new ArrayList<>();
    private final Queue<Pending> arrivals = new PriorityQueue<>(Comparator.comparingLong(Pending::at)
            .thenComparingLong(arrival -> arrival.outcome().request()));
    private long now;
    private long inboxAt;

    /** Takes up the store's latest {@link Run} at the given time. */
    public Simulation(Store store, CrawlSettings settings, long now) throws IOException {
        this.store = store;
        this.now = now;
        int count = store.get(Tables.RUN, Run.LATEST).orElseThrow().tasks();
        UserLists lists = settings.loadLists();
        for (int task = 0; task < count; task++) {
            tasks.add(new CrawlTask(store, settings, lists, new Partitioner(task, count), this::now));
        }
    }

    /** The requests that are in flight. */
    public int inFlight() {
        return arrivals.size();
    }

    public long now() {
        return now;
    }

    /** Goes on until the run has ended, which it returns true for, or the time has passed. */
    public boolean run(Function<FetchRequest, FetchOutcome> web, long latencyMillis, Duration atMost) {
        return run(web, outcome -> latencyMillis, atMost);
    }

    /** The same, where each outcome takes its own time to come. */
    public boolean run(
            Function<FetchRequest, FetchOutcome> web, ToLongFunction<FetchOutcome> latencyMillis, Duration atMost) {
        long end = now + atMost.toMillis();
        while (now < end) {
            boolean readsInbox = now >= inboxAt;
            inboxAt = readsInbox ? now + INBOX_MILLIS : inboxAt;
            long next = Long.MAX_VALUE;
            for (int index = 0; index < tasks.size(); index++) {
                if (!tasks.get(index).finished()) {
                    step(index, readsInbox, web, latencyMillis);
                    next = Math.min(next, now + tasks.get(index).millisToWait());
                }
            }
            if (next == Long.MAX_VALUE) {
                return true;
            }
            now = Math.max(
                    now + 1,
                    arrivals.isEmpty()
                            ? next
                            : Math.min(next, arrivals.element().at()));
        }
        return false;
    }

    private void step(
            int index,
            boolean readsInbox,
            Function<FetchRequest, FetchOutcome> web,
            ToLongFunction<FetchOutcome> latencyMillis) {
        CrawlTask task = tasks.get(index);
        if (readsInbox) {
            task.handleInbox(
                    store.first(Tables.INBOX, new Partitioner(index, tasks.size()).buckets(), Partitioner.COUNT));
        }
        List<Pending> due = new ArrayList<>();
        while (!arrivals.isEmpty() && arrivals.element().at() <= now) {
            due.add(arrivals.remove());
        }
        due.stream().filter(arrival -> arrival.task() != index).forEach(arrivals::add);
        task.handle(due.stream()
                .filter(arrival -> arrival.task() == index)
                .map(arrival -> new Arrival(arrival.outcome(), arrival.at()))
                .toList());
        for (FetchRequest request : task.requests()) {
            FetchOutcome outcome = web.apply(request);
            arrivals.add(new Pending(now + latencyMillis.applyAsLong(outcome), index, outcome));
        }
        task.tick();
    }
}
