package org.langcrawl.cli.command;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.langcrawl.cli.console.ConsoleListener;
import org.langcrawl.cli.console.SignalCounter;
import org.langcrawl.common.Sleep;
import org.langcrawl.control.CrawlListener;
import org.langcrawl.control.dashboard.Dashboard;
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
        name = "dashboard",
        description =
                "Shows a crawl in the browser, live or ended: its progress, sites and text, for a speaker to review and steer.",
        footer = "%nExample:%n  langcrawl dashboard crawl-mri --port 8000")
public final class DashboardCommand implements Callable<Integer> {
    /** Stands for the usual port, or any free one when that is taken. */
    static final String ANY_PORT = "0";

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "DIR", description = "The crawl's folder.")
    private Path path;

    @Option(
            names = "--port",
            paramLabel = "N",
            defaultValue = ANY_PORT,
            description = "The port on 127.0.0.1. Default: 8642, or any free one.")
    private int port;

    @Override
    public Integer call() throws IOException {
        CrawlFolder folder = new CrawlFolder(path);
        SignalCounter interrupts = new SignalCounter();
        CrawlListener listener = new ConsoleListener(spec.commandLine().getErr());
        try (Store store = Maintenance.openToRead(folder, listener);
                Dashboard dashboard =
                        new Dashboard(new Maintenance(folder, folder.settings(), store, listener), port, false)) {
            interrupts.listen(() -> {});
            spec.commandLine().getOut().println(dashboard.url());
            spec.commandLine().getOut().flush();
            spec.commandLine()
                    .getErr()
                    .println("Open that in a browser. Ctrl-C ends the dashboard, and leaves the crawl as it is.");
            while (interrupts.count() == 0) {
                Sleep.millis(100);
            }
        }
        return ExitCode.OK;
    }
}
