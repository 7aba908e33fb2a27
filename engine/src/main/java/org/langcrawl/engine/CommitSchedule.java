package org.langcrawl.engine;

import org.langcrawl.engine.fetch.FetchOutcome;
import org.langcrawl.store.records.TaskState;

/** When a task commits. A commit rewrites every host that has changed, so a busy task commits less often. */
final class CommitSchedule {
    private static final long SHORTEST_MILLIS = 250;
    private static final long LONGEST_MILLIS = 3000;
    /** Other tasks wait for its links. */
    private static final long LONGEST_WITH_PEERS_MILLIS = 1500;
    /** The wait after a commit is this many times what that took. */
    private static final int WAIT_FACTOR = 40;

    private static final int MOST_ROWS = 30_000;
    private static final long MOST_WEIGHT = 64 << 20;

    private final int connections;
    private final long longestMillis;
    private long committedAt;
    private long waitMillis = SHORTEST_MILLIS;
    private int answers;
    private long weight;
    private boolean urgent;
    private boolean prompt;
    private boolean events;

    CommitSchedule(int connections, int tasks) {
        this.connections = connections;
        longestMillis = tasks > 1 ? LONGEST_WITH_PEERS_MILLIS : LONGEST_MILLIS;
    }

    void noteEvent() {
        events = true;
    }

    /** Notes an event whose commit someone waits for. */
    void noteAwaitedEvent() {
        events = true;
        prompt = true;
    }

    void noteAnswer(FetchOutcome.Result result) {
        events = true;
        answers++;
        weight += result.weight();
        // A pause that a server asked for must outlive this process.
        urgent |= result.retryAfterMillis() > 0
                || (result instanceof FetchOutcome.HttpError error && error.asksForPause());
    }

    boolean hasEvents() {
        return events;
    }

    /** Whether the changes take so much memory that they must be committed before any more are made. */
    boolean isFull(int rows) {
        return rows >= MOST_ROWS || weight >= MOST_WEIGHT;
    }

    /** How many requests may be in flight. A kill repeats those whose answers are not stored, so they keep their places. */
    int room() {
        return connections - answers;
    }

    /** {@code wanted} requests are to be in flight, and the answers that are not stored must not take their places. */
    boolean isDueBeforeRequests(int wanted) {
        return urgent || room() <= Math.min(connections / 2, 2 * wanted);
    }

    boolean isDue(int rows, long now) {
        long wait = !events && rows == 0 ? TaskState.HEARTBEAT.toMillis() : prompt ? SHORTEST_MILLIS : waitMillis;
        return now - committedAt >= wait;
    }

    void committed(long startedAt, long now) {
        long took = now - startedAt;
        waitMillis = Math.max(SHORTEST_MILLIS, Math.min(longestMillis, WAIT_FACTOR * took));
        committedAt = now;
        answers = 0;
        weight = 0;
        urgent = false;
        prompt = false;
        events = false;
    }
}
