package org.langcrawl.control.dashboard;

import static java.util.Objects.requireNonNull;

import com.ibm.icu.text.Normalizer2;
import com.ibm.icu.text.UnicodeSet;

/**
 * Text without what a searcher may not type: case, accents and macrons, vowel points, joiners, and the difference between
 * Arabic and Urdu or Persian keyboards. Each character becomes one or none, so a match can be traced back. ICU's
 * collation search does the like, but is too slow to read a whole crawl with.
 */
final class SearchFolding {
    private static final char NONE = 0;
    private static final String VARIANTS = "يىكہھۃة’‘ʻʼ";
    private static final String STANDARD = "ییکهههه''''";
    private static final UnicodeSet IGNORED =
            new UnicodeSet("[[:Cf:]\\u0640[[:Mn:]&[[:Zinh:][:Arab:][:Hebr:]]]]").freeze();
    private static final char[] TABLE = table();

    private SearchFolding() {}

    static String of(String text) {
        char[] folded = new char[text.length()];
        int length = 0;
        for (int at = 0; at < text.length(); at++) {
            folded[length] = TABLE[text.charAt(at)];
            length += folded[length] == NONE ? 0 : 1;
        }
        return new String(folded, 0, length);
    }

    /** Where in the text the character at this place of its folding stands. */
    static int origin(String text, int place) {
        int left = place;
        for (int at = 0; at < text.length(); at++) {
            if (TABLE[text.charAt(at)] != NONE && left-- == 0) {
                return at;
            }
        }
        return text.length();
    }

    private static char[] table() {
        char[] table = new char[Character.MAX_VALUE + 1];
        for (int c = 0; c < table.length; c++) {
            String parts = Normalizer2.getNFDInstance().getDecomposition(c);
            boolean accented = parts != null && IGNORED.containsAll(parts.substring(1));
            char base = Character.toLowerCase(
                    Character.toUpperCase(accented ? requireNonNull(parts).charAt(0) : (char) c));
            int variant = VARIANTS.indexOf(base);
            table[c] = IGNORED.contains(c) ? NONE : variant < 0 ? base : STANDARD.charAt(variant);
        }
        return table;
    }
}
