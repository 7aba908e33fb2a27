package org.langcrawl.cli;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.report.dashboard.Controls;
import org.langcrawl.report.dashboard.Dashboard;
import org.langcrawl.seeds.SeedList;
import org.langcrawl.store.Batch;
import org.langcrawl.store.Mail;
import org.langcrawl.store.Order.Ruling;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;

/** Sends a user's decisions to a crawl, and carries them out itself when the crawl is not running. */
final class Steering implements Controls {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Maintenance crawl;
    private final Store store;
    private final boolean crawling;

    /** {@code crawling} says that this process is the crawl. It must then leave the lock file alone: closing it would unlock it. */
    Steering(Maintenance crawl, boolean crawling) {
        this.crawl = crawl;
        store = crawl.store();
        this.crawling = crawling;
    }

    Dashboard dashboard(int port) throws IOException {
        return new Dashboard(
                store,
                LanguageProfile.of(crawl.settings().lang()),
                crawl.folder().quoted(),
                this,
                port);
    }

    @Override
    public synchronized boolean running() throws IOException {
        return crawling || crawl.folder().running(store);
    }

    @Override
    public String decide(Ruling ruling) throws IOException {
        requireOwnership();
        return decide(List.of(ruling)) ? "Done." : "It is left for the running crawl to apply.";
    }

    @Override
    public String addSeeds(String text) throws IOException {
        SeedList list = SeedList.parse("The list", List.of(text));
        requireOwnership();
        list.sendTo(store);
        return String.join(
                " ",
                Iterables.concat(
                        List.of("Added " + Text.count(list.seeds().size(), "seed")
                                + (running() ? "." : ", to be fetched when the crawl carries on.")),
                        list.warnings()));
    }

    private void requireOwnership() throws IOException {
        Ownership.require(crawl.folder(), crawl.settings(), store, false);
    }

    /** Returns whether they have been obeyed. If not, they wait in the inbox. */
    boolean decide(List<Ruling> rulings) throws IOException {
        Batch batch = new Batch();
        long sentAt = System.currentTimeMillis() - rulings.size();
        for (Ruling ruling : rulings) {
            // A millisecond apart, so that they are obeyed in order.
            batch.put(Tables.INBOX, Mail.to(ruling.site(), ruling, sentAt++));
        }
        store.write(batch);
        Set<String> mail = batch.changes(Tables.INBOX).keySet();
        Instant limit = Instant.now().plus(PATIENCE);
        while (!store.get(Tables.INBOX, mail).isEmpty() && Instant.now().isBefore(limit)) {
            if (obeyUnlessRunning()) {
                return true;
            }
            Pause.millis(100);
        }
        return store.get(Tables.INBOX, mail).isEmpty();
    }

    /** Synchronized with {@link #running}, since a process cannot test a lock that it holds. */
    private synchronized boolean obeyUnlessRunning() throws IOException {
        return !crawling && crawl.runUnlessRunning();
    }
}
