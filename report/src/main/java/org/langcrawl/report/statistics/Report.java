package org.langcrawl.report.statistics;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.parse.page.Page;
import org.langcrawl.report.CrawlStatus;
import org.langcrawl.report.changes.Changes;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.Site;

/** Every figure of a report, as {@code report --json} prints it. docs/report.md explains the fields. */
public record Report(
        About about,
        Totals totals,
        @JsonProperty("yield") YieldFigures yieldFigures,
        LanguageFigures languages,
        SiteFigures sites,
        PlaceFigures places,
        CorpusFigures corpus,
        MarkupFigures structuredData,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Changes changes) {

    /** Reads each page once, and again for the changes {@code since} a time. It may be called while the crawl runs. */
    public static Report of(Store store, LanguageProfile target, boolean running, @Nullable Instant since) {
        CrawlStatus status = CrawlStatus.of(store, target.id(), running);

        About.Accumulator about = new About.Accumulator();
        SiteSums sums = new SiteSums(store);
        YieldFigures.Accumulator yields = new YieldFigures.Accumulator();
        LanguageFigures.Accumulator languages = new LanguageFigures.Accumulator(target);
        CorpusFigures.Accumulator corpus = new CorpusFigures.Accumulator(store, target);
        MarkupFigures.Accumulator markup = new MarkupFigures.Accumulator();
        store.scan(Tables.PAGES, stored -> {
            Page page = MisdetectedPages.corrected(stored, target);
            boolean inCorpus = page.inCorpus();
            about.add(page);
            Site site = sums.add(page, stored.inTarget() && !page.inTarget());
            markup.add(page, site.domain());
            yields.add(page, inCorpus);
            languages.add(page);
            corpus.add(page);
        });
        List<SiteSums.Sum> sites = sums.all();
        Totals totals = Totals.of(sites);
        CorpusFigures text = corpus.figures(totals.pagesMisdetected());
        return new Report(
                about.figures(target, status, totals, text, sites),
                totals,
                yields.figures(store, status),
                languages.figures(),
                SiteFigures.of(sites, status.donations()),
                PlaceFigures.of(sites, target),
                text,
                markup.figures(),
                since == null ? null : Changes.of(store, target, since));
    }
}
