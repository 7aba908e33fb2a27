package org.langcrawl.frontier;

import org.langcrawl.filters.page.Cue;
import org.langcrawl.filters.url.LanguageHint;
import org.langcrawl.filters.url.WebUrl;
import org.langcrawl.frontier.LinkKind.Route;

/**
 * The value of a lane's next request, step by step from its link's prior.
 *
 * @param site the prior, scaled by how the site has lived up to its links
 * @param section that, moved toward what the section has yielded
 * @param lane that, moved toward what this kind of link has yielded there: the expected gain
 * @param tunnel the worth of what may lie behind the page
 * @param crowding the share of the value that is left once the site's size is counted against it
 */
public record Estimate(double prior, double site, double section, double lane, double tunnel, double crowding) {
    /** How many requests' worth of evidence each level needs to outweigh the one above it. */
    private static final double SITE_INERTIA = 2;

    private static final double SECTION_INERTIA = 1;
    private static final double LANE_INERTIA = 3;

    /** A site with this many requests has lost half of what crowding can take. */
    private static final double LARGE_SITE = 200;

    private static final double MOST_CROWDING = 0.35;
    private static final double NON_CONTENT = 0.05;
    private static final double AFTER_AN_EMPTY_PAGE = 0.2;

    private static final double CHAIN = 0.6;
    private static final int LINKS_OF_A_CHAIN = 2;
    private static final int WAITING_BEHIND_A_CHAIN = 10;

    private static final double DRIEST = 0.1;
    private static final double PROOF = 10;

    private static final double PLENTY = 1000;

    /** A due page is worth about as much as a new one of a good section, so neither starves the other. */
    private static final double REVISIT = 0.8;

    public double priority() {
        return (lane + tunnel) * crowding;
    }

    static Estimate of(Lane lane, Priors priors, double reputation) {
        Host host = lane.section.host;
        Yield onSite = host.observed;
        double crowding = 1 - MOST_CROWDING * onSite.requests() / (onSite.requests() + LARGE_SITE);
        if (lane.kind.route() == Route.REVISIT) {
            return fixed(REVISIT, crowding);
        } else if (lane.kind.route() == Route.RETRY) {
            // A few answers show whether the site is back.
            return fixed(REVISIT * (lane.observed.gained() + 1) / (lane.observed.weight() + 1), crowding);
        } else if (lane.kind.route() == Route.LISTING) {
            // A site's sitemaps are worth what its pages are, and something even if those turned out to be copies.
            double pages = Math.max(onSite.gained(), onSite.expected() / 5) / (onSite.weight() + 1);
            return fixed(pages / (1 + host.queued() / PLENTY), crowding);
        }
        double prior = priors.of(lane.kind, host.standing())
                * (lane.section.shape.equals(WebUrl.NON_CONTENT_SHAPE) ? NON_CONTENT : 1);
        double site =
                Math.min(1, reputation * prior * (onSite.gained() + SITE_INERTIA) / (onSite.expected() + SITE_INERTIA));
        // Gains count against what was promised: barren pages behind poor links say little of those behind good ones.
        Yield inSection = lane.section.observed;
        double section = Math.min(
                1,
                prior
                        * (inSection.gained() + SECTION_INERTIA * site)
                        / (inSection.expected() + SECTION_INERTIA * prior));
        double expected = (lane.observed.gained() + LANE_INERTIA * section) / (lane.observed.weight() + LANE_INERTIA);
        // Sections tend to be all good or all bad, so a run of broken promises says more than an average does,
        // unless the section has proved itself.
        double proved = Math.min(1, DRIEST + Math.pow(inSection.total() / PROOF, 2));
        expected *= Math.max(proved, Math.min(1, Math.exp(1 - 3 * inSection.drought())));
        expected = Math.min(1, expected * fame(lane));
        if (isMoreOfTheSame(lane.kind)) {
            expected = Math.min(expected, (inSection.gained() + prior / 4) / (inSection.weight() + 0.25));
        }
        if (inSection.total() < 1) {
            // An empty page is plainer evidence than one in another language.
            expected *= Math.pow(AFTER_AN_EMPTY_PAGE, inSection.empties())
                    * (lane.section.hasBarrenParameter() ? NON_CONTENT : 1);
        }

        if (isChain(lane)) {
            expected *= CHAIN;
        }
        return new Estimate(prior, site, section, expected, reputation * Tunnel.of(lane), crowding);
    }

    private static Estimate fixed(double value, double crowding) {
        return new Estimate(value, value, value, value, 0, crowding);
    }

    /** A site that has given nothing yet is likelier to have a section in the target the more its speakers link to it. */
    private static double fame(Lane lane) {
        Host host = lane.section.host;
        boolean newSection =
                lane.section.observed.requests() == 0 && host.observed.requests() > 0 && host.observed.total() < 1;
        boolean linked = lane.kind.route() == Route.EXTERNAL || lane.kind.route() == Route.INTERNAL;
        return newSection && linked && lane.kind.anchor() != Cue.OTHER && !host.fame.equals(Fame.NONE)
                ? Math.min(4, Math.pow(1.4, host.fame.votes() - 3) * Math.pow(0.6, host.fame.doubts()))
                : 1;
    }

    /** Pagination leads on one page at a time. Its teasers look like new text until the articles that pile up are fetched. */
    private static boolean isChain(Lane lane) {
        return lane.queued == 1
                && lane.kind.route() == Route.SIBLING
                && lane.section.observed.requests() >= LINKS_OF_A_CHAIN
                && lane.section.host.queued() > WAITING_BEHIND_A_CHAIN;
    }

    /** Whether nothing says that its pages will differ from those beside them. */
    private static boolean isMoreOfTheSame(LinkKind kind) {
        return kind.route() == Route.SIBLING
                && kind.source() != LinkKind.Source.TARGET
                && kind.anchor() != Cue.TARGET
                && kind.hint() != LanguageHint.TARGET;
    }
}
