package org.langcrawl.store.records;

import com.google.common.collect.Sets;
import java.util.Locale;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Sums over the site records. Tasks keep them among their counters, so that {@code status} need not read every site. */
public enum SiteSum {
    PAGES(Site::pages),
    PAGES_IN_TARGET(unlessMisdetected(Site::pagesInTarget)),
    PAGES_CONTAINING_TARGET(unlessMisdetected(Site::pagesContainingTarget)),
    PAGES_GONE(Site::pagesGone),
    PAGES_IN_CORPUS(Site::pagesInCorpus),
    NEW_SENTENCES(Site::newSentences),
    NEW_WORDS(Site::newWords),
    TARGET_BYTES(unlessMisdetected(Site::targetBytes)),
    SET_ASIDE(Site::setAside),
    PARKED_URLS(site -> site.setApart() ? site.queued() : 0),
    WITH_PAGE(site -> site.pages() > 0 ? 1 : 0),
    WITH_TARGET(unlessMisdetected(site -> site.pagesContainingTarget() > 0 ? 1 : 0)),
    TRANSLATED(unlessMisdetected(site -> site.autoTranslated() ? 1 : 0)),
    SUSPECTED(unlessMisdetected(site -> site.translationSuspected() && !site.setApart() ? 1 : 0));

    /** What the names of all these counters start with. */
    public static final String PREFIX = "sites:";

    /** Followed by a cause: page requests that brought no page of the corpus. */
    public static final String OTHER_REQUESTS = PREFIX + "other_requests:";

    /** Followed by a {@link Site#kind}: the number of such sites. */
    public static final String KIND = PREFIX + "kind:";

    /** Followed by a quality flag: the pages that have it. */
    public static final String FLAGGED_PAGES = PREFIX + "flagged_pages:";

    /** Followed by a quality flag: the sites with such a page. */
    public static final String FLAGGED_SITES = PREFIX + "flagged_sites:";

    /** Followed by one of several target languages: its part of {@link CounterNames#HARVESTED}. */
    public static final String HARVESTED_IN = PREFIX + "harvested_in:";

    /** The sums that are also kept for each of several target languages. */
    public static final Set<SiteSum> BY_LANGUAGE = Sets.immutableEnumSet(
            PAGES_IN_TARGET,
            PAGES_CONTAINING_TARGET,
            PAGES_IN_CORPUS,
            NEW_SENTENCES,
            NEW_WORDS,
            TARGET_BYTES,
            WITH_TARGET,
            TRANSLATED,
            SUSPECTED);

    @SuppressWarnings("ImmutableEnumChecker") // It has no state.
    private final ToLongFunction<Site> share;

    private final String counter = PREFIX + name().toLowerCase(Locale.ROOT);

    SiteSum(ToLongFunction<Site> share) {
        this.share = share;
    }

    /** Such a site's record keeps what was detected, but the user has said that none of it is the target. */
    private static ToLongFunction<Site> unlessMisdetected(ToLongFunction<Site> figure) {
        return site -> site.misdetected() ? 0 : figure.applyAsLong(site);
    }

    public String counter() {
        return counter;
    }

    /** For one of {@link #BY_LANGUAGE}. */
    public String counter(String language) {
        return counter + ":" + language;
    }

    /** Gives what each counter gains when a site's record replaces an old one, if it had one. */
    public static void changes(@Nullable Site old, Site site, ObjLongConsumer<String> count) {
        for (SiteSum sum : values()) {
            long change = sum.share.applyAsLong(site) - (old == null ? 0 : sum.share.applyAsLong(old));
            if (change != 0) {
                count.accept(sum.counter, change);
            }
        }
        if (old != null) {
            old.otherRequests().forEach((cause, requests) -> count.accept(OTHER_REQUESTS + cause, -requests));
            count.accept(KIND + old.kind(), -1);
            countFlags(old, -1, count);
            countLanguages(old, -1, count);
        }
        site.otherRequests().forEach((cause, requests) -> count.accept(OTHER_REQUESTS + cause, requests));
        count.accept(KIND + site.kind(), 1);
        countFlags(site, 1, count);
        countLanguages(site, 1, count);
    }

    private static void countLanguages(Site site, int sign, ObjLongConsumer<String> count) {
        for (Site.Language own : site.byLanguage()) {
            Site part = site.in(own.language());
            BY_LANGUAGE.forEach(sum -> count.accept(sum.counter(own.language()), sign * sum.share.applyAsLong(part)));
            count.accept(HARVESTED_IN + own.language(), sign * own.harvested());
        }
    }

    private static void countFlags(Site site, int sign, ObjLongConsumer<String> count) {
        site.flaggedPages().forEach((flag, pages) -> {
            count.accept(FLAGGED_PAGES + flag, sign * pages);
            count.accept(FLAGGED_SITES + flag, sign);
        });
    }
}
