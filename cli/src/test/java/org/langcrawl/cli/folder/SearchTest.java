package org.langcrawl.cli.folder;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.langcrawl.cli.Cli;
import org.langcrawl.cli.CommandLineCrawl;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.report.LanguageChoice;
import org.langcrawl.report.search.Concordance;
import org.langcrawl.report.search.MarkedSentence;
import org.langcrawl.store.Batch;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.InboxMessage;
import org.langcrawl.store.records.TaskCommand.Action;
import org.langcrawl.store.records.TaskCommand.SiteDecision;
import org.langcrawl.testing.LocalWeb.Reply;
import org.langcrawl.testing.Prose;
import org.langcrawl.testing.WarcBuilder;
import org.langcrawl.testing.Words;

class SearchTest extends CommandLineCrawl {
    private static final String HOME = "http://a.example/";
    private static final String OTHER = "http://b.example/";
    private static final String RARE = "I rere te Pīwakawaka ki runga i te rākau, ā, ka waiata ia ki ngā tamariki.";

    private Cli search(String query, Object... options) {
        return succeed("search", folder(), query, Words.of(options));
    }

    /** Every sentence of Māori prose has the word i. */
    private void assertFindsWhatIsExported() {
        assertThat(search("i").out().lines())
                .isNotEmpty()
                .hasSameElementsAs(export("sentences").out().lines().toList())
                .doesNotHaveDuplicates();
    }

    @Test
    void findsWordsPhrasesAndBeginningsByLanguage() throws IOException {
        String[] pages = web.section(HOME + "p/", 8, Prose::maori);
        web.serve(HOME, Reply.html("", Prose.maori(1) + " " + RARE, pages))
                .serve(OTHER, Reply.html("", Prose.welsh(1)));
        crawl(HOME + " " + OTHER);
        List<String> all = export("sentences").field("text");

        for (List<String> pair : List.of(
                List.of("AHI", "\\bahi\\b"),
                List.of("\"ki te whare\"", "ki te whare"),
                List.of("whaka*", "\\bwhaka"),
                List.of("te wh* pukapuka", "te whare pukapuka"),
                List.of("\"piwakawaka\" rakau", "Pīwakawaka"),
                List.of("(^piwakawaka:) {-ki}\\", "Pīwakawaka"))) {
            List<String> wanted = all.stream()
                    .filter(text -> text.matches("(?U).*" + pair.get(1) + ".*"))
                    .toList();
            assertThat(search(pair.get(0)).field("text")).isNotEmpty().containsExactlyInAnyOrderElementsOf(wanted);
        }
        assertThat(search("ahi OR whare").out()).isEmpty();
        assertThat(search("i", "--limit", 2).records()).hasSize(2);
        assertThat(search("i", "--limit", 0).err()).contains("Found " + all.size() + " sentences, and printed 0.");
        assertThat(Cli.run("search", folder(), "yn", "--lang", "cym").status()).isEqualTo(2);

        Concordance concordance = new Concordance(store(), LanguageChoice.of(LanguageProfile.of("mri"), null));
        List<String> paged = new ArrayList<>();
        String after = null;
        do {
            Concordance.Results results = concordance.search("i", after, 7);
            assertThat(results.count()).isEqualTo(all.size());
            results.hits().forEach(hit -> paged.add(hit.sentence().text()));
            after = results.next();
        } while (after != null);
        assertThat(paged).containsExactlyInAnyOrderElementsOf(all);
        assertThat(concordance.page(HOME, "piwaka*").orElseThrow().blocks().stream()
                        .flatMap(List::stream)
                        .filter(sentence -> !sentence.marks().isEmpty()))
                .containsExactly(
                        new MarkedSentence(RARE, "mri", "Latn", "mi", false, List.of(new MarkedSentence.Mark(10, 20))));

        succeed("relabel", folder(), "--lang", "mri,cym");
        assertThat(search("yn").records()).hasSize(5);
        assertThat(search("yn", "--lang", "mri").records()).isEmpty();
        assertThat(search("i", "--lang", "mri").field("text")).containsExactlyInAnyOrderElementsOf(all);
        assertThat(search("mri", "--reindex").records()).isEmpty();
        assertThat(search("piwakawaka").field("text")).containsExactly(RARE);
    }

    @Test
    void followsEditsRulingsAndTakedownsWhileTheCrawlRuns() throws IOException {
        String shared = Prose.maoriSentence("shared");
        web.serve(
                        HOME,
                        Reply.html("", Prose.maori(1) + " " + RARE + " " + shared),
                        Reply.html("", Prose.maori(2) + " " + shared))
                .serve(OTHER, Reply.html("", Prose.maori(3) + " " + shared))
                .serve("http://copy.example/", Reply.html("", Prose.maori(3) + " " + shared));
        start(HOME + " " + OTHER + " http://copy.example/", CONTINUOUS);
        proceed(Duration.ofSeconds(3));
        assertFindsWhatIsExported();
        proceed(Duration.ofSeconds(12));
        assertFindsWhatIsExported();
        assertThat(search("piwakawaka").records().get(0).hasNonNull("gone_at")).isTrue();

        // `site` would wait for this crawl, whose clock stands still meanwhile.
        SiteDecision ruling = new SiteDecision("a.example", Action.TRANSLATED, null);
        store().write(new Batch().put(Tables.INBOX, InboxMessage.to("a.example", ruling, 0)));
        proceed(Duration.ofSeconds(3));
        assertThat(search("piwakawaka").records()).isEmpty();
        assertFindsWhatIsExported();
        kill();
        succeed("site", folder(), "human", "a.example");
        assertThat(search("piwakawaka").records()).hasSize(1);
        assertFindsWhatIsExported();

        succeed("site", folder(), "forget", "a.example");
        assertThat(search("\"" + shared + "\"").records()).hasSize(1);
        assertFindsWhatIsExported();
        // The index writes a term without the start that it shares with the one before.
        assertThat(TakedownTest.content(folder())).doesNotContain("wakawaka");
    }

    @Test
    void findsImportedAndMergedSentences() throws IOException {
        WarcBuilder archive = new WarcBuilder();
        IntStream.range(0, 5).forEach(page -> archive.maori(HOME + page));
        Path imported = scratch.resolve("imported");
        succeed("import", archive.save(scratch.resolve("a.warc.gz")), "--lang", "mri", "--out", imported);
        assertThat(succeed("search", imported, "i").records()).hasSize(25);

        succeed("merge", imported, "--out", folder(), Words.of(storeOptions));
        assertFindsWhatIsExported();
    }
}
