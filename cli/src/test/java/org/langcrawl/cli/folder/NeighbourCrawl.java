package org.langcrawl.cli.folder;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.langcrawl.cli.Cli;
import org.langcrawl.cli.CommandLineCrawl;
import org.langcrawl.testing.LocalWeb.Reply;
import org.langcrawl.testing.Prose;
import org.langcrawl.testing.Words;

/** A crawl that has taken a neighbouring language for Māori. */
abstract class NeighbourCrawl extends CommandLineCrawl {
    private static final String SHARED = neighbour("shared");

    /** A made-up neighbour of Māori, which the model takes for Māori. */
    static String neighbour(Object seed) {
        return Prose.maori(seed).replace("wh", "f").replace(" ki ", " gi ");
    }

    /** The later site in the store's order is fetched first, so a relabelling would credit the shared text otherwise. */
    void crawlNeighbours() throws IOException {
        web.maori("http://ours.example/", web.section("http://ours.example/", 20, Prose::maori))
                .serve(
                        "http://theirs.example/",
                        Reply.html(
                                "", neighbour(0), web.section("http://theirs.example/", 20, NeighbourCrawl::neighbour)))
                .serve("http://copy.example/", Reply.html("", SHARED + " " + Prose.english(1)))
                .serve("http://theirs.example/shared", Reply.html("", SHARED + " " + neighbour(1)));
        crawl("http://copy.example/missing http://ours.example/ http://theirs.example/ http://theirs.example/shared");
        crawl("http://copy.example/");
    }

    /** A sheet that is filled in from the truth. */
    List<String> filled(int size) throws IOException {
        Path sheet = scratch.resolve("empty.csv");
        succeed("review", folder(), "--output", sheet, "--size", size);
        return Files.readAllLines(sheet).stream()
                .map(line -> line.endsWith(",")
                        ? line + (line.contains("//ours") ? "Māori" : line.contains(",eng,") ? "yes" : "qaa")
                        : line)
                .toList();
    }

    Cli apply(List<String> sheet, Object... options) throws IOException {
        return succeed(
                "review", folder(), "--from", Files.write(scratch.resolve("filled.csv"), sheet), Words.of(options));
    }

    String exports() {
        return Stream.of("pages", "sites", "corpus", "sentences", "seeds")
                        .map(what -> export(what).out())
                        .collect(Collectors.joining())
                + status();
    }

    long wrongSentences() {
        return export("sentences").field("url").stream()
                .filter(url -> !url.contains("ours"))
                .count();
    }
}
