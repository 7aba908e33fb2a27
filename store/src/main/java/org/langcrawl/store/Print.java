package org.langcrawl.store;

import org.jspecify.annotations.Nullable;
import org.langcrawl.filters.page.Fingerprint;
import org.langcrawl.filters.url.WebUrl;

/**
 * The fingerprint of a page's target text.
 *
 * @param copyOf the key of the page that is kept in its place, if it is a copy
 * @param unusable whether it is out of the corpus for another reason, and so cannot stand for its copies
 * @param gone whether its address has stopped giving it
 */
public record Print(
        WebUrl url, Fingerprint fingerprint, @Nullable String copyOf, boolean unusable, boolean gone) {
    /** Leads from one of a fingerprint's look-up keys to a kept page. It is stale once that page is no longer kept. */
    public record Band(String band, String page) {}

    public boolean kept() {
        return copyOf == null && !unusable;
    }

    /** Whether it has a better claim than a copy that was fetched before it. */
    public boolean outranks(Print other) {
        return !gone && other.gone;
    }

    public Print asCopyOf(Print original) {
        return new Print(url, fingerprint, original.url.key(), unusable, gone);
    }
}
