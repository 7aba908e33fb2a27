package org.langcrawl.control.run;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import org.langcrawl.common.Sleep;
import org.langcrawl.control.CrawlListener;
import org.langcrawl.control.folder.CrawlFolder;
import org.langcrawl.control.folder.Ownership;
import org.langcrawl.report.Progress;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.CrawlState;
import org.langcrawl.store.records.Run;

/** Ends a run of any process, on this machine or a cluster, through its store. */
public final class RunStopper {
    public enum Outcome {
        NOT_RUNNING,
        STOPPED_HERE,
        STOPPED_ON_CLUSTER
    }

    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    private RunStopper() {}

    /** Returns once the run has ended. */
    public static Outcome stop(CrawlFolder folder, boolean joins, CrawlListener listener) throws IOException {
        try (Store store = folder.openStore()) {
            Ownership.claimOrRefuse(folder, folder.settings(), store, joins);
            boolean running = folder.running(store);
            if (!await(store, folder::locked)) {
                throw new IOException("The crawl in " + folder.path()
                        + " was asked to stop, but has not yet. See `langcrawl status`.");
            }
            boolean submitted = folder.onCluster(store);
            if (submitted) {
                // A worker that is down or stuck is not awaited. What it had not committed stays queued.
                await(store, () -> Progress.of(store).alive());
                Run.end(store, Run.Ending.STOPPED);
            }
            folder.killTopology(listener);
            if (submitted) {
                store.recover();
            }
            return !running ? Outcome.NOT_RUNNING : submitted ? Outcome.STOPPED_ON_CLUSTER : Outcome.STOPPED_HERE;
        }
    }

    /** Asks the run to end for as long as it goes on. Returns whether it ended in time. */
    private static boolean await(Store store, Condition running) throws IOException {
        Instant limit = Instant.now().plus(TIMEOUT);
        while (running.holds()) {
            if (CrawlState.of(store).model().equals(CrawlState.RELABELLING)) {
                // It cannot be asked until it has relabelled, however long that takes, and would then go on.
                limit = Instant.now().plus(TIMEOUT);
            } else if (Instant.now().isAfter(limit)) {
                return false;
            }
            // Asked again each time, in case the run was only just beginning.
            if (store.get(Tables.RUN, Run.LATEST)
                    .filter(run -> run.ending() == null)
                    .isPresent()) {
                Run.end(store, Run.Ending.STOPPED);
            }
            Sleep.millis(200);
        }
        return true;
    }

    @FunctionalInterface
    private interface Condition {
        boolean holds() throws IOException;
    }
}
