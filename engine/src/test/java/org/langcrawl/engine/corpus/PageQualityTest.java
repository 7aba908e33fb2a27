package org.langcrawl.engine.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.langcrawl.testing.LocalWeb.Reply;
import org.langcrawl.testing.Prose;

/** Error pages and barren sections are found, and good pages that resemble them are spared. */
class PageQualityTest extends NoveltyCrawl {
    @Test
    void aMessageThatAnswersEveryAddressIsAnErrorPageAndIsNotFollowed() throws IOException {
        web.maori(HOME, "/old/one", "/old/two", "/lost/three", "/four", "/five")
                .otherwise(Reply.html("", join(sentences("not found", 2)), "more/help", "more/contact"));
        crawl(HOME, "--delay", 0.1);

        assertThat(corpus()).containsExactly(HOME);
        assertThat(export("sentences").field("url")).containsOnly(HOME);
        assertThat(page(HOME + "old/one").get("left_out").asText()).isEqualTo("error_page");
        assertThat(web.pages()).hasSizeLessThan(15);
    }

    @Test
    void aMessageInAnotherLanguageIsNotFollowedEither() throws IOException {
        web.maori(HOME, "/old/one").otherwise(Reply.html("", Prose.english(1), "news/", "about/", "events/"));
        crawl(HOME, "--delay", 0.1);

        assertThat(web.pages()).hasSizeLessThan(10);
    }

    @Test
    void aMessageThatRepeatsTheAddressIsAnErrorPage() throws IOException {
        String[] lost = {"/p/tahi", "/p/toru", "/p/rima", "/p/whitu", "/p/waru"};
        Arrays.stream(lost)
                .forEach(path -> web.serve(
                        HOME + path.substring(1),
                        Reply.html("", "Kāore i kitea te whārangi " + path + " i konei. " + Prose.maori("lost"))));
        web.maori(HOME, lost);
        crawl(HOME, "--delay", 0.1);

        assertThat(corpus()).containsExactly(HOME);
    }

    @Test
    void stubsThatDifferOnlyInTheirSubjectAreKept() throws IOException {
        String[] stubs = Stream.of(
                        "Rotorua", "Taupō", "Whakatāne", "Kaitaia", "Ōtaki", "Waihi", "Tokoroa", "Kaikōura", "Paeroa")
                .map(town -> {
                    String url = HOME + "wiki/" + URLEncoder.encode(town, UTF_8);
                    web.serve(
                            url,
                            Reply.html(
                                    "",
                                    "He tāone a " + town + " kei roto i te motu o Aotearoa. " + Prose.maori("stub")));
                    return url;
                })
                .toArray(String[]::new);
        web.maori(HOME, stubs);
        crawl(HOME, "--delay", 0.1);

        assertThat(corpus()).contains(stubs);
        assertFiguresEqualExports();
    }

    @Test
    void aShortPageWhoseAliasesNameItIsNoErrorPage() throws IOException {
        String[] addresses = {"/waiata/aroha", "/node/12", "/songs/love-song", "/s/x7Qk", "/go/abc"};
        Arrays.stream(addresses)
                .forEach(path -> web.serve(
                        HOME + path.substring(1),
                        Reply.html("<link rel=canonical href=/waiata/aroha>", Prose.maori("song"))));
        web.maori(HOME, addresses);
        crawl(HOME, "--delay", 0.1);

        assertThat(corpus()).containsExactlyInAnyOrder(HOME, HOME + "waiata/aroha");
    }

    @Test
    void aSelectionDoesNotCondemnItsSources() throws IOException {
        String[] proverbs = web.section(HOME + "p/", 12, url -> opening(url.toString()));
        web.serve(
                        HOME + "p/99",
                        paragraphs(Arrays.stream(proverbs)
                                .limit(6)
                                .map(url -> sentences(url, 1).get(0))
                                .toList()))
                .maori(
                        HOME,
                        Stream.concat(Arrays.stream(proverbs), Stream.of("/p/99"))
                                .toArray(String[]::new));
        crawl(HOME, "--delay", 0.1);

        assertThat(corpus()).contains(proverbs);
    }

    @ParameterizedTest
    @CsvSource({"200, 12", "500, 15", "403, 32"})
    void aRunOfBadPagesAtTheHeadOfASectionDoesNotHideTheRest(int status, int bad) throws IOException {
        String[] posts = web.section(HOME + "post/", 50, Prose::maori);
        Arrays.stream(posts)
                .limit(bad)
                .forEach(url -> web.serve(url, status == 200 ? Reply.html("", "<video></video>") : Reply.of(status)));
        web.maori(HOME, posts);
        crawl(HOME, "--delay", 0.02, "--max-pages", 51);

        assertThat(corpus()).contains(Arrays.copyOfRange(posts, bad + 12, 50));
    }

    @Test
    void aShortArticleWithManyAddressesIsNoErrorPage() throws IOException {
        String[] addresses = {
            "/story", "/news/story", "/2020/story/", "/story/print", "/sport/story.html", "/story?from=home"
        };
        Arrays.stream(addresses)
                .forEach(path -> web.serve(HOME + path.substring(1), Reply.html("", Prose.maori("story"))));
        web.maori(HOME, addresses);
        crawl(HOME, "--delay", 0.1);

        assertThat(corpus()).hasSize(2);
    }

    @Test
    void viewsThatNoTableKnowsAreLearntAndSetAside() throws IOException {
        String[] articles = web.section(HOME + "post/", 40, Prose::maori);
        for (String url : articles) {
            List<String> views = List.of(
                    url + "?ahua=1", url + "?ahua=2&tae=3", url + "?ahua=2&momo=3", url.replace("post", "whakatika"));
            web.serve(url, Reply.html("", Prose.maori(url), views.toArray(String[]::new)));
            views.forEach(view -> web.serve(view, Reply.html("", Prose.maori(url))));
        }
        web.maori(HOME, articles);
        crawl(HOME, "--delay", 0.1);

        assertThat(corpus()).hasSize(41).contains(articles);
        assertThat(web.pages()).hasSizeLessThan(41 + 20);
        assertThat(why(HOME + "whakatika/40").get("cause").asText()).isEqualTo("barren_section");
        assertThat(why(HOME + "whakatika/40").get("advice").asText()).contains("revive");
    }

    @Test
    void aSectionIsNotSetAsideForDeadLinksCopiesOfOtherSitesOrListingsThatLeadOn() throws IOException {
        String[] copied = web.section(
                "http://mirror.example/p/",
                15,
                url -> Prose.maori(url.toString().replaceFirst(".*/", "")));
        web.maori("http://mirror.example/", copied);
        crawl("http://mirror.example/", "--delay", 0.1);
        String[] posts = web.section(
                HOME + "post/", 32, url -> Prose.maori(url.toString().replaceFirst(".*/", "")));
        IntStream.range(15, 30).forEach(at -> web.serve(posts[at], Reply.of(404)));
        String[] years = web.section(HOME + "year/", 12, url -> "");
        for (String year : years) {
            web.serve(year, Reply.html("<meta name=robots content=noindex>", "", year.replace("year", "month")))
                    .serve(year.replace("year", "month"), Reply.html("", "", year.replace("year", "story")))
                    .maori(year.replace("year", "story"));
        }
        web.maori(
                HOME, Stream.concat(Arrays.stream(posts), Arrays.stream(years)).toArray(String[]::new));
        crawl(HOME, "--delay", 0.1);

        assertThat(corpus())
                .contains(posts[30], posts[31])
                .filteredOn(url -> url.contains("story"))
                .hasSize(12);
    }

    @Test
    void aWrongCanonicalLinkLosesNothing() throws IOException {
        String[] pages = web.section(HOME + "p/", 5, url -> "");
        Arrays.stream(pages)
                .forEach(url -> web.serve(url, Reply.html("<link rel=canonical href=/>", Prose.maori(url))));
        web.maori(HOME, pages);
        crawl(HOME, "--delay", 0.1);

        assertThat(corpus()).hasSize(6);
    }

    @Test
    void onePastedTranslationCondemnsNoSite() throws IOException {
        String pasted = "<font _msttexthash=1>" + Prose.maori("pasted") + "</font>";
        web.serve(HOME, paragraphs(List.of(Prose.maori(1), pasted), articles(5)));
        crawl(HOME, "--delay", 0.1);

        assertThat(corpus()).contains(articles(5));
        assertThat(site("a.example").get("auto_translated").asBoolean()).isFalse();
    }

    @Test
    void aChorusAndAPrayerDoNoHarm() throws IOException {
        String chorus = join(sentences("chorus", 3));
        String prayer = join(sentences("prayer", 4));
        List<String> seeds = new ArrayList<>();
        for (int number = 0; number < 6; number++) {
            String song = HOME + "song/" + number;
            String parish = "http://parish" + number + ".example/";
            web.serve(
                            song,
                            paragraphs(
                                    List.of(join(sentences(song, 3)), chorus, join(sentences(song + 2, 3)), chorus),
                                    "/song/0",
                                    "/song/1",
                                    "/song/2"))
                    .serve(parish, paragraphs(List.of(prayer, join(sentences(parish, 3)))));
            seeds.addAll(List.of(song, parish));
        }
        tasks = 3;
        crawl(join(seeds), "--delay", 0.1);

        assertThat(corpus()).containsExactlyInAnyOrderElementsOf(seeds);
        assertThat(page("http://parish5.example/").get("text").asText()).startsWith(prayer);
        assertThat(page(HOME + "song/5").get("text").asText()).containsSubsequence(chorus, chorus);
        assertThat(export("sentences").field("text"))
                .containsOnlyOnceElementsOf(sentences("prayer", 4))
                .containsAll(sentences("chorus", 3));
        assertFiguresEqualExports();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theFormulasOfStubsAndDictionariesDoNoHarm(boolean inOrder) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        String[] entries = web.section(HOME + "entry/", 40, url -> {
            List<String> formulas = new ArrayList<>(IntStream.range(0, 5)
                    .mapToObj(slot -> Prose.maoriSentence(slot + " formula " + random.nextInt(6)))
                    .toList());
            Collections.rotate(formulas, inOrder ? 0 : random.nextInt(5));
            return Prose.maoriSentence(url) + " " + join(formulas);
        });
        web.maori(HOME, entries);
        crawl(HOME, "--delay", 0.1);

        assertThat(corpus()).hasSize(41);
        assertFiguresEqualExports();
    }

    @Test
    void theCorpusHasTheTargetsBlocksWithTheirHeadingsAndShortQuotations() throws IOException {
        String quotation = "The whole committee walked to the station.";
        String quoting = Prose.maori(1) + " " + quotation + " " + Prose.maoriSentence(2);
        web.serve(
                HOME,
                paragraphs(List.of(
                        "2019",
                        quoting,
                        Prose.english(1),
                        Prose.maoriSentence(3) + " " + Prose.english(2),
                        Prose.maori(4),
                        Prose.maori(5))));
        crawl(HOME);

        JsonNode record = export("corpus").records().get(0);
        assertThat(record.get("text").asText().lines())
                .containsExactly("2019", quoting, Prose.maoriSentence(3), Prose.maori(4), Prose.maori(5));
        assertThat(record.get("target_share").asDouble()).isGreaterThan(0.95);
        assertThat(export("corpus", "--whole-pages").records()).containsExactly(page(HOME));
    }
}
