package org.langcrawl.cli.options;

import static org.langcrawl.common.BadInputException.require;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.BadInputException;
import org.langcrawl.parse.rights.Licenses;
import org.langcrawl.seeds.table.Row;
import org.langcrawl.seeds.table.Sheet;
import org.langcrawl.store.records.SiteState.UserDecisions;
import org.langcrawl.store.records.TaskCommand.Action;
import org.langcrawl.store.records.TaskCommand.SiteDecision;
import org.langcrawl.url.filter.UrlScope;

/** Reads decisions about sites from a spreadsheet, such as {@code export sites} with a column added. */
public final class SiteDecisionTable {
    private static final List<String> ACTION_COLUMNS = List.of("action", "verdict", "decision");

    private SiteDecisionTable() {}

    /** With an {@code action}, it applies to every row. One bad row refuses the file, so that none is half applied. */
    public static List<SiteDecision> read(Path file, @Nullable Action action, @Nullable String value)
            throws IOException {
        Sheet sheet = Sheet.read(file).get(0);
        // Without a header, the first column holds the sites.
        Optional<Row> header = sheet.header(Sheet.SITE_COLUMNS);
        Row names = header.orElse(new Row(0, List.of()));
        int actions = names.column(ACTION_COLUMNS);
        require(
                action != null || actions >= 0,
                file + " has no columns named site and action. Add them, or name an ACTION.");
        List<SiteDecision> decisions = new ArrayList<>();
        int sites = Math.max(0, names.column(Sheet.SITE_COLUMNS));
        for (Row row : sheet.below(header)) {
            String place = file + ", row " + row.number() + ": ";
            String site = row.cell(sites);
            if (site.isEmpty() || site.startsWith("#")) {
                continue;
            }
            if (action != null) {
                decisions.add(decision(site, action, value, place));
            } else if (!row.cell(actions).isEmpty()) {
                String[] words = row.cell(actions).split("\\s+", 2);
                Action own = action(words[0], place);
                List<String> columns = own == Action.LICENSE ? List.of("license", "licence") : List.of("category");
                String name = words.length > 1 ? words[1] : row.cell(names.column(columns));
                require(
                        own != Action.CATEGORY || !name.isEmpty(),
                        place + "category needs a name, as in `category News`.");
                require(
                        own != Action.LICENSE || !name.isEmpty(),
                        place + "license needs a name or a URL, as in `license cc-by-4.0`.");
                decisions.add(
                        decision(site, own, own == Action.CATEGORY || own == Action.LICENSE ? name : null, place));
            }
        }
        require(!decisions.isEmpty(), file + " has no row with a site and an action.");
        return decisions;
    }

    public static Action action(String word, String place) {
        return Arrays.stream(Action.values())
                .filter(action -> action.name().equalsIgnoreCase(word.replaceFirst("(?i)^licence$", "license")))
                .findFirst()
                .orElseThrow(
                        () -> new BadInputException(
                                place + word
                                        + " is not an action. Use park, revive, deepen, human, translated, misdetected, category, license, undo, reset or forget."));
    }

    /** Only forget tells a page from its site, and has that scope as its value. */
    public static SiteDecision decision(String typed, Action action, @Nullable String value, String place) {
        UrlScope scope = UrlScope.parse(typed)
                .filter(found -> action == Action.FORGET || found.kind() != UrlScope.Kind.DOMAIN)
                .orElseThrow(
                        () -> new BadInputException(place + typed + " is not a host name. Write it like example.org"
                                + (action == Action.FORGET
                                        ? ", *.example.org, example.org/page or example.org/folder/*."
                                        : ".")));
        if (action == Action.LICENSE && value != null) {
            return new SiteDecision(scope.site(), action, license(value, place));
        }
        return new SiteDecision(scope.site(), action, action == Action.FORGET ? scope.toString() : value);
    }

    private static String license(String typed, String place) {
        try {
            return typed.equalsIgnoreCase(UserDecisions.NO_LICENSE)
                    ? UserDecisions.NO_LICENSE
                    : Licenses.typedUrl(typed);
        } catch (BadInputException e) {
            throw new BadInputException(place + e.getMessage(), e);
        }
    }
}
