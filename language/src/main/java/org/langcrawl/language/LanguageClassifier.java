package org.langcrawl.language;

import java.util.List;
import java.util.Optional;
import opennlp.tools.langdetect.Language;
import org.langcrawl.language.model.LanguageModel;
import org.langcrawl.language.model.WordLanguageDetector.Fit;

/** A model of either file format, in the terms that {@link Detector} and {@link ContextSmoother} work in. Thread-safe. */
interface LanguageClassifier {
    /**
     * Labels such as {@code mri-Latn} and {@code und-Zyyy}, likeliest first and never none, with probabilities that can
     * be weighed against a prior. Unlikely ones may be left out, unless they are {@code expected}.
     */
    Language[] rank(String text, List<String> expected);

    /** As {@link #rank}, for a sentence that has no others of its language beside it. */
    default Language[] rankAlone(String text) {
        return rank(text, List.of());
    }

    /** As {@link #rank}, for a sentence among others with the {@code usual} label. It may try that label alone. */
    default Language[] rankAmong(String text, String usual) {
        return rank(text, List.of());
    }

    /** Whether {@link #rankAlone} asks more of this label than {@link #rank} does. */
    default boolean isThin(String label) {
        return false;
    }

    /** False if a quick look shows that the text is in another language than the target. */
    default boolean mayBe(String text, LanguageProfile target) {
        return true;
    }

    /** How well prose fits its nearest language, if the model can tell. */
    default Optional<Fit> fit(String text) {
        return Optional.empty();
    }

    /** Whether a speaker has given this very text its label, which no context then changes. */
    default boolean isCorrected(String text) {
        return false;
    }

    boolean knows(LanguageProfile target);

    /** The model's weak spots for this target, one line each. */
    List<String> warnings(LanguageProfile target);

    /** What {@code train} put in the model. Empty for a model from elsewhere. */
    List<LanguageModel> trainedLanguages();
}
