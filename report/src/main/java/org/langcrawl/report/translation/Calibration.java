package org.langcrawl.report.translation;

import com.google.common.math.Quantiles;
import java.util.List;
import java.util.stream.Stream;

/**
 * Turns a score into a likelihood, by where the examples of each kind fall when they are held out. It takes each kind
 * as a bell curve, and both as equally common. Medians keep the translations among the human examples from blurring it.
 */
record Calibration(double middle, double slope) {
    /** The standard deviation of a bell curve, in median absolute deviations. */
    private static final double DEVIATIONS = 1.4826;
    /** A variance that is added, shared among the examples, so that a few of them cannot give certainty. */
    private static final double DOUBT = 0.2;
    /** Scores that tell the kinds apart no better than chance still keep their order, close to a half. */
    private static final double MIN_SLOPE = 0.1;
    /** A sample of this many tokens is believed half as much as an endless one. */
    private static final double HALF_BELIEVED = 200;

    static Calibration of(List<Double> translated, List<Double> human) {
        double high = Quantiles.median().compute(translated);
        double low = Quantiles.median().compute(human);
        double deviation = DEVIATIONS
                * Quantiles.median()
                        .compute(Stream.concat(
                                        translated.stream().map(score -> Math.abs(score - high)),
                                        human.stream().map(score -> Math.abs(score - low)))
                                .toList());
        double variance = deviation * deviation + DOUBT / Math.min(translated.size(), human.size());
        return new Calibration((high + low) / 2, Math.max(MIN_SLOPE, (high - low) / variance));
    }

    /** To four decimal places. */
    double likelihood(double score, int tokens) {
        double logOdds = slope * (score - middle) * tokens / (tokens + HALF_BELIEVED);
        return Math.round(10_000 / (1 + StrictMath.exp(-logOdds))) / 10_000.0;
    }
}
