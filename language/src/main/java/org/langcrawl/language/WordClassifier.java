package org.langcrawl.language;

import java.util.List;
import java.util.Optional;
import opennlp.tools.langdetect.Language;
import org.langcrawl.language.model.LanguageModel;
import org.langcrawl.language.model.WordLanguageDetector;

/** The default model, or one from {@code train}. */
record WordClassifier(WordLanguageDetector detector) implements LanguageClassifier {
    @Override
    public Language[] rank(String text, List<String> expected) {
        return detector.predictLanguages(text, expected);
    }

    @Override
    public Language[] rankAlone(String text) {
        return detector.predictLanguages(text);
    }

    @Override
    public Language[] rankAmong(String text, String usual) {
        return detector.predictAmong(text, usual);
    }

    @Override
    public boolean isThin(String label) {
        return detector.isThin(label);
    }

    @Override
    public boolean mayBe(String text, LanguageProfile target) {
        return detector.mayBe(text, language -> target.matches(language.code(), language.script()));
    }

    @Override
    public Optional<WordLanguageDetector.Fit> fit(String text) {
        return detector.fit(text);
    }

    @Override
    public boolean knows(LanguageProfile target) {
        return detector.languages().stream().anyMatch(language -> target.matches(language.code(), language.script()));
    }

    @Override
    public List<String> warnings(LanguageProfile target) {
        return ModelWarnings.of(detector.languages(), target);
    }

    @Override
    public List<LanguageModel> trainedLanguages() {
        return detector.languages();
    }
}
