package org.langcrawl.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jsoup.nodes.Entities;
import org.langcrawl.cli.Cli;
import org.langcrawl.cli.CommandLineCrawl;
import org.langcrawl.common.Json;
import org.langcrawl.store.Batch;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.Site;
import org.langcrawl.store.records.SiteSum;
import org.langcrawl.store.records.TaskState;
import org.langcrawl.testing.LocalWeb.Reply;
import org.langcrawl.testing.Prose;
import org.langcrawl.testing.Words;

/** Finished crawls for the tests of the report and the dashboard. Each returns its folder. */
final class SmallCrawls extends CommandLineCrawl {
    /** It runs if it is ever taken for markup, and as a formula if a spreadsheet is given it bare. */
    static final String HOSTILE = "=1</script><img src=x onerror=\"document.title='taken'\"><!--";

    /** It begins with a Latin name, so its first letter would set it from left to right. */
    static final String URDU = "BBC کے مطابق آج صبح شہر میں بہت تیز بارش ہوئی اور بچے اسکول نہیں جا سکے۔";

    private SmallCrawls(Path scratch) throws IOException {
        this.scratch = Files.createDirectories(scratch);
    }

    static JsonNode resource(String name) throws IOException {
        return Json.MAPPER.readTree(Resources.toString(Resources.getResource(SmallCrawls.class, name), UTF_8));
    }

    /** Of small-web.json. */
    static Path maori(Path scratch) throws IOException {
        SmallCrawls crawl = new SmallCrawls(scratch);
        JsonNode facts = resource("small-web.json");
        List<String> seeds =
                new ArrayList<>(List.of("http://news.example.com/missing", "http://news.example.com/moved"));
        List<String> copies = new ArrayList<>();
        crawl.web.serve(seeds.get(1), Reply.redirect("http://news.example.com/"));
        for (JsonNode page : facts.get("pages")) {
            String html = "<!DOCTYPE html>" + page.path("head").asText() + "<main><p>"
                    + page.get("text")
                            .valueStream()
                            .map(sentence -> sentence.get(1).asText())
                            .collect(Collectors.joining(" "))
                    + "</p></main>";
            String padding = " ".repeat(page.get("bytes").asInt() - html.getBytes(UTF_8).length);
            crawl.web.serve(page.get("url").asText(), Reply.body("text/html; charset=utf-8", html + padding));
            (page.has("copy") ? copies : seeds).add(page.get("url").asText());
        }
        crawl.crawl(String.join(" ", seeds));
        // Copies come later, so that it is settled which page is kept.
        crawl.crawl(String.join(" ", copies));
        crawl.rule("category", "Education", "kura.example.nz");
        crawl.rule("misdetected", "islands.example.info");
        facts.get("sites").forEach(crawl::place);
        crawl.closeAll();
        return crawl.folder();
    }

    /** With hostile text wherever a page or a donor can put some. */
    static Path urdu(Path scratch) throws IOException {
        SmallCrawls crawl = new SmallCrawls(scratch);
        String head =
                "<script type=application/ld+json>{\"@context\":\"https://schema.org\",\"@type\":\"\\u003cimg/src=x>\"}</script>";
        crawl.web.serve(
                "http://khabar.example.pk/",
                Reply.html(
                        head,
                        URDU
                                + " حکومت نے کہا ہے کہ کل سے تمام اسکول دوبارہ کھل جائیں گے اور سڑکیں صاف کر دی جائیں گی۔</p><p>یہ ایک مثال ہے جو ہم نے آپ کے لیے لکھی ہے اور اس میں کوئی خطرہ نہیں ہے "
                                + Entities.escape(HOSTILE)));
        crawl.crawl("http://khabar.example.pk/", "--lang", "urd");
        Path donation = crawl.file("donation.txt", "http://khabar.example.pk/");
        succeed("seeds", "import", donation, "--into", crawl.folder(), "--donor", HOSTILE);
        crawl.rule("category", HOSTILE, "khabar.example.pk");
        crawl.closeAll();
        return crawl.folder();
    }

    static Path maoriAndWelsh(Path scratch) throws IOException {
        SmallCrawls crawl = new SmallCrawls(scratch);
        crawl.web.maori("http://kura.example/").serve("http://ysgol.example/", Reply.html("", Prose.welsh(1)));
        crawl.crawl("http://kura.example/ http://ysgol.example/", "--lang", "mri,cym");
        crawl.closeAll();
        return crawl.folder();
    }

    /** English, which is official in many of the territories whose domains are sold, on sites with odd names and places. */
    static Path english(Path scratch) throws IOException {
        SmallCrawls crawl = new SmallCrawls(scratch);
        List<String> seeds = List.of(
                "http://notes.github.io/",
                "http://chat.example.gg/",
                "http://library.gov.sh/",
                "http://xn--mori-qsa.example.nz/",
                "http://museum.example.de/en/",
                "http://shop.example.fr/en/");
        seeds.forEach(url -> crawl.web.serve(url, Reply.html("", Prose.english(seeds.indexOf(url)))));
        crawl.crawl(String.join(" ", seeds), "--lang", "eng");
        crawl.rule("human", "museum.example.de");
        Map.of("museum.example.de", "DE", "shop.example.fr", "AP")
                .forEach((site, country) -> crawl.place(
                        Json.MAPPER.createObjectNode().put("site", site).put("country", country)));
        crawl.closeAll();
        return crawl.folder();
    }

    /** With a site that redirects, and one that is deeper than the crawl may go. */
    static Path troubled(Path scratch, List<String> storeOptions) throws IOException {
        SmallCrawls crawl = new SmallCrawls(scratch);
        crawl.storeOptions = storeOptions;
        crawl.web
                .serve("http://old.example/", Reply.redirect("http://deep.example/"))
                .maori("http://deep.example/", crawl.web.section("http://deep.example/", 12, Prose::maori))
                .maori("http://deep.example/1", "/1/more");
        crawl.crawl("http://old.example/", "--max-depth", 1);
        crawl.closeAll();
        return crawl.folder();
    }

    /** One site is crawled, and the others are copies of its record, counted as a task would. */
    static Path withSites(Path scratch, int count) throws IOException {
        SmallCrawls crawl = new SmallCrawls(scratch);
        crawl.web.maori("http://kura0.example/");
        crawl.crawl("http://kura0.example/");
        Store store = crawl.store();
        ObjectNode record =
                Json.MAPPER.valueToTree(store.get(Tables.SITES, "kura0.example").orElseThrow());
        ObjectNode task = Json.MAPPER.valueToTree(TaskState.all(store).get(0));
        Batch batch = new Batch();
        ObjectNode counts = task.withObjectProperty("counts");
        for (int number = 1; number < count; number++) {
            Site site = Json.MAPPER.convertValue(record.put("site", "kura" + number + ".example"), Site.class);
            batch.put(Tables.SITES, site);
            SiteSum.changes(
                    null,
                    site,
                    (name, more) -> counts.put(name, counts.path(name).asLong() + more));
        }
        store.write(batch.put(Tables.TASKS, Json.MAPPER.convertValue(task, TaskState.class)));
        crawl.closeAll();
        return crawl.folder();
    }

    /** One that has not yet made a request. */
    static Path empty(Path scratch) throws IOException {
        SmallCrawls crawl = new SmallCrawls(scratch);
        crawl.web.maori("http://a.example/");
        crawl.start("http://a.example/");
        crawl.closeAll();
        return crawl.folder();
    }

    private void rule(Object... words) {
        assertThat(Cli.run("site", folder(), Words.of(words)).status()).isZero();
    }

    /** Loopback has no countries, so they, and the suspicion that one would raise, are written into the site's record. */
    private void place(JsonNode facts) {
        ObjectNode site = Json.MAPPER.valueToTree(
                store().get(Tables.SITES, facts.get("site").asText()).orElseThrow());
        site.setAll(((ObjectNode) facts).deepCopy().retain("country", "ips"));
        site.put("translation_suspected", facts.path("verdict").asText().equals("suspected"));
        store().write(new Batch().put(Tables.SITES, Json.MAPPER.convertValue(site, Site.class)));
    }
}
