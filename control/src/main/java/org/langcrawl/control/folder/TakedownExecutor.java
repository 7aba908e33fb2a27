package org.langcrawl.control.folder;

import static org.langcrawl.common.BadInputException.require;

import com.google.common.base.Strings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.Sleep;
import org.langcrawl.common.TextFormat;
import org.langcrawl.control.output.OutputRegistry;
import org.langcrawl.report.TakedownPreview;
import org.langcrawl.store.Batch;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.InboxMessage;
import org.langcrawl.store.records.Takedown;
import org.langcrawl.store.records.TaskCommand;
import org.langcrawl.store.records.TaskState;
import org.langcrawl.store.sqlite.SqliteStore;
import org.langcrawl.url.filter.UrlScope;

/** Carries take-downs out. Each step can be cut short and done again, and a take-down is finished only after the last. */
public record TakedownExecutor(Maintenance crawl) {
    private static final Duration TIMEOUT = Duration.ofMinutes(10);

    /** The pages that would be removed. It changes nothing. */
    public TakedownPreview preview(Collection<UrlScope> scopes) {
        TakedownPreview preview = TakedownPreview.of(crawl.store(), scopes);
        preview.pages().forEach(this::refuseSimilarUrl);
        return preview;
    }

    /** The files that would be deleted, and those that would remain. It changes nothing. */
    public OutputRegistry.Cleared affectedFiles(Collection<UrlScope> scopes) throws IOException {
        return new OutputRegistry(crawl.folder())
                .clear(scopes, new WarcLocations(crawl.folder(), crawl.settings()).all(), true);
    }

    /** A take-down that was given before may be given again, to reach files that have turned up since. */
    private void refuseSimilarUrl(UrlScope scope, long pages) {
        if (pages == 0
                && scope.kind() == UrlScope.Kind.PAGE
                && crawl.store().get(Tables.TAKEDOWNS, scope.toString()).isEmpty()) {
            List<String> near = TakedownPreview.nearMatches(crawl.store(), scope);
            require(
                    near.isEmpty(),
                    scope
                            + " is not stored, so nothing was changed. Name a page as it is stored, or end a prefix with *. Near it are: "
                            + String.join(" ", near));
        }
    }

    /** Once this returns, no command shows the pages without first removing them. */
    public void begin(TakedownPreview preview, @Nullable String reason) {
        Batch batch = new Batch();
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        preview.pages().forEach((scope, pages) -> {
            Optional<Takedown> earlier = crawl.store().get(Tables.TAKEDOWNS, scope.toString());
            String reasons = Stream.of(earlier.map(Takedown::reason).orElse(null), reason)
                    .filter(Objects::nonNull)
                    .distinct()
                    .collect(Collectors.joining("; "));
            batch.put(
                    Tables.TAKEDOWNS,
                    new Takedown(
                            scope,
                            earlier.isPresent() ? earlier.get().at() : now,
                            Strings.emptyToNull(reasons),
                            pages + earlier.map(Takedown::pages).orElse(0L),
                            false,
                            false));
        });
        crawl.store().write(batch);
    }

    /** Returns the ids of the messages. */
    static Set<String> send(List<Takedown> takedowns, Store store) {
        Batch batch = new Batch();
        takedowns.forEach(
                takedown -> InboxMessage.of(new TaskCommand.Forget(takedown.scope()), System.currentTimeMillis())
                        .forEach(message -> batch.put(Tables.INBOX, message)));
        store.write(batch);
        return batch.changes(Tables.INBOX).keySet();
    }

    /** All but the {@link #purge}, whether the crawl is running or not. */
    public void remove() throws IOException {
        Store store = crawl.store();
        List<Takedown> takedowns = Takedown.unremoved(store);
        Set<String> messageIds = send(takedowns, store);
        Instant limit = Instant.now().plus(TIMEOUT);
        while (!crawl.runUnlessRunning()) {
            if (store.get(Tables.INBOX, messageIds).isEmpty()) {
                // A commit reaches Elasticsearch's indices one by one, and its task's state last.
                awaitNextCommits(limit);
                finishFiles(takedowns);
                return;
            }
            pause(limit);
        }
    }

    private void awaitNextCommits(Instant limit) throws IOException {
        List<TaskState> before = TaskState.all(crawl.store());
        while (crawl.settings().elasticsearch() != null
                && TaskState.all(crawl.store()).stream()
                        .anyMatch(task -> task.aliveAt(Instant.now()) && before.contains(task))) {
            pause(limit);
        }
    }

    private static void pause(Instant limit) throws IOException {
        if (Instant.now().isAfter(limit)) {
            throw new IOException(
                    "The running crawl has not yet removed the pages. Stop it, and the next command finishes the take-down.");
        }
        Sleep.millis(100);
    }

    /** The pages are out of the store's tables. This takes them out of everything else. */
    void finishFiles(List<Takedown> takedowns) throws IOException {
        CrawlFolder folder = crawl.folder();
        WarcLocations warcs = new WarcLocations(folder, crawl.settings());
        Set<UrlScope> scopes = takedowns.stream().map(Takedown::scope).collect(Collectors.toSet());
        warcs.forget(crawl.store(), scopes, crawl.listener());
        new ReviewFiles(folder).forget(scopes);
        if (crawl.settings().elasticsearch() != null && Files.exists(folder.database())) {
            forgetInOldDatabase(takedowns);
        }
        if (takedowns.stream().anyMatch(takedown -> takedown.pages() > 0 || takedown.at() == null)) {
            new OutputRegistry(folder)
                    .clear(scopes, warcs.all(), false)
                    .deleted()
                    .forEach(file ->
                            crawl.listener().message("Deleted " + file + ", which was made from the crawl's text."));
        }
        markProgress(takedowns, Takedown::asRemoved);
    }

    /** Takes the traces of removed pages out of the store's own files. */
    public void purge() throws IOException {
        if (unpurged().isEmpty()) {
            return;
        }
        try (LockFile maintenanceLock = crawl.folder().lockMaintenance()) {
            List<Takedown> takedowns = unpurged();
            if (!takedowns.isEmpty()) {
                crawl.store().purge();
                markProgress(takedowns, Takedown::asFinished);
            }
        } catch (IOException | UncheckedIOException e) {
            throw new IOException(
                    "The forgotten pages are in no export, but traces of them stay until the store is purged, which each command tries"
                            + (crawl.settings().elasticsearch() == null
                                    ? ". That needs room for two more copies of crawl.db. "
                                    : ". ")
                            + TextFormat.message(e),
                    e);
        }
    }

    private List<Takedown> unpurged() {
        return Takedown.unfinished(crawl.store()).stream()
                .filter(Takedown::removed)
                .toList();
    }

    private void markProgress(List<Takedown> takedowns, UnaryOperator<Takedown> progress) {
        Batch batch = new Batch();
        takedowns.forEach(takedown -> batch.put(Tables.TAKEDOWNS, progress.apply(takedown)));
        crawl.store().write(batch);
    }

    /** The one that {@code move} left, which may be the user's only backup. */
    private void forgetInOldDatabase(List<Takedown> takedowns) throws IOException {
        Path file = crawl.folder().database();
        try (Store old = SqliteStore.existing(file)) {
            send(takedowns, old);
            new Maintenance(crawl.folder(), crawl.settings(), old, crawl.listener()).rewrite();
            old.purge();
        } catch (UncheckedIOException e) {
            throw new IOException(
                    file
                            + " is no longer used, and the pages could not be removed from it. Delete it, and give the command again.",
                    e);
        }
    }
}
