package org.langcrawl.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import org.langcrawl.cli.command.ArchiveCommand;
import org.langcrawl.cli.command.CommonCrawlCommand;
import org.langcrawl.cli.command.CrawlCommand;
import org.langcrawl.cli.command.DashboardCommand;
import org.langcrawl.cli.command.DemoCommand;
import org.langcrawl.cli.command.DetectCommand;
import org.langcrawl.cli.command.ExportCommand;
import org.langcrawl.cli.command.HistoryCommand;
import org.langcrawl.cli.command.ImportCommand;
import org.langcrawl.cli.command.InspectCommand;
import org.langcrawl.cli.command.KibanaCommand;
import org.langcrawl.cli.command.LanguagesCommand;
import org.langcrawl.cli.command.MergeCommand;
import org.langcrawl.cli.command.MonitorCommand;
import org.langcrawl.cli.command.MoveCommand;
import org.langcrawl.cli.command.RelabelCommand;
import org.langcrawl.cli.command.ReportCommand;
import org.langcrawl.cli.command.ReviewCommand;
import org.langcrawl.cli.command.SiteCommand;
import org.langcrawl.cli.command.StatusCommand;
import org.langcrawl.cli.command.StopCommand;
import org.langcrawl.cli.command.SubmitCommand;
import org.langcrawl.cli.command.TrainCommand;
import org.langcrawl.cli.command.WhyCommand;
import org.langcrawl.cli.command.search.SearchCommand;
import org.langcrawl.cli.command.seeds.SeedsCommand;
import org.langcrawl.cli.console.ErrorHandler;
import org.langcrawl.cli.console.StandardOutput;
import org.langcrawl.common.Version;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.ScopeType;

/** The {@code langcrawl} command. Exit status: 0 done, 1 failed, 2 bad usage or input. */
@Command(
        name = "langcrawl",
        description = "Finds human-written text in one language on the web.",
        mixinStandardHelpOptions = true,
        version = "langcrawl " + Version.NUMBER,
        scope = ScopeType.INHERIT,
        usageHelpAutoWidth = true,
        sortOptions = false,
        subcommands = {
            CrawlCommand.class,
            DemoCommand.class,
            ImportCommand.class,
            CommonCrawlCommand.class,
            StatusCommand.class,
            ExportCommand.class,
            SearchCommand.class,
            ReportCommand.class,
            DashboardCommand.class,
            MonitorCommand.class,
            SubmitCommand.class,
            StopCommand.class,
            WhyCommand.class,
            SiteCommand.class,
            ReviewCommand.class,
            HistoryCommand.class,
            SeedsCommand.class,
            LanguagesCommand.class,
            RelabelCommand.class,
            MoveCommand.class,
            MergeCommand.class,
            KibanaCommand.class,
            ArchiveCommand.class,
            InspectCommand.class,
            DetectCommand.class,
            TrainCommand.class,
            HelpCommand.class,
        })
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        PrintWriter out = new StandardOutput();
        PrintWriter err = new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true);

        System.exit(run(out, err, arguments));
    }

    /** Runs one command. Results go to {@code out}; progress, warnings and errors to {@code err}. */
    public static int run(PrintWriter out, PrintWriter err, String... arguments) {
        int status = new CommandLine(new Main())
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler(ErrorHandler::usage)
                .setExecutionExceptionHandler(ErrorHandler::failure)
                .execute(arguments);
        out.flush();
        err.flush();
        return status;
    }
}
