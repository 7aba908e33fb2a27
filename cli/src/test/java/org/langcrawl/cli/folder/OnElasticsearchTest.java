package org.langcrawl.cli.folder;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.langcrawl.cli.Cli;
import org.langcrawl.cli.CommandLineCrawl;
import org.langcrawl.engine.ElasticsearchRuns;
import org.langcrawl.engine.IndexChecks;
import org.langcrawl.testing.Elasticsearch;
import org.langcrawl.testing.LocalWeb;
import org.langcrawl.testing.Prose;
import org.langcrawl.testing.WarcBuilder;

/** The tests of take-downs, relabelling and folders, again with the crawl in a real Elasticsearch. */
class OnElasticsearchTest extends ElasticsearchRuns {

    @Nested
    class Takedowns extends TakedownTest {
        @BeforeEach
        void useServer(Elasticsearch server) {
            use(server, this);
        }
    }

    @Nested
    class MonthlyChanges extends MonthlyChangesTest {
        @BeforeEach
        void useServer(Elasticsearch server) {
            use(server, this);
        }
    }

    @Nested
    class Merges extends MergeTest {
        @BeforeEach
        void useServer(Elasticsearch server) {
            use(server, this);
            resultOptions = storeOptions;
            use(server, this);
        }
    }

    @Nested
    class Searches extends SearchTest {
        @BeforeEach
        void useServer(Elasticsearch server) {
            use(server, this);
        }
    }

    @Nested
    class Undoing extends UndoTest {
        @BeforeEach
        void useServer(Elasticsearch server) {
            use(server, this);
        }
    }

    @Nested
    class BlockLists extends BlockListTest {
        @BeforeEach
        void useServer(Elasticsearch server) {
            use(server, this);
        }
    }

    @Nested
    class Relabelling extends RelabelTest {
        @BeforeEach
        void useServer(Elasticsearch server) {
            use(server, this);
        }
    }

    @Nested
    class Folders extends CommandLineCrawl {
        private static final String HOME = "http://a.example/";

        @Test
        void aCopiedFolderChangesNothingUntilItJoins(Elasticsearch server) throws Exception {
            use(server, this);
            web.maori(HOME).maori("http://b.example/");
            crawl(HOME + " http://b.example/");
            Path copy = Files.createDirectory(scratch.resolve("copy"));
            Files.copy(folder().resolve("langcrawl.json"), copy.resolve("langcrawl.json"));
            renameFolder("renamed");

            for (List<Object> change : List.<List<Object>>of(
                    List.of("site", copy, "forget", "a.example"),
                    List.of("relabel", copy, "--model", "opennlp"),
                    List.of("seeds", "add", copy, "c.example"),
                    List.of("seeds", "import", file("more.txt", "example.org"), "--into", copy),
                    List.of("import", new WarcBuilder().maori(HOME).save(scratch.resolve("a.warc.gz")), "--out", copy),
                    List.of("stop", copy))) {
                Cli refused = Cli.run(change);
                assertThat(refused.status()).as(change.toString()).isEqualTo(2);
                assertThat(refused.err()).contains("belongs to the folder", "--join");
            }
            assertThat(Cli.run("export", copy, "corpus").records()).hasSize(2);
            succeed("site", folder(), "park", "b.example");

            succeed("site", copy, "forget", "a.example", "--join");
            assertThat(corpus()).containsExactly("http://b.example/");
            assertThat(Cli.run("site", folder(), "revive", "b.example").err()).contains("belongs to the folder");
        }

        @Test
        void anAddedLanguageIsIndexed(Elasticsearch server) throws Exception {
            use(server, this);
            web.maori(HOME, "/cy").serve(HOME + "cy", LocalWeb.Reply.html("", Prose.welsh(1)));
            crawl(HOME);

            succeed("relabel", folder(), "--lang", "mri,cym");

            assertThat(IndexChecks.count(server, settings.indexPrefix() + "-sentences", "language:cym"))
                    .isEqualTo(5);
            assertThat(IndexChecks.count(server, settings.indexPrefix() + "-sites", "by_language.language:cym"))
                    .isEqualTo(1);
            assertThat(export("corpus", "--lang", "cym").field("url")).containsExactly(HOME + "cy");
        }

        @Test
        void aTakedownReachesSearchesAndTheDatabaseThatAMoveLeft(Elasticsearch server) throws Exception {
            web.maori(HOME).maori("http://b.example/");
            crawl(HOME + " http://b.example/");
            renameFolder("moved");
            succeed("move", folder(), "--elasticsearch", server.url(), "--index-prefix", "left");
            server.send("POST", "/left-*/_refresh", "");

            succeed("site", folder(), "forget", HOME);
            assertThat(server.send("GET", "/left-*/_search?size=1000", "") + TakedownTest.content(folder()))
                    .contains(Prose.maori("http://b.example/"))
                    .doesNotContain(Prose.sentences(Prose.maori(HOME)));
        }
    }
}
