package org.langcrawl.cli;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import org.langcrawl.report.Progress;
import org.langcrawl.store.CrawlState;
import org.langcrawl.store.Store;
import org.langcrawl.topology.crawl.CrawlSettings;
import picocli.CommandLine.Option;

/** Lets one folder alone change a crawl in Elasticsearch. A copy of the folder has the same settings, and is not it. */
final class Ownership {
    static final String JOIN =
            "Make this folder the one that changes its crawl in Elasticsearch, in place of a lost or copied one.";

    @Option(names = "--join", description = JOIN)
    boolean joins;

    /** Whether the folder may change its crawl. One that no folder has claimed is open to the first. */
    static boolean holds(CrawlFolder folder, CrawlSettings settings, Store store) throws IOException {
        CrawlState.Owner owner = CrawlState.of(store).owner();
        if (settings.elasticsearch() == null || owner == null) {
            return true;
        }
        CrawlState.Owner own = identity(folder);
        // Renamed, or restored where it was.
        return (!own.inode().isEmpty() && own.inode().equals(owner.inode()))
                || (own.path().equals(owner.path()) && own.machine().equals(owner.machine()));
    }

    static void require(CrawlFolder folder, CrawlSettings settings, Store store, boolean joins) throws IOException {
        if (settings.elasticsearch() == null) {
            return;
        }
        CrawlState.Owner owner = CrawlState.of(store).owner();
        if (owner != null && !holds(folder, settings, store)) {
            String crawl = "The crawl " + settings.address().orElseThrow();
            Settings.require(
                    joins,
                    crawl + " belongs to the folder " + owner.path()
                            + ". A copy of a folder has no pages of its own, so this would change the original's."
                            + " Use that folder, or add --join to make " + folder.path() + " the one.");
            Settings.require(
                    !Progress.of(store).alive(),
                    crawl + " is running. Stop it from its own folder, or wait half a minute if it has just died.");
        }
        CrawlState.Owner own = identity(folder);
        if (!own.equals(owner)) {
            CrawlState.update(store, state -> state.withOwner(own));
        }
    }

    private static CrawlState.Owner identity(CrawlFolder folder) throws IOException {
        Path path = folder.path().toRealPath();
        boolean unix = path.getFileSystem().supportedFileAttributeViews().contains("unix");
        // The name of this virtual machine is pid@host, and asking for it looks nothing up that could fail.
        String machine = ManagementFactory.getRuntimeMXBean().getName().replaceFirst(".*@", "");
        return new CrawlState.Owner(
                machine,
                path.toString(),
                unix ? Files.getAttribute(path, "unix:ino").toString() : "");
    }
}
