package org.langcrawl.topology.crawl;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.langcrawl.filters.page.Analysis;
import org.langcrawl.filters.page.Exclusion;
import org.langcrawl.filters.page.Fingerprint;
import org.langcrawl.filters.page.Page;
import org.langcrawl.filters.page.SiteBoilerplate;
import org.langcrawl.filters.translation.SiteSigns;
import org.langcrawl.filters.translation.TranslationSigns;
import org.langcrawl.filters.translation.TranslationVerdict;
import org.langcrawl.filters.url.LanguageHint;
import org.langcrawl.filters.url.UrlScope;
import org.langcrawl.filters.url.WebUrl;
import org.langcrawl.frontier.CrawlUrl;
import org.langcrawl.frontier.Return;
import org.langcrawl.language.Detector;
import org.langcrawl.store.Counts;
import org.langcrawl.store.Mail;
import org.langcrawl.store.Order;
import org.langcrawl.store.PageLayout;
import org.langcrawl.store.PageSigns;
import org.langcrawl.store.Repeats;
import org.langcrawl.store.SiteNotes;
import org.langcrawl.store.Tables;

/** The stored pages of a task's sites. Every change to one goes through here, which keeps its site's totals true. */
final class Corpus {
    /** A page is a full gain when this share of it is in the target, and so much of that, and so many bytes, are new. */
    private static final double FULL_SHARE = 0.8;

    private static final double FULL_NOVELTY = 0.95;
    private static final double FULL_BYTES = 300;
    private static final int CACHED_SITES = 2000;

    private final Workspace work;
    private final Sites sites;
    private final Stamps stamps;
    private final StandIns standIns;
    private final Versions versions;
    private final PageJudge judge;
    private final Cache<String, SiteBoilerplate> repeats =
            CacheBuilder.newBuilder().maximumSize(CACHED_SITES).build();

    Corpus(Workspace work, Sites sites, HouseRules houseRules, PageJudge judge) {
        this.work = work;
        this.sites = sites;
        stamps = new Stamps(work, houseRules);
        standIns = new StandIns(work);
        versions = new Versions(work, judge.index());
        this.judge = judge;
    }

    /** The new, human-written target text that a stored page adds to the corpus, from 0 to 1. */
    static double gain(Page page) {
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

    boolean succeeds(Page next, Page old) {
        return versions.succeeds(next, old, sites.edit(old.site()).verdict);
    }

    /** Marks a page gone for one that does not succeed it. An advert or a notice speaks for no author, but a fragment does. */
    void markReplaced(Page old, Analysis.Parsed next, Instant at) {
        Page page = old.withLifetime(old.firstSeenAt(), requireNonNullElse(old.goneAt(), at));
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
    Page keep(CrawlUrl url, Analysis.Parsed parsed, Optional<Page> old) {
        SiteAccount account = sites.edit(url.url().site());
        parsed.limits().forEach(work.meter()::reached);
        old.ifPresent(was -> versions.keepDifference(was, parsed.page()));
        Page page = withoutRepeats(account, parsed.page())
                .withBoilerplate(old.map(Page::boilerplate).orElse(List.of()))
                .withLifetime(
                        old.map(Page::firstSeenAt).orElse(parsed.page().fetchedAt()),
                        // Archives come in any order, so a later capture may already have shown it gone.
                        old.map(Page::goneAt)
                                .filter(parsed.page().fetchedAt()::isBefore)
                                .orElse(null));
        PageLayout layout = PageLayout.of(parsed);
        if (page.containsTarget() || layout.errorPage() || !parsed.signs().equals(TranslationSigns.NONE)) {
            work.ledger()
                    .put(
                            Tables.SIGNS,
                            new PageSigns(
                                    url.url().key(),
                                    parsed.signs(),
                                    page.containsTarget() || layout.errorPage() ? layout : null));
        } else if (old.isPresent()) {
            work.ledger().delete(Tables.SIGNS, url.url().key());
        }
        if (!page.textOnly()
                && old.filter(was -> !was.textOnly() && was.belongsToTargetEdition())
                        .isEmpty()) {
            account.signs = account.signs.add(page, parsed.signs());
        }
        return replace(account, old, page, layout, parsed.fingerprint());
    }

    /** Keeps what an older capture has that the stored page lacks. Returns whether that took the page's place. */
    boolean keepOlder(CrawlUrl url, Analysis.Parsed older, Page stored) {
        if (!older.page().containsTarget() || succeeds(stored, older.page())) {
            versions.keepDifference(older.page(), stored);
            return false;
        }
        Page page = keep(url, older, Optional.of(stored));
        change(page, page.withLifetime(page.fetchedAt(), stored.fetchedAt()));
        return true;
    }

    /** Drops what the site repeats, from this page and from earlier ones that were stored before that was known. */
    private Page withoutRepeats(SiteAccount account, Page page) {
        SiteBoilerplate known = repeats.asMap()
                .computeIfAbsent(
                        account.site,
                        site -> work.ledger()
                                .get(Tables.REPEATS, site)
                                .map(Repeats::boilerplate)
                                .orElse(SiteBoilerplate.NONE));
        SiteBoilerplate.Lesson lesson = known.add(page);
        repeats.put(account.site, lesson.next());
        work.ledger().put(Tables.REPEATS, new Repeats(account.site, lesson.next()));
        List<String> earlier = lesson.earlierUrls().stream()
                .map(WebUrl::parse)
                .flatMap(Optional::stream)
                .map(WebUrl::key)
                .toList();
        work.ledger()
                .get(Tables.PAGES, earlier)
                .values()
                .forEach(was -> change(was, lesson.strip(was, work.profile())));
        return lesson.strip(page, work.profile());
    }

    /** Changes the page that an earlier visit to this URL stored, if any. */
    void change(CrawlUrl url, UnaryOperator<Page> change) {
        stored(url).ifPresent(page -> {
            Page changed = change.apply(page);
            if (!changed.equals(page)) {
                change(page, changed);
            }
        });
    }

    void markGone(Page page, Instant at) {
        if (page.goneAt() == null) {
            change(page, page.withLifetime(page.firstSeenAt(), at));
        }
    }

    /** Judges a stored page again. The frontier hears when that changes what its request was worth. */
    void change(Page old, Page page) {
        Page judged = replace(sites.edit(page.site()), Optional.of(old), page, layout(page), null);
        double gain = gain(judged);
        // Format 1's pages have no credit to compare with.
        if (gain != gain(old) && (old.inCorpus() || old.leftOut() != null)) {
            work.ledger()
                    .url(url(page))
                    .filter(url -> url.fate() instanceof CrawlUrl.Fetched)
                    .ifPresent(url -> {
                        work.frontier().revise(url, gain - gain(old));
                        work.ledger().put(url.with(new CrawlUrl.Fetched(gain)));
                    });
        }
    }

    private PageLayout layout(Page page) {
        return page.containsTarget()
                ? work.ledger()
                        .get(Tables.SIGNS, url(page).key())
                        .map(PageSigns::layout)
                        .orElse(PageLayout.UNKNOWN)
                : PageLayout.UNKNOWN;
    }

    /** Only a URL with a revisit, as every imported one has, can be fetched while it has a page. */
    Optional<Page> stored(CrawlUrl url) {
        return url.revisit() == null
                ? Optional.empty()
                : work.ledger().get(Tables.PAGES, url.url().key());
    }

    /** Without a {@code fingerprint}, the page keeps the one that it has. */
    private Page replace(
            SiteAccount account, Optional<Page> old, Page page, PageLayout layout, @Nullable Fingerprint fingerprint) {
        boolean first = account.totals.pages() == 0;
        // The site's verdict goes by its totals, and the page's by its site's, so the page is counted before and after.
        old.ifPresent(was -> count(account, was, -1));
        count(account, page, 1);
        sites.review(account);
        if (first) {
            account.stamp = sites.stamp(account);
        }
        Optional<Page> withheldCopy = standIns.withheldCopy(page);
        Page judged = judge.judge(
                stamps.apply(page, account).withheld(Exclusion.DUPLICATE, withheldCopy.isPresent()),
                old,
                layout,
                fingerprint,
                account.verdict.equals(TranslationVerdict.RULED_HUMAN));
        if (withheldCopy.isPresent()) {
            judged = judged.withDuplicateOf(withheldCopy.get().url());
        }
        count(account, page, -1);
        count(account, judged, 1);
        if (!old.equals(Optional.of(judged))) {
            work.ledger().put(Tables.PAGES, judged);
        }
        tellGoneCopies(old, judged);
        return judged;
    }

    /** They follow this page out of the corpus, and back. */
    private void tellGoneCopies(Optional<Page> old, Page page) {
        if (old.filter(was -> StandIns.isWithheld(was) != StandIns.isWithheld(page))
                        .isPresent()
                && page.containsTarget()) {
            work.send(page.site(), new Order.Release(url(page)));
        }
        standIns.standingInFor(page).ifPresent(gone -> {
            if (url(gone).domain().equals(url(page).domain()) && work.slots().owns(gone.site())) {
                change(gone, gone.withDuplicateOf(page.url()));
            } else {
                work.send(gone.site(), new Order.Compare(url(gone)));
            }
        });
    }

    private void remove(Page page) {
        SiteAccount account = sites.edit(page.site());
        count(account, page, -1);
        sites.review(account);
        judge.remove(page);
        if (page.source().equals(Page.CRAWLED)) {
            account.pageless = SiteNotes.added(account.pageless, Workspace.FORGOTTEN, 1);
        }
        work.ledger().delete(Tables.PAGES, url(page).key());
        work.ledger().delete(Tables.SIGNS, url(page).key());
    }

    private void count(SiteAccount account, Page page, int sign) {
        boolean withCode = page.belongsToTargetEdition() && LanguageHint.carriesCode(url(page), work.profile());
        SiteNotes.Totals before = account.totals;
        account.totals = before.plus(page, withCode, sign);
        work.meter().count(Counts.PAGES, sign);
        work.meter().count(Counts.HARVESTED, account.totals.harvested() - before.harvested());
        work.meter().count(Counts.SENTENCES, (long) sign * page.newSentences());
        work.meter().count(Counts.WORDS, (long) sign * page.newWords());
    }

    void compare(Order.Compare order) {
        work.ledger().get(Tables.PAGES, order.page().key()).ifPresent(page -> change(page, page));
    }

    /** Brings pages up to date with what is said of their sites. Call between events, as for those below. */
    void restamp() {
        for (SiteAccount account : sites.takeOutdated()) {
            SiteNotes.Stamp stamp = sites.stamp(account);
            Mail underWay = Mail.to(account.site, new Order.Restamp(), work.now());
            work.ledger().put(Tables.INBOX, underWay);
            work.ledger().sweep(Tables.PAGES, account.site, page -> {
                Page stamped = stamps.apply(page, account);
                if (!stamped.equals(page) || page.qualityFlags().contains(Exclusion.SPUN)) {
                    change(page, stamped);
                }
            });
            // Set last, so that a crash in the sweep leaves the site outdated.
            sites.edit(account.site).stamp = stamp;
            work.ledger().delete(Tables.INBOX, underWay.id());
        }
    }

    void forget(SiteAccount account, UrlScope scope) {
        versions.forget(account.site, scope);
        work.ledger().sweep(Tables.PAGES, account.site, page -> {
            if (scope.covers(url(page))) {
                remove(page);
            }
        });
        if (account.totals.pages() == 0) {
            work.ledger().delete(Tables.REPEATS, account.site);
        }
    }

    void relabel(Detector detector, Revisits revisits) {
        List.copyOf(sites.all()).forEach(account -> relabel(account, detector, revisits));
        versions.relabel(detector);
    }

    /** Detects a site's pages again, and teaches the frontier afresh what they brought. */
    private void relabel(SiteAccount account, Detector detector, Revisits revisits) {
        work.frontier().pardon(account.site);
        AtomicReference<SiteSigns> signs = new AtomicReference<>(SiteSigns.NONE);
        work.ledger().sweep(Tables.PAGES, account.site, old -> {
            Page page = old.relabelled(detector, work.profile());
            Fingerprint fingerprint =
                    page.sentences().equals(old.sentences()) ? null : Fingerprint.of(page, work.profile());
            double gain = gain(replace(account, Optional.of(old), page, layout(page), fingerprint));
            work.ledger().url(url(page)).ifPresent(url -> work.frontier().observe(url, Return.of(gain)));
            if (!page.textOnly()) {
                TranslationSigns shown = work.ledger()
                        .get(Tables.SIGNS, url(page).key())
                        .map(PageSigns::signs)
                        .orElse(TranslationSigns.NONE);
                signs.set(requireNonNull(signs.get()).add(page, shown));
            }
            account.seedIfFound(page);
            revisits.watch(page);
        });
        account.signs = requireNonNull(signs.get());
        sites.review(account);
    }

    static WebUrl url(Page page) {
        return WebUrl.parse(page.url()).orElseThrow();
    }
}
