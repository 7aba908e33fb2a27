package org.langcrawl.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.apache.pdfbox.text.PDFTextStripper;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.langcrawl.cli.Cli;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** The report's file, in a real browser. */
class ReportPageTest {
    private static final String SITES = "#sites-list tbody td:first-child";
    private static final String WORDS = "#corpus-frequency_list tbody bdi";

    @TempDir
    static Path scratch;

    @AutoClose
    private static Browser browser;

    private static Path maori;

    @BeforeAll
    static void start() throws IOException {
        browser = new Browser(scratch);
        maori = report(SmallCrawls.maori(scratch.resolve("maori")));
    }

    private static Path report(Path crawl) {
        assertThat(Cli.run("report", crawl).status()).isZero();
        return crawl.resolve("report.html");
    }

    @AfterEach
    void nothingWentWrong() {
        assertThat(browser.problems()).isEmpty();
        assertThat(browser.texts("body").get(0)).doesNotContain("NaN", "undefined", "null", "[object");
    }

    @Test
    void itDrawsEverySectionWithoutTheNetworkInLightAndDark() {
        browser.open(maori.toUri());
        assertThat(browser.texts("main h2"))
                .containsExactly("Yield", "Languages", "Sites", "Places", "Corpus", "Structured data");
        browser.await(() -> assertThat(browser.texts(".chart svg")).hasSize(9));
        assertThat(browser.driver.executeScript("return performance.getEntriesByType('resource').length"))
                .isEqualTo(0L);
        assertThat(browser.texts("#corpus-licenses tbody tr")).anyMatch(row -> row.startsWith("CC BY 4.0\t3\t60.0%"));
        browser.assertFitsNarrowWindow();
        browser.await(() -> assertThat(browser.texts("#yield-growth path[stroke='#5cc5c9']"))
                .isNotEmpty());
    }

    @Test
    void withSinceItOpensWithWhatChanged() {
        Path file = scratch.resolve("changes.html");
        assertThat(Cli.run("report", maori.getParent(), "--since", "2000", "--output", file)
                        .status())
                .isZero();

        browser.open(file.toUri());

        assertThat(browser.texts("main h2")).startsWith("What changed", "Yield");
        assertThat(browser.texts("#changes-sites tbody td:nth-child(2)")).containsOnly("new");
    }

    @Test
    void theKeyboardSortsFiltersAndStepsThroughTheFunnel() {
        browser.open(maori.toUri());
        browser.press("#sites-list th:first-child button", Keys.ENTER);
        assertThat(browser.texts(SITES)).hasSize(8).isSorted();
        browser.press("#sites-list input", "lang attribute");
        assertThat(browser.texts(SITES)).containsExactly("shop.example.com");
        browser.press("#languages-combinations input", Keys.SPACE);
        assertThat(browser.texts("#languages-combinations tbody td:first-child"))
                .containsExactly("Māori", "English + Māori", "German + English + Māori");

        String caption = "#places-countries [aria-live]";
        browser.awaitText(caption, "8 sites, 1 at home, 6 abroad and 1 of unknown country");
        String coloured = "#places-countries path[fill^='rgb(']:not([fill-opacity='0'])";
        browser.await(() -> assertThat(browser.texts(coloured)).hasSize(5));
        browser.press("input[value=all]", Keys.DOWN, Keys.DOWN, Keys.DOWN, Keys.DOWN, Keys.DOWN);
        browser.awaitText(caption, "What steps 1 to 5 leave", "3 sites, 2 at home, 0 abroad and 1 of unknown country");
        browser.await(() -> assertThat(browser.texts(coloured)).hasSize(1));
    }

    @Test
    void everyTableDownloadsAsTheCommandWritesIt() throws IOException {
        Path tables = scratch.resolve("tables");
        Cli.run("report", maori.getParent(), "--json", "--tables", tables);
        browser.open(maori.toUri());
        try (Stream<Path> files = Files.list(tables)) {
            assertThat(files.map(file -> file.getFileName().toString())
                            .filter(name -> !name.equals("corpus-all_words.csv")))
                    .allSatisfy(name -> assertThat(browser.texts("button[data-file='" + name + "']"))
                            .as(name)
                            .hasSize(1));
        }
        assertThat(browser.download("mri", "corpus-frequency_list.csv"))
                .hasSameBinaryContentAs(tables.resolve("corpus-frequency_list.csv"));
        assertThat(browser.download("mri", "places-countries.geojson"))
                .content(UTF_8)
                .contains("FeatureCollection", "Samoa");
    }

    @Test
    void aDownloadHasEveryRowThatMatchesInTheOrderShown() throws IOException {
        browser.open(maori.toUri());
        choose("#sites-list label:last-child select", "United States");
        browser.press("#sites-list th:first-child button", Keys.ENTER, Keys.ENTER);
        assertThat(column("sites-list.csv", "site"))
                .containsExactly("world.example.com", "news.example.com", "hapori.example.nz")
                .isEqualTo(browser.texts(SITES));

        browser.press("#corpus-frequency_list input", "t");
        browser.press("#corpus-frequency_list th:nth-child(2) button", Keys.ENTER);
        List<String> shown = browser.texts(WORDS);
        assertThat(column("corpus-frequency_list.csv", "word"))
                .hasSizeGreaterThan(shown.size())
                .startsWith(shown.toArray(String[]::new))
                .allMatch(word -> word.contains("t"));

        browser.press("input[value=all]", Keys.DOWN);
        assertThat(column("places-countries.csv", "view")).containsOnly("with_sentence");
    }

    private static void choose(String menu, String choice) {
        browser.find(menu + " option[value='" + choice + "']").click();
    }

    private static List<String> column(String file, String name) throws IOException {
        String csv = Files.readString(browser.download("mri", file)).substring(1);
        try (CSVParser rows =
                CSVParser.parse(csv, CSVFormat.RFC4180.builder().setHeader().get())) {
            return rows.stream().map(row -> row.get(name)).toList();
        }
    }

    @Test
    void everyChartIsSavedInLightColoursWithItsTitleAndLegend() throws IOException {
        browser.open(maori.toUri());
        browser.emulate(360, "dark");
        assertThat(browser.texts(".card:has(.chart):has([data-file$='.svg']):has([data-file$='.png'])"))
                .hasSameSizeAs(browser.texts(".chart"));

        assertThat(savedText("corpus-zipf_points.svg"))
                .contains("Zipf plot", "Māori on the web", "Fitted line", "Rank");
        browser.press("input[value=all]", Keys.DOWN);
        assertThat(savedText("places-countries.svg")).contains("With a sentence in Māori: 6 sites", "3 sites", "DB-IP");

        BufferedImage png =
                ImageIO.read(browser.download("mri", "corpus-zipf_points.png").toFile());
        assertThat(png.getWidth()).isGreaterThan(2000);
        assertThat(png.getRGB(0, 0)).isEqualTo(0xffffffff);
        assertThat(Arrays.stream(pixels(png)).anyMatch(pixel -> pixel == 0xffb4560f))
                .as("the fitted line, in its light colour")
                .isTrue();
    }

    private static String savedText(String file) throws IOException {
        Element svg = Jsoup.parse(Files.readString(browser.download("mri", file)), Parser.xmlParser())
                .child(0);
        assertThat(svg.attr("xmlns")).isEqualTo("http://www.w3.org/2000/svg");
        return String.join(" ", svg.select("text").eachText());
    }

    private static int[] pixels(BufferedImage image) {
        return image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
    }

    @Test
    void onPaperItHasTheWholeMapAndEveryColumnAndSaysWhatIsLeftOut() throws IOException {
        browser.open(maori.toUri());
        browser.emulate(1900, "dark");
        choose("#sites-list select", "machine-translated");
        String evidence = browser.texts("#sites-list tbody td:last-child").get(0);
        // New Zealand is then the only country with a colour, and is at the map's far edge.
        browser.find("input[value=home_domains_share_5]").click();

        try (PDDocument pdf = browser.print()) {
            PDFTextStripper reader = new PDFTextStripper();
            assertThat(reader.getText(pdf))
                    .containsIgnoringWhitespaces("Filtered: verdict: machine-translated.", "Evidence", evidence)
                    .containsPattern("The first 8 of \\d+ rows; \\d+ left out");
            int page = 0;
            do {
                reader.setStartPage(++page);
                reader.setEndPage(page);
            } while (page < pdf.getNumberOfPages() && !reader.getText(pdf).contains("Hosting countries"));
            BufferedImage map = new PDFRenderer(pdf).renderImageWithDPI(page - 1, 96);
            BufferedImage east = map.getSubimage(map.getWidth() * 3 / 4, 0, map.getWidth() / 4, map.getHeight());
            assertThat(Arrays.stream(pixels(east)).anyMatch(pixel -> pixel == 0xffa5d6d2))
                    .as("New Zealand, in the light colour for one site")
                    .isTrue();
        }
    }

    @Test
    void afterGoingBackTheControlsAgreeWithTheRows() {
        browser.open(maori.toUri());
        browser.press("#sites-list input", "example.com");
        choose("#sites-list select", "machine-translated");
        browser.press("input[value=all]", Keys.DOWN);
        browser.press("#languages-combinations input", Keys.SPACE);
        // A page with this listener is loaded again, and not kept whole in the browser's memory.
        browser.driver.executeScript("addEventListener('unload', () => {}); window.kept = true");

        browser.driver.get("about:blank");
        browser.driver.navigate().back();

        assertThat(browser.driver.executeScript("return window.kept")).isNull();
        browser.await(() -> assertThat(browser.texts(".chart svg")).hasSize(9));
        assertThat(browser.texts(SITES)).hasSize(8);
        assertThat(browser.find("#sites-list input").getDomProperty("value")).isEmpty();
        assertThat(browser.texts("#sites-list option:checked")).containsOnly("any");
        assertThat(browser.find("#languages-combinations input").isSelected()).isFalse();
        assertThat(browser.find("input[value=all]").isSelected()).isTrue();
        browser.awaitText("#places-countries [aria-live]", "All sites");
    }

    private static List<String> found(String card, String cells, String typed) {
        browser.find(card + " input").clear();
        browser.press(card + " input", typed);
        return browser.texts(cells);
    }

    @Test
    void sitesAndCountriesGoByTheirNamesAndASoldDomainPlacesNoSite() throws IOException {
        browser.open(report(SmallCrawls.english(scratch.resolve("english"))).toUri());
        for (String typed : List.of("māori", "MAORI", "ma\u0304ori", "xn--mori", "https://māori.example.nz/a")) {
            assertThat(found("#sites-list", SITES, typed)).as(typed).containsExactly("māori.example.nz");
        }
        assertThat(browser.download("eng", "sites-list.csv")).content(UTF_8).contains("xn--mori-qsa.example.nz");
        assertThat(found("#sites-list", SITES, "germany")).containsExactly("museum.example.de");
        assertThat(found("#sites-list", SITES, "ruled human")).containsExactly("museum.example.de");
        assertThat(browser.texts("#sites-list label:last-child option"))
                .containsExactly("any", "Germany", "Unknown", "Unknown region (AP)");

        // Of the two sites abroad with /en/ in their URLs, the one ruled human stays.
        browser.find("input[value=without_translated]").click();
        browser.awaitText("#places-countries [aria-live]", "5 sites, 2 at home, 1 abroad and 2 of unknown country");
        assertThat(browser.texts("#places-countries tbody td:first-child"))
                .containsExactly("Unknown", "Germany", "New Zealand", "St. Helena, Ascension & Tristan da Cunha");
        assertThat(browser.texts("body").get(0)).doesNotContain("xn--", "Indian Ocean");
    }

    @Test
    void urduIsSetAsUrduAndCrawledTextStaysText() throws IOException {
        browser.open(report(SmallCrawls.urdu(scratch.resolve("urdu"))).toUri());
        WebElement word = browser.find("#corpus-frequency_list bdi");
        assertThat(word.getCssValue("direction")).isEqualTo("rtl");
        assertThat(word.getDomAttribute("lang")).isEqualTo("ur");
        browser.awaitText("#corpus-ngrams", "Tokens in Arabic script");
        browser.awaitText("#sites-categories", SmallCrawls.HOSTILE);
        browser.awaitText("#sites-donors", SmallCrawls.HOSTILE);
        browser.awaitText("#structured_data-types", "<img/src=x>");
        assertThat(browser.texts("img")).isEmpty();
        assertThat(browser.driver.getTitle()).isEqualTo("Urdu on the web");
        browser.press("#sites-list input", "khabar");
        assertThat(browser.download("urd", "sites-list.csv"))
                .content(UTF_8)
                .contains("\"'=1<")
                .doesNotContain("\"=1<");

        String words = "#corpus-frequency_list";
        assertThat(found(words, WORDS, "كهل")).containsExactly("کھل");
        assertThat(found(words, WORDS, "بَهت")).containsExactly("بہت");
        assertThat(found(words, WORDS, "تيز")).containsExactly("تیز");
        assertThat(found(words, WORDS, "آج")).containsExactly("آج");
        assertThat(found(words, WORDS, "كي")).startsWith("کے").contains("سکے");
        for (String other : List.of("کہل", "بھت", "اج", "(")) {
            assertThat(found(words, WORDS, other)).as(other).isEmpty();
        }
    }

    @Test
    void anEmptyCrawlSaysSo() throws IOException {
        browser.open(report(SmallCrawls.empty(scratch.resolve("empty"))).toUri());
        browser.awaitText("#summary", "No page has been stored yet");
        assertThat(browser.texts(".card")).isEmpty();
    }
}
