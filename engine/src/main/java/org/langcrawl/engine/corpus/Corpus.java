package org.langcrawl.engine.corpus;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.Reason;
import org.langcrawl.engine.filter.FilterCounts;
import org.langcrawl.engine.politeness.RobotsCache;
import org.langcrawl.engine.schedule.RevisitScheduler;
import org.langcrawl.engine.schedule.UrlStatusUpdater;
import org.langcrawl.engine.state.SiteEntry;
import org.langcrawl.engine.state.SiteRegistry;
import org.langcrawl.engine.state.TaskContext;
import org.langcrawl.frontier.CrawlUrl;
import org.langcrawl.frontier.LinkFeatures;
import org.langcrawl.frontier.Reward;
import org.langcrawl.language.Detector;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.parse.Analysis;
import org.langcrawl.parse.MinHash;
import org.langcrawl.parse.SiteBoilerplate;
import org.langcrawl.parse.page.Exclusion;
import org.langcrawl.parse.page.Page;
import org.langcrawl.parse.translation.SiteTranslationEvidence;
import org.langcrawl.parse.translation.TranslationEvidence;
import org.langcrawl.parse.translation.TranslationVerdict;
import org.langcrawl.store.CounterNames;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.EarlierSentence;
import org.langcrawl.store.records.InboxMessage;
import org.langcrawl.store.records.PageEvidence;
import org.langcrawl.store.records.SiteState;
import org.langcrawl.store.records.StoredBoilerplate;
import org.langcrawl.store.records.StoredStructure;
import org.langcrawl.store.records.TaskCommand;
import org.langcrawl.url.WebUrl;
import org.langcrawl.url.filter.UrlScope;

/** The stored pages of a task's sites. Every change to one goes through here, which keeps its site's totals true. */
public final class Corpus {
    /** A page is a full gain when this share of it is in the target, and so much of that, and so many bytes, are new. */
    private static final double FULL_SHARE = 0.8;

    private static final double FULL_NOVELTY = 0.95;
    private static final double FULL_BYTES = 300;
    private static final int CACHED_SITES = 2000;

    private final TaskContext context;
    private final SiteRegistry sites;
    private final PageAnnotator annotator;
    private final WithheldCopies withheldCopies;
    private final PageVersions versions;
    private final LanguageSums languages;
    private final QualityClassifier classifier;
    private final @Nullable LanguageProfile parallel;
    private final Cache<String, SiteBoilerplate> boilerplate =
            CacheBuilder.newBuilder().maximumSize(CACHED_SITES).build();

    public Corpus(TaskContext context, SiteRegistry sites, RobotsCache robots, QualityClassifier classifier) {
        this.context = context;
        this.sites = sites;
        annotator = new PageAnnotator(context, robots);
        withheldCopies = new WithheldCopies(context);
        versions = new PageVersions(context, classifier.index());
        languages = new LanguageSums(context);
        this.classifier = classifier;
        parallel = context.settings().parallelLanguage();
    }

    /** The new, human-written target text that a stored page adds to the corpus, from 0 to 1. */
    public static double gain(Page page) {
        if (page.leftOut() != null
                && (page.inTarget()
                        || page.duplicateOf() != null
                        || !page.qualityFlags().isEmpty())) {
            return 0;
        }
        // Squared, since a page that repeats much of what we have foretells that the next will repeat more.
        double novelty = Math.min(1, page.newBytes() / (FULL_NOVELTY * Math.max(1, page.targetBytes())));
        return novelty
                * novelty
                * Math.min(1, page.targetShare() / FULL_SHARE)
                * Math.min(1, page.newBytes() / FULL_BYTES);
    }

    public boolean succeeds(Page next, Page old) {
        return versions.succeeds(next, old, sites.edit(old.site()).verdict);
    }

    /** Marks a page gone for one that does not succeed it. An advert or a notice speaks for no author, but a fragment does. */
    public void markReplaced(Page old, Analysis.Parsed next, Instant at) {
        Page page = PageVersion.replaced(old, next.page(), at);
        if (versions.sharesOwnSentence(next.page(), old)) {
            page = page.withheld(
                            Exclusion.NOINDEX, next.noindex() || old.withheld().contains(Exclusion.NOINDEX))
                    .withOptOuts(
                            Stream.concat(old.ownOptOuts().stream(), next.page().ownOptOuts().stream())
                                    .distinct()
                                    .toList(),
                            old.optOuts());
        }
        if (!page.equals(old)) {
            change(old, page);
        }
    }

    /** Stores a fetched page in place of the old one, and returns it as stored. */
    public Page store(CrawlUrl url, Analysis.Parsed parsed, Optional<Page> old) {
        PageVersion version = fresh(url, parsed, old);
        if (old.isPresent()) {
            Page was = old.get();
            Instant at = parsed.page().fetchedAt();
            PageVersion earlier = storedVersion(url, was);
            versions.keepDifference(earlier, parsed.page(), at);
            version = version.after(earlier, context.profile());
            Page page = version.page().withLifetime(version.page().firstSeenAt(), was.goneAt());
            // Archives come in any order, so a later capture may already have shown it gone.
            version = version.with(
                    was.goneAt() != null && at.isBefore(was.goneAt())
                            ? page.withHistory(
                                    page.changedAt(),
                                    page.returnedAt(),
                                    PageVersion.latest(was.leftTargetAt(), page.leftTargetAt()))
                            : page.liveAt(at));
        }
        return put(version, old, old, parsed.fingerprint());
    }

    /** What is to be stored of an analysed page. Its digest is worked out only when there is one to compare it with. */
    private PageVersion fresh(CrawlUrl url, Analysis.Parsed parsed, Optional<Page> old) {
        SiteEntry entry = sites.edit(url.url().site());
        parsed.limits().forEach(context.counters()::limitReached);
        FilterCounts.count(parsed.page(), context.counters());
        boolean lean = context.settings().lean() && !mayBeCounterpart(url, parsed, old, entry);
        Page text = lean && !parsed.page().containsTarget() ? parsed.page() : withoutBoilerplate(entry, parsed.page());
        Page page = (lean && !text.containsTarget() ? text.lean() : text)
                .withBoilerplate(old.map(Page::boilerplate).orElse(List.of()));
        StoredStructure layout =
                page.containsTarget() || parsed.layout().errorPage() ? StoredStructure.of(parsed) : null;
        return new PageVersion(
                page,
                new PageEvidence(url.url().key(), parsed.translationEvidence(), layout, Map.of()),
                old.isEmpty() ? 0 : UrlStatusUpdater.digest(parsed.page()));
    }

    /** A crawl can ask again for a page that turns out to be one, and an import cannot. */
    private boolean mayBeCounterpart(CrawlUrl url, Analysis.Parsed parsed, Optional<Page> old, SiteEntry entry) {
        Page page = parsed.page();
        if (parallel == null || !parallel.inAnyScript().matches(page.language(), "")) {
            return false;
        } else if (!page.source().equals(Page.CRAWLED)) {
            return entry.totals.containingTarget() > 0 || parsed.mayBeAnEdition();
        }
        return url.kind().route() == LinkFeatures.Route.COUNTERPART
                || url.kind().route() == LinkFeatures.Route.SEED
                || old.filter(was -> !was.lacksText()).isPresent();
    }

    private PageVersion storedVersion(CrawlUrl url, Page page) {
        String key = url.url().key();
        return new PageVersion(
                page,
                context.rows().get(Tables.PAGE_EVIDENCE, key).orElseGet(() -> PageEvidence.none(key)),
                url.revisit() == null ? 0 : url.revisit().digest());
    }

    private Page put(PageVersion version, Optional<Page> old, Optional<Page> judgedAs, @Nullable MinHash fingerprint) {
        Page page = version.page();
        PageEvidence evidence = version.evidence();
        SiteEntry entry = sites.edit(page.site());
        if (!evidence.isEmpty()) {
            context.rows().put(Tables.PAGE_EVIDENCE, evidence);
        } else if (old.isPresent()) {
            context.rows().delete(Tables.PAGE_EVIDENCE, evidence.page());
        }
        if (!page.textOnly()
                && old.filter(was -> !was.textOnly() && was.belongsToTargetEdition())
                        .isEmpty()) {
            entry.translationEvidence = entry.translationEvidence.add(page, evidence.translationEvidence());
            languages.add(entry, page, evidence.translationEvidence());
        }
        return replace(
                entry,
                old,
                judgedAs,
                page,
                requireNonNullElse(evidence.layout(), StoredStructure.UNKNOWN),
                fingerprint);
    }

    /** Keeps what an older capture has that the stored page lacks. Returns whether that took the page's place. */
    public boolean storeOlder(CrawlUrl url, Analysis.Parsed older, Page stored) {
        Page capture = older.page();
        Instant at = capture.fetchedAt();
        PageVersion later = storedVersion(url, stored);
        if (capture.containsTarget() && !succeeds(stored, capture)) {
            PageVersion version = fresh(url, older, Optional.of(stored));
            versions.keepDifference(later, capture, at);
            put(
                    version.with(PageVersion.replaced(version.page(), stored, later.firstSeenAfter(at))),
                    Optional.of(stored),
                    Optional.of(stored),
                    older.fingerprint());
            return true;
        }
        PageVersion joined = join(
                new PageVersion(
                        capture,
                        new PageEvidence(
                                url.url().key(), older.translationEvidence(), StoredStructure.UNKNOWN, Map.of()),
                        UrlStatusUpdater.digest(capture)),
                later);
        if (at.isAfter(stored.firstSeenAt()) && !succeeds(capture, stored)) {
            // A notice between two captures of the page is no version of it.
            joined = later.with(stored.withHistory(
                    stored.changedAt(),
                    PageVersion.latest(stored.returnedAt(), later.firstSeenAfter(at)),
                    stored.leftTargetAt()));
        }
        if (!joined.evidence().equals(later.evidence())) {
            context.rows().put(Tables.PAGE_EVIDENCE, joined.evidence());
        }
        if (!joined.page().equals(stored)) {
            context.rows().put(Tables.PAGES, joined.page());
        }
        return false;
    }

    /** Keeps the sentences that the later version has lost, and returns it with the dates that follow from both. */
    public PageVersion join(PageVersion earlier, PageVersion later) {
        versions.keepDifference(
                earlier, later.page(), later.firstSeenAfter(earlier.page().fetchedAt()));
        return later.after(earlier, context.profile());
    }

    /** Stores a page of another crawl in place of the old one, and judges it against this crawl's pages. */
    public Page adopt(PageVersion version, Optional<Page> old) {
        Page page = version.page();
        // The pages that showed what it is, or that it quotes, may have been withheld or forgotten since.
        boolean judged = !page.qualityFlags().isEmpty()
                || !page.repeatedSentences().isEmpty()
                || !page.unusedSentences().isEmpty();
        return put(
                version,
                old,
                old.or(() -> Optional.of(page).filter(any -> judged)),
                MinHash.of(page, context.profile()));
    }

    /** Stores sentences that another crawl's pages had lost. */
    public void adopt(List<EarlierSentence> rows) {
        versions.keep(rows);
    }

    /** Drops what the site repeats, from this page and from earlier ones that were stored before that was known. */
    private Page withoutBoilerplate(SiteEntry entry, Page page) {
        SiteBoilerplate known = boilerplate
                .asMap()
                .computeIfAbsent(
                        entry.site,
                        site -> context.rows()
                                .get(Tables.BOILERPLATE, site)
                                .map(StoredBoilerplate::boilerplate)
                                .orElse(SiteBoilerplate.NONE));
        SiteBoilerplate.Update update = known.add(page);
        boilerplate.put(entry.site, update.next());
        context.rows().put(Tables.BOILERPLATE, new StoredBoilerplate(entry.site, update.next()));
        List<String> earlier = update.earlierUrls().stream()
                .map(WebUrl::parse)
                .flatMap(Optional::stream)
                .map(WebUrl::key)
                .toList();
        context.rows()
                .get(Tables.PAGES, earlier)
                .values()
                .forEach(was -> change(was, update.strip(was, context.profile())));
        return update.strip(page, context.profile());
    }

    /** Changes the page that an earlier visit to this URL stored, if any. */
    public void change(CrawlUrl url, UnaryOperator<Page> change) {
        stored(url).ifPresent(page -> {
            Page changed = change.apply(page);
            if (!changed.equals(page)) {
                change(page, changed);
            }
        });
    }

    public void markGone(Page page, Instant at) {
        if (page.goneAt() == null) {
            change(page, page.withLifetime(page.firstSeenAt(), at));
        }
    }

    /** Judges a stored page again. The frontier hears when that changes what its request was worth. */
    public void change(Page old, Page page) {
        Page judged = replace(sites.edit(page.site()), Optional.of(old), page, layout(page), null);
        double gain = gain(judged);
        // Format 1's pages have no credit to compare with.
        if (gain != gain(old) && (old.inCorpus() || old.leftOut() != null)) {
            context.rows()
                    .url(url(page))
                    .filter(url -> url.status() instanceof CrawlUrl.Fetched)
                    .ifPresent(url -> {
                        context.frontier().revise(url, gain - gain(old));
                        context.rows().put(url.with(new CrawlUrl.Fetched(gain)));
                    });
        }
    }

    private StoredStructure layout(Page page) {
        return page.containsTarget()
                ? context.rows()
                        .get(Tables.PAGE_EVIDENCE, url(page).key())
                        .map(PageEvidence::layout)
                        .orElse(StoredStructure.UNKNOWN)
                : StoredStructure.UNKNOWN;
    }

    /** Only a URL with a revisit, as every imported one has, can be fetched while it has a page. */
    public Optional<Page> stored(CrawlUrl url) {
        return url.revisit() == null
                ? Optional.empty()
                : context.rows().get(Tables.PAGES, url.url().key());
    }

    /** Without a {@code fingerprint}, the page keeps the one that it has. */
    private Page replace(
            SiteEntry entry, Optional<Page> old, Page page, StoredStructure layout, @Nullable MinHash fingerprint) {
        return replace(entry, old, old, page, layout, fingerprint);
    }

    /** {@code judgedAs} has the flags and quotations that the page is known for. */
    private Page replace(
            SiteEntry entry,
            Optional<Page> old,
            Optional<Page> judgedAs,
            Page page,
            StoredStructure layout,
            @Nullable MinHash fingerprint) {
        boolean first = entry.totals.pages() == 0;
        // The site's verdict goes by its totals, and the page's by its site's, so the page is counted before and after.
        old.ifPresent(was -> count(entry, was, -1));
        count(entry, page, 1);
        sites.reclassify(entry);
        if (first) {
            entry.annotation = sites.annotation(entry);
        }
        Optional<Page> withheldCopy = withheldCopies.withheldCopy(page);
        Page judged = classifier.classify(
                annotator.apply(page, entry).withheld(Exclusion.DUPLICATE, withheldCopy.isPresent()),
                judgedAs,
                layout,
                fingerprint,
                entry.verdict.equals(TranslationVerdict.RULED_HUMAN));
        if (withheldCopy.isPresent()) {
            judged = judged.withDuplicateOf(withheldCopy.get().url());
        }
        count(entry, page, -1);
        count(entry, judged, 1);
        if (!old.equals(Optional.of(judged))) {
            context.rows().put(Tables.PAGES, judged);
        }
        updateGoneCopies(old, judged);
        return judged;
    }

    /** They follow this page out of the corpus, and back. */
    private void updateGoneCopies(Optional<Page> old, Page page) {
        if (old.filter(was -> WithheldCopies.isWithheld(was) != WithheldCopies.isWithheld(page))
                        .isPresent()
                && page.containsTarget()) {
            context.send(page.site(), new TaskCommand.Release(url(page)));
        }
        withheldCopies.standingInFor(page).ifPresent(gone -> {
            if (url(gone).domain().equals(url(page).domain())
                    && context.partitioner().owns(gone.site())) {
                change(gone, gone.withDuplicateOf(page.url()));
            } else {
                context.send(gone.site(), new TaskCommand.Reclassify(url(gone)));
            }
        });
    }

    private void remove(Page page) {
        SiteEntry entry = sites.edit(page.site());
        count(entry, page, -1);
        sites.reclassify(entry);
        classifier.remove(page);
        if (page.source().equals(Page.CRAWLED)) {
            entry.requestsWithoutPage = SiteState.added(entry.requestsWithoutPage, Reason.FORGOTTEN.code(), 1);
        }
        context.rows().delete(Tables.PAGES, url(page).key());
        context.rows().delete(Tables.PAGE_EVIDENCE, url(page).key());
    }

    private void count(SiteEntry entry, Page page, int sign) {

        SiteState.Totals before = entry.totals;
        entry.totals = before.plus(page, LanguageSums.hasCode(page, context.profile()), sign);
        languages.count(entry, page, sign);
        context.counters().count(CounterNames.PAGES, sign);
        if (page.lacksText()) {
            context.counters().count(CounterNames.LEAN_PAGES, sign);
        }
        context.counters().count(CounterNames.HARVESTED, entry.totals.harvested() - before.harvested());
        context.counters().count(CounterNames.SENTENCES, (long) sign * page.newSentences());
        context.counters().count(CounterNames.WORDS, (long) sign * page.newWords());
    }

    public void reclassify(TaskCommand.Reclassify order) {
        context.rows().get(Tables.PAGES, order.page().key()).ifPresent(page -> change(page, page));
    }

    /** Brings pages up to date with what is said of their sites. Call between events, as for those below. */
    public void annotatePages() {
        for (SiteEntry entry : sites.takeOutdated()) {
            SiteState.PageAnnotation annotation = sites.annotation(entry);
            InboxMessage underWay = InboxMessage.to(entry.site, new TaskCommand.AnnotatePages(), context.now());
            context.rows().put(Tables.INBOX, underWay);
            context.rows().scanAndCommit(Tables.PAGES, entry.site, page -> {
                Page stamped = annotator.apply(page, entry);
                if (!stamped.equals(page)
                        || page.qualityFlags().contains(Exclusion.SPUN)
                        || page.qualityFlags().contains(Exclusion.POOR_FIT)) {
                    change(page, stamped);
                }
            });
            // Set last, so that a crash in the sweep leaves the site outdated.
            sites.edit(entry.site).annotation = annotation;
            context.rows().delete(Tables.INBOX, underWay.id());
        }
    }

    public void forget(SiteEntry entry, UrlScope scope) {
        versions.forget(entry.site, scope);
        context.rows().scanAndCommit(Tables.PAGES, entry.site, page -> {
            if (scope.covers(url(page))) {
                remove(page);
            }
        });
        if (entry.totals.pages() == 0) {
            context.rows().delete(Tables.BOILERPLATE, entry.site);
        }
    }

    public void relabel(Detector detector, RevisitScheduler revisits) {
        sites.forEach(site -> true, entry -> relabel(entry, detector, revisits));
        versions.relabel(detector);
    }

    /** Detects a site's pages again, and teaches the frontier afresh what they brought. */
    private void relabel(SiteEntry entry, Detector detector, RevisitScheduler revisits) {
        languages.recount(entry);
        context.frontier().resetYield(entry.site);
        AtomicReference<SiteTranslationEvidence> signs = new AtomicReference<>(SiteTranslationEvidence.NONE);
        context.rows().scanAndCommit(Tables.PAGES, entry.site, old -> {
            Page page = old.relabelled(detector, context.profile());
            MinHash fingerprint = page.sentences().equals(old.sentences()) && page.targetBytes() == old.targetBytes()
                    ? null
                    : MinHash.of(page, context.profile());
            double gain = gain(replace(entry, Optional.of(old), page, layout(page), fingerprint));
            context.rows().url(url(page)).ifPresent(url -> context.frontier().observe(url, Reward.of(gain)));
            if (!page.textOnly()) {
                TranslationEvidence shown = context.rows()
                        .get(Tables.PAGE_EVIDENCE, url(page).key())
                        .map(PageEvidence::translationEvidence)
                        .orElse(TranslationEvidence.NONE);
                signs.set(requireNonNull(signs.get()).add(page, shown));
            }
            entry.seedIfFound(page);
            revisits.scheduleOptOutCheck(page);
        });
        entry.translationEvidence = requireNonNull(signs.get());
        languages.recount(entry);
        sites.reclassify(entry);
    }

    public static WebUrl url(Page page) {
        return WebUrl.parse(page.url()).orElseThrow();
    }
}
