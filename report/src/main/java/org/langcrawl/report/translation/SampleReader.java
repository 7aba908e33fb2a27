package org.langcrawl.report.translation;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.language.Sentence;
import org.langcrawl.parse.page.Exclusion;
import org.langcrawl.parse.page.Page;
import org.langcrawl.report.StoppableScan;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.Site;

/** Reads a bounded sample of each site's text in one language. */
record SampleReader(Store store, LanguageProfile language) {
    /** The pages with the language that are wanted of a site. */
    private static final int PAGES = 16;
    /** The most pages that are asked for at once. */
    private static final int MAX_PAGES = 200;
    /** The most that are searched, where a site's first pages are in other languages. */
    private static final int MAX_SEARCHED = 5000;

    /** Whether it could have {@link TextSample#MIN_TOKENS}, and so is worth reading. */
    static boolean mayHaveEnough(Site site) {
        return !site.misdetected()
                && site.pagesContainingTarget() > 0
                && site.targetBytes() >= 2 * TextSample.MIN_TOKENS;
    }

    /** Gives each site's sample, in no set order. Small sites are read together, which saves a server many requests. */
    void read(List<Site> sites, BiConsumer<Site, TextSample> out) {
        List<Site> small = new ArrayList<>();
        long waiting = 0;
        for (Site site : sites) {
            long limit = Math.min(MAX_PAGES, PAGES * site.pages() / Math.max(1, site.pagesContainingTarget()));
            if (site.pages() > limit) {
                out.accept(site, readPart(site, (int) limit));
                continue;
            } else if (waiting + site.pages() > MAX_PAGES) {
                readWhole(small, out);
                small.clear();
                waiting = 0;
            }
            small.add(site);
            waiting += site.pages();
        }
        readWhole(small, out);
    }

    private TextSample readPart(Site site, int limit) {
        TextSample first = sample(site, store.first(Tables.PAGES, List.of(site.site()), limit));
        if (first.isEnough()) {
            return first;
        }
        List<Page> found = new ArrayList<>();
        int[] searched = {0};
        StoppableScan.<Page>whileTrue(visitor -> store.scan(Tables.PAGES, List.of(site.site()), visitor), page -> {
            if (page.containsTarget() && speaksFor(page, site)) {
                found.add(page);
            }
            return found.size() < Math.min(PAGES, site.pagesContainingTarget()) && ++searched[0] < MAX_SEARCHED;
        });
        return sample(site, found);
    }

    private void readWhole(List<Site> sites, BiConsumer<Site, TextSample> out) {
        if (sites.isEmpty()) {
            return;
        }
        Map<String, List<Page>> pages = new HashMap<>();
        // A running crawl may have added pages since the sites were counted.
        for (Page page :
                store.first(Tables.PAGES, sites.stream().map(Site::site).toList(), 2 * MAX_PAGES)) {
            pages.computeIfAbsent(page.site(), site -> new ArrayList<>()).add(page);
        }
        sites.forEach(site -> out.accept(site, sample(site, pages.getOrDefault(site.site(), List.of()))));
    }

    private TextSample sample(Site site, List<Page> pages) {
        return TextSample.of(pages.stream()
                .filter(page -> speaksFor(page, site))
                .sorted(Comparator.comparing(Page::url))
                .map(page -> page.principalSentences().stream()
                        .filter(language::matches)
                        .limit(TextSample.MAX_TOKENS / 10)
                        .map(Sentence::text)
                        .toList())
                .toList());
    }

    /** A page that convicts itself says nothing of the rest of a site, and one that is withheld is not mined. */
    private static boolean speaksFor(Page page, Site site) {
        return (site.autoTranslated() || !page.autoTranslated())
                && page.optOuts().isEmpty()
                && page.withheld().stream().allMatch(Exclusion.GREY_LIST::equals)
                && page.qualityFlags().stream().allMatch(Exclusion.LISTING::equals);
    }
}
