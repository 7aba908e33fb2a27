package org.langcrawl.engine.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.langcrawl.common.Cause;
import org.langcrawl.common.Reason;
import org.langcrawl.engine.filter.CandidateFilter;
import org.langcrawl.engine.settings.CrawlSettings;
import org.langcrawl.engine.state.SiteEntry;
import org.langcrawl.engine.state.SiteRegistry;
import org.langcrawl.engine.state.TaskContext;
import org.langcrawl.frontier.CrawlUrl;
import org.langcrawl.frontier.CrawlUrl.Discovery;
import org.langcrawl.frontier.CrawlUrl.Held;
import org.langcrawl.frontier.CrawlUrl.Queued;
import org.langcrawl.frontier.Frontier;
import org.langcrawl.frontier.LinkFeatures;
import org.langcrawl.frontier.LinkFeatures.Route;
import org.langcrawl.parse.page.Exclusion;
import org.langcrawl.store.CounterNames;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.DonatedSeeds;
import org.langcrawl.store.records.InboxMessage;
import org.langcrawl.store.records.TaskCommand;
import org.langcrawl.store.records.TaskCommand.Candidate;
import org.langcrawl.url.WebUrl;
import org.langcrawl.url.filter.UrlRules;

/** Decides whether a seed or link is queued, held, or sent to the task that owns it. */
public final class UrlAdmission {

    private final TaskContext context;
    private final SiteRegistry sites;
    private final RevisitScheduler revisits;
    private final CandidateFilter filter;
    private final Set<String> inFlight;
    private final ProvenanceTracker provenance;
    private final List<Candidate> outgoing = new ArrayList<>();
    private final Set<String> widened = new LinkedHashSet<>();

    /** {@code inFlight} is a live view of the keys of URLs that are being fetched. Those must not be moved. */
    public UrlAdmission(TaskContext context, SiteRegistry sites, RevisitScheduler revisits, Set<String> inFlight) {
        this.revisits = revisits;
        this.context = context;
        this.sites = sites;
        this.inFlight = inFlight;
        filter = new CandidateFilter(context, OutlinkBuilder::isDefaultSitemap);
        provenance = new ProvenanceTracker(context, sites, inFlight);
    }

    public ProvenanceTracker provenance() {
        return provenance;
    }

    /** Looks up, in one go, what admitting these URLs will ask about. */
    public void prefetch(List<WebUrl> urls) {
        List<WebUrl> own = context.partitioner().tasks() == 1
                ? urls
                : urls.stream()
                        .filter(url -> context.partitioner().owns(url.site()))
                        .toList();
        context.rows().preload(own);
        Set<String> hosts = new HashSet<>();
        own.forEach(url -> hosts.add(url.site()));
        context.frontier().prefetch(hosts);
        sites.prefetch(hosts);
    }

    public void admit(TaskCommand.Donate donated) {
        sites.prefetch(Lists.transform(donated.donations(), DonatedSeeds::site));
        donated.donations().forEach(provenance::donate);
        admitFiltered(prefetched(filter.apply(donated.added())), true);
    }

    public void admit(List<Candidate> found) {
        admitFiltered(prefetched(filter.apply(found)), false);
    }

    /** For the links of a page, which have been through {@link #prefetch} with those of its round. A filter may change them. */
    void admitPrefetched(List<Candidate> found) {
        List<Candidate> candidates = filter.apply(found);
        admitFiltered(context.settings().urlFilters() == null ? candidates : prefetched(candidates), false);
    }

    private List<Candidate> prefetched(List<Candidate> candidates) {
        prefetch(Lists.transform(candidates, candidate -> candidate.url().url()));
        return candidates;
    }

    private void admitFiltered(List<Candidate> candidates, boolean donated) {
        Set<List<String>> votes = new HashSet<>();
        for (Candidate candidate : candidates) {
            CrawlUrl url = candidate.url();
            String site = url.url().site();
            Optional<Cause> refusal = mayBeListing(url) ? Optional.empty() : UrlRules.refusal(url.url());
            if (refusal.isPresent()) {
                context.counters().drop(refusal.get());
            } else if (!context.partitioner().owns(site)) {
                outgoing.add(candidate);
            } else {
                if (url.kind().route() == Route.SEED) {
                    addSeed(url, donated);
                } else if (url.kind().route() == Route.EXTERNAL && candidate.follow()) {
                    provenance.noteLink(site);
                }
                admitOne(url, candidate.follow());
                boolean recommends = candidate.follow()
                        && url.kind().route() == Route.EXTERNAL
                        && url.kind().source() == LinkFeatures.Source.TARGET;
                if (recommends
                        && votes.add(
                                List.of(site, String.valueOf(url.discovery().referrer())))) {
                    context.frontier().countInlink(url);
                }
            }
        }
    }

    private static boolean mayBeListing(CrawlUrl url) {
        return url.kind().route() == Route.LISTING
                || (url.kind().route() == Route.SEED
                        && url.url().path().matches("(?i).*\\.(xml|xml\\.gz|rss|atom|rdf)"));
    }

    private void addSeed(CrawlUrl seed, boolean donated) {
        SiteEntry entry = sites.edit(seed.url().site());
        if (!donated) {
            provenance.noteSeed(entry, seed);
        }
        if (entry.addSeed(seed.url()) && context.counters().has(CounterNames.DROP + Reason.OUT_OF_SCOPE.code())) {
            widen(entry.site);
        }
        if (entry.provenance != null) {
            sites.reclassify(entry);
        }
        sites.endBackOff(entry);
        revisits.retryGone(entry);
    }

    private void admitOne(CrawlUrl url, boolean follow) {
        CrawlUrl known = context.rows().url(url.url()).orElse(null);
        if (known == null) {
            queueOrHold(url, follow ? holdCause(url) : Optional.of(Reason.NOFOLLOW));
        } else if (!follow || inFlight.contains(url.url().key())) {
            return;
        } else if (isCleanerSpelling(url.url(), known)) {
            respell(known, url.url());
        } else if (url.kind().route() == Route.COUNTERPART && hasPage(known)) {
            keepAsCounterpart(known, url.discovery());
        } else if (known.status() instanceof Held held) {
            if (awaitsALink(held)
                    || url.kind().route() == Route.COUNTERPART
                    || url.kind().route() == Route.SEED
                    || url.discovery().depth() < known.discovery().depth()) {
                readmit(known, url.discovery());
            }
        } else if (url.kind().route() == Route.SEED && needsRefetch(known)) {
            queueOrHold(url.inheriting(known), holdCause(url));
        } else if (known.status() instanceof CrawlUrl.Dropped) {
            revisits.linked(known);
        } else if (known.status() instanceof Queued && improves(url.discovery(), known)) {
            Discovery offered = url.discovery();
            int depth = Math.min(offered.depth(), known.discovery().depth());
            context.frontier().remove(known);
            queueOrHold(
                    known.with(new Discovery(offered.kind(), depth, offered.referrer(), offered.orHttp())),
                    Optional.empty());
        } else if (known.status() instanceof Queued && isShortCut(url.discovery(), known)) {
            Discovery was = known.discovery();
            context.frontier().remove(known);
            queueOrHold(
                    known.with(new Discovery(was.kind(), url.discovery().depth(), was.referrer(), was.orHttp())),
                    Optional.empty());
        }
    }

    private static boolean hasPage(CrawlUrl known) {
        return known.status() instanceof CrawlUrl.Fetched || known.status().equals(new Held(Reason.IMPORTED));
    }

    /** Has a stored page watched for its author's wishes, and fetched again if {@code --lean} kept no text of it. */
    private void keepAsCounterpart(CrawlUrl known, Discovery discovery) {
        context.rows().get(Tables.PAGES, known.url().key()).ifPresent(page -> {
            CrawlUrl watched = revisits.watched(known, page);
            if (page.lacksText() && known.kind().route() != Route.COUNTERPART) {
                CrawlUrl again = watched.with(discovery)
                        .withRevisit(requireNonNull(watched.revisit()).withoutValidators());
                queueOrHold(again, holdCause(again));
            } else if (known.revisit() == null) {
                context.rows().put(watched);
            }
        });
    }

    /** An article that was first met at the end of a long run of listings would have its own links held as too deep. */
    private boolean isShortCut(Discovery offered, CrawlUrl known) {
        int depth = known.discovery().depth();
        return offered.depth() < depth && 2 * depth >= context.settings().maxDepth() && !Frontier.isDeferred(known);
    }

    /** Many a robots.txt forbids session ids and tracking parameters, and not the page that they are added to. */
    private static boolean isCleanerSpelling(WebUrl offered, CrawlUrl known) {
        return offered.equals(known.url())
                && offered.written().length() < known.url().written().length()
                && offered.written().equals(offered.toString())
                && known.redirects() == 0
                && (known.status() instanceof Queued
                        || (known.status() instanceof CrawlUrl.Dropped dropped
                                && dropped.cause().equals(Reason.ROBOTS_TXT)));
    }

    private void respell(CrawlUrl known, WebUrl spelling) {
        CrawlUrl clean = known.withSpelling(spelling);
        if (known.status() instanceof Queued) {
            context.frontier().replace(clean);
            context.rows().put(clean);
        } else {
            context.counters().undoDrop(Reason.ROBOTS_TXT);
            queueOrHold(clean, holdCause(clean));
        }
    }

    /** Whether a URL gave no page, or one that its author may since have released. */
    private boolean needsRefetch(CrawlUrl known) {
        return known.status() instanceof CrawlUrl.Dropped
                || (known.status() instanceof CrawlUrl.Fetched
                        && known.revisit() != null
                        && context.rows()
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
                || (route == Route.COUNTERPART && offered.kind().route() != Route.SEED)
                || route == Route.REVISIT
                || route == Route.RETRY
                || offered.kind().route() == Route.LISTING) {
            return false;
        }
        return offered.kind().route() == Route.SEED
                || offered.kind().route() == Route.COUNTERPART
                || context.frontier().prefers(offered.kind(), known);
    }

    public void queueOrHold(CrawlUrl url, Optional<Cause> obstacle) {
        String site = url.url().site();
        if (obstacle.isEmpty()) {
            if (context.lists().allow().matches(url.url()) && !sites.edit(site).allowListed) {
                sites.edit(site).allowListed = true;
                sites.reclassify(sites.edit(site));
            }
            context.rows().put(context.frontier().add(url));
            return;
        }
        context.rows().put(url.with(new Held(obstacle.get())));
        context.counters().drop(obstacle.get());
        if (obstacle.get().equals(Reason.TOO_DEEP)) {
            sites.edit(site).tooDeep++;
        } else if (context.lists().siteExclusion(site).isPresent()) {
            // A listed site gets a record, though it is never asked for anything.
            sites.edit(site);
        }
    }

    /** Takes a queued URL out of the frontier until the cause goes away. */
    public void hold(CrawlUrl url, Cause cause) {
        context.frontier().remove(url);
        queueOrHold(url, Optional.of(cause));
    }

    /** What keeps a URL from being fetched under today's settings. */
    public Optional<Cause> holdCause(CrawlUrl url) {
        Optional<Cause> listed =
                url.url().canBeFetched() ? context.exclusionOf(url.url()) : Optional.of(Reason.UNKNOWN_HOST);
        Route route = url.kind().route();
        if (listed.isPresent() || route == Route.SEED || route == Route.REVISIT || route == Route.RETRY) {
            return listed;
        }
        Optional<SiteEntry> entry = sites.find(url.url().site());
        if (route != Route.LISTING
                && entry.map(site -> site.connectivity.languageSwitch())
                        .filter(known -> LanguageCookies.switchesAway(url, known, context.profile()))
                        .isPresent()) {
            return Optional.of(Reason.LANGUAGE_SWITCH);
        } else if (route == Route.COUNTERPART && isOnItsPagesDomain(url)) {
            // Its page was within the scope and the depth.
            return Optional.empty();
        } else if (context.settings().scope() == CrawlSettings.Scope.SEEDS
                && route != Route.LISTING
                && entry.filter(site -> site.inSeedScope(url.url())).isEmpty()) {
            return Optional.of(Reason.OUT_OF_SCOPE);
        }
        long limit = (long) context.settings().maxDepth()
                + entry.map(site -> site.decisions.extraDepth()).orElse(0);
        // A site's first page has depth 0, yet a limit of 0 means the seeds alone.
        return Math.max(1, url.discovery().depth()) > limit ? Optional.of(Reason.TOO_DEEP) : Optional.empty();
    }

    private static boolean isOnItsPagesDomain(CrawlUrl url) {
        return Optional.ofNullable(url.discovery().referrer())
                .flatMap(WebUrl::parse)
                .filter(page -> page.domain().equals(url.url().domain()))
                .isPresent();
    }

    /** A digest of all that {@link #holdCause} and the address guard go by, and of who owns what. */
    public String rules() {
        CrawlSettings settings = context.settings();
        List<Object> rules = List.of(
                settings.scope(),
                settings.maxDepth(),
                settings.allowNetwork(),
                settings.resolve(),
                settings.frontier(),
                String.valueOf(settings.maxPagesPerSite()),
                context.lists().digest(),
                context.partitioner().tasks());
        return Hashing.sha256().hashString(rules.toString(), UTF_8).toString();
    }

    /** Notes that some of a site's held URLs may now be let in. */
    public void widen(String site) {
        widened.add(site);
    }

    /** Call between events. */
    public void reconsiderWidened() {
        for (String site : List.copyOf(widened)) {
            context.rows().scanAndCommit(Tables.URLS, Tables.held(site), this::reconsider);
        }
        widened.clear();
    }

    /** Call between events, after the settings have changed. */
    public void reconsiderAll() {
        context.rows().scanAndCommit(Tables.URLS, url -> {
            if (context.partitioner().owns(url.url().site())) {
                reconsider(url);
            }
        });
    }

    private void reconsider(CrawlUrl url) {
        if (url.status() instanceof Held held
                && !awaitsALink(held)
                && !holdCause(url).equals(Optional.of(held.cause()))) {
            readmit(url, url.discovery());
        }
    }

    private static boolean awaitsALink(Held held) {
        return held.cause().equals(Reason.NOFOLLOW) || held.cause().equals(Reason.IMPORTED);
    }

    /** Ends a URL's wait, whether it is queued or held. The caller gives it its next status. */
    public void release(CrawlUrl url) {
        if (url.status() instanceof Queued) {
            context.frontier().remove(url);
        } else if (url.status() instanceof Held held && !held.cause().equals(Reason.IMPORTED)) {
            context.counters().undoDrop(held.cause());
            if (held.cause().equals(Reason.TOO_DEEP)) {
                sites.edit(url.url().site()).tooDeep--;
            }
        }
    }

    private void readmit(CrawlUrl url, Discovery discovery) {
        release(url);
        CrawlUrl again = url.with(discovery);
        queueOrHold(again, holdCause(again));
    }

    /** Sends the links to other tasks' sites. They are committed with the page they came from, so none is lost. */
    public void write(long now) {
        InboxMessage.of(outgoing, now).forEach(message -> context.rows().put(Tables.INBOX, message));
        outgoing.clear();
    }
}
