package org.langcrawl.bench;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.report.LanguageChoice;
import org.langcrawl.report.search.Concordance;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.Run;
import org.langcrawl.store.sqlite.SqliteStore;

/** Times queries as the dashboard asks them: the count, and the first hits with their marks. */
public final class SearchSpeed {
    private static final int HITS = 50;
    private static final int RUNS = 3;

    private SearchSpeed() {}

    public static void main(String[] arguments) {
        if (arguments.length < 2) {
            System.err.println("Usage: bench/run SearchSpeed CRAWL_FOLDER QUERY...");
            System.exit(2);
        }
        try (Store store = SqliteStore.existing(Path.of(arguments[0], "crawl.db"))) {
            String language = store.get(Tables.RUN, Run.LATEST).orElseThrow().language();
            Concordance concordance = new Concordance(store, LanguageChoice.of(LanguageProfile.of(language), null));
            for (String query : List.of(arguments).subList(1, arguments.length)) {
                for (int run = 0; run < RUNS; run++) {
                    long start = System.nanoTime();
                    long cpu = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
                    long count = concordance.search(query, null, HITS).count();
                    System.out.printf(
                            "%,d sentences\t%d ms\t%d CPU-ms\t%s%n",
                            count,
                            (System.nanoTime() - start) / 1_000_000,
                            (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - cpu) / 1_000_000,
                            query);
                }
            }
        }
    }
}
