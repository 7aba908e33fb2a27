package org.langcrawl.store.search;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.ibm.icu.text.Normalizer2;
import com.ibm.icu.text.UnicodeSet;
import java.util.ArrayList;
import java.util.List;
import org.langcrawl.common.BadInputException;
import org.langcrawl.common.RuleTables;

/**
 * Writes text without the marks that one language's writers leave out. Elasticsearch's core has no filter that does
 * so, and its asciifolding would also merge letters that no writer confuses.
 */
public final class SpellingFolder {
    private static final String FILE = "folding.tsv";

    private record Rule(UnicodeSet characters, String replacement) {}

    private final List<Rule> rules = new ArrayList<>();
    private final CharMatcher keptAscii;

    public SpellingFolder(String language) {
        List<List<String>> table = RuleTables.table(FILE, 3);
        boolean named = table.stream().anyMatch(row -> isFor(row, language));
        for (List<String> row : table) {
            if (isFor(row, named ? language : "other") || isFor(row, "*")) {
                try {
                    rules.add(new Rule(
                            new UnicodeSet(row.get(1)).freeze(), row.get(2).equals("-") ? "" : row.get(2)));
                } catch (IllegalArgumentException e) {
                    throw new BadInputException(
                            "conf/" + FILE + ": " + row.get(1) + " is not a set of characters, such as [\\u0304].", e);
                }
            }
        }
        keptAscii = CharMatcher.forPredicate(c -> c < 0x80
                        && rules.stream().noneMatch(rule -> rule.characters().contains(c)))
                .precomputed();
    }

    private static boolean isFor(List<String> row, String language) {
        return Splitter.on(',').trimResults().splitToList(row.get(0)).contains(language);
    }

    /** The folded form of each line that has one. */
    public List<String> changed(List<String> lines) {
        List<String> changed = new ArrayList<>();
        for (String line : lines) {
            String folded = fold(line);
            if (!folded.equals(line)) {
                changed.add(folded);
            }
        }
        return changed;
    }

    /** The same folding as rules for Elasticsearch's {@code mapping} character filter, such as {@code ā=>a}. */
    public List<String> mappings() {
        UnicodeSet candidates = new UnicodeSet("[[:NFD_QC=No:]-[:Script=Hangul:]]");
        rules.forEach(rule -> candidates.addAll(rule.characters()));
        List<String> mappings = new ArrayList<>();
        for (String character : candidates) {
            String folded = fold(character);
            if (!folded.equals(Normalizer2.getNFCInstance().normalize(character))) {
                mappings.add(character + "=>" + folded);
            }
        }
        return mappings;
    }

    public String fold(String text) {
        if (keptAscii.matchesAllOf(text)) {
            return text;
        }
        // Letters come first, so that a rule can name a whole letter such as ё and leave ї alone.
        String letters = replace(Normalizer2.getNFCInstance().normalize(text));
        return Normalizer2.getNFCInstance()
                .normalize(replace(Normalizer2.getNFDInstance().normalize(letters)));
    }

    private String replace(String text) {
        String result = text;
        for (Rule rule : rules) {
            if (rule.characters().containsSome(result)) {
                StringBuilder replaced = new StringBuilder(result.length());
                result.codePoints().forEach(character -> {
                    if (rule.characters().contains(character)) {
                        replaced.append(rule.replacement());
                    } else {
                        replaced.appendCodePoint(character);
                    }
                });
                result = replaced.toString();
            }
        }
        return result;
    }
}
