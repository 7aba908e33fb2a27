package org.langcrawl.parse.translation;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.langcrawl.common.BadInputException;
import org.langcrawl.common.MemoCache;
import org.langcrawl.language.Detection;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.parse.translation.TranslationMarkers.Grade;
import org.langcrawl.url.WebUrl;

/**
 * What one page shows of machine translation.
 *
 * @param convicting declared evidence, and strong evidence on a translated edition
 * @param circumstantial what counts only together with other signs
 * @param original whether the page is in the language that its site is translated from
 */
public record TranslationEvidence(List<String> convicting, List<String> circumstantial, boolean original) {
    public static final TranslationEvidence NONE = new TranslationEvidence(List.of(), List.of(), false);

    private static final MemoCache<Predicate<String>> TAGS_OF_LANGUAGE =
            new MemoCache<>(1 << 9, TranslationEvidence::tagsOf);

    static final String DOZENS = "offered in dozens of languages";
    static final String SERVICE_LIST = "the languages offered are a translation service's list";

    /** {@code language} and {@code textChars} are the detected language and the length of the main text. */
    public static TranslationEvidence of(
            Document document,
            Map<String, List<String>> headers,
            LanguageEditions editions,
            String language,
            int textChars) {
        TranslationMarkers markers = new TranslationMarkers(
                document, headers, editions.page().map(WebUrl::toString).orElse(""), textChars);
        List<String> convicting = new ArrayList<>(markers.evidence(Grade.DECLARED));
        List<String> circumstantial = new ArrayList<>(markers.evidence(Grade.CIRCUMSTANTIAL));
        if (editions.hasDozens()) {
            circumstantial.add(DOZENS);
        }
        if (editions.matchesTranslationService()) {
            circumstantial.add(SERVICE_LIST);
        }
        List<String> strong = markers.evidence(Grade.STRONG);
        if (strong.isEmpty() && circumstantial.isEmpty()) {
            return new TranslationEvidence(List.copyOf(convicting), List.of(), false);
        }
        Predicate<String> isPageLanguage = TAGS_OF_LANGUAGE.get(language);
        Optional<String> source = markers.source().or(editions::source).map(LanguageEditions::language);
        boolean original = source.filter(isPageLanguage).isPresent();
        if (!original && isEdition(document, editions, source, isPageLanguage)) {
            convicting.addAll(strong);
        }
        return new TranslationEvidence(List.copyOf(convicting), List.copyOf(circumstantial), original);
    }

    /**
     * Whether the site serves the page as a translation. A Welsh article among the English originals of a translated
     * site has neither a code in its address nor a lang attribute of its own, and was written by a person.
     */
    private static boolean isEdition(
            Document document, LanguageEditions editions, Optional<String> source, Predicate<String> isPageLanguage) {
        Element html = document.firstElementChild();
        String declared = LanguageEditions.language(html == null ? "" : html.attr("lang"));
        boolean coded = editions.urlTags().stream()
                .map(LanguageEditions::language)
                .filter(code -> !source.equals(Optional.of(code)))
                .anyMatch(isPageLanguage.or(declared::equals));
        return coded || (source.isPresent() && isPageLanguage.test(declared));
    }

    private static Predicate<String> tagsOf(String language) {
        try {
            return language.equals(Detection.UNDETERMINED) ? tag -> false : LanguageProfile.of(language)::matchesTag;
        } catch (BadInputException labelOfAForeignModel) {
            return language::equals;
        }
    }
}
