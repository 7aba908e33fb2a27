package org.langcrawl.store.elasticsearch;

import co.elastic.clients.elasticsearch.ElasticsearchClient;
import co.elastic.clients.elasticsearch._types.ElasticsearchException;
import co.elastic.clients.transport.rest5_client.low_level.Rest5Client;
import co.elastic.clients.transport.rest5_client.low_level.Rest5ClientBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import javax.net.ssl.SSLContext;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.message.BasicHeader;
import org.apache.hc.core5.reactor.IOReactorConfig;
import org.apache.hc.core5.ssl.SSLContexts;
import org.apache.hc.core5.util.Timeout;
import org.langcrawl.common.BadInputException;
import org.langcrawl.store.OutageException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The connection to Elasticsearch. It repeats a request, ever more slowly, while its failure may pass. */
final class ElasticsearchConnection implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ElasticsearchConnection.class);
    private static final long FIRST_WAIT_MILLIS = 50;
    private static final long LONGEST_WAIT_MILLIS = 3000;
    private static final Timeout CONNECT = Timeout.ofSeconds(5);

    /** It may be made more than once, even after it has taken effect. */
    @FunctionalInterface
    interface Request<R> {
        R send(ElasticsearchClient client) throws IOException;
    }

    final ElasticsearchAddress address;

    private final RetryPolicy retryPolicy;
    private final ElasticsearchClient client;

    ElasticsearchConnection(ElasticsearchAddress address, Map<String, String> environment, RetryPolicy retryPolicy) {
        this.address = address;
        this.retryPolicy = retryPolicy;
        Timeout answer = Timeout.of(retryPolicy.oneRequest);
        Rest5ClientBuilder http = builder(URI.create(address.url()))
                .setConnectionConfigCallback(
                        config -> config.setConnectTimeout(CONNECT).setSocketTimeout(answer))
                .setRequestConfigCallback(config -> config.setResponseTimeout(answer))
                // Only this class may repeat a request: a write must know whether it could have been made before.
                .setHttpClientConfigCallback(config -> config.disableAutomaticRetries()
                        .disableRedirectHandling()
                        .disableContentCompression()
                        .setIOReactorConfig(
                                IOReactorConfig.custom().setIoThreadCount(1).build()));
        Credentials.authorization(environment)
                .ifPresent(
                        value -> http.setDefaultHeaders(new Header[] {new BasicHeader("Authorization", value, true)}));
        if (address.ca() != null) {
            http.setSSLContext(trusting(Path.of(address.ca())));
        }
        client = new ElasticsearchClient(new WholeBodyTransport(http.build()));
    }

    private static Rest5ClientBuilder builder(URI url) {
        try {
            // Unlike URI, HttpHost takes the underscores that container names have.
            Rest5ClientBuilder builder =
                    Rest5Client.builder(HttpHost.create(url.getScheme() + "://" + url.getRawAuthority()));
            return url.getPath().isEmpty() ? builder : builder.setPathPrefix(url.getPath());
        } catch (URISyntaxException e) {
            throw new BadInputException("--elasticsearch must be a URL such as http://localhost:9200.", e);
        }
    }

    static SSLContext trusting(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
            trusted.load(null, null);
            for (Certificate ca : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
                trusted.setCertificateEntry("ca" + trusted.size(), ca);
            }
            if (trusted.size() == 0) {
                throw new CertificateException("empty");
            }
            return SSLContexts.custom().loadTrustMaterial(trusted, null).build();
        } catch (GeneralSecurityException e) {
            throw new BadInputException(file + " holds no certificate. Give a PEM file, such as http_ca.crt.", e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    <R> R call(Request<R> request) {
        Instant giveUpAt = Instant.now().plus(retryPolicy.retrying);
        String logged = "";
        for (long wait = FIRST_WAIT_MILLIS; ; wait = Math.min(2 * wait, LONGEST_WAIT_MILLIS)) {
            try {
                R answer = request.send(client);
                if (!logged.isEmpty()) {
                    LOG.info("Elasticsearch at {} is taking requests again.", address.url());
                }
                return answer;
            } catch (IOException | ElasticsearchException e) {
                String message = retryable(e, giveUpAt);
                if (wait == LONGEST_WAIT_MILLIS && !message.equals(logged)) {
                    LOG.warn("{} Waiting for it.", message);
                    logged = message;
                }
            } catch (RuntimeException e) {
                // The client wraps what it does not know, such as an interrupt or a garbled answer.
                if (e.getClass() != RuntimeException.class) {
                    throw e;
                } else if (e.getCause() instanceof InterruptedException) {
                    throw interrupted();
                }
                retryable(e, giveUpAt);
            }
            pause(wait);
        }
    }

    /** Describes a failure that is worth another try, and throws any other. */
    private String retryable(Exception thrown, Instant giveUpAt) {
        ElasticsearchFailure failure = ElasticsearchFailure.of(thrown);
        String message = "Elasticsearch at " + address.url() + " " + failure.getMessage() + ".";
        if (!failure.passing) {
            throw new UncheckedIOException(message, new IOException(message));
        } else if (Instant.now().isAfter(giveUpAt)) {
            throw new OutageException(message, thrown);
        }
        return message;
    }

    private static void pause(long millis) {
        try {
            // At random, so that tasks do not all come back at once.
            Thread.sleep(ThreadLocalRandom.current().nextLong(millis / 2, millis));
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    static UncheckedIOException interrupted() {
        Thread.currentThread().interrupt();
        return new UncheckedIOException(new InterruptedIOException("Interrupted while waiting for Elasticsearch."));
    }

    @Override
    public void close() {
        try {
            client.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
