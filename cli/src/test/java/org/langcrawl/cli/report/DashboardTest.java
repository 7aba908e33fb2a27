package org.langcrawl.cli.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.langcrawl.cli.Cli;
import org.langcrawl.cli.CliProcess;
import org.langcrawl.cli.CommandLineCrawl;
import org.langcrawl.testing.Elasticsearch;
import org.langcrawl.testing.LocalWeb;
import org.langcrawl.testing.LocalWeb.Reply;
import org.langcrawl.testing.Processes;
import org.langcrawl.testing.Prose;
import org.langcrawl.testing.SharedElasticsearch;
import org.langcrawl.testing.WarcBuilder;
import org.openqa.selenium.Keys;

/** The dashboard, in a real browser. */
class DashboardTest {
    @TempDir
    static Path scratch;

    @AutoClose
    private static Browser browser;

    @AutoClose
    private static Served maori;

    private static Path folder;

    @BeforeAll
    static void start() throws IOException {
        browser = new Browser(scratch);
        folder = SmallCrawls.maori(scratch.resolve("maori"));
        maori = new Served(folder);
    }

    @AfterEach
    void leaveThePage() {
        browser.open("about:blank");
    }

    private static JsonNode site(Path crawl, String name) {
        return Cli.run("export", crawl, "sites").records().stream()
                .filter(site -> site.get("site").asText().equals(name))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aSiteIsReadAndJudgedByKeyboard() {
        browser.open(maori.dashboard.url());
        browser.awaitText("#headline", "15 in all", "33.3%");
        browser.awaitText("#errors", "HTTP 404");
        browser.await(() -> assertThat(browser.texts(".chart svg")).hasSize(3));
        browser.press("#site-list input", "https://SHOP.example.com/x");
        browser.await(() -> assertThat(browser.texts("#site-list [data-site]")).containsExactly("shop.example.com"));
        browser.press("#site-list [data-site]", Keys.ENTER);
        browser.awaitText("#site", "machine-translated", "lang attribute says", "Hokona ā mātou mīhini");

        browser.press("[data-action=human][aria-disabled=false]", Keys.ENTER);
        browser.awaitText("#site", "ruled human by the user", "Done.");
        assertThat(Cli.run("export", folder, "corpus").field("site")).contains("shop.example.com");
        browser.press("[data-action=undo][aria-disabled=false]", Keys.ENTER);
        browser.awaitText("#site-history", "marked as human (undone");
        browser.awaitText("#site-facts", "machine-translated", "lang attribute says");
        browser.press("[data-action=human][aria-disabled=false]", Keys.ENTER);
        browser.awaitText("#site-facts", "ruled human by the user");
        browser.press("[data-action=park][aria-disabled=false]", Keys.ENTER);
        browser.awaitText("#site-facts", "State: parked");
        browser.press("[data-action=revive][aria-disabled=false]", Keys.ENTER);
        // Its sitemap is yet to be asked for.
        browser.awaitText("#site-facts", "State: active", "1 queued");
        browser.press("[data-action=translated][aria-disabled=false]", Keys.ENTER);
        browser.awaitText("#site-facts", "ruled translated by the user");
        assertThat(site(folder, "shop.example.com").get("auto_translated").asBoolean())
                .isTrue();

        browser.press("#site-close", Keys.ESCAPE);
        browser.await(() -> assertThat(browser.texts(":focus")).containsExactly("shop.example.com"));
        browser.assertFitsNarrowWindow();
        assertThat(browser.problems()).isEmpty();
    }

    @Test
    void sentencesAreReviewedWithOneKeyEachAndUndone() throws IOException {
        reviewSearchAndUndo(SmallCrawls.troubled(scratch.resolve("review"), List.of()));
    }

    @Test
    @Tag("slow")
    @ExtendWith(SharedElasticsearch.class)
    void theSameWorksOnElasticsearch(Elasticsearch server) throws IOException {
        reviewSearchAndUndo(SmallCrawls.troubled(
                scratch.resolve("elasticsearch"),
                List.of("--elasticsearch", server.url(), "--index-prefix", "dashboard")));
    }

    private static void reviewSearchAndUndo(Path crawl) throws IOException {
        String before = Cli.run("export", crawl, "sentences").out();
        try (Served served = new Served(crawl)) {
            browser.open(served.dashboard.url());
            browser.press("#search-text", "NGA", Keys.ENTER);
            long count = before.lines().filter(line -> line.contains(" ngā ")).count();
            browser.awaitText("#search-said", "Found in " + count + " sentences.");
            browser.press("#more-hits button", Keys.ENTER);
            browser.await(() -> assertThat(browser.texts("#hits .crawled"))
                    .hasSize((int) Math.min(50, count))
                    .doesNotHaveDuplicates());
            browser.press("#hits [data-page]", Keys.ENTER);
            browser.await(() -> assertThat(browser.texts("#page mark")).containsOnly("ngā"));
            browser.press("#page-close", Keys.ENTER);

            browser.press("#review-start", Keys.ENTER);
            browser.awaitText("#asking", "Sentence 1 of");
            String rejected = browser.texts("#asked .crawled").get(0).strip();
            browser.press("#question", "0", "1", "s", "0", Keys.BACK_SPACE, "1");
            browser.awaitText("#asking", "Sentence 5 of");
            browser.awaitText("#pending", "3 answers, with 1 correction");
            browser.assertFitsNarrowWindow();
            browser.press("#preview", Keys.ENTER);
            browser.awaitText("#answers-said", "1 would cease to be");
            browser.press("#apply", Keys.ENTER);
            browser.awaitText("#answers-said", "Applied 3 answers.");
            assertThat(Cli.run("export", crawl, "sentences").out()).isNotEmpty().doesNotContain(rejected);

            browser.press("[data-undo='1']", Keys.ENTER);
            browser.confirm();
            browser.awaitText("#decisions", "Review 1", "undone");
            assertThat(Cli.run("export", crawl, "sentences").out()).isEqualTo(before);

            browser.press("#teach-text", Prose.maoriSentence("own"), Keys.TAB, Keys.TAB, Keys.ENTER);
            browser.awaitText("#pending", "1 sentence of your own");
            assertThat(browser.problems()).isEmpty();
        }
    }

    @Test
    void aSiteSaysWhyItGaveLittleAndOffersTheNextStep() throws IOException {
        try (Served served = new Served(SmallCrawls.troubled(scratch.resolve("troubled"), List.of()))) {
            browser.open(served.dashboard.url());
            browser.awaitText("#site-list tbody", "cut short", "redirected");
            browser.press("#site-list [data-site='old.example']", Keys.ENTER);
            browser.awaitText("#findings", "http://old.example/ redirects to http://deep.example/");
            browser.press("#findings button", Keys.ENTER);
            browser.awaitText("#findings", "It was cut short: 1 page");
            browser.press("#findings button", Keys.ENTER);
            browser.awaitText("#findings", "Pages in the queue: 1.");
            browser.awaitText("#site-history", "ten links deeper");
        }
    }

    @Test
    void anImportShowsWhatItRead() throws IOException {
        Path archive = new WarcBuilder()
                .maori("http://a.example/")
                .maori("http://b.example/")
                .save(scratch.resolve("kura.warc.gz"));
        Path crawl = scratch.resolve("import");
        CommandLineCrawl.succeed("import", archive, "--lang", "mri", "--offline", "--out", crawl);
        try (Served served = new Served(crawl)) {
            browser.open(served.dashboard.url());
            browser.awaitText("#imports", "kura.warc.gz", "whole");
            assertThat(browser.texts("body").get(0))
                    .contains("Ended: it has read its archives.", "Imported\n2")
                    .doesNotContain("undefined", "NaN", "Harvest rate");
            assertThat(browser.problems()).isEmpty();
        }
    }

    @Test
    void aHundredThousandSitesAreCountedAndSearched() throws IOException {
        try (Served served = new Served(SmallCrawls.withSites(scratch.resolve("many"), 100_000))) {
            browser.open(served.dashboard.url());
            browser.awaitText("#site-list", "The 1,000 richest of 100,000 sites");
            browser.press("#site-list input", "kura99998.");
            browser.await(
                    () -> assertThat(browser.texts("#site-list [data-site]")).containsExactly("kura99998.example"));
            assertThat(browser.problems()).isEmpty();
        }
    }

    @Test
    void eachOfSeveralLanguagesHasAPageOfItsOwn() throws IOException {
        Path crawl = SmallCrawls.maoriAndWelsh(scratch.resolve("several"));
        try (Served several = new Served(crawl)) {
            browser.open(several.dashboard.url());
            browser.awaitText("#languages", "Māori", "Welsh");
            browser.press("#languages a[href$=cym]", Keys.ENTER);
            browser.awaitText("#headline", "1 in Welsh", "50.0%");
            browser.await(
                    () -> assertThat(browser.texts("#site-list [data-site]")).containsExactly("ysgol.example"));
            assertThat(browser.problems()).isEmpty();
        }
        assertThat(Cli.run("report", crawl).err()).contains("1 page in Māori and 1 page in Welsh");
        browser.open(crawl.resolve("report.html").toUri());
        browser.awaitText("#yield-by_language", "Māori", "Welsh");
    }

    @Test
    void urduReadsRightToLeftAndCrawledTextStaysText() throws IOException {
        try (Served urdu = new Served(SmallCrawls.urdu(scratch.resolve("urdu")))) {
            browser.open(urdu.dashboard.url());
            // As typed on an Arabic keyboard.
            browser.press("#search-text", "تيز بارش", Keys.ENTER);
            browser.awaitText("#hits", SmallCrawls.URDU);
            assertThat(browser.find("#hits .crawled").getCssValue("direction")).isEqualTo("rtl");
            browser.press("#hits [data-site]", Keys.ENTER);
            browser.awaitText("#site-facts", SmallCrawls.HOSTILE);
            browser.awaitText("#site-sample", "<img src=x");
            assertThat(browser.texts("img")).isEmpty();
            assertThat(browser.problems()).isEmpty();
        }
    }

    @Test
    void anEmptyCrawlIsShownAndTakesSeeds() throws IOException {
        try (Served empty = new Served(SmallCrawls.empty(scratch.resolve("empty")))) {
            browser.open(empty.dashboard.url());
            browser.awaitText("#site-list", "0 sites");
            assertThat(browser.texts("body").get(0)).contains("Not running").doesNotContain("NaN", "undefined");
            assertThat(browser.problems()).isEmpty();
            browser.press("#review-start", Keys.ENTER);
            browser.awaitText("#review-said", "no Māori sentences");
            browser.press("#rank", Keys.ENTER);
            browser.await(
                    () -> assertThat(browser.texts("#ranking-said").get(0)).contains("translated"));
            browser.press("#search-text", "ahi", Keys.ENTER);
            browser.awaitText("#search-said", "No sentence");
            assertThat(browser.problems()).isEmpty();

            browser.press(
                    "#seed-text", "Kura: māori.example, b.example; b.example", Keys.ENTER, "e.g", Keys.TAB, Keys.ENTER);
            browser.awaitText(
                    "#seed-said",
                    "Added 2 seeds, to be fetched when the crawl carries on. Known already: 1. Refused: 1.");
            assertThat(browser.find("#seed-text").getDomProperty("value")).isEqualTo("e.g");
            browser.press("#site-list input", "māori");
            browser.await(
                    () -> assertThat(browser.texts("#site-list [data-site]")).containsExactly("māori.example"));
            browser.awaitText("#site-list tbody", "not fetched yet", "no pages");
        }
    }

    @Test
    void anotherSiteInTheBrowserCanNeitherReadNorDriveIt() throws IOException {
        String park = "api/decide?site=kura.example.nz&action=park";
        try (LocalWeb other = new LocalWeb()) {
            other.serve(other.address() + "/", Reply.html("", "Another site"));
            browser.open(other.address() + "/");
            Object outcomes = browser.driver.executeAsyncScript("""
                    const [base, token, park, done] = arguments;
                    const headers = {'X-Langcrawl': 'yes'};
                    const frame = Object.assign(document.createElement('iframe'), {src: `${base}?token=${token}`});
                    Promise.allSettled([
                      fetch(`${base}api/sites?token=${token}`),
                      fetch(`${base}api/sites?token=${token}`, {headers}),
                      fetch(`${base}${park}&token=${token}`, {method: 'POST', headers}),
                      fetch(`${base}${park}&token=${token}`, {method: 'POST', headers, mode: 'no-cors'}),
                      new Promise(loaded => document.body.appendChild(frame).onload = loaded),
                    ]).then(all => done(all.slice(0, 4).map(one => one.status).join()));
                    """, maori.root(), maori.token(), park);
            assertThat(outcomes).isEqualTo("rejected,rejected,rejected,rejected");
            assertThat(browser.problems()).anyMatch(problem -> problem.contains("frame-ancestors"));
        }
        assertThat(maori.ask("POST", park, "X-Langcrawl", "").status()).isEqualTo(403);
        assertThat(maori.ask("POST", park, "Origin", "http://127.0.0.1:1").status())
                .isEqualTo(403);
        assertThat(maori.ask("GET", "api/sites", "Host", "rebound.example").status())
                .isEqualTo(403);
        assertThat(maori.ask("GET", "", "Host", "localhost.rebound.example:80").status())
                .isEqualTo(403);
        assertThat(maori.ask("GET", park).status()).isEqualTo(404);
        assertThat(maori.ask("POST", "api/decide?site=kura.example.nz&action=forget")
                        .status())
                .isEqualTo(400);
        assertThat(maori.ask("GET", "api/sites", "Host", "localhost:9000").status())
                .isEqualTo(200);
        assertThat(site(folder, "kura.example.nz").get("state").asText()).isEqualTo("done");
    }

    @Test
    void withoutItsTokenNothingIsReadOrChanged() throws IOException {
        try (Served other = new Served(folder)) {
            for (String query :
                    List.of("", "token=", "token=" + maori.token().substring(1), "token=" + other.token())) {
                for (Served.Answer answer : List.of(
                        maori.askWith(query, "GET", ""),
                        maori.askWith(query, "GET", "nothing"),
                        maori.askWith(query, "GET", "api/sites"),
                        maori.askWith(query, "GET", "api/search?text=tamariki"),
                        maori.askWith(query, "GET", "", "Host", "rebound.example"),
                        maori.askWith(query, "POST", "api/decide?site=kura.example.nz&action=park"))) {
                    assertThat(answer.status()).isEqualTo(403);
                    assertThat(answer.body()).contains("whole address").doesNotContain(maori.token(), "kura");
                }
            }
        }
        assertThat(site(folder, "kura.example.nz").get("state").asText()).isEqualTo("done");
    }

    @Test
    void theTokenSurvivesAReloadAndReachesNoOtherPort() {
        try (LocalWeb other = new LocalWeb()) {
            browser.open(maori.dashboard.url());
            browser.press("nav a[href='#sites']", Keys.ENTER);
            browser.driver.navigate().refresh();
            browser.awaitText("#headline", "15 in all");

            other.serve(other.address() + "/", Reply.html("", "Another user's server"));
            browser.driver.executeScript("location.href = arguments[0]", other.address() + "/");
            browser.awaitText("main", "Another user's server");

            assertThat(other.visits)
                    .isNotEmpty()
                    .allSatisfy(visit ->
                            assertThat(visit.headers().entrySet().toString()).doesNotContain(maori.token()));
        }
    }

    @Test
    void aRunningCrawlIsWatchedAndSteered() throws Exception {
        Path live = scratch.resolve("live");
        int port = Processes.freePort();
        try (LocalWeb web = new LocalWeb()) {
            web.maori("http://a.example/", web.section("http://a.example/p/", 900, Prose::maori))
                    .maori("http://b.example/");
            Path seeds = Files.writeString(scratch.resolve("seeds.txt"), "http://a.example/");
            try (CliProcess crawl = new CliProcess(
                    scratch,
                    "crawl",
                    "--lang",
                    "mri",
                    "--seeds",
                    seeds,
                    "--out",
                    live,
                    web.options(),
                    "--delay",
                    0.2,
                    "--continuous",
                    "--dashboard",
                    port)) {
                crawl.await(() -> !web.pages().isEmpty());
                String url = crawl.err().replaceFirst("(?s).*The dashboard is at (\\S+).*", "$1");
                browser.open(url);
                browser.awaitText("#state", "Running");
                browser.await(() -> assertThat(browser.texts("#headline").get(0))
                        .containsPattern("a second\n([1-9]\\d*\\.\\d|0\\.[1-9])"));
                browser.press("#seed-text", "http://b.example/", Keys.TAB, Keys.ENTER);
                crawl.await(() -> web.pages().contains("http://b.example/"));
                browser.press("#review-start", Keys.ENTER);
                browser.awaitText("#asking", "Sentence 1 of");
                String rejected = browser.texts("#asked .crawled").get(0).strip();
                browser.press("#question", "0");
                browser.press("#answer-actions:not([hidden]) #apply", Keys.ENTER);
                browser.awaitText("#answers-said", "Applied 1 answer.");
                assertThat(Cli.run("export", live, "sentences").field("text"))
                        .isNotEmpty()
                        .doesNotContain(rejected);
                int fetched = web.pages().size();
                crawl.await(() -> web.pages().size() > fetched + 1);

                browser.press("#site-list [data-site='a.example']", Keys.ENTER);
                browser.press("[data-action=park][aria-disabled=false]", Keys.ENTER);
                browser.awaitText("#site-facts", "State: parked");
                assertThat(Cli.run("status", live).out())
                        .as("the crawl still holds its lock")
                        .contains("running");
                assertThat(Cli.run("dashboard", live, "--port", port).err()).contains("cannot have port " + port);
                crawl.interrupt();
                Cli ended = crawl.finish();
                assertThat(ended.status()).isZero();
                assertThat(ended.err()).contains("http://127.0.0.1:" + port + "/");
                try (Stream<Path> files = Files.walk(live)) {
                    assertThat(files.filter(Files::isRegularFile))
                            .isNotEmpty()
                            .allSatisfy(file -> assertThat(file)
                                    .content(ISO_8859_1)
                                    .doesNotContain(url.replaceFirst(".*token=", "")));
                }
                browser.awaitText("#trouble", "its last figures", "langcrawl dashboard");
                browser.awaitText("#state", "Ended: it was asked to stop.");
                assertThat(web.pages()).as("the pause repeats no request").doesNotHaveDuplicates();
                browser.awaitText("#headline", web.pages().size() + " in all");
            }
        }
    }
}
