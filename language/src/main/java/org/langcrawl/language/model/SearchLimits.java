package org.langcrawl.language.model;

/**
 * How widely a text's language is looked for.
 *
 * @param trigrams how many the first cut reads. Longer text is sampled evenly
 * @param margin how far behind it lets a language be, for each root of a trigram
 * @param candidates how many languages it leaves at most
 * @param candidatesForFew the same for a word or two, which say little by their trigrams
 * @param largestStep any word may be a loan, so one word can put a language only so far behind another
 * @param beamWidth a language this far behind is dropped
 * @param allowance what a language may yet make up with each word
 * @param readsAll whether every word is read in full, and in order
 */
record SearchLimits(
        int trigrams,
        double margin,
        int candidates,
        int candidatesForFew,
        int largestStep,
        int beamWidth,
        int allowance,
        boolean readsAll) {
    static final SearchLimits USUAL = new SearchLimits(40, 3.8, 7, 16, units(10), units(12), units(0.3), false);

    /** For text that is to take one of its context's languages or none, a few rivals are enough. */
    static final SearchLimits IN_CONTEXT = new SearchLimits(40, 3.8, 4, 4, units(10), units(12), units(0.3), false);

    /** A model of format 1 gives the answers that it always gave. */
    static final SearchLimits FORMAT_1 = new SearchLimits(64, 4, 8, 16, units(12), units(15), units(1), true);

    private static int units(double nats) {
        return CharacterModel.units(nats);
    }
}
