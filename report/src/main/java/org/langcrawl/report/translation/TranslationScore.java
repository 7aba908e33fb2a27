package org.langcrawl.report.translation;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How much a site's text reads like the crawl's machine-translated sites. {@code export sites} has these fields.
 *
 * @param translationLikelihood from 0 to 1, or null
 * @param translationPhrases those that raise it most, the strongest first
 * @param humanPhrases those that lower it most
 * @param translationBasis a sentence that says what it rests on, or why it is null
 */
public record TranslationScore(
        @Nullable Double translationLikelihood,
        List<String> translationPhrases,
        List<String> humanPhrases,
        String translationBasis) {
    static TranslationScore none(String why) {
        return new TranslationScore(null, List.of(), List.of(), why);
    }
}
