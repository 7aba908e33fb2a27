package org.langcrawl.control.edit;

import static org.langcrawl.common.BadInputException.require;

import com.google.common.io.Closer;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.langcrawl.common.TextFormat;
import org.langcrawl.control.CrawlListener;
import org.langcrawl.control.folder.CrawlFolder;
import org.langcrawl.control.folder.LockFile;
import org.langcrawl.control.folder.MergeRecord;
import org.langcrawl.control.folder.ReviewFiles;
import org.langcrawl.control.folder.StorePlacement;
import org.langcrawl.control.run.CrawlLaunch;
import org.langcrawl.control.run.RunProgress;
import org.langcrawl.engine.CrawlTask;
import org.langcrawl.engine.MaintenanceRun;
import org.langcrawl.engine.merge.CrawlMerger;
import org.langcrawl.engine.merge.MergeSource;
import org.langcrawl.engine.settings.CrawlOption;
import org.langcrawl.engine.settings.CrawlOptions;
import org.langcrawl.engine.settings.CrawlSettings;
import org.langcrawl.engine.settings.SettingsResolver;
import org.langcrawl.language.Detector;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.report.CrawlStatus;
import org.langcrawl.report.Progress;
import org.langcrawl.store.Batch;
import org.langcrawl.store.Partitioner;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;
import org.langcrawl.store.elasticsearch.RetryPolicy;
import org.langcrawl.store.records.CrawlState;
import org.langcrawl.store.records.Run;
import org.langcrawl.store.records.Takedown;
import org.langcrawl.store.records.TaskState;
import org.langcrawl.store.sqlite.SqliteStore;
import org.langcrawl.topology.CrawlPlan;
import org.langcrawl.url.filter.UrlScope;

/** Makes one crawl from several, which it only reads. {@code given} may name another store, another model or more languages for the result. */
public record CrawlMerge(List<Path> sources, Path out, CrawlOptions given, CrawlListener listener) {

    /** What became of the sources' pages, and the status of the merged crawl. */
    public record Merged(CrawlMerger.Totals totals, CrawlStatus status) {}

    public Merged run() throws IOException {
        CrawlFolder target = new CrawlFolder(out);
        List<CrawlFolder> folders = sources.stream().map(CrawlFolder::new).toList();
        List<String> names = check(folders, target);
        CrawlSettings settings = target.withCorrections(settings(folders, target));
        for (CrawlFolder folder : folders) {
            requireAtRest(folder);
        }
        settings.loadDetector().require(LanguageProfile.of(settings.lang()));
        settings.loadLists();
        boolean resumes = target.savedSettings().isPresent();
        if (!resumes) {
            StorePlacement.createStore(target, settings, false);
        }
        try (LockFile lock = target.lock();
                Store store = target.plan(settings).openStore(RetryPolicy.LONG);
                Closer closer = Closer.create()) {
            require(
                    TaskState.all(store).isEmpty() || isOnlyMerged(target, store),
                    out + " has been crawled since it was merged. Name it among the crawls, and give a new --out.");
            new MergeRecord(names, false).save(target);
            target.save(settings);
            new ReviewFiles(target).merge(folders);
            Detector detector = settings.loadDetector();
            List<MergeSource> opened = new ArrayList<>();
            for (CrawlFolder folder : folders) {
                Store source = open(folder, opened.size(), closer);
                boolean judged = CrawlState.of(source).model().equals(settings.modelDigest())
                        && CrawlState.languagesToAdd(source, settings.lang()).isEmpty();
                opened.add(MergeSource.of(folder.path().toString(), source, judged ? null : detector));
            }
            // First, so that the run begins by removing what an earlier attempt may have stored of those pages.
            copyTakedowns(opened, store);
            new CrawlLaunch(target, settings, List.of(), null, null, resumes, false, false, null)
                    .begin(store, 1, listener);
            Merged merged = merge(opened, store, settings);
            new MergeRecord(names, true).save(target);
            return merged;
        }
    }

    private Merged merge(List<MergeSource> opened, Store store, CrawlSettings settings) throws IOException {
        listener.message("Merging " + TextFormat.count(opened.size(), "crawl") + " into " + out
                + ". If it is cut short, give the same command again.");
        listener.started(out);
        opened.stream()
                .flatMap(source ->
                        Stream.ofNullable(CrawlState.of(source.store()).historyFrom()))
                .max(Comparator.naturalOrder())
                .ifPresent(time -> CrawlState.update(store, state -> state.withHistoryFrom(time)));
        Progress before = Progress.of(store);
        CrawlTask task =
                new CrawlTask(store, settings, settings.loadLists(), Partitioner.ALL, System::currentTimeMillis);
        CrawlMerger.Totals totals = task.merge(
                opened, listener::warning, () -> listener.progress(new RunProgress(before, Progress.of(store), null)));
        if (opened.stream()
                .flatMap(source -> source.store().get(Tables.RUN, Run.LATEST).stream())
                .anyMatch(run -> !run.language().equals(settings.lang()))) {
            task.takeUp(LanguageProfile.of(settings.lang()), listener::warning);
        }
        Run.end(store, Run.Ending.MERGED);
        return new Merged(totals, CrawlStatus.of(store, settings.lang(), false));
    }

    /** Returns the sources' real paths. */
    private List<String> check(List<CrawlFolder> folders, CrawlFolder target) throws IOException {
        require(!Files.isRegularFile(out), "--out " + out + " is a file. Give a folder.");
        LanguageProfile language = LanguageProfile.of(given.get(CrawlOption.LANG, String.class)
                .orElse(folders.get(0).settings().lang()));
        List<String> names = new ArrayList<>();
        Set<Object> places = new HashSet<>();
        for (CrawlFolder folder : folders) {
            CrawlSettings settings = folder.settings();
            MergeRecord.requireFinished(folder);
            LanguageProfile own = LanguageProfile.of(settings.lang());
            require(
                    language.hasAll(own),
                    folder.path() + " holds a crawl for " + own + ", not " + language
                            + ". Only crawls for one language can be merged, unless --lang names them all: --lang "
                            + language.with(own) + ".");
            require(
                    !Files.exists(out) || !Files.isSameFile(out, folder.path()),
                    "--out " + out + " is one of the crawls to merge, which stay as they are. Give a new folder.");
            names.add(folder.path().toRealPath().toString());
            require(
                    places.add(
                            settings.elasticsearch() == null
                                    ? folder.path().toRealPath()
                                    : settings.elasticsearch() + " " + settings.indexPrefix()),
                    "The crawl in " + folder.path() + " is named twice.");
        }
        Optional<MergeRecord> earlier = MergeRecord.of(target);
        require(
                earlier.isPresent() || target.savedSettings().isEmpty(),
                out + " already holds a crawl. Name it among the crawls, and give a new --out.");
        require(
                earlier.map(merge -> names.containsAll(merge.sources())).orElse(true),
                out + " is a merge of other crawls. Name them all again, or give a new --out.");
        target.languagesAddedBy(language);
        return names;
    }

    private static boolean isOnlyMerged(CrawlFolder target, Store store) throws IOException {
        return MergeRecord.of(target)
                .filter(merge -> !merge.finished()
                        || store.get(Tables.RUN, Run.LATEST)
                                .filter(run -> run.ending() == Run.Ending.MERGED)
                                .isPresent())
                .isPresent();
    }

    /** Those of the first crawl, with the lists of all, and a store and WARC folder of its own. */
    private CrawlSettings settings(List<CrawlFolder> folders, CrawlFolder target) throws IOException {
        Optional<CrawlSettings> remembered = target.savedSettings();
        CrawlSettings base = remembered.isPresent()
                ? remembered.get()
                : folders.get(0)
                        .settings()
                        .with("elasticsearch", null)
                        .with("index_prefix", null)
                        .with("elasticsearch_ca", null)
                        .with("warc_dir", null);
        for (CrawlFolder folder : folders) {
            CrawlSettings other = folder.settings();
            base = base.with("block", union(base.block(), other.block()))
                    .with("grey", union(base.grey(), other.grey()))
                    .with("allow", union(base.allow(), other.allow()));
        }
        return StorePlacement.withStoreAddress(
                target, SettingsResolver.resolve(given, Optional.of(base)), remembered, false);
    }

    private static List<String> union(List<String> some, List<String> more) {
        return Stream.concat(some.stream(), more.stream()).distinct().toList();
    }

    private static void requireAtRest(CrawlFolder folder) throws IOException {
        if (folder.locked()) {
            throw folder.alreadyRunning();
        } else if (folder.settings().elasticsearch() != null) {
            require(
                    !folder.isOfFormat1(),
                    folder.path()
                            + " is from the first release, and a merge changes none of its crawls. Upgrade it first: langcrawl status "
                            + folder.quoted());
            try (Store store = folder.openStore()) {
                if (folder.onCluster(store)) {
                    throw folder.alreadyRunning();
                }
            }
        }
    }

    /** Opening a database of format 1 would upgrade it, so a copy is opened. */
    private Store open(CrawlFolder folder, int number, Closer closer) throws IOException {
        if (!folder.isOfFormat1()) {
            Store store = folder.plan(folder.settings()).openStore(RetryPolicy.LONG);
            closer.register(store::close);
            if (!Progress.of(store).finished() && !Progress.of(store).alive()) {
                // A kill may have left its last commit in the journal.
                store.recover();
            }
            return store;
        }
        Path scratch = Files.createDirectories(out.resolve("upgrade-" + number + ".tmp"));
        MoreFiles.deleteDirectoryContents(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
        closer.register(() -> MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE));
        Path copy = Files.copy(folder.database(), scratch.resolve(CrawlPlan.DATABASE));
        Path log = Path.of(folder.database() + "-wal");
        if (Files.exists(log)) {
            Files.copy(log, Path.of(copy + "-wal"));
        }
        Store store = SqliteStore.existing(copy);
        closer.register(store::close);
        MaintenanceRun.execute(store, folder.settings());
        return store;
    }

    private static void copyTakedowns(List<MergeSource> opened, Store store) {
        boolean empty = TaskState.all(store).isEmpty();
        Map<UrlScope, Takedown> all = new HashMap<>();
        opened.forEach(source -> Takedown.all(source.store())
                .forEach(takedown -> all.merge(takedown.scope(), takedown, CrawlMerge::first)));
        Takedown.scopes(store).forEach(all::remove);
        Batch batch = new Batch();
        all.values()
                .forEach(takedown -> batch.put(
                        Tables.TAKEDOWNS,
                        new Takedown(
                                takedown.scope(), takedown.at(), takedown.reason(), takedown.pages(), empty, empty)));
        store.write(batch);
    }

    private static Takedown first(Takedown one, Takedown other) {
        return one.at() == null || (other.at() != null && !other.at().isBefore(one.at())) ? one : other;
    }
}
