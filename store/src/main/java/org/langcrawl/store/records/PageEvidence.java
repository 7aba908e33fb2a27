package org.langcrawl.store.records;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.langcrawl.language.Sentence;
import org.langcrawl.parse.page.Page;
import org.langcrawl.parse.translation.TranslationEvidence;

/**
 * What a page's markup showed, by its URL's key, for whenever the page is judged again.
 *
 * @param layout null for a page without the target, and for one that format 1 stored
 * @param added when each target sentence was first seen that the page did not begin with, by {@link #wordingOf}
 */
public record PageEvidence(
        String page,
        @JsonProperty("signs") TranslationEvidence translationEvidence,
        @Nullable StoredStructure layout,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, Instant> added) {

    private static final Pattern NUMBER = Pattern.compile("\\p{Nd}++(?:[.,:\\h]\\p{Nd}++)*+");

    public PageEvidence {
        added = requireNonNullElse(added, Map.of());
    }

    /** Stands for the row of a page that has none. */
    public static PageEvidence none(String page) {
        return new PageEvidence(page, TranslationEvidence.NONE, null, Map.of());
    }

    /** Whether it is not worth a row. */
    @JsonIgnore
    public boolean isEmpty() {
        return layout == null
                && added.isEmpty()
                && translationEvidence.convicting().isEmpty()
                && translationEvidence.circumstantial().isEmpty()
                && !translationEvidence.original();
    }

    /** A sentence's fingerprint, whatever numbers it has. */
    public static String wordingOf(Sentence sentence) {
        return SentenceSignature.idOf(NUMBER.matcher(sentence.text()).replaceAll(""));
    }

    /** When the page was first seen with one of its sentences. */
    public Instant firstSeen(Sentence sentence, Page on) {
        return added.isEmpty() ? on.firstSeenAt() : added.getOrDefault(wordingOf(sentence), on.firstSeenAt());
    }

    public PageEvidence withAdded(Map<String, Instant> dates) {
        return new PageEvidence(page, translationEvidence, layout, dates);
    }
}
