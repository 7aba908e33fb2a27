package org.langcrawl.topology.crawl;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.langcrawl.filters.page.Limit;
import org.langcrawl.filters.url.WebUrl;
import org.langcrawl.frontier.CrawlUrl;
import org.langcrawl.frontier.Frontier;
import org.langcrawl.store.Counts;
import org.langcrawl.store.SiteNotes;
import org.langcrawl.topology.crawl.Outcome.HttpError;
import org.langcrawl.topology.crawl.Outcome.NoAnswer;
import org.langcrawl.topology.crawl.Outcome.Result;
import org.langcrawl.topology.crawl.Request.Purpose;

/** Decides what each outcome means for its host: how long it rests, and whether the request is tried again. */
final class Answers {
    /** A host that cannot be asked within this time is not waited for. */
    private static final long REACH_MILLIS = 60_000;

    private static final long FIRST_REACH_MILLIS = 10_000;
    private static final int ATTEMPTS = 3;

    /** With the rests between them, so many failures in a row take over a day. */
    private static final int FAILURES_OF_A_LOST_SITE = 13;

    /** A server that asks for a pause has not said that anything is wrong with the page. */
    private static final int ATTEMPTS_WHEN_ASKED_TO_PAUSE = 8;

    /** So many different pages may fail in a row before their section is blamed, and before their site is. */
    private static final int FAILED_PAGES_OF_A_GOOD_SECTION = 2;

    private static final int FAILED_PAGES_OF_A_GOOD_SITE = 10;

    private static final int CHALLENGES_OF_A_CLOSED_SITE = 5;

    /** A plain 403 is more often a section for members. */
    private static final int REFUSALS_OF_A_CLOSED_SITE = 30;

    private static final long FIRST_SLOWED_MILLIS = 100;
    private static final long SLOWEST_MILLIS = 16_000;
    private static final long FIRST_BACK_OFF_MILLIS = 1000;
    private static final long UNNAMED_PAUSE_MILLIS = 10_000;
    private static final long LONGEST_BACK_OFF_MILLIS = Duration.ofHours(6).toMillis();

    private final Workspace work;
    private final Sites sites;
    private final Admission admission;
    private final HouseRules houseRules;
    private final Recorder recorder;
    private final NetworkWatch network;

    /** How many different pages of a site have failed since it last answered. */
    private final Map<String, Integer> failedPages = new HashMap<>();

    private final Map<String, Integer> refusedPages = new HashMap<>();
    private final Map<String, Long> slowedDelays = new HashMap<>();
    private boolean askedToPause;

    Answers(
            Workspace work,
            Sites sites,
            Admission admission,
            HouseRules houseRules,
            Recorder recorder,
            NetworkWatch network) {
        this.work = work;
        this.sites = sites;
        this.admission = admission;
        this.houseRules = houseRules;
        this.recorder = recorder;
        this.network = network;
    }

    /** A new run gives hosts that had gone silent another chance at once: the fault may have been ours. */
    void resume() {
        for (SiteAccount account : sites.all()) {
            SiteNotes.Contact contact = account.contact;
            contact.ips().stream().findFirst().ifPresent(ip -> work.frontier().locate(account.site, ip));
            if (contact.origin() != null && contact.trouble() == null) {
                WebUrl.parse(contact.origin()).ifPresent(network::witness);
            } else if (contact.failures() > 0
                    && !String.valueOf(contact.trouble()).contains("http_")) {
                work.frontier().hasten(account.site, work.now());
            }
        }
    }

    /** How long a resting host is waited for. Until something has answered, the user should hear of it soon. */
    long reachMillis() {
        return work.meter().has(Counts.ANSWERS) || askedToPause
                ? Math.max(REACH_MILLIS, work.settings().delayMillis())
                : FIRST_REACH_MILLIS;
    }

    void handle(Flights.Flight flight, Outcome outcome, long now) {
        Result result = outcome.result();
        CrawlUrl url = flight.url();
        if (url == null) {
            network.probed(!silent(result), now);
            if (!silent(result)) {
                heard(now);
            }
            return;
        }
        Request request = flight.request();
        SiteAccount account = sites.edit(url.url().site());
        if (result instanceof Outcome.Refused) {
            admission.hold(url, Admission.NON_PUBLIC);
            account.contact = account.contact.troubled(Admission.NON_PUBLIC);
            work.frontier().release(account.site, now);
            return;
        }
        account.contact = account.contact.seenAt(outcome.ips(), outcome.country());
        if (work.forgotten().cover(url.url())) {
            // It was forgotten while this request was in flight.
            work.frontier().release(account.site, now);
            return;
        } else if (request.purpose() == Purpose.PAGE) {
            account.requests++;
            work.meter().count(Counts.REQUESTS);
        }
        SiteNotes.Totals before = account.totals;
        boolean doubted = network.inDoubt();
        if (silent(result)) {
            network.unanswered(account.site);
        } else {
            heard(now);
        }
        long pause;
        if (request.purpose().isContent() && isRefusal(result) && !Leads.isGuess(url)) {
            pause = refused(url, account, result, now);
        } else if (request.purpose() == Purpose.LISTING
                && Leads.isGuess(url)
                && url.revisit() == null
                && !(result instanceof HttpError error && error.asksForPause())) {
            recorder.record(url, result, now);
            pause = 0;
        } else if (request.purpose() == Purpose.LANGUAGE
                && !(result instanceof HttpError error && error.asksForPause())) {
            pause = 0;
        } else if (result instanceof NoAnswer || (result instanceof HttpError error && error.mayPass())) {
            pause = failed(request, url, account, result, doubted && silent(result), now);
        } else {
            pause = answered(request, url, account, result, now);
        }
        pause = Math.max(Math.max(pause, slowed(account.site, result)), result.retryAfterMillis());
        if (request.purpose() == Purpose.PAGE && account.totals.crawled() == before.crawled()) {
            account.pageless =
                    SiteNotes.added(account.pageless, PagelessRequest.of(result).toString(), 1);
        }
        sites.review(account);
        work.frontier().release(account.site, now + Math.max(pause, delay(request, account)));
        outcome.ips().stream().findFirst().ifPresent(ip -> work.frontier().locate(account.site, ip));
    }

    /** Whether the host may never have been reached. A proxy says so with a 502 or a 504. */
    private boolean silent(Result result) {
        return (result instanceof NoAnswer none && !none.heard())
                || (work.settings().proxy() != null
                        && result instanceof HttpError error
                        && (error.status() == 502 || error.status() == 504));
    }

    private void heard(long now) {
        for (String site : network.answered(now)) {
            SiteAccount account = sites.edit(site);
            account.contact = account.contact.answered(null);
            work.frontier().hasten(site, now + work.settings().delayMillis());
        }
    }

    private long answered(Request request, CrawlUrl url, SiteAccount account, Result result, long now) {
        work.meter().count(Counts.ANSWERS);
        network.witness(request.url());
        failedPages.remove(account.site);
        if (request.purpose().isContent()) {
            refusedPages.remove(account.site);
        }
        work.frontier().recovered(account.site);
        if (account.contact.failures() >= FAILURES_OF_A_LOST_SITE) {
            recorder.siteBack(account);
        }
        account.contact = account.contact.answered(
                result instanceof Outcome.Read ? request.url().origin() : null);
        if (request.purpose() == Purpose.ROBOTS || request.purpose() == Purpose.TDMREP) {
            // RFC 9309, section 2.3.1.3: a 4xx means that there are no rules.
            HouseRules.Rules rules =
                    houseRules.learn(request, result instanceof Outcome.Text text ? text.body() : "", now);
            if (request.purpose() == Purpose.ROBOTS) {
                recorder.sitemaps(request.url(), rules.robots().getSitemaps());
                if (result instanceof Outcome.Text text && text.cut()) {
                    work.meter().reached(Limit.ROBOTS_TXT);
                }
            }
        } else {
            recorder.record(url, result, now);
        }
        return 0;
    }

    /** The pace that earned a 429 would earn another, so it halves each time, and returns a little with each answer. */
    private long slowed(String site, Result result) {
        long usual = work.settings().delayMillis();
        long delay = slowedDelays.getOrDefault(site, usual);
        delay = result instanceof HttpError error && error.asksForPause()
                ? Math.min(SLOWEST_MILLIS, Math.max(FIRST_SLOWED_MILLIS, 2 * delay))
                : delay * 99 / 100;
        if (delay > usual) {
            slowedDelays.put(site, delay);
        } else {
            slowedDelays.remove(site);
        }
        return delay;
    }

    private static boolean isRefusal(Result result) {
        return (result instanceof NoAnswer none && none.cause().equals(NoAnswer.CHALLENGE))
                || (result instanceof HttpError error && error.status() == 403);
    }

    /** A site that turns us away is left alone. Nothing is done to get round it. */
    private long refused(CrawlUrl url, SiteAccount account, Result result, long now) {
        boolean challenge = result instanceof NoAnswer;
        String cause = challenge ? NoAnswer.CHALLENGE : "http_403";
        work.meter().count(Counts.ANSWERS);
        if (challenge) {
            work.meter().error(cause);
            recorder.challenged(url, now);
        } else {
            recorder.record(url, result, now);
        }
        int inARow = refusedPages.merge(account.site, 1, Integer::sum);
        if (inARow > FAILED_PAGES_OF_A_GOOD_SECTION) {
            recorder.skipNeighbours(url);
        }
        if (inARow < (challenge ? CHALLENGES_OF_A_CLOSED_SITE : REFUSALS_OF_A_CLOSED_SITE)) {
            account.contact = account.contact.troubled(cause);
            return 0;
        }
        account.contact = account.contact.failed(cause);
        network.dismiss(account.site);
        return LONGEST_BACK_OFF_MILLIS;
    }

    private long failed(
            Request request, CrawlUrl url, SiteAccount account, Result result, boolean excusable, long now) {
        String cause = result instanceof HttpError error ? "http_" + error.status() : ((NoAnswer) result).cause();
        boolean asked = result instanceof HttpError error && error.asksForPause();
        long named = result.retryAfterMillis();
        boolean robots = request.purpose() == Purpose.ROBOTS;
        if (robots && !asked && url.discovery().orHttp() && url.url().scheme().equals("https")) {
            recorder.respell(url, url.url().withOrigin(url.url().origin().replaceFirst("https", "http")));
            return named;
        }
        work.meter().error(robots ? "robots_txt_" + cause : cause);
        boolean reached = !(result instanceof NoAnswer none) || none.mayBeThePage();
        if (request.purpose().isContent()
                && reached
                && !asked
                && named == 0
                && !network.down()
                && mayBeThePage(url, account, cause)) {
            return pageFailed(url, account, cause, excusable, now);
        }
        account.contact = account.contact.failed(robots ? "robots_txt_" + cause : cause);
        if (asked || named > 0) {
            network.dismiss(account.site);
            askedToPause |= named > 0;
        }
        if (request.purpose() == Purpose.TDMREP) {
            // Unlike robots.txt it forbids no fetch, so when a server keeps failing on it the last one stands.
            if (account.contact.failures() > 1 && !excusable) {
                houseRules.learn(request, houseRules.of(request.url()).text(Purpose.TDMREP), now);
            }
        } else if (robots) {
            // RFC 9309, section 2.3.1.4: nothing is fetched until it can be read. Another origin of the site may work.
            recorder.requeue(url);
        } else if (excusable || url.attempts() + 1 < (asked ? ATTEMPTS_WHEN_ASKED_TO_PAUSE : ATTEMPTS)) {
            recorder.requeue(excusable ? url : url.failedOnce());
        } else {
            recorder.giveUp(url, cause, now);
        }
        if (account.contact.failures() == FAILURES_OF_A_LOST_SITE
                && !excusable
                && work.settings().continuous()) {
            recorder.siteLost(account.site);
        }
        // A server that names its wait is taken at its word at first; one that keeps refusing is left alone for longer.
        int failures = account.contact.failures();
        double backOff =
                (asked && named == 0 ? UNNAMED_PAUSE_MILLIS : FIRST_BACK_OFF_MILLIS) * Math.pow(4, failures - 1);
        return Math.max(named, (long) Math.min((double) LONGEST_BACK_OFF_MILLIS, backOff));
    }

    /** Whether a failure can be the page's own. It is not once the site is known to fail in that way. */
    private boolean mayBeThePage(CrawlUrl url, SiteAccount account, String cause) {
        boolean siteFails = account.contact.failures() > 0 && cause.equals(account.contact.trouble());
        return !siteFails
                && (Frontier.isDeferred(url)
                        || failedPages.merge(account.site, 1, Integer::sum) <= FAILED_PAGES_OF_A_GOOD_SITE);
    }

    /** The site goes on at its usual pace. With only retries left, it rests a little, so that a fault has time to pass. */
    private long pageFailed(CrawlUrl url, SiteAccount account, String cause, boolean excusable, long now) {
        account.contact = account.contact.troubled(cause);
        if (!excusable && url.attempts() + 1 >= ATTEMPTS) {
            recorder.giveUp(url, cause, now);
            return 0;
        }
        boolean telling =
                Frontier.isDeferred(url) || failedPages.getOrDefault(account.site, 0) > FAILED_PAGES_OF_A_GOOD_SECTION;
        if (telling) {
            recorder.skipNeighbours(url);
        }
        recorder.defer(excusable ? url : url.failedOnce(), telling && !excusable);
        return work.frontier().hasOnlyDeferred(account.site) ? FIRST_BACK_OFF_MILLIS << (2 * url.attempts()) : 0;
    }

    private long delay(Request request, SiteAccount account) {
        long asked = houseRules.of(request.url()).crawlDelay();
        if (asked > REACH_MILLIS) {
            account.contact = account.contact.troubled("crawl_delay_" + asked / 1000 + "s");
            // Were the wait after its site files this long too, they could go stale before any page was fetched.
            if (request.purpose() == Purpose.ROBOTS || request.purpose() == Purpose.TDMREP) {
                return work.settings().delayMillis();
            }
        }
        return Math.max(work.settings().delayMillis(), Math.min(asked, Integer.MAX_VALUE * 1000L));
    }
}
