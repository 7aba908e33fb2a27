package org.langcrawl.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.channels.FileChannel;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.langcrawl.archive.Downloads;
import org.langcrawl.report.Progress;
import org.langcrawl.store.Run;
import org.langcrawl.store.Slots;
import org.langcrawl.store.Store;
import org.langcrawl.store.elasticsearch.Patience;
import org.langcrawl.topology.CrawlPlan;
import org.langcrawl.topology.fetch.Fetcher;
import org.langcrawl.topology.imports.ImportTask;

/** Runs an import in this process. {@code pause} is the rest after each request to a server of archives. */
record LocalImport(Launch launch, Import wanted, Duration pause, PrintWriter out, PrintWriter err) {
    private static final int MAX_WARNINGS = 10;

    /** Returns the exit status. */
    int run() throws IOException, InterruptedException {
        CrawlPlan plan = launch.plan(err);
        try (FileChannel lock = launch.folder().lock();
                Store store = plan.openStore(Patience.LONG)) {
            launch.begin(store, 1, err);
            wanted.queue(store, err);
            Interrupts interrupts = new Interrupts();
            interrupts.listen();
            try (ProgressLine line = new ProgressLine(err, wanted::describe);
                    Downloads downloads = Fetcher.downloads(plan.settings(), pause, line::note)) {
                AtomicInteger warnings = new AtomicInteger();
                new ImportTask(store, plan.settings(), Slots.ALL, warning -> {
                            if (warnings.incrementAndGet() <= MAX_WARNINGS) {
                                line.note("Warning: " + warning);
                            }
                        })
                        .run(downloads, () -> {
                            if (interrupts.count() > 0) {
                                Run.end(store, Run.Ending.STOPPED);
                                interrupts.release();
                            }
                            line.show(Progress.of(store));
                        });
            } finally {
                interrupts.release();
            }
            return wanted.summarise(launch, store, out, err);
        }
    }
}
