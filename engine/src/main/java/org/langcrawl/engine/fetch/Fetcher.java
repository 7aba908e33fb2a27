package org.langcrawl.engine.fetch;

import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Striped;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import okhttp3.Call;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;
import org.langcrawl.archive.Downloader;
import org.langcrawl.common.Reason;
import org.langcrawl.engine.fetch.FetchRequest.Purpose;
import org.langcrawl.engine.politeness.AddressRateLimiter;
import org.langcrawl.engine.settings.CrawlSettings;
import org.langcrawl.frontier.Frontier;
import org.langcrawl.url.RetryAfter;
import org.langcrawl.url.WebUrl;
import org.langcrawl.url.filter.AddressGuard;

/** Makes requests within limits of address, size and time. TLS is verified. Thread-safe. */
public final class Fetcher implements AutoCloseable {
    /** RFC 9309, section 2.3.1.2. */
    private static final int SITE_FILE_HOPS = 5;

    private static final Duration SILENCE = Duration.ofSeconds(15);
    private static final Duration WHOLE_REQUEST = Duration.ofSeconds(30);

    private static final int LONGEST_ADDRESS_QUEUE = 8;
    private static final int CERTIFICATE_BYTES = 64 * 1024;

    /** The frontier keeps this cap too, but learns a host's address only from its first answer. */
    private final Striped<Semaphore> servers = Striped.lazyWeakSemaphore(1 << 20, Frontier.REQUESTS_PER_ADDRESS);

    private final CookieJars cookies = new CookieJars();
    private final OkHttpClient client;
    private final GuardedDns resolver;
    private final @Nullable HttpProxy proxy;
    private final String userAgent;
    private final String acceptLanguage;

    private final AddressRateLimiter rate;
    private final ResponseReader reader;
    private final boolean scheduled;
    private final List<OkHttpClient> clients;

    /** For callers that keep their own time. */
    public Fetcher(CrawlSettings settings, String acceptLanguage) {
        this(settings, acceptLanguage, new AddressRateLimiter(0), null);
    }

    /** A crawl has a {@code limiter}, and schedules again a request whose address turns out to be busy. */
    public Fetcher(
            CrawlSettings settings, String acceptLanguage, AddressRateLimiter rate, @Nullable ResponseLimiter limiter) {
        this.rate = rate;
        reader = new ResponseReader(limiter, settings.connections());
        scheduled = limiter != null;
        this.acceptLanguage = acceptLanguage;
        userAgent = "langcrawl/0.1 (language corpus crawler"
                + (settings.contact() == null ? "" : "; +" + settings.contact()) + ")";
        resolver = new GuardedDns(settings);
        proxy = settings.proxy() == null ? null : new HttpProxy(settings.proxy(), System.getenv());
        OkHttpClient.Builder builder = new OkHttpClient.Builder()
                .followRedirects(false)
                .connectTimeout(SILENCE)
                .readTimeout(SILENCE)
                .callTimeout(WHOLE_REQUEST)
                // The whole request's limit covers its few bytes. One of their own would wake a timer's thread each
                // time.
                .writeTimeout(Duration.ZERO)
                // One request at a time gains nothing from HTTP/2, which takes a thread for each idle connection.
                .protocols(List.of(okhttp3.Protocol.HTTP_1_1))
                .addNetworkInterceptor(ResponseReader::hideRetryAfter);
        if (proxy == null) {
            builder.proxy(Proxy.NO_PROXY).dns(resolver);
        } else {
            // A proxy is near, so its addresses need not be raced on other threads.
            proxy.configure(builder).fastFallback(false);
        }
        OkHttpClient plain = builder.build();
        client = CertificateChainCompleter.add(plain, url -> certificate(plain, url));
        clients = ConnectionPools.clients(client, scheduled ? settings.usableConnections() : 1);
    }

    /** Follows redirects only for robots.txt and the like. A page's redirect goes back to the frontier. */
    public FetchResponse fetch(FetchRequest request) {
        FetchResponse first = fetch(request, request.url());
        FetchResponse response = first;
        WebUrl url = request.url();
        for (int hop = 0;
                hop < SITE_FILE_HOPS
                        && request.purpose().isSiteFile()
                        && response.redirect(url).isPresent();
                hop++) {
            long wait = RetryAfter.millis(response::header, Instant.now());
            if (wait > WHOLE_REQUEST.toMillis()) {
                // Too long for a thread to wait. This has the site pause, and ask again from the start.
                return new FetchResponse(503, response.headers(), response.body(), first.ips(), false, null);
            }
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(wait));
            url = response.redirect(url).orElseThrow();
            response = fetch(request, url);
        }
        return new FetchResponse(
                response.status(),
                response.headers(),
                response.body(),
                first.ips(),
                response.newCookies(),
                response.error(),
                response.bytes());
    }

    private FetchResponse fetch(FetchRequest request, WebUrl url) {
        List<String> ips = List.of();
        try {
            ips = guardedAddresses(url);
            Call call = clients.get(Math.floorMod(url.host().hashCode(), clients.size()))
                    .newCall(httpRequest(request, url));

            String address = ips.isEmpty() ? url.host() : ips.get(0);
            Semaphore server = servers.get(address);
            if (scheduled
                    && request.id() != FetchRequest.UNSCHEDULED
                    && !ips.isEmpty()
                    && request.purpose() == Purpose.ROBOTS
                    && url.equals(request.url())
                    && server.getQueueLength() >= LONGEST_ADDRESS_QUEUE) {
                // Thousands of new sites may turn out to share it, and must not each hold a connection while they wait.
                return FetchResponse.failed(Reason.ADDRESS_BUSY, ips);
            }
            server.acquireUninterruptibly();
            rate.awaitTurn(address);
            try (okhttp3.Response answer = call.execute()) {
                boolean newCookies = cookies.keep(url.site(), call.request().url(), answer.headers());
                return reader.read(request, call, answer, ips, newCookies);
            } finally {
                server.release();
            }
        } catch (IOException | IllegalArgumentException | IllegalStateException e) {
            return FetchResponse.failed(FetchErrors.of(e, proxy != null), ips);
        }
    }

    /** OkHttp does not show an address literal to its resolver, nor any host when it has a proxy. */
    private List<String> guardedAddresses(WebUrl url) throws UnknownHostException {
        List<InetAddress> addresses =
                proxy != null ? resolver.lookupBehindProxy(url.host()) : resolver.lookup(url.host());
        return List.copyOf(Lists.transform(addresses, InetAddress::getHostAddress));
    }

    private byte[] certificate(OkHttpClient plain, WebUrl start) throws IOException {
        WebUrl url = start;
        for (int hop = 0; hop <= SITE_FILE_HOPS; hop++) {
            guardedAddresses(url);
            Call call = plain.newCall(new okhttp3.Request.Builder()
                    .url(url.written())
                    .header("User-Agent", userAgent)
                    .build());
            try (okhttp3.Response answer = call.execute()) {
                if (answer.isSuccessful()) {
                    return answer.body().byteStream().readNBytes(CERTIFICATE_BYTES);
                }
                url = Optional.ofNullable(answer.header("Location"))
                        .flatMap(url::resolve)
                        .orElseThrow(() -> new IOException("No certificate at " + start));
            }
        }
        throw new IOException("Too many redirects from " + start);
    }

    private okhttp3.Request httpRequest(FetchRequest request, WebUrl url) {
        okhttp3.Headers.Builder headers = new okhttp3.Headers.Builder()
                .add("User-Agent", userAgent)
                .add("Accept", "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8")
                .add("Accept-Encoding", ContentDecoder.ACCEPTED)
                .add("Accept-Language", acceptLanguage);
        HttpUrl address = url.toHttpUrl();
        String cookie = cookies.header(url.site(), address);
        if (!cookie.isEmpty()) {
            headers.addUnsafeNonAscii("Cookie", cookie);
        }
        if (request.etag() != null) {
            headers.addUnsafeNonAscii("If-None-Match", request.etag());
        }
        if (request.lastModified() != null) {
            headers.addUnsafeNonAscii("If-Modified-Since", request.lastModified());
        }
        okhttp3.Request.Builder builder = new okhttp3.Request.Builder().url(address);
        FetchRequest.Scripted scripted = request.scripted();
        if (scripted != null) {
            scripted.headers().forEach((name, value) -> headers.removeAll(name).addUnsafeNonAscii(name, value));
            builder.method(
                    scripted.method(),
                    scripted.method().equals("POST") ? okhttp3.RequestBody.create(scripted.body(), null) : null);
        }
        return builder.headers(headers.build()).build();
    }

    /** A client for servers of archives, with a crawl's proxy and user agent. */
    public static Downloader downloads(CrawlSettings settings, Duration pause, Consumer<String> say) {
        Fetcher fetcher = new Fetcher(settings, "*");
        OkHttpClient.Builder client = fetcher.client.newBuilder();
        client.networkInterceptors().clear();
        if (fetcher.proxy != null) {
            fetcher.proxy.configure(client);
        }
        client.addInterceptor(chain -> chain.proceed(chain.request()
                .newBuilder()
                .header("User-Agent", fetcher.userAgent)
                .build()));
        return new Downloader(client, new AddressGuard(settings.allowNetwork()), pause, say);
    }

    @Override
    public void close() {
        client.dispatcher().cancelAll();
        clients.forEach(one -> one.connectionPool().evictAll());
        client.connectionPool().evictAll();
    }
}
