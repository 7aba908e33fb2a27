package org.langcrawl.store.search;

import java.util.List;
import org.langcrawl.store.records.CorpusSentence;

/** Some of the sentences that a query finds, and the {@code count} of them all. */
public record Matches(long count, List<Match> some) {
    /** It comes before every position. */
    public static final long START = -1;

    /** A sentence with its {@code position} in the store's own order, which other sentences do not change. */
    public record Match(long position, CorpusSentence sentence, String site) {}
}
