package org.langcrawl.report.statistics;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.Cause;
import org.langcrawl.common.Reason;
import org.langcrawl.parse.page.Page;
import org.langcrawl.report.CrawlStatus;
import org.langcrawl.report.LanguageYield;
import org.langcrawl.report.MetricsInterval;
import org.langcrawl.store.Store;

/** What the requests brought. An import has no requests, and so no harvest rate. */
public record YieldFigures(
        long requests,
        @Nullable Double harvestRate,
        List<Harvest> harvest,
        List<Growth> growth,
        List<Status> statusCodes,
        List<CauseCount> errors,
        List<CauseCount> drops,
        List<ContentType> contentTypes,
        List<Size> pageSizes,
        List<CauseCount> otherRequests,
        List<CostlySite> costlySites,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<LanguageYield> byLanguage) {
    private static final int POINTS = 100;

    /** The totals up to a moment, and the rate since the row before. A ruling between runs has no requests, and no such rate. */
    public record Harvest(
            Instant at,
            long requests,
            long harvested,
            double harvestRate,
            @Nullable Double recentRate) {}

    /** How many of the first {@code pages} pages to be fetched are in the corpus now. */
    public record Growth(long pages, long corpusPages) {}

    public record Status(String status, long answers, double share) {}

    public record CauseCount(String cause, long count) {}

    /** A site that took many requests for nothing in the corpus, and the cause of most of them. */
    public record CostlySite(String site, long requests, long otherRequests, String cause) {}

    public record ContentType(String contentType, long pages, double share, long pagesInTarget, long bytes) {}

    public record Size(String size, long pages, long pagesInTarget) {}

    static final class Accumulator {
        private final Counter statuses = new Counter();
        private final Counter types = new Counter();
        private final Counter typesInTarget = new Counter();
        private final Counter typeBytes = new Counter();
        private final Counter sizes = new Counter();
        private final Counter sizesInTarget = new Counter();

        /** Each page's time, with whether it is in the corpus as the lowest bit. */
        private final LongStream.Builder arrivals = LongStream.builder();

        void add(Page page, boolean inCorpus) {
            int inTarget = page.inTarget() ? 1 : 0;
            statuses.add(page.textOnly() ? "none (WET text)" : Integer.toString(page.status()));
            types.add(page.contentType());
            typesInTarget.add(page.contentType(), inTarget);
            typeBytes.add(page.contentType(), page.bytes());
            sizes.add(SizeClass.of(page));
            sizesInTarget.add(SizeClass.of(page), inTarget);
            arrivals.add(2 * page.fetchedAt().toEpochMilli() + (inCorpus ? 1 : 0));
        }

        YieldFigures figures(Store store, CrawlStatus status) {
            Stream.of(status.errors(), status.drops())
                    .forEach(causes -> causes.forEach((cause, count) -> {
                        Cause parsed = Cause.parse(cause);
                        if (parsed instanceof Cause.Http http) {
                            statuses.add(Integer.toString(http.status()), count);
                        } else if (parsed == Reason.REDIRECT || parsed == Reason.TOO_MANY_REDIRECTS) {
                            statuses.add("3xx", count);
                        }
                    }));
            long answers = statuses.total();
            long pages = types.total();
            return new YieldFigures(
                    status.requests(),
                    status.requests() == 0 ? null : status.harvestRate(),
                    harvest(store),
                    growth(),
                    statuses.ranked()
                            .map(code -> new Status(code, statuses.get(code), Share.of(statuses.get(code), answers)))
                            .toList(),
                    causes(status.errors()),
                    causes(status.drops()),
                    types.ranked()
                            .map(type -> new ContentType(
                                    type,
                                    types.get(type),
                                    Share.of(types.get(type), pages),
                                    typesInTarget.get(type),
                                    typeBytes.get(type)))
                            .toList(),
                    SizeClass.NAMES.stream()
                            .map(size -> new Size(size, sizes.get(size), sizesInTarget.get(size)))
                            .toList(),
                    causes(status.otherRequests()),
                    status.costly().stream()
                            .map(site -> new CostlySite(
                                    site.site(),
                                    site.requests(),
                                    site.otherRequestsInAll(),
                                    causes(site.otherRequests()).get(0).cause()))
                            .toList(),
                    status.byLanguage());
        }

        private static List<CauseCount> causes(Map<String, Long> counts) {
            Counter counter = new Counter();
            counts.forEach(counter::add);
            return counter.ranked()
                    .map(cause -> new CauseCount(cause, counter.get(cause)))
                    .toList();
        }

        private static List<Harvest> harvest(Store store) {
            List<Harvest> rows = new ArrayList<>();
            long requests = 0;
            long harvested = 0;
            for (MetricsInterval stretch : MetricsInterval.all(store, POINTS)) {
                requests += stretch.requests();
                harvested += stretch.harvested();
                if (requests > 0 && (stretch.requests() > 0 || stretch.harvested() != 0)) {
                    rows.add(new Harvest(
                            stretch.at(),
                            requests,
                            harvested,
                            Share.of(harvested, requests),
                            stretch.requests() == 0
                                    ? null
                                    : Share.of(
                                            Math.max(0, Math.min(stretch.requests(), stretch.harvested())),
                                            stretch.requests())));
                }
            }
            return rows;
        }

        private List<Growth> growth() {
            long[] inOrder = arrivals.build().sorted().toArray();
            int step = (inOrder.length + POINTS - 1) / POINTS;
            List<Growth> rows = new ArrayList<>();
            long kept = 0;
            for (int pages = 1; pages <= inOrder.length; pages++) {
                kept += inOrder[pages - 1] & 1;
                if (pages % step == 0 || pages == inOrder.length) {
                    rows.add(new Growth(pages, kept));
                }
            }
            return rows;
        }
    }
}
