package org.langcrawl.frontier;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How the sites of one registered domain, or at one address, have lived up to their links. Each site counts once however
 * large it is, and only as far as it was expected to be good. So a farm's subdomains sink together, while a platform's
 * one bad blog, or its many blogs in other languages, say little of the next.
 */
public final class DomainReputation {
    /** How many sites' worth of evidence it takes to halve what a new one is expected to give. */
    private static final double PRIOR_WEIGHT = 3;

    private static final int CACHED_NAMES = 100_000;

    /** What some sites gave and promised, each at most 1. */
    public record Score(double gave, double promised) {
        static final Score NONE = new Score(0, 0);

        static Score of(YieldStats observed) {
            double gave = Math.min(1, observed.total());
            return observed.requests() == 0 ? NONE : new Score(gave, Math.max(gave, Math.min(1, observed.expected())));
        }

        /** Never below zero, though a site that came from another task is missing from this one's sum for its address. */
        Score plus(Score other, int sign) {
            return new Score(Math.max(0, gave + sign * other.gave), Math.max(0, promised + sign * other.promised));
        }
    }

    private final FrontierStore store;
    private Map<String, Score> scores = new HashMap<>();
    private Map<String, Score> changed = new HashMap<>();

    DomainReputation(FrontierStore store) {
        this.store = store;
    }

    /** Looks up, in one go, what {@link #of} will ask about. */
    void prefetch(Collection<Host> hosts) {
        Set<String> missing = new HashSet<>();
        for (Host host : hosts) {
            for (String name : names(host)) {
                if (!scores.containsKey(name)) {
                    missing.add(name);
                }
            }
        }
        if (!missing.isEmpty()) {
            Map<String, Score> found = store.reputations(missing);
            missing.forEach(name -> scores.put(name, found.getOrDefault(name, Score.NONE)));
        }
    }

    /** Call when the host's yield has changed. */
    void update(Host host) {
        Score score = Score.of(host.observed);
        if (score.gave != host.score.gave || score.promised != host.score.promised) {
            count(host, -1);
            host.score = score;
            count(host, 1);
        }
    }

    void setAddress(Host host, String address) {
        count(host, -1);
        host.address = address;
        count(host, 1);
    }

    /** The share of its links' promise that the site can be expected to keep, until it has given text itself. */
    double of(Host host) {
        if (host.observed.total() >= 1) {
            return 1;
        }
        double least = 1;
        for (String name : names(host)) {
            Score others = score(name).plus(host.score, -1);
            least = Math.min(least, (others.gave + PRIOR_WEIGHT) / (others.promised + PRIOR_WEIGHT));
        }
        return least;
    }

    /** The scores to store, by domain or address. */
    Map<String, Score> takeChanges() {
        Map<String, Score> taken = changed;
        changed = new HashMap<>();
        if (scores.size() > CACHED_NAMES) {
            scores = new HashMap<>(taken);
        }
        return taken;
    }

    private Score score(String name) {
        Score score = scores.get(name);
        if (score == null) {
            score = store.reputations(List.of(name)).getOrDefault(name, Score.NONE);
            scores.put(name, score);
        }
        return score;
    }

    private void count(Host host, int sign) {
        if (host.score.promised > 0) {
            for (String name : names(host)) {
                Score sum = score(name).plus(host.score, sign);
                scores.put(name, sum);
                changed.put(name, sum);
            }
        }
    }

    private static List<String> names(Host host) {
        return host.address == null ? List.of(host.domain) : List.of(host.domain, host.address);
    }
}
