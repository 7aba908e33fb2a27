package org.langcrawl.language.training;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.langcrawl.language.Detection;
import org.langcrawl.language.model.LanguageModel;
import org.langcrawl.language.model.LanguageScore;
import org.langcrawl.language.model.LanguageScore.Confusion;
import org.langcrawl.language.model.LanguageScore.KindScore;
import org.langcrawl.language.model.TextKind;
import org.langcrawl.language.model.Vocabulary;
import org.langcrawl.language.model.WordLanguageDetector;

/** Scores languages on text they have not learnt from. Every language weighs the same, however many lines it has. */
final class Evaluator {
    private static final int CONFUSIONS_KEPT = 5;
    private static final int DRAWN_LINES = 100;
    private static final int WORDS_A_LINE = 12;

    private final List<LanguageModel> candidates = new ArrayList<>();
    private final Map<String, Map<TextKind, List<String>>> testLines = new TreeMap<>();

    /** For each language and script, the share of its lines that got each code. */
    private final Map<String, Map<String, Double>> predictions = new TreeMap<>();

    /** The same within each kind. */
    private final Map<TextKind, Map<String, Map<String, Double>>> predictionsByKind = new EnumMap<>(TextKind.class);

    void add(LanguageModel language, List<TrainingSet.Part> parts) {
        Map<TextKind, List<String>> heldOut = new EnumMap<>(TextKind.class);
        for (TrainingSet.Part part : parts) {
            part.heldOut()
                    .forEach(line -> heldOut.computeIfAbsent(part.kind(), any -> new ArrayList<>())
                            .add(line));
        }
        candidates.add(language);
        testLines.put(language.id(), heldOut);
    }

    /** Adds a language whose text is gone: words are drawn out of its counts, and dealt into lines. */
    void addWithoutText(LanguageModel language) {
        Vocabulary vocabulary = Vocabulary.unpack(language.packedVocabulary);
        double chance = Math.min(0.2, (double) DRAWN_LINES * WORDS_A_LINE / (double) vocabulary.total());
        Random random = new Random(language.id().hashCode());
        List<String> drawn = new ArrayList<>();
        Vocabulary rest = new Vocabulary(new ArrayList<>(), new ArrayList<>());
        for (int i = 0; i < vocabulary.words().size(); i++) {
            int[] word = vocabulary.words().get(i);
            int[] left = vocabulary.countsByKind().get(i).clone();
            for (int kind = 0; kind < left.length; kind++) {
                for (int n = left[kind]; n > 0; n--) {
                    if (random.nextDouble() < chance) {
                        drawn.add(new String(word, 0, word.length));
                        left[kind]--;
                    }
                }
            }
            if (Arrays.stream(left).sum() > 0) {
                rest.words().add(word);
                rest.countsByKind().add(left);
            }
        }
        Collections.shuffle(drawn, random);
        List<String> lines = new ArrayList<>();
        for (int end = WORDS_A_LINE; end <= drawn.size(); end += WORDS_A_LINE) {
            lines.add(String.join(" ", drawn.subList(end - WORDS_A_LINE, end)));
        }
        candidates.add(LanguageModel.of(
                        language.id(), language.score.lines(), rest, language.letterCost, language.newLetterCost)
                .withSentenceHashes(language.sentenceHashes));
        testLines.put(language.id(), Map.of(TextKind.EDITED, lines));
    }

    void evaluate() {
        WordLanguageDetector detector = new WordLanguageDetector(candidates);
        testLines.forEach((id, kinds) -> {
            Map<String, Double> shares = new HashMap<>();
            int all = heldOut(id);
            kinds.forEach((kind, lines) -> {
                Map<String, Double> sharesOfKind = new HashMap<>();
                for (String line : lines) {
                    String code = Detection.of(detector.predictLanguages(line, List.of())[0])
                            .language();
                    shares.merge(code, 1.0 / all, Double::sum);
                    sharesOfKind.merge(code, 1.0 / lines.size(), Double::sum);
                }
                predictionsByKind.computeIfAbsent(kind, any -> new TreeMap<>()).put(id, sharesOfKind);
            });
            predictions.put(id, shares);
        });
    }

    private int heldOut(String id) {
        return testLines.getOrDefault(id, Map.of()).values().stream()
                .mapToInt(List::size)
                .sum();
    }

    LanguageScore score(LanguageModel language) {
        List<KindScore> kinds = new ArrayList<>();
        testLines.getOrDefault(language.id(), Map.of()).forEach((kind, lines) -> {
            Map<String, Map<String, Double>> ofKind = predictionsByKind.getOrDefault(kind, Map.of());
            double recall = recall(language, ofKind);
            kinds.add(new KindScore(kind, lines.size(), precision(recall, confusions(language, ofKind)), recall));
        });
        List<Confusion> confusions = confusions(language, predictions);
        double recall = recall(language, predictions);
        return new LanguageScore(
                language.id(),
                language.score.lines(),
                heldOut(language.id()),
                precision(recall, confusions),
                recall,
                confusions.stream().limit(CONFUSIONS_KEPT).toList(),
                List.copyOf(kinds));
    }

    private static double recall(LanguageModel language, Map<String, Map<String, Double>> predictions) {
        return predictions.getOrDefault(language.id(), Map.of()).getOrDefault(language.code(), 0.0);
    }

    private static double precision(double recall, List<Confusion> confusions) {
        double wrong = confusions.stream().mapToDouble(Confusion::gained).sum();
        return recall == 0 ? 0 : recall / (recall + wrong);
    }

    /** Worst first. */
    private static List<Confusion> confusions(LanguageModel language, Map<String, Map<String, Double>> predictions) {
        Map<String, Double> lost = new TreeMap<>(predictions.getOrDefault(language.id(), Map.of()));
        Map<String, Double> gained = new TreeMap<>();
        predictions.forEach((id, shares) -> {
            Double share = shares.get(language.code());
            if (share != null && LanguageModel.scriptNumber(id) == LanguageModel.scriptNumber(language.id())) {
                gained.merge(id.substring(0, 3), share, Math::max);
                lost.putIfAbsent(id.substring(0, 3), 0.0);
            }
        });
        lost.remove(language.code());
        lost.remove(Detection.UNDETERMINED);
        return lost.entrySet().stream()
                .map(other -> new Confusion(other.getKey(), other.getValue(), gained.getOrDefault(other.getKey(), 0.0)))
                .sorted(Comparator.comparingDouble(confusion -> -confusion.lost() - confusion.gained()))
                .toList();
    }
}
