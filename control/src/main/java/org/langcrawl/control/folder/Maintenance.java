package org.langcrawl.control.folder;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.langcrawl.common.Sleep;
import org.langcrawl.common.TextFormat;
import org.langcrawl.control.CrawlListener;
import org.langcrawl.engine.MaintenanceRun;
import org.langcrawl.engine.settings.CrawlSettings;
import org.langcrawl.language.Correction;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.report.Progress;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.CrawlState;
import org.langcrawl.store.records.Takedown;
import org.langcrawl.store.records.TaskCommand;
import org.langcrawl.store.records.TaskState;

/**
 * Changes a crawl that is not running, with the same code that a running one uses. Every command opens its crawl here,
 * so that none shows one that is half changed: by an upgrade, a new model or language, a changed list, a decision or a take-down.
 */
public record Maintenance(CrawlFolder folder, CrawlSettings settings, Store store, CrawlListener listener) {

    private static final Duration PATIENCE = Duration.ofSeconds(30);

    public Maintenance {
        settings = folder.withCorrections(settings);
    }

    public static Store openToRead(CrawlFolder folder, CrawlListener listener) throws IOException {
        return open(folder, false, false, listener);
    }

    public static Store openToChange(CrawlFolder folder, boolean joins, CrawlListener listener) throws IOException {
        return open(folder, true, joins, listener);
    }

    private static Store open(CrawlFolder folder, boolean claims, boolean joins, CrawlListener listener)
            throws IOException {
        MergeRecord.requireFinished(folder);
        Store store = folder.openStore();
        try {
            CrawlSettings settings = folder.settings();
            if (claims) {
                Ownership.claimOrRefuse(folder, settings, store, joins);
            }
            new InputCopies(folder).refresh(listener);
            new Maintenance(folder, folder.settings(), store, listener).finishPendingWork();
            return store;
        } catch (IOException | RuntimeException e) {
            store.close();
            throw e;
        }
    }

    /** Does what is left of any change, as far as this folder may. */
    public void finishPendingWork() throws IOException {
        boolean owner = Ownership.isOwner(folder, settings, store);
        boolean runningElsewhere = settings.elasticsearch() != null
                && CrawlState.of(store).owner() == null
                && Progress.of(store).alive();
        // Workers that are only silent for now would find their run taken over.
        boolean submitted = folder.submission()
                .filter(last -> last.unfinished(Progress.of(store)))
                .isPresent();
        if (!Files.isWritable(folder.path())) {
            Optional<String> left = unfinished()
                    .or(() -> Optional.of("a decision").filter(any -> hasInboxCommand(Maintenance::isDecision)));
            if (left.isPresent()) {
                throw new IOException("The crawl in " + folder.path() + " has " + left.get()
                        + " to finish, and is read-only. Copy it first, to a folder that you can write to.");
            }
        } else if (unfinished().isPresent()) {
            if (owner
                    && !runningElsewhere
                    && !runUnlessRunning()
                    && CrawlState.of(store).format() == Store.FORMAT) {
                new TakedownExecutor(this).remove();
            }
            Optional<String> left = unfinished();
            if (left.isPresent()) {
                throw new IOException("The crawl in " + folder.path() + " has " + left.get() + " to finish first. "
                        + (owner
                                ? "Stop it, and give this command again."
                                : "Give any command in the folder that it belongs to."));
            }
        } else if (owner
                && !runningElsewhere
                && !submitted
                && !folder.locked()
                && (new ReviewFiles(folder).isDue()
                        || listsChanged()
                        || store.hasUnfinishedCommit()
                        || hasInboxCommand(Maintenance::changesPages))) {
            try {
                runUnlessRunning();
            } catch (IOException | UncheckedIOException e) {
                if (hasInboxCommand(Maintenance::isDecision)) {
                    throw e;
                }
                listener.warning("some pages are shown as they were last judged. " + TextFormat.message(e));
            }
        }
        if (owner) {
            purgeOrWarn();
        }
    }

    /** No command shows the pages any more, so a disk too full for this need not lock the crawl. */
    private void purgeOrWarn() {
        try {
            new TakedownExecutor(this).purge();
        } catch (IOException e) {
            listener.warning(TextFormat.message(e));
        }
    }

    private Optional<String> unfinished() {
        CrawlState state = CrawlState.of(store);
        if (state.format() < Store.FORMAT) {
            return TaskState.all(store).isEmpty()
                    ? Optional.empty()
                    : Optional.of("an upgrade to format " + Store.FORMAT);
        }
        Optional<LanguageProfile> added = CrawlState.languagesToAdd(store, settings.lang());
        if (added.isPresent()) {
            return Optional.of("the addition of " + added.get());
        } else if (state.model().equals(CrawlState.RELABELLING)) {
            return Optional.of("a change of model");
        }
        return Takedown.unremoved(store).isEmpty() ? Optional.empty() : Optional.of("a take-down");
    }

    /** Whether the stored pages were last checked against other lists than the files now hold. */
    public boolean listsChanged() throws IOException {
        return !TaskState.all(store).isEmpty()
                && !CrawlState.of(store).lists().equals(withReadableLists().listsDigest());
    }

    /** Seeds and links may wait for the next run, since they change no stored page. */
    private static boolean changesPages(TaskCommand command) {
        return !(command instanceof TaskCommand.AddUrls);
    }

    /** Whether pages would be shown against somebody's word while it waits. Judging them again only moves credit. */
    private static boolean isDecision(TaskCommand command) {
        return changesPages(command)
                && !(command instanceof TaskCommand.Reclassify || command instanceof TaskCommand.Release);
    }

    private boolean hasInboxCommand(Predicate<TaskCommand> wanted) {
        boolean[] found = {false};
        store.scan(Tables.INBOX, message -> found[0] |= wanted.test(message.command()));
        return found[0];
    }

    /** Has these messages of the inbox handled, here or by the running crawl. Returns whether that was done in time. */
    public boolean await(Set<String> messageIds) throws IOException {
        return await(() -> store.get(Tables.INBOX, messageIds).isEmpty());
    }

    /** As {@link #await(Set)}, for any work that a run or maintenance takes up. */
    public boolean await(BooleanSupplier done) throws IOException {
        Instant limit = Instant.now().plus(PATIENCE);
        while (!done.getAsBoolean() && Instant.now().isBefore(limit)) {
            if (runUnlessRunning()) {
                return true;
            }
            Sleep.millis(100);
        }
        return done.getAsBoolean();
    }

    /** Returns whether it did. */
    public boolean runUnlessRunning() throws IOException {
        try (LockFile maintenanceLock = folder.lockMaintenance();
                LockFile lock =
                        folder.onCluster(store) ? null : folder.tryLock().orElse(null)) {
            if (lock != null) {
                // A dashboard may be older than the crawl's model and lists.
                new Maintenance(folder, folder.settings(), store, listener).run();
            }
            return lock != null;
        }
    }

    /** Has the settings' model label the stored text, unless it has. The caller holds the folder's lock. */
    public void prepare(boolean relabelsAnyway) throws IOException {
        String lists = withReadableLists().listsDigest();
        try (LockFile maintenanceLock = folder.lockMaintenance()) {
            takeUpCorrections(false);
            UndoLog.deleteAll(new ReviewFiles(folder).path());
            String model = settings.modelDigest();
            if (TaskState.all(store).isEmpty()) {
                CrawlState.update(store, state -> state.migrated(model).withLists(lists));
                return;
            } else if (CrawlState.of(store).format() < Store.FORMAT) {
                run();
            }
            if (relabelsAnyway || !CrawlState.of(store).model().equals(model)) {
                CrawlState.update(store, state -> state.withModel(CrawlState.RELABELLING));
            }
            if (unfinished().isPresent() || listsChanged()) {
                run();
            }
        }
        purgeOrWarn();
    }

    /** The caller holds both of the folder's locks. */
    private void run() throws IOException {
        takeUpCorrections(true);
        if (unfinished().isEmpty()
                && !listsChanged()
                && !store.hasUnfinishedCommit()
                && !hasInboxCommand(any -> true)) {
            // Another process may have done the work. A run that did nothing would outdate the log for undoing a
            // review.
            return;
        }
        unfinished().ifPresent(what -> listener.message("Carrying out " + what + " in " + folder.path() + "."));
        List<Takedown> takedowns = Takedown.unremoved(store);
        TakedownExecutor.send(takedowns, store);
        boolean upgrades = CrawlState.of(store).format() < Store.FORMAT;
        rewrite();
        if (upgrades) {
            folder.save(settings);
        }
        if (!takedowns.isEmpty()) {
            new TakedownExecutor(this).finishFiles(takedowns);
        }
    }

    /** Makes the search index again. A crawl that is running is refused. */
    public void reindex() throws IOException {
        try (LockFile lock = folder.lock()) {
            if (folder.onCluster(store)) {
                throw folder.alreadyRunning();
            }
            listener.message("Indexing the sentences of " + folder.path() + ".");
            store.reindex();
        }
    }

    /** Has the labels follow any round of review that was applied or undone. */
    private void takeUpCorrections(boolean undoable) throws IOException {
        ReviewFiles files = new ReviewFiles(folder);
        if (!files.isDue()) {
            return;
        }
        List<Correction> old = settings.loadCorrections();
        // An undo that was cut short has left rows that disagree, so it is finished whatever has been asked since.
        boolean current = UndoLog.restore(files.path(), store, old)
                || CrawlState.of(store).model().equals(settings.modelDigest());
        List<Correction> wanted = files.read().corrections();
        boolean changed = !wanted.equals(old);
        if (changed || !current) {
            CrawlState before = CrawlState.of(store);
            // Rows that are half changed are nothing to go back to.
            boolean logs = undoable && changed && unfinished().isEmpty();
            CrawlState.update(store, state -> state.withModel(CrawlState.RELABELLING));
            files.putInForce(wanted);
            if (!UndoLog.restore(files.path(), store, wanted)) {
                listener.message("Relabelling the stored pages.");
                try (UndoLog log = logs ? new UndoLog(store, files.path(), before) : null) {
                    MaintenanceRun.execute(log == null ? store : log, withReadableLists(), listener::warning);
                    if (log != null) {
                        log.finish(old);
                    }
                }
            }
        }
        files.settle(wanted);
    }

    /** Brings the store's rows up to date, and handles the inbox's messages. */
    void rewrite() throws IOException {
        MaintenanceRun.execute(store, withReadableLists(), listener::warning);
    }

    /**
     * A list may have a bad line, or in format 1 be gone with no copy. A run refuses that, but the stored text can still be
     * read and taken down.
     */
    public CrawlSettings withReadableLists() throws IOException {
        CrawlSettings readable = new InputCopies(folder).readable(settings);
        UnaryOperator<List<String>> present = files ->
                files.stream().filter(file -> Files.exists(Path.of(file))).toList();
        return readable.with("block", present.apply(readable.block()))
                .with("grey", present.apply(readable.grey()))
                .with("allow", present.apply(readable.allow()));
    }
}
