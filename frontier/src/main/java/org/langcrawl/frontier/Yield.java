package org.langcrawl.frontier;

/**
 * What some requests brought. Older requests fade, so a section that runs dry is soon noticed.
 *
 * @param requests their number, which does not fade
 * @param weight their faded number
 * @param gained their faded worth
 * @param expected the faded worth that their links' priors promised
 * @param total their gain in text, which does not fade
 * @param drought the worth that was promised since the last request that had any
 * @param empties how many in a row had no text of their own and led to none
 */
public record Yield(
        long requests, double weight, double gained, double expected, double total, double drought, int empties) {
    static final Yield NONE = new Yield(0, 0, 0, 0, 0, 0, 0);

    private static final double FADE = 0.9;

    /** Most of a large frontier has never been asked for, and shares one record. */
    Yield shared() {
        return requests == 0 ? NONE : this;
    }

    Yield plus(Return brought, double prior) {
        return new Yield(
                requests + 1,
                weight * FADE + 1,
                gained * FADE + brought.worth(),
                expected * FADE + prior,
                total + brought.gain(),
                brought.worth() > 0 ? 0 : drought + prior,
                brought.worth() > 0 || brought.content() == Return.Content.SOME
                        ? 0
                        : empties + (brought.content() == Return.Content.NONE ? 1 : 0));
    }

    Yield withEmpties(int count) {
        return new Yield(requests, weight, gained, expected, total, drought, count);
    }

    /** After an earlier request has turned out to have brought more, or less. */
    Yield revised(double change) {
        return new Yield(
                requests,
                weight,
                Math.max(0, Math.min(weight, gained + change)),
                expected,
                Math.max(0, total + change),
                drought,
                change > 0 ? 0 : empties);
    }
}
