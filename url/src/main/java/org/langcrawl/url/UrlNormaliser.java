package org.langcrawl.url;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toUnmodifiableMap;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import crawlercommons.filters.basic.BasicURLNormalizer;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.RuleTables;

/**
 * Brings a URL to normal form. OkHttp parses, so that whatever passes here can be fetched, and crawler-commons settles
 * the escapes. Its whole-URL filter is not used: that turns {@code ?a=} into {@code ?a} and refuses hosts with an
 * underscore.
 */
final class UrlNormaliser {
    private static final CharMatcher ALPHANUMERIC =
            CharMatcher.inRange('a', 'z').or(CharMatcher.inRange('A', 'Z')).or(CharMatcher.inRange('0', '9'));
    private static final CharMatcher PLAIN_PATH =
            ALPHANUMERIC.or(CharMatcher.anyOf("/-_.~,+:")).precomputed();
    private static final CharMatcher PLAIN_PARAMETER =
            ALPHANUMERIC.or(CharMatcher.anyOf("-_.=")).precomputed();
    private static final CharMatcher HOST =
            ALPHANUMERIC.or(CharMatcher.anyOf("-_.:")).precomputed();
    private static final Pattern SESSION_IN_PATH = Pattern.compile(
            "(?i);(?:jsessionid|phpsessid|sessionid|sid)=[^/;]*|/\\((?:[a-z]\\(\\w{20,}\\)){1,3}\\)(?=/)");
    // After a colon they are part of a URL inside the path, as in a web archive's addresses.
    private static final Pattern DOUBLED_SLASHES = Pattern.compile("(?<!:)//+");
    private static final Pattern ESCAPE = Pattern.compile("%\\p{XDigit}{2}");
    private static final Splitter PARAMETERS = Splitter.on('&').omitEmptyStrings();
    private static final Map<String, Pattern> DROPPED = RuleTables.table("url-parameters.tsv", 2).stream()
            .collect(toUnmodifiableMap(row -> row.get(0), row -> Pattern.compile(row.get(1))));
    // Servers refuse longer ones, and a huge base would be copied into each of a page's links.
    static final int MAX_CHARS = 8192;
    private static final int MAX_ROUNDS = 4;
    private static final int LONGEST_LABEL = 63;

    private UrlNormaliser() {}

    static @Nullable HttpUrl normalise(HttpUrl url) {
        // One change can uncover another, as when a session id hides a dot segment.
        HttpUrl current = url;
        for (int round = 0; current != null && round < MAX_ROUNDS && HOST.matchesAllOf(current.host()); round++) {
            String normal = current.scheme() + "://" + authority(current) + path(current.encodedPath())
                    + query(current.encodedQuery());
            if (normal.length() > MAX_CHARS) {
                return null;
            } else if (normal.equals(current.toString())) {
                // OkHttp can make punycode that it will not read back, from a label with an underscore.
                return current.host().contains("xn--") && HttpUrl.parse(normal) == null ? null : current;
            }
            current = HttpUrl.parse(normal);
        }
        return null;
    }

    /** The host of a URL that is plainly in normal form already, as most links are. Null if it needs a closer look. */
    static @Nullable String hostIfPlain(String url) {
        int start =
                url.startsWith("https://") ? "https://".length() : url.startsWith("http://") ? "http://".length() : 0;
        int path = url.indexOf('/', start);
        if (start == 0 || path <= start || path - start > LONGEST_LABEL || url.length() > MAX_CHARS) {
            return null;
        }
        int query = url.indexOf('?');
        if (query >= 0 && !isPlainQuery(url.substring(query + 1))) {
            return null;
        }
        char[] chars = url.toCharArray();
        for (int i = start, end = query > path ? query : chars.length; i < end; i++) {
            char c = chars[i];
            boolean plain = (c >= 'a' && c <= 'z')
                    || (c >= '0' && c <= '9')
                    || (c == '-' && (i > path || chars[i - 1] != '-'))
                    || (c == '.' && chars[i - 1] != '.' && chars[i - 1] != '/' && i != path - 1)
                    || (c == '/' && chars[i - 1] != '/')
                    || (i > path && ((c >= 'A' && c <= 'Z') || c == '_'));
            if (!plain) {
                return null;
            }
        }
        return url.substring(start, path);
    }

    private static boolean isPlainQuery(String query) {
        String last = "";
        for (int start = 0, end; start <= query.length(); start = end + 1) {
            end = query.indexOf('&', start);
            end = end < 0 ? query.length() : end;
            String parameter = query.substring(start, end);
            String name = name(parameter);
            if (name.isEmpty()
                    || name.compareTo(last) < 0
                    || !PLAIN_PARAMETER.matchesAllOf(parameter)
                    || isDropped(parameter)) {
                return false;
            }
            last = name;
        }
        return true;
    }

    /** What a browser would ask for, at the normal origin. */
    static String written(HttpUrl url) {
        String query = url.encodedQuery();
        return url.scheme() + "://" + authority(url) + url.encodedPath() + (query == null ? "" : "?" + query);
    }

    /** A fragment in normal form if it is a route, and else the empty string. The router gets its case and its order. */
    static String route(String fragment) {
        String route = CharMatcher.whitespace().trimTrailingFrom(fragment.replaceFirst("(?s)#.*", ""));
        if (!(route.startsWith("/") || route.startsWith("!")) || route.matches("!?/?")) {
            return "";
        }
        StringBuilder ascii = new StringBuilder();
        for (byte b : route.getBytes(UTF_8)) {
            boolean plain = b > ' ' && b < 0x7f && "\"<>`".indexOf(b) < 0;
            ascii.append(plain ? Character.toString(b) : String.format("%%%02X", b));
        }
        return ESCAPE.matcher(ascii).replaceAll(escape -> escape.group().toUpperCase(Locale.ROOT));
    }

    private static String authority(HttpUrl url) {
        String host = url.host();
        if (host.indexOf(':') >= 0) {
            host = "[" + host + "]";
        } else if (host.length() > 1 && host.endsWith(".")) {
            host = host.substring(0, host.length() - 1);
        }
        return url.port() == HttpUrl.defaultPort(url.scheme()) ? host : host + ":" + url.port();
    }

    private static String path(String path) {
        String normal = PLAIN_PATH.matchesAllOf(path)
                ? path
                : SESSION_IN_PATH.matcher(escapes(path)).replaceAll("");
        return normal.contains("//") ? DOUBLED_SLASHES.matcher(normal).replaceAll("/") : normal;
    }

    private static String query(@Nullable String query) {
        if (query == null) {
            return "";
        }
        String kept = PARAMETERS
                .splitToStream(escapes(query).replace("\\", "%5C"))
                .filter(parameter -> !isDropped(parameter))
                .sorted(Comparator.comparing(UrlNormaliser::name))
                .collect(joining("&"));
        return kept.isEmpty() ? "" : "?" + kept;
    }

    private static String escapes(String part) {
        return BasicURLNormalizer.unescapePath(BasicURLNormalizer.escapePath(part));
    }

    private static boolean isDropped(String parameter) {
        String name = name(parameter).toLowerCase(Locale.ROOT);
        Pattern values = DROPPED.get(name);
        int underscore = name.indexOf('_');
        if (values == null && underscore > 0) {
            values = DROPPED.get(name.substring(0, underscore + 1) + "*");
        }
        return values != null && values.matcher(value(parameter)).matches();
    }

    static String name(String parameter) {
        int equals = parameter.indexOf('=');
        return equals < 0 ? parameter : parameter.substring(0, equals);
    }

    static String value(String parameter) {
        int equals = parameter.indexOf('=');
        return equals < 0 ? "" : parameter.substring(equals + 1);
    }
}
