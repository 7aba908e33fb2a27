package org.langcrawl.report.translation;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.regex.Pattern;
import org.langcrawl.report.LongHashSet;

/** Some of a site's sentences, cut into tokens: words, numbers and punctuation marks. */
record TextSample(List<Line> lines) {
    /** With fewer, a score is mostly chance. */
    static final int MIN_TOKENS = 100;
    /** So a huge site counts no more than a modest one. */
    static final int MAX_TOKENS = 2000;
    /** The rest of a sentence is not read. */
    static final int MAX_SENTENCE_CHARS = 1000;
    /** Shorter lines are menus and headings. */
    private static final int MIN_SENTENCE_TOKENS = 5;

    private static final Pattern DIGITS = Pattern.compile("\\p{Nd}+");
    private static final ThreadLocal<BreakIterator> BREAKS =
            ThreadLocal.withInitial(() -> BreakIterator.getWordInstance(ULocale.ROOT));

    /** @param text in lower case, with 0 for each run of digits */
    record Token(String text, boolean capitalised) {}

    /** @param hash shared by sentences that differ only in case, spacing and numbers */
    record Line(long hash, List<Token> tokens) {}

    /** Takes a sentence from each page in turn, and each sentence once. */
    static TextSample of(List<List<String>> pages) {
        List<Line> lines = new ArrayList<>();
        Set<Long> seen = new HashSet<>();
        int rounds = pages.stream().mapToInt(List::size).max().orElse(0);
        int tokens = 0;
        for (int round = 0; round < rounds; round++) {
            for (List<String> page : pages) {
                if (round < page.size() && tokens < MAX_TOKENS) {
                    Line line = line(page.get(round));
                    if (line.tokens.size() >= MIN_SENTENCE_TOKENS && seen.add(line.hash)) {
                        lines.add(line);
                        tokens += line.tokens.size();
                    }
                }
            }
        }
        return new TextSample(lines);
    }

    private static Line line(String sentence) {
        BreakIterator breaks = BREAKS.get();
        breaks.setText(sentence);
        List<Token> tokens = new ArrayList<>();
        StringBuilder all = new StringBuilder();
        for (int start = 0, end = breaks.next();
                end != BreakIterator.DONE && end <= MAX_SENTENCE_CHARS;
                start = end, end = breaks.next()) {
            int first = sentence.codePointAt(start);
            if (!Character.isSpaceChar(first) && !Character.isWhitespace(first)) {
                String text = sentence.substring(start, end).toLowerCase(Locale.ROOT);
                text = Character.isDigit(first) ? DIGITS.matcher(text).replaceAll("0") : text;
                tokens.add(new Token(text, Character.isUpperCase(first)));
                all.append(text);
            }
        }
        return new Line(LongHashSet.of(all.toString()), tokens);
    }

    int tokens() {
        return lines.stream().mapToInt(line -> line.tokens.size()).sum();
    }

    boolean isEnough() {
        return tokens() >= MIN_TOKENS;
    }

    /** Without the sentences that have these hashes. */
    TextSample without(LongPredicate hashes) {
        return new TextSample(
                lines.stream().filter(line -> !hashes.test(line.hash)).toList());
    }
}
