package org.langcrawl.store.decisions;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.langcrawl.store.RowReader;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.SiteState.UserDecisions;
import org.langcrawl.store.records.TaskCommand;

/** The user's decisions about one site, oldest first. */
public record SiteHistory(String site, List<Decision> decisions) {
    /** The bucket of all rows. */
    public static final String ALL = "all";

    /** {@code before} is what undoing it restores. */
    public record Decision(
            Instant at,
            TaskCommand.Action action,
            @Nullable String value,
            UserDecisions before,
            @Nullable Instant undoneAt) {
        /** Takes back only what it changed, since a merge may have brought another crawl's decisions. */
        public UserDecisions undo(UserDecisions now) {
            UserDecisions after = before.with(action, value);
            Function<Function<UserDecisions, ?>, UserDecisions> source =
                    part -> Objects.equals(part.apply(before), part.apply(after)) ? now : before;
            return new UserDecisions(
                    source.apply(UserDecisions::parking).parking(),
                    source.apply(UserDecisions::verdict).verdict(),
                    source.apply(UserDecisions::extraDepth).extraDepth(),
                    source.apply(UserDecisions::category).category(),
                    source.apply(UserDecisions::license).license());
        }
    }

    public static SiteHistory of(RowReader rows, String site) {
        return rows.get(Tables.SITE_HISTORIES, site).orElseGet(() -> new SiteHistory(site, List.of()));
    }

    /** The place of the decision that an undo would take back, or -1. */
    public int lastStanding() {
        int place = decisions.size() - 1;
        while (place >= 0 && decisions.get(place).undoneAt() != null) {
            place--;
        }
        return place;
    }

    public SiteHistory plus(Decision decision) {
        return new SiteHistory(
                site, Stream.concat(decisions.stream(), Stream.of(decision)).toList());
    }

    public SiteHistory undone(int place, Instant at) {
        List<Decision> all = new ArrayList<>(decisions);
        Decision old = all.get(place);
        all.set(place, new Decision(old.at, old.action, old.value, old.before, at));
        return new SiteHistory(site, all);
    }

    public long lastDecidedAt() {
        return decisions.get(decisions.size() - 1).at().toEpochMilli();
    }
}
