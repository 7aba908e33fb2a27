package org.langcrawl.engine.schedule;

import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.langcrawl.engine.corpus.Corpus;
import org.langcrawl.engine.state.TaskContext;
import org.langcrawl.frontier.CrawlUrl;
import org.langcrawl.frontier.Reward;
import org.langcrawl.frontier.Reward.Content;
import org.langcrawl.parse.Analysis;
import org.langcrawl.parse.links.Outlink;
import org.langcrawl.parse.page.Exclusion;
import org.langcrawl.parse.page.Page;
import org.langcrawl.parse.text.Teaser;
import org.langcrawl.url.WebUrl;

/** What a page that was read is worth to the frontier. Call it before the page's links are offered. */
record RewardCalculator(TaskContext context) {
    /** A page in another language with less text than this is a frame around a form or a list. */
    private static final int LITTLE_TEXT_BYTES = 200;

    Reward ofStored(CrawlUrl url, Analysis.Parsed parsed, Page page) {
        // A copy of another site's page is real text, and the pages beside it may be this site's own.
        boolean view = Optional.ofNullable(page.duplicateOf())
                .flatMap(WebUrl::parse)
                .filter(kept -> kept.site().equals(page.site()))
                .isPresent();
        boolean empty = view
                || !page.qualityFlags().isEmpty()
                || page.leftOut() == Exclusion.NO_NEW_SENTENCES
                || (!page.containsTarget() && page.textBytes() < LITTLE_TEXT_BYTES);
        boolean junk = page.qualityFlags().contains(Exclusion.SPUN)
                || page.qualityFlags().contains(Exclusion.ERROR_PAGE);
        return junk ? Reward.EMPTY : of(url, parsed, Corpus.gain(page), empty);
    }

    /** Many sites mark their listings so. */
    Reward ofNoindex(CrawlUrl url, Analysis.Parsed parsed) {
        return of(url, parsed, 0, true);
    }

    private Reward of(CrawlUrl from, Analysis.Parsed parsed, double gain, boolean empty) {
        if (gain == 1) {
            return Reward.of(gain);
        }
        Set<WebUrl> teased = parsed.page().containsTarget()
                ? parsed.layout().teasers().stream().map(Teaser::target).collect(Collectors.toSet())
                : Set.of();
        int articles = 0;
        boolean leadsOn = false;
        for (Outlink link : parsed.links()) {
            WebUrl url = link.url();
            if (link.follow()
                    && url.site().equals(from.url().site())
                    && context.rows().url(url).isEmpty()
                    && (teased.contains(url) || !url.shape().equals(from.url().shape()))) {
                articles += teased.contains(url) || context.frontier().hasYielded(url) ? 1 : 0;
                // An archive's years lead to months before any article has shown where they all lead.
                leadsOn = leadsOn || (empty && leadsOn(from, url));
            }
        }
        return Reward.of(gain, articles, !empty ? Content.SOME : leadsOn ? Content.UNKNOWN : Content.NONE);
    }

    private boolean leadsOn(CrawlUrl from, WebUrl url) {
        return !url.pathWithRoute().equals(from.url().pathWithRoute())
                && !url.shape().equals(WebUrl.NON_CONTENT_SHAPE)
                && url.query().isEmpty()
                && context.frontier().mayHaveContent(url);
    }
}
