package org.langcrawl.topology.crawl;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.langcrawl.filters.page.Exclusion;
import org.langcrawl.filters.url.UrlRules;
import org.langcrawl.filters.url.WebUrl;
import org.langcrawl.frontier.CrawlUrl;
import org.langcrawl.frontier.CrawlUrl.Discovery;
import org.langcrawl.frontier.CrawlUrl.Held;
import org.langcrawl.frontier.CrawlUrl.Queued;
import org.langcrawl.frontier.Frontier;
import org.langcrawl.frontier.LinkKind;
import org.langcrawl.frontier.LinkKind.Route;
import org.langcrawl.store.Counts;
import org.langcrawl.store.Mail;
import org.langcrawl.store.Order.Offer;
import org.langcrawl.store.Tables;

/** Decides whether a seed or link is queued, held, or sent to the task that owns it. */
final class Admission {
    static final String NON_PUBLIC = "non_public_address";

    /** An imported page whose links were not taken. It is fetched for them if a link leads to it. */
    static final String IMPORTED = "imported";

    private static final String NOFOLLOW = "nofollow";
    private static final String TOO_DEEP = "too_deep";
    private static final String OUT_OF_SCOPE = "out_of_scope";

    private final Workspace work;
    private final Sites sites;
    private final Revisits revisits;
    private final Set<String> inFlight;
    private final List<Offer> outgoing = new ArrayList<>();
    private final Set<String> widened = new LinkedHashSet<>();

    /** {@code inFlight} is a live view of the keys of URLs that are being fetched. Those must not be moved. */
    Admission(Workspace work, Sites sites, Revisits revisits, Set<String> inFlight) {
        this.revisits = revisits;
        this.work = work;
        this.sites = sites;
        this.inFlight = inFlight;
    }

    /** Looks up, in one go, those of these URLs that {@link #offer} will ask about. */
    void expect(Stream<WebUrl> urls) {
        work.ledger().preload(urls.filter(url -> work.slots().owns(url.site())));
    }

    void offer(List<Offer> offers) {
        expect(offers.stream().map(offer -> offer.url().url()));
        Set<List<String>> votes = new HashSet<>();
        for (Offer offer : offers) {
            CrawlUrl url = offer.url();
            String site = url.url().site();
            Optional<String> refusal = mayBeListing(url) ? Optional.empty() : UrlRules.refusal(url.url());
            if (refusal.isPresent()) {
                work.meter().drop(refusal.get());
            } else if (!work.slots().owns(site)) {
                outgoing.add(offer);
            } else {
                admit(url, offer.follow());
                boolean recommends = offer.follow()
                        && url.kind().route() == Route.EXTERNAL
                        && url.kind().source() == LinkKind.Source.TARGET;
                if (recommends
                        && votes.add(
                                List.of(site, String.valueOf(url.discovery().referrer())))) {
                    work.frontier().vote(url);
                }
            }
        }
    }

    private static boolean mayBeListing(CrawlUrl url) {
        return url.kind().route() == Route.LISTING
                || (url.kind().route() == Route.SEED
                        && url.url().path().matches("(?i).*\\.(xml|xml\\.gz|rss|atom|rdf)"));
    }

    private void admit(CrawlUrl url, boolean follow) {
        if (url.kind().route() == Route.SEED) {
            boolean wider = sites.edit(url.url().site()).addSeed(url.url());
            if (wider && work.meter().has(Counts.DROP + OUT_OF_SCOPE)) {
                widen(url.url().site());
            }
            sites.wake(sites.edit(url.url().site()));
            revisits.retryGone(sites.edit(url.url().site()));
        }
        CrawlUrl known = work.ledger().url(url.url()).orElse(null);
        if (known == null) {
            place(url, follow ? obstacle(url) : Optional.of(NOFOLLOW));
        } else if (!follow || inFlight.contains(url.url().key())) {
            return;
        } else if (isCleanerSpelling(url.url(), known)) {
            respell(known, url.url());
        } else if (known.fate() instanceof Held held) {
            if (awaitsALink(held)
                    || url.kind().route() == Route.SEED
                    || url.discovery().depth() < known.discovery().depth()) {
                readmit(known, url.discovery());
            }
        } else if (url.kind().route() == Route.SEED && owesAnAnswer(known)) {
            place(url.inheriting(known), obstacle(url));
        } else if (known.fate() instanceof CrawlUrl.Dropped) {
            revisits.linked(known);
        } else if (known.fate() instanceof Queued && improves(url.discovery(), known)) {
            Discovery offered = url.discovery();
            int depth = Math.min(offered.depth(), known.discovery().depth());
            work.frontier().remove(known);
            place(
                    known.with(new Discovery(offered.kind(), depth, offered.referrer(), offered.orHttp())),
                    Optional.empty());
        } else if (known.fate() instanceof Queued && isShortCut(url.discovery(), known)) {
            Discovery was = known.discovery();
            work.frontier().remove(known);
            place(
                    known.with(new Discovery(was.kind(), url.discovery().depth(), was.referrer(), was.orHttp())),
                    Optional.empty());
        }
    }

    /** An article that was first met at the end of a long run of listings would have its own links held as too deep. */
    private boolean isShortCut(Discovery offered, CrawlUrl known) {
        int depth = known.discovery().depth();
        return offered.depth() < depth && 2 * depth >= work.settings().maxDepth() && !Frontier.isDeferred(known);
    }

    /** Many a robots.txt forbids session ids and tracking parameters, and not the page that they are added to. */
    private static boolean isCleanerSpelling(WebUrl offered, CrawlUrl known) {
        return offered.equals(known.url())
                && offered.written().length() < known.url().written().length()
                && offered.written().equals(offered.toString())
                && known.redirects() == 0
                && (known.fate() instanceof Queued
                        || (known.fate() instanceof CrawlUrl.Dropped dropped
                                && dropped.cause().equals("robots_txt")));
    }

    private void respell(CrawlUrl known, WebUrl spelling) {
        CrawlUrl clean = known.spelt(spelling);
        if (known.fate() instanceof Queued) {
            work.frontier().replace(clean);
            work.ledger().put(clean);
        } else {
            work.meter().undrop("robots_txt");
            place(clean, obstacle(clean));
        }
    }

    /** Whether a URL gave no page, or one that its author may since have released. */
    private boolean owesAnAnswer(CrawlUrl known) {
        return known.fate() instanceof CrawlUrl.Dropped
                || (known.fate() instanceof CrawlUrl.Fetched
                        && known.revisit() != null
                        && work.ledger()
                                .get(Tables.PAGES, known.url().key())
                                .filter(page -> !page.optOuts().isEmpty()
                                        || page.withheld().contains(Exclusion.ROBOTS_TXT))
                                .isPresent());
    }

    private boolean improves(Discovery offered, CrawlUrl known) {
        Route route = known.kind().route();
        if (route == Route.SEED
                || (Frontier.isDeferred(known) && offered.kind().route() != Route.SEED)
                || route == Route.LISTING
                || route == Route.REVISIT
                || route == Route.RETRY
                || offered.kind().route() == Route.LISTING) {
            return false;
        }
        return offered.kind().route() == Route.SEED || work.frontier().prefers(offered.kind(), known);
    }

    void place(CrawlUrl url, Optional<String> obstacle) {
        String site = url.url().site();
        if (obstacle.isEmpty()) {
            if (work.lists().allow().matches(url.url()) && !sites.edit(site).allowListed) {
                sites.edit(site).allowListed = true;
                sites.review(sites.edit(site));
            }
            work.ledger().put(work.frontier().add(url));
            return;
        }
        work.ledger().put(url.with(new Held(obstacle.get())));
        work.meter().drop(obstacle.get());
        if (obstacle.get().equals(TOO_DEEP)) {
            sites.edit(site).tooDeep++;
        } else if (work.lists().againstSite(site).isPresent()) {
            // A listed site gets a record, though it is never asked for anything.
            sites.edit(site);
        }
    }

    /** Takes a queued URL out of the frontier until the cause goes away. */
    void hold(CrawlUrl url, String cause) {
        work.frontier().remove(url);
        place(url, Optional.of(cause));
    }

    /** What keeps a URL from being fetched under today's settings. */
    Optional<String> obstacle(CrawlUrl url) {
        Optional<String> listed = url.url().canBeFetched() ? work.against(url.url()) : Optional.of("unknown_host");
        Route route = url.kind().route();
        if (listed.isPresent() || route == Route.SEED || route == Route.REVISIT || route == Route.RETRY) {
            return listed;
        }
        Optional<SiteAccount> account = sites.find(url.url().site());
        if (route != Route.LISTING
                && account.map(site -> site.contact.languageSwitch())
                        .filter(known -> LanguageCookies.switchesAway(url, known, work.profile()))
                        .isPresent()) {
            return Optional.of("language_switch");
        } else if (work.settings().scope() == CrawlSettings.Scope.SEEDS
                && route != Route.LISTING
                && account.filter(site -> site.inSeedScope(url.url())).isEmpty()) {
            return Optional.of(OUT_OF_SCOPE);
        }
        long limit = (long) work.settings().maxDepth()
                + account.map(site -> site.rulings.extraDepth()).orElse(0);
        // A site's first page has depth 0, yet a limit of 0 means the seeds alone.
        return Math.max(1, url.discovery().depth()) > limit ? Optional.of(TOO_DEEP) : Optional.empty();
    }

    /** A digest of all that {@link #obstacle} and the address guard go by, and of who owns what. */
    String rules() {
        CrawlSettings settings = work.settings();
        List<Object> rules = List.of(
                settings.scope(),
                settings.maxDepth(),
                settings.allowNetwork(),
                settings.resolve(),
                settings.frontier(),
                String.valueOf(settings.maxPagesPerSite()),
                work.lists().digest(),
                work.slots().tasks());
        return Hashing.sha256().hashString(rules.toString(), UTF_8).toString();
    }

    /** Notes that some of a site's held URLs may now be let in. */
    void widen(String site) {
        widened.add(site);
    }

    /** Call between events. */
    void reconsiderWidened() {
        for (String site : List.copyOf(widened)) {
            work.ledger().sweep(Tables.URLS, Tables.held(site), this::reconsider);
        }
        widened.clear();
    }

    /** Call between events, after the settings have changed. */
    void reconsiderAll() {
        work.ledger().sweep(Tables.URLS, url -> {
            if (work.slots().owns(url.url().site())) {
                reconsider(url);
            }
        });
    }

    private void reconsider(CrawlUrl url) {
        if (url.fate() instanceof Held held
                && !awaitsALink(held)
                && !obstacle(url).equals(Optional.of(held.cause()))) {
            readmit(url, url.discovery());
        }
    }

    private static boolean awaitsALink(Held held) {
        return held.cause().equals(NOFOLLOW) || held.cause().equals(IMPORTED);
    }

    /** Ends a URL's wait, whether it is queued or held. The caller gives it its next fate. */
    void release(CrawlUrl url) {
        if (url.fate() instanceof Queued) {
            work.frontier().remove(url);
        } else if (url.fate() instanceof Held held && !held.cause().equals(IMPORTED)) {
            work.meter().undrop(held.cause());
            if (held.cause().equals(TOO_DEEP)) {
                sites.edit(url.url().site()).tooDeep--;
            }
        }
    }

    private void readmit(CrawlUrl url, Discovery discovery) {
        release(url);
        CrawlUrl again = url.with(discovery);
        place(again, obstacle(again));
    }

    /** Mails the links to other tasks' sites. They are committed with the page they came from, so none is lost. */
    void write(long now) {
        Mail.of(outgoing, now).forEach(mail -> work.ledger().put(Tables.INBOX, mail));
        outgoing.clear();
    }
}
