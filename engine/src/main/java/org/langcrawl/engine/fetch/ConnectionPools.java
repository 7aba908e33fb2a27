package org.langcrawl.engine.fetch;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;
import java.util.stream.Stream;
import okhttp3.Call;
import okhttp3.Connection;
import okhttp3.ConnectionPool;
import okhttp3.EventListener;
import okhttp3.OkHttpClient;
import okhttp3.internal.concurrent.TaskRunner;
import okhttp3.internal.connection.ConnectionListener;
import org.jspecify.annotations.Nullable;

/** The pools that keep connections open between a site's requests. */
final class ConnectionPools {
    /** A pool looks through all its connections for each request, so there are many small ones. */
    private static final int CONNECTIONS_PER_POOL = 32;

    private static final int IDLE_SECONDS = 15;
    private static final int SWEEP_MILLIS = 100;
    private static final TaskRunner SWEEPER =
            new TaskRunner(new PeriodicSweep(), Logger.getLogger(TaskRunner.class.getName()));

    private ConnectionPools() {}

    /** Copies of a client, each with a pool of its own. At least one. */
    static List<OkHttpClient> clients(OkHttpClient client, int connections) {
        return Stream.generate(() -> client.newBuilder()
                        .connectionPool(new ConnectionPool(
                                CONNECTIONS_PER_POOL,
                                IDLE_SECONDS,
                                TimeUnit.SECONDS,
                                SWEEPER,
                                ConnectionListener.Companion.getNONE()))
                        .eventListenerFactory(call -> new PromptClose())
                        .build())
                .limit(Math.max(1, connections / CONNECTIONS_PER_POOL))
                .toList();
    }

    /**
     * Takes the time-out off a socket when its response is over. Closing a TLS 1.3 socket that has one waits that long for
     * the server, and a pool closes its sockets one by one. OkHttp sets it again for the next request.
     */
    private static final class PromptClose extends EventListener {
        private @Nullable Socket socket;

        @Override
        public void connectionAcquired(Call call, Connection connection) {
            socket = connection.socket();
        }

        @Override
        public void responseBodyEnd(Call call, long bytes) {
            clearTimeout();
        }

        @Override
        public void responseFailed(Call call, IOException cause) {
            clearTimeout();
        }

        private void clearTimeout() {
            try {
                if (socket != null) {
                    socket.setSoTimeout(0);
                }
            } catch (SocketException closed) {
                // Then nothing is left to wait for.
            }
        }
    }

    /**
     * Closes spare connections a few times a second. OkHttp would wake two threads to look for them after every answer,
     * which is a sixth of a request's cost. It has no public setting for this.
     */
    private static final class PeriodicSweep implements TaskRunner.Backend {
        private final Executor threads = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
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
            } catch (InterruptedException early) {
                // The sweep goes on. With the flag set again, no later wait would last.
            }
        }

        @Override
        public <T> BlockingQueue<T> decorate(BlockingQueue<T> queue) {
            return queue;
        }

        @Override
        public void execute(TaskRunner runner, Runnable work) {
            threads.execute(work);
        }
    }
}
