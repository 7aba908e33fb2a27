package org.langcrawl.parse.garbled;

import com.google.common.base.CharMatcher;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What is garbled of a page. It is judged by what no spelling allows, and so needs no model of the language.
 *
 * @param whole whether so much is garbled that the rest cannot be trusted
 * @param remains for each garbled line of a page that is otherwise good, its sound sentences, or "" if it has none
 */
public record GarbledText(boolean whole, Map<Integer, String> remains) {
    /** A shorter line has too few words to be judged by their shapes. */
    private static final int SHORT_LINE = 60;

    /** A thread's title and the like. */
    private static final int SHORT_MAIN_TEXT = 300;

    /** Enough for a line of the longest text that is kept. */
    private static final int COUNT_BITS = 21;

    /** What each character adds to the counts of letters, vowels and symbols, side by side in a long. */
    private static final long[] ASCII_COUNTS =
            IntStream.range(0, 0x80).mapToLong(GarbledText::asciiCounts).toArray();

    /** The first {@code mainLines} are the page's own text, and the rest its comments. */
    public static GarbledText in(List<String> lines, int mainLines, Function<String, List<String>> splitter) {
        Map<Integer, String> remains = new HashMap<>();
        int main = 0;
        int mainGarbled = 0;
        int mainSalvaged = 0;
        int mainShort = 0;
        int all = 0;
        int allGarbled = 0;
        for (int i = 0; i < lines.size(); i++) {
            int chars = lines.get(i).length();
            all += chars;
            if (isGarbled(lines.get(i))) {
                String rest = Mojibake.soundSentences(lines.get(i), splitter);
                remains.put(i, isGarbled(rest) ? "" : rest);
                allGarbled += chars;
            }
            if (i < mainLines) {
                main = all;
                mainGarbled = allGarbled;
                mainSalvaged += remains.getOrDefault(i, "").length();
                mainShort += chars < SHORT_LINE ? chars : 0;
            }
        }
        // Sound characters beyond ASCII show that the page was decoded rightly, and the garbled ones were pasted in.
        boolean pasted = mainSalvaged > 0
                && 2 * (mainGarbled - mainSalvaged) <= main
                && IntStream.range(0, mainLines)
                        .anyMatch(i -> !CharMatcher.ascii().matchesAllOf(remains.getOrDefault(i, lines.get(i))));
        boolean much = 5 * mainGarbled > main || (main < SHORT_MAIN_TEXT && 2 * allGarbled > all);
        boolean whole = (much && !pasted)
                || (2 * mainShort > main && isGarbled(shortLines(lines, mainLines, remains.keySet())));
        return new GarbledText(whole, whole ? Map.of() : remains);
    }

    /** As {@link #in}, for a PDF, which can also lose the order of its letters and the spaces between its words. */
    public static GarbledText inPrinted(List<String> lines, Function<String, List<String>> splitter) {
        return BrokenWords.matches(lines) ? new GarbledText(true, Map.of()) : in(lines, lines.size(), splitter);
    }

    /** What is left of the lines that were judged. */
    public List<String> kept(List<String> judged) {
        return IntStream.range(0, judged.size())
                .filter(i -> !"".equals(remains.get(i)))
                .mapToObj(i -> remains.getOrDefault(i, judged.get(i)))
                .toList();
    }

    private static String shortLines(List<String> lines, int mainLines, Set<Integer> garbled) {
        return IntStream.range(0, mainLines)
                .filter(i -> !garbled.contains(i) && lines.get(i).length() < SHORT_LINE)
                .mapToObj(lines::get)
                .collect(Collectors.joining(" "));
    }

    /** One quick pass shows which of the closer looks a line needs. Most need none. */
    public static boolean isGarbled(String line) {
        long counts = 0;
        int latin = 0;
        int unknown = 0;
        boolean pairs = false;
        boolean shaped = false;
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            if (c < 0x80) {
                // One sum in place of three branches that no processor can foresee.
                counts += ASCII_COUNTS[c];
            } else {
                latin += LegacyFonts.isUpperHalf(c) ? 1 : 0;
                unknown += c == '\uFFFD' || (c >= '\uE000' && c <= '\uF8FF') ? 1 : 0;
                pairs = pairs || c == 'Ã' || (i > 0 && line.charAt(i - 1) >= 0x80);
                shaped |= c >= '\u0590' && c < '\u1800';
            }
        }
        return (pairs && Mojibake.matches(line))
                || (unknown > 0 && lacksLetters(line))
                || (shaped && VisualOrder.matches(line))
                || LegacyFonts.matches(line, count(counts, 0), count(counts, 1), count(counts, 2), latin);
    }

    private static long asciiCounts(int c) {
        int letter = (c | 0x20) - 'a';
        if (letter >= 0 && letter < 26) {
            return 1 | (long) (LegacyFonts.VOWELS >> letter & 1) << COUNT_BITS;
        }
        return c > ':' && c != '?' ? 1L << (2 * COUNT_BITS) : 0;
    }

    private static int count(long counts, int field) {
        return (int) (counts >>> (field * COUNT_BITS)) & ((1 << COUNT_BITS) - 1);
    }

    /** A decoder's replacement character, or a font's private one, inside words. An icon or a bullet stands alone. */
    private static boolean lacksLetters(String line) {
        int missing = 0;
        for (int i = 1; i < line.length() - 1; i++) {
            missing += isUnknown(line.charAt(i)) && inWord(line.charAt(i - 1)) && inWord(line.charAt(i + 1)) ? 1 : 0;
        }
        boolean icons = line.length() < 12 && line.indexOf('\uFFFD') < 0;
        return !icons && 300 * missing > line.length();
    }

    private static boolean isUnknown(char c) {
        return c == '\uFFFD' || Character.getType(c) == Character.PRIVATE_USE;
    }

    private static boolean inWord(char c) {
        return Character.isAlphabetic(c) || isUnknown(c);
    }
}
