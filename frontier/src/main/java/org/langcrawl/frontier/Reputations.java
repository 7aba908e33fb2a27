package org.langcrawl.frontier;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How the sites of one registered domain, or at one address, have lived up to their links. Each site counts once however
 * large it is, and only as far as it was expected to be good. So a farm's subdomains share one fate, while a platform's
 * one bad blog, or its many blogs in other languages, say little of the next.
 */
final class Reputations {
    /** How many sites' worth of evidence it takes to halve what a new one is expected to give. */
    private static final double INERTIA = 3;

    /** What some sites gave and promised, each at most 1. */
    record Tally(double gave, double promised) {
        static final Tally NONE = new Tally(0, 0);

        Tally plus(Tally other, int sign) {
            return new Tally(gave + sign * other.gave, promised + sign * other.promised);
        }
    }

    private final Map<String, Tally> groups = new HashMap<>();

    /** Call when the host's yield has changed. */
    void update(Host host) {
        count(host, -1);
        double gave = Math.min(1, host.observed.total());
        host.tally = host.observed.requests() == 0
                ? Tally.NONE
                : new Tally(gave, Math.max(gave, Math.min(1, host.observed.expected())));
        count(host, 1);
    }

    void locate(Host host, String address) {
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
            Tally others = groups.getOrDefault(name, host.tally).plus(host.tally, -1);
            least = Math.min(least, (others.gave + INERTIA) / (others.promised + INERTIA));
        }
        return least;
    }

    private void count(Host host, int sign) {
        if (host.tally.promised > 0) {
            names(host)
                    .forEach(name -> groups.put(
                            name, groups.getOrDefault(name, Tally.NONE).plus(host.tally, sign)));
        }
    }

    private static List<String> names(Host host) {
        return host.address == null ? List.of(host.domain) : List.of(host.domain, host.address);
    }
}
