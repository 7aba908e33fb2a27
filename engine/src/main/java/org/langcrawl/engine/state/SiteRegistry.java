package org.langcrawl.engine.state;

import com.google.common.collect.MapMaker;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.Cause;
import org.langcrawl.common.Reason;
import org.langcrawl.engine.settings.CrawlSettings;
import org.langcrawl.frontier.FrontierPolicy;
import org.langcrawl.parse.translation.TranslationVerdict;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.Provenance;
import org.langcrawl.store.records.Site;
import org.langcrawl.store.records.SiteRank;
import org.langcrawl.store.records.SiteState;
import org.langcrawl.store.records.SiteState.PageAnnotation;
import org.langcrawl.store.records.SiteSum;
import org.langcrawl.store.records.TaskCommand.Action;
import org.langcrawl.url.WebUrl;

/** The sites that a task has dealt with, and the verdict and state that follow from each. */
public final class SiteRegistry {

    private static final TranslationVerdict GREY = new TranslationVerdict(true, false, List.of("on the grey list"));

    private static final int CACHED_SITES = 30_000;
    private static final int CHANGED_PER_COMMIT = 1000;

    private final TaskContext context;
    private final EditionVerdicts editions;
    /** Weak, so that an entry stays the one for its site for as long as anything holds it. */
    private final Map<String, SiteEntry> entries =
            new MapMaker().concurrencyLevel(1).weakValues().makeMap();
    /** Holds the entries that were used lately, and knows which sites have none. */
    private final Map<String, Optional<SiteEntry>> recent = new LinkedHashMap<>(16, 0.75f, true);

    private final Set<SiteEntry> changed = new LinkedHashSet<>();
    private final Set<SiteEntry> outdated = new LinkedHashSet<>();

    public SiteRegistry(TaskContext context) {
        this.context = context;
        editions = new EditionVerdicts(context.profile());
    }

    /** Looks up several sites in one go, ahead of calls to {@link #find}. */
    public void prefetch(Collection<String> sites) {
        Set<String> missing = new HashSet<>();
        for (String site : sites) {
            if (!recent.containsKey(site)) {
                SiteEntry held = entries.get(site);
                recent.put(site, Optional.ofNullable(held));
                if (held == null) {
                    missing.add(site);
                }
            }
        }
        if (missing.isEmpty()) {
            return;
        }
        Map<String, SiteState> states = context.rows().get(Tables.SITE_STATES, missing);
        Map<String, Site> records = context.rows().get(Tables.SITES, states.keySet());
        context.frontier().prefetch(states.keySet());
        states.values().forEach(state -> open(state, records.get(state.site())));
    }

    private SiteEntry open(SiteState state, @Nullable Site stored) {
        SiteEntry entry = new SiteEntry(state, stored);
        entries.put(entry.site, entry);
        recent.put(entry.site, Optional.of(entry));
        updateVerdict(entry);
        if (state.outdated()) {
            changed.add(entry);
        }
        return entry;
    }

    public Optional<SiteEntry> find(String site) {
        if (!recent.containsKey(site)) {
            prefetch(List.of(site));
        }
        return recent.getOrDefault(site, Optional.empty());
    }

    /** Visits the task's sites whose names pass a test. It reads every site, so is for rare changes. Call between events. */
    public void forEach(Predicate<String> wanted, Consumer<SiteEntry> visitor) {
        context.rows().scanAndCommit(Tables.SITE_STATES, state -> {
            if (wanted.test(state.site()) && context.partitioner().owns(state.site())) {
                visitor.accept(edit(state.site()));
                if (changed.size() >= CHANGED_PER_COMMIT) {
                    context.rows().commit();
                }
            }
        });
    }

    /** The site's entry, opened if need be, and marked to be stored. */
    public SiteEntry edit(String site) {
        SiteEntry entry = find(site).orElse(null);
        entry = entry == null ? open(SiteState.of(site), null) : entry;
        changed.add(entry);
        return entry;
    }

    /** Draws the conclusions from a changed entry. */
    public void reclassify(SiteEntry entry) {
        changed.add(entry);
        updateVerdict(entry);
    }

    private void updateVerdict(SiteEntry entry) {
        TranslationVerdict ruling = ruling(entry);
        if (ruling == null) {
            editions.judge(entry);
        } else {
            entry.verdict = ruling;
            entry.verdicts = Map.of();
        }
        entry.parkedFor = reasonToPark(entry);
        context.frontier().park(entry.site, entry.parkedFor != null);
        if (entry.totals.pages() == 0) {
            entry.annotation = annotation(entry);
        } else if (!entry.annotation.equals(annotation(entry))) {
            outdated.add(entry);
            changed.add(entry);
        }
    }

    /** What the site's pages should say of it now. */
    public PageAnnotation annotation(SiteEntry entry) {
        return new PageAnnotation(
                entry.connectivity.country(),
                entry.verdict,
                entry.decisions.verdict() == Action.MISDETECTED,
                context.lists().digest()
                        + entry.fileChanges
                        + (entry.unconfirmed ? "?" : "")
                        + EditionVerdicts.digest(entry)
                        + (entry.license() == null ? "" : " " + entry.licenseSource() + " " + entry.license()),
                entry.fitsPoorly());
    }

    /** New rules reach the stored pages at once. Lifted ones wait for {@link #confirm}. */
    public void filesChanged(SiteEntry entry) {
        if (entry.totals.pages() > 0) {
            entry.fileChanges++;
            entry.unconfirmed = true;
            reclassify(entry);
        }
    }

    /** The site has given its own text, so its files are its author's, and not those of an outage or a new owner. */
    public void confirm(SiteEntry entry) {
        if (entry.unconfirmed) {
            entry.unconfirmed = false;
            reclassify(entry);
        }
    }

    /** Ends the back-off after a site's failures, unless the site asked for that pause. */
    public void endBackOff(SiteEntry entry) {
        if (entry.connectivity.failures() > 0
                && entry.connectivity
                        .httpProblem()
                        .filter(Cause.Http::asksForPause)
                        .isEmpty()) {
            context.frontier()
                    .shortenDelay(entry.site, context.now() + context.settings().delayMillis());
        }
    }

    /** Sites whose stored pages no longer say the truth about them. */
    public List<SiteEntry> takeOutdated() {
        List<SiteEntry> taken = outdated.isEmpty()
                ? List.of()
                : outdated.stream().filter(this::isOutdated).toList();
        outdated.clear();
        return taken;
    }

    private boolean isOutdated(SiteEntry entry) {
        return entry.totals.pages() > 0 && !entry.annotation.equals(annotation(entry));
    }

    /** What the user or a list says of the site, if anything. */
    private @Nullable TranslationVerdict ruling(SiteEntry entry) {
        if (entry.decisions.verdict() == Action.TRANSLATED) {
            return TranslationVerdict.RULED_TRANSLATED;
        } else if (entry.decisions.verdict() == Action.HUMAN) {
            return TranslationVerdict.RULED_HUMAN;
        } else if (context.lists()
                .siteExclusion(entry.site)
                .filter(Reason.GREY_LIST::equals)
                .isPresent()) {
            return GREY;
        } else if (entry.allowListed || context.lists().allow().matchesSite(entry.site)) {
            return TranslationVerdict.RULED_HUMAN;
        }
        return null;
    }

    private @Nullable Cause reasonToPark(SiteEntry entry) {
        Long limit = context.settings().maxPagesPerSite();
        Action standing = entry.decisions.parking();
        if (context.takedowns().coverAllOf(entry.site)) {
            return Reason.FORGOTTEN;
        } else if (standing == Action.PARK) {
            return Reason.PARKED_BY_USER;
        } else if (limit != null && entry.requests >= limit) {
            return Reason.MAX_PAGES_PER_SITE;
        } else if (standing == Action.REVIVE) {
            return null;
        } else if (entry.decisions.verdict() == Action.MISDETECTED) {
            return Reason.MISDETECTED;
        } else if (isWithdrawn(entry)) {
            return Reason.WITHDRAWN;
        }
        // Breadth-first is there for comparison, so it takes no notice of our own verdicts. Lists act on each URL.
        boolean steers = context.settings().frontier() == FrontierPolicy.Order.LANGUAGE
                && entry.totals.containingTarget() > 0
                && !editions.mayHaveAnOriginal(entry);
        return entry.verdict.autoTranslated() && (steers || entry.decisions.verdict() == Action.TRANSLATED)
                ? Reason.TRANSLATED
                : null;
    }

    /** Whether it had seeds and has none left, and no link keeps it in the crawl. */
    private boolean isWithdrawn(SiteEntry entry) {
        return entry.provenance != null
                && entry.seedPaths.isEmpty()
                && !entry.provenance.hasSeeds()
                && (!entry.provenance.linked() || context.settings().scope() == CrawlSettings.Scope.SEEDS);
    }

    /** Stores the changed entries, and those whose queues have changed. */
    public void write() {
        Set<String> requeued = context.frontier().takeRequeuedSites();
        prefetch(requeued);
        requeued.forEach(site -> find(site).ifPresent(changed::add));
        for (SiteEntry entry : changed) {
            context.rows().put(Tables.SITE_STATES, entry.state(isOutdated(entry)));
            Site site = record(entry);
            if (!site.equals(entry.stored)) {
                replace(entry.stored, site);
                entry.stored = site;
            }
        }
        changed.clear();
        for (Iterator<String> oldest = recent.keySet().iterator(); recent.size() > CACHED_SITES; oldest.remove()) {
            oldest.next();
        }
    }

    /** Stores a site's record, with the sums and rankings that follow from it. */
    public void replace(@Nullable Site old, Site site) {
        context.rows().put(Tables.SITES, site);
        SiteSum.changes(old, site, context.counters()::count);
        List<SiteRank> before = old == null ? List.of() : SiteRank.of(old);
        List<SiteRank> after = SiteRank.of(site);
        for (SiteRank rank : before) {
            if (!after.contains(rank)) {
                context.rows().delete(Tables.SITE_RANKS, rank.id());
            }
        }
        for (SiteRank rank : after) {
            if (!before.contains(rank)) {
                context.rows().put(Tables.SITE_RANKS, rank);
            }
        }
    }

    private Site record(SiteEntry entry) {
        SiteState.Totals totals = entry.totals;
        long setAside = context.frontier().setAside(entry.site);
        long queued = context.frontier().queued(entry.site) - setAside;
        Cause reason = context.lists().siteExclusion(entry.site).orElse(entry.parkedFor);
        Site.State state;
        if (reason == null) {
            state = queued > 0 ? Site.State.ACTIVE : Site.State.DONE;
        } else {
            state = reason.equals(Reason.BLOCK_LIST) || reason.equals(Reason.FORGOTTEN)
                    ? Site.State.BLOCKED
                    : Site.State.PARKED;
        }
        Provenance provenance = entry.provenance;
        return new Site(
                entry.site,
                WebUrl.domainOf(entry.site),
                WebUrl.tldOf(entry.site),
                entry.connectivity.ips(),
                entry.connectivity.country(),
                totals.pages(),
                totals.inTarget(),
                totals.containingTarget(),
                share(totals.targetBytes(), entry),
                totals.targetBytes(),
                totals.withCode() > 0,
                entry.verdict.autoTranslated(),
                entry.verdict.suspected(),
                entry.verdict.evidence(),
                entry.decisions.verdict() == Action.MISDETECTED,
                entry.decisions.category() != null || provenance == null
                        ? entry.decisions.category()
                        : provenance.category().orElse(null),
                state,
                Optional.ofNullable(reason == null ? entry.connectivity.problem() : reason)
                        .map(Cause::code)
                        .orElse(null),
                queued,
                entry.tooDeep,
                totals.gone(),
                totals.inCorpus(),
                totals.newSentences(),
                totals.newWords(),
                entry.requests,
                entry.otherRequests(),
                setAside,
                provenance == null ? List.of() : provenance.donors(),
                provenance == null ? null : provenance.introducedBy(),
                totals.flagged(),
                entry.languages.isEmpty()
                        ? List.of()
                        : entry.languages.entrySet().stream()
                                .filter(own -> own.getValue().totals().pages() > 0)
                                .map(own -> record(
                                        entry, own.getKey(), own.getValue().totals()))
                                .toList(),
                entry.license());
    }

    private static Site.Language record(SiteEntry entry, String language, SiteState.Totals totals) {
        TranslationVerdict verdict = entry.verdictIn(language);
        return new Site.Language(
                language,
                totals.inTarget(),
                totals.containingTarget(),
                share(totals.targetBytes(), entry),
                totals.targetBytes(),
                totals.withCode() > 0,
                verdict.autoTranslated(),
                verdict.suspected(),
                verdict.evidence(),
                totals.inCorpus(),
                totals.newSentences(),
                totals.newWords(),
                totals.harvested());
    }

    private static double share(long bytes, SiteEntry entry) {
        return Math.round(1e4 * bytes / Math.max(1, entry.totals.textBytes())) / 1e4;
    }
}
