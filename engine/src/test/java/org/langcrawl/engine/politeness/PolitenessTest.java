package org.langcrawl.engine.politeness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.langcrawl.engine.Arrival;
import org.langcrawl.engine.CrawlTask;
import org.langcrawl.engine.SimulatedCrawl;
import org.langcrawl.engine.fetch.FetchOutcome;
import org.langcrawl.store.Partitioner;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.Run.Ending;
import org.langcrawl.testing.LocalWeb;
import org.langcrawl.testing.LocalWeb.Reply;
import org.langcrawl.testing.LocalWeb.Visit;
import org.langcrawl.testing.Prose;

class PolitenessTest extends SimulatedCrawl {
    private static final String HOME = "http://a.example/";
    private static final String ROBOTS = HOME + "robots.txt";

    private static Reply robots(String rules) {
        return Reply.body("text/plain", rules);
    }

    @Test
    void readsRobotsTxtFirstAndObeysItsOwnGroup() throws IOException {
        web.serve(ROBOTS, robots("\uFEFFUser-agent: langcrawl\nDisallow: /tūmataiti\n\nUser-agent: *\nDisallow: /"))
                .maori(HOME, "/tūmataiti/1", "/open")
                .maori(HOME + "open");

        assertThat(crawl(HOME, "--contact", "team@example.org")).isEqualTo(Ending.NOTHING_LEFT);

        assertThat(web.visits.get(0).url()).isEqualTo(ROBOTS);
        assertThat(web.pages()).containsExactly(HOME, HOME + "open");
        assertThat(why(HOME + "tūmataiti/1").get("cause").asText()).isEqualTo("robots_txt");
        assertThat(web.visits).allSatisfy(visit -> {
            assertThat(visit.headers().getFirst("User-Agent"))
                    .startsWith("langcrawl/")
                    .contains("team@example.org");
            assertThat(visit.headers().getFirst("Accept-Language")).startsWith("mi");
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {500, 503, 429, 0})
    void fetchesNothingUntilRobotsTxtCanBeRead(int status) throws IOException {
        web.serve(ROBOTS, Reply.of(status), Reply.of(status), robots("User-agent: *\nDisallow: /no"))
                .maori(HOME, "/no")
                .maori("http://b.example/");

        crawl(HOME + " http://b.example/");

        assertThat(web.visits.stream().map(Visit::url).filter(url -> url.startsWith(HOME)))
                .startsWith(ROBOTS, ROBOTS, ROBOTS)
                .contains(HOME)
                .doesNotContain(HOME + "no");
    }

    @Test
    void followsFiveRedirectsToRobotsTxt() throws IOException {
        web.serve(ROBOTS, Reply.of(303, "Location", "/1/robots.txt"));
        IntStream.range(1, 5)
                .forEach(hop -> web.serve(HOME + hop + "/robots.txt", Reply.redirect("/" + (hop + 1) + "/robots.txt")));
        web.serve(HOME + "5/robots.txt", robots("User-agent: *\nDisallow: /no")).maori(HOME, "/no");

        crawl(HOME);

        assertThat(web.pages()).containsExactly(HOME);
    }

    @ParameterizedTest
    @CsvSource({"2, 0, 2000", "2, 1, 2000", "1, 7, 7000"})
    void restsForTheLongerOfOurDelayAndTheSites(String ours, int theirs, long gap) throws IOException {
        web.serve(ROBOTS, robots("User-agent: *\nCrawl-delay: " + theirs))
                .maori(HOME, web.section(HOME + "p/", 4, Prose::maori));

        crawl(HOME, "--delay", ours);

        assertThat(web.pages()).hasSize(5);
        for (int i = 1; i < web.visits.size(); i++) {
            assertThat(web.visits.get(i).at() - web.visits.get(i - 1).at()).isGreaterThanOrEqualTo(gap + LATENCY);
        }
    }

    @Test
    void aSiteRestsFromItsAnswersArrivalThoughTheTaskWasBusy() throws IOException {
        web.maori(HOME);
        start(HOME, "--delay", 1);
        long[] clock = {now().toEpochMilli()};
        CrawlTask task = new CrawlTask(store, settings, settings.loadLists(), Partitioner.ALL, () -> clock[0]);
        task.handleInbox(store.first(Tables.INBOX, Partitioner.ALL.buckets(), 1));
        clock[0] += 5000;
        long request = task.requests().get(0).id();
        FetchOutcome missing = new FetchOutcome(request, List.of(), null, new FetchOutcome.HttpError(404, 0), 0);
        long arrivedAt = clock[0] + LATENCY;

        clock[0] = arrivedAt + 700;
        task.handle(List.of(new Arrival(missing, arrivedAt)));

        clock[0] = arrivedAt + 999;
        assertThat(task.requests()).isEmpty();
        clock[0] = arrivedAt + 1000;
        assertThat(task.requests()).hasSize(1);
    }

    @Test
    void reportsAHostThatIsTooSlowToCrawl() throws IOException {
        web.serve(ROBOTS, robots("User-agent: *\nCrawl-delay: 3600"))
                .maori(HOME, web.section(HOME + "p/", 3, Prose::maori));

        assertThat(crawl(HOME)).isEqualTo(Ending.NOTHING_LEFT);
        crawl("");

        assertThat(web.pages()).containsExactly(HOME);
        assertTroubled("a.example", "crawl_delay_3600s", 4);
    }

    @ParameterizedTest
    @CsvSource({"429, 45, 45000", "503, 0, 10000", "503, soon, 10000", "500, 20, 20000"})
    void pausesTheWholeHostAndAsksAgain(int status, String retryAfter, long pause) throws IOException {
        String[] pages = web.section(HOME + "p/", 3, Prose::maori);
        web.maori(HOME, pages)
                .serve(pages[0], Reply.of(status, "Retry-After", retryAfter), Reply.html("", Prose.maori(1)));

        crawl(HOME, "--delay", "0");

        assertThat(web.times(pages[1]).get(0) - web.times(pages[0]).get(0)).isGreaterThanOrEqualTo(pause);
        assertThat(export("pages").field("url")).hasSize(4);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void sitesOnOneAddressGetTenRequestsASecondFromAllWorkersTogether(int workers) throws IOException {
        List<String> homes = IntStream.range(0, 40)
                .mapToObj(site -> "http://blog" + site + ".host" + site % 7 + ".example/")
                .toList();
        homes.forEach(home -> web.maori(home, web.section(home + "p/", 2, Prose::maori)));
        List<String> oneAddress = homes.stream()
                .flatMap(home -> Stream.of("--resolve", URI.create(home).getHost() + "=127.0.2.1"))
                .toList();
        tasks = workers;

        crawl(String.join(" ", homes), oneAddress);

        // A host's first request is spaced by the fetcher, on the real clock.
        List<Long> times = web.visits.stream()
                .filter(visit -> !visit.url().endsWith("robots.txt"))
                .map(Visit::at)
                .toList();
        assertThat(web.pages()).hasSize(120);
        for (int i = 10; i < times.size(); i++) {
            assertThat(times.get(i) - times.get(i - 10)).isGreaterThan(1000);
        }
    }

    @Test
    void slowsDownAfterA429() throws IOException {
        String[] pages = web.section(HOME + "p/", 4, Prose::maori);
        web.maori(HOME, pages).serve(pages[0], Reply.of(429), Reply.html("", Prose.maori(1)));

        crawl(HOME);

        assertThat(web.times(pages[3]).get(0) - web.times(pages[2]).get(0)).isGreaterThan(1900);
    }

    @Test
    void keepsAPauseAcrossAKill() throws IOException {
        web.maori(HOME, "/busy")
                .serve(HOME + "busy", Reply.of(429, "Retry-After", "50"), Reply.html("", Prose.maori(1)));
        start(HOME, "--delay", "0");
        while (web.times(HOME + "busy").isEmpty()) {
            proceed(Duration.ofMillis(1));
        }
        proceed(Duration.ofMillis(LATENCY + 1));

        crawl("");

        List<Long> times = web.times(HOME + "busy");
        assertThat(times.get(1) - times.get(0)).isGreaterThanOrEqualTo(50_000);
    }

    @Test
    void keepsNoNoindexPageAndFollowsNoNofollowLink() throws IOException {
        web.maori(HOME, "/hidden", "/header", "/closed", "<a rel='ugc nofollow' href='/spam'>»</a>")
                .serve(HOME + "hidden", Reply.html("<meta name=robots content=noindex>", Prose.maori(1), "/behind"))
                .serve(HOME + "header", Reply.html("", Prose.maori(2)).with("X-Robots-Tag", "noindex"))
                .serve(HOME + "closed", Reply.html("<meta name=robots content=nofollow>", Prose.maori(3), "/unseen"))
                .maori(HOME + "behind");

        crawl(HOME);

        assertThat(web.pages()).doesNotContain(HOME + "spam", HOME + "unseen");
        assertThat(export("pages").field("url")).containsExactlyInAnyOrder(HOME, HOME + "closed", HOME + "behind");
        assertThat(status().get("drops").toString()).contains("\"noindex\":2", "\"nofollow\":2");
    }

    @Test
    void readsSitemapsHoweverTheyArePacked() throws IOException {
        String space = "xmlns='http://www.sitemaps.org/schemas/sitemap/0.9' xmlns:xhtml='http://www.w3.org/1999/xhtml'";
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(("<urlset " + space + "><url><loc><![CDATA[http://a.example/en]]></loc>"
                            + "<xhtml:link rel='alternate' hreflang='mi' href='http://a.example/reo'/></url>"
                            + "<url><loc>http://b.example/</loc></url></urlset>")
                    .getBytes(UTF_8));
        }
        web.serve(ROBOTS, robots("Sitemap: http://a.example/sitemap-bad.xml\nSitemap: http://a.example/sitemap.xml"))
                .serve(HOME + "sitemap-bad.xml", Reply.body("text/xml", "<html><p>Gone"))
                .serve(
                        HOME + "sitemap.xml",
                        Reply.body(
                                "text/xml",
                                " \n<?xml version='1.0'?><sitemapindex " + space
                                        + "><sitemap><loc>http://a.example/sitemap-2.xml</loc></sitemap></sitemapindex>"))
                .serve(HOME + "sitemap-2.xml", new Reply(200, Map.of("Content-Type", "text/xml"), packed.toByteArray()))
                .maori(HOME)
                .maori(HOME + "reo")
                .english(HOME + "en")
                .maori("http://b.example/");

        crawl(HOME);

        assertThat(web.pages()).containsExactlyInAnyOrder(HOME, HOME + "reo", HOME + "en");
        assertThat(status().get("requests").asInt()).isEqualTo(3);
    }

    @Test
    void refusesNonPublicAddressesAfterRedirectsToo() throws IOException {
        web.maori(HOME, "/out", "http://inside.example/b", "http://intranet/")
                .serve(HOME + "out", Reply.redirect("http://inside.example/a"))
                .maori("http://inside.example/a");
        allowed = "127.0.1.1/32";

        crawl(HOME, "--resolve", "intranet=127.0.2.1");

        assertThat(web.visits).allMatch(visit -> visit.url().startsWith(HOME));
        assertThat(why("http://inside.example/a").get("cause").asText()).isEqualTo("non_public_address");

        allowed = "127.0.1.0/24";
        crawl("", "--resolve", "intranet=127.0.2.1");
        assertThat(web.pages()).contains("http://inside.example/a");
    }

    @Test
    void keepsOptedOutPagesOutOfTheCorpus() throws IOException {
        web.serve(
                        HOME + ".well-known/tdmrep.json",
                        Reply.body("application/json", "[{\"location\":\"/kept/\",\"tdm-reservation\":1}]"))
                .serve("http://b.example/robots.txt", robots("User-agent: *\nContent-Signal: ai-train=no"))
                .maori(HOME, "/kept/1", "/noai", "http://b.example/")
                .maori(HOME + "kept/1")
                .serve(HOME + "noai", Reply.html("<meta name=robots content=noai>", Prose.maori(1)))
                .maori("http://b.example/");

        crawl(HOME);

        assertThat(export("pages").records()).hasSize(4);
        assertThat(export("corpus").field("url")).containsExactly(HOME);
        assertThat(export("sentences").field("url")).containsOnly(HOME);
    }

    @Test
    void noSiteFileLeadsToANonPublicAddress() throws IOException {
        String inside = "http://z.example/";
        web.serve(HOME + "robots.txt", robots("Sitemap: " + inside + "sitemap.xml\nSitemap: " + HOME + "sitemap.xml"))
                .serve(HOME + "sitemap.xml", Reply.redirect(inside + "moved-sitemap.xml"))
                .serve(
                        HOME,
                        Reply.html(
                                "<link rel=alternate type=application/rss+xml href=" + inside + "feed>",
                                Prose.maori(1)))
                .serve("http://b.example/robots.txt", Reply.redirect(inside + "robots.txt"))
                .serve("http://c.example/.well-known/tdmrep.json", Reply.redirect(inside + "tdmrep.json"))
                .serve("http://d.example/", Reply.redirect(inside))
                .maori(inside);
        allowed = "127.0.1.0/29";
        List<String> outside = List.of("--resolve", "z.example=127.0.2.1");
        String seeds = HOME + " http://b.example/ http://c.example/ http://d.example/";

        start(seeds, outside, "--continuous");
        proceed(Duration.ofMinutes(10));

        assertThat(why(inside + "feed").get("cause").asText()).isEqualTo("non_public_address");
        assertThat(web.visits)
                .extracting(LocalWeb.Visit::url)
                .contains(HOME + "sitemap.xml", "http://c.example/.well-known/tdmrep.json")
                .noneMatch(url -> url.startsWith(inside));
    }
}
