package org.langcrawl.engine.filter;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.langcrawl.engine.state.TaskContext;
import org.langcrawl.frontier.CrawlUrl;
import org.langcrawl.frontier.LinkFeatures.Route;
import org.langcrawl.parse.page.Page;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.TaskCommand.Candidate;
import org.langcrawl.url.WebUrl;

/** Passes the URLs that one task finds through the user's URL filters. Seeds are not filtered. */
public final class CandidateFilter {
    private final TaskContext context;
    private final Predicate<CrawlUrl> guessed;
    private @Nullable LinkFilter filter;

    /** A {@code guessed} URL was linked by nobody, so it is no loss. */
    public CandidateFilter(TaskContext context, Predicate<CrawlUrl> guessed) {
        this.context = context;
        this.guessed = guessed;
    }

    public List<Candidate> apply(List<Candidate> found) {
        List<Candidate> candidates =
                context.settings().render() ? found : Lists.transform(found, CandidateFilter::withoutRoute);
        if (context.settings().urlFilters() == null) {
            return candidates;
        }
        Map<String, Optional<LinkFilter.Source>> sources = new HashMap<>();
        List<Candidate> kept = new ArrayList<>();
        for (Candidate candidate : candidates) {
            CrawlUrl url = candidate.url();
            String referrer = url.discovery().referrer();
            // Links to other sites start again at depth 0.
            int depth = Math.max(0, url.discovery().depth() - 1);
            Optional<LinkFilter.Source> source = referrer == null
                    ? Optional.empty()
                    : sources.computeIfAbsent(depth + " " + referrer, key -> source(referrer, depth, url));
            LinkFilter.Verdict verdict =
                    source.map(from -> filter().apply(from, url.url())).orElse(new LinkFilter.Kept(url.url()));
            if (verdict instanceof LinkFilter.Kept to) {
                kept.add(
                        to.url().written().equals(url.url().written())
                                ? candidate
                                : new Candidate(
                                        CrawlUrl.discovered(to.url(), url.discovery(), url.redirects()),
                                        candidate.follow()));
            } else if (!guessed.test(url)) {
                FilterCounts.count((LinkFilter.Dropped) verdict, context.counters());
            }
        }
        return kept;
    }

    /** Without a browser, all the routes of an address are one page. */
    private static Candidate withoutRoute(Candidate candidate) {
        CrawlUrl url = candidate.url();
        return url.url().route().isEmpty()
                ? candidate
                : new Candidate(
                        CrawlUrl.discovered(url.url().withoutRoute(), url.discovery(), url.redirects()),
                        candidate.follow());
    }

    /** Empty for another task's page, whose links were filtered before they were sent. */
    private Optional<LinkFilter.Source> source(String referrer, int depth, CrawlUrl found) {
        return WebUrl.parse(referrer)
                .filter(url -> context.partitioner().owns(url.site()))
                .map(url -> new LinkFilter.Source(
                        url,
                        depth,
                        found.kind().route() == Route.LISTED,
                        context.rows()
                                .get(Tables.PAGES, url.key())
                                .map(Page::metadata)
                                .orElse(Map.of())));
    }

    /** Loaded late, since a command that only maintains a crawl has no use for it. */
    private LinkFilter filter() {
        if (filter == null) {
            try {
                filter = context.settings().filterFiles().urlFilter();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return filter;
    }
}
