package org.langcrawl.cli.command;

import static org.langcrawl.common.BadInputException.require;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.Callable;
import org.langcrawl.cli.console.ConsoleListener;
import org.langcrawl.cli.console.RowPrinter;
import org.langcrawl.common.Json;
import org.langcrawl.common.TextFormat;
import org.langcrawl.control.CrawlListener;
import org.langcrawl.control.edit.History;
import org.langcrawl.control.folder.CrawlFolder;
import org.langcrawl.control.folder.Maintenance;
import org.langcrawl.store.Store;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "history",
        description =
                "Lists what was decided about a crawl, and when. `site DIR undo HOST` and `review DIR --undo` take it back.")
public final class HistoryCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "DIR", description = "The crawl's folder.")
    private Path path;

    @Option(names = "--limit", paramLabel = "N", defaultValue = "100", description = "The latest N. Default: 100.")
    private int limit;

    @Option(names = "--json", description = "Print JSON lines.")
    private boolean json;

    @Override
    public Integer call() throws IOException {
        require(limit > 0 && limit <= 100_000, "--limit must be from 1 to 100000.");
        CrawlFolder folder = new CrawlFolder(path);
        PrintWriter out = spec.commandLine().getOut();
        CrawlListener listener = new ConsoleListener(spec.commandLine().getErr());
        try (Store store = Maintenance.openToRead(folder, listener)) {
            List<History.Entry> entries =
                    History.of(new Maintenance(folder, folder.settings(), store, listener), limit + 1);
            for (History.Entry entry : Iterables.limit(entries, limit)) {
                if (json) {
                    out.println(Json.MAPPER.writeValueAsString(entry));
                } else {
                    new RowPrinter(out).line(line(entry));
                }
            }
            if (entries.isEmpty() || entries.size() > limit) {
                listener.message(
                        entries.isEmpty() ? "Nothing has been decided yet." : "There are earlier ones. Raise --limit.");
            }
        }
        return ExitCode.OK;
    }

    private static String line(History.Entry entry) {
        return TextFormat.format(
                        "%-20s  %-11s  %s  %s%s",
                        entry.at() == null ? "" : entry.at().truncatedTo(ChronoUnit.SECONDS),
                        entry.action(),
                        entry.site() == null ? "round " + entry.round() : entry.site(),
                        entry.detail(),
                        entry.undoneAt() == null
                                ? ""
                                : " (undone " + entry.undoneAt().truncatedTo(ChronoUnit.SECONDS) + ")")
                .stripTrailing();
    }
}
