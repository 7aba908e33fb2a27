package org.langcrawl.frontier;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.langcrawl.filters.page.Cue;
import org.langcrawl.filters.url.LanguageHint;
import org.langcrawl.frontier.LinkKind.Route;

/**
 * The gain to expect from a kind of link, before anything is known of where it leads.
 *
 * <p>It is a logistic model that starts from common sense and is fitted to the crawl. Only tallies are stored, so
 * several tasks share what they learn by adding them up.
 */
public final class Priors {
    /** The links of one kind that were followed, and their summed gain. */
    public record Tally(LinkKind kind, Fame fame, double requests, double gained) {}

    /** Old lessons fade, since the good sites behind a kind of link run out. */
    private static final double FADE = 0.97;

    /** Every kind of link to other sites draws on the same stock of them. */
    private static final double EXTERNAL_FADE = 0.99;

    private static final int FITTING_ROUNDS = 12;

    /** How firmly a weight is held to its starting value. */
    private static final double STIFFNESS = 2;

    private enum Sign {
        SEED(2.5),
        SIBLING(-0.5),
        INTERNAL(-1.5),
        LISTED(0.5),
        NEW_SITE(-3),
        KNOWN_SITE(-2.5),
        VOTES(0.6),
        DOUBTS(-1),
        FROM_TARGET_SAME_SITE(2.5),
        FROM_TARGET_ELSEWHERE(1),
        FROM_MIXED(-0.3),
        FROM_NEAR(-1.5),
        FROM_FAR(-2),
        ANCHOR_TARGET_ON_TARGET_PAGE(0.5),
        ANCHOR_TARGET_ON_OTHER_PAGE(3.5),
        ANCHOR_OTHER(-2),
        CONTEXT_TARGET(0.3),
        CONTEXT_OTHER(-0.3),
        HINT_TARGET(3.5),
        HINT_NAMED(0.5),
        CODE_ABROAD(-1),
        HINT_OTHER(-3.5),
        HOME_DOMAIN(0.7);

        final double start;

        Sign(double start) {
            this.start = start;
        }
    }

    private record Case(LinkKind kind, Fame fame) {}

    private final Map<Case, Tally> own = new LinkedHashMap<>();
    private final Map<Sign, Double> weights = new EnumMap<>(Sign.class);
    private final Map<Case, Double> known = new HashMap<>();
    private List<Tally> others = List.of();

    public Priors(List<Tally> learnt) {
        learnt.forEach(this::add);
        fit();
    }

    /** What this task has learnt. */
    public List<Tally> tallies() {
        return List.copyOf(own.values());
    }

    /** Takes in what the other tasks have learnt, in place of their last report. */
    public void share(List<Tally> tallies) {
        others = tallies;
    }

    double of(LinkKind kind, Fame fame) {
        return known.computeIfAbsent(new Case(kind, fame), key -> logistic(odds(signs(kind, fame))));
    }

    void observe(LinkKind kind, Fame fame, double gain) {
        Case taught = new Case(kind, fame);
        own.replaceAll((key, old) -> {
            boolean external = kind.route() == Route.EXTERNAL && key.kind().route() == Route.EXTERNAL;
            double fade = (key.equals(taught) ? FADE : 1) * (external ? EXTERNAL_FADE : 1);
            return fade == 1 ? old : new Tally(old.kind(), old.fame(), old.requests() * fade, old.gained() * fade);
        });
        add(new Tally(kind, fame, 1, gain));
    }

    private void add(Tally tally) {
        own.merge(
                new Case(tally.kind(), tally.fame()),
                tally,
                (old, more) -> new Tally(
                        old.kind(), old.fame(), old.requests() + more.requests(), old.gained() + more.gained()));
    }

    /** Coordinate descent, with each Newton step bounded so that it cannot overshoot. */
    void fit() {
        List<Tally> tallies =
                Stream.concat(own.values().stream(), others.stream()).toList();
        List<Map<Sign, Integer>> signs =
                tallies.stream().map(tally -> signs(tally.kind(), tally.fame())).toList();
        double[] odds = signs.stream().mapToDouble(this::odds).toArray();
        for (int round = 0; round < FITTING_ROUNDS; round++) {
            for (Sign sign : Sign.values()) {
                double slope = STIFFNESS * (sign.start - weight(sign));
                double curve = STIFFNESS;
                for (int i = 0; i < odds.length; i++) {
                    int value = signs.get(i).getOrDefault(sign, 0);
                    if (value != 0) {
                        double chance = logistic(odds[i]);
                        slope += value
                                * (tallies.get(i).gained() - tallies.get(i).requests() * chance);
                        curve += value * value * tallies.get(i).requests() * chance * (1 - chance);
                    }
                }
                double step = Math.max(-0.5, Math.min(0.5, slope / curve));
                weights.put(sign, weight(sign) + step);
                for (int i = 0; i < odds.length; i++) {
                    odds[i] += step * signs.get(i).getOrDefault(sign, 0);
                }
            }
        }
        known.clear();
    }

    private double weight(Sign sign) {
        return weights.getOrDefault(sign, sign.start);
    }

    private double odds(Map<Sign, Integer> signs) {
        return signs.entrySet().stream()
                .mapToDouble(sign -> weight(sign.getKey()) * sign.getValue())
                .sum();
    }

    private static double logistic(double odds) {
        return 1 / (1 + Math.exp(-odds));
    }

    private static Map<Sign, Integer> signs(LinkKind kind, Fame fame) {
        Map<Sign, Integer> signs = new EnumMap<>(Sign.class);
        Consumer<Sign> shows = sign -> signs.put(sign, 1);
        boolean external = kind.route() == Route.EXTERNAL;
        shows.accept(
                switch (kind.route()) {
                    case SEED, REVISIT, RETRY -> Sign.SEED;
                    case SIBLING -> Sign.SIBLING;
                    case INTERNAL -> Sign.INTERNAL;
                    case LISTED, LISTING -> Sign.LISTED;
                    case EXTERNAL -> fame.equals(Fame.VISITED) ? Sign.KNOWN_SITE : Sign.NEW_SITE;
                });
        if (kind.hint() != LanguageHint.NONE && kind.route() != Route.SEED) {
            shows.accept(
                    switch (kind.hint()) {
                        case TARGET -> Sign.HINT_TARGET;
                        case NAMED -> Sign.HINT_NAMED;
                        default -> Sign.HINT_OTHER;
                    });
        }
        if (!external && kind.route() != Route.SIBLING && kind.route() != Route.INTERNAL) {
            return signs;
        }
        shows.accept(
                switch (kind.source()) {
                    case TARGET -> external ? Sign.FROM_TARGET_ELSEWHERE : Sign.FROM_TARGET_SAME_SITE;
                    case MIXED -> Sign.FROM_MIXED;
                    case NEAR -> Sign.FROM_NEAR;
                    case FAR -> Sign.FROM_FAR;
                });
        if (kind.anchor() == Cue.OTHER) {
            // Only a change of language is news: a page words most of its links in its own.
            if (kind.source() == LinkKind.Source.TARGET || (!external && kind.source() == LinkKind.Source.MIXED)) {
                shows.accept(Sign.ANCHOR_OTHER);
            }
        } else if (kind.anchor() == Cue.TARGET) {
            shows.accept(
                    kind.source() == LinkKind.Source.TARGET
                            ? Sign.ANCHOR_TARGET_ON_TARGET_PAGE
                            : Sign.ANCHOR_TARGET_ON_OTHER_PAGE);
        }
        if (kind.context() != Cue.UNKNOWN) {
            shows.accept(kind.context() == Cue.TARGET ? Sign.CONTEXT_TARGET : Sign.CONTEXT_OTHER);
        }
        if (external && !fame.equals(Fame.VISITED)) {
            signs.put(Sign.CODE_ABROAD, kind.hint() == LanguageHint.TARGET && !kind.homeDomain() ? 1 : 0);
            signs.put(Sign.VOTES, fame.votes());
            signs.put(Sign.DOUBTS, fame.doubts());
            signs.put(Sign.HOME_DOMAIN, kind.homeDomain() ? 1 : 0);
        }
        return signs;
    }
}
