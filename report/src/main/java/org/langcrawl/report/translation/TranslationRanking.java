package org.langcrawl.report.translation;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.MinMaxPriorityQueue;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.langcrawl.report.LanguageChoice;
import org.langcrawl.report.statistics.Verdict;
import org.langcrawl.store.Store;
import org.langcrawl.store.records.Site;

/**
 * The sites for a speaker to review: those that are neither convicted nor ruled on, the likeliest translation first.
 * It holds no store, so it can be kept.
 *
 * @param scorer scores any other site, given the same view of the store
 * @param sites those with a likelihood among the {@link #MAX_SITES} that have the most text in the language
 * @param unread how many smaller ones were left out
 */
public record TranslationRanking(TranslationScorer scorer, List<Entry> sites, long unread) {
    public static final int MAX_SITES = 500;

    public record Entry(Site site, TranslationScore score) {}

    /** The store is the whole crawl's, and not a view of it. */
    public static TranslationRanking of(Store store, LanguageChoice choice) {
        Store view = choice.summed().view(store);
        MinMaxPriorityQueue<Site> largest = MinMaxPriorityQueue.orderedBy(
                        Comparator.comparingLong(Site::targetBytes).reversed().thenComparing(Site::site))
                .maximumSize(MAX_SITES)
                .create();
        long[] undecided = {0};
        TranslationScorer scorer = new TranslationScorer(view, choice.language(), site -> {
            Verdict verdict = Verdict.of(site);
            if ((verdict == Verdict.PRESUMED_HUMAN || verdict == Verdict.SUSPECTED)
                    && SampleReader.mayHaveEnough(site)) {
                undecided[0]++;
                largest.add(site);
            }
        });
        Map<String, TranslationScore> scores = scorer.score(view, List.copyOf(largest));
        List<Entry> sites = largest.stream()
                .map(site -> new Entry(site, requireNonNull(scores.get(site.site()))))
                .filter(entry -> entry.score.translationLikelihood() != null)
                .sorted(Comparator.<Entry>comparingDouble(entry -> -requireNonNull(entry.score.translationLikelihood()))
                        .thenComparing(entry -> entry.site.site()))
                .toList();
        return new TranslationRanking(scorer, sites, undecided[0] - largest.size());
    }
}
