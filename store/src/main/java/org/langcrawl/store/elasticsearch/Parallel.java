package org.langcrawl.store.elasticsearch;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;

/** Does the parts of a job side by side. A task waits for its store, and a server gives each request only one thread for a shard. */
final class Parallel {
    /** Enough to keep both ends busy, and few enough for a small server's queues. */
    private static final int THREADS = 4;

    private Parallel() {}

    static <T, R> List<R> map(List<T> parts, Function<T, R> work) {
        return map(parts, THREADS, work);
    }

    /** The results in the order of the parts. When one fails, or the caller is interrupted, the rest are interrupted too. */
    static <T, R> List<R> map(List<T> parts, int threads, Function<T, R> work) {
        if (parts.size() <= 1) {
            return parts.stream().map(work).toList();
        }
        ExecutorService pool = Executors.newFixedThreadPool(
                threads,
                new ThreadFactoryBuilder()
                        .setDaemon(true)
                        .setNameFormat("langcrawl-elasticsearch")
                        .build());
        try {
            List<Future<R>> started = new ArrayList<>();
            parts.forEach(part -> started.add(pool.submit(() -> work.apply(part))));
            List<R> results = new ArrayList<>();
            for (Future<R> result : started) {
                results.add(result.get());
            }
            return results;
        } catch (InterruptedException e) {
            throw ElasticsearchConnection.interrupted();
        } catch (ExecutionException e) {
            Throwables.throwIfUnchecked(Objects.requireNonNullElse(e.getCause(), e));
            throw new IllegalStateException(e);
        } finally {
            pool.shutdownNow();
            // Nothing may be written after the caller has given up.
            Uninterruptibles.awaitTerminationUninterruptibly(pool);
        }
    }
}
