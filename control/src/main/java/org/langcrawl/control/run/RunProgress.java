package org.langcrawl.control.run;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.langcrawl.report.Progress;
import org.langcrawl.store.CounterNames;

/** What one run has done so far: the crawl's totals {@code now}, less those {@code before} it began. */
public record RunProgress(
        Progress before, Progress now, @Nullable Long maxPages) {
    /** How much a counter of {@link CounterNames} has grown. */
    public long count(String name) {
        return now.count(name) - before.count(name);
    }

    public long requests() {
        return count(CounterNames.REQUESTS);
    }

    public long pagesInCorpus() {
        return count(CounterNames.HARVESTED);
    }

    public long newSentences() {
        return count(CounterNames.SENTENCES);
    }

    /** All the URLs that are waiting, whichever run found them. */
    public long queued() {
        return now.waiting();
    }

    /** Failed requests of every kind, those for robots.txt included. */
    public long errorCount() {
        return errors().stream()
                .mapToLong(cause -> count(CounterNames.ERROR + cause))
                .sum();
    }

    /** The causes of this run's errors. An earlier run's may have been cured. */
    public List<String> errors() {
        return now.causes(CounterNames.ERROR).keySet().stream()
                .filter(cause -> count(CounterNames.ERROR + cause) > 0)
                .toList();
    }
}
