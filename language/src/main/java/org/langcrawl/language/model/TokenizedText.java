package org.langcrawl.language.model;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import com.ibm.icu.lang.UScript;
import com.ibm.icu.text.Normalizer2;
import java.util.Arrays;
import org.langcrawl.language.codes.Scripts;

/** A text as the detector reads it: the folded words of its main script, in flat arrays. */
public final class TokenizedText {
    /** More text than this does not change the answer. */
    private static final int LONGEST_TEXT = 4000;

    static final int LONGEST_WORD = 40;

    /** The first half of each bold or italic letter that posts borrow from mathematics. */
    private static final char STYLED = 0xD835;

    /** No script before Thai lacks spaces. */
    private static final char FIRST_SPACELESS = 0xE00;

    // A word's flags.
    static final int CAPITALISED = 1;
    static final int AFTER_SEPARATOR = 2;

    /** One of its letters was typed three times or more. */
    private static final int LENGTHENED = 4;

    /** It has a letter that {@link PlainSpelling} changes. */
    private static final int ACCENTED = 8;

    static final int AFTER_SPACE = 16;
    private static final int LIKELY_NAME = 32;

    private static final int SCRIPT_SHIFT = 6;

    /** Code points. Word {@code w} is {@code letters[start(w)]} up to {@code letters[end(w)]}. */
    final int[] letters;

    /** For each word: start, end, hash, and flags with the script. */
    private int[] words = new int[4 * 32];

    private int count;
    private int script = UScript.COMMON;
    private int noise;
    private int names;
    private boolean lowerCase;
    private final boolean fullStop;
    private boolean lookAlikes;
    private boolean mixed;

    public TokenizedText(String text) {
        String head = text.length() > LONGEST_TEXT ? text.substring(0, LONGEST_TEXT) : text;
        char[] chars = head.toCharArray();
        // The capital of ß is SS.
        String plain = isPlain(chars)
                ? head
                : (isComposed(head) ? head : Normalizer2.getNFKCInstance().normalize(head)).replace("ß", "ss");
        letters = new int[plain.length()];
        chars = plain.equals(head) ? chars : plain.toCharArray();
        read(chars);
        if (lookAlikes) {
            count = 0;
            noise = 0;
            CharacterFolding.replaceLookAlikes(chars);
            read(chars);
        }
        keepMainScript();
        markNames();
        fullStop = endsInFullStop(plain);
    }

    public int count() {
        return count;
    }

    int start(int word) {
        return words[4 * word];
    }

    int end(int word) {
        return words[4 * word + 1];
    }

    int hash(int word) {
        return words[4 * word + 2];
    }

    /** One of 64 bits, by its hash, so that a long can count different words. */
    long bit(int word) {
        return 1L << (hash(word) >>> 26);
    }

    /** Whether its {@link #plainHash} is another than its hash. */
    boolean isRespelt(int word) {
        return is(word, LENGTHENED | ACCENTED);
    }

    /** The hash of the word in {@link PlainSpelling}, and not lengthened. */
    int plainHash(int word) {
        boolean lengthened = is(word, LENGTHENED);
        int hash = 0;
        for (int i = start(word), end = end(word), last = 0; i < end; last = letters[i++]) {
            hash = lengthened && letters[i] == last ? hash : hash(hash, PlainSpelling.of(letters[i]));
        }
        return hash;
    }

    public int length(int word) {
        return end(word) - start(word);
    }

    boolean is(int word, int flag) {
        return (words[4 * word + 3] & flag) != 0;
    }

    public String text(int word) {
        return new String(letters, start(word), end(word) - start(word));
    }

    /** ICU's number for the main script. */
    public int script() {
        return script;
    }

    /** Whether a word has a capital in text that is not all capitals. */
    boolean mayBeName(int word) {
        return lowerCase && is(word, CAPITALISED);
    }

    public boolean isLikelyName(int word) {
        return is(word, LIKELY_NAME);
    }

    /** How many words {@link #mayBeName}. */
    int names() {
        return names;
    }

    /** A sentence's first word has a capital anyway, and is a likely name only if the second has one too. */
    private void markNames() {
        for (int word = 0; word < count; word++) {
            if (mayBeName(word)) {
                names++;
                words[4 * word + 3] |= word > 0 || (count > 1 && mayBeName(1)) ? LIKELY_NAME : 0;
            }
        }
    }

    /** Whether the text ends as a sentence does. */
    boolean hasFullStop() {
        return fullStop;
    }

    boolean isAllCapitals() {
        return !lowerCase;
    }

    /** How many characters were digits, or belonged to identifiers, addresses and code. */
    int noise() {
        return noise;
    }

    /** Whether it had only words of one script, and no numbers or code. */
    boolean isOnlyWords() {
        return !mixed && noise == 0;
    }

    /** Whether a "word" in this script is only a character or a few, for want of spaces. */
    public static boolean isSpaceless(int script) {
        return script == UScript.HAN
                || script == UScript.THAI
                || script == UScript.LAO
                || script == UScript.KHMER
                || script == UScript.MYANMAR;
    }

    static int hash(int[] letters, int start, int end) {
        int hash = 0;
        for (int i = start; i < end; i++) {
            hash = hash(hash, letters[i]);
        }
        return hash;
    }

    /** The hash of a word that is one letter longer. */
    static int hash(int hash, int letter) {
        return (Integer.rotateLeft(hash, 5) ^ letter) * 0x9E3779B1;
    }

    private static boolean endsInFullStop(String text) {
        int last = text.length() - 1;
        while (last > 0 && (text.charAt(last) <= ' ' || "\"'”“’»)".indexOf(text.charAt(last)) >= 0)) {
            last--;
        }
        // Ethiopic's full stop is often typed as two word spaces, or two colons.
        return text.startsWith("፡፡", last - 1)
                || text.startsWith("::", last - 1)
                || (last > 0
                        && text.charAt(last - 1) != '.'
                        && UCharacter.hasBinaryProperty(text.charAt(last), UProperty.S_TERM));
    }

    private static boolean isPlain(char[] text) {
        for (char c : text) {
            if (c >= 'ß' && (c == 'ß' || c >= 0xFB00 || c == STYLED || (c >= 0x300 && c < 0x370))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isComposed(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c >= 0x300
                    && (c < 0x370
                            || c == STYLED
                            || (c >= 0xFB00 && CharacterFolding.of(c) == CharacterFolding.DECOMPOSED))) {
                return false;
            }
        }
        return true;
    }

    private void read(char[] text) {
        int size = 0;
        int start = 0;
        int wordScript = 0;
        int flags = 0;
        int separated = 0;
        // A token is what lies between spaces. One that looks like code loses its Latin words.
        int tokenWords = 0;
        boolean code = false;
        int previous = CharacterFolding.SPACE;
        for (int i = 0; i <= text.length; ) {
            int c = i < text.length ? text[i] : ' ';
            c = c < Character.MIN_HIGH_SURROGATE ? c : Character.codePointAt(text, i);
            i += Character.charCount(c);
            int entry = CharacterFolding.of(c);
            if (CharacterFolding.isLetter(entry)) {
                if (size > start
                        && (CharacterFolding.script(entry) != wordScript
                                || (c >= FIRST_SPACELESS && endsPiece(wordScript, letters[size - 1])))) {
                    lookAlikes |= CharacterFolding.haveLookAlikes(wordScript, CharacterFolding.script(entry));
                    add(start, size, wordScript, flags);
                    start = size;
                }
                if (size == start) {
                    wordScript = CharacterFolding.script(entry);
                    flags = separated | ((entry & CharacterFolding.CAPITAL) != 0 ? CAPITALISED : 0);
                    separated = 0;
                }
                int letter = CharacterFolding.folded(entry);
                if (size - start > 1 && letters[size - 2] == letter && letters[size - 1] == letter) {
                    flags |= LENGTHENED;
                } else {
                    letters[size++] = letter;
                }
                flags |= c < 0x80 || PlainSpelling.of(letter) == letter ? 0 : ACCENTED;
                lowerCase |= (entry & CharacterFolding.CAPITAL) == 0;
                // Most of a word is small letters of the same script that need none of the tests above.
                int small = CharacterFolding.scriptAndCase(entry & ~CharacterFolding.CAPITAL);
                int end = c >= FIRST_SPACELESS && isSpaceless(wordScript) ? i : text.length;
                for (; i < end; i++) {
                    int next = CharacterFolding.of(text[i]);
                    int folded = CharacterFolding.folded(next);
                    if (CharacterFolding.scriptAndCase(next) != small || folded == letter) {
                        break;
                    }
                    letter = folded;
                    letters[size++] = letter;
                    flags |= letter < 0x80 || PlainSpelling.of(letter) == letter ? 0 : ACCENTED;
                    lowerCase = true;
                }
            } else if (entry == CharacterFolding.IGNORED || entry == CharacterFolding.DECOMPOSED) {
                continue;
            } else if (entry == CharacterFolding.APOSTROPHE && size > start && isLetterAt(text, i)) {
                letters[size++] = '\'';
            } else {
                if (size > start) {
                    add(start, size, wordScript, flags);
                    start = size;
                }
                if (entry == CharacterFolding.SPACE) {
                    if (code) {
                        dropLatinWordsFrom(tokenWords);
                    }
                    separated |= c == ' ' ? AFTER_SPACE : 0;
                    code = false;
                    tokenWords = count;
                } else if (entry == CharacterFolding.SEPARATOR || (c == '-' && previous == CharacterFolding.SPACE)) {
                    separated |= AFTER_SEPARATOR;
                    code |= c == '/' && previous == CharacterFolding.SEPARATOR;
                } else if (entry == CharacterFolding.DIGIT || entry == CharacterFolding.CODE) {
                    noise++;
                    code |= entry == CharacterFolding.CODE
                            || CharacterFolding.isLetter(previous)
                            || isLetterAt(text, i);
                } else if (c == '.' || c == '(') {
                    // As in example.org and list.add(x), but not a sentence that follows without its space.
                    code |= CharacterFolding.isLetter(previous) && i < text.length && text[i] >= 'a' && text[i] <= 'z';
                }
            }
            previous = entry;
        }
    }

    /** Without spaces, cut after certain letters: the same phrase then gives the same pieces wherever it stands. */
    private static boolean endsPiece(int script, int last) {
        return isSpaceless(script) && (script == UScript.HAN || last % 3 == 0);
    }

    private static boolean isLetterAt(char[] text, int i) {
        return i < text.length && CharacterFolding.isLetter(CharacterFolding.of(text[i]));
    }

    private void add(int start, int end, int wordScript, int flags) {
        if (4 * count == words.length) {
            words = Arrays.copyOf(words, 2 * words.length);
        }
        int cut = Math.min(end, start + LONGEST_WORD);
        words[4 * count] = start;
        words[4 * count + 1] = cut;
        words[4 * count + 2] = hash(letters, start, cut);
        words[4 * count + 3] = wordScript << SCRIPT_SHIFT | flags;
        count++;
    }

    private int scriptOf(int word) {
        return words[4 * word + 3] >>> SCRIPT_SHIFT;
    }

    private void dropLatinWordsFrom(int first) {
        int kept = first;
        for (int word = first; word < count; word++) {
            if (scriptOf(word) == UScript.LATIN) {
                noise += end(word) - start(word);
            } else {
                System.arraycopy(words, 4 * word, words, 4 * kept++, 4);
            }
        }
        count = kept;
    }

    private void keepMainScript() {
        for (int word = 0; word < count; word++) {
            script = scriptOf(word);
            mixed |= script != scriptOf(0);
        }
        if (!mixed) {
            return;
        }
        int[] weights = new int[Scripts.LIMIT];
        for (int word = 0; word < count; word++) {
            int of = scriptOf(word);
            // Latin names and terms turn up in every script's text, and a Han or Hangul character is a syllable.
            int weight = of == UScript.LATIN ? 1 : of == UScript.HAN || of == UScript.HANGUL ? 5 : 2;
            weights[of] += weight * (end(word) - start(word));
            script = weights[of] > weights[script] ? of : script;
        }
        int kept = 0;
        for (int word = 0; word < count; word++) {
            if (scriptOf(word) == script) {
                System.arraycopy(words, 4 * word, words, 4 * kept++, 4);
            }
        }
        count = kept;
    }
}
