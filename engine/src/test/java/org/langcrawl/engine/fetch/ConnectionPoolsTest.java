package org.langcrawl.engine.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.InetAddresses;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import okhttp3.ConnectionPool;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import okhttp3.TlsVersion;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.langcrawl.testing.LocalWeb;
import org.langcrawl.testing.Processes;

class ConnectionPoolsTest {
    private static final InetAddress LOOPBACK = InetAddresses.forString("127.0.0.1");

    private static OkHttpClient pooled(OkHttpClient.Builder builder) {
        return ConnectionPools.clients(
                        builder.proxy(Proxy.NO_PROXY)
                                .dns(host -> List.of(LOOPBACK))
                                .build(),
                        1)
                .get(0);
    }

    @ParameterizedTest
    @CsvSource({"200 OK, keep-alive, ok", "200 OK, close, ok", "304 Not Modified, keep-alive, ''"})
    @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void closingDoesNotWaitForATlsServerThatHasGoneSilent(String status, String connection, String body)
            throws Exception {
        HeldCertificate certificate = new HeldCertificate.Builder()
                .addSubjectAlternativeName("a.example")
                .build();
        HandshakeCertificates keys = new HandshakeCertificates.Builder()
                .heldCertificate(certificate)
                .addTrustedCertificate(certificate.certificate())
                .build();
        OkHttpClient client = pooled(new OkHttpClient.Builder()
                .sslSocketFactory(keys.sslSocketFactory(), keys.trustManager())
                .readTimeout(Duration.ofMinutes(2)));
        try (ServerSocket server = keys.sslContext().getServerSocketFactory().createServerSocket(0, 1, LOOPBACK)) {
            FutureTask<Socket> peer = new FutureTask<>(() -> {
                Socket socket = server.accept();
                assertThat(socket.getInputStream().read()).isEqualTo('G');
                socket.getOutputStream()
                        .write("HTTP/1.1 %s\r\nConnection: %s\r\nContent-Length: %d\r\n\r\n%s"
                                .formatted(status, connection, body.length(), body)
                                .getBytes(UTF_8));
                return socket;
            });
            new Thread(peer).start();
            Request request = new Request.Builder()
                    .url("https://a.example:" + server.getLocalPort())
                    .build();
            try (Response answer = client.newCall(request).execute()) {
                assertThat(answer.handshake().tlsVersion()).isEqualTo(TlsVersion.TLS_1_3);
                assertThat(answer.body().string()).isEqualTo(body);
            }

            client.connectionPool().evictAll();

            assertThat(client.connectionPool().connectionCount()).isZero();
            peer.get().close();
        }
    }

    @Test
    void aSitesConnectionIsUsedAgainAndSpareOnesAreClosed() throws Exception {
        OkHttpClient client = pooled(new OkHttpClient.Builder());
        ConnectionPool pool = client.connectionPool();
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
