package org.langcrawl.cli.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.langcrawl.cli.Cli;
import org.langcrawl.cli.CliProcess;
import org.langcrawl.testing.LocalWeb;
import org.langcrawl.testing.LocalWeb.Reply;
import org.langcrawl.testing.Prose;
import org.langcrawl.testing.Words;

/** The whole product in a process of its own, with the launcher's heap, against what would use up memory or disk. */
@Tag("slow")
class ExhaustionTest {
    private final LocalWeb web = new LocalWeb();
    private final List<String> seeds = new ArrayList<>();

    @TempDir
    Path scratch;

    @AfterEach
    void closeWeb() {
        web.close();
    }

    private void page(String host, Reply reply) {
        seeds.add("http://" + host + ".example/");
        web.serve("http://" + host + ".example/", reply);
    }

    private CliProcess crawl(List<String> wrapper, Path folder, Object... options) throws IOException {
        Path list = Files.write(scratch.resolve("seeds.txt"), seeds);
        return new CliProcess(
                wrapper,
                List.of(),
                scratch,
                List.of("crawl", "--lang", "mri", "--seeds", list, "--out", folder, "--delay", 0),
                web.options(),
                Words.of(options));
    }

    private static String many(int count, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining());
    }

    private static Reply packed(byte[] plain) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(plain);
        }
        return new Reply(200, Map.of("Content-Type", "text/html", "Content-Encoding", "gzip"), bytes.toByteArray());
    }

    private static Reply longPdf() throws IOException {
        try (PDDocument document = new PDDocument()) {
            for (int number = 0; number <= 500; number++) {
                PDPage page = new PDPage();
                document.addPage(page);
                try (PDPageContentStream content = new PDPageContentStream(document, page)) {
                    content.beginText();
                    content.setFont(new PDType1Font(Standard14Fonts.FontName.HELVETICA), 4);
                    content.newLineAtOffset(20, 400);
                    content.showText(Prose.english(number).substring(0, 150));
                    content.endText();
                }
            }
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            document.save(bytes);
            return new Reply(200, Map.of("Content-Type", "application/pdf"), bytes.toByteArray());
        }
    }

    @Test
    void everyLimitIsCountedAndTheCrawlGoesOn() throws Exception {
        String prose = Prose.maori(1);
        page("plain", Reply.html("", prose, "/" + "x".repeat(3000)));
        page("huge", Reply.html("", " ".repeat(11 << 20)));
        page("bomb", packed(new byte[200 << 20]));
        page("tags", Reply.html("", prose + "<i>a</i>".repeat(500_000)));
        page("text", Reply.html("", many(4000, number -> "<p>" + Prose.english(number))));
        page("links", Reply.html("", prose + many(6000, number -> "<a rel=nofollow href=/" + number + ">a</a>")));
        page("nested", Reply.html("", "<div>".repeat(30_000) + prose));
        page("table", Reply.html("", "<table><tr><td colspan=2000000000 rowspan=2000000000>" + prose));
        page("pdf", longPdf());
        page("loop", Reply.redirect("/0"));
        IntStream.range(0, 10).forEach(hop -> web.serve("http://loop.example/" + hop, Reply.redirect("/" + (hop + 1))));
        web.serve(
                "http://plain.example/robots.txt",
                Reply.body(
                        "text/plain",
                        "Sitemap: http://plain.example/sitemap.xml\nUser-agent: *\nDisallow: /listed\n"
                                + "#\n".repeat(400_000)));
        web.serve(
                "http://plain.example/sitemap.xml",
                Reply.body("text/plain", many(60_000, number -> "http://plain.example/listed" + number + "\n")));
        Path folder = scratch.resolve("crawl");

        try (CliProcess crawl = crawl(List.of("sh", "-c", "ulimit -n 1024 && exec \"$@\"", "sh"), folder)) {
            Cli result = crawl.finish();
            assertThat(result.status()).as(result.err()).isZero();
            assertThat(result.err()).containsOnlyOnce("at most 208 requests in flight, not 2,000");
        }

        JsonNode status = Cli.run("status", folder, "--json").records().get(0);
        assertThat(status.get("limits").toString())
                .contains(
                        "\"markup\":1",
                        "\"text\":1",
                        "\"links\":1",
                        "\"nesting\":1",
                        "\"pdf\":1",
                        "\"robots_txt\":1",
                        "\"sitemap\":1");
        assertThat(status.get("drops").toString())
                .contains("\"too_large\":2", "\"too_long\":1", "\"too_many_redirects\":1");
        assertThat(status.get("pages").asInt()).isEqualTo(7);
    }

    @Test
    void largeBodiesOnEveryConnectionFitTheHeap() throws Exception {
        Reply large = packed(("<p>" + Prose.english(1) + "<!--" + " ".repeat(9 << 20)).getBytes(UTF_8));
        IntStream.range(0, 100).forEach(host -> page("h" + host, large));
        Path folder = scratch.resolve("crawl");

        try (CliProcess crawl = crawl(List.of(), folder, "--connections", 100)) {
            Cli result = crawl.finish();
            assertThat(result.status()).as(result.err()).isZero();
        }

        assertThat(Cli.run("export", folder, "pages").records()).hasSize(100);
    }

    @Test
    void runningOutOfHeapInAStormTaskIsOneLineAndTheCrawlCarriesOn() throws Exception {
        page("tags", Reply.html("", Prose.maori(1) + "<i class=a>a</i>".repeat(600_000)));
        Path list = Files.write(scratch.resolve("seeds.txt"), seeds);
        Path folder = scratch.resolve("crawl");
        List<String> command = Words.of("crawl", "--lang", "mri", "--seeds", list, "--out", folder, web.options());

        try (CliProcess crawl = new CliProcess(List.of(), List.of("-Xmx64m"), scratch, command)) {
            Cli result = crawl.finish();
            assertThat(web.pages()).as(result.err()).isNotEmpty();
            assertRanOutOfHeap(result);
        }
        try (CliProcess crawl = new CliProcess(scratch, command)) {
            assertThat(crawl.finish().status()).isZero();
        }

        assertThat(Cli.run("export", folder, "pages").records()).hasSize(1);
    }

    @Test
    void runningOutOfHeapCannotBeCaught() throws Exception {
        Path program = Files.writeString(scratch.resolve("Catcher.java"), """
                class Catcher {
                    public static void main(String[] arguments) {
                        try {
                            System.out.println(new long[100_000_000].length);
                        } catch (Throwable caught) {
                            System.out.println("carried on");
                        }
                    }
                }
                """);
        // Java runs the first file that it is given, and takes the rest for arguments.
        try (CliProcess catcher = new CliProcess(List.of(), List.of(program.toString()), scratch)) {
            Cli result = catcher.finish();
            assertRanOutOfHeap(result);
            assertThat(result.err()).hasLineCount(1);
        }
    }

    private static void assertRanOutOfHeap(Cli result) {
        assertThat(result.status()).as(result.err()).isEqualTo(1);
        assertThat(result.out()).isEmpty();
        assertThat(result.err())
                .containsOnlyOnce("langcrawl: Java ran out of memory")
                .contains("LANGCRAWL_JAVA_OPTS=-Xmx")
                .doesNotContain("OutOfMemoryError");
    }

    @Test
    void aFullDiskStopsTheCrawlAndLeavesItsStoreWhole() throws Exception {
        Path small = Files.createDirectory(scratch.resolve("small"));
        Path roomy = scratch.resolve("roomy");
        // The small disk lasts only as long as the namespace, so what is on it is copied out.
        String script =
                "mount -t tmpfs -o size=6m none \"$0\" || exit 99; to=$1; shift; \"$@\"; status=$?; cp -a \"$0\" \"$to\"; exit $status";
        List<String> wrapper = List.of(
                "unshare", "--map-root-user", "--mount", "sh", "-c", script, small.toString(), roomy.toString());
        assumeTrue(ClusterTest.canIsolate() || "true".equals(System.getenv("CI")), "It needs Linux's unshare.");
        page(
                "a",
                Reply.html(
                        "",
                        Prose.maori(0),
                        web.section(
                                "http://a.example/p/",
                                400,
                                seed -> many(8, part -> Prose.maori(seed + "/" + part) + " "))));

        try (CliProcess crawl = crawl(wrapper, small.resolve("crawl"))) {
            Cli result = crawl.finish();
            assertThat(result.status()).as(result.err()).isEqualTo(1);
            assertThat(result.err()).contains("no room on the disk").doesNotContain("\tat ");
        }
        Path folder = roomy.resolve("crawl");
        assertThat(Cli.run("export", folder, "pages").records()).hasSizeBetween(1, 400);
        try (CliProcess crawl = crawl(List.of(), folder)) {
            assertThat(crawl.finish().status()).isZero();
        }

        assertThat(Cli.run("export", folder, "pages").field("url")).hasSize(401).doesNotHaveDuplicates();
    }
}
