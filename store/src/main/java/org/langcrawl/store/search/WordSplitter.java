package org.langcrawl.store.search;

import com.google.common.base.CharMatcher;
import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.text.Normalizer2;
import com.ibm.icu.text.UnicodeSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds the words of one language's text, and the terms by which they are indexed. No store splits or folds text
 * itself, so all give the same answers. Any thread may use it.
 */
public final class WordSplitter {
    /** A query's terms are shorter, so a longer word may be cut here. Elasticsearch would split it at 255. */
    static final int LONGEST_TERM = 250;

    /** Stands for punctuation in a script without spaces, so that no word is found across it. */
    private static final String PAUSE = "·";

    private static final int REMEMBERED_TERMS = 50_000;
    private static final CharMatcher APOSTROPHES =
            CharMatcher.anyOf("'‘’ʻʼʽ`´′Ꞌꞌ׳").precomputed();
    private static final UnicodeSet LETTERS = new UnicodeSet("[[:L:][:M:][:Nd:][:Nl:]]").freeze();
    private static final UnicodeSet MARKS = new UnicodeSet("[:M:]").freeze();
    private static final UnicodeSet INVISIBLE = new UnicodeSet("[[:Default_Ignorable_Code_Point:]-[\\u200B]]").freeze();

    /**
     * Each is a term of its own, with its marks. A dictionary would cut a query otherwise than a sentence, and miss it.
     * The last two are honorifics that are written against a name.
     */
    private static final UnicodeSet UNSPACED = new UnicodeSet(
                    "[[[:scx=Hani:][:scx=Hira:][:scx=Kana:][:lb=SA:][:Yiii:][:Java:][:Bali:]\\uFDFA\\uFDFB]&[[:L:][:Nl:]]]")
            .freeze();

    /** A term, and the characters of the text that it stands for. */
    public record Word(String term, int start, int end) {}

    private final SpellingFolder folder;
    private final boolean apostropheJoins;
    private final Map<String, String> terms = new ConcurrentHashMap<>();

    WordSplitter(String language) {
        folder = new SpellingFolder(language);
        apostropheJoins = folder.fold("'").isEmpty();
    }

    public List<Word> words(String text) {
        List<Word> words = new ArrayList<>();
        int at = 0;
        while (at < text.length()) {
            int first = text.codePointAt(at);
            if (!LETTERS.contains(first) || MARKS.contains(first) || (isApostrophe(first) && !apostropheJoins)) {
                at += Character.charCount(first);
                continue;
            }
            int end = end(text, at);
            String term = term(text.substring(at, end));
            if (!term.isEmpty()) {
                if (UNSPACED.contains(first) && !words.isEmpty()) {
                    addPause(text, at, words);
                }
                words.add(new Word(term, at, end));
            }
            at = end;
        }
        return words;
    }

    private static void addPause(String text, int next, List<Word> words) {
        Word last = words.get(words.size() - 1);
        if (UNSPACED.contains(text.codePointAt(last.start()))
                && text.substring(last.end(), next).codePoints().anyMatch(WordSplitter::isVisible)) {
            words.add(new Word(PAUSE, last.end(), next));
        }
    }

    private static boolean isVisible(int character) {
        return !UCharacter.isUWhiteSpace(character) && Character.getType(character) != Character.FORMAT;
    }

    private int end(String text, int start) {
        int first = text.codePointAt(start);
        boolean alone = UNSPACED.contains(first);
        int end = start + Character.charCount(first);
        for (int at = end; at < text.length(); ) {
            int character = text.codePointAt(at);
            at += Character.charCount(character);
            if (alone ? MARKS.contains(character) : isLetter(character) && !UNSPACED.contains(character)) {
                end = at;
            } else if (!INVISIBLE.contains(character) && !(apostropheJoins && isApostrophe(character))) {
                break;
            }
        }
        return end;
    }

    static boolean isLetter(int character) {
        return LETTERS.contains(character) && !isApostrophe(character);
    }

    private static boolean isApostrophe(int character) {
        return Character.isBmpCodePoint(character) && APOSTROPHES.matches((char) character);
    }

    private String term(String word) {
        if (word.length() > LONGEST_TERM) {
            return fold(word);
        } else if (terms.size() > REMEMBERED_TERMS) {
            terms.clear();
        }
        return terms.computeIfAbsent(word, this::fold);
    }

    private String fold(String word) {
        StringBuilder term = new StringBuilder();
        folder.fold(Normalizer2.getNFKCCasefoldInstance().normalize(APOSTROPHES.removeFrom(word)))
                .codePoints()
                .filter(WordSplitter::isLetter)
                .takeWhile(character -> term.length() < LONGEST_TERM)
                .map(character -> UCharacter.isDigit(character) ? '0' + UCharacter.digit(character) : character)
                .forEachOrdered(term::appendCodePoint);
        return term.toString();
    }
}
