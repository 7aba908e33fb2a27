package org.langcrawl.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.langcrawl.filters.url.UrlScope;
import org.langcrawl.report.TakedownSurvey;
import org.langcrawl.store.Tables;

/** What {@code site forget} says and asks. */
record ForgetDialogue(Maintenance crawl, PrintWriter out) {
    /** Returns whether the take-down was carried out. One that {@code asks} does so on standard error. */
    boolean run(Collection<UrlScope> scopes, @Nullable String reason, boolean dryRun, boolean asks) throws IOException {
        TakedownSurvey survey = TakedownSurvey.of(crawl.store(), scopes);
        survey.pages().forEach(this::refuseNearMiss);
        Outputs.Cleared files =
                new Outputs(crawl.folder()).clear(scopes, new Warcs(crawl.folder(), crawl.settings()).all(), true);
        if (dryRun || asks) {
            PrintWriter preview = dryRun ? out : crawl.err();
            print(preview, survey, files, "Would remove");
            new Rows(preview)
                    .list(
                            "Reports and exports that would be deleted",
                            survey.total() > 0 ? files.deleted() : List.of(),
                            Path::toString);
            if (dryRun || !agrees()) {
                out.println("\nNothing was changed.");
                return false;
            }
        }
        Forgetting forgetting = new Forgetting(crawl);
        forgetting.begin(survey, reason);
        forgetting.remove();
        print(out, survey, files, "Removed");
        forgetting.purge();
        return true;
    }

    /** A take-down that was given before may be given again, to reach files that have turned up since. */
    private void refuseNearMiss(UrlScope scope, long pages) {
        if (pages == 0
                && scope.kind() == UrlScope.Kind.PAGE
                && crawl.store().get(Tables.TAKEDOWNS, scope.toString()).isEmpty()) {
            List<String> near = TakedownSurvey.nearMatches(crawl.store(), scope);
            Settings.require(
                    near.isEmpty(),
                    scope
                            + " is not stored, so nothing was changed. Name a page as it is stored, or end a prefix with *. Near it are: "
                            + String.join(" ", near));
        }
    }

    private boolean agrees() throws IOException {
        crawl.err().printf("%nThis cannot be undone. Go on? [y/N] ").flush();
        return String.valueOf(new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine())
                .strip()
                .matches("(?i)y(es)?");
    }

    private static void print(PrintWriter out, TakedownSurvey survey, Outputs.Cleared files, String verb) {
        Rows rows = new Rows(out);
        survey.pages()
                .forEach((scope, pages) -> out.println(verb + " " + Text.count(pages, "page") + " of "
                        + switch (scope.kind()) {
                            case PAGE -> "the one address ";
                            case PREFIX -> "those under ";
                            case HOST -> "the host ";
                            case DOMAIN -> "the domain ";
                        }
                        + scope + (pages == 0 ? ": none is stored, so check the spelling." : ".")));
        rows.list(heading("Pages", survey.examples(), survey.total()), survey.examples(), url -> url);
        rows.list(
                heading("Copies that remain, with some or all of the same text", survey.copies(), survey.copyCount()),
                survey.copies(),
                url -> url);
        rows.list(
                "Hosts of the same domain that remain",
                List.copyOf(survey.sisterHosts().entrySet()),
                host -> host.getKey() + ": " + Text.count(host.getValue(), "page"));
        if (survey.total() > 0) {
            rows.list("Exports and reports outside the folder, which remain", files.outside(), Path::toString);
            rows.list(
                    "Other files in the folder that hold some of it or cannot be searched, which remain",
                    files.others().stream()
                            .filter(file -> new FileContent(file).mayHold(survey.traces()))
                            .toList(),
                    Path::toString);
        }
    }

    private static String heading(String what, List<String> named, long count) {
        return named.size() < count ? Text.format("%s (%d of %,d)", what, named.size(), count) : what;
    }
}
