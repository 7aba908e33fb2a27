package org.langcrawl.store.elasticsearch;

import static java.util.Objects.requireNonNull;

import co.elastic.clients.elasticsearch._types.FieldValue;
import co.elastic.clients.elasticsearch._types.SortOrder;
import co.elastic.clients.elasticsearch._types.query_dsl.Intervals;
import co.elastic.clients.elasticsearch._types.query_dsl.Query;
import co.elastic.clients.elasticsearch.core.SearchRequest;
import co.elastic.clients.elasticsearch.core.search.Hit;
import co.elastic.clients.elasticsearch.core.search.HitsMetadata;
import co.elastic.clients.transport.rest5_client.low_level.ResponseException;
import java.util.List;
import java.util.stream.Collectors;
import org.langcrawl.common.BadInputException;
import org.langcrawl.store.search.Matches;
import org.langcrawl.store.search.Phrase;
import org.langcrawl.store.search.Phrase.Term;
import org.langcrawl.store.search.SentenceQuery;

/** Answers a query from the terms of the sentences index. */
record SentenceSearch(ElasticsearchConnection connection) {
    private static final String FIELD = SearchFields.TERMS;

    Matches search(SentenceQuery query, long after, int limit) {
        List<Query> alternatives = query.alternatives().stream()
                .map(phrases -> phrases.stream().map(SentenceSearch::query).toList())
                .map(all -> Query.of(one -> one.bool(bool -> bool.filter(all))))
                .toList();
        SearchRequest request = SearchRequest.of(search -> search.index(
                        connection.address.index(SentenceDocument.TABLE.name()))
                .query(any -> any.bool(bool -> bool.should(alternatives)))
                .sort(sort -> sort.field(field -> field.field(RowChange.KEY).order(SortOrder.Asc)))
                .searchAfter(FieldValue.of(after))
                .size(limit)
                .trackTotalHits(count -> count.enabled(true))
                .allowPartialSearchResults(false));
        TableReader.refresh(connection, SentenceDocument.TABLE);
        HitsMetadata<SentenceDocument> hits = connection.call(client -> {
            try {
                return client.search(request, SentenceDocument.class).hits();
            } catch (ResponseException e) {
                if (String.valueOf(e.getMessage()).contains("expanded to too many terms")) {
                    throw new BadInputException(
                            "Too many words begin so for Elasticsearch to try in a phrase. Type more letters before the *.",
                            e);
                }
                throw e;
            }
        });
        return new Matches(
                requireNonNull(hits.total()).value(),
                hits.hits().stream().map(SentenceSearch::match).toList());
    }

    private static Matches.Match match(Hit<SentenceDocument> hit) {
        SentenceDocument document = requireNonNull(hit.source());
        return new Matches.Match(hit.sort().get(0).longValue(), document.sentence(), document.site());
    }

    private static Query query(Phrase phrase) {
        List<Term> terms = phrase.terms();
        String text = terms.stream().map(Term::text).collect(Collectors.joining(" "));
        if (terms.stream().noneMatch(Term::isBeginning)) {
            return Query.of(
                    query -> query.matchPhrase(match -> match.field(FIELD).query(text)));
        } else if (terms.size() == 1) {
            return Query.of(query -> query.prefix(prefix -> prefix.field(FIELD).value(text)));
        }
        // Unlike match_phrase_prefix, this fails rather than leave words out.
        List<Intervals> steps = terms.stream().map(SentenceSearch::interval).toList();
        return Query.of(query -> query.intervals(intervals -> intervals
                .field(FIELD)
                .allOf(all -> all.intervals(steps).ordered(true).maxGaps(0))));
    }

    private static Intervals interval(Term term) {
        return Intervals.of(step -> term.isBeginning()
                ? step.prefix(prefix -> prefix.prefix(term.text()))
                : step.match(match -> match.query(term.text())));
    }
}
