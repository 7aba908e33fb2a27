package org.langcrawl.report.statistics;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.langcrawl.report.DonationYield;
import org.langcrawl.report.statistics.SiteSums.Sum;
import org.langcrawl.store.records.Site;

/** The sites that have a page, grouped in several ways. {@code domains} and {@code list} hold the richest only. */
public record SiteFigures(
        List<Group> tlds,
        List<Group> domains,
        List<Group> shareDistribution,
        List<Threshold> thresholds,
        List<Group> categories,
        List<Group> verdicts,
        List<Row> list,
        List<DonationYield> donors) {
    private static final int DOMAINS = 1000;
    private static final int LISTED = 5000;
    private static final int SHARE_CLASSES = 10;
    private static final List<Double> THRESHOLDS =
            List.of(0.0, 0.01, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9);

    public record Group(
            String name,
            long sites,
            long sitesContainingTarget,
            long pages,
            long pagesInTarget,
            long bytes,
            long targetBytes,
            long corpusPages) {
        static Group of(String name, List<Sum> sites) {
            Totals sum = Totals.of(sites);
            return new Group(
                    name,
                    sum.sites(),
                    sum.sitesContainingTarget(),
                    sum.pages(),
                    sum.pagesInTarget(),
                    sum.bytes(),
                    sum.targetBytes(),
                    sum.pagesInCorpus());
        }
    }

    /** What is left if sites with a lower share, or with none of the target, are dropped. */
    public record Threshold(
            double minShare, long sites, long pages, long pagesInTarget, long targetBytes, double shareOfTargetText) {}

    public record Row(
            String site,
            @Nullable String country,
            @Nullable String category,
            long pages,
            long pagesInTarget,
            long pagesContainingTarget,
            long corpusPages,
            double targetShare,
            long targetBytes,
            Verdict verdict,
            String evidence,
            Site.State state,
            String donors) {}

    static SiteFigures of(List<Sum> sites, List<DonationYield> donors) {
        List<Sum> containing =
                sites.stream().filter(site -> site.containingTarget > 0).toList();
        return new SiteFigures(
                groups(sites, site -> site.tld().isEmpty() ? "(IP address)" : site.tld()),
                groups(sites, Site::domain).stream().limit(DOMAINS).toList(),
                distribution(sites),
                THRESHOLDS.stream().map(share -> remaining(containing, share)).toList(),
                groups(sites, site -> Objects.requireNonNullElse(site.category(), "(none)")),
                groups(
                        sites.stream()
                                .filter(site -> site.containingTarget > 0 || site.record.misdetected())
                                .toList(),
                        site -> Verdict.of(site).toString()),
                sites.stream().limit(LISTED).map(SiteFigures::row).toList(),
                donors);
    }

    private static List<Group> groups(List<Sum> sites, Function<Site, String> name) {
        return sites.stream().collect(Collectors.groupingBy(site -> name.apply(site.record))).entrySet().stream()
                .map(group -> Group.of(group.getKey(), group.getValue()))
                .sorted(Comparator.comparingLong(Group::targetBytes)
                        .thenComparingLong(Group::pages)
                        .reversed()
                        .thenComparing(Group::name))
                .toList();
    }

    /** Each class includes its lower bound, and the last its upper one too. */
    private static List<Group> distribution(List<Sum> sites) {
        Map<Integer, List<Sum>> classes = sites.stream()
                .collect(Collectors.groupingBy(site -> site.containingTarget == 0
                        ? -1
                        : Math.min(SHARE_CLASSES - 1, (int) (site.targetShare() * SHARE_CLASSES))));
        return IntStream.range(-1, SHARE_CLASSES)
                .mapToObj(at -> Group.of(
                        at < 0 ? "none" : 10 * at + "–" + 10 * (at + 1) + "%", classes.getOrDefault(at, List.of())))
                .toList();
    }

    private static Threshold remaining(List<Sum> sites, double share) {
        Totals left = Totals.of(
                sites.stream().filter(site -> site.targetShare() >= share).toList());
        return new Threshold(
                share,
                left.sites(),
                left.pages(),
                left.pagesInTarget(),
                left.targetBytes(),
                Share.of(
                        left.targetBytes(),
                        sites.stream().mapToLong(site -> site.targetBytes).sum()));
    }

    private static Row row(Sum sum) {
        Site site = sum.record;
        return new Row(
                site.site(),
                site.country(),
                site.category(),
                sum.pages,
                sum.inTarget,
                sum.containingTarget,
                sum.corpusPages,
                sum.targetShare(),
                sum.targetBytes,
                Verdict.of(site),
                String.join("; ", site.translationEvidence()),
                site.state(),
                String.join("; ", site.donors()));
    }
}
