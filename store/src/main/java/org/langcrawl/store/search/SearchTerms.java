package org.langcrawl.store.search;

import com.google.common.base.Ascii;
import com.google.common.collect.Maps;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.language.Sentence;

/** What a crawl's sentences are indexed by. Each is folded by the rules of its own language. */
public final class SearchTerms {
    private final LanguageProfile target;
    private final Map<LanguageProfile, WordSplitter> splitters;

    public SearchTerms(LanguageProfile target) {
        this.target = target;
        splitters = Maps.toMap(target.languages(), language -> new WordSplitter(language.code()));
    }

    public LanguageProfile target() {
        return target;
    }

    /** The terms of a sentence, with a space between each two. With several targets, its language's come last. */
    public String of(Sentence sentence) {
        StringJoiner terms = new StringJoiner(" ");
        splitter(languageOf(sentence)).words(sentence.text()).forEach(word -> terms.add(word.term()));
        if (target.isSeveral()) {
            target.languages().stream()
                    .filter(language -> language.matches(sentence))
                    .forEach(language -> terms.add(label(language)));
        }
        return terms.toString();
    }

    /** The target language whose rules hold for a sentence: the first, if it is in none. */
    LanguageProfile languageOf(Sentence sentence) {
        return target.find(language -> language.matches(sentence))
                .orElse(target.languages().get(0));
    }

    WordSplitter splitter(LanguageProfile language) {
        return Objects.requireNonNull(splitters.get(language));
    }

    /** No word begins with this sign. */
    static String label(LanguageProfile language) {
        return "¤" + Ascii.toLowerCase(language.id()).replace("-", "");
    }
}
