package org.langcrawl.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.langcrawl.cli.Cli;
import org.langcrawl.common.Json;
import org.langcrawl.testing.Elasticsearch;
import org.langcrawl.testing.SharedElasticsearch;

class ReportTest {
    @TempDir
    static Path scratch;

    private static Path folder;
    private static JsonNode report;

    @BeforeAll
    static void crawl() throws IOException {
        folder = SmallCrawls.maori(scratch.resolve("maori"));
        report = report(folder);
    }

    static JsonNode report(Path crawl) {
        return Cli.run("report", crawl, "--json").records().get(0);
    }

    @Test
    void everyFigureIsAsWorkedOutSeparately() throws IOException {
        JsonNode expected = SmallCrawls.resource("small-web-report.json");
        SoftAssertions.assertSoftly(all -> assertHas(all, "", report, expected));
    }

    /** The report may have more fields than were worked out, but no more rows. */
    private static void assertHas(SoftAssertions all, String path, JsonNode actual, JsonNode expected) {
        if (expected.isObject()) {
            expected.properties()
                    .forEach(field ->
                            assertHas(all, path + "/" + field.getKey(), actual.path(field.getKey()), field.getValue()));
        } else if (expected.isArray()) {
            all.assertThat(actual.size()).as(path).isEqualTo(expected.size());
            for (int row = 0; row < expected.size(); row++) {
                assertHas(all, path + "/" + row, actual.path(row), expected.get(row));
            }
        } else if (expected.isDouble() && actual.isNumber()) {
            all.assertThat(actual.asDouble()).as(path).isCloseTo(expected.asDouble(), within(0.0006));
        } else {
            all.assertThat(actual.toString()).as(path).isEqualTo(expected.toString());
        }
    }

    @Test
    void itOpensWithHowMuchThereIsAndHowFarToTrustIt() {
        assertThat(report.at("/about/summary").valueStream().map(JsonNode::asText))
                .containsExactly(
                        "The corpus has " + report.at("/corpus/ngrams/0/tokens")
                                + " words of Māori, on 5 pages from 3 sites.",
                        "Of 13 pages from 8 sites in all, 9 are mostly in Māori and 2 more have at least a sentence of it.",
                        "Of the pages in Māori, the corpus leaves out 1 that is machine-translated, 2 that are duplicated and 1 that is opted out by the owner.",
                        "1 page that the model took for Māori is on a site ruled misdetected, and does not count as Māori.");
        assertThat(report.at("/about/cautions").toString())
                .contains(
                        "not by a speaker",
                        "1 site suspected of it gives",
                        "The largest source, kura.example.nz",
                        "overstate");
    }

    @Test
    void theCurvesEndAtTheTotals() {
        JsonNode harvest = Iterables.getLast(report.at("/yield/harvest"));
        assertThat(harvest.get("requests").asInt()).isEqualTo(15);
        assertThat(harvest.get("harvested").asInt()).isEqualTo(5);
        // The last two pages are the copies.
        assertThat(report.at("/yield/growth")
                        .valueStream()
                        .skip(10)
                        .map(row -> row.get("pages") + ":" + row.get("corpus_pages")))
                .containsExactly("11:5", "12:5", "13:5");
    }

    @Test
    void everyFigureFollowsARuling() throws IOException {
        Path ruled = scratch.resolve("ruled");
        FileUtils.copyDirectory(folder.toFile(), ruled.toFile());

        Cli.run("site", ruled, "translated", "hapori.example.nz");
        JsonNode translated = report(ruled);
        assertThat(translated.at("/totals/pages_in_corpus").asInt()).isEqualTo(4);
        assertThat(translated.at("/totals/sites_in_corpus").asInt()).isEqualTo(2);
        assertThat(translated.at("/sites/tlds/1/corpus_pages").asInt()).isEqualTo(3);
        assertThat(translated.at("/places/views/5/sites").asInt()).isEqualTo(2);
        assertThat(translated.at("/yield/harvest_rate").asDouble()).isCloseTo(4 / 15.0, within(0.001));
        assertThat(Iterables.getLast(translated.at("/yield/harvest"))
                        .get("harvested")
                        .asInt())
                .isEqualTo(4);
        assertThat(Iterables.getLast(translated.at("/yield/growth"))
                        .get("corpus_pages")
                        .asInt())
                .isEqualTo(4);

        Cli.run("site", ruled, "misdetected", "hapori.example.nz", "wiki.example.org");
        JsonNode misdetected =
                Cli.run("report", ruled, "--json", "--since", "2000").records().get(0);
        assertThat(List.of(
                        "/totals/pages_in_target",
                        "/languages/ranking/0/pages",
                        "/yield/content_types/0/pages_in_target",
                        "/sites/thresholds/0/pages_in_target",
                        "/places/views/0/pages_in_target",
                        "/changes/pages_in_target/new"))
                .allSatisfy(figure ->
                        assertThat(misdetected.at(figure).asInt()).as(figure).isEqualTo(6));
        assertThat(misdetected.at("/totals/pages_misdetected").asInt()).isEqualTo(4);
        assertThat(misdetected.at("/totals/sites_containing_target").asInt()).isEqualTo(4);
        assertEqualsExports(ruled, misdetected);
    }

    @Test
    void theTotalsEqualTheExports() {
        assertEqualsExports(folder, report);
    }

    private static void assertEqualsExports(Path crawl, JsonNode figures) {
        Cli pages = Cli.run("export", crawl, "pages");
        assertThat(pages.records()).hasSize(figures.at("/totals/pages").asInt());
        List<JsonNode> labelled = pages.records().stream()
                .filter(page -> !page.path("left_out").asText().equals("misdetected"))
                .toList();
        assertThat(labelled)
                .filteredOn(page -> page.get("in_target").asBoolean())
                .hasSize(figures.at("/totals/pages_in_target").asInt());
        assertThat(labelled)
                .filteredOn(page -> page.get("contains_target").asBoolean())
                .hasSize(figures.at("/totals/pages_containing_target").asInt());
        assertThat(labelled.stream()
                        .mapToLong(page -> page.get("target_bytes").asLong())
                        .sum())
                .isEqualTo(figures.at("/totals/target_bytes").asLong());
        assertThat(Cli.run("export", crawl, "sites").field("pages"))
                .filteredOn(count -> !count.equals("0"))
                .hasSize(figures.at("/totals/sites").asInt());
        assertThat(Cli.run("export", crawl, "sites", "--min-share", "5%").field("misdetected"))
                .filteredOn("false"::equals)
                .hasSize(figures.at("/sites/thresholds/2/sites").asInt());
        assertThat(Cli.run("export", crawl, "corpus").records())
                .hasSize(figures.at("/corpus/pages").asInt());
        assertThat(Cli.run("export", crawl, "sentences").records())
                .hasSize(figures.at("/corpus/sentences").asInt());
    }

    @Nested
    @ExtendWith(SharedElasticsearch.class)
    class InElasticsearch {
        @Test
        void theFiguresAreTheSame(Elasticsearch server) throws IOException {
            Path moved = scratch.resolve("moved");
            FileUtils.copyDirectory(folder.toFile(), moved.toFile());
            assertThat(Cli.run("move", moved, "--elasticsearch", server.url()).out())
                    .contains("Moved");
            Files.delete(moved.resolve("crawl.db"));
            JsonNode there = report(moved);
            ((ObjectNode) there.get("about")).set("generated_at", report.at("/about/generated_at"));
            assertThat(there.toPrettyString()).isEqualTo(report.toPrettyString());
            assertEqualsExports(moved, there);
            try (Served dashboard = new Served(moved)) {
                assertThat(dashboard.ask("GET", "api/search?text=KIWI").body())
                        .contains("\"count\":2", "Ka noho te kiwi");
                assertThat(dashboard
                                .ask("POST", "api/decide?site=wiki.example.org&action=park")
                                .body())
                        .contains("Done");
                assertThat(dashboard
                                .ask("GET", "api/site?site=wiki.example.org")
                                .body())
                        .contains("parked_by_user", "Aotearoa");
            }
        }
    }

    @Test
    void tablesAreWrittenAsCsvAndTheMapAsGeoJson() throws IOException {
        Path tables = scratch.resolve("new/tables");
        assertThat(Cli.run("report", folder, "--tables", tables).err()).contains("report.html");
        assertThat(Files.readAllLines(tables.resolve("corpus-all_words.csv")))
                .hasSize(1 + report.at("/corpus/ngrams/0/distinct").asInt())
                .startsWith("\uFEFFrank,word,count,per_million,own_script,estimated");
        assertThat(tables.resolve("sites-list.csv")).content(UTF_8).contains("kura.example.nz,NZ,Education,4,3,4,3,");
        Map<String, JsonNode> countries = Json.MAPPER
                .readTree(tables.resolve("places-countries.geojson").toFile())
                .get("features")
                .valueStream()
                .collect(Collectors.toMap(
                        feature -> feature.at("/properties/name").asText(), feature -> feature));
        assertThat(countries.get("New Zealand").at("/properties/sites_all").asInt())
                .isEqualTo(1);
        assertThat(countries
                        .get("New Zealand")
                        .at("/properties/sites_home_domains_at_home")
                        .asInt())
                .isEqualTo(2);
        assertThat(countries.get("Samoa").at("/geometry/type").asText()).isEqualTo("Point");
        assertThat(countries.get("Unknown").get("geometry").isNull()).isTrue();
        assertThat(countries.values().stream()
                        .mapToInt(feature -> feature.at("/properties/sites_all").asInt())
                        .sum())
                .isEqualTo(8);
    }

    @Test
    void aMailedReportTellsNothingOfTheMachine() {
        Path file = scratch.resolve("mailed.html");
        assertThat(Cli.run("report", folder, "--output", file).status()).isZero();
        assertThat(file).content(UTF_8).doesNotContain(scratch.toString(), "127.0.0.1:");
    }

    @Test
    void mistakesGetOneLine() {
        for (Cli mistake : List.of(
                Cli.run("report", scratch),
                Cli.run("report", folder, "--output", scratch.resolve("no/such.html")),
                Cli.run("report", folder, "--tables", folder.resolve("crawl.db")),
                Cli.run("export", folder, "sites", "--output", scratch.resolve("sites.xlsx")),
                Cli.run("dashboard", scratch),
                Cli.run("dashboard", folder, "--port", 70_000))) {
            assertThat(mistake.status()).isEqualTo(2);
            assertThat(mistake.err()).hasLineCount(1);
        }
    }
}
