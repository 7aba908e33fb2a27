package org.langcrawl.cli.folder;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import opennlp.tools.sentdetect.SentenceDetectorFactory;
import opennlp.tools.sentdetect.SentenceDetectorME;
import opennlp.tools.sentdetect.SentenceSample;
import opennlp.tools.util.ObjectStreamUtils;
import opennlp.tools.util.Span;
import opennlp.tools.util.TrainingParameters;
import org.junit.jupiter.api.Test;
import org.langcrawl.cli.Cli;
import org.langcrawl.cli.CliProcess;
import org.langcrawl.cli.CommandLineCrawl;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.CrawlState;
import org.langcrawl.testing.LocalWeb;
import org.langcrawl.testing.Prose;
import org.langcrawl.testing.WarcBuilder;

class RelabelTest extends CommandLineCrawl {
    private static final String HOME = "http://a.example/";

    /** A made-up neighbour of Māori, by regular sound changes. */
    private static String neighbour(Object seed) {
        return Prose.maori(seed).replace("wh", "f").replace(" ki ", " gi ");
    }

    /** Training takes seconds, and always gives the same bytes. */
    private static byte[] taught;

    /** Writes a model that tells the neighbour from Māori. */
    static Path teach(Path model) throws IOException {
        if (taught == null) {
            taught = Files.readAllBytes(train(model.resolveSibling("first.model")));
        }
        return Files.write(model, taught);
    }

    private static Path train(Path model) throws IOException {
        Path theirs = Files.write(
                model.resolveSibling("qaa.txt"),
                IntStream.range(0, 80).mapToObj(RelabelTest::neighbour).toList());
        Path ours = Files.write(
                model.resolveSibling("mri.txt"),
                IntStream.range(0, 800).mapToObj(Prose::maori).toList());
        succeed("train", "--add", "qaa=" + theirs, "--add", "mri=" + ours, "--output", model);
        return model;
    }

    private void serveNeighbours() {
        web.maori(HOME)
                .serve("http://b.example/", LocalWeb.Reply.html("", neighbour(1)))
                .serve("http://c.example/", LocalWeb.Reply.html("", neighbour(2)));
    }

    @Test
    void overwritingAModelsFileNeverMixesLabels() throws IOException {
        serveNeighbours();
        Path model = scratch.resolve("my.model");
        succeed("train", "--without", "swa", "--output", model);
        crawl(HOME + " http://b.example/", "--model", model);
        teach(model);

        crawl("http://c.example/");
        assertThat(export("pages").field("language"))
                .as("the folder has its own copy")
                .containsOnly("mri");
        crawl("", "--model", model);
        assertThat(export("pages").field("language")).containsExactlyInAnyOrder("mri", "qaa", "qaa");
    }

    /** An OpenNLP model that ends a sentence at every semicolon, and nowhere else. */
    private Path semicolonModel() throws IOException {
        List<SentenceSample> samples = IntStream.range(0, 30)
                .mapToObj(number -> new SentenceSample("a;b tahi; rua;", new Span(0, 9), new Span(10, 14)))
                .toList();
        Path file = scratch.resolve("sentences.bin");
        SentenceDetectorME.train(
                        "mri",
                        ObjectStreamUtils.createObjectStream(samples),
                        new SentenceDetectorFactory("mri", true, null, new char[] {';'}),
                        TrainingParameters.defaultParams())
                .serialize(file);
        return file;
    }

    @Test
    void aSentenceModelIsKeptInTheFolderAndAChangeOfItSplitsTheTextAgain() throws IOException {
        String clauses = (Prose.maori(1) + Prose.maori(2)).replace(".", "; ").strip();
        long count = clauses.chars().filter(c -> c == ';').count();
        web.serve(HOME, LocalWeb.Reply.html("", clauses)).serve("http://b.example/", LocalWeb.Reply.html("", clauses));
        crawl(HOME);
        assertThat(page(HOME).get("sentences")).hasSize(1);

        Path model = semicolonModel();
        crawl("", "--sentence-model", model);
        assertThat(page(HOME).get("sentences")).hasSize((int) count);
        assertThat(export("sentences").field("text")).hasSize((int) count);

        Files.delete(model);
        crawl("http://b.example/");
        assertThat(page("http://b.example/").get("sentences")).hasSize((int) count);

        succeed("relabel", folder(), "--sentence-model", "default");
        assertThat(page(HOME).get("sentences")).hasSize(1);
        assertThat(export("sentences").field("text")).hasSize(1);
        assertTotalsMatchPages();
    }

    @Test
    void detectAndInspectTakeASentenceModelAndRefuseAnotherFile() throws IOException {
        Path model = semicolonModel();
        Path text = Files.writeString(
                scratch.resolve("text.txt"),
                "Kei te haere mātou ki te kura i tēnei ata; we are all going to walk to the school this morning;");

        assertThat(succeed("detect", text).out()).hasLineCount(1);
        assertThat(succeed("detect", "--sentence-model", model, text).out()).contains("mri", "eng");
        assertThat(succeed("inspect", "--sentence-model", model, text).out()).contains("mri", "eng");
        assertThat(Cli.run("detect", "--sentence-model", text, text).err()).contains("is not a sentence model");
        assertThat(Cli.run("detect", "--model", model, text).err()).contains("is not a language model");
    }

    @Test
    void aRelabellingThatIsKilledIsFinishedByTheNextCommand() throws Exception {
        web.maori(HOME);
        crawl(HOME);
        WarcBuilder harvest = new WarcBuilder();
        IntStream.range(0, 500)
                .forEach(number ->
                        harvest.response("http://b.example/" + number, LocalWeb.Reply.html("", neighbour(number))));
        succeed("import", harvest.save(scratch.resolve("b.warc.gz")), "--out", folder());
        Path model = teach(scratch.resolve("my.model"));

        try (CliProcess killed = new CliProcess(scratch, "relabel", folder(), "--model", model)) {
            killed.await(
                    () -> store().get(Tables.SITES, "b.example").orElseThrow().pagesInTarget() < 450);
        }
        assertThat(CrawlState.of(store()).model()).isEqualTo(CrawlState.RELABELLING);
        Files.delete(model);
        assertThat(export("corpus").records()).hasSizeLessThan(20);
        assertTotalsMatchPages();
    }

    @Test
    void aTaughtModelCorrectsWhatIsStoredAndSteersTheRest() throws IOException {
        web.maori(HOME, web.section(HOME + "p/", 12, Prose::maori))
                .serve(
                        "http://b.example/",
                        LocalWeb.Reply.html(
                                "", neighbour("home"), web.section("http://b.example/p/", 12, RelabelTest::neighbour)));
        crawl(HOME + " http://b.example/", "--max-pages", 8);
        assertThat(export("corpus").field("site")).contains("b.example");

        Path model = teach(scratch.resolve("taught.model"));
        Cli relabel = Cli.run("relabel", folder(), "--model", model);

        assertThat(relabel.out()).as(relabel.err()).contains("Relabelled 8 pages. In Māori: 4, was 8.");
        assertThat(page("http://b.example/").get("language").asText()).isEqualTo("qaa");
        assertTotalsMatchPages();

        crawl("", "--max-pages", 9);
        assertThat(web.pages().subList(8, 17))
                .filteredOn(url -> url.startsWith(HOME))
                .hasSize(9);
    }

    @Test
    void aPageThatRelabellingFindsInTheTargetIsWatchedForWishes() throws IOException {
        String story = HOME + "story";
        web.serve(HOME, LocalWeb.Reply.html("", neighbour(1), "/story"))
                .serve(story, LocalWeb.Reply.html("", neighbour(2)), LocalWeb.Reply.of(410));
        crawl(HOME, "--model", teach(scratch.resolve("my.model")), "--revisit", "1s");
        assertThat(page(story).get("contains_target").asBoolean()).isFalse();
        succeed("relabel", folder(), "--model", "default");
        assertThat(corpus()).contains(story);

        sleep(Duration.ofMinutes(2));
        start("", CONTINUOUS);
        proceed(Duration.ofSeconds(5));

        assertThat(page(story).get("left_out").asText()).isEqualTo("http_410");
    }
}
