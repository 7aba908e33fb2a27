package org.langcrawl.url;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.langcrawl.common.Json;
import org.langcrawl.url.filter.UrlRules;

public class WebUrlTest {
    public static WebUrl url(String text) {
        return WebUrl.parse(text).orElseThrow();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            HTTP://Example.ORG:80                              | http://example.org/
            https://user:pw@example.org./a/./b/../c#top        | https://example.org/a/c
            http://māori.example/                              | http://xn--mori-qsa.example/
            http://m%C4%81ori.example/                         | http://xn--mori-qsa.example/
            http://my_blog.example.org/                        | http://my_blog.example.org/
            http://x.org/R&D/x.html                            | http://x.org/R&D/x.html
            http://x.org/m%c4%81ori/ā b/%7Ejo                  | http://x.org/m%C4%81ori/%C4%81%20b/~jo
            http://x.org/%u0101/100%                           | http://x.org/%25u0101/100%25
            http://x.org/%41%42%43?b=2&a=&b=1                  | http://x.org/ABC?a=&b=2&b=1
            http://x.org//a//b/http://y.org/                   | http://x.org/a/b/http://y.org/
            http://x.org/a;jsessionid=0A1B2C?PHPSESSID=1&id=3  | http://x.org/a?id=3
            http://x.org/(S(lit3py55t21z5v55vlm25s55))/a.aspx  | http://x.org/a.aspx
            http://x.org/?sid=42&s=kai                         | http://x.org/?s=kai&sid=42
            http://x.org/?sid=9f86d081884c7d65                 | http://x.org/
            http://x.org/?utm_source=a&fbclid=b&               | http://x.org/
            http://[2001:DB8::0001]:8080/                      | http://[2001:db8::1]:8080/
            """)
    void normalises(String written, String normal) {
        assertThat(url(written)).hasToString(normal);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "x.org",
                "/a",
                "file:///a",
                "ftp://x.org/",
                "mailto:a@x.org",
                "http://",
                "http://a b/",
                "http://x.org:99999/",
                "http://{host}/"
            })
    void refusesWhatIsNoWebUrl(String text) {
        assertThat(WebUrl.parse(text)).isEmpty();
    }

    @Test
    void aStoredUrlWithBadPunycodeStillReads() throws IOException {
        WebUrl url = Json.MAPPER.readValue("\"http://www.xn--a_b-jwa.example/x\"", WebUrl.class);

        assertThat(url.key()).isEqualTo("xn--a_b-jwa.example/x");
        assertThat(url.canBeFetched()).isFalse();
    }

    @Test
    void anyTextNormalisesOnceAndCanBeFetched() {
        List<String> pieces = List.of(
                "%",
                "%2", "%2e", "%25", "%u0101", "%c4", "4", "1", "/", "//", ".", "..", "?", "&", "=", "#", ";sid=1", ";",
                " ", "\\", "'", "|", "[", "ā", "\uD83D", "\n", "a", ":", "@", "utm_x", "www.", "+");
        Random random = new Random(1);
        int parsed = 0;
        for (int i = 0; i < 20_000; i++) {
            StringBuilder text = new StringBuilder(random.nextBoolean() ? "http://x.org/" : "https://");
            random.ints(random.nextInt(9), 0, pieces.size()).forEach(piece -> text.append(pieces.get(piece)));
            for (WebUrl url : WebUrl.parse(text.toString()).stream().toList()) {
                parsed++;
                assertThat(WebUrl.parse(url.toString())).as(text.toString()).contains(url);
                assertThat(HttpUrl.get(url.toString())).hasToString(url.toString());
                assertThat(url.shape()).startsWith("/");
                assertThat(url.site()).endsWith(url.domain());
                assertThat(url.key()).endsWith(url.pathAndQuery());
                UrlRules.refusal(url);
            }
        }
        assertThat(parsed).isGreaterThan(10_000);
    }

    @Test
    void resolvesAsABrowserDoes() {
        WebUrl page = url("https://x.org/a/b.php?id=1");
        assertThat(page.resolve("?id=2")).contains(url("https://x.org/a/b.php?id=2"));
        assertThat(page.resolve(" ../../c\n")).contains(url("https://x.org/c"));
        assertThat(page.resolve("//y.org")).contains(url("https://y.org/"));
        assertThat(page.resolve("javascript:go()")).isEmpty();
    }

    @Test
    void spellingsOfOnePageShareAKey() {
        WebUrl page = url("https://www.x.org:8080/a?b=1");
        assertThat(page.key())
                .isEqualTo("x.org:8080/a?b=1")
                .isEqualTo(url("http://x.org:8080/a?b=1").key());
        assertThat(page.origin()).isEqualTo("https://www.x.org:8080");
        assertThat(page.withOrigin("http://x.org")).hasToString("http://x.org/a?b=1");
        assertThat(url("http://a/b").pathAndQuery()).isEqualTo("/b");
    }

    @ParameterizedTest
    @CsvSource({
        "www.kura.school.nz, kura.school.nz, kura.school.nz, nz",
        "mi.wikipedia.org, mi.wikipedia.org, wikipedia.org, org",
        "reo.blogspot.com, reo.blogspot.com, reo.blogspot.com, com",
        "www.gov.wales, gov.wales, gov.wales, wales",
        "www.service.gov.uk, service.gov.uk, service.gov.uk, uk",
        "a.b.unknown, a.b.unknown, b.unknown, unknown",
        "www.com, www.com, www.com, com",
        "localhost, localhost, localhost, localhost",
        "127.0.0.1, 127.0.0.1, 127.0.0.1, ''",
        "[::1], ::1, ::1, ''"
    })
    void knowsItsSiteAndDomain(String host, String site, String domain, String tld) {
        WebUrl url = url("http://" + host + "/");
        assertThat(List.of(url.site(), url.domain(), url.tld())).containsExactly(site, domain, tld);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Māori.example",
                " WWW.xn--mori-qsa.example. ",
                "māori.example:8080/a",
                "HTTP://www.māori.example/a?b"
            })
    void readsASiteAsTyped(String typed) {
        assertThat(WebUrl.siteOf(typed)).contains("xn--mori-qsa.example");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /                                          | /
            /about/                                    | /*
            /mi/                                       | /mi/*
            /mi/page/12                                | /mi/page/#
            /fa-IR/sect.apt-get.html                   | /fa-IR/*
            /wiki/Aotearoa                             | /wiki/*
            /2021/05/a-long-title-of-a-post.html       | /#/*
            /news/2021/05/17/a-title/                  | /news/#/*
            /news/a-long-title-of-a-post/print         | /news/*
            /a/b/c/d/e/cy/f                            | /a/b/*/cy/*
            /item/5f3a9c01e7/reviews                   | /item/*
            /docs/report_cy.pdf                        | /docs/*.cy.pdf
            /content.php?lang=mi&id=7                  | /content.php?id=#&lang=mi
            /index.php?title=Kai&action=view           | /index.php?action=view&title=*
            /index.php?title=Kai&action=edit           | (histories, forms and the like)
            /wiki/Kōrero:Kai                           | /wiki/K%C5%8Drero:*
            /wiki/Kai:_he_kōrero                       | /wiki/*
            /?L=1&a=1&b=x&c=x&d=x&e=x&lang=welsh       | /?L=1&a=#&b=*&c=*&lang=welsh
            /index.php?/topic/12-kai                   | /index.php?*
            """)
    void hasTheShapeOfItsSection(String path, String shape) {
        assertThat(url("http://x.org" + path).shape()).isEqualTo(shape);
    }

    @Test
    void isAStringInJson() throws IOException {
        assertThat(Json.MAPPER.writeValueAsString(url("http://x.org/a"))).isEqualTo("\"http://x.org/a\"");
        assertThat(Json.MAPPER.readValue("\"http://x.org/a\"", WebUrl.class)).isEqualTo(url("http://x.org/a"));
    }

    @Test
    void resolvesAnyReferenceAsOkHttpDoes() {
        List<String> pieces =
                List.of("/", "\\", "http://", "https://", "y.org", ".", "..", "?", "#", " ", "\t", "@", ":", "ā");
        WebUrl page = url("https://x.org:8443/a/b?c=1");
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            String reference = random.ints(random.nextInt(6), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());
            assertThat(page.resolve(reference))
                    .as(reference)
                    .isEqualTo(Optional.ofNullable(HttpUrl.get(page.toString()).resolve(reference))
                            .flatMap(url -> WebUrl.parse(url.toString()))
                            .map(WebUrl::withoutRoute));
        }
    }

    @Test
    void theQuickWayOfPlainUrlsAgreesWithTheLibrary() {
        Random random = new Random(7);
        List<String> pieces = List.of(
                "a",
                "b1",
                "xn--",
                "-",
                ".",
                ".",
                "/",
                "/",
                "/",
                "_",
                "Z",
                "9",
                "www.",
                "..",
                "a".repeat(30),
                "%41",
                ":",
                "?",
                "a.org/?",
                "&",
                "=",
                "b=1",
                "sid=",
                "utm_source=");
        int plain = 0;
        for (int trial = 0; trial < 50_000; trial++) {
            String url = (random.nextBoolean() ? "http://" : "https://")
                    + random.ints(1 + random.nextInt(8), 0, pieces.size())
                            .mapToObj(pieces::get)
                            .collect(Collectors.joining());
            plain += UrlNormaliser.hostIfPlain(url) == null ? 0 : 1;
            assertThat(WebUrl.parse(url).map(found -> List.of(found.toString(), found.written(), found.host())))
                    .as(url)
                    .isEqualTo(WebUrl.withLibrary(url)
                            .map(found -> List.of(found.toString(), found.written(), found.host())));
            WebUrl.parse(url)
                    .ifPresent(found -> assertThat(found.toHttpUrl())
                            .isEqualTo(HttpUrl.get(found.written())
                                    .newBuilder()
                                    .host(found.host())
                                    .build()));
        }
        assertThat(plain).isGreaterThan(1000);
    }
}
