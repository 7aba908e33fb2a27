package org.langcrawl.cli.folder;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.net.URLConnection;
import java.nio.charset.Charset;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.langcrawl.cli.Cli;
import org.langcrawl.common.Json;
import org.langcrawl.control.CrawlListener;
import org.langcrawl.control.dashboard.Dashboard;
import org.langcrawl.control.folder.Answer;
import org.langcrawl.control.folder.CrawlFolder;
import org.langcrawl.control.folder.Maintenance;
import org.langcrawl.control.folder.ReviewFiles;
import org.langcrawl.control.review.Review;
import org.langcrawl.seeds.table.CsvReader;
import org.langcrawl.store.Store;
import org.langcrawl.testing.LocalWeb.Reply;
import org.langcrawl.testing.Prose;

class ReviewTest extends NeighbourCrawl {
    private Cli read(String text, Charset charset) throws IOException {
        return Cli.run(
                "review",
                folder(),
                "--dry-run",
                "--from",
                Files.write(scratch.resolve("saved.csv"), text.getBytes(charset)));
    }

    /** An xlsx file with a sheet for each of these CSV texts. */
    @SafeVarargs
    private Path workbook(List<String>... sheets) throws IOException {
        Path book = scratch.resolve("saved.xlsx");
        try (FileSystem zip = FileSystems.newFileSystem(book, Map.of("create", true))) {
            StringBuilder names = new StringBuilder();
            StringBuilder links = new StringBuilder();
            for (int i = 0; i < sheets.length; i++) {
                names.append("<sheet name='")
                        .append(i)
                        .append("' id='")
                        .append(i)
                        .append("'/>");
                links.append("<Relationship Type='x' Id='")
                        .append(i)
                        .append("' Target='")
                        .append(i)
                        .append("'/>");
                Files.writeString(
                        zip.getPath(Integer.toString(i)),
                        CsvReader.read("", sheets[i]).rows().stream()
                                .map(row ->
                                        "<row><c><t>" + String.join("</t></c><c><t>", row.cells()) + "</t></c></row>")
                                .collect(Collectors.joining("", "<s>", "</s>")));
            }
            Files.createDirectory(zip.getPath("_rels"));
            Files.writeString(
                    zip.getPath("_rels/.rels"), "<Relationship Id='b' Type='/officeDocument' Target='book'/>");
            Files.writeString(zip.getPath("_rels/book.rels"), "<r>" + links + "</r>");
            Files.writeString(zip.getPath("book"), "<b>" + names + "</b>");
        }
        return book;
    }

    @Test
    void aRowIsTakenOnlyForWhatItSays() throws IOException {
        String english = Prose.sentences(Prose.english(1)).get(0);
        web.serve(
                "http://a.example/",
                Reply.html("", Prose.maori(1) + "<p>" + Prose.english(1) + "<p>یہ ایک اچھی کتاب ہے۔"));
        crawl("http://a.example/");

        assertThat(read("text,url,language,right_language\n\"" + english + "\",http://a.example/,eng,yes", UTF_8)
                        .out())
                .contains("1 answer, with 0 corrections");
        String header = "text,url,language,correct_language\n";
        assertThat(read(header + "?? ??? ???? ???? ???,http://a.example/,urd,pnb", UTF_8)
                        .out())
                .contains("1 answer");
        assertThat(read(header + "وہ کل بازار گیا تھا۔,http://a.example/,urd,pnb", UTF_8)
                        .err())
                .contains("no such sentence");
        assertThat(read(header + "x,http://b.example/\u001b[2Jx,urd,pnb", UTF_8).err())
                .contains("no page")
                .doesNotContain("\u001b");
        Path narrow = Files.writeString(scratch.resolve("narrow.csv"), "text,correct_language\nKia ora,mri");
        assertThat(Cli.run("review", folder(), "--output", narrow).err()).contains("may hold answers");
    }

    @Test
    void aSheetIsReadHoweverItWasSaved() throws IOException {
        crawlNeighbours();
        String sheet = String.join("\n", filled(20)).replace("\uFEFF", "").replace("Māori", "mi") + "\n";
        String clean = read(sheet, UTF_8).out();
        assertThat(clean).startsWith("20 answers");

        for (Cli saved : List.of(
                read(sheet.replace(",", ";").replace("\n", "\r\n;;;\r\n").replace(";qaa", "; QAA "), UTF_8),
                read(
                        "\uFEFFOur review\n\n"
                                + sheet.replace(",", "\t").replace("correct_language", "Correct Language"),
                        UTF_16LE),
                read(sheet, ISO_8859_1),
                read(Normalizer.normalize(sheet, Normalizer.Form.NFD), UTF_8))) {
            assertThat(saved.out()).as(saved.err()).isEqualTo(clean);
        }
        assertThat(read(sheet.replaceFirst(",mi\n", ",Moari\n"), UTF_8).err())
                .contains(", row ", "'Moari' is not a language");
        assertThat(read(sheet.replaceFirst(",mi\n", ",ae\n"), UTF_8).err()).contains("yes or no", "Avestan");
        assertThat(read(sheet.replaceFirst(",mi\n", ",NA\n"), UTF_8).out()).startsWith("19 answers");
        assertThat(read(sheet.replaceFirst("\n", ",title\n"), UTF_8).out()).isEqualTo(clean);
        List<String> rows = sheet.lines().toList();
        Path book = workbook(
                rows.subList(0, 8),
                Stream.concat(Stream.of(rows.get(0)), rows.stream().skip(8)).toList());
        assertThat(succeed("review", folder(), "--dry-run", "--from", book).out())
                .isEqualTo(clean);
        Cli mistakesOnly = read(sheet.replace(",mi\n", ",\n"), UTF_8);
        assertThat(mistakesOnly.out()).contains("answers").doesNotContain("precision");
        assertThat(mistakesOnly.err()).contains("no precision is estimated");
        assertThat(Cli.run("review", folder(), "--output", scratch.resolve("saved.csv"))
                        .err())
                .contains("may hold answers");
    }

    @Test
    void anAuditSheetGivesThePrecisionAndTakesOutItsWrongSentences() throws IOException {
        crawlNeighbours();
        long wrong = wrongSentences();
        List<String> sheet = export("sentences", "--sample", 40)
                .out()
                .lines()
                .map(line -> line.replaceFirst(",,,,$", line.contains("//ours") ? ",Y,yes,," : ",No,no,,"))
                .toList();
        long right = sheet.stream().filter(line -> line.contains("//ours")).count();

        Cli applied = apply(sheet);

        assertThat(applied.out()).contains("right_language: ", "(" + right + " of 40; 95% interval");
        assertThat(applied.err()).contains("theirs.example", "site DIR translated");
        assertThat(wrongSentences()).isLessThanOrEqualTo(wrong - (40 - right));
    }

    @Test
    void correctionsHoldInLaterRunsAndMergesUntilTheyAreUndone() throws IOException {
        crawlNeighbours();
        Path theirs = Files.write(
                scratch.resolve("qaa.txt"),
                IntStream.range(100, 140).mapToObj(NeighbourCrawl::neighbour).toList());
        Path ours = Files.write(
                scratch.resolve("mri.txt"),
                IntStream.range(100, 500).mapToObj(Prose::maori).toList());
        assertThat(Cli.run("review", folder(), "--add", "qaa=" + file("few.txt", neighbour(1)))
                        .err())
                .contains("at least 20");
        succeed("review", folder(), "--add", "qaa=" + theirs, "--add", "mri=" + ours);
        web.serve("http://theirs.example/new", Reply.html("", neighbour(2)));

        crawl("http://theirs.example/new");
        assertThat(page("http://theirs.example/new").get("language").asText()).isEqualTo("qaa");
        Path first = folder();
        useFolder("other");
        crawl("http://theirs.example/new");
        Path merged = scratch.resolve("merged");
        succeed("merge", folder(), first, "--out", merged);
        assertThat(Cli.run("export", merged, "corpus").field("site")).containsOnly("ours.example");

        succeed("review", first, "--undo");
        assertThat(Cli.run("export", first, "corpus").field("url")).contains("http://theirs.example/new");
    }

    @Test
    void anUndoInAMergedCrawlLeavesTheOtherCrawlsDecision() throws IOException {
        web.maori("http://a.example/");
        crawl("http://a.example/");
        succeed("site", folder(), "category", "News", "a.example");
        Path first = folder();
        useFolder("second");
        crawl("http://a.example/");
        succeed("site", folder(), "translated", "a.example");
        Path second = folder();
        useFolder("merged");
        succeed("merge", first, second, "--out", folder());

        succeed("site", folder(), "undo", "a.example");

        assertThat(corpus()).containsExactly("http://a.example/");
        assertThat(site("a.example").get("category").asText()).isEqualTo("News");
    }

    @Test
    void aTakedownLeavesNoTextInTheAnswers() throws IOException {
        crawlNeighbours();
        apply(filled(60));
        Files.delete(scratch.resolve("filled.csv"));

        succeed("site", folder(), "forget", "theirs.example", "copy.example");
        CrawlFolder crawl = new CrawlFolder(folder());
        Review late = new Review(new Maintenance(crawl, crawl.settings(), store(), CrawlListener.SILENT));
        assertThatThrownBy(() ->
                        late.add(List.of(new Answer(neighbour(0), "http://theirs.example/", "mri", "qaa", false))))
                .hasMessageContaining("taken down");

        assertThat(TakedownTest.content(folder().resolve("review")))
                .contains("ours.example")
                .doesNotContain("theirs.example", " gi ");
        succeed("review", folder(), "--undo");
        assertThat(export("pages").field("site")).containsOnly("ours.example");
    }

    @Test
    void aRoundThatWasCutShortIsFinishedByTheNextCommand() throws IOException {
        crawlNeighbours();
        String sentence = Prose.sentences(neighbour(0)).get(0);
        new ReviewFiles(new CrawlFolder(folder()))
                .update(record -> record.plus(
                                List.of(new Answer(sentence, "http://theirs.example/", "mri", "und", false)))
                        .applying(Instant.now()));

        assertThat(export("sentences").field("text")).isNotEmpty().doesNotContain(sentence);
    }

    @Test
    void anOpenDashboardFinishesARoundThatHadToWait() throws Exception {
        web.maori("http://a.example/");
        crawl("http://a.example/");
        CrawlFolder folder = new CrawlFolder(folder());
        ReviewFiles files = new ReviewFiles(folder);
        Answer answer = new Answer(export("sentences").field("text").get(0), "http://a.example/", "mri", "und", false);
        int before = status().get("new_sentences").asInt();
        files.update(record -> record.plus(List.of(answer)).applying(Instant.now()));

        try (Store opened = folder.openStore();
                Dashboard dashboard = new Dashboard(
                        new Maintenance(folder, folder.settings(), opened, CrawlListener.SILENT), 0, false)) {
            URLConnection request = URI.create(dashboard.url().replace("/?", "/api/status?"))
                    .toURL()
                    .openConnection();
            request.setRequestProperty("X-Langcrawl", "dashboard");

            assertThat(Json.MAPPER
                            .readTree(request.getInputStream())
                            .at("/crawl/new_sentences")
                            .asInt())
                    .isEqualTo(before - 1);
        }
    }

    @Test
    void eachSeedIsAddedKnownOrRefusedAndShowsAtOnce() throws IOException {
        web.maori("http://a.example/").maori("http://b.example/");
        crawl("http://a.example/", "--block", file("block.txt", "c.example"));

        Cli added = succeed(
                "seeds",
                "add",
                folder(),
                "1. http://a.example/, b.example; b.example، c.example",
                "--seeds",
                workbook(List.of("d.example"), List.of("e.g")));

        assertThat(added.out()).contains("Added 2 seeds", "Known already: 2.", "Refused: 2.");
        assertThat(added.err()).contains("it has been fetched", "in the list twice", "block list", "e.g (refused)");
        assertThat(status().get("queued").asInt()).isEqualTo(2);
        assertThat(succeed("why", folder(), "b.example").out()).contains("It has not been fetched yet");
    }
}
