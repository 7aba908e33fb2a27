package org.langcrawl.language.model;

/** A language while it is being scored on one text. Costs are in {@link CharacterModel#UNIT}s. */
final class Candidate {
    final LanguageModel language;

    /** For each word, its {@link Rating}. It is 0 for a new word whose spelling has not been read. */
    final long[] ratings;

    /** Its {@link TrigramClassifier} score for each trigram, and its lead there over the best of the others. */
    final float trigramScore;

    final float trigramLead;

    int step;
    int cost;
    int newWords;

    Candidate(LanguageModel language, int words, float trigramScore, float trigramLead) {
        this.language = language;
        this.ratings = new long[words];
        this.cost = language.prior;
        this.trigramScore = trigramScore;
        this.trigramLead = trigramLead;
    }

    /** The kind of text in which the words cost least. */
    int bestKind() {
        long even = 0;
        long odd = 0;
        for (long rating : ratings) {
            even += (rating & 255) | (rating & 255 << 16) << 16;
            odd += (rating >> 8 & 255) | (rating >> 24 & 255) << 32;
        }
        int best = 0;
        int least = Integer.MAX_VALUE;
        for (int kind = 0; kind < TextKind.COUNT; kind++) {
            int more = (int) ((kind % 2 == 0 ? even : odd) >> (kind / 2 * 32));
            if (more < least) {
                least = more;
                best = kind;
            }
        }
        return best;
    }
}
