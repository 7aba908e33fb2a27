package org.langcrawl.control.output;

import com.google.common.base.Joiner;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.langcrawl.common.TextFormat;
import org.langcrawl.control.folder.InputCopies;
import org.langcrawl.control.folder.Maintenance;
import org.langcrawl.report.LanguageChoice;
import org.langcrawl.report.Progress;
import org.langcrawl.report.changes.Changes;
import org.langcrawl.report.dataset.DatasetFigures;
import org.langcrawl.report.dataset.DatasetJob;
import org.langcrawl.report.export.ExportFilter;
import org.langcrawl.report.export.ExportJob;
import org.langcrawl.report.export.ExportKind;
import org.langcrawl.store.CounterNames;
import org.langcrawl.store.Store;
import org.langcrawl.store.records.CrawlState;
import org.langcrawl.url.WebUrl;
import org.langcrawl.url.filter.UserLists;

/** Exports an open crawl's records, leaving out what its lists and take-downs forbid. */
public record CrawlExporter(Maintenance crawl, LanguageChoice choice) {
    public void forEach(ExportKind what, Consumer<Record> action) throws IOException {
        what.records(
                rows(what), choice.language(), withLists(what, ExportFilter.ALL), UnaryOperator.identity(), action);
    }

    /** Returns the number of records. */
    public long write(ExportJob job, OutputStream out) throws IOException {
        return withLists(job).write(rows(job.what()), choice.language(), out);
    }

    /** Returns the number of records. A file with text is noted, so that a take-down can find it. */
    public long write(ExportJob wanted, Path file) throws IOException {
        new OutputRegistry(crawl.folder()).check(file);
        ExportJob job = withLists(wanted);
        Store rows = rows(job.what());
        long[] count = {0};
        OutputFile.Content content = out -> count[0] = job.write(rows, choice.language(), out);
        if (job.what().hasText()) {
            new TakedownSafeOutput(crawl.folder(), crawl.store()).write(file, job.format(), content);
        } else {
            OutputFile.write(file, job.format(), content);
        }
        return count[0];
    }

    /** Writes a dataset to a folder. Its files are noted, so that a take-down can find them. */
    public DatasetFigures write(DatasetJob job, Path folder) throws IOException {
        warnOfShortHistory(job.filter());
        return new DatasetExporter(crawl, rows(ExportKind.CORPUS), choice.language())
                .write(job.withFilter(withLists(ExportKind.CORPUS, job.filter())), folder);
    }

    private Store rows(ExportKind what) {
        if (!what.hasText()) {
            choice.summed();
        } else if (!choice.outsideTarget().isEmpty()) {
            String outside = Joiner.on(',').join(choice.outsideTarget());
            Progress progress = Progress.of(crawl.store());
            long lean = progress.count(CounterNames.LEAN_PAGES);
            long skipped = progress.causes(CounterNames.SKIPPED).values().stream()
                    .mapToLong(Long::longValue)
                    .sum();
            crawl.listener()
                    .warning(outside
                            + " is not a target of this crawl, so copies, listings and machine-translated sites are not all left out. `langcrawl relabel "
                            + crawl.folder().quoted() + " --lang " + choice.target() + "," + outside + "` makes it one."
                            + (lean + skipped == 0
                                    ? ""
                                    : " No text was kept of " + TextFormat.count(lean + skipped, "page")
                                            + " without the target."));
        }
        // A counterpart has none of the chosen language.
        return what == ExportKind.PARALLEL ? choice.view(crawl.store()) : choice.selection(crawl.store());
    }

    private void warnOfShortHistory(ExportFilter filter) {
        Instant since = filter.since();
        Instant historyFrom = CrawlState.of(crawl.store()).historyFrom();
        if (since != null && historyFrom != null && !historyFrom.isBefore(since)) {
            crawl.listener().warning(Changes.caution(historyFrom));
        }
    }

    private ExportJob withLists(ExportJob job) throws IOException {
        warnOfShortHistory(job.filter());
        return new ExportJob(
                job.what(),
                job.format(),
                withLists(job.what(), job.filter()),
                job.mask(),
                job.sample(),
                job.fields(),
                job.pairing());
    }

    private ExportFilter withLists(ExportKind what, ExportFilter filter) throws IOException {
        if (what != ExportKind.CORPUS && what != ExportKind.SENTENCES && what != ExportKind.PARALLEL) {
            return filter;
        }
        Predicate<String> blocked = newlyBlocked();
        return filter.withBlocked(page -> blocked.test(page.url()));
    }

    /** A running crawl reads its lists only at its start, but the URLs that were blocked since must not be exported. */
    public Predicate<String> newlyBlocked() throws IOException {
        new InputCopies(crawl.folder()).requireReadable();
        if (!crawl.listsChanged()) {
            return url -> false;
        }
        UserLists lists = crawl.withReadableLists().loadLists();
        return url -> WebUrl.parse(url).flatMap(lists::exclusion).isPresent();
    }
}
