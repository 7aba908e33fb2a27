package org.langcrawl.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import org.langcrawl.filters.url.UrlScope;
import org.langcrawl.report.export.Format;
import org.langcrawl.store.Store;
import org.langcrawl.store.Takedown;

/** Writes files that are made from a crawl's text, unless a take-down overtakes them. Make it before reading the text. */
final class Publication {
    private final Outputs outputs;
    private final Store store;
    private final Set<UrlScope> removed;

    Publication(CrawlFolder folder, Store store) {
        outputs = new Outputs(folder);
        this.store = store;
        removed = Takedown.all(store).stream()
                .filter(Takedown::removed)
                .map(Takedown::scope)
                .collect(Collectors.toSet());
    }

    void write(Path file, Format format, OutputFile.Content content) throws IOException {
        OutputFile.write(file, format, out -> {
            content.writeTo(out);
            if (overtaken()) {
                throw refusal(file);
            }
        });
        outputs.add(file);
        // A take-down that begins after this finds the file in the record.
        if (overtaken()) {
            if (Files.isRegularFile(file)) {
                Files.deleteIfExists(file);
            }
            throw refusal(file);
        }
    }

    private boolean overtaken() {
        return !removed.containsAll(Takedown.scopes(store));
    }

    private static IOException refusal(Path file) {
        return new IOException(
                file + " was not written, since pages were taken down meanwhile. Give the command again.");
    }
}
