package org.langcrawl.store;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.parse.page.Page;
import org.langcrawl.parse.page.PageLanguages;
import org.langcrawl.store.records.MetricsSample;
import org.langcrawl.store.records.Site;
import org.langcrawl.store.records.SiteRank;
import org.langcrawl.store.records.SiteSum;
import org.langcrawl.store.records.TaskState;
import org.langcrawl.store.search.Matches;
import org.langcrawl.store.search.SentenceQuery;

/**
 * A crawl's rows as they would be with another target: one of the crawl's languages, or for pages any language. So
 * whatever reads a store can be had by language. Requests, queues and errors stay the whole crawl's. It cannot be written.
 *
 * @param whole the crawl's own store, which closing this one leaves open
 * @param target the crawl's own
 * @param selects whether scans leave out the pages and sites that have none of the language
 */
public record LanguageView(Store whole, LanguageProfile target, LanguageProfile language, boolean selects)
        implements Store {
    /** The cause of a request that brought a page for the corpus of another of the crawl's languages. */
    private static final String OTHER_TARGET = "other_target";

    @Override
    public <T> Map<String, T> get(Table<T> table, Collection<String> ids) {
        return new HashMap<>(Maps.transformValues(whole.get(table, ids), row -> seen(table, row)));
    }

    @Override
    public <T> List<T> first(Table<T> table, Collection<String> buckets, int limit) {
        if (isNarrowed()
                && table.equals(Tables.SITE_RANKS)
                && Stream.of(SiteRank.Ranking.SUSPECTED, SiteRank.Ranking.CUT_SHORT)
                        .map(Enum::name)
                        .anyMatch(buckets::contains)) {
            return ranks(buckets).stream()
                    .map(table.type()::cast)
                    .sorted(Comparator.comparingLong(table.rank()))
                    .limit(limit)
                    .toList();
        }
        return whole.first(table, buckets, limit).stream()
                .map(row -> seen(table, row))
                .toList();
    }

    /** A site that is in one of these short lists for a language is in it for the whole target too. */
    private List<SiteRank> ranks(Collection<String> lists) {
        List<String> names = new ArrayList<>();
        whole.scan(Tables.SITE_RANKS, lists, rank -> names.add(rank.site()));
        return get(Tables.SITES, names).values().stream()
                .flatMap(site -> SiteRank.of(site).stream())
                .filter(rank -> lists.contains(rank.list().name()))
                .toList();
    }

    @Override
    public <T> void scan(Table<T> table, Consumer<? super T> visitor) {
        if (isNarrowed() && table.equals(Tables.METRICS)) {
            samples().forEach(sample -> visitor.accept(table.type().cast(sample)));
        } else {
            whole.scan(table, row -> visit(table, row, visitor));
        }
    }

    /** What was done before languages were counted apart is added to the first sample that has them. */
    private List<MetricsSample> samples() {
        List<MetricsSample> all = new ArrayList<>();
        whole.scan(Tables.METRICS, all::add);
        all.sort(Comparator.comparing(MetricsSample::at));
        int first = Math.max(
                0,
                Iterables.indexOf(all, sample -> !sample.harvestedByLanguage().isEmpty()));
        long earlier = all.subList(0, first).stream()
                .mapToLong(MetricsSample::requests)
                .sum();
        return IntStream.range(first, all.size())
                .mapToObj(at -> all.get(at).in(language.id(), at == first ? earlier : 0))
                .toList();
    }

    @Override
    public <T> void scan(Table<T> table, Collection<String> buckets, Consumer<? super T> visitor) {
        whole.scan(table, buckets, row -> visit(table, row, visitor));
    }

    private <T> void visit(Table<T> table, T row, Consumer<? super T> visitor) {
        if (!selects || !(row instanceof Page page) || PageLanguages.has(page, language)) {
            T seen = seen(table, row);
            if (!selects || !(seen instanceof Site site) || site.pagesContainingTarget() > 0) {
                visitor.accept(seen);
            }
        }
    }

    private boolean isNarrowed() {
        return !language.equals(target);
    }

    private <T> T seen(Table<T> table, T row) {
        if (!isNarrowed()) {
            return row;
        } else if (row instanceof Page page) {
            Page own = PageLanguages.in(page, target, language);
            // Which of the languages a page has left is known only while its text is still in it.
            return table.type()
                    .cast(
                            own.containsTarget() || own.leftTargetAt() == null
                                    ? own
                                    : own.withHistory(own.changedAt(), own.returnedAt(), null));
        } else if (row instanceof Site site) {
            return table.type().cast(site.in(language.id()));
        }
        return row instanceof TaskState task ? table.type().cast(task.withCounts(counts(task.counts()))) : row;
    }

    private Map<String, Long> counts(Map<String, Long> all) {
        Map<String, Long> own = new HashMap<>(all);
        SiteSum.BY_LANGUAGE.forEach(sum -> own.put(sum.counter(), all.getOrDefault(sum.counter(language.id()), 0L)));
        long harvested = all.getOrDefault(SiteSum.HARVESTED_IN + language.id(), 0L);
        own.put(SiteSum.OTHER_REQUESTS + OTHER_TARGET, all.getOrDefault(CounterNames.HARVESTED, 0L) - harvested);
        own.put(CounterNames.HARVESTED, harvested);
        return own;
    }

    @Override
    public <T> T update(Table<T> table, String id, Function<Optional<T>, T> change) {
        throw readOnly();
    }

    @Override
    public void write(Batch batch) {
        throw readOnly();
    }

    @Override
    public Writer writer(int task) {
        throw readOnly();
    }

    /** A query names its own languages. */
    @Override
    public Matches search(SentenceQuery query, long after, int limit) {
        return whole.search(query, after, limit);
    }

    @Override
    public void reindex() {
        throw readOnly();
    }

    @Override
    public void recover() {
        throw readOnly();
    }

    @Override
    public void purge() {
        throw readOnly();
    }

    private UnsupportedOperationException readOnly() {
        return new UnsupportedOperationException("The view in " + language + " cannot be written");
    }

    @Override
    public void close() {}
}
