package org.langcrawl.topology.crawl;

import com.google.common.collect.ImmutableSortedMap;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.langcrawl.filters.page.Limit;
import org.langcrawl.store.Counts;
import org.langcrawl.store.Sample;

/** One task's running totals, named as in {@link Counts}. */
final class Meter {
    private final Map<String, Long> counts;
    private Map<String, Long> sampled;

    Meter(Map<String, Long> stored) {
        counts = new HashMap<>(stored);
        sampled = stored;
    }

    void count(String name) {
        count(name, 1);
    }

    void count(String name, long amount) {
        counts.merge(name, amount, Long::sum);
    }

    boolean has(String name) {
        return counts.containsKey(name);
    }

    void drop(String cause) {
        count(Counts.DROP + cause);
    }

    /** Takes back a drop, when a held URL is admitted after all. */
    void undrop(String cause) {
        counts.merge(Counts.DROP + cause, -1L, Long::sum);
    }

    void reached(Limit limit) {
        count(Counts.LIMIT + limit.cause());
    }

    void error(String cause) {
        count(Counts.ERROR + cause);
    }

    Map<String, Long> counts() {
        return ImmutableSortedMap.copyOf(counts);
    }

    /** What was done since the last sample, if anything. */
    Optional<Sample> sample(Instant at, int task, long queued) {
        if (counts.equals(sampled)) {
            return Optional.empty();
        }
        List<Sample.Cause> errors = counts.keySet().stream()
                .filter(name -> name.startsWith(Counts.ERROR) && growth(name) > 0)
                .map(name -> new Sample.Cause(name.substring(Counts.ERROR.length()), growth(name)))
                .toList();
        long failed = errors.stream().mapToLong(Sample.Cause::count).sum();
        Sample sample = new Sample(
                at,
                task,
                growth(Counts.REQUESTS),
                growth(Counts.PAGES),
                growth(Counts.HARVESTED),
                failed,
                queued,
                errors,
                growth(Counts.SENTENCES),
                growth(Counts.WORDS),
                has(Counts.REQUESTS)
                        ? (double) counts.getOrDefault(Counts.HARVESTED, 0L) / counts.getOrDefault(Counts.REQUESTS, 1L)
                        : null);
        sampled = counts();
        return Optional.of(sample);
    }

    private long growth(String name) {
        return counts.getOrDefault(name, 0L) - sampled.getOrDefault(name, 0L);
    }
}
