package org.langcrawl.control.dashboard;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import org.langcrawl.language.Sentence;
import org.langcrawl.parse.page.Page;
import org.langcrawl.report.DisplayNames;

/**
 * Crawled text with what a browser needs to set it: its language's tag, and the direction of its script. Its first
 * letter would not tell that, since an Urdu sentence may begin with a Latin name.
 */
record DisplayText(
        String url,
        String site,
        String before,
        String marked,
        String after,
        String language,
        String tag,
        boolean rightToLeft) {
    private static final int CONTEXT = 200;

    static DisplayText of(Page page, Sentence sentence) {
        return of(page, sentence, 0, 0);
    }

    /** With the characters from {@code start} to {@code end} marked. */
    static DisplayText of(Page page, Sentence sentence, int start, int end) {
        String text = sentence.text();
        BreakIterator letters = BreakIterator.getCharacterInstance(ULocale.ROOT);
        letters.setText(text);
        int from = start > CONTEXT ? letters.preceding(start - CONTEXT) : 0;
        int to = text.length() - end > 2 * CONTEXT ? letters.following(end + 2 * CONTEXT) : text.length();
        return new DisplayText(
                page.url(),
                page.site(),
                (from > 0 ? "…" : "") + text.substring(from, start),
                text.substring(start, end),
                text.substring(end, to) + (to < text.length() ? "…" : ""),
                DisplayNames.language(sentence.language()),
                DisplayNames.tag(sentence.language()),
                DisplayNames.isRightToLeft(sentence.script()));
    }
}
