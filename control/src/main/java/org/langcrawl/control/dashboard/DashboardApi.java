package org.langcrawl.control.dashboard;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.BadInputException;
import org.langcrawl.control.edit.AddedSeed;
import org.langcrawl.control.edit.CrawlControls;
import org.langcrawl.control.edit.History;
import org.langcrawl.control.folder.Maintenance;
import org.langcrawl.report.CrawlStatus;
import org.langcrawl.report.DisplayNames;
import org.langcrawl.report.LanguageChoice;
import org.langcrawl.report.MetricsInterval;
import org.langcrawl.report.StoppableScan;
import org.langcrawl.report.search.Concordance;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.ArchivePart;
import org.langcrawl.store.records.Site;
import org.langcrawl.url.WebUrl;

/** What the page can ask about the whole crawl: its progress, its text, its seeds and its history. */
record DashboardApi(Maintenance crawl, LanguageChoice choice) {
    private static final int STRETCHES = 120;
    private static final int ARCHIVES = 200;
    private static final int HITS = 25;
    private static final int DECISIONS = 1000;

    record Message(String message) {}

    record Archive(String name, long bytes, boolean done) {}

    record Skipped(String language, long pages) {}

    /** {@code archives} are the first that imports were given, and {@code moreArchives} says whether there are others. */
    record Status(
            Instant at,
            CrawlStatus crawl,
            List<MetricsInterval> history,
            List<Archive> archives,
            boolean moreArchives,
            List<Skipped> skipped,
            Map<String, String> siteNames) {}

    record Hit(Quote quote, boolean gone) {}

    record Hits(long count, List<Hit> hits, @Nullable String next) {}

    record Seed(@JsonUnwrapped AddedSeed seed, @Nullable String site, String name) {}

    record Seeds(String message, List<Seed> seeds) {}

    record Decision(
            @JsonUnwrapped History.Entry entry, @Nullable String name) {
        static Decision of(History.Entry entry) {
            return new Decision(entry, entry.site() == null ? null : DisplayNames.site(entry.site()));
        }
    }

    record Decisions(List<Decision> decisions, boolean more) {}

    Status status(boolean running) {
        Store store = crawl.store();
        CrawlStatus status =
                CrawlStatus.of(choice.view(store), choice.language().id(), running);
        List<Archive> archives = new ArrayList<>();
        boolean all = StoppableScan.<ArchivePart>whileTrue(visitor -> store.scan(Tables.ARCHIVES, visitor), part -> {
            ArchivePart.Source source = part.source();
            archives.add(new Archive(
                    source.start() == null ? source.location().replaceFirst(".*[/\\\\]", "") : source.id(),
                    source.bytes(),
                    part.done()));
            return archives.size() <= ARCHIVES;
        });
        return new Status(
                Instant.now(),
                status,
                MetricsInterval.all(store, STRETCHES),
                archives.stream().limit(ARCHIVES).toList(),
                !all,
                status.skipped().entrySet().stream()
                        .map(language -> new Skipped(DisplayNames.language(language.getKey()), language.getValue()))
                        .toList(),
                Maps.toMap(Lists.transform(status.costly(), Site::site), DisplayNames::site));
    }

    Hits search(String text, String after) {
        Concordance.Results found =
                new Concordance(crawl.store(), choice).search(text, Strings.emptyToNull(after), HITS);
        return new Hits(
                found.count(),
                found.hits().stream()
                        .map(hit -> new Hit(
                                Quote.of(hit.sentence(), hit.record().url()),
                                hit.record().goneAt() != null))
                        .toList(),
                found.next());
    }

    Concordance.MarkedPage page(String url, String text) {
        return new Concordance(crawl.store(), choice)
                .page(url, text)
                .orElseThrow(() -> new BadInputException("The crawl no longer has this page."));
    }

    Seeds addSeeds(String text) throws IOException {
        CrawlControls controls = new CrawlControls(crawl);
        List<AddedSeed> results = controls.addSeeds(text);
        boolean waits =
                !controls.running() && results.stream().anyMatch(seed -> seed.outcome() == AddedSeed.Outcome.ADDED);
        return new Seeds(
                AddedSeed.summary(results, waits ? ", to be fetched when the crawl carries on" : ""),
                results.stream().map(DashboardApi::named).toList());
    }

    private static Seed named(AddedSeed seed) {
        return WebUrl.parse(seed.text())
                .filter(url -> seed.outcome() != AddedSeed.Outcome.REFUSED)
                .map(url -> new Seed(seed, url.site(), DisplayNames.site(url.host()) + url.pathAndQuery()))
                .orElseGet(() -> new Seed(seed, null, seed.text()));
    }

    Decisions history() throws IOException {
        List<History.Entry> entries = History.of(crawl, DECISIONS + 1);
        return new Decisions(entries.stream().limit(DECISIONS).map(Decision::of).toList(), entries.size() > DECISIONS);
    }
}
