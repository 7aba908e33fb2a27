package org.langcrawl.control.dashboard;

import com.google.common.base.CharMatcher;
import com.ibm.icu.text.Normalizer2;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.BadInputException;
import org.langcrawl.language.Sentence;
import org.langcrawl.parse.page.Page;
import org.langcrawl.report.StoppableScan;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;

/** Finds the pages with a sentence that holds some text. It reads them in turn, so it needs no index in either store. */
final class TextSearch {
    private static final int HITS = 100;
    private static final int PAGES_PER_STEP = 1000;
    private static final int LONGEST_TEXT = 200;

    /** A hit, or only progress. The last step has {@code complete}: whether every page was searched. */
    record Step(
            long searched,
            @Nullable DisplayText hit,
            @Nullable Boolean complete) {}

    private final Store store;
    private final String wanted;
    private long searched;
    private int hits;

    TextSearch(Store store, String text) {
        this.store = store;
        wanted = SearchFolding.of(
                Normalizer2.getNFCInstance().normalize(CharMatcher.whitespace().trimAndCollapseFrom(text, ' ')));
        if (wanted.isEmpty() || wanted.length() > LONGEST_TEXT) {
            throw new BadInputException("Type a word or a phrase of up to " + LONGEST_TEXT + " characters.");
        }
    }

    void run(Consumer<Step> steps) {
        boolean complete = StoppableScan.whileTrue(visitor -> store.scan(Tables.PAGES, visitor), page -> {
            searched++;
            DisplayText hit = find(page);
            if (hit != null || searched % PAGES_PER_STEP == 0) {
                steps.accept(new Step(searched, hit, null));
            }
            return hit == null || ++hits < HITS;
        });
        steps.accept(new Step(searched, null, complete));
    }

    private @Nullable DisplayText find(Page page) {
        for (Sentence sentence : page.sentences()) {
            String text = sentence.text();
            int at = SearchFolding.of(text).indexOf(wanted);
            if (at >= 0) {
                return DisplayText.of(
                        page,
                        sentence,
                        SearchFolding.origin(text, at),
                        SearchFolding.origin(text, at + wanted.length()));
            }
        }
        return null;
    }
}
