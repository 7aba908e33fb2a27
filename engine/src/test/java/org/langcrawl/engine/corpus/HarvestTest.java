package org.langcrawl.engine.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.langcrawl.engine.SimulatedCrawl;
import org.langcrawl.testing.LocalWeb.Reply;
import org.langcrawl.testing.Prose;

/** The harvest and the corpus on a small seeded web with the traps of real sites. */
class HarvestTest extends SimulatedCrawl {
    private static final int SITES = 6;
    private static final int ARTICLES = 60;
    private static final int ENDLESS = 200;

    private final Set<String> wanted = new HashSet<>();

    private static String site(int number) {
        return "http://site" + number + ".example/";
    }

    private static String opening(String article) {
        return NoveltyCrawl.join(NoveltyCrawl.sentences(article, 3));
    }

    /** Articles, endless listings of them, views of each, and a footer that leads to a social network. */
    private void addSite(int number, SplittableRandom random) {
        String home = site(number);
        for (int article = 0; article < ARTICLES; article++) {
            String url = article == 0 ? home : home + "news/" + article;
            String text = opening(url) + "</p><p>" + Prose.maori(url);
            List<String> links = new ArrayList<>(List.of(
                    "/browse?page=1", url + "?layout=wide", url + "?rate=5", "http://social.example/share/" + number));
            IntStream.of(2 * article + 1, 2 * article + 2)
                    .filter(next -> next < ARTICLES)
                    .forEach(next -> links.add("/news/" + next));
            if (random.nextInt(6) == 0 || article == 1) {
                links.addAll(List.of(
                        site((number + 1) % SITES),
                        "http://p" + random.nextInt(40) + ".farm.example/post/0",
                        "http://herald.example/maori/0"));
            }
            web.serve(url, Reply.html("", text, links.toArray(String[]::new)))
                    .serve(url + "?layout=wide", Reply.html("", text))
                    .serve(
                            url + "?rate=5",
                            Reply.html("<meta name=robots content=noindex>", Prose.maoriSentence("thanks")));
            wanted.add(url);
        }
        for (int page = 1; page < ENDLESS; page++) {
            List<String> teased = random.ints(1, ARTICLES)
                    .distinct()
                    .limit(5)
                    .mapToObj(article -> home + "news/" + article)
                    .toList();
            web.serve(
                    home + "browse?page=" + page,
                    NoveltyCrawl.paragraphs(
                            teased.stream().map(HarvestTest::opening).toList(),
                            Stream.concat(teased.stream(), Stream.of("/browse?page=" + (page + 1)))
                                    .toArray(String[]::new)));
        }
    }

    private void addTraps(SplittableRandom random) {
        List<String> stock = NoveltyCrawl.sentences("stock", 50);
        for (int host = 0; host < 40; host++) {
            for (int post = 0; post < 20; post++) {
                web.serve(
                        "http://p" + host + ".farm.example/post/" + post,
                        Reply.html(
                                "",
                                NoveltyCrawl.join(random.ints(0, stock.size())
                                        .distinct()
                                        .limit(10)
                                        .mapToObj(stock::get)
                                        .toList()),
                                "/post/" + (post + 1),
                                "http://p" + random.nextInt(40) + ".farm.example/post/0"));
            }
        }
        for (int page = 0; page < ENDLESS; page++) {
            web.english("http://herald.example/maori/" + page, "/maori/" + (page + 1))
                    .english("http://social.example/share/" + page, "/share/" + (page + 1));
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void mostRequestsBringAnArticleAndTheCorpusHasNothingElse(long seed) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        IntStream.range(0, SITES).forEach(number -> addSite(number, random));
        addTraps(random);
        crawl(site(0), "--delay", 0, "--max-depth", 50, "--max-pages", 2 * wanted.size());

        List<String> requests = web.pages();
        assertThat(requests.stream()
                        .limit(wanted.size())
                        .filter(wanted::contains)
                        .count())
                .isGreaterThan(wanted.size() * 80 / 100);
        assertThat(corpus()).containsExactlyInAnyOrderElementsOf(wanted);
        assertThat(status().get("harvest_rate").asDouble())
                .isCloseTo((double) wanted.size() / requests.size(), Offset.offset(0.001));
    }
}
