package org.langcrawl.language.model;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UScript;
import com.ibm.icu.text.Normalizer2;

/**
 * What the detector makes of each character, packed in an int: the folded letter, its script and whether it is a
 * capital. Folding removes what writers vary freely: case, macrons, vowel points, Arabic or Persian letter shapes.
 */
public final class CharacterFolding {
    // What a character that is no letter can be. All are below any letter's entry.
    public static final int SPACE = 0;
    static final int IGNORED = 1;
    static final int APOSTROPHE = 2;
    static final int PUNCTUATION = 3;
    static final int SEPARATOR = 4;
    static final int DIGIT = 5;
    static final int CODE = 6;
    static final int DECOMPOSED = 7;

    public static final int CAPITAL = 1 << 21;
    private static final int SCRIPT_SHIFT = 22;

    private static final String VARIANTS = "أإيىكہھۂۀۃةşţё";
    private static final String STANDARD = "ااییکههههههșțе";

    // Keyboards and converters leave these Latin letters inside Cyrillic words.
    private static final String LATIN = "aceijopxyACEIJOPXKMTHB" + "əƏhöÖÿäăĕçæÆ";
    private static final String CYRILLIC = "асеіјорхуАСЕІЈОРХКМТНВ" + "әӘһӧӦӱӓӑӗҫӕӔ";

    // And these Greek and Cyrillic ones inside Latin words, above all for the letters of African alphabets.
    private static final String NOT_LATIN = "εԑєЄͻϽηγιυοβ" + "асеіјорхуАСЕІЈОРХКМТНВәӘ";
    private static final String AS_LATIN = "ɛɛɛƐɔƆŋɣɩʋoɓ" + "aceijopxyACEIJOPXKMTHBəƏ";

    /** Filled as characters turn up, with each entry plus one. A race writes the same value twice. */
    private static final int[] TABLE = new int[Character.MAX_VALUE + 1];

    private CharacterFolding() {}

    public static int of(int c) {
        int known = c <= Character.MAX_VALUE ? TABLE[c] : 0;
        return known != 0 ? known - 1 : remember(c);
    }

    private static int remember(int c) {
        int entry = describe(c);
        if (c <= Character.MAX_VALUE) {
            TABLE[c] = entry + 1;
        }
        return entry;
    }

    public static boolean isLetter(int entry) {
        return entry > DECOMPOSED;
    }

    static int folded(int entry) {
        return entry & (CAPITAL - 1);
    }

    /** ICU's number for the script; kana count as Han. */
    public static int script(int entry) {
        return entry >>> SCRIPT_SHIFT;
    }

    static int scriptAndCase(int entry) {
        return entry & -CAPITAL;
    }

    /** Whether these scripts have letters that pass for each other's. */
    static boolean haveLookAlikes(int one, int other) {
        int foreign = one == UScript.LATIN ? other : other == UScript.LATIN ? one : UScript.COMMON;
        return foreign == UScript.CYRILLIC || foreign == UScript.GREEK;
    }

    /** Writes look-alike letters in the script of the text: Cyrillic or Latin, by the letters that are unmistakable. */
    static void replaceLookAlikes(char[] text) {
        int latin = 0;
        int cyrillic = 0;
        int greek = 0;
        for (char c : text) {
            int script = LATIN.indexOf(c) < 0 && NOT_LATIN.indexOf(c) < 0 ? script(of(c)) : UScript.COMMON;
            latin += script == UScript.LATIN ? 1 : 0;
            cyrillic += script == UScript.CYRILLIC ? 1 : 0;
            greek += script == UScript.GREEK ? 1 : 0;
        }
        // Latin names turn up in every script's text.
        boolean toLatin = latin > 2 * (cyrillic + greek);
        for (int i = 0; i < text.length && (toLatin || cyrillic > greek); i++) {
            int at = (toLatin ? NOT_LATIN : LATIN).indexOf(text[i]);
            text[i] = at < 0 ? text[i] : (toLatin ? AS_LATIN : CYRILLIC).charAt(at);
        }
    }

    private static int describe(int c) {
        if ((c >= 0x300 && c < 0x370)
                || (c >= 0xFB00 && c < 0xFDF0)
                || (c >= 0xFE70 && c < 0xFEFF)
                || (c >= 0xFF21 && c <= 0xFF5A && Character.isLetter(c))) {
            return DECOMPOSED;
        }
        int type = UCharacter.getType(c);
        boolean mark = type == UCharacter.NON_SPACING_MARK || type == UCharacter.COMBINING_SPACING_MARK;
        if (!(mark || UCharacter.isLetter(c)) || c == 'ʻ' || c == 'ʼ' || c == 'ꞌ') {
            return describeOther(c, type);
        }
        int script = UScript.getScript(c);
        if (script <= UScript.INHERITED || (mark && (script == UScript.ARABIC || script == UScript.HEBREW))) {
            return IGNORED;
        }
        if (script == UScript.HIRAGANA || script == UScript.KATAKANA) {
            script = UScript.HAN;
        }
        return script << SCRIPT_SHIFT
                | (UCharacter.isUpperCase(c) ? CAPITAL : 0)
                | (c < 0x2D30 ? fold(c) : UCharacter.toLowerCase(c));
    }

    private static int describeOther(int c, int type) {
        if (UCharacter.isUWhiteSpace(c) || c == 0x200B || c == 0x200C || c == '་' || c == '፡') {
            return SPACE;
        } else if ("'’‘`´ʻʼꞌ".indexOf(c) >= 0) {
            return APOSTROPHE;
        } else if (",;:|/•·–—>»،؛、，・፣፤၊".indexOf(c) >= 0) {
            return SEPARATOR;
        } else if ("_=@{}\\<#".indexOf(c) >= 0) {
            return CODE;
        }
        return type == UCharacter.FORMAT ? IGNORED : UCharacter.isDigit(c) ? DIGIT : PUNCTUATION;
    }

    private static int fold(int c) {
        int lower = UCharacter.toLowerCase(UCharacter.toUpperCase(c));
        int variant = VARIANTS.indexOf(lower);
        if (variant >= 0) {
            return STANDARD.charAt(variant);
        }
        String parts = Normalizer2.getNFDInstance().getDecomposition(lower);
        return parts != null && parts.length() == 2 && parts.charAt(1) == '\u0304' ? parts.charAt(0) : lower;
    }
}
