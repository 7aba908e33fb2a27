package org.langcrawl.store.elasticsearch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.langcrawl.store.Rows.file;
import static org.langcrawl.store.Rows.mail;

import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import org.langcrawl.store.Batch;
import org.langcrawl.store.OutageException;
import org.langcrawl.store.Rows;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.Run;
import org.langcrawl.testing.Elasticsearch;
import org.langcrawl.testing.FaultyProxy;
import org.langcrawl.testing.FaultyProxy.Fault;
import org.langcrawl.testing.Processes;
import org.langcrawl.testing.SharedElasticsearch;

/** Commits and updates, through a connection that fails. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@ExtendWith(SharedElasticsearch.class)
@Tag("slow")
class CommitJournalTest {
    private final Elasticsearch server;
    private final String prefix = ElasticsearchAddress.newPrefix("mri");
    private final FaultyProxy proxy;
    private final Store direct;
    private final Store faulty;

    CommitJournalTest(Elasticsearch server) throws Exception {
        this.server = server;
        ElasticsearchAddress address = new ElasticsearchAddress(server.url(), prefix, null);
        ElasticsearchStore.create(address, "mri", Map.of());
        direct = new ElasticsearchStore(address, "mri", Map.of(), RetryPolicy.BRIEF);
        proxy = new FaultyProxy(server);
        faulty = open(RetryPolicy.BRIEF);
    }

    private Store open(RetryPolicy retryPolicy) {
        return new ElasticsearchStore(
                new ElasticsearchAddress(proxy.url(), prefix, null), "mri", Map.of(), retryPolicy);
    }

    @BeforeEach
    void startAfresh() {
        proxy.spoil(request -> Fault.NONE);
        Rows.deleteAll(direct);
    }

    @AfterAll
    void close() {
        direct.close();
        faulty.close();
        proxy.close();
    }

    @Test
    void aHalfWrittenCommitIsFinishedWithoutBringingBackObeyedMail() {
        Store.Writer sender = faulty.writer(0);
        proxy.spoil(request -> request.contains("-inbox") ? Fault.LAST_ITEM_REJECTED : Fault.NONE);
        Batch batch = new Batch().put(Tables.INBOX, mail("m", 1, 1)).put(Tables.INBOX, mail("n", 1, 2));
        assertThatThrownBy(() -> sender.commit(batch))
                .isInstanceOf(OutageException.class)
                .hasMessageContaining("queue is full");
        assertThat(direct.get(Tables.INBOX, "m")).isPresent();
        assertThat(direct.get(Tables.INBOX, "n")).isEmpty();

        direct.writer(1).commit(new Batch().delete(Tables.INBOX, "m"));
        direct.recover();
        assertThat(direct.get(Tables.INBOX, "n")).contains(mail("n", 1, 2));
        assertThat(direct.get(Tables.INBOX, "m")).isEmpty();
    }

    @Test
    void noMessageIsSeenBeforeThoseThatCameBeforeIt() {
        Batch batch = new Batch().put(Tables.INBOX, mail("earliest", 1, 0));
        IntStream.rangeClosed(1, 2500).forEach(number -> batch.put(Tables.INBOX, mail("m" + number, 1, number)));
        proxy.spoil(request -> request.contains("earliest") ? Fault.REQUEST_LOST : Fault.NONE);

        assertThatThrownBy(() -> faulty.write(batch)).isInstanceOf(OutageException.class);

        assertThat(direct.get(Tables.INBOX, "m2500")).isEmpty();
    }

    @Test
    void aCommitLargerThanARequestIsRecoveredAndLeavesNoText() {
        Random random = new Random(1);
        Batch batch = new Batch();
        for (int i = 0; i < 12; i++) {
            byte[] noise = new byte[500_000];
            random.nextBytes(noise);
            batch.put(Tables.SITE_FILES, file("f" + i, Base64.getEncoder().encodeToString(noise)));
        }
        Store.Writer writer = faulty.writer(0);
        proxy.spoil(request -> request.contains("-site_files") ? Fault.REQUEST_LOST : Fault.NONE);
        assertThatThrownBy(() -> writer.commit(batch)).isInstanceOf(OutageException.class);
        assertThat(direct.first(CommitJournal.TABLE, List.of("0"), 9)).isNotEmpty();

        direct.writer(0);
        assertThat(Rows.all(direct, Tables.SITE_FILES)).hasSize(12);
        assertThat(direct.first(CommitJournal.TABLE, List.of("0"), 9)).isEmpty();
        assertThat(direct.get(CommitJournal.TABLE, "0").orElseThrow().batch()).isEmpty();
    }

    @Test
    void aPredecessorIsShutOutEvenInMidCommit() {
        Store.Writer old = faulty.writer(0);
        AtomicBoolean once = new AtomicBoolean();
        proxy.spoil(request -> {
            if (request.contains("-site_files") && !once.getAndSet(true)) {
                direct.writer(0).commit(new Batch().put(Tables.SITE_FILES, file("a", "successor")));
            }
            return Fault.NONE;
        });
        for (int i = 0; i < 2; i++) {
            assertThatThrownBy(() -> old.commit(new Batch().put(Tables.SITE_FILES, file("a", "late"))))
                    .hasMessageContaining("taken over");
            assertThat(direct.get(Tables.SITE_FILES, "a")).contains(file("a", "successor"));
        }
    }

    @Test
    void aRowWithAVersionFromAnotherJournalIsStillOverwritten() throws Exception {
        server.send("PUT", "/" + prefix + "-site_files/_doc/z?version=999999999999&version_type=external", "{}");
        direct.writer(0).commit(new Batch().put(Tables.SITE_FILES, file("z", "new")));
        assertThat(direct.get(Tables.SITE_FILES, "z")).contains(file("z", "new"));
    }

    @Test
    void lostAnswersAndRejectionsCountNothingTwice() {
        direct.write(new Batch().put(Tables.RUN, Rows.run()));
        Random random = new Random(7);
        List<Fault> faults = List.of(Fault.ANSWER_LOST, Fault.ANSWER_LOST, Fault.REQUEST_LOST, Fault.TOO_MANY_REQUESTS);
        try (Store store = open(RetryPolicy.ENDLESS)) {
            proxy.spoil(request -> random.nextInt(3) == 0 ? faults.get(random.nextInt(faults.size())) : Fault.NONE);
            Store.Writer writer = store.writer(0);
            IntStream.range(0, 20).forEach(i -> {
                store.update(
                        Tables.RUN,
                        Run.LATEST,
                        run -> run.orElseThrow().withLeased(run.get().leased() + 1));
                writer.commit(new Batch().put(Tables.SITE_FILES, file("f" + i, "")));
            });
            assertThat(Rows.all(store, Tables.SITE_FILES)).hasSize(20);
            assertThat(store.get(Tables.RUN, Run.LATEST).map(Run::leased)).contains(20L);
        }
    }

    @Test
    void aTaskWaitsOutAnOutageUnlessInterrupted() throws Exception {
        direct.write(new Batch().put(Tables.RUN, Rows.run()));
        AtomicInteger tries = new AtomicInteger();
        try (Store store = open(RetryPolicy.ENDLESS)) {
            proxy.spoil(request -> {
                tries.incrementAndGet();
                return Fault.REQUEST_LOST;
            });
            Thread interrupted = new Thread(() -> assertThatThrownBy(() -> store.get(Tables.RUN, Run.LATEST)));
            interrupted.start();
            CompletableFuture<List<Run>> read = CompletableFuture.supplyAsync(() -> Rows.all(store, Tables.RUN));
            assertThatThrownBy(() -> faulty.get(Tables.RUN, Run.LATEST))
                    .isInstanceOf(OutageException.class)
                    .hasMessageContaining("Elasticsearch at " + proxy.url() + " does not answer");
            assertThat(read).isNotDone();
            assertThat(tries.get()).as("tries, with back-off").isLessThan(60);
            interrupted.interrupt();
            Processes.await("the interrupt", Duration.ofSeconds(10), () -> !interrupted.isAlive());

            proxy.spoil(request -> Fault.NONE);
            assertThat(read.join()).containsExactly(Rows.run());
        }
    }
}
