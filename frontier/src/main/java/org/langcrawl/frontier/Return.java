package org.langcrawl.frontier;

/**
 * What one request brought.
 *
 * @param gain its new, human-written target text, from 0 to 1
 * @param worth that, or what it led to if that is more
 */
public record Return(double gain, double worth, Content content) {
    public static final Return EMPTY = new Return(0, 0, Content.NONE);
    public static final Return UNTOLD = new Return(0, 0, Content.UNTOLD);

    /** A listing is never worth what an article is, so the articles that are known come first. */
    private static final double BEST_LISTING = 0.6;

    private static final double LEADS_OF_HALF_WORTH = 4;

    /** What it shows of the pages in its section. */
    public enum Content {
        /** It has text of its own, in whatever language. */
        SOME,
        /** It has none, as a form or another view of a page has none. */
        NONE,
        /** It is missing, or only leads on. */
        UNTOLD
    }

    public static Return of(double gain) {
        return new Return(gain, gain, Content.SOME);
    }

    /** {@code leads} counts the unseen articles that the page links to. */
    public static Return of(double gain, int leads, Content content) {
        return new Return(gain, Math.max(gain, BEST_LISTING * leads / (leads + LEADS_OF_HALF_WORTH)), content);
    }
}
