package org.langcrawl.engine.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.langcrawl.store.records.TaskCommand.Action;
import org.langcrawl.testing.LocalWeb.Reply;
import org.langcrawl.testing.Prose;

/** Each sentence is credited to one page, and a page without sentences of its own is not in the corpus. */
class NoveltyTest extends NoveltyCrawl {
    @ParameterizedTest
    @ValueSource(strings = {"openings", "whole", "cut short", "cut in the first sentence"})
    void anArticleTakesItsSentencesFromTheListingThatCameFirst(String kind) throws IOException {
        String[] articles = articles(4);
        web.serve(
                HOME,
                paragraphs(
                        Arrays.stream(articles)
                                .map(url -> switch (kind) {
                                    case "openings" -> opening(url);
                                    case "whole" -> opening(url) + "</p><p>" + Prose.maori(url);
                                    case "cut short" ->
                                        opening(url).substring(0, opening(url).length() - 12) + " […]";
                                    default -> opening(url).substring(0, 55) + "…";
                                })
                                .toList(),
                        articles));
        crawl(HOME, "--delay", 0.1);

        assertThat(corpus()).containsExactlyInAnyOrder(articles);
        assertThat(page(HOME).get("quality_flags").toString()).isEqualTo("[\"listing\"]");
        assertThat(export("sentences").field("url")).hasSize(4 * 7).containsOnly(articles);
        assertFiguresEqualExports();
    }

    @Test
    void aListingKeepsTheSentencesOfAnArticleThatIsLost() throws IOException {
        String[] articles = articles(4);
        web.serve(
                        HOME,
                        paragraphs(
                                Arrays.stream(articles)
                                        .map(NoveltyCrawl::opening)
                                        .toList(),
                                articles))
                .serve(articles[2], Reply.of(404));
        crawl(HOME, "--delay", 0.1);

        assertThat(corpus()).doesNotContain(HOME);
        assertThat(export("sentences").field("text")).containsAll(sentences(articles[2], 2));
        assertFiguresEqualExports();
    }

    @Test
    void spunPagesLeaveTheCorpusFromTheFirstOnAndTheSiteIsLeftAlone() throws IOException {
        List<String> stock = sentences("stock", 60);
        for (int number = 0; number < 300; number++) {
            List<String> drawn = new ArrayList<>(stock);
            Collections.shuffle(drawn, new Random(number));
            web.serve(
                    HOME + "post/" + number,
                    Reply.html(
                            "",
                            join(drawn.subList(0, 10)),
                            "/post/" + (2 * number + 1),
                            "/post/" + (2 * number + 2),
                            "/about"));
        }
        web.maori(HOME + "about");
        crawl(HOME + "post/0", "--delay", 0.1);

        assertThat(corpus()).containsExactly(HOME + "about");
        assertThat(page(HOME + "post/0").get("quality_flags").toString()).isEqualTo("[\"spun\"]");
        assertThat(web.pages()).hasSizeLessThan(40);
        assertThat(status().get("set_aside").asInt()).isPositive();
        assertFiguresEqualExports();

        decide(Action.HUMAN, "a.example");
        assertThat(export("sentences").records())
                .as("a speaker has the last word")
                .hasSizeGreaterThan(50);
    }

    @ParameterizedTest
    @CsvSource({"story?print=1,", "mobile/story,", "share/17,<link rel=canonical href=/story>"})
    void theCanonicalCopyIsKeptThoughAViewCameFirst(String view, String head) throws IOException {
        web.serve(HOME + view, Reply.html(head == null ? "" : head, Prose.maori(1), "/story"))
                .serve(HOME + "story", Reply.html("", Prose.maori(1)));
        crawl(HOME + view, "--delay", 0.1);

        assertThat(corpus()).containsExactly(HOME + "story");
        assertThat(export("sentences").field("url")).containsOnly(HOME + "story");
        assertFiguresEqualExports();
    }

    @Test
    void anAgencysStoryWithALocalParagraphIsKeptAndOneWithAWordChangedIsNot() throws IOException {
        List<String> story = List.of(Prose.maori(1), Prose.maori(2), Prose.maori(3));
        String local =
                "Ko te tikanga, ka whakatuwheratia e te koromatua te piriti hou o tō tātou tāone ā te Rātapu e heke mai nei.";
        web.serve(HOME, paragraphs(story, "http://local.example/", "http://copy.example/"))
                .serve("http://local.example/", paragraphs(List.of(story.get(0), local, story.get(1), story.get(2))))
                .serve(
                        "http://copy.example/",
                        paragraphs(
                                List.of(story.get(0), story.get(1), story.get(2).replace(".", " rā."))));
        crawl(HOME, "--delay", 0.1);

        assertThat(corpus()).containsExactlyInAnyOrder(HOME, "http://local.example/");
        assertThat(export("sentences").field("text")).hasSize(16).contains(local);
        assertFiguresEqualExports();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void pagesThatQuoteEachOtherAtRandomSettleWithEachSentenceCountedOnce(long seed) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        List<String> urls = IntStream.range(0, 30)
                .mapToObj(number -> "http://s" + number % 3 + ".example/p/" + number)
                .toList();
        for (String url : urls) {
            web.serve(
                    url,
                    paragraphs(
                            random.ints(random.nextInt(1, 5), 0, urls.size() / 2)
                                    .mapToObj(source ->
                                            join(sentences(source, 6).subList(random.nextInt(2), random.nextInt(2, 7)))
                                                    + (random.nextInt(6) == 0 ? ".." : ""))
                                    .toList(),
                            urls.toArray(String[]::new)));
        }
        tasks = (int) seed;
        crawl(join(urls), "--delay", 0.1);
        assertFiguresEqualExports();

        decide(Action.TRANSLATED, "s0.example");
        forget(urls.get(1));
        assertFiguresEqualExports();
    }
}
