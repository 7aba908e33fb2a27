package org.langcrawl.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.InetAddresses;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import okhttp3.Credentials;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {
    private static final String PASSWORD = "only-for-this-test";

    @TempDir
    Path scratch;

    @Test
    void refusesACertificateThatNobodyVouchesFor() throws Exception {
        AtomicInteger requests = new AtomicInteger();
        HttpsServer server = HttpsServer.create(new InetSocketAddress(InetAddresses.forString("127.0.0.1"), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(selfSigned()));
        server.createContext("/", exchange -> requests.incrementAndGet());
        server.start();
        try {
            Cli result = Cli.run(
                    "inspect",
                    "--allow-network",
                    "127.0.0.1/32",
                    "https://127.0.0.1:" + server.getAddress().getPort() + "/");

            assertThat(result.out()).contains("\"unreadable\":\"tls\"");
            assertThat(requests).hasValue(0);
        } finally {
            server.stop(0);
        }
    }

    @Test
    void crawlsATrustedServerOnlyUnderTheNameInItsCertificate() throws Exception {
        HttpsServer server = HttpsServer.create(new InetSocketAddress(InetAddresses.forString("127.0.0.1"), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(selfSigned()));
        server.createContext("/", exchange -> {
            byte[] page = ("<p>" + Prose.maori(1)).getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "text/html; charset=utf-8");
            exchange.sendResponseHeaders(200, page.length);
            exchange.getResponseBody().write(page);
            exchange.close();
        });
        server.start();
        int port = server.getAddress().getPort();
        Path seeds = Files.write(
                scratch.resolve("seeds.txt"),
                List.of("https://127.0.0.1:" + port + "/", "https://other.example:" + port + "/"));
        Path folder = scratch.resolve("crawl");
        List<String> trust = List.of(
                "-Djavax.net.ssl.trustStore=" + scratch.resolve("keys.p12"),
                "-Djavax.net.ssl.trustStorePassword=" + PASSWORD);
        try (CliProcess crawl = new CliProcess(
                List.of(),
                trust,
                scratch,
                List.of(
                        "crawl",
                        "--lang",
                        "mri",
                        "--seeds",
                        seeds,
                        "--out",
                        folder,
                        "--offline",
                        "--delay",
                        0,
                        "--max-time",
                        "8s"),
                List.of("--allow-network", "127.0.0.1/32", "--resolve", "other.example=127.0.0.1"))) {
            assertThat(crawl.finish().status()).isZero();
        } finally {
            server.stop(0);
        }
        assertThat(Cli.run("export", folder, "pages").field("url")).containsExactly("https://127.0.0.1:" + port + "/");
        assertThat(Cli.run("status", folder).out()).contains("robots_txt_tls");
    }

    @Test
    void aProxysLoginOpensTheTunnelAndNeverGoesThroughIt() throws Exception {
        List<String> seen = new CopyOnWriteArrayList<>();
        HttpsServer server = HttpsServer.create(new InetSocketAddress(InetAddresses.forString("127.0.0.1"), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(selfSigned()));
        server.createContext("/", exchange -> {
            seen.addAll(exchange.getRequestHeaders().keySet());
            exchange.getResponseHeaders().set("Proxy-Authenticate", "Basic realm=site");
            exchange.sendResponseHeaders(407, -1);
            exchange.close();
        });
        server.start();
        List<String> trust = List.of(
                "-Djavax.net.ssl.trustStore=" + scratch.resolve("keys.p12"),
                "-Djavax.net.ssl.trustStorePassword=" + PASSWORD);
        List<String> inspect = Cli.words(
                "inspect",
                "--delay",
                0,
                "--allow-network",
                "127.0.0.1/32",
                "https://127.0.0.1:" + server.getAddress().getPort());
        try (TunnelProxy proxy = new TunnelProxy(server.getAddress(), Credentials.basic("ana", PASSWORD));
                CliProcess admitted = new CliProcess(
                        List.of(), trust, scratch, inspect, "--proxy", "ana:" + PASSWORD + "@" + proxy.address())) {
            assertThat(admitted.finish().out()).contains("http_407");
            assertThat(Cli.run(inspect, "--proxy", "ana:wrong@" + proxy.address())
                            .out())
                    .contains("proxy_login");
            assertThat(Cli.run(inspect, "--proxy", proxy.address()).out()).contains("proxy_login");
        } finally {
            server.stop(0);
        }
        assertThat(seen).contains("User-agent").doesNotContain("Proxy-authorization");
    }

    private SSLContext selfSigned() throws Exception {
        Path file = scratch.resolve("keys.p12");
        List<String> keytool = Cli.words(
                Path.of(System.getProperty("java.home"), "bin", "keytool"),
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=127.0.0.1",
                "-ext",
                "san=ip:127.0.0.1",
                "-keystore",
                file,
                "-storepass",
                PASSWORD);
        assertThat(new ProcessBuilder(keytool).start().waitFor()).isZero();
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        return context;
    }
}
