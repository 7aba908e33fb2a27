package org.langcrawl.topology.crawl;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.langcrawl.filters.url.WebUrl;
import org.langcrawl.frontier.CrawlUrl;
import org.langcrawl.frontier.LinkKind.Route;
import org.langcrawl.frontier.Revisit;
import org.langcrawl.topology.crawl.Request.Purpose;

/** Turns the frontier's choices into requests, once lists, robots.txt and the budget have had their say. */
final class Dispatcher {
    /** A sitemap can be 50 MB, so few are in memory at once. */
    private static final int LISTINGS_AT_ONCE = 2;

    private static final long LISTING_WAIT_MILLIS = 200;

    /** So many URLs may be turned away in one call before answers get their turn. */
    private static final int CHOICES_PER_CALL = 500;

    private final Workspace work;
    private final Sites sites;
    private final Admission admission;
    private final HouseRules houseRules;
    private final Recorder recorder;
    private final Flights flights;
    private final LanguageCookies languages;
    private final long startedAt;
    private boolean unfinished;

    Dispatcher(
            Workspace work,
            Sites sites,
            Admission admission,
            HouseRules houseRules,
            Recorder recorder,
            Flights flights,
            LanguageCookies languages) {
        this.languages = languages;
        startedAt = work.now();
        this.work = work;
        this.sites = sites;
        this.admission = admission;
        this.houseRules = houseRules;
        this.recorder = recorder;
        this.flights = flights;
    }

    /** Starts requests until {@code most} are in flight. */
    List<Request> dispatch(Budget budget, int most, long now) {
        List<Request> requests = new ArrayList<>();
        unfinished = false;
        for (int choices = 0; !unfinished && flights.size() < most; choices++) {
            unfinished = choices == CHOICES_PER_CALL;
            CrawlUrl url = work.frontier().hasWorkBy(now) && budget.available(now)
                    ? work.frontier().next(now).orElse(null)
                    : null;
            if (url == null) {
                break;
            }
            request(usualSpelling(recorder.nextHopOr(url)), now).ifPresent(request -> {
                requests.add(request);
                work.frontier()
                        .requested(
                                url.url().site(),
                                now,
                                work.settings().addressGapMillis(work.slots().tasks()));
                if (request.purpose() == Purpose.PAGE) {
                    budget.spend();
                }
            });
        }
        return requests;
    }

    /** Whether the last call stopped with choices still to make. */
    boolean takeUnfinished() {
        boolean was = unfinished;
        unfinished = false;
        return was;
    }

    private Optional<Request> request(CrawlUrl url, long now) {
        Optional<String> obstacle = admission.obstacle(url);
        if (obstacle.isPresent()) {
            admission.hold(url, obstacle.get());
            return pass(url, now);
        }
        HouseRules.Rules rules = houseRules.of(url.url());

        Optional<Purpose> file = rules.due(url.url(), freshSince(url, now));
        if (file.isPresent()) {

            return Optional.of(flights.start(file.get(), HouseRules.address(url.url(), file.get()), url, now));
        } else if (url.url().pathAndQuery().equals(HouseRules.ROBOTS)) {
            recorder.rulesRead(url);
            return pass(url, now);
        } else if (!rules.allows(url.url())) {
            recorder.forbidden(url, now);
            return pass(url, now);
        } else if (url.kind().route() != Route.LISTING) {
            Optional<WebUrl> languageSwitch = languages.takeDue(url.url(), rules, now);
            return Optional.of(flights.start(
                    languageSwitch.isPresent() ? Purpose.LANGUAGE : Purpose.PAGE,
                    languageSwitch.orElse(url.url()),
                    url,
                    now));
        }
        return flights.count(Purpose.LISTING) < LISTINGS_AT_ONCE
                ? Optional.of(flights.start(Purpose.LISTING, url.url(), url, now))
                : pass(url, now + LISTING_WAIT_MILLIS);
    }

    /** A site whose text we hold has its files read again in each run, and between two visits to a page, unless those come sooner than {@code --revisit}. */
    private long freshSince(CrawlUrl url, long now) {
        long since = now - HouseRules.FRESH_MILLIS;
        if (sites.find(url.url().site())
                .filter(site -> site.totals.containingTarget() > 0)
                .isEmpty()) {
            return since;
        }
        Revisit revisit = url.revisit();
        long waited = revisit == null
                ? since
                : revisit.dueAt()
                        - Math.max(
                                revisit.intervalMillis(),
                                work.settings().revisit().toMillis());
        // Were a time after a clock was set back to count, no file would ever be fresh.
        return LongStream.of(since, startedAt, waited)
                .filter(time -> time <= now)
                .max()
                .orElse(since);
    }

    /** Ends a site's turn without a request. */
    private Optional<Request> pass(CrawlUrl url, long readyAt) {
        work.frontier().release(url.url().site(), readyAt);
        return Optional.empty();
    }

    /** The URL with the scheme and {@code www.} that its site answers under, which saves a redirect. */
    private CrawlUrl usualSpelling(CrawlUrl url) {
        if (url.redirects() > 0 || url.kind().route() == Route.SEED) {
            return url;
        }
        return sites.find(url.url().site())
                .map(account -> account.usualSpelling(url.url()))
                .map(url::spelt)
                .orElse(url);
    }
}
