package org.langcrawl.cli.folder;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.langcrawl.cli.Cli;
import org.langcrawl.control.folder.Answer;
import org.langcrawl.control.folder.CrawlFolder;
import org.langcrawl.control.folder.ReviewFiles;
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
    void aTakedownLeavesNoTextInTheAnswers() throws IOException {
        crawlNeighbours();
        apply(filled(60));
        Files.delete(scratch.resolve("filled.csv"));

        succeed("site", folder(), "forget", "theirs.example", "copy.example");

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
    void eachSeedIsAddedKnownOrRefusedAndShowsAtOnce() throws IOException {
        web.maori("http://a.example/").maori("http://b.example/");
        crawl("http://a.example/", "--block", file("block.txt", "c.example"));

        Cli added = succeed(
                "seeds",
                "add",
                folder(),
                "1. http://a.example/, b.example; b.example، c.example",
                "--seeds",
                file("more.txt", "e.g", "d.example"));

        assertThat(added.out()).contains("Added 2 seeds", "Known already: 2.", "Refused: 2.");
        assertThat(added.err()).contains("it has been fetched", "in the list twice", "block list", "e.g (refused)");
        assertThat(status().get("queued").asInt()).isEqualTo(2);
        assertThat(succeed("why", folder(), "b.example").out()).contains("It has not been fetched yet");
    }
}
