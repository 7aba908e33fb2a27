package org.langcrawl.control.run;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.Sleep;
import org.langcrawl.common.TextFormat;
import org.langcrawl.control.CrawlListener;
import org.langcrawl.control.dashboard.Dashboard;
import org.langcrawl.control.folder.CrawlFolder;
import org.langcrawl.control.folder.LockFile;
import org.langcrawl.control.folder.Maintenance;
import org.langcrawl.control.folder.ReviewFiles;
import org.langcrawl.control.monitor.CrawlMonitor;
import org.langcrawl.control.monitor.MonitorServer;
import org.langcrawl.control.seeds.CrawlSearch;
import org.langcrawl.engine.render.BrowserLocator;
import org.langcrawl.engine.settings.CrawlSettings;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.report.CrawlStatus;
import org.langcrawl.report.Progress;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.Run;
import org.langcrawl.topology.CrawlPlan;
import org.langcrawl.topology.LocalStorm;
import org.slf4j.LoggerFactory;

/** Runs a crawl in this process and watches it to its end. */
public record LocalRun(CrawlLaunch launch, StopSignal signal, CrawlListener listener) {
    private static final long POLL_MILLIS = 400;

    /** Without a port there is no dashboard. Interrupting the thread stops the run. */
    public RunResult run(@Nullable Integer dashboardPort) throws IOException {
        CrawlFolder folder = launch.folder();
        if (launch.settings().render()) {
            BrowserLocator.require(launch.settings().browser());
        }
        CrawlPlan plan = launch.plan(listener);
        AtomicBoolean interrupted = new AtomicBoolean();
        try (LockFile lock = folder.lock();
                Store store = plan.openStore();
                Dashboard dashboard = dashboardPort == null
                        ? null
                        : new Dashboard(
                                new Maintenance(folder, launch.settings(), store, listener), dashboardPort, true);
                MonitorServer metrics = launch.metrics() == null
                        ? null
                        : new MonitorServer(
                                new CrawlMonitor(plan::openStore, launch.settings(), () -> true), launch.metrics())) {
            launch.warcs().seal();
            launch.begin(store, 1, listener);
            Progress before = Progress.of(store);
            announce(CrawlStatus.of(store, launch.settings().lang(), false));
            if (dashboard != null) {
                listener.message("The dashboard is at " + dashboard.url());
            }
            if (metrics != null) {
                listener.message(metrics.description());
            }
            while (crawl(plan, store, before, interrupted)) {
                Run paused = store.get(Tables.RUN, Run.LATEST).orElseThrow();
                new Maintenance(folder, folder.settings(), store, listener).prepare(false);
                if (signal.stopping()) {
                    break;
                }
                goOn(store, before, paused);
            }
            // It is cleared until the end, since file channels and Elasticsearch's client refuse an interrupted thread.
            interrupted.compareAndSet(false, Thread.interrupted());
            launch.warcs().seal();
            return RunResult.of(launch, store, before);
        } finally {
            if (interrupted.get()) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Returns whether the topology was ended only so that the crawl can learn a speaker's corrections. */
    private boolean crawl(CrawlPlan plan, Store store, Progress before, AtomicBoolean interrupted) throws IOException {
        try (LocalStorm storm = new LocalStorm();
                CrawlSearch search = CrawlSearch.start(plan, listener)) {
            storm.start(plan);
            return watch(store, storm, before, interrupted) && !signal.stopping();
        }
    }

    /** What is left of the budgets makes a new run. */
    private void goOn(Store store, Progress before, Run last) {
        Long budget = launch.maxPages();
        Long left = budget == null
                ? null
                : Math.max(0, budget - new RunProgress(before, Progress.of(store), budget).requests());
        store.update(
                Tables.RUN,
                Run.LATEST,
                previous -> new Run(
                        UUID.randomUUID().toString(),
                        last.language(),
                        last.startedAt(),
                        1,
                        left,
                        last.deadline(),
                        0,
                        null,
                        last.refresh()));
        listener.message("The crawl goes on with the corrections.");
    }

    private void announce(CrawlStatus before) {
        CrawlSettings settings = launch.settings();
        String language = LanguageProfile.of(settings.lang()).name();
        Path path = launch.folder().path();
        listener.message(
                launch.resumes()
                        ? TextFormat.format(
                                "Resuming the crawl for %s in %s: %,d pages so far, %,d URLs queued.",
                                language, path, before.pages(), before.queued())
                        : TextFormat.format("Crawling for %s into %s.", language, path));
        settings.address().ifPresent(address -> listener.message("It is kept in Elasticsearch: " + address + "."));
        settings.openFilesWarning().ifPresent(listener::warning);
        listener.started(path);
        if (settings.contact() == null && settings.resolve().isEmpty()) {
            listener.message("Tip: --contact URL_OR_EMAIL lets site owners reach you.");
        }
    }

    private boolean watch(Store store, LocalStorm storm, Progress before, AtomicBoolean interrupted)
            throws IOException {
        ProgressMonitor monitor = new ProgressMonitor(store, listener::message);
        boolean pausing = false;
        while (true) {
            if (Thread.interrupted()) {
                interrupted.set(true);
                signal.stop();
            }
            Optional<Progress> progress = monitor.poll(signal.stopping());
            Throwable thrown = storm.failure().orElse(null);
            if (progress.filter(Progress::finished).isPresent()) {
                return pausing;
            } else if (thrown != null) {
                LoggerFactory.getLogger(LocalRun.class).error("The crawl failed", thrown);
                String cause = String.valueOf(Throwables.getRootCause(thrown).getMessage())
                        .replaceFirst("\\.$", "");
                throw new IOException("The crawl failed: " + cause + ". What it had stored is safe.", thrown);
            } else if (signal.stopping() && progress.isEmpty()) {
                throw new IOException("Stopped while waiting for Elasticsearch. The same command carries on.");
            } else if (signal.aborting()) {
                Run.end(store, Run.Ending.STOPPED);
                return false;
            } else if (progress.flatMap(Progress::run)
                            .filter(run -> run.ending() == null)
                            .isPresent()
                    && new ReviewFiles(launch.folder()).isDue()) {
                pausing = Run.end(store, Run.Ending.STOPPED).ending() == Run.Ending.STOPPED;
            }
            progress.ifPresent(now -> listener.progress(new RunProgress(before, now, launch.maxPages())));
            Sleep.millis(POLL_MILLIS);
        }
    }
}
