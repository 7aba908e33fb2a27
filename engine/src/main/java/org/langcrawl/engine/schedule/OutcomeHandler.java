package org.langcrawl.engine.schedule;

import java.util.List;
import java.util.stream.Stream;
import org.langcrawl.common.Cause;
import org.langcrawl.common.Reason;
import org.langcrawl.engine.fetch.FetchOutcome;
import org.langcrawl.engine.fetch.FetchOutcome.HttpError;
import org.langcrawl.engine.fetch.FetchOutcome.NoResponse;
import org.langcrawl.engine.fetch.FetchOutcome.Result;
import org.langcrawl.engine.fetch.FetchRequest;
import org.langcrawl.engine.fetch.FetchRequest.Purpose;
import org.langcrawl.engine.politeness.ConcurrencyLimit;
import org.langcrawl.engine.politeness.NetworkMonitor;
import org.langcrawl.engine.politeness.PolitenessPolicy;
import org.langcrawl.engine.politeness.RobotsCache;
import org.langcrawl.engine.politeness.RobotsRules;
import org.langcrawl.engine.state.SiteEntry;
import org.langcrawl.engine.state.SiteRegistry;
import org.langcrawl.engine.state.TaskContext;
import org.langcrawl.frontier.CrawlUrl;
import org.langcrawl.parse.Limit;
import org.langcrawl.store.CounterNames;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.Site;
import org.langcrawl.store.records.SiteState;
import org.langcrawl.url.WebUrl;

/** Takes in the outcome of a request: counts it, hands it to what deals with its kind, and ends its host's turn. */
public final class OutcomeHandler {

    private static final long FIRST_WAIT_MILLIS = 10_000;
    private static final long OVERLOAD_WAIT_MILLIS = 5000;
    private static final int HOSTS_TRIED_AS_KNOWN = 100;

    /** A dead host costs less than a page without the language, so the crawl bears more of them. */
    private static final long DEAD_HOSTS_FOR_ONE_PAGE = 10;

    private final TaskContext context;
    private final SiteRegistry sites;
    private final UrlAdmission admission;
    private final RobotsCache robots;
    private final UrlStatusUpdater statuses;
    private final NetworkMonitor network;

    private final ConcurrencyLimit concurrency;
    private final RetryScheduler retries;
    private final PolitenessPolicy politeness;

    /** Requests in a row that reached no host, and when the first of them ended. Probes do not count either way. */
    private long unreached;

    private long unreachedSince;

    public OutcomeHandler(
            TaskContext context,
            SiteRegistry sites,
            UrlAdmission admission,
            RobotsCache robots,
            UrlStatusUpdater statuses,
            NetworkMonitor network,
            ConcurrencyLimit concurrency) {
        this.concurrency = concurrency;
        this.context = context;
        this.sites = sites;
        this.admission = admission;
        this.robots = robots;
        this.statuses = statuses;
        this.network = network;
        retries = new RetryScheduler(context, robots, statuses, network);
        politeness = new PolitenessPolicy(context.settings().delayMillis());
    }

    /** A new run gives the active hosts that had gone silent another chance at once: the fault may have been ours. */
    public void resume() {
        List<String> waiting = context.frontier().waitingSites(context.now());
        List<String> visited = Stream.concat(
                        richestSites(), context.frontier().visitedSites(HOSTS_TRIED_AS_KNOWN).stream())
                .toList();
        sites.prefetch(waiting);
        sites.prefetch(visited);
        for (String site : waiting) {
            if (sites.find(site)
                    .map(entry -> entry.connectivity)
                    .filter(last -> last.failures() > 0 && last.httpProblem().isEmpty())
                    .isPresent()) {
                context.frontier().shortenDelay(site, context.now());
            }
        }
        for (String site : visited) {
            sites.find(site)
                    .filter(entry ->
                            entry.connectivity.problem() == null || (context.refresh() && mayHaveBeenOffline(entry)))
                    .map(entry -> entry.connectivity.origin())
                    .flatMap(WebUrl::parse)
                    .ifPresent(network::addKnownHost);
        }
    }

    /** In a large crawl, every host that has answered may be finished and out of memory. */
    private Stream<String> richestSites() {
        return context.rows().first(Tables.SITES, List.of(Site.ordinaryTargetKind()), HOSTS_TRIED_AS_KNOWN).stream()
                .filter(site -> site.state() != Site.State.BLOCKED)
                .map(Site::site)
                .filter(context.partitioner()::owns);
    }

    /** How long a paused host is waited for. Until something has answered, the user should hear of it soon. */
    public long maxWaitMillis() {
        return context.counters().has(CounterNames.ANSWERS) || retries.askedToPause()
                ? Math.max(
                        PolitenessPolicy.LONGEST_WAIT_MILLIS, context.settings().delayMillis())
                : FIRST_WAIT_MILLIS;
    }

    /**
     * Whether only dead hosts seem to be left, as after link spam. Their requests spend no page budget, so they could keep
     * a run going for days. A live host gets its turn within the longest wait.
     */
    public boolean onlyDeadHosts(long now) {
        return unreached >= DEAD_HOSTS_FOR_ONE_PAGE * context.settings().giveUpAfter()
                && now - unreachedSince > maxWaitMillis();
    }

    /** New seeds, or links from other tasks, may be alive. */
    public void expectLiveHosts() {
        unreached = 0;
    }

    /** The last refresh may have ended for want of a network, and this one may have none either. */
    private static boolean mayHaveBeenOffline(SiteEntry entry) {
        return entry.connectivity.failures() > 0
                && entry.connectivity.silentSince() == null
                && entry.connectivity.httpProblem().isEmpty();
    }

    public void handle(InFlightRequests.InFlight open, FetchOutcome outcome, long arrivedAt, int inFlight, long now) {
        Result result = outcome.result();
        CrawlUrl url = open.url();
        if (url == null && result instanceof FetchOutcome.Postponed) {
            network.probed(false, now);
            return;
        } else if (url == null) {
            network.probed(!isUnreachable(result), now);
            if (!isUnreachable(result)) {
                responseReceived(now);
            }
            return;
        }
        FetchRequest request = open.request();
        SiteEntry entry = sites.edit(url.url().site());
        if (result instanceof FetchOutcome.Blocked) {
            admission.hold(url, Reason.NON_PUBLIC_ADDRESS);
            entry.connectivity = entry.connectivity.withProblem(Reason.NON_PUBLIC_ADDRESS);
            context.frontier().release(entry.site, now);
            return;
        }
        entry.connectivity = entry.connectivity.withAddresses(outcome.ips(), outcome.country());
        if (context.takedowns().cover(url.url())) {
            // It was forgotten while this request was in flight.
            context.frontier().release(entry.site, now);
            return;
        } else if (result instanceof NoResponse none && none.cause() == Reason.ADDRESS_BUSY) {
            // It was not sent. Now that the frontier knows the address, it gives the site a turn there.
            release(entry, outcome, now);
            return;
        } else if (result instanceof FetchOutcome.Postponed later && !later.wasSent()) {
            // A browser is using the site's turn or was told to pause, or else all browsers are busy.
            if (later.retryAfterMillis() > PolitenessPolicy.LONGEST_WAIT_MILLIS) {
                entry.connectivity = entry.connectivity.withProblem(later.cause());
            }
            release(entry, outcome, now + later.retryAfterMillis());
            return;
        } else if (request.purpose() == Purpose.PAGE) {
            entry.requests++;
            context.counters().count(CounterNames.REQUESTS);
        }
        SiteState.Totals before = entry.totals;
        boolean doubted = network.maybeDown();
        if (isUnreachable(result)) {
            network.unanswered(entry.site);
            unreachedSince = unreached++ == 0 ? now : unreachedSince;
        } else {
            unreached = 0;
            responseReceived(now);
            concurrency.answered(now);
        }
        context.frontier().setResponsive(entry.site, !isUnreachable(result));
        boolean timedOut = result instanceof NoResponse none && none.mayBeTheLine();
        if (open.responsive() && entry.totals.pages() > 0) {
            concurrency.observe(timedOut, open.since(), inFlight, now);
        }
        UnrenderedPages.failure(result).ifPresent(context.counters()::error);
        long pause;
        if (result instanceof FetchOutcome.Postponed later) {
            context.counters().error(later.cause());
            pause = later.retryAfterMillis();
        } else if (UnrenderedPages.deservesRetry(url, result)) {
            context.counters().count(CounterNames.ANSWERS);
            statuses.defer(url.withFailedAttempt(), false);
            pause = PolitenessPolicy.FIRST_BACK_OFF_MILLIS << (2 * url.attempts());
        } else if (timedOut && concurrency.wasOverloaded(open.since())) {
            context.counters().error(Reason.OVERLOAD);
            pause = OVERLOAD_WAIT_MILLIS;
        } else if (request.purpose() == Purpose.PAGE
                && CounterpartFinder.isGuess(url)
                && url.revisit() == null
                && result instanceof HttpError error
                && error.status() == 403) {
            // Object stores answer so for a file that they lack.
            context.counters().count(CounterNames.ANSWERS);
            statuses.update(url, result, now);
            pause = 0;
        } else if (request.purpose().isContent() && isRefusal(result) && !OutlinkBuilder.isDefaultSitemap(url)) {
            pause = retries.refused(url, entry, result, now);
        } else if (request.purpose() == Purpose.SITEMAP
                && OutlinkBuilder.isDefaultSitemap(url)
                && url.revisit() == null
                && !(result instanceof HttpError error && error.asksForPause())) {
            statuses.update(url, result, now);
            pause = 0;
        } else if (request.purpose() == Purpose.LANGUAGE
                && !(result instanceof HttpError error && error.asksForPause())) {
            pause = 0;
        } else if (result.mayPass()) {
            pause = retries.failed(request, url, entry, result, doubted && isUnreachable(result), now);
        } else {
            pause = answered(request, url, entry, result, now);
        }

        if (request.purpose() == Purpose.PAGE && entry.totals.crawled() == before.crawled()) {
            entry.requestsWithoutPage = SiteState.added(
                    entry.requestsWithoutPage, RequestWithoutPage.of(result).toString(), 1);
        }
        sites.reclassify(entry);
        RobotsRules rules = robots.of(request.url());
        if (rules.crawlDelay() > PolitenessPolicy.LONGEST_WAIT_MILLIS) {
            entry.connectivity = entry.connectivity.withProblem(new Cause.CrawlDelay(rules.crawlDelay() / 1000));
        }
        release(entry, outcome, Math.max(now + pause, arrivedAt + politeness.delayAfter(request, result, rules)));
    }

    private void release(SiteEntry entry, FetchOutcome outcome, long readyAt) {
        context.frontier().release(entry.site, readyAt);
        if (!outcome.ips().isEmpty()) {
            context.frontier().setAddress(entry.site, outcome.ips().get(0));
        }
    }

    /** Whether the host may never have been reached. A proxy says so with a 502 or a 504. */
    private boolean isUnreachable(Result result) {
        return (result instanceof NoResponse none && !none.serverResponded())
                || (context.settings().proxy() != null
                        && result instanceof HttpError error
                        && (error.status() == 502 || error.status() == 504));
    }

    private void responseReceived(long now) {
        if (network.down()) {
            concurrency.forgetTimeouts();
            unreached = 0;
        }
        for (String site : network.answered(now)) {
            SiteEntry entry = sites.edit(site);
            entry.connectivity = entry.connectivity.answered(null);
            context.frontier().shortenDelay(site, now + context.settings().delayMillis());
        }
    }

    private long answered(FetchRequest request, CrawlUrl url, SiteEntry entry, Result result, long now) {
        context.counters().count(CounterNames.ANSWERS);
        network.addKnownHost(request.url());
        retries.succeeded(request, entry);
        entry.connectivity = entry.connectivity.answered(
                result instanceof FetchOutcome.Parsed ? request.url().origin() : null);
        if (request.purpose().isSiteFile()) {
            RobotsRules rules = robots.update(request.url(), known -> known.withAnswer(request, result, now));
            if (request.purpose() == Purpose.ROBOTS) {
                statuses.sitemaps(request.url(), rules.robots().getSitemaps());
                if (result instanceof FetchOutcome.SiteFileBody text && text.cut()) {
                    context.counters().limitReached(Limit.ROBOTS_TXT);
                }
            }
        } else {
            statuses.update(url, result, now);
        }
        return 0;
    }

    private static boolean isRefusal(Result result) {
        return (result instanceof NoResponse none && none.cause().equals(Reason.BOT_CHALLENGE))
                || (result instanceof HttpError error && error.status() == 403);
    }
}
