package org.langcrawl.control.edit;

import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import java.util.List;
import java.util.Locale;
import org.langcrawl.common.TextFormat;

/** What became of one thing that was given as a seed. */
public record AddedSeed(String text, Outcome outcome, String remark) {
    public enum Outcome {
        ADDED,
        KNOWN,
        REFUSED,
        /** The running crawl has yet to look at it. */
        WAITING;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** What became of the seeds, in a line for the user. */
    public static String summary(List<AddedSeed> seeds, String where) {
        Multiset<Outcome> counts = ImmutableMultiset.copyOf(Lists.transform(seeds, AddedSeed::outcome));
        return "Added " + TextFormat.count(counts.count(Outcome.ADDED), "seed") + where + "."
                + part("Known already", counts.count(Outcome.KNOWN))
                + part("Refused", counts.count(Outcome.REFUSED))
                + part("Left for the running crawl", counts.count(Outcome.WAITING));
    }

    private static String part(String label, int count) {
        return count == 0 ? "" : TextFormat.format(" %s: %,d.", label, count);
    }
}
