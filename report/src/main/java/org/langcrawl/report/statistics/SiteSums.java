package org.langcrawl.report.statistics;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.langcrawl.parse.page.Page;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.Site;
import org.langcrawl.url.WebUrl;

/** Sums pages by site. The sums are taken from the pages, so that they agree with the other tables during a crawl too. */
final class SiteSums {
    /** One site's record, and the sums over its pages. */
    static final class Sum {
        final Site record;
        long pages;
        long inTarget;
        long containingTarget;
        long bytes;
        long textBytes;
        long targetBytes;
        long corpusPages;
        long corpusBytes;
        long misdetected;

        private Sum(Site record) {
            this.record = record;
        }

        double targetShare() {
            return record.misdetected() ? 0 : record.targetShare();
        }
    }

    private final Store store;
    private final Map<String, Sum> sums = new HashMap<>();

    SiteSums(Store store) {
        this.store = store;
        store.scan(Tables.SITES, site -> {
            if (site.pages() > 0) {
                sums.put(site.site(), new Sum(site));
            }
        });
    }

    /** Returns the record of the page's site. {@code misdetected}: only a ruling keeps the page from being in the target. */
    Site add(Page page, boolean misdetected) {
        Sum sum = sums.computeIfAbsent(
                page.site(), site -> new Sum(store.get(Tables.SITES, site).orElseGet(() -> unrecorded(page))));
        sum.pages++;
        sum.inTarget += page.inTarget() ? 1 : 0;
        sum.containingTarget += page.containsTarget() ? 1 : 0;
        sum.bytes += page.bytes();
        sum.textBytes += page.textBytes();
        sum.targetBytes += page.targetBytes();
        sum.corpusPages += page.inCorpus() ? 1 : 0;
        sum.corpusBytes += page.inCorpus() ? page.targetBytes() : 0;
        sum.misdetected += misdetected ? 1 : 0;
        return sum.record;
    }

    /** Elasticsearch may show a commit's page a moment before its site. */
    private static Site unrecorded(Page page) {
        String site = page.site();
        return new Site(
                site,
                WebUrl.domainOf(site),
                WebUrl.tldOf(site),
                List.of(),
                page.siteCountry(),
                0,
                0,
                0,
                page.targetShare(),
                0,
                false,
                page.siteAutoTranslated(),
                false,
                List.of(),
                false,
                null,
                Site.State.ACTIVE,
                null,
                0,
                0,
                0,
                0,
                0,
                0,
                0,
                Map.of(),
                0,
                List.of(),
                null,
                Map.of(),
                List.of(),
                null);
    }

    /** The sites that have a page, richest in the target language first. */
    List<Sum> all() {
        return sums.values().stream()
                .filter(sum -> sum.pages > 0)
                .sorted(Comparator.<Sum>comparingLong(sum -> -sum.targetBytes)
                        .thenComparingLong(sum -> -sum.misdetected)
                        .thenComparingLong(sum -> -sum.pages)
                        .thenComparing(sum -> sum.record.site()))
                .toList();
    }
}
