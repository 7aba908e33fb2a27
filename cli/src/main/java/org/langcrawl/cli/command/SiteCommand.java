package org.langcrawl.cli.command;

import static java.util.Objects.requireNonNull;
import static org.langcrawl.common.BadInputException.require;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.langcrawl.cli.console.ConsoleListener;
import org.langcrawl.cli.console.ForgetDialogue;
import org.langcrawl.cli.options.JoinOption;
import org.langcrawl.cli.options.SiteDecisionTable;
import org.langcrawl.common.TextFormat;
import org.langcrawl.control.CrawlListener;
import org.langcrawl.control.edit.CrawlControls;
import org.langcrawl.control.folder.CrawlFolder;
import org.langcrawl.control.folder.Maintenance;
import org.langcrawl.control.folder.Ownership;
import org.langcrawl.engine.settings.CrawlSettings;
import org.langcrawl.store.Store;
import org.langcrawl.store.records.TaskCommand.Action;
import org.langcrawl.store.records.TaskCommand.SiteDecision;
import org.langcrawl.url.filter.UrlScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "site",
        description = {
            "Decides about sites, also while the crawl runs. ACTION is one of:",
            "  park, revive       set its queue aside, or take it up again",
            "  deepen             go ten links deeper there",
            "  human, translated  overrule its machine-translation verdict",
            "  misdetected        it is not in the language: park it, and export none of it",
            "  category NAME      label it",
            "  license NAME       the licence of its pages that state none: a name such",
            "                     as cc-by-4.0, a URL, or none",
            "  undo, reset        take back your last decision about it, or all of them",
            "  forget             remove text for good, and block it. It takes a host,",
            "                     *.example.org, a page's URL, or a URL that ends in *"
        },
        footer =
                "%nExamples:%n  langcrawl site crawl-mri human example.org example.net%n  langcrawl site crawl-mri --from reviewed.csv")
public final class SiteCommand implements Callable<Integer> {

    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "DIR", description = "The crawl's folder.")
    private Path path;

    @Parameters(index = "1..*", paramLabel = "ACTION HOST", description = "The action, then hosts or URLs.")
    private List<String> words = new ArrayList<>();

    @Option(
            names = "--from",
            paramLabel = "CSV",
            description = "A table with a site column. Without ACTION, its action column says what to do with each.")
    private @Nullable Path from;

    @Option(
            names = "--reason",
            paramLabel = "TEXT",
            description = "For forget: why, for the record that `status` shows.")
    private @Nullable String reason;

    @Option(names = "--dry-run", description = "For forget: say what would be removed, and change nothing.")
    private boolean dryRun;

    @Option(names = "--yes", description = "For forget: do not ask first on a terminal.")
    private boolean yes;

    @Mixin
    private JoinOption join = new JoinOption();

    @Override
    public Integer call() throws IOException {
        CrawlFolder folder = new CrawlFolder(path);
        CrawlSettings settings = folder.settings();
        List<SiteDecision> decisions = decisions();
        require(
                !decisions.isEmpty(),
                "Name an action and at least one host, as in `langcrawl site DIR park example.org`.");
        List<UrlScope> scopes = decisions.stream()
                .filter(decision -> decision.action() == Action.FORGET)
                .map(decision -> UrlScope.of(requireNonNull(decision.value())))
                .distinct()
                .toList();
        decisions.removeIf(decision -> decision.action() == Action.FORGET);
        require(!scopes.isEmpty() || (reason == null && !dryRun), "--reason and --dry-run are for forget.");
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        CrawlListener listener = new ConsoleListener(err);
        try (Store store = dryRun
                ? Maintenance.openToRead(folder, listener)
                : Maintenance.openToChange(folder, join.joins, listener)) {
            if (!scopes.isEmpty() && !dryRun) {
                Ownership.requireWithWarcs(folder, settings, store, join.joins);
            }
            Maintenance crawl = new Maintenance(folder, settings, store, listener);
            CrawlControls controls = new CrawlControls(crawl);
            controls.check(decisions);
            // Java has no console once standard output is piped, so the launcher says.
            boolean asks = !yes && Boolean.getBoolean("langcrawl.interactive");
            if (!scopes.isEmpty() && !new ForgetDialogue(crawl, out, err).run(scopes, reason, dryRun, asks)) {
                return dryRun ? ExitCode.OK : ExitCode.SOFTWARE;
            }
            if (!decisions.isEmpty()) {
                boolean obeyed = controls.decide(decisions);
                out.println(TextFormat.count(decisions.size(), "decision")
                        + (obeyed ? " applied." : " left for the running crawl to apply."));
            }
        }
        return ExitCode.OK;
    }

    private List<SiteDecision> decisions() throws IOException {
        Deque<String> rest = new ArrayDeque<>(words);
        Action action = rest.isEmpty() ? null : SiteDecisionTable.action(rest.removeFirst(), "");
        require(
                action != Action.CATEGORY || !rest.isEmpty(),
                "category needs a name, as in `langcrawl site DIR category News example.org`.");
        require(
                action != Action.LICENSE || !rest.isEmpty(),
                "license needs a name or a URL, as in `langcrawl site DIR license cc-by-4.0 example.org`.");
        String value = action == Action.CATEGORY || action == Action.LICENSE ? rest.removeFirst() : null;
        List<SiteDecision> decisions = new ArrayList<>();
        rest.forEach(host -> decisions.add(SiteDecisionTable.decision(host, requireNonNull(action), value, "")));
        if (from != null) {
            decisions.addAll(SiteDecisionTable.read(from, action, value));
        }
        return decisions;
    }
}
