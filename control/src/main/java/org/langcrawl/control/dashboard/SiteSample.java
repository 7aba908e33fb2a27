package org.langcrawl.control.dashboard;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.parse.page.Page;
import org.langcrawl.report.StoppableScan;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.Site;

/**
 * Sentences by which to judge a site: in the target language if it has any, and from different pages where it can.
 *
 * @param pageEvidence what the pages read show of machine translation, each by itself
 */
record SiteSample(List<Quote> sentences, List<String> pageEvidence) {
    private static final int SENTENCES = 8;

    static SiteSample of(Store store, Site site, LanguageProfile target) {
        boolean hasTarget = site.pagesContainingTarget() > 0;
        long wantedPages = Math.min(SENTENCES, hasTarget ? site.pagesContainingTarget() : site.pages());
        List<List<Quote>> pages = new ArrayList<>();
        Set<String> evidence = new LinkedHashSet<>();
        Set<String> seen = new HashSet<>();
        StoppableScan.<Page>whileTrue(visitor -> store.scan(Tables.PAGES, List.of(site.site()), visitor), page -> {
            evidence.addAll(page.ownTranslationEvidence());
            // A heading says less of a site's language than a full sentence does.
            List<Quote> own = page.sentences().stream()
                    .filter(sentence -> !hasTarget || target.matches(sentence))
                    .sorted(Comparator.comparingInt(
                            sentence -> -Math.min(80, sentence.text().length())))
                    .filter(sentence -> seen.add(sentence.text()))
                    .limit(SENTENCES)
                    .map(sentence -> Quote.of(sentence, page.url()))
                    .toList();
            if (!own.isEmpty()) {
                pages.add(own);
            }
            return pages.size() < wantedPages;
        });
        return new SiteSample(
                IntStream.range(0, SENTENCES)
                        .boxed()
                        .flatMap(round ->
                                pages.stream().filter(own -> round < own.size()).map(own -> own.get(round)))
                        .limit(SENTENCES)
                        .toList(),
                evidence.stream().limit(SENTENCES).toList());
    }
}
