package org.langcrawl.frontier;

import com.google.common.collect.Iterables;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The hosts that have something queued, in order of value and of when they may next be asked. */
final class HostScheduler {
    /** The priority of a work queue that is not to be fetched. */
    static final double NEVER = -1;

    // Written out, since every request moves its host through these sets several times.
    private static final Comparator<Host> BEST_FIRST = (one, other) -> one.priority != other.priority
            ? Double.compare(other.priority, one.priority)
            : one.rank != other.rank ? Long.compare(one.rank, other.rank) : one.site.compareTo(other.site);

    private static final Comparator<Host> EARLIEST_FIRST = (one, other) ->
            one.wakeAt != other.wakeAt ? Long.compare(one.wakeAt, other.wakeAt) : one.site.compareTo(other.site);

    /** Paused hosts pile up among the waiting ones; looking past this many is not worth the time. */
    private static final int LOOK_AHEAD = 64;

    /** A retry waits for every work queue of its site that is worth this much. The others may never end. */
    private static final double USEFUL = 0.05;

    /** Most pages that have failed fail again. */
    private static final double RETRY_CHANCE = 0.1;

    private final NavigableSet<Host> ready = new TreeSet<>(BEST_FIRST);
    /** Those of {@link #ready} that answered their last request. */
    private final NavigableSet<Host> responsive = new TreeSet<>(BEST_FIRST);

    private final NavigableSet<Host> waiting = new TreeSet<>(BEST_FIRST);
    private final NavigableSet<Host> byWakeTime = new TreeSet<>(EARLIEST_FIRST);
    private final ToDoubleFunction<WorkQueue> priority;

    HostScheduler(ToDoubleFunction<WorkQueue> priority) {
        this.priority = priority;
    }

    /** Scores the host's work queues afresh, and files it to be woken at the given time unless it is busy. */
    void schedule(Host host, long wakeAt) {
        remove(host);
        host.wakeAt = wakeAt;
        host.best = null;
        for (Section section : host.sections.values()) {
            for (WorkQueue queue : section.queues) {
                if (queue.queued > 0 && !section.shape.equals(Host.RETRIES)) {
                    consider(host, queue, 1);
                }
            }
        }
        Section retries = host.sections.get(Host.RETRIES);
        if (retries != null && (host.best == null || (host.priority < USEFUL && !host.failing))) {
            retries.queues.stream()
                    .filter(queue -> queue.queued > 0)
                    .forEach(queue -> consider(host, queue, RETRY_CHANCE));
        }
        if (host.best != null && !host.parked) {
            waiting.add(host);
            if (!host.busy) {
                byWakeTime.add(host);
            }
        }
    }

    void remove(Host host) {
        if (waiting.remove(host)) {
            byWakeTime.remove(host);
        } else if (ready.remove(host)) {
            responsive.remove(host);
        }
    }

    private void consider(Host host, WorkQueue queue, double chance) {
        double value = chance * priority.applyAsDouble(queue);
        if (value < 0) {
            return;
        }
        if (host.best == null || value > host.priority || (value == host.priority && queue.rank() < host.rank)) {
            host.best = queue;
            host.priority = value;
            host.rank = queue.rank();
        }
    }

    /** The best host that may be asked now, of all or of the responsive ones. */
    @Nullable
    Host bestReady(long now, boolean responsiveOnly) {
        wake(now);
        return Iterables.getFirst(responsiveOnly ? responsive : ready, null);
    }

    private void wake(long now) {
        while (!byWakeTime.isEmpty() && byWakeTime.first().wakeAt <= now) {
            Host host = byWakeTime.first();
            byWakeTime.remove(host);
            waiting.remove(host);
            ready.add(host);
            if (host.responsive) {
                responsive.add(host);
            }
        }
    }

    /** The highest worth among hosts that are ready, or can be expected to be within the wait. No worth is above its priority. */
    double bestInReach(long now, long waitMillis, ToDoubleFunction<Host> worth) {
        double best = 0;
        for (NavigableSet<Host> hosts : List.of(ready, waiting)) {
            for (Host host : Iterables.limit(hosts, LOOK_AHEAD)) {
                if (host.priority <= best) {
                    break;
                } else if (host.busy ? now - host.busySince <= waitMillis : host.wakeAt - now <= waitMillis) {
                    best = Math.max(best, worth.applyAsDouble(host));
                }
            }
        }
        return best;
    }

    boolean anyReadyBy(long time) {
        return !ready.isEmpty() || (!byWakeTime.isEmpty() && byWakeTime.first().wakeAt <= time);
    }

    long nextWakeTime(long now) {
        wake(now);
        return byWakeTime.isEmpty() ? Long.MAX_VALUE : byWakeTime.first().wakeAt;
    }
}
