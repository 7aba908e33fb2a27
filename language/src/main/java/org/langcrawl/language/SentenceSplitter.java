package org.langcrawl.language;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.text.UnicodeSet;
import com.ibm.icu.util.ULocale;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import opennlp.tools.sentdetect.SentenceDetector;
import opennlp.tools.util.Span;
import org.jspecify.annotations.Nullable;
import org.langcrawl.language.model.WordLanguageDetector;
import org.langcrawl.language.sentences.FullStops;
import org.langcrawl.language.sentences.TypedEnds;

/**
 * An OpenNLP sentence detector that needs no model: Unicode's sentence rules (UAX 29), mended for abbreviations, for
 * ends as people type them, and for scripts without a full stop. One per thread.
 */
public final class SentenceSplitter implements SentenceDetector {
    /** Text that runs on for longer is cut at a space, so that one label never covers a whole unpunctuated page. */
    static final int LONGEST = 1000;

    /** Thai and Lao put a space between sentences, but also between clauses and around names. */
    private static final int SHORTEST_UNMARKED = 60;

    /** What ends a sentence or a line. A surrogate may be half of such a character. */
    private static final UnicodeSet MARKS =
            new UnicodeSet("[[:Sentence_Terminal:]\\n\\r\\u0085\\u2024\\u2028\\u2029\\uFE52\\uD800-\\uDBFF]").freeze();

    private static final boolean[] ASCII_MARKS = new boolean[0x80];

    /** The ASCII at which {@link #cut} never cuts, unless it follows another script. */
    private static final boolean[] ORDINARY = new boolean[0x80];

    static {
        for (char c = 0; c < 0x80; c++) {
            ASCII_MARKS[c] = MARKS.contains(c);
            ORDINARY[c] = Character.isLetter(c) || !TypedEnds.mayEnd(c);
        }
    }

    private @Nullable BreakIterator breaks;
    private final UnaryOperator<String> languageOf;

    /** Asks the default model for the language, where a stop may be an abbreviation's or an ordinal's. */
    public SentenceSplitter() {
        this(text -> Detection.of(WordLanguageDetector.defaultModel().predictLanguage(text))
                .language());
    }

    /** {@code languageOf} gives a text's ISO 639-3 code, so that the language's own abbreviations are known too. */
    public SentenceSplitter(UnaryOperator<String> languageOf) {
        this.languageOf = languageOf;
    }

    /** The block's sentences, without the space around them. */
    public List<String> split(String block) {
        return List.of(sentDetect(block));
    }

    @Override
    public String[] sentDetect(CharSequence text) {
        return Span.spansToStrings(sentPosDetect(text), text);
    }

    @Override
    public Span[] sentPosDetect(CharSequence text) {
        String block = text.toString();
        List<Span> sentences = new ArrayList<>();
        FullStops stops = new FullStops(block, languageOf);
        boolean hasText = false;
        int start = 0;
        for (int end = 0; end < block.length(); ) {
            int mark = nextMark(block, end);
            if (mark >= block.length() - 1) {
                end = block.length();
            } else if (isPlainEnd(block, mark)) {
                end = mark + 2;
            } else {
                breaks = breaks == null ? BreakIterator.getSentenceInstance(ULocale.ROOT) : breaks;
                if (!hasText) {
                    breaks.setText(block);
                    hasText = true;
                }
                end = breaks.following(end);
            }
            if (end == block.length() || ends(block, start, end, stops)) {
                cut(block, start, end, stops, sentences);
                start = end;
            }
        }
        return sentences.toArray(Span[]::new);
    }

    /** The next character after which Unicode's rules may end a sentence, or else the block's end. */
    private static int nextMark(String block, int from) {
        int at = from;
        for (int length = block.length(); at < length; at++) {
            char c = block.charAt(at);
            if (c < 0x80 ? ASCII_MARKS[c] : MARKS.contains(c)) {
                break;
            }
        }
        return at;
    }

    /** The commonest end of all needs no rules. */
    private static boolean isPlainEnd(String block, int mark) {
        return block.charAt(mark) > ' '
                && block.charAt(mark) < 0x80
                && block.charAt(mark + 1) == ' '
                && mark + 2 < block.length()
                && Character.getType(block.charAt(mark + 2)) == Character.UPPERCASE_LETTER;
    }

    private static boolean ends(String block, int start, int end, FullStops stops) {
        int last = end - 1;
        while (last > start && Character.isSpaceChar(block.charAt(last))) {
            last--;
        }
        return !TypedEnds.goesOn(block, start, last, end)
                && (block.charAt(last) != '.' || stops.ends(start, last, end));
    }

    private static void cut(String block, int start, int end, FullStops stops, List<Span> sentences) {
        int from = start;
        // Where the last character beyond ASCII stands.
        int foreign = start;
        for (int i = start + 1; i < end; i++) {
            char c = block.charAt(i);
            if (c >= 0x80) {
                foreign = i;
            } else if (ORDINARY[c] && i - foreign > 2 && i - from < LONGEST) {
                continue;
            }
            if (c == ' ') {
                char before = block.charAt(i - 1);
                boolean unmarked = i - from >= SHORTEST_UNMARKED
                        && end - i >= SHORTEST_UNMARKED / 3
                        && isThaiOrLao(before)
                        && isThaiOrLao(block.charAt(i + 1));
                if (unmarked || (before == '།' && i - from > 2)) {
                    add(block, from, i, sentences);
                    from = i;
                }
            } else if (TypedEnds.mayEnd(c) && i > from && i + 1 < end && TypedEnds.endsAt(block, from, i, stops)) {
                add(block, from, i + 1, sentences);
                from = i + 1;
            } else if (i - from >= LONGEST && !Character.isLowSurrogate(c)) {
                int space = block.substring(from, i).lastIndexOf(' ');
                int to = space > 0 ? from + space : i;
                add(block, from, to, sentences);
                from = to;
            }
        }
        add(block, from, end, sentences);
    }

    private static boolean isThaiOrLao(char c) {
        return c >= 0x0E00 && c <= 0x0EFF && !Character.isDigit(c);
    }

    private static void add(String block, int from, int to, List<Span> sentences) {
        int start = from;
        int end = to;
        while (start < end && Character.isWhitespace(block.charAt(start))) {
            start++;
        }
        while (start < end && Character.isWhitespace(block.charAt(end - 1))) {
            end--;
        }
        if (start < end) {
            sentences.add(new Span(start, end));
        }
    }
}
