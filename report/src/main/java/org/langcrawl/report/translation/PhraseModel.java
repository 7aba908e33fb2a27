package org.langcrawl.report.translation;

import com.google.common.collect.Comparators;
import com.google.common.math.Quantiles;
import com.google.common.primitives.Longs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A weight for each phrase, by which its rate in a text speaks for machine translation or against it. Rates, unlike
 * counts, do not depend on a sample's size. That matters since convicted sites are parked early, and so are small.
 */
final class PhraseModel {
    /** A phrase that fewer sites use is a habit of theirs. */
    private static final int MIN_SITES = 3;
    /** The same among many examples, which keeps the model small. */
    private static final int EXAMPLES_PER_SITE = 30;
    /** A phrase counts up to this many times its usual number, and this many more, so that a template cannot decide. */
    private static final int MAX_EXCESS = 3;

    private static final double RULING_WEIGHT = 4;
    private static final double MIN_TRUST = 0.02;
    private static final int PHRASES_SHOWN = 5;

    private final Vocabulary vocabulary;
    private final long[] phrases;
    /** Each phrase's mean rate in the examples. */
    private final double[] usual;

    private final double[] weights;
    private final double constant;

    /** @param score about 1 for a text like the translated examples, and -1 for one like the human ones */
    record Reading(double score, List<String> translatedPhrases, List<String> humanPhrases) {}

    /** A text's phrases by their places in {@link #phrases}, each with its rate over the root of the usual rate. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Features(int[] places, double[] values) {
        double dot(double[] dense) {
            double sum = 0;
            for (int at = 0; at < places.length; at++) {
                sum += values[at] * dense[places[at]];
            }
            return sum;
        }

        void addTo(double[] dense, double factor) {
            for (int at = 0; at < places.length; at++) {
                dense[places[at]] += factor * values[at];
            }
        }
    }

    private record Pull(long phrase, double strength) {}

    PhraseModel(List<Example> examples) {
        vocabulary = new Vocabulary(examples.stream()
                .filter(example -> !example.translated())
                .map(Example::text)
                .toList());
        List<PhraseCounts> counts =
                examples.stream().map(example -> count(example.text())).toList();
        long[] all = Longs.concat(counts.stream().map(PhraseCounts::phrases).toArray(long[][]::new));
        Arrays.sort(all);
        phrases = PhraseCounts.of(all, Math.max(MIN_SITES, examples.size() / EXAMPLES_PER_SITE))
                .phrases();
        usual = new double[phrases.length];
        List<Features> rows = counts.stream().map(this::known).toList();
        for (int at = 0; at < rows.size(); at++) {
            rows.get(at).addTo(usual, 1.0 / examples.get(at).text().tokens() / examples.size());
        }
        for (int at = 0; at < rows.size(); at++) {
            scale(rows.get(at), examples.get(at).text().tokens());
        }
        Ridge fit = fit(examples, similarities(rows));
        weights = new double[phrases.length];
        for (int at = 0; at < rows.size(); at++) {
            rows.get(at).addTo(weights, fit.coefficients()[at]);
        }
        constant = fit.constant();
    }

    private PhraseCounts count(TextSample text) {
        return PhraseCounts.of(vocabulary.phrases(text), 1);
    }

    /** The plain counts of the phrases that have a weight. */
    private Features known(PhraseCounts text) {
        int[] places = new int[text.phrases().length];
        double[] values = new double[places.length];
        int size = 0;
        for (int at = 0; at < places.length; at++) {
            int place = Arrays.binarySearch(phrases, text.phrases()[at]);
            if (place >= 0) {
                places[size] = place;
                values[size++] = text.counts()[at];
            }
        }
        return new Features(Arrays.copyOf(places, size), Arrays.copyOf(values, size));
    }

    /** Turns plain counts into features, in place. */
    private void scale(Features known, int tokens) {
        Arrays.setAll(known.values, at -> {
            double rate = usual[known.places[at]];
            return Math.min(known.values[at], MAX_EXCESS * (rate * tokens + 1)) / tokens / Math.sqrt(rate);
        });
    }

    private double[][] similarities(List<Features> rows) {
        double[][] similarity = new double[rows.size()][rows.size()];
        double[] dense = new double[phrases.length];
        for (int row = 0; row < rows.size(); row++) {
            Arrays.fill(dense, 0);
            rows.get(row).addTo(dense, 1);
            for (int other = 0; other <= row; other++) {
                similarity[row][other] = rows.get(other).dot(dense);
                similarity[other][row] = similarity[row][other];
            }
        }
        return similarity;
    }

    /** Unmarked translations hide among the presumed human sites. So a first fit finds them, and a second heeds them less. */
    private static Ridge fit(List<Example> examples, double[][] similarity) {
        double[] targets = examples.stream()
                .mapToDouble(example -> example.translated() ? 1 : -1)
                .toArray();
        double[] trust = examples.stream()
                .mapToDouble(example -> example.ruled() ? RULING_WEIGHT : 1)
                .toArray();
        double[] heldOut =
                Ridge.fit(similarity, targets, balanced(trust, targets)).heldOut();
        double human = median(heldOut, targets, -1);
        double gap = median(heldOut, targets, 1) - human;
        for (int at = 0; at < trust.length; at++) {
            if (gap > 0 && targets[at] < 0 && !examples.get(at).ruled()) {
                double way = Math.max(0, Math.min(1, (heldOut[at] - human) / gap));
                trust[at] = Math.max(MIN_TRUST, 1 - way * way);
            }
        }
        return Ridge.fit(similarity, targets, balanced(trust, targets));
    }

    private static double median(double[] scores, double[] targets, double target) {
        double[] own = IntStream.range(0, scores.length)
                .filter(at -> targets[at] == target)
                .mapToDouble(at -> scores[at])
                .toArray();
        return own.length == 0 ? 0 : Quantiles.median().computeInPlace(own);
    }

    /** Gives the two kinds the same weight in all, so that a score does not depend on how many there are of each. */
    private static double[] balanced(double[] trust, double[] targets) {
        double[] sums = new double[2];
        for (int at = 0; at < trust.length; at++) {
            sums[targets[at] > 0 ? 1 : 0] += trust[at];
        }
        return IntStream.range(0, trust.length)
                .mapToDouble(at -> trust[at] * trust.length / 2 / sums[targets[at] > 0 ? 1 : 0])
                .toArray();
    }

    Reading read(TextSample text) {
        Features features = known(count(text));
        scale(features, text.tokens());
        List<Pull> pulls = new ArrayList<>();
        for (int at = 0; at < features.places.length; at++) {
            int place = features.places[at];
            double excess = features.values[at] - Math.sqrt(usual[place]);
            if (excess > 0 && Vocabulary.hasText(phrases[place])) {
                pulls.add(new Pull(phrases[place], excess * weights[place]));
            }
        }
        return new Reading(features.dot(weights) + constant, strongest(pulls, 1), strongest(pulls, -1));
    }

    private List<String> strongest(List<Pull> pulls, int sign) {
        Comparator<Pull> order =
                Comparator.<Pull>comparingDouble(pull -> sign * pull.strength).thenComparingLong(Pull::phrase);
        return pulls.stream()
                .filter(pull -> sign * pull.strength > 0)
                .collect(Comparators.greatest(PHRASES_SHOWN, order))
                .stream()
                .map(pull -> vocabulary.spell(pull.phrase))
                .toList();
    }
}
