package org.langcrawl.cli.command.search;

import static org.langcrawl.common.BadInputException.require;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.langcrawl.cli.console.ConsoleListener;
import org.langcrawl.cli.console.StandardOutput;
import org.langcrawl.cli.options.LanguageOption;
import org.langcrawl.common.Json;
import org.langcrawl.common.TextFormat;
import org.langcrawl.control.CrawlListener;
import org.langcrawl.control.folder.CrawlFolder;
import org.langcrawl.control.folder.Maintenance;
import org.langcrawl.control.output.CrawlExporter;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.report.LanguageChoice;
import org.langcrawl.report.search.Concordance;
import org.langcrawl.store.Store;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "search",
        description =
                "Prints the sentences that have a word or a phrase, as JSON lines. It works while the crawl runs.",
        footer = {
            "%nExamples:",
            "  langcrawl search crawl-mri whānau --limit 20",
            "  langcrawl search crawl-mri '\"te reo\" whaka*'"
        })
public final class SearchCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "DIR", description = "The crawl's folder.")
    private Path path;

    @Parameters(
            index = "1",
            paramLabel = "QUERY",
            description =
                    "A word, or a phrase. word* is any word that begins so. Several \"quoted\" parts must all be there.")
    private String query;

    @Option(names = "--limit", paramLabel = "N", description = "Print at most N. With 0, only count. Default: all.")
    private long limit = Long.MAX_VALUE;

    @Mixin
    private LanguageOption lang;

    @Option(names = "--reindex", description = "First make the index again, as after a change to conf/folding.tsv.")
    private boolean reindex;

    @Override
    public Integer call() throws IOException {
        require(limit >= 0, "--limit takes a number from 0 up.");
        CrawlFolder folder = new CrawlFolder(path);
        PrintWriter err = spec.commandLine().getErr();
        CrawlListener listener = new ConsoleListener(err);
        LanguageChoice choice =
                LanguageChoice.of(LanguageProfile.of(folder.settings().lang()), lang.given());
        try (Store store = reindex
                ? Maintenance.openToChange(folder, false, listener)
                : Maintenance.openToRead(folder, listener)) {
            Maintenance crawl = new Maintenance(folder, folder.settings(), store, listener);
            Concordance concordance = new Concordance(store, choice);
            if (reindex) {
                crawl.reindex();
            }
            Predicate<String> blocked = new CrawlExporter(crawl, choice).newlyBlocked();
            StandardOutput.send(spec.commandLine().getOut(), out -> print(concordance, blocked, out, err));
        }
        return ExitCode.OK;
    }

    private void print(Concordance concordance, Predicate<String> blocked, OutputStream out, PrintWriter err)
            throws IOException {
        long printed = 0;
        long withheld = 0;
        long count;
        String after = null;
        do {
            Concordance.Results results = concordance.search(
                    query, after, (int) Math.max(1, Math.min(limit - printed, Concordance.MOST_HITS)));
            for (Concordance.Hit hit : results.hits()) {
                if (blocked.test(hit.record().url())) {
                    withheld++;
                } else if (printed < limit) {
                    out.write(Json.MAPPER.writeValueAsBytes(hit.record()));
                    out.write('\n');
                    printed++;
                }
            }
            after = results.next();
            // A running crawl may have changed what is found since the first of them was printed.
            count = after == null && limit > 0 ? printed + withheld : results.count();
        } while (after != null && printed < limit);
        out.flush();
        err.println("Found " + TextFormat.count(count, "sentence")
                + (printed < count ? TextFormat.format(", and printed %,d.", printed) : ".")
                + (withheld > 0 ? " Those on pages that a list now blocks are not printed." : ""));
    }
}
