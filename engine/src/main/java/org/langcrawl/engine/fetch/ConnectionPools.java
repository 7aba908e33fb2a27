package org.langcrawl.engine.fetch;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;
import java.util.stream.Stream;
import okhttp3.ConnectionPool;
import okhttp3.internal.concurrent.TaskRunner;
import okhttp3.internal.connection.ConnectionListener;

/** The pools that keep connections open between a site's requests. */
final class ConnectionPools {
    /** A pool looks through all its connections for each request, so there are many small ones. */
    private static final int CONNECTIONS_PER_POOL = 32;

    private static final int IDLE_SECONDS = 15;
    private static final int SWEEP_MILLIS = 100;
    private static final TaskRunner SWEEPER =
            new TaskRunner(new PeriodicSweep(), Logger.getLogger(TaskRunner.class.getName()));

    private ConnectionPools() {}

    /** At least one. */
    static List<ConnectionPool> of(int connections) {
        return Stream.generate(() -> new ConnectionPool(
                        CONNECTIONS_PER_POOL,
                        IDLE_SECONDS,
                        TimeUnit.SECONDS,
                        SWEEPER,
                        ConnectionListener.Companion.getNONE()))
                .limit(Math.max(1, connections / CONNECTIONS_PER_POOL))
                .toList();
    }

    /**
     * Closes spare connections a few times a second. OkHttp would wake two threads to look for them after every answer,
     * which is a sixth of a request's cost. It has no public setting for this.
     */
    private static final class PeriodicSweep implements TaskRunner.Backend {
        private final Executor thread = Executors.newSingleThreadExecutor(new ThreadFactoryBuilder()
                .setDaemon(true)
                .setNameFormat("langcrawl-connections")
                .build());

        @Override
        public long nanoTime() {
            return System.nanoTime();
        }

        @Override
        public void coordinatorNotify(TaskRunner runner) {
            // Its wait is short.
        }

        @SuppressWarnings("WaitNotInLoop") // The runner has the loop, and holds its own lock.
        @Override
        public void coordinatorWait(TaskRunner runner, long nanos) {
            try {
                runner.wait(SWEEP_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }

        @Override
        public <T> BlockingQueue<T> decorate(BlockingQueue<T> queue) {
            return queue;
        }

        @Override
        public void execute(TaskRunner runner, Runnable work) {
            thread.execute(work);
        }
    }
}
