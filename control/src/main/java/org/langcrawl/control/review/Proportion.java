package org.langcrawl.control.review;

import java.util.List;
import org.langcrawl.common.TextFormat;
import org.langcrawl.control.folder.Answer;
import org.langcrawl.language.LanguageProfile;

/** How many of a random sample were judged right, with Wilson's 95% interval for the whole. */
public record Proportion(long right, long judged) {
    private static final double Z = 1.96;

    /** The corpus's precision, by the answers that were drawn at random. */
    public static Proportion precision(List<Answer> answers, LanguageProfile target) {
        List<Answer> sample = answers.stream().filter(Answer::random).toList();
        long right = sample.stream()
                .filter(answer -> target.inAnyScript()
                        .find(one -> one.matches(answer.label(), "") && one.matches(answer.language(), ""))
                        .isPresent())
                .count();
        return new Proportion(right, sample.size());
    }

    public double lowest() {
        return bound(-1);
    }

    public double highest() {
        return bound(1);
    }

    private double bound(int sign) {
        double spread = Z * Math.sqrt((double) right * (judged - right) / judged + Z * Z / 4);
        return Math.max(0, Math.min(1, (right + Z * Z / 2 + sign * spread) / (judged + Z * Z)));
    }

    /** Such as "94.0% (47 of 50; 95% interval 83% to 98%)". The interval is rounded outwards. */
    @Override
    public String toString() {
        return TextFormat.format(
                "%.1f%% (%,d of %,d; 95%% interval %.0f%% to %.0f%%)",
                100.0 * right / judged, right, judged, Math.floor(100 * lowest()), Math.ceil(100 * highest()));
    }
}
