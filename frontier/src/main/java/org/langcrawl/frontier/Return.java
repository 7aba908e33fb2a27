package org.langcrawl.frontier;

/**
 * What one request brought.
 *
 * @param gain its new, human-written target text, from 0 to 1
 * @param worth that, or what it led to if that is more
 * @param empty whether it had no text of its own in any language, as a copy, a form or a missing page has none
 */
public record Return(double gain, double worth, boolean empty) {
    public static final Return NOTHING = new Return(0, 0, true);

    /** A listing is never worth what an article is, so the articles that are known come first. */
    private static final double BEST_LISTING = 0.6;

    private static final double LEADS_OF_HALF_WORTH = 4;

    public static Return of(double gain) {
        return new Return(gain, gain, false);
    }

    /** {@code leads} counts the unseen articles that the page links to. */
    public static Return of(double gain, int leads, boolean empty) {
        return new Return(gain, Math.max(gain, BEST_LISTING * leads / (leads + LEADS_OF_HALF_WORTH)), empty);
    }
}
