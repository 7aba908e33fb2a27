package org.langcrawl.control.edit;

import com.google.common.base.Strings;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.langcrawl.control.folder.Maintenance;
import org.langcrawl.control.folder.ReviewFiles;
import org.langcrawl.control.folder.ReviewRecord;
import org.langcrawl.control.review.Review;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.store.Tables;
import org.langcrawl.store.decisions.SiteHistory;
import org.langcrawl.store.records.Takedown;

/** What the user has decided about a crawl, and when. */
public final class History {
    /**
     * One decision.
     *
     * @param at null for a take-down of the first release
     * @param action as {@code site} names it, or {@code review}
     * @param site the site, or what was forgotten; null for a review
     * @param round the number of a round of review, from 1
     * @param undoable whether an undo would take back this very one. A site's decisions are undone from the last
     */
    public record Entry(
            @Nullable Instant at,
            String action,
            @Nullable String site,
            @Nullable Integer round,
            String detail,
            @Nullable Instant undoneAt,
            boolean undoable) {}

    private static final Comparator<Entry> LATEST_FIRST = Comparator.comparing(
                    Entry::at, Comparator.nullsFirst(Comparator.<Instant>naturalOrder()))
            .reversed();

    private History() {}

    /** The latest entries, latest first. */
    public static List<Entry> of(Maintenance crawl, int limit) throws IOException {
        List<Entry> entries = new ArrayList<>();
        crawl.store()
                .first(Tables.SITE_HISTORIES, List.of(SiteHistory.ALL), limit)
                .forEach(site -> entries.addAll(of(site)));
        for (Takedown takedown : Takedown.all(crawl.store())) {
            entries.add(new Entry(
                    takedown.at(),
                    "forget",
                    takedown.scope().toString(),
                    null,
                    Strings.nullToEmpty(takedown.reason()),
                    null,
                    false));
        }
        List<ReviewRecord.Round> rounds = new ReviewFiles(crawl.folder()).read().rounds();
        LanguageProfile target = LanguageProfile.of(crawl.settings().lang());
        for (int place = 0; place < rounds.size(); place++) {
            ReviewRecord.Round round = rounds.get(place);
            entries.add(new Entry(
                    round.at(),
                    "review",
                    null,
                    place + 1,
                    Review.describe(round.answers(), target),
                    round.undoneAt(),
                    round.undoneAt() == null));
        }
        return entries.stream().sorted(LATEST_FIRST).limit(limit).toList();
    }

    /** One site's, latest first. */
    public static List<Entry> of(SiteHistory history) {
        List<Entry> entries = new ArrayList<>();
        for (int place = history.decisions().size() - 1; place >= 0; place--) {
            SiteHistory.Decision decision = history.decisions().get(place);
            entries.add(new Entry(
                    decision.at(),
                    decision.action().name().toLowerCase(Locale.ROOT),
                    history.site(),
                    null,
                    Strings.nullToEmpty(decision.value()),
                    decision.undoneAt(),
                    place == history.lastStanding()));
        }
        return entries;
    }
}
