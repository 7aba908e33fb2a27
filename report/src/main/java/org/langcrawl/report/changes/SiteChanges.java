package org.langcrawl.report.changes;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.Cause;
import org.langcrawl.frontier.CrawlUrl;
import org.langcrawl.parse.page.Exclusion;
import org.langcrawl.parse.page.Page;
import org.langcrawl.report.changes.SiteChange.Event;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.SiteState;
import org.langcrawl.url.WebUrl;

/** Sums the changes to pages by site, and tells which sites are new, went silent or left the language. */
public final class SiteChanges {

    private static final int SITES_AT_ONCE = 2000;

    /** One round of visits to a site is taken to last no longer. */
    private static final Duration ROUND = Duration.ofDays(1);

    /** Of the site's pages that are or were in the target. */
    private static final class Sum {
        PageChanges pages = PageChanges.NONE;
        boolean old;
        boolean live;
        boolean otherLanguage;
        Instant lastLoss = Instant.MIN;
        String lastLost = "";
    }

    private final Store store;
    private final Instant since;
    private final Map<String, Sum> sums = new HashMap<>();

    SiteChanges(Store store, Instant since) {
        this.store = store;
        this.since = since;
    }

    /** The names of the sites that have changed. It reads every page. */
    public static Set<String> names(Store store, Instant since) {
        SiteChanges sites = new SiteChanges(store, since);
        store.scan(Tables.PAGES, sites::add);
        return sites.all().stream().map(SiteChange::site).collect(Collectors.toSet());
    }

    /** Whether a page is in the target, or was at some time in the period. */
    static boolean counts(Page page, Instant since) {
        return !isMisdetected(page) && (page.inTarget() || PageChanges.isSince(page.leftTargetAt(), since));
    }

    private static boolean isMisdetected(Page page) {
        return page.withheld().contains(Exclusion.MISDETECTED);
    }

    void add(Page page) {
        if (isMisdetected(page) || (!page.inTarget() && page.leftTargetAt() == null)) {
            return;
        }
        Sum sum = sums.computeIfAbsent(page.site(), site -> new Sum());
        if (counts(page, since)) {
            sum.pages = sum.pages.plus(PageChanges.of(page, since));
        }
        sum.old |= page.firstSeenAt().isBefore(since);
        sum.otherLanguage |= PageChanges.isSince(page.leftTargetAt(), since);
        Instant lost = page.inTarget() ? page.goneAt() : page.leftTargetAt();
        if (lost == null) {
            sum.live = true;
        } else if (lost.isAfter(sum.lastLoss)) {
            sum.lastLoss = lost;
            sum.lastLost = page.url();
        }
    }

    /** Those with most changes first. */
    List<SiteChange> all() {
        List<SiteChange> changes = new ArrayList<>();
        for (List<String> sites : Iterables.partition(sums.keySet(), SITES_AT_ONCE)) {
            Map<String, SiteState> states = store.get(Tables.SITE_STATES, sites);
            for (String site : sites) {
                SiteChange change = change(
                        site,
                        requireNonNull(sums.get(site)),
                        states.getOrDefault(site, SiteState.of(site)).connectivity());
                if (change.event() != null || change.pages().sum() > 0) {
                    changes.add(change);
                }
            }
        }
        changes.sort(
                Comparator.<SiteChange>comparingLong(change -> -change.pages().sum())
                        .thenComparing(SiteChange::site));
        return changes;
    }

    private SiteChange change(String site, Sum sum, SiteState.Connectivity connectivity) {
        // A site's pages are marked gone some time after it has stopped answering, and that is no second event.
        Instant silentSince = requireNonNullElse(connectivity.silentSince(), Instant.MAX);
        boolean silentFirst = connectivity.silentSince() != null && (sum.live || !sum.lastLoss.isBefore(silentSince));
        Event event = sum.old ? null : Event.NEW;
        Cause cause = null;
        if (silentFirst && !silentSince.isBefore(since)) {
            event = Event.SILENT;
            cause = connectivity.problem() == null
                    ? null
                    : connectivity.problem().underlying();
        } else if (!silentFirst && !sum.live && !sum.lastLoss.isBefore(since)) {
            event = sum.otherLanguage || givesPages(site, sum.lastLoss.minus(ROUND))
                    ? Event.LEFT_LANGUAGE
                    : Event.SILENT;
            cause = event == Event.SILENT ? causeOfLoss(sum.lastLost) : null;
        }
        return new SiteChange(
                site,
                event,
                cause == null ? null : cause.code(),
                sum.pages.added(),
                sum.pages.changed(),
                sum.pages.gone(),
                sum.pages.returned());
    }

    /** Most pages in other languages are never asked for again, so that one is not marked gone shows nothing. */
    private boolean givesPages(String site, Instant after) {
        boolean[] seen = {false};
        store.scan(Tables.PAGES, List.of(site), page -> {
            if (!seen[0] && page.goneAt() == null) {
                seen[0] = page.fetchedAt().isAfter(after)
                        || url(page.url())
                                .map(CrawlUrl::revisit)
                                .filter(revisit ->
                                        revisit.failures() == 0 && revisit.lastVisit() > after.toEpochMilli())
                                .isPresent();
            }
        });
        return seen[0];
    }

    private @Nullable Cause causeOfLoss(String page) {
        return url(page)
                .map(url -> url.status() instanceof CrawlUrl.Dropped dropped ? dropped.cause() : null)
                .orElse(null);
    }

    private Optional<CrawlUrl> url(String page) {
        return WebUrl.parse(page).flatMap(url -> store.get(Tables.URLS, url.key()));
    }
}
