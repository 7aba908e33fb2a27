package org.langcrawl.store.elasticsearch;

import com.google.common.collect.Maps;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.langcrawl.frontier.CrawlUrl;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.language.Sentence;
import org.langcrawl.parse.page.Page;
import org.langcrawl.store.SentenceSelector;
import org.langcrawl.store.elasticsearch.SentenceDocument.Origin;
import org.langcrawl.store.records.CorpusSentence;
import org.langcrawl.store.records.EarlierSentence;
import org.langcrawl.store.records.SentenceSignature;
import org.langcrawl.store.search.SearchTerms;
import org.langcrawl.store.search.SpellingFolder;

/** The fields that a document has beyond its row's own, so that it can be found. */
record SearchFields(SentenceSelector selector, Map<LanguageProfile, SpellingFolder> folders, SearchTerms searchTerms) {
    /** The sentences that a row gives, as {@link Origin#term terms}. */
    static final String SENTENCES = "row_sentences";

    /** The key of an earlier sentence's page. */
    static final String PAGE = "row_page";

    /** What {@code search} finds a sentence by. */
    static final String TERMS = "row_terms";

    private static final String FOLDED_TEXT = "row_folded_text";

    SearchFields(LanguageProfile target) {
        this(
                new SentenceSelector(target),
                Maps.toMap(target.languages(), language -> new SpellingFolder(language.code())),
                new SearchTerms(target));
    }

    Map<String, Object> of(Object row) {
        if (row instanceof Page page) {
            return Map.of(
                    SENTENCES,
                    Stream.concat(
                                    terms(Origin.CREDITED, selector.credited(page)),
                                    terms(Origin.REPEATED, selector.repeated(page)))
                            .toList(),
                    FOLDED_TEXT,
                    folded(page.blocks(), page.sentences()),
                    "row_folded_comments",
                    folded(page.comments().lines().toList(), page.sentences()),
                    "row_folded_title",
                    folded(List.of(page.title()), page.sentences()));
        } else if (row instanceof SentenceDocument document) {
            return Map.of(
                    TERMS,
                    searchTerms.of(document.sentence().sentence()),
                    FOLDED_TEXT,
                    folded(
                            List.of(document.sentence().text()),
                            List.of(document.sentence().sentence())));
        } else if (row instanceof EarlierSentence earlier) {
            return Map.of(
                    SENTENCES,
                    Origin.EARLIER.term(
                            SentenceSignature.idOf(earlier.sentence().text())),
                    PAGE,
                    RowChange.term(earlier.url().key()));
        }
        return row instanceof CrawlUrl url ? Map.of("site", url.url().site()) : Map.of();
    }

    /** How to fold a query. It names no language, so there is no way if the targets' rules differ. */
    List<String> queryMappings() {
        List<List<String>> ways = folders.values().stream()
                .map(SpellingFolder::mappings)
                .distinct()
                .toList();
        return ways.size() == 1 ? ways.get(0) : List.of();
    }

    /** By the rules of each target language that the sentences have, and of the first, by which queries may be folded. */
    private List<String> folded(List<String> lines, List<Sentence> sentences) {
        Set<String> folded = new LinkedHashSet<>();
        LanguageProfile first = folders.keySet().iterator().next();
        folders.forEach((language, folder) -> {
            if (language.equals(first) || sentences.stream().anyMatch(language::matches)) {
                folded.addAll(folder.changed(lines));
            }
        });
        return List.copyOf(folded);
    }

    private static Stream<String> terms(Origin origin, List<CorpusSentence> sentences) {
        return sentences.stream().map(sentence -> origin.term(SentenceSignature.idOf(sentence.text())));
    }
}
