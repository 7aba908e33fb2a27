package org.langcrawl.parse;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A response as it was fetched or archived.
 *
 * @param url a web URL, or the path of a local file
 * @param headers by lower-case name
 * @param body without transfer or content encoding
 * @param source {@code crawl}, or the archive file
 */
@SuppressWarnings("ArrayRecordComponent") // A body is passed along, never compared.
public record Capture(
        String url, int status, Map<String, List<String>> headers, byte[] body, Instant fetchedAt, String source) {
    private static final Pattern LINK = Pattern.compile("(?i)<([^<>]++)>[^<]*?\\brel\\s*+=\\s*+(\"[^\"<]*+|[\\w-]++)");

    /** The first address that a Link header gives this relation, as written. */
    Optional<String> link(String relation) {
        return !headers.containsKey("link")
                ? Optional.empty()
                : LINK.matcher(String.join(",", headers.getOrDefault("link", List.of())))
                        .results()
                        .filter(link -> List.of(
                                        link.group(2).toLowerCase(Locale.ROOT).split("[\"\\s]"))
                                .contains(relation))
                        .map(link -> link.group(1))
                        .findFirst();
    }

    /** The last value of a header, or the empty string. */
    String header(String name) {
        List<String> values = headers.getOrDefault(name, List.of());
        return values.isEmpty() ? "" : values.get(values.size() - 1);
    }
}
