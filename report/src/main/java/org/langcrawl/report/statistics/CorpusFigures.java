package org.langcrawl.report.statistics;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.language.Sentence;
import org.langcrawl.parse.page.Exclusion;
import org.langcrawl.parse.page.Page;
import org.langcrawl.store.Store;

/**
 * The pages that {@code export corpus} writes, and the words of their target-language sentences.
 *
 * @param sentences the distinct target sentences of the stored pages, mixed-language ones included, with their {@code sentenceWords}
 * @param confidentShare of the corpus's sentences, those labelled with at least {@link #CONFIDENT}
 * @param ownScripts empty for several languages, or one whose script is not known, where each sentence's own stands in
 * @param frequencyUndercount the most by which a word's count may fall short; 0 when all are exact
 * @param allWords the whole frequency list, of which {@code frequencyList} is the head
 */
public record CorpusFigures(
        long pages,
        long targetBytes,
        long tokens,
        long sentences,
        boolean sentencesEstimated,
        long sentenceWords,
        double confidentShare,
        List<Excluded> exclusions,
        Duplication.Rates duplicates,
        List<String> ownScripts,
        List<Ngrams.Row> ngrams,
        @Nullable Zipf zipf,
        List<Zipf.Point> zipfPoints,
        long frequencyUndercount,
        List<WordCounts.Row> frequencyList,
        List<Licence> licenses,
        List<OptOut> optOuts,
        @JsonIgnore List<WordCounts.Row> allWords) {
    static final double CONFIDENT = 0.9;
    private static final List<Exclusion> ALWAYS_LISTED =
            List.of(Exclusion.MISDETECTED, Exclusion.MACHINE_TRANSLATED, Exclusion.DUPLICATE, Exclusion.OPTED_OUT);
    private static final int LISTED_WORDS = 5000;
    private static final int LISTED_LICENCES = 200;

    /** Pages that the model put in the target language and that are left out, each under its first reason. */
    public record Excluded(String reason, long pages, double share) {}

    /** {@code license} is null for pages that declare none. */
    public record Licence(@Nullable String license, long pages, double share, long targetBytes) {}

    /** Among all pages. */
    public record OptOut(String signal, long pages, long pagesInTarget) {}

    static final class Accumulator {
        private static final String UNDECLARED = "";

        private final LanguageProfile target;
        private final Duplication duplication;
        private final Ngrams ngrams;

        private final Counter excluded = new Counter();
        private final Counter licences = new Counter();
        private final Counter licenceBytes = new Counter();
        private final Counter optOuts = new Counter();
        private final Counter optOutsInTarget = new Counter();
        private long sentences;
        private long confident;
        private long newSentences;
        private long newWords;

        Accumulator(Store store, LanguageProfile target) {
            this.target = target;
            duplication = new Duplication(store, target);
            ngrams = new Ngrams(target);
        }

        void add(Page page) {
            duplication.add(page);
            for (String signal : page.optOuts()) {
                optOuts.add(signal);
                optOutsInTarget.add(signal, page.inTarget() ? 1 : 0);
            }
            if (page.inTarget() && page.leftOut() != null) {
                excluded.add(page.leftOut().name());
            }
            List<Sentence> wanted =
                    page.sentences().stream().filter(target::matches).toList();
            newSentences += page.newSentences();
            newWords += page.newWords();
            if (page.inCorpus()) {
                String licence = Objects.requireNonNullElse(page.license(), UNDECLARED);
                licences.add(licence);
                licenceBytes.add(licence, page.targetBytes());
                for (Sentence sentence : wanted) {
                    sentences++;
                    confident += sentence.confidence() >= CONFIDENT ? 1 : 0;
                    ngrams.add(sentence);
                }
            }
        }

        CorpusFigures figures(long misdetected) {
            excluded.add(Exclusion.MISDETECTED.name(), misdetected);
            long pages = licences.total();
            long inTarget = pages + excluded.total();
            List<WordCounts.Row> words = ngrams.words().ranked();
            List<WordCounts.Row> listed = words.subList(0, Math.min(LISTED_WORDS, words.size()));
            List<Zipf.Point> points = Zipf.points(words);
            List<Ngrams.Row> rows = ngrams.rows();
            return new CorpusFigures(
                    pages,
                    licenceBytes.total(),
                    rows.get(0).tokens(),
                    newSentences,
                    false,
                    newWords,
                    Share.of(confident, sentences),
                    Stream.concat(
                                    ALWAYS_LISTED.stream(),
                                    Arrays.stream(Exclusion.values()).filter(reason -> excluded.get(reason.name()) > 0))
                            .distinct()
                            .map(Exclusion::name)
                            .map(reason -> new Excluded(
                                    reason.toLowerCase(Locale.ROOT),
                                    excluded.get(reason),
                                    Share.of(excluded.get(reason), inTarget)))
                            .toList(),
                    duplication.rates(),
                    ngrams.ownScripts(),
                    rows,
                    Zipf.fit(points).orElse(null),
                    points,
                    ngrams.words().undercount(),
                    listed,
                    licences.ranked()
                            .limit(LISTED_LICENCES)
                            .map(url -> new Licence(
                                    url.equals(UNDECLARED) ? null : url,
                                    licences.get(url),
                                    Share.of(licences.get(url), pages),
                                    licenceBytes.get(url)))
                            .toList(),
                    optOuts.ranked()
                            .map(signal -> new OptOut(signal, optOuts.get(signal), optOutsInTarget.get(signal)))
                            .toList(),
                    words);
        }
    }
}
