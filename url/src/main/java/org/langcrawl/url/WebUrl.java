package org.langcrawl.url;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.google.common.base.Suppliers;
import com.google.common.net.InetAddresses;
import crawlercommons.domains.EffectiveTldFinder;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.MemoCache;

/**
 * An http or https URL. Its identity is its normal form: ASCII, with no user, session id or tracking
 * parameter, and no fragment but a {@link #route}. It also remembers how it was {@link #written}, which is what a server is asked for.
 */
public final class WebUrl {
    /** The one shape of all the URLs that {@link NonContentUrls} knows. */
    public static final String NON_CONTENT_SHAPE = "(histories, forms and the like)";

    private static final String WWW = "www.";

    // A site's menus come again on each of its pages.
    private static final MemoCache<Optional<WebUrl>> PARSED = new MemoCache<>(1 << 15, WebUrl::read);
    private static final MemoCache<HttpUrl> ORIGINS = new MemoCache<>(1 << 12, HttpUrl::get);
    private static final MemoCache<String> DOMAINS = new MemoCache<>(1 << 12, WebUrl::registered);

    private final String text;
    private final String written;
    private final String host;
    private final String site;
    private final int pathStart;
    private final int pathEnd;
    private final int queryEnd;
    // Worked out on first use. A race computes the same value twice.
    private @Nullable String key;
    private @Nullable String shape;

    private WebUrl(String text, String written, String host) {
        this.written = written.equals(text) ? text : written;
        this.text = text;
        this.host = host;
        this.site = host.startsWith(WWW) && host.indexOf('.', WWW.length()) > 0 ? host.substring(WWW.length()) : host;
        this.pathStart = text.indexOf('/', "https://".length());
        int query = text.indexOf('?', pathStart);
        int hash = text.indexOf('#');
        this.queryEnd = hash < 0 ? text.length() : hash;
        this.pathEnd = query < 0 ? queryEnd : Math.min(query, queryEnd);
    }

    /** Empty for anything but an absolute http or https URL of up to 8,192 characters. Parsing the result again gives the same URL. */
    public static Optional<WebUrl> parse(String absolute) {
        return PARSED.get(absolute);
    }

    private static Optional<WebUrl> read(String text) {
        String host = UrlNormaliser.hostIfPlain(text);
        if (host != null) {
            return Optional.of(new WebUrl(text, text, host));
        }
        int hash = text.indexOf('#');
        return withLibrary(text).map(url -> hash < 0 ? url : url.withRoute(text.substring(hash + 1)));
    }

    static Optional<WebUrl> withLibrary(String text) {
        return of(HttpUrl.parse(text));
    }

    private static Optional<WebUrl> of(@Nullable HttpUrl url) {
        HttpUrl normal = url == null ? null : UrlNormaliser.normalise(url);
        if (url == null || normal == null) {
            return Optional.empty();
        }
        String text = normal.toString();
        String written = normal.equals(url) ? text : UrlNormaliser.written(url);
        return Optional.of(
                new WebUrl(text, written.length() > UrlNormaliser.MAX_CHARS ? text : written, normal.host()));
    }

    /** With the path and query that the site gave it. Some servers insist on their session id or their order. */
    public String written() {
        return written;
    }

    /** What is asked of the server. */
    public HttpUrl toHttpUrl() {
        String pathAndQuery = withoutRoute().written.substring(written.indexOf('/', "https://".length()));
        int query = pathAndQuery.indexOf('?');
        return ORIGINS.get(origin())
                .newBuilder()
                .encodedPath(query < 0 ? pathAndQuery : pathAndQuery.substring(0, query))
                .encodedQuery(query < 0 ? null : pathAndQuery.substring(query + 1))
                .build();
    }

    /** For the fields of a record whose URL is yet to be asked for. Elsewhere JSON has the normal form. */
    public static final class AsWritten extends JsonSerializer<WebUrl> {
        @Override
        public void serialize(WebUrl url, JsonGenerator json, SerializerProvider provider) throws IOException {
            json.writeString(url.written);
        }
    }

    @JsonCreator
    static WebUrl fromJson(String text) {
        return parse(text)
                .or(() -> withBadPunycode(text))
                .orElseThrow(() -> new IllegalArgumentException("Not a web URL: " + text));
    }

    /** Rows of format 1 may have a host that is not valid punycode, which OkHttp no longer parses. */
    private static Optional<WebUrl> withBadPunycode(String text) {
        return parse(text.replace("xn--", "xn__")).map(url -> {
            int start = url.scheme().length() + "://".length();
            return new WebUrl(text, text, text.substring(start, start + url.host.length()));
        });
    }

    /** False only for a stored URL whose host is not valid punycode. */
    public boolean canBeFetched() {
        return !host.contains("xn--") || parse(text).isPresent();
    }

    /** The URL that a link or a Location header on this page leads to, as a browser reads it. It has no route. */
    public Optional<WebUrl> resolve(String reference) {
        return resolver().resolve(reference);
    }

    /** For many references against one base. */
    public Resolver resolver() {
        String origin = origin();
        Supplier<HttpUrl> base = Suppliers.memoize(this::toHttpUrl);
        return reference -> {
            if (reference.startsWith("https://") || reference.startsWith("http://")) {
                return parse(reference).map(WebUrl::withoutRoute);
            }
            boolean fromRoot = reference.startsWith("/") && !reference.startsWith("//") && !reference.startsWith("/\\");
            return fromRoot
                    ? parse(origin + reference).map(WebUrl::withoutRoute)
                    : of(base.get().resolve(reference));
        };
    }

    /** Makes references absolute. */
    @FunctionalInterface
    public interface Resolver {
        Optional<WebUrl> resolve(String reference);
    }

    public String scheme() {
        return text.startsWith("https") ? "https" : "http";
    }

    /** In lower case and ASCII. An IPv6 address has no brackets. */
    public String host() {
        return host;
    }

    /** The host without a leading {@code www.}. */
    public String site() {
        return site;
    }

    /** The registered domain. */
    public String domain() {
        return domainOf(site());
    }

    /** The host's last label, or nothing for an IP address. */
    public String tld() {
        return tldOf(host);
    }

    /** Such as {@code https://www.example.org:8080}. */
    public String origin() {
        return text.substring(0, pathStart);
    }

    /** What follows the {@code #} in the address of a page that a script draws, as in {@code #/guide} or {@code #!guide}. */
    public String route() {
        return queryEnd == text.length() ? "" : text.substring(queryEnd + 1);
    }

    /** What its server is asked for. */
    public WebUrl withoutRoute() {
        return queryEnd == text.length()
                ? this
                : new WebUrl(text.substring(0, queryEnd), written.substring(0, written.indexOf('#')), host);
    }

    /** With this fragment, if it is a route to anything but the front page. */
    public WebUrl withRoute(String fragment) {
        WebUrl plain = withoutRoute();
        String route = UrlNormaliser.route(fragment);
        return route.isEmpty()
                        || plain.written.length() + route.length() >= UrlNormaliser.MAX_CHARS
                        || plain.text.length() + route.length() >= UrlNormaliser.MAX_CHARS
                ? plain
                : new WebUrl(plain.text + "#" + route, plain.written + "#" + route, host);
    }

    /** Its path, and then its route's. */
    public String pathWithRoute() {
        return route().isEmpty()
                ? path()
                : path() + route().replaceFirst("^!?/?", "").replaceFirst("\\?.*", "");
    }

    /** With its route, if it has one. */
    public String pathAndQuery() {
        return text.substring(pathStart);
    }

    public String path() {
        return text.substring(pathStart, pathEnd);
    }

    /** Without the question mark; empty when there is none. */
    public String query() {
        return pathEnd == queryEnd ? "" : text.substring(pathEnd + 1, queryEnd);
    }

    /** The page's identity: equal for its http, https and {@code www.} spellings. */
    public String key() {
        String known = key;
        if (known == null) {
            known = text.substring(scheme().length() + "://".length() + host.length() - site.length());
            key = known;
        }
        return known;
    }

    /** The same path and query at another {@link #origin()}. */
    public WebUrl withOrigin(String origin) {
        return origin.length() == pathStart && text.startsWith(origin)
                ? this
                : fromJson(origin + written.substring(pathStart));
    }

    /** The pattern that the URLs of one section of a site share, such as {@code /mi/page/#}. */
    public String shape() {
        String known = shape;
        if (known == null) {
            known = UrlShape.of(this);
            shape = known;
        }
        return known;
    }

    /** By the public suffix list with its private section, so that each blog of a blog host is its own domain. */
    public static String domainOf(String site) {
        return DOMAINS.get(site);
    }

    private static String registered(String site) {
        if (InetAddresses.isInetAddress(site)) {
            return site;
        }
        String registered = EffectiveTldFinder.getAssignedDomain(site, true, false);
        if (registered != null) {
            return registered;
        }
        return Suffixes.ALL.contains(site)
                ? site
                : site.substring(site.lastIndexOf('.', site.lastIndexOf('.') - 1) + 1);
    }

    public static String tldOf(String site) {
        return InetAddresses.isInetAddress(site) ? "" : site.substring(site.lastIndexOf('.') + 1);
    }

    /** The site that a user means by a host or a URL, in any case or script. */
    public static Optional<String> siteOf(String hostOrUrl) {
        return typed(hostOrUrl).map(WebUrl::site);
    }

    /** A URL as a user types it: one without a scheme gets https. */
    public static Optional<WebUrl> typed(String hostOrUrl) {
        String typed = hostOrUrl.strip();
        if (typed.indexOf(':') >= 0 && InetAddresses.isInetAddress(typed)) {
            return parse("https://[" + typed + "]");
        }
        boolean hasScheme = typed.matches("(?s)[A-Za-z][A-Za-z0-9+-]*:(?!\\d+(/|$)).*");
        return parse(hasScheme ? typed : "https://" + typed);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof WebUrl url && text.equals(url.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @JsonValue
    @Override
    public String toString() {
        return text;
    }

    /** The library copies its whole table for each caller, so it is asked once, on first use. */
    private static final class Suffixes {
        static final Set<String> ALL =
                Set.copyOf(EffectiveTldFinder.getEffectiveTLDs().keySet());
    }
}
