package org.langcrawl.report.search;

import java.util.List;
import org.langcrawl.language.Sentence;
import org.langcrawl.report.DisplayNames;
import org.langcrawl.store.search.SentenceQuery;

/**
 * A sentence, with what a browser needs to set it and to mark what was searched for.
 *
 * @param tag its language for HTML's {@code lang}
 * @param marks in order, and none touching the next
 */
public record MarkedSentence(
        String text, String language, String script, String tag, boolean rightToLeft, List<Mark> marks) {

    /** The characters from {@code start} up to {@code end}, counted in UTF-16 as Java and JavaScript do. */
    public record Mark(int start, int end) {}

    static MarkedSentence of(Sentence sentence, SentenceQuery query) {
        return of(
                sentence,
                query.marks(sentence).asRanges().stream()
                        .map(range -> new Mark(range.lowerEndpoint(), range.upperEndpoint()))
                        .toList());
    }

    public static MarkedSentence of(Sentence sentence, List<Mark> marks) {
        return new MarkedSentence(
                sentence.text(),
                sentence.language(),
                sentence.script(),
                DisplayNames.tag(sentence.language()),
                DisplayNames.isRightToLeft(sentence.script()),
                marks);
    }
}
