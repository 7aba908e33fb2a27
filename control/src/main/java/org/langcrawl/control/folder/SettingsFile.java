package org.langcrawl.control.folder;

import static java.util.Objects.requireNonNullElse;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.langcrawl.common.FileTree;
import org.langcrawl.control.output.OutputFile;
import org.langcrawl.engine.settings.CrawlSettings;

/**
 * The content of langcrawl.json. It makes a folder whole by itself: what lies in the folder is named relative to it,
 * and every file that the crawl reads has a copy there.
 *
 * @param copies for each list, database and certificate, the copy that stands in if it goes missing
 */
public record SettingsFile(int format, CrawlSettings settings, Map<String, String> copies) {
    static final int FORMAT = 2;
    static final String INPUTS = "inputs";

    private static final String HERE = "./";

    public SettingsFile {
        copies = requireNonNullElse(copies, Map.of());
    }

    /** Makes the copies. The model is used from its copy alone, so that overwriting its file changes no label. */
    static SettingsFile of(Path folder, CrawlSettings settings, Map<String, String> earlierCopies) throws IOException {
        Map<String, String> copies = new TreeMap<>();
        CrawlSettings stored = settings.withInputs(file -> {
            String name = relative(folder, Path.of(file));
            // A copy that is standing in keeps its original's name, in case that comes back.
            String original = earlierCopies.entrySet().stream()
                    .filter(copy -> copy.getValue().equals(name))
                    .map(Map.Entry::getKey)
                    .findFirst()
                    .orElse(name);
            if (Files.exists(Path.of(file))) {
                copies.put(original, copy(folder, Path.of(file)));
            }
            return original;
        });
        if (settings.model() != null && Files.isRegularFile(Path.of(settings.model()))) {
            stored = stored.with("model", copy(folder, Path.of(settings.model())));
        }
        if (settings.sentenceModel() != null && Files.isRegularFile(Path.of(settings.sentenceModel()))) {
            stored = stored.with("sentence_model", copy(folder, Path.of(settings.sentenceModel())));
        }
        if (settings.warcDir() != null) {
            stored = stored.with("warc_dir", relative(folder, Path.of(settings.warcDir())));
        }
        return new SettingsFile(FORMAT, stored.with("corrections", null), copies);
    }

    /** The settings, with the files where they are now. */
    CrawlSettings in(Path folder) throws IOException {
        CrawlSettings found = settings.withInputs(file -> find(folder, file));
        return found.with("model", found.model() == null ? null : find(folder, found.model()))
                .with("sentence_model", found.sentenceModel() == null ? null : find(folder, found.sentenceModel()))
                .with("warc_dir", found.warcDir() == null ? null : findWarcs(folder, found.warcDir()));
    }

    private String find(Path folder, String name) {
        Path file = Path.of(absolute(folder, name));
        if (!file.isAbsolute() || Files.exists(file)) {
            return file.toString();
        } else if (copies.containsKey(name)) {
            return absolute(folder, copies.get(name));
        }
        return relocated(folder, file, Files::isRegularFile);
    }

    private String findWarcs(Path folder, String name) {
        Path place = Path.of(absolute(folder, name));
        // A copied folder has its own, though the original's are still there.
        boolean elsewhere = Files.exists(place)
                && Stream.iterate(place, Objects::nonNull, Path::getParent)
                        .noneMatch(parent -> Files.exists(parent.resolve("langcrawl.json")));
        return format == FORMAT || elsewhere ? place.toString() : relocated(folder, place, Files::isDirectory);
    }

    /** Format 1 named the folder's own files by where the folder was then. */
    private static String relocated(Path folder, Path file, Predicate<Path> fits) {
        return IntStream.range(0, file.getNameCount())
                .mapToObj(
                        start -> folder.toAbsolutePath().normalize().resolve(file.subpath(start, file.getNameCount())))
                .filter(fits)
                .findFirst()
                .orElse(file)
                .toString();
    }

    public static String absolute(Path folder, String name) {
        return name.startsWith(HERE)
                ? folder.resolve(name).toAbsolutePath().normalize().toString()
                : name;
    }

    public static String relative(Path folder, Path file) throws IOException {
        Path whole = file.toAbsolutePath().normalize();
        for (Path parent = whole.getParent(); parent != null; parent = parent.getParent()) {
            if (Files.exists(parent) && Files.isSameFile(parent, folder)) {
                return HERE + parent.relativize(whole);
            }
        }
        return whole.toString();
    }

    private static String copy(Path folder, Path file) throws IOException {
        String name = relative(folder, file);
        if (name.matches("\\./" + INPUTS + "/\\p{XDigit}{12}-.*")) {
            return name;
        }
        String digest = Files.isDirectory(file)
                ? FileTree.digest(file)
                : MoreFiles.asByteSource(file).hash(Hashing.murmur3_128()).toString();
        Path copy = Files.createDirectories(folder.resolve(INPUTS))
                .resolve(digest.substring(0, 12) + "-" + file.getFileName());
        if (Files.isDirectory(file)) {
            FileTree.copy(file, copy);
        } else if (!Files.exists(copy)) {
            OutputFile.write(copy, false, out -> Files.copy(file, out));
        }
        return relative(folder, copy);
    }
}
