package org.langcrawl.control.review;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.langcrawl.common.TextFormat;
import org.langcrawl.language.Detector;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.language.Sentence;
import org.langcrawl.parse.page.Page;
import org.langcrawl.report.LongHashSet;
import org.langcrawl.report.Progress;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.SiteSum;

/**
 * What another detector would change, found by relabelling a random sample of the pages and storing nothing.
 *
 * @param gained sentences of the sample that would become the target, and {@code lost} those that would cease to be
 */
public record ChangePreview(
        long pagesTried, long pages, long gained, long lost, long pagesGained, long pagesLost, List<Example> examples) {
    private static final int MOST_PAGES = 3000;
    private static final int EXAMPLES = 5;

    /** {@code sentence} has its new label. */
    public record Example(Sentence sentence, String url, String was) {}

    /** The examples are sentences that the speaker has not {@code answered}, as those are the news. */
    static ChangePreview of(Store store, LanguageProfile target, Detector detector, Set<String> answered) {
        Tally tally = new Tally(target, answered);
        long every = Math.max(1, Progress.of(store).count(SiteSum.PAGES.counter()) / MOST_PAGES);
        store.scan(Tables.PAGES, page -> {
            tally.pages++;
            if (LongHashSet.of(page.url()) % every == 0) {
                tally.add(page, page.relabelled(detector, target));
            }
        });
        return new ChangePreview(
                tally.tried,
                tally.pages,
                tally.gained.count,
                tally.lost.count,
                tally.gained.pages,
                tally.lost.pages,
                Stream.concat(tally.gained.examples.stream(), tally.lost.examples.stream())
                        .toList());
    }

    public String describe(LanguageProfile target) {
        return TextFormat.format(
                "%s, %s would become %s and %,d would cease to be. %s would become mostly %3$s, and %,d would cease to be.",
                pagesTried == pages
                        ? "On the crawl's " + TextFormat.count(pages, "page")
                        : TextFormat.format("On a sample of %,d of the crawl's %,d pages", pagesTried, pages),
                TextFormat.count(gained, "sentence"),
                target.name(),
                lost,
                TextFormat.count(pagesGained, "page"),
                pagesLost);
    }

    private static final class Direction {
        final List<Example> examples = new ArrayList<>();
        long count;
        long pages;
    }

    private static final class Tally {
        final Direction gained = new Direction();
        final Direction lost = new Direction();
        final LanguageProfile target;
        final Set<String> answered;
        long pages;
        long tried;

        Tally(LanguageProfile target, Set<String> answered) {
            this.target = target;
            this.answered = answered;
        }

        void add(Page old, Page page) {
            tried++;
            if (page.inTarget() != old.inTarget()) {
                (page.inTarget() ? gained : lost).pages++;
            }
            Map<String, Sentence> before = new HashMap<>();
            old.sentences().forEach(sentence -> before.put(sentence.text(), sentence));
            for (Sentence sentence : page.sentences()) {
                Sentence was = before.getOrDefault(sentence.text(), sentence);
                if (target.matches(was) != target.matches(sentence)) {
                    Direction change = target.matches(sentence) ? gained : lost;
                    change.count++;
                    if (change.examples.size() < EXAMPLES && !answered.contains(sentence.text())) {
                        change.examples.add(new Example(sentence, page.url(), was.language()));
                    }
                }
            }
        }
    }
}
