package org.langcrawl.cli.folder;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.langcrawl.cli.Cli;
import org.langcrawl.control.CrawlListener;
import org.langcrawl.control.folder.Answer;
import org.langcrawl.control.folder.CrawlFolder;
import org.langcrawl.control.folder.Maintenance;
import org.langcrawl.control.review.Review;
import org.langcrawl.engine.settings.CrawlSettings;
import org.langcrawl.store.Store;
import org.langcrawl.testing.LocalWeb.Reply;
import org.langcrawl.testing.Prose;

class UndoTest extends NeighbourCrawl {
    @Test
    void answersTeachTheModelAndEachRoundIsUndoneExactly() throws IOException {
        crawlNeighbours();
        String first = exports();
        long wrong = wrongSentences();
        List<String> sheet = filled(120);
        long asked = sheet.stream().filter(line -> line.endsWith(",mri,qaa")).count();
        assertThat(sheet.get(0)).isEqualTo("\uFEFFtext,url,language,correct_language");

        assertThat(apply(sheet, "--dry-run").out()).contains("would cease to be", "mri -> qaa: ", "95% interval");
        assertThat(exports()).isEqualTo(first);
        apply(sheet);
        assertThat(wrongSentences()).as("it has learnt more than it was told").isLessThan((wrong - asked) / 2);
        assertThat(export("corpus").field("site"))
                .filteredOn("ours.example"::equals)
                .hasSizeGreaterThanOrEqualTo(19);

        String second = exports();
        List<String> next = filled(10);
        assertThat(next.subList(1, next.size())).hasSize(10).doesNotContainAnyElementsOf(sheet);
        apply(Lists.transform(next, line -> line.replace(",Māori", ",other")));
        assertThat(exports()).isNotEqualTo(second);

        succeed("review", folder(), "--undo");
        assertThat(exports()).isEqualTo(second);
        succeed("review", folder(), "--undo");
        assertThat(exports()).isEqualTo(first);
        assertThat(Cli.run("review", folder(), "--undo").status()).isEqualTo(2);
        assertThat(succeed("history", folder()).out().lines()).hasSize(2).allMatch(line -> line.contains("(undone "));
    }

    @Test
    void aRoundIsUndoneExactlyWhateverAnOpenDashboardHasMissed() throws IOException {
        crawlNeighbours();
        CrawlFolder folder = new CrawlFolder(folder());
        CrawlSettings early = folder.settings();
        Path block = file("block.txt", "copy.example");
        crawl("", "--block", block);
        String first = exports();
        try (Store opened = folder.openStore()) {
            Maintenance dashboard = new Maintenance(folder, early, opened, CrawlListener.SILENT);
            Review review = new Review(dashboard);
            review.add(List.of(
                    new Answer(Prose.sentences(neighbour(0)).get(0), "http://theirs.example/", "mri", "und", false)));
            review.apply();
            // As a command does that has waited for the relabelling.
            dashboard.runUnlessRunning();
            assertThat(exports()).isNotEqualTo(first);
            review.undo(null);
            assertThat(exports()).isEqualTo(first);

            Files.writeString(block, "copy.example\ntheirs.example");
            review.add(review.ownText("mri", List.of(Prose.maori("own"))));
            review.apply();
            review.undo(null);
        }
        assertThat(export("corpus").field("site")).containsOnly("ours.example");
    }

    @Test
    void aDecisionIsTakenBackWithTheFirstVerdictAndItsReasons() throws IOException {
        web.maori("http://a.example/")
                .serve("http://shop.example/", Reply.html("<html lang=mi-x-mtfrom-en>", Prose.maori(1)));
        crawl("http://a.example/ http://shop.example/");
        String first = export("sites").out() + export("pages").out();

        succeed("site", folder(), "human", "shop.example");
        succeed("site", folder(), "misdetected", "a.example");
        succeed("site", folder(), "category", "Shop", "shop.example");
        assertThat(corpus()).containsExactly("http://shop.example/");
        assertThat(status().get("pages_in_target").asInt()).isOne();
        assertThat(status().get("sites_with_target").asInt()).isOne();

        succeed("site", folder(), "reset", "shop.example", "a.example");
        assertThat(export("sites").out() + export("pages").out()).isEqualTo(first);
        assertThat(status().get("pages_in_target").asInt()).isEqualTo(2);

        succeed("site", folder(), "undo", "shop.example");
        succeed("site", folder(), "undo", "shop.example");
        assertThat(site("shop.example").get("category").isNull()).isTrue();
        assertThat(corpus()).contains("http://shop.example/");
        Cli history = succeed("history", folder(), "--json");
        assertThat(history.field("action")).containsExactly("reset", "reset", "category", "misdetected", "human");
        assertThat(history.field("undoable")).containsExactly("true", "false", "false", "false", "true");

        succeed("site", folder(), "undo", "shop.example");
        assertThat(Cli.run("site", folder(), "undo", "shop.example").err()).contains("no decision about shop.example");
    }
}
