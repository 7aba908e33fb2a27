package org.langcrawl.language.model;

import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** Finds, in one pass over a text in one language, the stretches whose letters are more like another's. Thread-safe. */
public final class TrigramContrast {
    /** In the classifier's half nats. Three short words of a distant language reach it. */
    private static final int STRETCH = 20;

    /** The languages are too alike if the text's own leads by less than this for each letter. */
    private static final int LEAST_LEAD = 2;

    private static final int SKIPPED = 0;
    private static final int LAST_LETTER = (1 << CharacterModel.BITS) - 1;
    private static final int[] ASCII_CODES =
            IntStream.range(0, 0x80).map(TrigramContrast::code).toArray();

    private final byte[] contrast = new byte[2 * TrigramClassifier.COLUMN_BYTES];
    /** The wanted language's script if the usual one has another, and otherwise -1. */
    private final int otherScript;

    public TrigramContrast(LanguageModel wanted, LanguageModel usual) {
        for (int row = 0; row < contrast.length; row++) {
            contrast[row] = (byte) (TrigramClassifier.weight(wanted, row) - TrigramClassifier.weight(usual, row));
        }
        int script = LanguageModel.scriptNumber(wanted.id());
        otherScript = script == LanguageModel.scriptNumber(usual.id()) ? -1 : script;
    }

    /**
     * Gives the index of a line and a place in it for each such stretch, until {@code found} accepts one.
     *
     * @return whether it accepted none, and the languages are far enough apart for that to mean something
     */
    public boolean findsNone(List<String> lines, BiPredicate<Integer, Integer> found) {
        long lead = 0;
        long letters = 0;
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index);
            Pass pass = new Pass(line);
            while (otherScript >= 0 ? pass.findsScript() : pass.findsStretch()) {
                if (found.test(index, Math.max(0, pass.at - 2))) {
                    return false;
                }
            }
            lead += pass.lead;
            letters += pass.letters;
        }
        return lead >= LEAST_LEAD * letters;
    }

    /** By how much the usual language leads the wanted one for each letter of its own text, in half nats. */
    public static double lead(LanguageModel wanted, LanguageModel usual) {
        double[] shares = IntStream.range(0, 16)
                .mapToDouble(weight -> Math.expm1(weight / (double) TrigramClassifier.STEPS_PER_NAT))
                .toArray();
        double lead = 0;
        double letters = 0;
        for (int row = 0; row < 2 * TrigramClassifier.COLUMN_BYTES; row++) {
            int weight = TrigramClassifier.weight(usual, row);
            lead += shares[weight] * (weight - TrigramClassifier.weight(wanted, row));
            letters += shares[weight];
        }
        return lead / letters;
    }

    /** The way through one line, which stops just after each stretch. */
    private final class Pass {
        private final String line;
        private long window = CharacterModel.EDGE;
        int at;
        int lead;
        int letters;

        Pass(String line) {
            this.line = line;
        }

        boolean findsScript() {
            int run = 0;
            for (; at < line.length() && run < STRETCH; at++) {
                int entry = CharacterFolding.of(line.codePointAt(at));
                run += CharacterFolding.isLetter(entry) && CharacterFolding.script(entry) == otherScript
                        ? STRETCH / 4
                        : 0;
            }
            return run >= STRETCH;
        }

        /** Nearly all the text of a lean crawl passes here, so the end of a word takes no branch. */
        boolean findsStretch() {
            int length = line.length();
            long trigram = window;
            int run = 0;
            int sum = 0;
            int counted = 0;
            int i = at;
            for (; i <= length && run < STRETCH; i++) {
                char c = i < length ? line.charAt(i) : ' ';
                int code = c < ASCII_CODES.length ? ASCII_CODES[c] : code(line.codePointAt(i));
                if (code != SKIPPED) {
                    // All ones if the middle of the trigram is a letter.
                    int inWord = (CharacterModel.EDGE - ((int) trigram & LAST_LETTER)) >> 31;
                    trigram = TrigramClassifier.next(trigram, code);
                    int step = contrast[TrigramClassifier.row(trigram)] & inWord;
                    run += step;
                    run &= ~run >> 31;
                    sum += step;
                    counted -= inWord;
                }
            }
            window = trigram;
            at = i;
            lead -= sum;
            letters += counted;
            return run >= STRETCH;
        }
    }

    private static int code(int c) {
        int entry = CharacterFolding.of(c);
        if (entry == CharacterFolding.IGNORED || entry == CharacterFolding.DECOMPOSED) {
            return SKIPPED;
        }
        return CharacterFolding.isLetter(entry)
                ? CharacterModel.code(CharacterFolding.folded(entry))
                : CharacterModel.EDGE;
    }
}
