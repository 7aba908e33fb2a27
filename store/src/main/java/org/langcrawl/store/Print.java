package org.langcrawl.store;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.langcrawl.filters.page.Fingerprint;
import org.langcrawl.filters.url.WebUrl;

/**
 * The fingerprint of a page's target text.
 *
 * @param copyOf the key of the page that is kept in its place, if it is a copy
 * @param rank how good a claim it has to be the kept copy: 0 for an ordinary page
 * @param aliases the last segments of a few unrelated addresses at which its own site gave the same short text
 */
public record Print(
        WebUrl url, Fingerprint fingerprint, @Nullable String copyOf, int rank, List<String> aliases) {
    /** Leads from one of a fingerprint's look-up keys to a kept page. It is stale once that page is gone or a copy. */
    public record Band(String band, String page) {}

    /** A row of format 1 has no aliases. */
    public Print {
        aliases = requireNonNullElse(aliases, List.of());
    }

    public boolean kept() {
        return copyOf == null;
    }

    /** Whether it has a better claim than a copy that was fetched before it. A mirror may call itself canonical too. */
    public boolean outranks(Print other) {
        return rank > other.rank && (other.rank < 0 || url.domain().equals(other.url.domain()));
    }

    public Print asCopyOf(Print original) {
        return new Print(url, fingerprint, original.url.key(), rank, aliases);
    }

    public Print withAlias(String alias) {
        return new Print(
                url,
                fingerprint,
                copyOf,
                rank,
                Stream.concat(aliases.stream(), Stream.of(alias)).distinct().toList());
    }
}
