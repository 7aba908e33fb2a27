package org.langcrawl.language;

import com.ibm.icu.lang.UScript;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import opennlp.tools.langdetect.Language;
import org.langcrawl.language.model.LanguageModel;
import org.langcrawl.language.model.TokenizedText;
import org.langcrawl.language.model.WordLanguageDetector;
import org.langcrawl.language.training.TrainingSet;

/** A model with a speaker's corrections: it has learnt from them, and gives their sentences the speaker's label. */
record CorrectedClassifier(LanguageClassifier taught, Map<String, Language> labels) implements LanguageClassifier {
    /** A model that is not ours cannot learn, and only gives the labels. */
    static CorrectedClassifier of(LanguageClassifier base, List<Correction> corrections) {
        Map<String, LanguageModel> languages = new TreeMap<>();
        base.trainedLanguages().forEach(language -> languages.put(language.id(), language));
        Map<String, Language> labels = new LinkedHashMap<>();
        corrections.forEach(correction -> labels.put(correction.text(), new Language(id(correction, languages), 1)));
        if (languages.isEmpty()) {
            return new CorrectedClassifier(base, labels);
        }
        Map<String, List<String>> sentences = new TreeMap<>();
        labels.forEach((text, label) -> sentences
                .computeIfAbsent(label.getLang(), any -> new ArrayList<>())
                .add(text));
        sentences.keySet().removeIf(id -> id.startsWith(Detection.UNDETERMINED));
        sentences.forEach((id, lines) ->
                TrainingSet.teach(id, languages.get(id), lines).ifPresent(language -> languages.put(id, language)));
        return new CorrectedClassifier(
                new WordClassifier(new WordLanguageDetector(List.copyOf(languages.values()))), labels);
    }

    /** The model's own label for the language in this script. */
    private static String id(Correction correction, Map<String, LanguageModel> languages) {
        int script = new TokenizedText(correction.text()).script();
        String code = correction.language();
        return languages.keySet().stream()
                .filter(id -> id.startsWith(code) && LanguageModel.scriptNumber(id) == script)
                .findFirst()
                .orElse(code + "-" + UScript.getShortName(script));
    }

    @Override
    public Language[] rank(String text, List<String> expected) {
        Language label = labels.get(text);
        return label == null ? taught.rank(text, expected) : new Language[] {label};
    }

    @Override
    public Language[] rankAlone(String text) {
        return isCorrected(text) ? rank(text, List.of()) : taught.rankAlone(text);
    }

    @Override
    public Language[] rankAmong(String text, String usual) {
        return isCorrected(text) ? rank(text, List.of()) : taught.rankAmong(text, usual);
    }

    @Override
    public boolean isThin(String label) {
        return taught.isThin(label);
    }

    @Override
    public boolean mayBe(String text, LanguageProfile target) {
        Language label = labels.get(text);
        if (label == null) {
            return taught.mayBe(text, target);
        }
        Detection given = Detection.of(label);
        return target.matches(given.language(), given.script());
    }

    @Override
    public boolean isCorrected(String text) {
        return labels.containsKey(text);
    }

    @Override
    public Optional<WordLanguageDetector.Fit> fit(String text) {
        return labels.containsKey(text) ? Optional.empty() : taught.fit(text);
    }

    @Override
    public boolean knows(LanguageProfile target) {
        return taught.knows(target);
    }

    @Override
    public List<String> warnings(LanguageProfile target) {
        return taught.warnings(target);
    }

    @Override
    public List<LanguageModel> trainedLanguages() {
        return taught.trainedLanguages();
    }
}
