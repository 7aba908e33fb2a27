package org.langcrawl.engine.fetch;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import okhttp3.ConnectionPool;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.junit.jupiter.api.Test;
import org.langcrawl.testing.LocalWeb;
import org.langcrawl.testing.Processes;

class ConnectionPoolsTest {
    @Test
    void aSitesConnectionIsUsedAgainAndSpareOnesAreClosed() throws Exception {
        ConnectionPool pool = ConnectionPools.of(1).get(0);
        OkHttpClient client = new OkHttpClient.Builder()
                .connectionPool(pool)
                .proxy(Proxy.NO_PROXY)
                .dns(host -> List.of(InetAddress.getByAddress(new byte[] {127, 0, 0, 1})))
                .build();
        try (LocalWeb web = new LocalWeb()) {
            int port = URI.create(web.address()).getPort();
            for (int request = 0; request < 100; request++) {
                String url = "http://site" + request / 2 + ".example:" + port + "/";
                try (Response answer =
                        client.newCall(new Request.Builder().url(url).build()).execute()) {
                    answer.body().bytes();
                }
                if (request == 19) {
                    assertThat(pool.connectionCount()).isEqualTo(10);
                }
            }

            // Sooner than any would be closed for its age.
            Processes.await("spare connections to close", Duration.ofSeconds(10), () -> pool.connectionCount() == 32);
        } finally {
            pool.evictAll();
        }
    }
}
