package org.langcrawl.report.export;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.langcrawl.common.Json;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.report.translation.TranslationScore;
import org.langcrawl.report.translation.TranslationScorer;
import org.langcrawl.store.Store;
import org.langcrawl.store.records.Site;

/** Sites' records with the fields of their {@link TranslationScore}, which is worked out now and never stored. */
final class ScoredSites {
    private static final int SITES_AT_ONCE = 500;

    private ScoredSites() {}

    static void all(Store store, LanguageProfile target, ExportFilter filter, Consumer<? super ObjectNode> out) {
        TranslationScorer scorer = new TranslationScorer(store, target);
        List<Site> waiting = new ArrayList<>();
        Runnable flush = () -> {
            Map<String, TranslationScore> scores = scorer.score(store, waiting);
            for (Site site : waiting) {
                ObjectNode record = Json.MAPPER.valueToTree(site);
                record.setAll(Json.MAPPER.<ObjectNode>valueToTree(scores.get(site.site())));
                out.accept(record);
            }
            waiting.clear();
        };
        ExportKind.SITES.records(store, target, filter, text -> text, site -> {
            waiting.add((Site) site);
            if (waiting.size() == SITES_AT_ONCE) {
                flush.run();
            }
        });
        flush.run();
    }
}
