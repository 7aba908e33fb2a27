package org.langcrawl.report.translation;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.store.LanguageView;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.Site;

/**
 * What a crawl's verdicts taught at one moment. It holds no store, never changes, and may be shared by threads. Each
 * language of a target is learnt apart, and a site is scored in the one that it has most text in.
 */
public final class TranslationScorer {
    private final LanguageProfile target;
    private final List<LanguageScorer> languages = new ArrayList<>();

    /** Reads every site's record, and a sample of the text of a few hundred. The store's target must be this one. */
    public TranslationScorer(Store store, LanguageProfile target) {
        this(store, target, site -> {});
    }

    /** @param each is shown every site, which saves a second scan */
    TranslationScorer(Store store, LanguageProfile target, Consumer<Site> each) {
        this.target = target;
        Map<LanguageProfile, ExampleChooser> choosers = new HashMap<>();
        target.languages().forEach(language -> choosers.put(language, new ExampleChooser()));
        store.scan(Tables.SITES, site -> {
            each.accept(site);
            choosers.forEach((language, chooser) -> chooser.offer(in(language, site)));
        });
        for (LanguageProfile language : target.languages()) {
            languages.add(LanguageScorer.learn(in(language, store), language, requireNonNull(choosers.get(language))));
        }
    }

    /** As {@link #score(Store, Site)}, but it learns nothing for a site that is plainly too small to score. */
    public static TranslationScore scoreOne(Store store, LanguageProfile target, Site site) {
        return SampleReader.mayHaveEnough(site)
                ? new TranslationScorer(store, target).score(store, site)
                : LanguageScorer.unread(site);
    }

    /** Says what it learnt from and how well, or why it could not. */
    public String summary() {
        return languages.stream().map(LanguageScorer::summary).collect(Collectors.joining(" "));
    }

    public TranslationScore score(Store store, Site site) {
        return requireNonNull(score(store, List.of(site)).get(site.site()));
    }

    /** A score for each site, by its name. It reads a sample of their pages. */
    public Map<String, TranslationScore> score(Store store, List<Site> sites) {
        Map<String, TranslationScore> scores = new HashMap<>();
        for (LanguageScorer scorer : languages) {
            LanguageProfile language = scorer.language();
            List<Site> own = sites.stream()
                    .filter(site -> mainLanguage(site).equals(language))
                    .map(site -> in(language, site))
                    .toList();
            scorer.score(in(language, store), own, scores);
        }
        return scores;
    }

    private LanguageProfile mainLanguage(Site site) {
        return target.languages().stream()
                .max(Comparator.comparingLong(language -> in(language, site).targetBytes()))
                .orElseThrow();
    }

    private Site in(LanguageProfile language, Site site) {
        return target.isSeveral() ? site.in(language.id()) : site;
    }

    private Store in(LanguageProfile language, Store store) {
        return target.isSeveral() ? new LanguageView(store, target, language, false) : store;
    }
}
