package org.langcrawl.report.search;

import static org.langcrawl.common.BadInputException.require;

import com.google.common.primitives.Longs;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.BadInputException;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.parse.page.Page;
import org.langcrawl.report.LanguageChoice;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.CorpusSentence;
import org.langcrawl.store.search.Matches;
import org.langcrawl.store.search.SearchTerms;
import org.langcrawl.store.search.SentenceQuery;
import org.langcrawl.url.WebUrl;

/** Searches the sentences of {@code export sentences}. A query that cannot be searched for is a {@link BadInputException}. */
public final class Concordance {
    /** The most hits that one call gives. */
    public static final int MOST_HITS = 5000;

    /**
     * One page of what a query finds.
     *
     * @param count of all the sentences that are found
     * @param next what to give as {@code after} for the hits that follow these. Null if there are none
     */
    public record Results(
            long count, List<Hit> hits, @Nullable String next) {}

    /** Its {@code record} has its page's URL, and {@code goneAt} if the page no longer has it. */
    public record Hit(CorpusSentence record, String site, MarkedSentence sentence) {}

    /** A stored page: the sentences of each block of its main text, and of its readers' comments. */
    public record MarkedPage(
            String url,
            String site,
            String title,
            Instant fetchedAt,
            List<List<MarkedSentence>> blocks,
            List<List<MarkedSentence>> comments) {}

    private final Store store;
    private final SearchTerms terms;
    private final LanguageProfile chosen;

    /** Of the crawl's own store, for the whole target or some of its languages. */
    public Concordance(Store store, LanguageChoice choice) {
        this.store = store;
        chosen = choice.language();
        require(
                choice.target().hasAll(chosen),
                "The crawl is for " + choice.target() + ", and only that is searched. `langcrawl relabel DIR --lang "
                        + choice.target().with(chosen) + "` adds to its languages.");
        terms = new SearchTerms(choice.target());
    }

    /** Up to {@code limit} hits, in a fixed order. {@code after} is null for the first, and then {@link Results#next}. */
    public Results search(String text, @Nullable String after, int limit) {
        require(limit >= 1 && limit <= MOST_HITS, "Ask for 1 to " + MOST_HITS + " sentences at a time.");
        SentenceQuery query = new SentenceQuery(text, terms, chosen);
        Matches matches = store.search(query, after == null ? Matches.START : position(after), limit + 1);
        List<Matches.Match> some = matches.some();
        return new Results(
                matches.count(),
                some.stream()
                        .limit(limit)
                        .map(match -> new Hit(
                                match.sentence(),
                                match.site(),
                                MarkedSentence.of(match.sentence().sentence(), query)))
                        .toList(),
                // As text, since JavaScript would round such a number.
                some.size() > limit ? Long.toString(some.get(limit - 1).position()) : null);
    }

    private static long position(String after) {
        return Optional.ofNullable(Longs.tryParse(after))
                .orElseThrow(() -> new BadInputException("That is no place in the results. Search again."));
    }

    /** The page that is stored for a URL, with each sentence marked that answers the query. A blank one marks none. */
    public Optional<MarkedPage> page(String url, String text) {
        SentenceQuery query = text.isBlank() ? null : new SentenceQuery(text, terms, chosen);
        return store.get(Tables.PAGES, WebUrl.parse(url).map(WebUrl::key).orElse(url))
                .map(page -> marked(page, query));
    }

    private static MarkedPage marked(Page page, @Nullable SentenceQuery query) {
        List<List<MarkedSentence>> all = page.sentencesByBlock().stream()
                .map(block -> block.stream()
                        .map(sentence -> query == null
                                ? MarkedSentence.of(sentence, List.of())
                                : MarkedSentence.of(sentence, query))
                        .toList())
                .toList();
        int main = page.blocks().size();
        return new MarkedPage(
                page.url(),
                page.site(),
                page.title(),
                page.fetchedAt(),
                all.subList(0, main),
                all.subList(main, all.size()));
    }
}
