package org.langcrawl.store.search;

import static org.langcrawl.common.BadInputException.require;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.language.Sentence;
import org.langcrawl.store.search.Phrase.Term;
import org.langcrawl.store.search.WordSplitter.Word;

/** What a user typed, as phrases that a sentence must all have. Quotation marks part them, and a star ends a beginning. */
public final class SentenceQuery {
    private static final int LONGEST = 200;
    private static final int MOST_BEGINNINGS = 3;

    /** Hebrew writes one inside an abbreviation. */
    private static final Splitter QUOTES = Splitter.onPattern("[“”„«»]|(?<!\\p{IsHebrew})\"|\"(?!\\p{IsHebrew})");

    private final SearchTerms terms;
    private final LanguageProfile chosen;
    private final Map<LanguageProfile, List<Phrase>> phrases;

    /**
     * Reads a query.
     *
     * @param chosen those of the target's languages that are searched
     * @throws org.langcrawl.common.BadInputException if the text cannot be searched for
     */
    public SentenceQuery(String text, SearchTerms terms, LanguageProfile chosen) {
        require(text.length() <= LONGEST, "Search for at most " + LONGEST + " characters.");
        require(
                CharMatcher.is('*').countIn(text) <= MOST_BEGINNINGS,
                "A search can have at most " + MOST_BEGINNINGS + " words that end in *.");
        this.terms = terms;
        this.chosen = chosen;
        phrases = Maps.toMap(
                terms.target().languages(),
                language -> QUOTES.splitToStream(text)
                        .map(part -> terms(part, terms.splitter(language)))
                        .filter(found -> !found.isEmpty())
                        .map(Phrase::new)
                        .distinct()
                        .toList());
        require(
                phrases.values().stream().noneMatch(List::isEmpty),
                "Type a word to search for. Punctuation and symbols are not searched.");
    }

    private static List<Term> terms(String text, WordSplitter splitter) {
        List<Term> terms = new ArrayList<>();
        for (Word word : splitter.words(text)) {
            require(word.term().length() < WordSplitter.LONGEST_TERM, "Search for a shorter word.");
            int next = word.end();
            while (next < text.length() && Character.getType(text.charAt(next)) == Character.FORMAT) {
                next++;
            }
            boolean starred = text.startsWith("*", next);
            boolean inside = starred && next + 1 < text.length() && WordSplitter.isLetter(text.codePointAt(next + 1));
            terms.add(new Term(word.term(), starred && !inside));
        }
        require(
                terms.stream().filter(Term::isBeginning).count()
                        == CharMatcher.is('*').countIn(text),
                "A * can only end a word: whaka* finds the words that begin so.");
        return terms;
    }

    /** A sentence is found if it has all the phrases of any one of these. */
    public List<List<Phrase>> alternatives() {
        if (chosen.equals(terms.target()) && Set.copyOf(phrases.values()).size() == 1) {
            return List.of(phrases(chosen.languages().get(0)));
        }
        return chosen.languages().stream()
                .map(language -> Stream.concat(
                                phrases(language).stream(),
                                Stream.of(new Phrase(List.of(new Term(SearchTerms.label(language), false)))))
                        .toList())
                .toList();
    }

    /** The characters of the sentence that answer the query. None, unless it has every phrase. */
    public RangeSet<Integer> marks(Sentence sentence) {
        LanguageProfile language = terms.languageOf(sentence);
        List<Word> words = terms.splitter(language).words(sentence.text());
        RangeSet<Integer> marks = TreeRangeSet.create();
        for (Phrase phrase : phrases(language)) {
            int[] starts = phrase.starts(words).toArray();
            if (starts.length == 0) {
                return TreeRangeSet.create();
            }
            for (int start : starts) {
                marks.add(Range.closedOpen(
                        words.get(start).start(),
                        words.get(start + phrase.terms().size() - 1).end()));
            }
        }
        return marks;
    }

    private List<Phrase> phrases(LanguageProfile language) {
        return Objects.requireNonNull(phrases.get(language));
    }
}
