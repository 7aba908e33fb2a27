package org.langcrawl.engine.fetch;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import okhttp3.Cookie;
import okhttp3.Headers;
import okhttp3.HttpUrl;

/** A small cookie jar for each site, in memory only. Even a cookie for a whole domain stays with its site. Thread-safe. */
final class CookieJars {
    /** RFC 6265, section 6.1. */
    private static final int COOKIE_CHARS = 4096;

    /** Servers refuse a longer header. */
    private static final int JAR_CHARS = 7000;

    private static final int COOKIES_PER_JAR = 50;
    private static final int ALL_BYTES = 16 << 20;
    private static final int OVERHEAD_BYTES = 250;

    private final Cache<String, List<Cookie>> jars = CacheBuilder.newBuilder()
            .maximumWeight(ALL_BYTES)
            .<String, List<Cookie>>weigher((site, jar) -> chars(jar) + OVERHEAD_BYTES * (1 + jar.size()))
            .build();

    /** The value of a Cookie header, or the empty string. */
    String header(String site, HttpUrl url) {
        List<Cookie> jar = live(site);
        return jar.isEmpty()
                ? ""
                : jar.stream()
                        .filter(cookie -> cookie.matches(url))
                        .sorted((one, other) ->
                                other.path().length() - one.path().length())
                        .map(cookie -> cookie.name() + "=" + cookie.value())
                        .collect(Collectors.joining("; "));
    }

    /** Takes in an answer's cookies, and returns whether the site will be sent anything different. */
    boolean keep(String site, HttpUrl url, Headers answer) {
        List<Cookie> given = Cookie.parseAll(url, answer);
        if (given.isEmpty()) {
            return false;
        }
        List<Cookie> jar = new ArrayList<>(live(site));
        List<String> before = values(jar);
        for (Cookie cookie : given) {
            jar.removeIf(old -> identity(old).equals(identity(cookie)));
            if (isLive(cookie) && chars(List.of(cookie)) <= COOKIE_CHARS) {
                jar.add(cookie);
            }
            while (jar.size() > COOKIES_PER_JAR || chars(jar) > JAR_CHARS) {
                jar.remove(0);
            }
        }
        jars.put(site, List.copyOf(jar));
        return !values(jar).equals(before);
    }

    private List<Cookie> live(String site) {
        List<Cookie> jar = jars.getIfPresent(site);
        return jar == null ? List.of() : jar.stream().filter(CookieJars::isLive).toList();
    }

    private static boolean isLive(Cookie cookie) {
        return cookie.expiresAt() > System.currentTimeMillis();
    }

    private static String identity(Cookie cookie) {
        return cookie.name() + ";" + cookie.domain() + cookie.path();
    }

    private static List<String> values(List<Cookie> jar) {
        return jar.stream()
                .map(cookie -> identity(cookie) + ";" + cookie.value())
                .sorted()
                .toList();
    }

    private static int chars(List<Cookie> jar) {
        return jar.stream()
                .mapToInt(cookie -> identity(cookie).length() + cookie.value().length())
                .sum();
    }
}
