package org.langcrawl.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.langcrawl.parse.Samples.ENGLISH;
import static org.langcrawl.parse.Samples.MORE_WELSH;
import static org.langcrawl.parse.Samples.WELSH;

import java.nio.charset.Charset;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.langcrawl.parse.page.LicenseSource;

/** A page that is only scanned must give what a lean crawl would have had from parsing it. */
class LeanAnalysisTest {
    private static final PageAnalyser LEAN =
            new PageAnalyser(Samples.DETECTOR, Samples.TARGET, PageFilter.NONE, true, null);
    private static final String PARAGRAPHS =
            Samples.paragraphs((ENGLISH + " ").repeat(3)).repeat(4);
    private static final String ARTICLE = "<article>" + PARAGRAPHS + "</article>";
    private static final String FOOTER = "<div class=site-footer><div>" + PARAGRAPHS + "</div>" + PARAGRAPHS + "</div>";

    private static Capture capture(String path, String html, String charset) {
        Map<String, List<String>> headers = Map.of("content-type", List.of("text/html; charset=" + charset));
        return new Capture(
                "https://x.org" + path, 200, headers, html.getBytes(Charset.forName(charset)), Instant.EPOCH, "crawl");
    }

    private static void assertScannedAlike(Capture capture) {
        Analysis.Parsed lean = (Analysis.Parsed) LEAN.analyse(capture);
        Analysis.Parsed whole = (Analysis.Parsed) Samples.ANALYSER.analyse(capture);

        assertThat(lean.page().sentences()).isEmpty();
        assertThat(lean.page().language()).isEqualTo("eng");
        assertThat(lean.page().textBytes())
                .isBetween(whole.page().textBytes() - 50, whole.page().textBytes() + 50);
        assertThat(lean.links()).isEqualTo(whole.links());
        assertThat(lean.feeds()).isEqualTo(whole.feeds());
        assertThat(lean.noindex()).isEqualTo(whole.noindex());
        assertThat(lean.page().optOuts()).isEqualTo(whole.page().optOuts());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<nav><A HREF=../cy/>Cymraeg</A> <a href = '/a?x=1&amp;y=2&copy=3' title='a > b'>Caf&eacute; &#x175;</a></nav>",
                "<base href='/deep/'><nav><a href=b><img alt=Cymraeg src=f.png></a><a href=c rel='ugc nofollow'>One<a href=d>Two</a></nav>",
                "<link rel=alternate hreflang=cy href=/cy/b><link rel=alternate type=application/rss+xml href=/feed>",
                "<meta name=robots content='noindex, nofollow, noai'><meta name=tdm-reservation content=1><nav><a href=/x>X</a></nav>",
                "<!-- <a href=/hidden>No</a> --><script>document.write('<a href=/code>No</a>')</script><textarea><a href=/typed></textarea>",
                "<select onchange='location=this.value'><option value=/cy/>Cymraeg<option value=/en/>English</select>",
                "<nav><button onclick=\"location.href='/cy/'\">Cymraeg</button><span data-href=/more>More</span></nav>",
                "<iframe src=/frame></iframe><map><area href=/area alt=Map></map><svg><title/><path d='M0 0'/></svg>",
                "<style data-href=/styles.css>p{}</style><img alt=Cymraeg onclick=\"location.href='/newid/'\">",
                "<input onclick=go()><nav><button onclick=\"location.href='/b'\">Cymraeg</button></nav>",
                "<nav><a href=/b><svg><title>Cymraeg</title></svg></a></nav>",
                "<script type=application/json>{\"from\":\"en\",\"to\":[\"cy\",\"fr\",\"de\",\"es\",\"it\"]}</script>"
            })
    void findsTheSameLinksAndWishes(String markup) {
        assertScannedAlike(capture("/a/b", markup + ARTICLE + FOOTER, "UTF-8"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "windows-1252", "x-UTF-16LE-BOM"})
    void readsAnyCharset(String charset) {
        assertScannedAlike(capture("/a/b", "<nav><a href='/café?q=é'>Café</a></nav>" + ARTICLE, charset));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<p>%s</p>",
                "<p>He told us so himself. <i>%s</i> Then he left the room.</p>",
                "<div class=comments><div class=comment><p>%s</p></div></div>",
                "<svg><path d='M0 0'><p>%s</p>",
                "<pre>and this is the first line of the song that they all used to sing when they were young\n%s\nand the last one</pre>",
                "<div><audio>Your browser does not support the audio element, and you should get a new one that does, or ask for help</audio>%s</div>",
                "<div><button>Listen to this and then show the translation of it, with all of the notes that we have</button>%s</div>",
                "<div><span class=sr-only>This is what the teacher said to all of the children when they came to the school</span>%s</div>",
                "<p><svg class=i />%s</p>",
                "<script><!--\ndocument.write('<script src=a.js></script><iframe src=/ad>')\n//--></script><p>%s</p>",
                "<svg><title>x</svg><p>%s</p>",
                "<details><summary>More</summary>%s</details>"
            })
    void parsesAPageWithOneSentenceOfTheTarget(String markup) {
        Capture capture = capture(
                "/a/b",
                "<article>" + PARAGRAPHS + markup.formatted("Mae'r plant yn cerdded i'r ysgol") + PARAGRAPHS
                        + "</article>",
                "UTF-8");

        assertThat(((Analysis.Parsed) LEAN.analyse(capture)).page().containsTarget())
                .isTrue();
        assertThat(LEAN.analyse(capture)).isEqualTo(Samples.ANALYSER.analyse(capture));
    }

    @Test
    void parsesAPageThatIsNotWhatItsProseSays() {
        String body = (WELSH + " " + MORE_WELSH + " ").repeat(12);
        for (String html : List.of(
                "<div id=root></div><script src=/app.js></script>" + FOOTER,
                "<body class=error404><h1>Sorry</h1><p>" + ENGLISH + "</p>" + FOOTER,
                "<div id=root></div><script src=/app.js></script><div class=comments>" + PARAGRAPHS + "</div>",
                ARTICLE + "<div class=content-sidebar-wrap><main>" + PARAGRAPHS + "<h2><a href=/a>" + WELSH
                        + "</a></h2>" + PARAGRAPHS + "</main></div>",
                "<noscript><meta http-equiv=refresh content='60;url=/plain'></noscript><meta http-equiv=refresh content='0;url=/cy/'>"
                        + ARTICLE,
                ARTICLE + "<script type=application/ld+json>{\"articleBody\":\"" + body + "\"}</script>",
                ARTICLE + "<script type=application/json id=__NEXT_DATA__>{\"body\":\"" + body + "\"}</script>")) {
            Capture capture = capture("/a/b", html, "UTF-8");

            assertThat(LEAN.analyse(capture)).as(html).isEqualTo(Samples.ANALYSER.analyse(capture));
        }
    }

    @Test
    void aHomePageStillGivesItsSitesLicence() {
        String html = "<link rel=license href=https://creativecommons.org/licenses/by/4.0/>" + ARTICLE;

        assertThat(((Analysis.Parsed) LEAN.analyse(capture("/", html, "UTF-8")))
                        .page()
                        .licenseSource())
                .isEqualTo(LicenseSource.HOME_PAGE);
    }
}
