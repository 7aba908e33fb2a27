package org.langcrawl.control.review;

import com.google.common.base.CharMatcher;
import com.ibm.icu.text.Normalizer2;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.langcrawl.language.Sentence;
import org.langcrawl.parse.page.Page;

/** Finds the stored sentence that a cell once held. A spreadsheet may have changed its quotes, or lost its letters. */
final class SentenceMatcher {
    /** From the strictest. The last leaves only a text's ASCII and its spaces, as a save in a narrow encoding does. */
    private static final List<UnaryOperator<String>> KEYS = List.of(
            text -> text,
            text -> Normalizer2.getNFKDInstance()
                    .normalize(text)
                    .replaceAll("[^\\p{L}\\p{N}]+", "")
                    .toLowerCase(Locale.ROOT),
            text -> text.replaceFirst("^'", "").replaceAll("[^ -~]", "?").replaceAll("\\?+", "?"));

    private static final Pattern NOT_LATIN = Pattern.compile("[\\p{L}&&[^\\p{IsLatin}\\p{IsCommon}]]");

    private SentenceMatcher() {}

    static Optional<Sentence> find(String cell, Page page) {
        // With its letters gone, an Urdu sentence would match any other of as many words.
        boolean intact =
                NOT_LATIN.matcher(cell).find() && CharMatcher.anyOf("?\uFFFD").matchesNoneOf(cell);
        for (UnaryOperator<String> key : intact ? KEYS.subList(0, KEYS.size() - 1) : KEYS) {
            String wanted = key.apply(cell);
            List<Sentence> found = page.sentences().stream()
                    .filter(sentence ->
                            !wanted.isEmpty() && key.apply(sentence.text()).equals(wanted))
                    .toList();
            if (found.stream().map(Sentence::text).distinct().count() == 1) {
                return Optional.of(found.get(0));
            }
        }
        return Optional.empty();
    }
}
