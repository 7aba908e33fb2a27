package org.langcrawl.control.review;

import org.langcrawl.language.Sentence;

/** A sentence that is worth a speaker's time. */
public record Question(Sentence sentence, String url, Reason reason) {
    public enum Reason {
        /** Any sentence of the corpus. These alone estimate its precision. */
        RANDOM,
        /** In the corpus, with little confidence. */
        DOUBTFUL,
        /** Given another label, though the target came close. */
        NEAR_MISS
    }
}
