package org.langcrawl.store.elasticsearch;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Function;

/** Does the parts of a job side by side. A task waits for its store, and a server gives each request only one thread for a shard. */
final class Parallel {
    /** Enough to keep both ends busy, and few enough for a small server's queues. */
    private static final int THREADS = 4;

    private static final ThreadFactory DAEMONS = new ThreadFactoryBuilder()
            .setDaemon(true)
            .setNameFormat("langcrawl-elasticsearch")
            .build();

    private Parallel() {}

    static <T, R> List<R> map(List<T> parts, Function<T, R> work) {
        return map(parts, THREADS, work);
    }

    static <T, R> List<R> map(List<T> parts, int threads, Function<T, R> work) {
        return map(parts, threads, DAEMONS, work);
    }

    /** The results in the order of the parts. When one fails, or the caller is interrupted, the rest are interrupted too. */
    static <T, R> List<R> map(List<T> parts, int threads, ThreadFactory factory, Function<T, R> work) {
        if (parts.size() <= 1) {
            return parts.stream().map(work).toList();
        }
        int size = Math.min(threads, parts.size());
        ThreadPoolExecutor pool = new ThreadPoolExecutor(size, size, 0, SECONDS, new LinkedBlockingQueue<>(), factory);
        try {
            if (!start(pool)) {
                return parts.stream().map(work).toList();
            }
            CompletionService<R> ended = new ExecutorCompletionService<>(pool);
            List<Future<R>> results = new ArrayList<>();
            parts.forEach(part -> results.add(ended.submit(() -> work.apply(part))));
            // A failure must not wait behind a part that is sitting out an outage.
            for (int left = parts.size(); left > 0; left--) {
                ended.take().get();
            }
            return results.stream().map(Futures::getUnchecked).toList();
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

    /** False if the system allows no more threads, as when a crawl's requests have taken all that a container has. */
    private static boolean start(ThreadPoolExecutor pool) {
        try {
            pool.prestartAllCoreThreads();
            return true;
        } catch (OutOfMemoryError noThread) {
            return false;
        }
    }
}
