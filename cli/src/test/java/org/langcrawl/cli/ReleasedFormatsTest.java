package org.langcrawl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.net.UrlEscapers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.langcrawl.common.Json;
import org.langcrawl.control.folder.CrawlFolder;
import org.langcrawl.engine.IndexChecks;
import org.langcrawl.testing.Elasticsearch;
import org.langcrawl.testing.LocalWeb.Reply;
import org.langcrawl.testing.Prose;
import org.langcrawl.testing.SharedElasticsearch;

/**
 * What the first release stored opens whole and carries on. That release made format-1.zip from {@link Prose}: a crawl's
 * folder with a taught model and a list in it, the same crawl's indices after a move, and its {@code export pages}.
 */
@ExtendWith(SharedElasticsearch.class)
class ReleasedFormatsTest extends CommandLineCrawl {
    private static final String HOME = "http://a.example/";

    @BeforeEach
    void unpack() throws IOException {
        Files.createDirectories(folder());
        try (ZipInputStream zip = new ZipInputStream(getClass().getResourceAsStream("format-1.zip"))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Files.copy(zip, scratch.resolve(entry.getName()));
            }
        }
    }

    @Test
    void aFolder() throws IOException {
        assertOpensWholeAndCarriesOn();
    }

    @Test
    void aReviewOfItIsUndoneExactly() throws IOException {
        String released = export("pages").out();

        succeed("review", folder(), "--add", "mri=" + file("own.txt", Prose.maori("own")));
        succeed("review", folder(), "--undo");

        assertThat(export("pages").out()).isEqualTo(released);
    }

    @Test
    void aFolderIsMergedAsItIs() throws IOException {
        Path released = folder();
        byte[] database = Files.readAllBytes(released.resolve("crawl.db"));
        useFolder("merged");

        succeed("merge", released, "--out", folder());

        assertThat(released.resolve("crawl.db")).hasBinaryContent(database);
        assertThat(corpus())
                .hasSameElementsAs(Cli.run("export", released, "corpus").field("url"));
        assertThat(succeed("status", folder(), "--since", "2020").out()).contains("recorded no changes");
    }

    @Test
    void onlyAPageThatHasChangedSinceCountsAsChanged() throws IOException {
        Instant upgraded = Instant.parse(succeed("status", folder(), "--json", "--since", "2020")
                .records()
                .get(0)
                .at("/changes/history_from")
                .asText());
        Instant since = upgraded.plusSeconds(1);
        sleep(Duration.between(now(), since).plusDays(100));
        for (JsonNode page : export("pages").records()) {
            web.serve(
                    page.get("url").asText(),
                    Reply.html("", page.get("text").asText().replace("\n", "<p>")));
        }
        web.serve(HOME + "p/1", Reply.html("", page(HOME + "p/1").get("text").asText() + " " + Prose.maoriSentence(1)));
        store = new CrawlFolder(folder()).openStore();
        // A refresh goes by the real clock too, and the simulated one has passed that.
        start("", "--continuous");
        proceed(Duration.ofMinutes(1));

        assertThat(web.pages()).contains(HOME + "p/2");
        assertThat(export("pages").records())
                .filteredOn(page -> page.hasNonNull("changed_at"))
                .map(page -> page.get("url").asText())
                .containsExactly(HOME + "p/1");
    }

    @Test
    void aCrawlInElasticsearch(Elasticsearch server) throws Exception {
        for (Map.Entry<String, JsonNode> index : Json.MAPPER
                .readTree(scratch.resolve("elasticsearch.json").toFile())
                .properties()) {
            server.send(
                    "PUT",
                    "/" + index.getKey(),
                    "{\"mappings\": " + index.getValue().get("mappings") + "}");
            for (Map.Entry<String, JsonNode> document :
                    index.getValue().get("documents").properties()) {
                server.send(
                        "PUT",
                        "/" + index.getKey() + "/_doc/"
                                + UrlEscapers.urlPathSegmentEscaper().escape(document.getKey()),
                        document.getValue().toString());
            }
        }
        Files.delete(folder().resolve("crawl.db"));
        Files.writeString(
                folder().resolve("langcrawl.json"),
                Files.readString(scratch.resolve("elasticsearch-langcrawl.json"))
                        .replaceFirst("(\"elasticsearch\" : )\".*\"", "$1\"" + server.url() + "\""));

        assertOpensWholeAndCarriesOn();
        server.send("POST", "/format1-pages/_refresh", "");
        assertThat(server.send("GET", "/format1-pages/_count?q=in_corpus:true", ""))
                .contains("\"count\":" + corpus().size() + ",");
        IndexChecks.assertAgreesWithStore(server, "format1");
        assertThat(IndexChecks.count(server, "format1-urls", "site:copy.example"))
                .isPositive();
        assertThat(IndexChecks.count(server, "format1-pages", "sentences.language:mri AND text:nga"))
                .isEqualTo(IndexChecks.count(server, "format1-pages", "text:ngā"))
                .isGreaterThan(5);
    }

    @Test
    void aDonation() throws IOException, SQLException {
        // The rows that the release's `seeds import` adds to a site.
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + folder().resolve("crawl.db"));
                Statement sql = database.createStatement()) {
            for (Map.Entry<String, String> site : Map.of(
                            "a.example", "News", "copy.example", "News", "reserved.example", "Music")
                    .entrySet()) {
                sql.execute(("INSERT INTO donated VALUES ('SITE Iwi', NULL, 0,"
                                + " json_object('donor', 'Iwi', 'site', 'SITE', 'urls', json_array('http://SITE/')))")
                        .replace("SITE", site.getKey()));
                sql.execute("UPDATE site_notes SET json = json_set(json, '$.rulings.category', '" + site.getValue()
                        + "') WHERE id = '" + site.getKey() + "'");
            }
        }
        assertThat(site("copy.example").get("donors").toString()).isEqualTo("[\"Iwi\"]");
        assertThat(site("copy.example").get("category").asText()).isEqualTo("News");

        Path list = file("list.csv", "url,category", HOME + ",Sport", "http://reserved.example/,Sport");
        assertThat(succeed("seeds", "import", list, "--into", folder(), "--donor", "Iwi", "--replace")
                        .err())
                .contains("0 added, 1 withdrawn, 1 with the category changed");

        assertThat(site("a.example").get("category").asText()).isEqualTo("Sport");
        assertThat(site("reserved.example").get("category").asText()).isEqualTo("Music");
        assertThat(site("copy.example").get("donors")).isEmpty();
        assertThat(site("copy.example").get("state_reason").asText()).isEqualTo("withdrawn");
        assertThat(site("copy.example").get("pages").asInt()).isEqualTo(1);
    }

    @Test
    void aTaughtModel() throws IOException {
        Path model = folder().resolve("taught.model");
        Path text = file(
                "text.txt",
                Prose.maori("new"),
                Prose.maori("new")
                        .replace("wh", "f")
                        .replace(" ki ", " gi ")
                        .replace("ng", "n")
                        .replace("r", "l"));
        Path more = Files.write(
                scratch.resolve("more.txt"),
                IntStream.range(0, 30).mapToObj(Prose::english).toList());
        for (int round = 0; round < 2; round++) {
            assertThat(succeed("detect", "--lines", "--model", model, text).out())
                    .matches("mri\t.*\nqaa\t.*\n");
            succeed("train", "--add", "eng=" + more, "--output", model);
        }
    }

    private void assertOpensWholeAndCarriesOn() throws IOException {
        assertThat(Cli.run("search", folder(), "i").records())
                .isNotEmpty()
                .hasSameElementsAs(export("sentences").records());
        List<JsonNode> released = new Cli(0, Files.readString(scratch.resolve("pages.jsonl")), "").records();
        assertThat(export("pages").records()).hasSameSizeAs(released);
        for (JsonNode old : released) {
            JsonNode now = page(old.get("url").asText());
            old.get("sentences").forEach(sentence -> ((ObjectNode) sentence).put("part", "main"));
            old.properties()
                    .forEach(field -> assertThat(now.get(field.getKey()))
                            .as(field.getKey())
                            .isEqualTo(field.getValue()));
        }
        assertThat(corpus())
                .contains(HOME, HOME + "p/1", HOME + "p/2", HOME + "p/3", "http://parked.example/")
                .doesNotContain(
                        HOME + "noai", "http://copy.example/", "http://reserved.example/", "http://wrong.example/");
        assertThat(status().at("/takedowns/0/scope").asText()).isEqualTo("forgotten.example");
        assertTotalsMatchPages();

        web.maori("http://parked.example/more", "http://blocked.example/new", "http://forgotten.example/new")
                .maori("http://blocked.example/new")
                .maori("http://forgotten.example/new")
                .maori(HOME + "down");
        succeed("site", folder(), "revive", "a.example");
        crawl("");
        assertThat(web.pages()).containsExactlyInAnyOrder("http://parked.example/more", HOME + "down");
        assertThat(corpus()).contains(HOME, "http://parked.example/more", HOME + "down");
        assertTotalsMatchPages();
    }
}
