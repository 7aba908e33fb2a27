package org.langcrawl.store.search;

import java.util.List;
import java.util.stream.IntStream;
import org.langcrawl.store.search.WordSplitter.Word;

/** Terms that must follow each other. There is at least one. */
public record Phrase(List<Term> terms) {
    /** Its text has no white space, and of ASCII only small letters and digits. */
    public record Term(String text, boolean isBeginning) {
        boolean matches(Word word) {
            return isBeginning ? word.term().startsWith(text) : word.term().equals(text);
        }
    }

    /** The places among the words at which it starts. */
    IntStream starts(List<Word> words) {
        return IntStream.rangeClosed(0, words.size() - terms.size())
                .filter(start -> IntStream.range(0, terms.size())
                        .allMatch(at -> terms.get(at).matches(words.get(start + at))));
    }
}
