package org.langcrawl.report.statistics;

import java.util.List;
import java.util.function.ToLongFunction;

/**
 * Sums over all sites that have a page, or over some of them.
 *
 * @param sitesInTarget those with a page in the target language
 * @param sitesContainingTarget those with a sentence of it
 * @param bytes of the responses
 * @param textBytes of their main text
 * @param pagesMisdetected those that the model put in the target, on sites ruled misdetected. They are not in {@code pagesInTarget}
 */
public record Totals(
        long pages,
        long sites,
        long pagesInTarget,
        long pagesContainingTarget,
        long sitesInTarget,
        long sitesContainingTarget,
        long domains,
        long bytes,
        long textBytes,
        long targetBytes,
        long pagesInCorpus,
        long sitesInCorpus,
        long pagesMisdetected) {
    static Totals of(List<SiteSums.Sum> sites) {
        return new Totals(
                sum(sites, site -> site.pages),
                sites.size(),
                sum(sites, site -> site.inTarget),
                sum(sites, site -> site.containingTarget),
                sum(sites, site -> Math.min(1, site.inTarget)),
                sum(sites, site -> Math.min(1, site.containingTarget)),
                sites.stream().map(site -> site.record.domain()).distinct().count(),
                sum(sites, site -> site.bytes),
                sum(sites, site -> site.textBytes),
                sum(sites, site -> site.targetBytes),
                sum(sites, site -> site.corpusPages),
                sum(sites, site -> Math.min(1, site.corpusPages)),
                sum(sites, site -> site.misdetected));
    }

    private static long sum(List<SiteSums.Sum> sites, ToLongFunction<SiteSums.Sum> figure) {
        return sites.stream().mapToLong(figure).sum();
    }
}
