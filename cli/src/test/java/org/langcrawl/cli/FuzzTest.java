package org.langcrawl.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.langcrawl.common.Reason;
import org.langcrawl.language.Detector;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.parse.Analysis;
import org.langcrawl.parse.Capture;
import org.langcrawl.parse.LanguageScreener;
import org.langcrawl.parse.PageAnalyser;
import org.langcrawl.parse.PageFilter;
import org.langcrawl.parse.rights.SiteOptOuts;
import org.langcrawl.url.WebUrl;

/** Mangles good input to each parser of ours. The answer is a result or a message, never an exception. */
class FuzzTest {
    private static final List<String> ODD = List.of(
            "\0",
            "\n",
            "\r",
            "\t",
            "\"",
            "'",
            ",",
            ";",
            ":",
            "=",
            "%",
            "%zz",
            "\\",
            "/",
            "//",
            "*",
            "<",
            ">",
            "[",
            "]",
            "{",
            "}",
            "(",
            ")",
            "&#",
            "-1",
            "99999999999999999999",
            "null",
            "\uFEFF",
            "\u200C",
            "ā",
            "ی",
            "😀",
            " ".repeat(300));

    private static final String PAGE = """
<!DOCTYPE html><html lang=mi-x-mtfrom-en prefix="a: http://a.example/#"><base href="../x/"><title>Kāinga</title>
<meta http-equiv=refresh content="60; url='/a'"><meta name=robots content="noai"><meta property=og:type content=a>
<link rel=alternate hreflang=en href="//en.a.example/?a=1&amp;b=%c4%81"><link rel=license href="https://creativecommons.org/licenses/by/4.0/">
<script type=application/ld+json>{"@context":["https://schema.org",{"a":"http://a.example/"}],"@graph":[{"@type":["a:b"],"c":{"@id":"d"}}]}</script>
<nav><a href="/mi/a;jsessionid=1" rel="me nofollow">Te reo Māori</a></nav><!-- a --><main itemscope itemtype="https://schema.org/A" itemref=b>
<h1 class="h-card p-name" typeof="a:B" property="a:c">He ingoa</h1><p id=b itemprop=c>I haere ngā tamariki ki te kura. They were late.<table><tr><td colspan=2>Āe</table></main>
""";

    private final Random random = new Random(1);

    @TempDir
    Path scratch;

    private String mangled(String good) {
        StringBuilder text = new StringBuilder(good);
        for (int edits = 1 + random.nextInt(4); edits > 0; edits--) {
            int start = random.nextInt(text.length() + 1);
            int end = Math.min(text.length(), start + random.nextInt(12));
            switch (random.nextInt(8)) {
                case 0 -> text.setLength(start);
                case 1, 2 -> text.delete(start, end);
                case 3 -> text.insert(start, text.substring(start, end).repeat(20));
                case 4, 5 -> text.insert(start, ODD.get(random.nextInt(ODD.size())));
                default -> text.replace(start, end, ODD.get(random.nextInt(ODD.size())));
            }
        }
        return text.toString();
    }

    private void fuzz(int rounds, String name, String good, Function<Path, List<Object>> command) throws IOException {
        Path file = scratch.resolve(name);
        Files.writeString(file, good);
        Cli clean = Cli.run(command.apply(file));
        assertThat(clean.status()).as(clean.err()).isZero();
        for (int round = 0; round < rounds; round++) {
            String text = mangled(good);
            Files.write(file, text.getBytes(UTF_8));
            assertThat(Cli.run(command.apply(file)).err()).as(text).doesNotContain("\tat ", "Exception");
        }
    }

    @Test
    void anyPageIsRead() throws IOException {
        Detector detector = Detector.load(null);
        LanguageProfile maori = LanguageProfile.of("mri");
        PageAnalyser analyser = new PageAnalyser(detector, maori);
        PageAnalyser lean = new PageAnalyser(detector, maori, PageFilter.NONE, true, null);
        LanguageScreener screener = new LanguageScreener(detector, maori);
        for (int round = 0; round < 3000; round++) {
            String page = mangled(PAGE);
            Capture capture = new Capture(
                    "http://a.example/mi/",
                    200,
                    Map.of(
                            "content-type", List.of("text/html;" + mangled(" charset=\"utf-8\"")),
                            "x-robots-tag", List.of(mangled("langcrawl: noai, unavailable_after: 1 Jan 2030")),
                            "link",
                                    List.of(mangled(
                                            "<https://creativecommons.org/licenses/by-sa/4.0/>; rel=\"license\"")),
                            "refresh", List.of(mangled("90;URL='/b'"))),
                    page.getBytes(UTF_8),
                    Instant.EPOCH,
                    "test");
            assertThat(analyser.analyse(capture)).as(page).isNotEqualTo(new Analysis.Unreadable(Reason.MALFORMED));
            assertThat(lean.analyse(capture)).as(page).isNotEqualTo(new Analysis.Unreadable(Reason.MALFORMED));
            assertThatCode(() -> screener.otherLanguage(capture)).as(page).doesNotThrowAnyException();
        }
    }

    @Test
    void anySiteFileIsRead() {
        WebUrl url = WebUrl.parse("http://a.example/a/b.html").orElseThrow();
        for (int round = 0; round < 3000; round++) {
            String robots = mangled("User-agent: *\nContent-Signal: /a/ search=yes, ai-train=no\nAllow: /");
            String tdmrep = mangled("[{\"location\":\"/a/*.html$\",\"tdm-reservation\":1},{\"location\":\"/\"}]");
            assertThatCode(() -> SiteOptOuts.NONE
                            .withRobotsTxt(robots.getBytes(UTF_8))
                            .withTdmRep(tdmrep.getBytes(UTF_8))
                            .optOuts(url))
                    .as(robots + tdmrep)
                    .doesNotThrowAnyException();
        }
    }

    @Test
    void donations() throws IOException {
        Function<Path, List<Object>> read = file -> List.of("seeds", "import", file, "--lang", "mri");
        fuzz(100, "a.csv", "Our list\nsite;theme;ok\na.example;\"news, sport\";1\nhttp://b.example/x;kura;0\n", read);
        fuzz(100, "a.jsonl", "{\"url\":\"a.example\",\"tags\":[\"a\",1]}\n{\"url\":\"b.example\"}\n", read);
        fuzz(
                100,
                "a.md",
                "# Māori\n\nNews:\n- [A](https://a.example/(x)) (a note)\n- <https://b.example>\n\n## Other\n* c.example\n",
                read);
        fuzz(100, "a.txt", "Kia ora, try a.example and http://kōrero.example:80/ā?b=%20.\n", read);
        Path list = Files.writeString(scratch.resolve("list.txt"), "www.a.example\n");
        fuzz(
                100,
                "counts.tsv",
                "example.a.www\t{eng=2, mri=7}\nexample.b\t\n",
                file -> List.of("seeds", "import", list, "--lang", "mri", "--language-counts", file));
        fuzz(
                100,
                "block.txt",
                "# a\nb.example\nhttp://c.example/x/\n*.d.example\n",
                file -> List.of("seeds", "import", list, "--lang", "mri", "--block", file));
    }

    @Test
    void archivesAndIndexes() throws IOException {
        String http =
                "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nTransfer-Encoding: chunked\r\n\r\n10\r\n<a href=/b>b</a>\r\n0\r\n\r\n";
        String warc =
                "WARC/1.1\r\nWARC-Type: response\r\nWARC-Record-ID: <urn:a:1>\r\nWARC-Date: 2024-01-02T03:04:05Z\r\nWARC-Target-URI: http://a.example/\r\n"
                        + "WARC-IP-Address: 127.0.0.1\r\nContent-Type: application/http;msgtype=response\r\nContent-Length: "
                        + http.length() + "\r\n\r\n" + http + "\r\n\r\n";
        for (String action : List.of("cdx", "wat", "closest", "changes")) {
            fuzz(60, "a.warc", warc + warc, file -> List.of("archive", action, file));
        }
        Function<Path, List<Object>> count = file -> List.of("archive", "count", file);
        fuzz(
                100,
                "a.cdxj",
                "example,a)/ 20240102030405 {\"url\":\"http://a.example/\",\"status\":\"200\",\"mime\":\"text/html\",\"offset\":\"0\",\"length\":\"9\",\"filename\":\"a\"}\n",
                count);
        fuzz(
                100,
                "a.cdx",
                " CDX N b a m s k r M S V g\nexample,a)/ 20240102030405 http://a.example/ text/html 200 A - - 9 0 a.warc\n",
                count);
    }
}
