package org.langcrawl.frontier;

import com.google.common.collect.Iterables;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;

/** The hosts that have something queued, in order of value and of when they may next be asked. */
final class Schedule {
    /** The priority of a lane that is not to be fetched. */
    static final double NEVER = -1;

    private static final Comparator<Host> BEST_FIRST = Comparator.<Host>comparingDouble(host -> -host.priority)
            .thenComparingLong(host -> host.rank)
            .thenComparing(host -> host.site);

    /** Paused hosts pile up among the resting ones; looking past this many is not worth the time. */
    private static final int LOOK_AHEAD = 64;

    /** A retry waits for every lane of its site that is worth this much. The others may never end. */
    private static final double USEFUL = 0.05;

    /** Most pages that have failed fail again. */
    private static final double RETRY_CHANCE = 0.1;

    private final NavigableSet<Host> ready = new TreeSet<>(BEST_FIRST);
    private final NavigableSet<Host> resting = new TreeSet<>(BEST_FIRST);
    private final NavigableSet<Host> alarms =
            new TreeSet<>(Comparator.<Host>comparingLong(host -> host.wakeAt).thenComparing(host -> host.site));
    private final ToDoubleFunction<Lane> priority;

    Schedule(ToDoubleFunction<Lane> priority) {
        this.priority = priority;
    }

    /** Scores the host's lanes afresh, and files it to be woken at the given time unless it is busy. */
    void place(Host host, long wakeAt) {
        ready.remove(host);
        resting.remove(host);
        alarms.remove(host);
        host.wakeAt = wakeAt;
        host.best = null;
        for (Section section : host.sections.values()) {
            for (Lane lane : section.lanes) {
                if (lane.queued > 0 && !section.shape.equals(Host.RETRIES)) {
                    consider(host, lane, 1);
                }
            }
        }
        Section retries = host.sections.get(Host.RETRIES);
        if (retries != null && (host.best == null || (host.priority < USEFUL && !host.failing))) {
            retries.lanes.stream().filter(lane -> lane.queued > 0).forEach(lane -> consider(host, lane, RETRY_CHANCE));
        }
        if (host.best != null && !host.parked) {
            resting.add(host);
            if (!host.busy) {
                alarms.add(host);
            }
        }
    }

    private void consider(Host host, Lane lane, double chance) {
        double value = chance * priority.applyAsDouble(lane);
        if (value < 0) {
            return;
        }
        if (host.best == null || value > host.priority || (value == host.priority && lane.rank() < host.rank)) {
            host.best = lane;
            host.priority = value;
            host.rank = lane.rank();
        }
    }

    /** The best host that may be asked now. */
    Optional<Host> bestReady(long now) {
        wake(now);
        return ready.isEmpty() ? Optional.empty() : Optional.of(ready.first());
    }

    private void wake(long now) {
        while (!alarms.isEmpty() && alarms.first().wakeAt <= now) {
            Host host = alarms.first();
            alarms.remove(host);
            resting.remove(host);
            ready.add(host);
        }
    }

    /** The highest priority among hosts that are ready, or can be expected to be within the patience. */
    double bestInReach(long now, long patience) {
        double best = ready.isEmpty() ? 0 : ready.first().priority;
        for (Host host : Iterables.limit(resting, LOOK_AHEAD)) {
            if (host.busy ? now - host.busySince <= patience : host.wakeAt - now <= patience) {
                return Math.max(best, host.priority);
            }
        }
        return best;
    }

    boolean anyReadyBy(long time) {
        return !ready.isEmpty() || (!alarms.isEmpty() && alarms.first().wakeAt <= time);
    }

    long nextAlarm(long now) {
        wake(now);
        return alarms.isEmpty() ? Long.MAX_VALUE : alarms.first().wakeAt;
    }
}
