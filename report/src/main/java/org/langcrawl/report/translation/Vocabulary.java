package org.langcrawl.report.translation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The words and marks that many human sites use. Any other word is seen only as a blank, so that phrases show how a
 * text is put together and not what it is about. A phrase is one to three tokens, packed into a long.
 */
final class Vocabulary {
    private static final double MIN_SHARE_OF_SITES = 0.15;
    private static final int PHRASE_TOKENS = 3;
    private static final int BITS = 20;

    /** Token 0 stands for none, in a short phrase. */
    private static final List<String> BLANKS = List.of("", "[start]", "[end]", "[word]", "[Name]");

    private static final int START = 1;
    private static final int END = 2;
    private static final int WORD = 3;
    private static final int NAME = 4;

    private final List<String> tokens = new ArrayList<>(BLANKS);
    private final Map<String, Integer> numbers = new HashMap<>();

    Vocabulary(List<TextSample> human) {
        Map<String, Integer> sites = new HashMap<>();
        for (TextSample text : human) {
            Set<String> own = new HashSet<>();
            text.lines().forEach(line -> line.tokens().forEach(token -> own.add(token.text())));
            own.forEach(token -> sites.merge(token, 1, Integer::sum));
        }
        double enough = Math.max(2, MIN_SHARE_OF_SITES * human.size());
        sites.entrySet().stream()
                .filter(entry -> entry.getValue() >= enough)
                .map(Map.Entry::getKey)
                .sorted()
                .forEach(token -> {
                    numbers.put(token, tokens.size());
                    tokens.add(token);
                });
    }

    /** Every occurrence of a phrase, sorted. */
    long[] phrases(TextSample text) {
        long[] phrases = new long[PHRASE_TOKENS * (text.tokens() + text.lines().size())];
        int count = 0;
        for (TextSample.Line line : text.lines()) {
            long recent = START;
            for (int at = 0; at <= line.tokens().size(); at++) {
                recent = recent << BITS
                        | (at == line.tokens().size()
                                ? END
                                : number(line.tokens().get(at)));
                for (int length = 1; length <= Math.min(PHRASE_TOKENS, at + 2); length++) {
                    phrases[count++] = recent & ((1L << (length * BITS)) - 1);
                }
            }
        }
        Arrays.sort(phrases, 0, count);
        return Arrays.copyOf(phrases, count);
    }

    private int number(TextSample.Token token) {
        return numbers.getOrDefault(token.text(), token.capitalised() ? NAME : WORD);
    }

    /** Whether it has more than blanks, and so tells a reader something. */
    static boolean hasText(long phrase) {
        return phrase != 0 && ((phrase & ((1 << BITS) - 1)) >= BLANKS.size() || hasText(phrase >>> BITS));
    }

    String spell(long phrase) {
        String last = tokens.get((int) (phrase & ((1 << BITS) - 1)));
        return phrase >>> BITS == 0 ? last : spell(phrase >>> BITS) + " " + last;
    }
}
