package org.langcrawl.frontier;

import org.langcrawl.filters.page.Cue;
import org.langcrawl.filters.url.LanguageHint;
import org.langcrawl.frontier.LinkKind.Route;

/** The worth of what a page in another language may link to. A site in the target is worth many pages, so it is not small. */
final class Tunnel {
    /** For the front page of a site that a few target pages link to. */
    private static final double FRONT_PAGE = 0.07;

    private static final double MOST = 0.4;

    /** For a look into a section, for each doubling of the links to its site. */
    private static final double CORNER = 0.03;

    private Tunnel() {}

    static double of(Lane lane) {
        Host host = lane.section.host;
        if (lane.kind.hint() == LanguageHint.OTHER) {
            return 0;
        } else if (lane.kind.route() != Route.EXTERNAL) {
            // A site that many target pages link to may well have a corner in the language.
            boolean unseen = lane.kind.route() == Route.INTERNAL && lane.section.observed.requests() == 0;
            return unseen && lane.kind.anchor() != Cue.OTHER
                    ? CORNER * host.fame.rounded().votes()
                    : 0;
        }
        // A site with a little of the language is close to its speakers. One with much has shown its links already.
        boolean neighbour = host.observed.total() > 0 && host.observed.total() < 1;
        // Where a target page links to the site too, that link is the better way in.
        boolean onlyWayIn = host.observed.requests() == 0 && host.fame.equals(Fame.NONE);
        double closeness = switch (lane.kind.source()) {
            case TARGET -> (neighbour ? 5 : 1) * popularity(host.fame) / (1 + lane.observed.requests() / 8.0);
            case MIXED -> onlyWayIn ? 6 : 0;
            case NEAR -> onlyWayIn ? 3 : 0;
            case FAR -> onlyWayIn ? 0.3 : 0;
        };
        // A front page has the most links, and says the most about its site.
        double place = lane.section.shape.equals("/") ? 1 : neighbour ? 0.5 : 0.3;
        return Math.min(MOST, FRONT_PAGE * closeness * place * (lane.kind.homeDomain() ? 2 : 1));
    }

    /** 1 for two or three links, whatever the language of their text. */
    private static double popularity(Fame fame) {
        return Math.pow(Math.max(1, Math.min(8, fame.votes() + fame.doubts())) / 2.5, 0.7);
    }
}
