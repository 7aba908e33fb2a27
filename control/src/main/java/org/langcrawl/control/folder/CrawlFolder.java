package org.langcrawl.control.folder;

import static org.langcrawl.common.BadInputException.require;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.langcrawl.common.AtomicFile;
import org.langcrawl.common.BadInputException;
import org.langcrawl.common.Json;
import org.langcrawl.control.CrawlListener;
import org.langcrawl.engine.settings.CrawlSettings;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.report.Progress;
import org.langcrawl.store.Store;
import org.langcrawl.topology.CrawlPlan;

/** A crawl's folder: its remembered settings, its lock, its log and, unless it is elsewhere, its store. */
public record CrawlFolder(Path path) {
    /** Asking whether a crawl is running takes the lock for a moment, which must not turn a crawl away. */
    private static final int LOCK_TRIES = 5;

    /** The files and folders that hold the crawl itself. */
    private static final Pattern OWN = Pattern.compile(
            "(langcrawl|cluster|move|merge|splits)\\.json|outputs\\.jsonl|crawl\\.db(-wal|-shm)?|(crawl|maintenance)\\.lock|storm\\.log.*|inputs|review|commoncrawl");

    private Path settingsFile() {
        return path.resolve("langcrawl.json");
    }

    private Path clusterFile() {
        return path.resolve("cluster.json");
    }

    Path lockFile() {
        return path.resolve("crawl.lock");
    }

    public Path log() {
        return path.resolve("storm.log");
    }

    public Path database() {
        return path.resolve(CrawlPlan.DATABASE);
    }

    public boolean isOwn(Path file) throws IOException {
        Path name = Path.of(SettingsFile.relative(path, file)).normalize();
        return !name.isAbsolute() && OWN.matcher(name.getName(0).toString()).matches();
    }

    public Optional<CrawlSettings> savedSettings() throws IOException {
        Optional<SettingsFile> file = read();
        return file.isEmpty()
                ? Optional.empty()
                : Optional.of(withCorrections(file.get().in(path)));
    }

    private Optional<SettingsFile> read() throws IOException {
        if (!Files.exists(settingsFile())) {
            return Optional.empty();
        }
        try {
            JsonNode file = Json.MAPPER.readTree(settingsFile().toFile());
            require(
                    file.path("format").asInt() <= SettingsFile.FORMAT,
                    settingsFile() + " is from a later langcrawl. Upgrade to open it.");
            require(
                    file.path("settings").hasNonNull("lang"),
                    settingsFile() + " is damaged. Restore it, or delete it and give the crawl's options again.");
            return Optional.of(Json.MAPPER.treeToValue(file, SettingsFile.class));
        } catch (JsonProcessingException e) {
            throw new BadInputException(
                    settingsFile() + " is damaged. Restore it, or delete it and give the crawl's options again.", e);
        }
    }

    public CrawlSettings settings() throws IOException {
        return savedSettings()
                .orElseThrow(() ->
                        new BadInputException(path + " is not a crawl folder. Give the folder that `crawl` wrote to."));
    }

    /** Whether the first release wrote it, and no command has opened it since. */
    public boolean isOfFormat1() throws IOException {
        return read().filter(file -> file.format() < SettingsFile.FORMAT).isPresent();
    }

    /** Each file that the crawl was given, with its copy in the folder. */
    Map<Path, Path> copies() throws IOException {
        Map<Path, Path> copies = new TreeMap<>();
        read().map(SettingsFile::copies)
                .orElse(Map.of())
                .forEach((file, copy) -> copies.put(
                        Path.of(SettingsFile.absolute(path, file)), Path.of(SettingsFile.absolute(path, copy))));
        return copies;
    }

    public void save(CrawlSettings settings) throws IOException {
        Map<String, String> earlier = read().map(SettingsFile::copies).orElse(Map.of());
        SettingsFile file = SettingsFile.of(path, new InputCopies(this).readable(settings), earlier);
        replace(settingsFile(), file);
        for (String copy : earlier.values()) {
            if (!file.copies().containsValue(copy) && Files.exists(path.resolve(copy))) {
                MoreFiles.deleteRecursively(path.resolve(copy), RecursiveDeleteOption.ALLOW_INSECURE);
            }
        }
    }

    public Optional<Submission> submission() throws IOException {
        try {
            Optional<Submission> submission = Files.exists(clusterFile())
                    ? Optional.of(Json.MAPPER.readValue(clusterFile().toFile(), Submission.class))
                    : Optional.empty();
            require(
                    submission.map(Submission::format).orElse(0) <= Submission.FORMAT,
                    clusterFile() + " is from a later langcrawl. Upgrade to open it.");
            return submission;
        } catch (JsonProcessingException e) {
            throw new BadInputException(clusterFile() + " is damaged. Delete it, and give --nimbus again.", e);
        }
    }

    public void save(Submission submission) throws IOException {
        replace(clusterFile(), submission);
    }

    /** Kills the topology of the latest {@code submit}, if it may still be there. */
    public void killTopology(CrawlListener listener) throws IOException {
        Submission last = submission().orElse(null);
        if (last != null && last.run() != null) {
            try {
                last.cluster().kill(last.topology());
            } catch (IOException e) {
                listener.warning("the topology " + last.topology() + " may still be there. " + e.getMessage());
            }
            save(last.stopped());
        }
    }

    void replace(Path file, Object content) throws IOException {
        // A temporary file is readable by its owner alone, which suits a proxy's password.
        AtomicFile.write(
                file,
                Files.createTempFile(path, "langcrawl", ".tmp"),
                draft -> Json.MAPPER.writerWithDefaultPrettyPrinter().writeValue(draft.toFile(), content));
    }

    public CrawlPlan plan(CrawlSettings settings) {
        return new CrawlPlan(withCorrections(settings), path.toAbsolutePath().toString());
    }

    /** A folder's corrections are always its own, wherever its settings came from. */
    public CrawlSettings withCorrections(CrawlSettings settings) {
        return settings.with(
                "corrections",
                new ReviewFiles(this).corrections().toAbsolutePath().toString());
    }

    /** The store as it is. Commands open it through {@link Maintenance}. */
    public Store openStore() throws IOException {
        return plan(settings()).openStore();
    }

    /** The right to change the crawl, unless another process has it.  */
    Optional<LockFile> tryLock() throws IOException {
        return LockFile.tryAcquire(lockFile(), LOCK_TRIES);
    }

    /** Waits for another command's maintenance, but not for a crawl. */
    public LockFile lock() throws IOException {
        try (LockFile maintenanceLock = lockMaintenance()) {
            return tryLock().orElseThrow(this::alreadyRunning);
        }
    }

    /** The right to maintain the crawl, once no other process has it. */
    LockFile lockMaintenance() throws IOException {
        return LockFile.acquire(path.resolve("maintenance.lock"));
    }

    public BadInputException alreadyRunning() {
        return new BadInputException(
                "A crawl is already running in " + path + ". End it first: langcrawl stop " + quoted());
    }

    /** Whether a process on this machine is crawling here. */
    public boolean locked() throws IOException {
        return LockFile.isHeld(lockFile());
    }

    public boolean running(Store store) throws IOException {
        return locked() || onCluster(store);
    }

    /** Whether a crawl that was submitted from here is running. */
    public boolean onCluster(Store store) throws IOException {
        return submission().filter(last -> last.running(Progress.of(store))).isPresent();
    }

    /** The path as it would be typed in a shell. */
    public String quoted() {
        String name = path.toString();
        return name.matches("[\\p{L}\\p{N}_./+:@-]+") ? name : "'" + name.replace("'", "'\\''") + "'";
    }

    /** Refuses a target that lacks one of the crawl's languages. Returns those that it adds, if any. */
    public Optional<LanguageProfile> languagesAddedBy(LanguageProfile target) throws IOException {
        LanguageProfile own =
                savedSettings().map(was -> LanguageProfile.of(was.lang())).orElse(target);
        require(
                target.hasAll(own),
                path + " holds a crawl for " + own + ", not " + target + ". "
                        + (own.hasAll(target)
                                ? "No language can be taken out. Carry on without --lang; `export --lang " + target
                                        + "` gives that part."
                                : "Give another --out, or add to this crawl with --lang " + own.with(target) + "."));
        return target.without(own);
    }
}
