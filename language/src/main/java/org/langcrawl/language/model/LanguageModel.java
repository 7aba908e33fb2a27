package org.langcrawl.language.model;

import com.ibm.icu.lang.UScript;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.langcrawl.language.codes.Scripts;

/** What a model holds about one language in one script. */
public final class LanguageModel {
    public static final String LENDER = "eng-Latn";

    private static final double PRIOR = 1.5;

    /** In nats a letter, for each factor of e by which its training text falls short. */
    private static final double SMALL_SAMPLE_DISCOUNT = 0.1;

    /** The least a letter of unfamiliar text costs, in nats. */
    private static final double CHEAPEST_LETTER = 1.3;

    /** From this many letters on, a language counts as well taught. */
    private static final double AMPLE_LETTERS = 100_000;

    /** Whoever teaches a language expects to meet it, so each taught sentence adds this to its {@link #standing}. */
    private static final long LETTERS_A_TAUGHT_SENTENCE = 3000;

    /** About that of the best-taught languages. */
    private static final long HIGHEST_TAUGHT_STANDING = 1_000_000;

    public final LanguageScore score;

    /** How many letters it was taught from. */
    public final long letters;

    /** The mean cost of a letter in its held-out lines, in nats. */
    public final double letterCost;

    /** The same for the letters of new words alone. It is 0 for a language from a file of format 1. */
    public final double newLetterCost;

    /** Whether every language of its script borrows its words. */
    final boolean isLender;

    /** What to expect of text from elsewhere: a small or uniform sample flatters its own held-out lines. */
    final double usualLetterCost;

    public final byte[] packedVocabulary;
    final byte[] trigrams;

    /** Sorted hashes of the sentences that a user taught it, so that none is counted twice. */
    public final long[] sentenceHashes;

    /** How much of it to expect, in letters. Languages with more text to learn from have more on the web too. */
    final long standing;

    /** The cost of choosing it at all. */
    final int prior;

    /** What each letter is let off, since little training text makes a language's own new text look unlikely. */
    final double letterDiscount;

    private final String code;
    private final String script;
    private volatile @Nullable WordModel wordModel;

    LanguageModel(
            LanguageScore score,
            long letters,
            double letterCost,
            double newLetterCost,
            byte[] packedVocabulary,
            byte[] trigrams,
            long[] sentenceHashes) {
        this.score = score;
        this.code = score.id().substring(0, 3);
        this.script = score.id().substring(4);
        this.letters = letters;
        this.letterCost = letterCost;
        this.newLetterCost = newLetterCost;
        this.isLender = score.id().equals(LENDER);
        this.usualLetterCost = Math.max(letterCost, CHEAPEST_LETTER) * (1 + 20 / Math.sqrt((double) letters));
        this.packedVocabulary = packedVocabulary;
        this.trigrams = trigrams;
        this.sentenceHashes = sentenceHashes;
        long taught = newLetterCost == 0 ? 0 : LETTERS_A_TAUGHT_SENTENCE * sentenceHashes.length;
        this.standing = Math.max(letters, Math.min(HIGHEST_TAUGHT_STANDING, letters + taught));
        this.prior = CharacterModel.units(-PRIOR * Math.log((double) standing));
        this.letterDiscount =
                SMALL_SAMPLE_DISCOUNT * CharacterModel.UNIT * Math.max(0, Math.log(AMPLE_LETTERS / letters));
    }

    public static LanguageModel of(
            String id, int lines, Vocabulary vocabulary, double letterCost, double newLetterCost) {
        long letters = 0;
        for (int i = 0; i < vocabulary.words().size(); i++) {
            letters += (long) vocabulary.words().get(i).length * vocabulary.count(i);
        }
        LanguageScore unscored = new LanguageScore(id, lines, 0, 0, 0, List.of(), List.of());
        return new LanguageModel(
                unscored,
                letters,
                letterCost,
                newLetterCost,
                vocabulary.pack(),
                TrigramClassifier.column(vocabulary),
                new long[0]);
    }

    public LanguageModel with(LanguageScore newScore) {
        return new LanguageModel(
                newScore, letters, letterCost, newLetterCost, packedVocabulary, trigrams, sentenceHashes);
    }

    public LanguageModel withSentenceHashes(long[] hashes) {
        return new LanguageModel(score, letters, letterCost, newLetterCost, packedVocabulary, trigrams, hashes);
    }

    public boolean isFormat1() {
        return newLetterCost == 0;
    }

    public String id() {
        return score.id();
    }

    public String code() {
        return code;
    }

    public String script() {
        return script;
    }

    /** ICU's number for the script that {@link TokenizedText} finds in its text. */
    public static int scriptNumber(String id) {
        return UScript.getCodeFromName(Scripts.family(id.substring(4)));
    }

    /** Made on first use, in milliseconds. A race makes the same one twice. */
    public WordModel wordModel() {
        WordModel built = wordModel;
        if (built == null) {
            built = PrebuiltWordModels.OF_PROCESS.find(this).orElseGet(this::buildWordModel);
            wordModel = built;
        }
        return built;
    }

    WordModel buildWordModel() {
        return new WordModel(Vocabulary.unpack(packedVocabulary), !isFormat1());
    }
}
