package org.langcrawl.report.translation;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.langcrawl.report.LongHashSet;

/**
 * One language's models. The examples are dealt into folds by domain, and each fold's model learns from all the others.
 * So every site can be scored by a model that has seen neither its domain nor its sentences.
 */
final class FoldedModel {
    static final int MIN_TRANSLATED = 3;
    static final int MIN_HUMAN = 5;
    /** A few examples need many folds, so that each model misses few of them. Many examples can do with fewer. */
    private static final int FOLDS = 10;

    private static final int FOLDS_OF_MANY = 4;
    private static final int MANY = 100;

    private final Map<String, Integer> foldOfDomain = new HashMap<>();
    private final Map<Long, Integer> foldOfSentence = new HashMap<>();
    private final List<PhraseModel> models;
    private final Calibration calibration;
    private final double separation;

    record Score(double likelihood, int sentences, PhraseModel.Reading reading) {}

    /** It needs {@link #MIN_TRANSLATED} and {@link #MIN_HUMAN} domains. */
    FoldedModel(List<Example> examples) {
        int folds = examples.size() > MANY ? FOLDS_OF_MANY : FOLDS;
        // One kind is dealt after the other, so that each fold has its share of both.
        for (Example example : examples.stream()
                .sorted(Comparator.comparing(Example::translated).thenComparing(Example::domain))
                .toList()) {
            foldOfDomain.putIfAbsent(example.domain(), foldOfDomain.size() % folds);
            example.text().lines().forEach(line -> foldOfSentence.put(line.hash(), fold(example)));
        }
        models = IntStream.range(0, Math.min(folds, foldOfDomain.size()))
                .mapToObj(fold -> new PhraseModel(examples.stream()
                        .filter(example -> fold(example) != fold)
                        .toList()))
                .toList();
        List<Double> translated = new ArrayList<>();
        List<Double> human = new ArrayList<>();
        for (Example example : examples) {
            (example.translated() ? translated : human)
                    .add(models.get(fold(example)).read(example.text()).score());
        }
        calibration = Calibration.of(translated, human);
        separation = translated.stream()
                .flatMapToDouble(one -> human.stream().mapToDouble(other -> (Math.signum(one - other) + 1) / 2))
                .average()
                .orElseThrow();
    }

    private int fold(Example example) {
        return foldOfDomain.getOrDefault(example.domain(), 0);
    }

    /** How often a translated example scores above a human one, both held out. A half is chance. */
    double separation() {
        return separation;
    }

    /** Empty if it has too little text that the model has not learnt from. */
    Optional<Score> score(String domain, TextSample text) {
        int fold = foldOfDomain.getOrDefault(domain, foldOfCopy(domain, text));
        TextSample unseen = text.without(hash -> foldOfSentence.getOrDefault(hash, fold) != fold);
        if (!unseen.isEnough()) {
            return Optional.empty();
        }
        PhraseModel.Reading reading = models.get(fold).read(unseen);
        return Optional.of(new Score(
                calibration.likelihood(reading.score(), unseen.tokens()),
                unseen.lines().size(),
                reading));
    }

    /** The fold that has most of its sentences, as a mirror's original does. If none has any, its name decides. */
    private int foldOfCopy(String domain, TextSample text) {
        int[] shared = new int[models.size()];
        int best = Math.floorMod(LongHashSet.of(domain), models.size());
        for (TextSample.Line line : text.lines()) {
            Integer fold = foldOfSentence.get(line.hash());
            if (fold != null && ++shared[fold] > shared[best]) {
                best = fold;
            }
        }
        return best;
    }
}
