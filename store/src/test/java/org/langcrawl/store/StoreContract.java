package org.langcrawl.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.langcrawl.store.Rows.all;
import static org.langcrawl.store.Rows.file;
import static org.langcrawl.store.Rows.mail;
import static org.langcrawl.store.Rows.page;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.parse.page.Page;
import org.langcrawl.store.records.InboxMessage;
import org.langcrawl.store.records.Run;
import org.langcrawl.store.search.Matches;
import org.langcrawl.store.search.SearchTerms;
import org.langcrawl.store.search.SentenceQuery;
import org.langcrawl.store.sqlite.SqliteStore;

/** What every {@link Store} must do. */
public abstract class StoreContract {
    private Store store;

    /** Another connection to this test's crawl. */
    protected abstract Store open();

    @BeforeEach
    void openStore() {
        store = open();
        Rows.deleteAll(store);
    }

    @AfterEach
    void closeStore() {
        store.close();
    }

    /** The site of each sentence that is found. */
    protected List<String> search(String text) {
        LanguageProfile target = LanguageProfile.of("mri");
        Matches found = store.search(new SentenceQuery(text, new SearchTerms(target), target), Matches.START, 10);
        assertThat(found.count()).isEqualTo(found.some().size());
        return found.some().stream().map(Matches.Match::site).toList();
    }

    @Test
    void aSentenceIsFoundOnceForAsLongAsAnyPageHasIt() {
        Batch batch = new Batch().put(Tables.RUN, Rows.run());
        List.of("a.example", "b.example").forEach(site -> batch.put(Tables.PAGES, Rows.page(site, "/", "He ahi.")));
        store.write(batch);
        String first = search("ahi").get(0);
        store.write(new Batch().put(Tables.PAGES, Rows.page(first, "/", "He wai.")));
        assertThat(search("wai")).containsExactly(first);
        assertThat(search("ahi")).hasSize(1).doesNotContain(first);

        Batch replacement = new Batch();
        all(store, Tables.PAGES)
                .forEach(page ->
                        replacement.delete(Tables.PAGES, Tables.PAGES.id().apply(page)));
        store.write(replacement.put(Tables.PAGES, Rows.page("c.example", "/", "He rā.")));
        assertThat(search("he")).containsExactly("c.example");
        assertThat(search("ahi")).isEmpty();
    }

    @Test
    void noStoreSplitsATermAgain() {
        String text = "o".repeat(255) + "ahi काम بَہن 𠮷野家";
        store.write(new Batch().put(Tables.RUN, Rows.run()).put(Tables.PAGES, Rows.page("a.example", "/", text)));
        assertThat(List.of("ooo*", "काम", "का* بَہن", "𠮷野"))
                .allMatch(typed -> search(typed).size() == 1);
        assertThat(List.of("ahi", "क", "म", "𠮷家"))
                .allMatch(typed -> search(typed).isEmpty());
    }

    @Test
    void theLastChangeToARowCounts() {
        store.write(new Batch().put(Tables.SITE_FILES, file("a", "old")).put(Tables.SITE_FILES, file("b", "old")));
        Store.Writer writer = store.writer(0);
        writer.commit(new Batch()
                .delete(Tables.SITE_FILES, "a")
                .put(Tables.SITE_FILES, file("a", "new"))
                .delete(Tables.SITE_FILES, "b")
                .delete(Tables.SITE_FILES, "never there"));
        writer.commit(new Batch());
        assertThat(store.get(Tables.SITE_FILES, List.of("a", "b", "a")).values())
                .containsExactly(file("a", "new"));
        assertThat(store.get(Tables.SITE_FILES, List.of())).isEmpty();

        store.write(new Batch().put(Tables.SITE_FILES, file("b", "written")));
        store.writer(1).commit(new Batch().put(Tables.SITE_FILES, file("a", "committed")));
        store.recover();
        assertThat(all(store, Tables.SITE_FILES))
                .containsExactlyInAnyOrder(file("a", "committed"), file("b", "written"));
    }

    @Test
    void anyStringIsAnId() {
        List<String> ids = List.of(
                "a/b?c=d&e#f %41",
                "#", "_search", "..", "", "Ā", "ā", "\"\n\\", "ā".repeat(300), "ā".repeat(300) + "a");
        Batch batch = new Batch();
        ids.forEach(id -> batch.put(Tables.SITE_FILES, file(id, "of " + id)));
        store.write(batch);
        ids.forEach(id -> assertThat(store.get(Tables.SITE_FILES, id)).contains(file(id, "of " + id)));

        Batch removal = new Batch();
        ids.forEach(id -> removal.delete(Tables.SITE_FILES, id));
        store.writer(0).commit(removal);
        assertThat(all(store, Tables.SITE_FILES)).isEmpty();
    }

    @Test
    void aPageComesBackAsItWas() {
        Page page = page("a.example", "/" + "x".repeat(1500), "Kia ora 😀 \u0000 می\u200cخواهم \uD83D.");
        store.writer(0).commit(new Batch().put(Tables.PAGES, page));
        assertThat(store.get(Tables.PAGES, Tables.PAGES.id().apply(page)).map(Page::url))
                .contains(page.url());
        Page whole = page("a.example", "/" + "x".repeat(1500), "Kia ora 😀 \u0000 می\u200cخواهم.");
        store.writer(0).commit(new Batch().put(Tables.PAGES, whole));
        assertThat(all(store, Tables.PAGES)).containsExactly(whole);
    }

    @Test
    void aCommentKeepsItsPartThoughTheTextSaysTheSame() {
        Page page = Rows.commented("a.example", "Kia ora. Ka pai.", "Ka pai.");
        store.writer(0).commit(new Batch().put(Tables.PAGES, page));
        assertThat(all(store, Tables.PAGES)).containsExactly(page);
    }

    @Test
    void firstGivesTheLowestRanksOfItsBuckets() {
        Batch batch = new Batch();
        long base = Long.MAX_VALUE - 5000;
        IntStream.range(0, 1800).forEach(i -> batch.put(Tables.INBOX, mail("m" + i, i % 3, base - i / 2)));
        store.write(batch);
        assertThat(store.first(Tables.INBOX, List.of("0"), 2))
                .extracting(InboxMessage::id)
                .containsExactly("m1797", "m1794");
        List<InboxMessage> many = store.first(Tables.INBOX, List.of("0", "1", "7"), 5000);
        assertThat(many).hasSize(1200).doesNotHaveDuplicates().allMatch(message -> message.slot() < 2);
        assertThat(many.stream().map(InboxMessage::sentAt).toList()).isSorted();
        assertThat(store.first(Tables.INBOX, List.of(), 5)).isEmpty();
    }

    @Test
    void anotherConnectionSeesEachWriteAtOnce() {
        try (Store other = open()) {
            Store.Writer writer = store.writer(3);
            for (int i = 0; i < 5; i++) {
                Page page = page("a.example", "/", "Tuhinga " + i);
                writer.commit(new Batch()
                        .put(Tables.PAGES, page)
                        .put(Tables.INBOX, mail("m" + i, 1, i))
                        .delete(Tables.INBOX, "m" + (i - 1)));
                assertThat(other.first(Tables.INBOX, List.of("1"), 9)).containsExactly(mail("m" + i, 1, i));
                assertThat(other.first(Tables.PAGES, List.of("a.example"), 9)).containsExactly(page);
                assertThat(other.get(Tables.INBOX, "m" + i)).isPresent();
            }
        }
    }

    @Test
    void aScanShowsEachRowOnceWhileTheVisitorWrites() {
        Batch batch = new Batch();
        IntStream.range(0, 900).forEach(i -> batch.put(Tables.PAGES, page("s" + i % 3 + ".example", "/" + i, "old")));
        store.write(batch);
        List<String> seen = new ArrayList<>();
        store.scan(Tables.PAGES, List.of("s0.example", "s2.example"), page -> {
            seen.add(page.url());
            if (seen.size() % 50 == 0) {
                String path = page.url().substring(page.url().lastIndexOf('/'));
                store.write(new Batch().put(Tables.PAGES, page(page.site(), path, "new")));
                assertThat(store.first(Tables.PAGES, List.of("s1.example"), 1)).hasSize(1);
            }
        });
        assertThat(seen).hasSize(600).doesNotHaveDuplicates().noneMatch(url -> url.contains("s1."));
        assertThat(all(store, Tables.PAGES))
                .hasSize(900)
                .filteredOn(page -> page.text().equals("new"))
                .hasSize(12);
    }

    @Test
    void updatesFromManyConnectionsAreAllKept() {
        Runnable leases = () -> {
            try (Store own = open()) {
                for (int i = 0; i < 15; i++) {
                    own.update(
                            Tables.RUN,
                            Run.LATEST,
                            run -> run.orElse(Rows.run())
                                    .withLeased(run.map(Run::leased).orElse(0L) + 1));
                }
            }
        };
        IntStream.range(0, 4)
                .mapToObj(i -> CompletableFuture.runAsync(leases, task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
        assertThat(store.get(Tables.RUN, Run.LATEST).map(Run::leased)).contains(60L);
    }

    @Test
    void aCopyHasEveryRow(@TempDir Path folder) {
        try (Store source = new SqliteStore(folder.resolve("source.db"))) {
            Batch batch = new Batch().put(Tables.RUN, Rows.run()).put(Tables.INBOX, mail("m", 1, 1));
            IntStream.range(0, 450).forEach(i -> batch.put(Tables.PAGES, page("a.example", "/" + i, "Kia ora " + i)));
            source.write(batch);
            assertThat(StoreCopier.all(source, store)).isEqualTo(452);
            for (Table<?> table : Tables.ALL) {
                assertThat(new ArrayList<Object>(all(store, table)))
                        .containsExactlyInAnyOrderElementsOf(all(source, table));
            }
        }
    }
}
