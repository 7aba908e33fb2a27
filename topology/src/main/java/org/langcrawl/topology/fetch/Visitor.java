package org.langcrawl.topology.fetch;

import com.google.common.util.concurrent.Uninterruptibles;
import crawlercommons.robots.BaseRobotRules;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.langcrawl.filters.page.Analysis;
import org.langcrawl.filters.page.Capture;
import org.langcrawl.filters.page.PageAnalyser;
import org.langcrawl.filters.url.WebUrl;
import org.langcrawl.topology.crawl.CrawlSettings;
import org.langcrawl.topology.crawl.Outcome;
import org.langcrawl.topology.crawl.Request;
import org.langcrawl.topology.crawl.Request.Purpose;
import org.langcrawl.topology.crawl.RobotsTxt;

/** Fetches single pages outside a crawl, one at a time, with a crawl's manners: robots.txt, the delay, the guard. */
public final class Visitor implements AutoCloseable {
    private static final int MAX_REDIRECTS = 8;
    private static final long LONGEST_WAIT_MILLIS = 60_000;

    private final Fetcher fetcher;
    private final PageAnalyser analyser;
    private final long delayMillis;
    private final Map<String, BaseRobotRules> robots = new HashMap<>();
    private final Map<String, Long> readyAt = new HashMap<>();

    /** Visitors that work side by side share their {@code rate}. */
    public Visitor(CrawlSettings settings, String acceptLanguage, PageAnalyser analyser, AddressRate rate) {
        fetcher = new Fetcher(settings, acceptLanguage, rate, request -> {});
        delayMillis = settings.delayMillis();
        this.analyser = analyser;
    }

    /** The page at the end of any redirects, or why there is none. */
    public Analysis visit(WebUrl start) {
        WebUrl url = start;
        for (int hop = 0; hop <= MAX_REDIRECTS; hop++) {
            Analysis analysis = visitOnce(url);
            if (!(analysis instanceof Analysis.Refresh refresh)) {
                return analysis;
            }
            url = refresh.target();
        }
        return new Analysis.Unreadable("too_many_redirects");
    }

    private Analysis visitOnce(WebUrl url) {
        BaseRobotRules rules = robots.get(url.origin());
        if (readyAt.getOrDefault(url.site(), 0L) > System.currentTimeMillis() + LONGEST_WAIT_MILLIS) {
            return new Analysis.Unreadable("asked_to_wait");
        } else if (rules == null) {
            Response file = fetch(Purpose.ROBOTS, url.resolve("/robots.txt").orElseThrow(), 0);
            if (file.fault() != null || file.status() >= 500 || file.status() == 429) {
                return new Analysis.Unreadable(
                        file.fault() == null
                                ? "robots_txt_http_" + file.status()
                                : file.fault().cause());
            }
            robots.put(url.origin(), RobotsTxt.parse(url.origin(), file.body()));
            return visitOnce(url);
        } else if (!rules.isAllowed(url.written())) {
            return new Analysis.Unreadable("robots_txt");
        }
        Response response = fetch(Purpose.PAGE, url, rules.getCrawlDelay());
        if (response.fault() != null) {
            return new Analysis.Unreadable(response.fault().cause());
        } else if (!Response.hasContent(response.status())) {
            return response.redirect(url)
                    .<Analysis>map(Analysis.Refresh::new)
                    .orElseGet(() -> new Analysis.Unreadable("http_" + response.status()));
        } else if (Listings.isOne(response.body())) {
            // A sitemap or feed is judged by its first entry.
            return Listings.read(url, response.body(), new Outcome.Validators(null, null), null)
                            instanceof Outcome.Listing listing
                    ? Stream.concat(listing.pages().stream(), listing.listings().stream())
                            .findFirst()
                            .<Analysis>map(Analysis.Refresh::new)
                            .orElse(new Analysis.Unreadable("not_text"))
                    : new Analysis.Unreadable("bad_sitemap");
        }
        return analyser.analyse(new Capture(
                url.written(), response.status(), response.headers(), response.body(), Instant.now(), "crawl"));
    }

    private Response fetch(Purpose purpose, WebUrl url, long crawlDelay) {
        Uninterruptibles.sleepUninterruptibly(
                Duration.ofMillis(readyAt.getOrDefault(url.site(), 0L) - System.currentTimeMillis()));
        Response response = fetcher.fetch(new Request(0, purpose, url, null, null));
        long rest = Math.max(RetryAfter.millis(response, Instant.now()), Math.max(delayMillis, crawlDelay));
        readyAt.put(url.site(), System.currentTimeMillis() + rest);
        return response;
    }

    @Override
    public void close() {
        fetcher.close();
    }
}
