package org.langcrawl.language.training;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.langcrawl.language.model.CharacterModel;
import org.langcrawl.language.model.LanguageModel;
import org.langcrawl.language.model.Rating;
import org.langcrawl.language.model.TextKind;
import org.langcrawl.language.model.TokenizedText;
import org.langcrawl.language.model.Vocabulary;
import org.langcrawl.language.model.WordModel;

/** The lines that one language in one script is to learn from. */
@SuppressWarnings("EnumOrdinal") // Counts by kind are stored in the kinds' order.
public final class TrainingSet {
    /** What a letter of a new word costs in most languages, in nats, and as how many letters that guess counts. */
    private static final double USUAL_NEW_LETTER = 2.4;

    private static final double USUAL_LETTERS = 20;

    /** One file's lines. Its end is held out, so that parallel files hold out the same sentences. */
    public record Part(String source, TextKind kind, List<String> lines) {
        List<String> training() {
            return lines.subList(0, lines.size() - lines.size() / 5);
        }

        public List<String> heldOut() {
            return lines.subList(lines.size() - lines.size() / 5, lines.size());
        }
    }

    private final String id;
    private final List<Part> parts = new ArrayList<>();

    TrainingSet(String id) {
        this.id = id;
    }

    /** The language with these lines learnt too, and not scored. Empty for a new one that has too few. */
    public static Optional<LanguageModel> teach(String id, @Nullable LanguageModel before, List<String> lines) {
        TrainingSet set = new TrainingSet(id);
        set.add("", before == null ? TextKind.EDITED : emptiestKind(before), lines, words -> true);
        if (before == null && set.size() < Trainer.FEWEST_LINES) {
            return Optional.empty();
        }
        LanguageModel taught = set.complete(set.trial(before));
        return Optional.of(
                before == null ? taught : taught.with(before.score).withSentenceHashes(before.sentenceHashes));
    }

    /** There a few lines are not drowned. A new neighbour knows only such lines, and would win on their subject alone. */
    private static TextKind emptiestKind(LanguageModel language) {
        long[] totals = Vocabulary.unpack(language.packedVocabulary).totals();
        return Collections.min(List.of(TextKind.values()), Comparator.comparingLong(kind -> totals[kind.ordinal()]));
    }

    /** Adds a file's lines that are in this script and pass a test. */
    void add(String source, TextKind kind, List<String> file, Predicate<TokenizedText> wanted) {
        int script = LanguageModel.scriptNumber(id);
        parts.add(new Part(
                source,
                kind,
                file.stream()
                        .distinct()
                        .filter(line -> {
                            TokenizedText words = new TokenizedText(line);
                            return words.script() == script && wanted.test(words);
                        })
                        .toList()));
    }

    public List<Part> parts() {
        return parts;
    }

    /** The same language with only some of its files. */
    public TrainingSet only(Predicate<Part> wanted) {
        TrainingSet some = new TrainingSet(id);
        parts.stream().filter(wanted).forEach(some.parts::add);
        return some;
    }

    int size() {
        return parts.stream().mapToInt(part -> part.lines().size()).sum();
    }

    /** Whether there is enough text to take a language from an archive. */
    public boolean isEnough() {
        return size() >= Trainer.FEWEST_LINES
                && parts.stream()
                                .flatMap(part -> part.lines().stream())
                                .mapToLong(String::length)
                                .sum()
                        >= TrainingArchive.FEWEST_CHARACTERS;
    }

    /** The language without its held-out lines, to be scored on them. It adds to what was known before. */
    public LanguageModel trial(@Nullable LanguageModel before) {
        Vocabulary old = before == null ? Vocabulary.EMPTY : Vocabulary.unpack(before.packedVocabulary);
        Vocabulary trial = old.plus(count(false));
        WordModel wordModel = new WordModel(trial, true);
        // What was known weighs as much as its own held-out lines did.
        double letters = before == null ? 0 : before.letters / 5.0;
        double cost = before == null ? 0 : letters * before.letterCost;
        double newLetters = USUAL_LETTERS + letters / 4;
        double newCost = newLetters * (before == null || before.isFormat1() ? USUAL_NEW_LETTER : before.newLetterCost);
        for (Part part : parts) {
            for (String line : part.heldOut()) {
                TokenizedText words = new TokenizedText(line);
                for (int word = 0; word < words.count(); word++) {
                    long rating = wordModel.rate(words, word);
                    cost += Rating.cost(rating, part.kind().ordinal()) / (double) CharacterModel.UNIT;
                    letters += words.length(word) + 1;
                    if (Rating.isNew(rating) && !words.isLikelyName(word)) {
                        newCost += wordModel.spellingCost(rating) / (double) CharacterModel.UNIT;
                        newLetters += words.length(word) + 1;
                    }
                }
            }
        }
        int lines = size() + (before == null ? 0 : before.score.lines());
        return LanguageModel.of(id, lines, trial, cost / letters, newCost / newLetters);
    }

    /** The trial with the held-out lines too, to be kept. */
    LanguageModel complete(LanguageModel trial) {
        Vocabulary all = Vocabulary.unpack(trial.packedVocabulary).plus(count(true));
        return LanguageModel.of(id, trial.score.lines(), all, trial.letterCost, trial.newLetterCost);
    }

    private Map<String, int[]> count(boolean heldOut) {
        Map<String, int[]> counts = new HashMap<>();
        for (Part part : parts) {
            for (String line : heldOut ? part.heldOut() : part.training()) {
                TokenizedText words = new TokenizedText(line);
                for (int word = 0; word < words.count(); word++) {
                    counts.computeIfAbsent(words.text(word), any -> new int[TextKind.COUNT])[
                            part.kind().ordinal()]++;
                }
            }
        }
        return counts;
    }
}
