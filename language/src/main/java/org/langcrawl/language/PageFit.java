package org.langcrawl.language;

import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.langcrawl.language.model.LanguageModel;
import org.langcrawl.language.model.WordLanguageDetector.Fit;

/**
 * Finds pages in a relative of the target that the model lacks. Each of their sentences may pass for the target, but all
 * are nearest to it and all fit it a little badly, which chance does not explain.
 */
final class PageFit {
    static final int FEWEST_SENTENCES = 4;
    private static final int MOST_SENTENCES = 24;
    private static final int SHORTEST_CHARS = 30;

    // One sentence's log odds count only so far.
    private static final double BEST = -5;
    private static final double WORST = 3;

    /** By how much, in all, the sentences must be worse than {@link #tolerated}. */
    private static final double EVIDENCE = 2;

    /** A first few sentences that are this much better clear the page. */
    private static final double CLEARLY_GOOD = -7;

    private PageFit() {}

    static boolean isPoor(LanguageClassifier classifier, List<Sentence> sentences, LanguageProfile target) {
        List<Sentence> judged = sentences.stream()
                .filter(sentence ->
                        target.matches(sentence) || sentence.language().equals(Detection.UNDETERMINED))
                .filter(sentence -> sentence.text().length() >= SHORTEST_CHARS)
                .toList();
        if (judged.size() < FEWEST_SENTENCES) {
            return false;
        }
        // Most pages end here, after a few sentences.
        DoubleSummaryStatistics excess = excess(classifier, judged, FEWEST_SENTENCES, target);
        if (excess.getSum() > CLEARLY_GOOD && judged.size() > FEWEST_SENTENCES) {
            excess = excess(classifier, judged, Math.min(MOST_SENTENCES, judged.size()), target);
        }
        return excess.getCount() >= FEWEST_SENTENCES && excess.getSum() >= EVIDENCE;
    }

    /** Over an even sample, for the target that is nearest to most of it. */
    private static DoubleSummaryStatistics excess(
            LanguageClassifier classifier, List<Sentence> judged, int sampled, LanguageProfile target) {
        Map<String, DoubleSummaryStatistics> excess = new HashMap<>();
        for (int i = 0; i < sampled; i++) {
            classifier
                    .fit(judged.get(i * judged.size() / sampled).text())
                    .filter(fit ->
                            target.matches(fit.language().code(), fit.language().script()))
                    .ifPresent(fit -> excess.computeIfAbsent(fit.language().id(), any -> new DoubleSummaryStatistics())
                            .accept(excess(fit)));
        }
        return excess.values().stream()
                .max(Comparator.comparingLong(DoubleSummaryStatistics::getCount))
                .orElseGet(DoubleSummaryStatistics::new);
    }

    private static double excess(Fit fit) {
        return Math.max(BEST, Math.min(WORST, fit.misfit())) - tolerated(fit.language());
    }

    /** The mean misfit that a language's own pages seldom pass. One that was learnt from little text fits its own badly. */
    private static double tolerated(LanguageModel language) {
        return language.letters > 250_000 ? -1.5 : language.letters > 50_000 ? -0.7 : 0;
    }
}
