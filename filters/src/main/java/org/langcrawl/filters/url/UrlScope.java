package org.langcrawl.filters.url;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The pages that a take-down names.
 *
 * @param site the host or domain, as {@link WebUrl#site()} spells it
 * @param key for a page or a prefix, as {@link WebUrl#key()} spells it; else empty
 */
public record UrlScope(Kind kind, String site, String key) {
    public enum Kind {
        PAGE,
        PREFIX,
        HOST,
        /** With its subdomains. */
        DOMAIN
    }

    private static final Pattern HAS_PATH = Pattern.compile("(?is)(https?://)?+[^/?]*[/?].*");

    /** Reads {@code example.org}, {@code *.example.org}, {@code example.org/page} or {@code example.org/folder/*}. */
    public static Optional<UrlScope> parse(String text) {
        String typed = text.strip();
        if (typed.startsWith("*.")) {
            String domain = typed.substring(2);
            // Taking www. off would widen *.www.example.org to the whole domain.
            return host(domain)
                    .filter(url -> !HAS_PATH.matcher(domain).matches())
                    .map(url -> new UrlScope(Kind.DOMAIN, url.host(), ""));
        } else if (!HAS_PATH.matcher(typed).matches()) {
            return host(typed).map(url -> new UrlScope(Kind.HOST, url.site(), ""));
        }
        boolean prefix = typed.endsWith("*");
        return host(prefix ? typed.substring(0, typed.length() - 1) : typed)
                .map(url -> new UrlScope(prefix ? Kind.PREFIX : Kind.PAGE, url.site(), url.key()));
    }

    private static Optional<WebUrl> host(String typed) {
        return WebUrl.typed(typed)
                .filter(url -> !url.host().contains("*"))
                .filter(url -> url.site().contains(".")
                        || url.site().contains(":")
                        || url.site().equals("localhost"));
    }

    @JsonCreator
    public static UrlScope of(String text) {
        return parse(text)
                .orElseThrow(() -> new IllegalArgumentException("Not a page, prefix, host or domain: " + text));
    }

    /** Whether some of the site's pages may be meant. */
    public boolean touches(String other) {
        return other.equals(site)
                || (kind == Kind.DOMAIN && (other.endsWith("." + site) || site.equals("www." + other)));
    }

    public boolean coversAllOf(String other) {
        return key.isEmpty() && touches(other);
    }

    public boolean covers(WebUrl url) {
        return switch (kind) {
            case PAGE -> url.key().equals(key);
            case PREFIX -> url.key().startsWith(key);
            case HOST, DOMAIN -> touches(url.site());
        };
    }

    @JsonValue
    @Override
    public String toString() {
        return switch (kind) {
            case PAGE -> key.endsWith("*") ? key + "#" : key;
            case PREFIX -> key + "*";
            case HOST -> site;
            case DOMAIN -> "*." + site;
        };
    }
}
