package org.langcrawl.topology.crawl;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.langcrawl.filters.page.Page;
import org.langcrawl.filters.url.LanguageHint;
import org.langcrawl.filters.url.WebUrl;
import org.langcrawl.frontier.CrawlUrl;
import org.langcrawl.frontier.CrawlUrl.Discovery;
import org.langcrawl.frontier.LinkKind;
import org.langcrawl.frontier.LinkKind.Route;
import org.langcrawl.frontier.Revisit;
import org.langcrawl.store.Slots;
import org.langcrawl.store.Tables;

/** Sets when URLs fall due again, and queues them: when they do in a continuous crawl, and sooner on news of a return. */
final class Revisits {
    /** Sitemaps and feeds are there to be polled, so they start at this fraction of a page's interval. */
    private static final int LISTING_DIVISOR = 8;

    /** A URL that has never given anything is let go after this many visits. One that has is never let go. */
    private static final int FRUITLESS_VISITS = 7;

    /** Every new page of a site may have a menu that links to a page that is gone. */
    private static final int MOST_PROMPTS = 3;

    private static final int DUE_AT_ONCE = 500;
    private static final long CHECK_MILLIS = 1000;

    private final Workspace work;

    private final long firstInterval;

    /** Sites whose failed URLs are to be queued, and whether that includes those that never gave anything. */
    private final Map<String, Boolean> retried = new HashMap<>();

    private final Map<String, Long> returnedAt = new HashMap<>();
    private long checkAt;

    Revisits(Workspace work) {
        this.work = work;
        firstInterval = work.settings().revisit().toMillis();
    }

    /** After an answer with content. A page that is not {@code valued} is watched only for its author's wishes. */
    Revisit after(CrawlUrl url, Outcome.Validators validators, long digest, int links, boolean valued, long now) {
        Revisit last = url.revisit();
        long interval;
        if (!valued) {
            interval = firstInterval * Revisit.LONGEST_MULTIPLE;
        } else if (last == null || last.failures() > 0) {
            interval = url.kind().route() == Route.LISTING ? firstInterval / LISTING_DIVISOR : firstInterval;
        } else {
            interval = last.nextInterval(digest != last.digest(), firstInterval);
        }
        return new Revisit(now + interval, interval, validators.etag(), validators.lastModified(), digest, links, 0, 0);
    }

    Revisit unchanged(Revisit last, long now) {
        return last.after(last.nextInterval(false, firstInterval), now);
    }

    /** After a visit that brought nothing. Null when the URL is not worth another. */
    @Nullable
    Revisit failed(CrawlUrl url, boolean promising, long now) {
        Revisit last = requireNonNullElse(url.revisit(), Revisit.NONE);
        boolean seed = url.kind().route() == Route.SEED;
        return last.hadContent() || seed || (promising && last.failures() < FRUITLESS_VISITS)
                ? last.failed(firstInterval, now)
                : null;
    }

    /** Has a continuous crawl read the site's rules daily, however seldom its pages are due. */
    void watchRules(WebUrl page) {
        WebUrl robots = HouseRules.address(page, Request.Purpose.ROBOTS);
        if (work.ledger().url(robots).isEmpty()) {
            Discovery discovery = new Discovery(LinkKind.of(Route.REVISIT, LanguageHint.NONE), 0, page.origin());
            work.ledger()
                    .put(CrawlUrl.met(robots, discovery, 0)
                            .with(new CrawlUrl.Fetched(0))
                            .withRevisit(rulesDue()));
        }
    }

    /** Has a stored page with the target watched for its author's wishes, if it was not when it was fetched. */
    void watch(Page page) {
        if (page.containsTarget()) {
            WebUrl url = Corpus.url(page);
            watchRules(url);
            work.ledger()
                    .url(url)
                    .filter(known -> known.revisit() == null)
                    .ifPresent(known -> work.ledger()
                            .put(known.withRevisit(after(
                                    known,
                                    new Outcome.Validators(null, null),
                                    Recorder.digest(page),
                                    0,
                                    false,
                                    page.fetchedAt().toEpochMilli()))));
        }
    }

    Revisit rulesDue() {
        return Revisit.NONE.after(HouseRules.FRESH_MILLIS + 1, work.now());
    }

    /** A new link leads to a URL that was dropped. */
    void linked(CrawlUrl url) {
        Revisit revisit = url.revisit();
        if (revisit != null && revisit.hadContent() && revisit.prompts() < MOST_PROMPTS) {
            queue(url.withRevisit(revisit.withPrompts(revisit.prompts() + 1)));
        }
    }

    void retryGone(SiteAccount account) {
        if (account.totals.gone() > 0) {
            retried.putIfAbsent(account.site, false);
        }
    }

    /** One of the site's pages is back, so the others may be too. Each of those would say so again. */
    void returned(String site) {
        if (work.settings().continuous() && returnedAt.getOrDefault(site, 0L) + firstInterval <= work.now()) {
            returnedAt.put(site, work.now());
            retryAll(site);
        }
    }

    void retryAll(String site) {
        retried.put(site, true);
    }

    /** Call between events. */
    void queueRetried() {
        Map<String, Boolean> sites = Map.copyOf(retried);
        retried.clear();
        for (String slot : sites.keySet().stream().map(Slots::bucket).distinct().toList()) {
            work.ledger().sweep(Tables.URLS, slot, url -> {
                Boolean all = sites.get(url.url().site());
                Revisit revisit = requireNonNull(url.revisit());
                if (all != null && revisit.failures() > 0 && (all || revisit.hadContent())) {
                    queue(url);
                }
            });
        }
    }

    /** Call between events. */
    void queueDue(long now) {
        if (!work.settings().continuous() || now < checkAt) {
            return;
        }
        checkAt = now + CHECK_MILLIS;
        // Nearly always nothing is due, and the first row shows that.
        if (!due(1, now).isEmpty()) {
            due(DUE_AT_ONCE, now)
                    .forEach(url ->
                            queue(url.withRevisit(requireNonNull(url.revisit()).withPrompts(0))));
        }
    }

    private void queue(CrawlUrl url) {
        Revisit revisit = requireNonNull(url.revisit());
        Route route = url.kind().route();
        // A seed that has never answered is still a seed, and so is the place that it may redirect to.
        if (route != Route.LISTING && (route != Route.SEED || revisit.hadContent())) {
            route = revisit.failures() > 0 ? Route.RETRY : Route.REVISIT;
        }
        Discovery was = url.discovery();
        Discovery again =
                new Discovery(LinkKind.of(route, LanguageHint.NONE), was.depth(), was.referrer(), was.orHttp());
        work.ledger().put(work.frontier().add(url.with(again)));
    }

    private List<CrawlUrl> due(int limit, long now) {
        return work.ledger().firstUrls(work.slots().buckets(), limit).stream()
                .filter(url -> requireNonNull(url.revisit()).dueAt() <= now)
                .toList();
    }
}
