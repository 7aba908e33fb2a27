package org.langcrawl.report.translation;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.TextFormat;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.store.Store;
import org.langcrawl.store.records.Site;

/**
 * Scores sites in one language. Its methods take a store and sites with that language as their target.
 *
 * @param model null if there is too little to learn from
 * @param translated the number of such sites that it learnt from, or had
 * @param ruled how many of all those the user has ruled on
 */
record LanguageScorer(LanguageProfile language, @Nullable FoldedModel model, long translated, long human, long ruled) {
    private static final TranslationScore TOO_SHORT =
            TranslationScore.none("Too little usable text of its own was found in the language.");
    private static final TranslationScore MISDETECTED = TranslationScore.none("It was ruled misdetected.");

    static LanguageScorer learn(Store store, LanguageProfile language, ExampleChooser chooser) {
        if (chooser.hasTooFew()) {
            return new LanguageScorer(language, null, chooser.translatedSites(), chooser.humanSites(), 0);
        }
        List<Example> examples = chooser.read(new SampleReader(store, language));
        long translatedDomains = domains(examples, true);
        long humanDomains = domains(examples, false);
        if (translatedDomains < FoldedModel.MIN_TRANSLATED || humanDomains < FoldedModel.MIN_HUMAN) {
            return new LanguageScorer(language, null, translatedDomains, humanDomains, 0);
        }
        long translated = examples.stream().filter(Example::translated).count();
        return new LanguageScorer(
                language,
                new FoldedModel(examples),
                translated,
                examples.size() - translated,
                examples.stream().filter(Example::ruled).count());
    }

    private static long domains(List<Example> examples, boolean translated) {
        return examples.stream()
                .filter(example -> example.translated() == translated)
                .map(Example::domain)
                .distinct()
                .count();
    }

    /** What it learnt from and how well, or what it lacks. */
    String summary() {
        return model == null
                ? TextFormat.format(
                        "Too little to learn from in %s: it takes %d machine-translated and %d human sites, each with"
                                + " a domain and some paragraphs of its own, and there are at most %d and %d.",
                        language.name(), FoldedModel.MIN_TRANSLATED, FoldedModel.MIN_HUMAN, translated, human)
                : TextFormat.format(
                        "Learnt in %s from %d machine-translated and %d human sites, %d of them ruled by you. Held out,"
                                + " a translated one scores above a human one %.0f%% of the time; 50%% is chance.",
                        language.name(), translated, human, ruled, 100 * model.separation());
    }

    /** Adds a score for each site, by its name. */
    void score(Store store, List<Site> sites, Map<String, TranslationScore> scores) {
        String summary = summary();
        for (Site site : sites) {
            boolean lacksModel = model == null && SampleReader.mayHaveEnough(site);
            scores.put(site.site(), lacksModel ? TranslationScore.none(summary) : unread(site));
        }
        FoldedModel learnt = model;
        if (learnt != null) {
            new SampleReader(store, language)
                    .read(
                            sites.stream().filter(SampleReader::mayHaveEnough).toList(),
                            (site, text) -> learnt.score(site.domain(), text)
                                    .ifPresent(score -> scores.put(site.site(), described(score, summary))));
        }
    }

    /** For a site that has no text to score. */
    static TranslationScore unread(Site site) {
        return site.misdetected() ? MISDETECTED : TOO_SHORT;
    }

    private static TranslationScore described(FoldedModel.Score score, String summary) {
        return new TranslationScore(
                score.likelihood(),
                score.reading().translatedPhrases(),
                score.reading().humanPhrases(),
                "From " + TextFormat.count(score.sentences(), "sentence") + ". " + summary);
    }
}
