package org.langcrawl.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.langcrawl.filters.url.UrlScope;
import org.langcrawl.filters.url.UrlScopes;
import org.langcrawl.language.BadInputException;
import org.langcrawl.store.Order.Action;
import org.langcrawl.store.Order.Ruling;
import org.langcrawl.store.SiteNotes;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;
import org.langcrawl.store.Takedown;
import org.langcrawl.topology.crawl.CrawlSettings;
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
            "  forget             remove text for good, and block it. It takes a host,",
            "                     *.example.org, a page's URL, or a URL that ends in *"
        },
        footer =
                "%nExamples:%n  langcrawl site crawl-mri human example.org example.net%n  langcrawl site crawl-mri --from reviewed.csv")
final class SiteCommand implements Callable<Integer> {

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
    private Ownership ownership = new Ownership();

    @Override
    public Integer call() throws IOException {
        CrawlFolder folder = new CrawlFolder(path);
        CrawlSettings settings = folder.settings();
        List<Ruling> rulings = rulings();
        Settings.require(
                !rulings.isEmpty(),
                "Name an action and at least one host, as in `langcrawl site DIR park example.org`.");
        List<UrlScope> scopes = rulings.stream()
                .filter(ruling -> ruling.action() == Action.FORGET)
                .map(ruling -> UrlScope.of(requireNonNull(ruling.value())))
                .distinct()
                .toList();
        rulings.removeIf(ruling -> ruling.action() == Action.FORGET);
        Settings.require(!scopes.isEmpty() || (reason == null && !dryRun), "--reason and --dry-run are for forget.");
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        try (Store store =
                dryRun ? Maintenance.openToRead(folder, err) : Maintenance.openToChange(folder, ownership, err)) {
            if (!scopes.isEmpty() && !dryRun) {
                Ownership.requireWithWarcs(folder, settings, store, ownership.joins);
            }
            warn(store, rulings);
            // Java has no console once standard output is piped, so the launcher says.
            boolean asks = !yes && Boolean.getBoolean("langcrawl.interactive");
            if (!scopes.isEmpty()
                    && !new ForgetDialogue(new Maintenance(folder, settings, store, err), out)
                            .run(scopes, reason, dryRun, asks)) {
                return dryRun ? ExitCode.OK : ExitCode.SOFTWARE;
            }
            if (!rulings.isEmpty()) {
                boolean obeyed = new Steering(new Maintenance(folder, settings, store, err), false).decide(rulings);
                out.println(Text.count(rulings.size(), "decision")
                        + (obeyed ? " applied." : " left for the running crawl to apply."));
            }
        }
        return ExitCode.OK;
    }

    private List<Ruling> rulings() throws IOException {
        Deque<String> rest = new ArrayDeque<>(words);
        Action action = rest.isEmpty() ? null : SiteTable.action(rest.removeFirst(), "");
        Settings.require(
                action != Action.CATEGORY || !rest.isEmpty(),
                "category needs a name, as in `langcrawl site DIR category News example.org`.");
        String value = action == Action.CATEGORY ? rest.removeFirst() : null;
        List<Ruling> rulings = new ArrayList<>();
        rest.forEach(host -> rulings.add(SiteTable.ruling(host, requireNonNull(action), value, "")));
        if (from != null) {
            rulings.addAll(SiteTable.read(from, action, value));
        }
        return rulings;
    }

    private void warn(Store store, List<Ruling> rulings) {
        List<String> sites = rulings.stream().map(Ruling::site).distinct().toList();
        Map<String, SiteNotes> known = store.get(Tables.SITE_NOTES, sites);
        PrintWriter err = spec.commandLine().getErr();
        UrlScopes forgotten = new UrlScopes(Takedown.scopes(store));
        for (Ruling ruling : rulings) {
            if (ruling.action() == Action.REVIVE && forgotten.coverAllOf(ruling.site())) {
                throw new BadInputException(ruling.site() + " was forgotten, which is for good. Leave it out.");
            } else if (!known.containsKey(ruling.site())) {
                err.println("Warning: the crawl has not visited " + ruling.site()
                        + ". The decision holds for when it does.");
            }
        }
    }
}
