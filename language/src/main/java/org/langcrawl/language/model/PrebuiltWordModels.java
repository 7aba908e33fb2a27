package org.langcrawl.language.model;

import com.google.common.hash.Hashing;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * The default model's {@link WordModel}s as a build has saved them. A crawl meets most languages of its script within a
 * minute, and reading their tables takes a tenth of the time of working them out. Thread-safe.
 */
public final class PrebuiltWordModels {
    /** Names the file. It is only good for the build that wrote it. */
    private static final String PROPERTY = "langcrawl.wordModels";

    private static final ObjectInputFilter OWN_CLASSES =
            ObjectInputFilter.Config.createFilter("org.langcrawl.language.model.*;!*");

    static final PrebuiltWordModels OF_PROCESS = new PrebuiltWordModels(System.getProperty(PROPERTY, ""));

    private final @Nullable ZipFile zip;

    /** Without a readable file it has none. */
    PrebuiltWordModels(String file) {
        ZipFile opened;
        try {
            opened = file.isEmpty() ? null : new ZipFile(file);
        } catch (IOException unreadable) {
            opened = null;
        }
        zip = opened;
    }

    /** The launcher calls this with the file to write. */
    public static void main(String[] arguments) throws IOException {
        write(WordLanguageDetector.defaultModel().languages(), Path.of(arguments[0]));
    }

    static void write(List<LanguageModel> languages, Path file) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            zip.setLevel(Deflater.NO_COMPRESSION);
            for (LanguageModel language : languages) {
                zip.putNextEntry(new ZipEntry(name(language)));
                ObjectOutputStream out = new ObjectOutputStream(new BufferedOutputStream(zip));
                out.writeObject(language.buildWordModel());
                out.flush();
            }
        }
    }

    /** A language that has been taught since has other words, and so is not found. */
    Optional<WordModel> find(LanguageModel language) {
        ZipEntry entry = zip == null ? null : zip.getEntry(name(language));
        if (zip == null || entry == null) {
            return Optional.empty();
        }
        try (InputStream bytes = zip.getInputStream(entry);
                ObjectInputStream in = new ObjectInputStream(new BufferedInputStream(bytes, 1 << 16))) {
            in.setObjectInputFilter(OWN_CLASSES);
            return Optional.of((WordModel) in.readObject());
        } catch (IOException | ClassNotFoundException unreadable) {
            return Optional.empty();
        }
    }

    private static String name(LanguageModel language) {
        return language.id()
                + (language.isFormat1() ? "-1-" : "-")
                + Hashing.farmHashFingerprint64().hashBytes(language.packedVocabulary);
    }
}
