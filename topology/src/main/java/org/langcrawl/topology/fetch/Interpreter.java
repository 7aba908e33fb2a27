package org.langcrawl.topology.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.InetAddresses;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.langcrawl.filters.net.Countries;
import org.langcrawl.filters.page.Analysis;
import org.langcrawl.filters.page.Capture;
import org.langcrawl.filters.page.Page;
import org.langcrawl.filters.page.PageAnalyser;
import org.langcrawl.filters.rights.Directives;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.topology.crawl.CrawlSettings;
import org.langcrawl.topology.crawl.Outcome;
import org.langcrawl.topology.crawl.Outcome.Result;
import org.langcrawl.topology.crawl.Request;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads a {@link Response} into the {@link Outcome} that its task needs. This is where pages are analysed. Thread-safe. */
public final class Interpreter implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(Interpreter.class);

    private final LanguageProfile profile;
    private final PageAnalyser analyser;
    private final @Nullable Countries countries;

    public Interpreter(CrawlSettings settings) throws IOException {
        profile = LanguageProfile.of(settings.lang());
        analyser = new PageAnalyser(settings.loadDetector(), profile);
        countries = settings.geoip() == null ? null : Countries.open(Path.of(settings.geoip()));
    }

    public Outcome interpret(Request request, Response response, Instant now) {
        String country = null;
        Result result;
        try {
            country = country(response.ips());
            result = result(request, response, now);
        } catch (RuntimeException | StackOverflowError e) {
            // No page may stop the crawl.
            LOG.error("Could not read {}", request.url(), e);
            result = new Outcome.Unusable("unreadable");
        }
        return new Outcome(request.id(), response.ips(), country, result);
    }

    private @Nullable String country(List<String> ips) {
        return countries == null
                ? null
                : ips.stream()
                        .map(InetAddresses::forString)
                        .map(countries::of)
                        .flatMap(Optional::stream)
                        .findFirst()
                        .orElse(null);
    }

    private Result result(Request request, Response response, Instant now) {
        if (response.fault() != null) {
            return switch (response.fault()) {
                case NON_PUBLIC_ADDRESS -> new Outcome.Refused();
                case TOO_LARGE, CONTENT_TYPE ->
                    new Outcome.Unusable(response.fault().cause());
                default -> new Outcome.NoAnswer(response.fault().cause());
            };
        } else if (response.status() >= 400) {
            return new Outcome.HttpError(response.status(), RetryAfter.millis(response, now));
        } else if (response.status() == 304) {
            return new Outcome.Unchanged(Directives.of(response.headers(), List.of()));
        } else if (!Response.hasContent(response.status())) {
            return response.redirect(request.url())
                    .<Result>map(target -> new Outcome.Redirect(
                            target,
                            response.status() == 301 || response.status() == 308,
                            response.newCookies(),
                            RetryAfter.millis(response, now)))
                    .orElseGet(() -> new Outcome.Unusable("http_" + response.status()));
        }
        Outcome.Validators validators = new Outcome.Validators(
                response.header("etag").orElse(null),
                response.header("last-modified").orElse(null));
        if (request.purpose() == Request.Purpose.PAGE && Listings.isOne(response.body())) {
            return Listings.read(request.url(), response.body(), validators, profile);
        } else if (request.purpose() == Request.Purpose.PAGE
                && !PageAnalyser.reads(response.header("content-type").orElse(""))) {
            return new Outcome.Unusable(Response.Fault.CONTENT_TYPE.cause());
        }
        return switch (request.purpose()) {
            case PAGE ->
                page(
                        new Capture(
                                request.url().written(),
                                response.status(),
                                response.headers(),
                                response.body(),
                                now,
                                Page.CRAWLED),
                        validators,
                        response.newCookies());
            case LISTING -> Listings.read(request.url(), response.body(), validators, profile);
            case ROBOTS, TDMREP, LANGUAGE, PROBE ->
                new Outcome.Text(new String(response.body(), UTF_8), response.body().length == Fetcher.SITE_FILE_BYTES);
        };
    }

    private Result page(Capture capture, Outcome.Validators validators, boolean newCookies) {
        Analysis analysis = analyser.analyse(capture);
        if (analysis instanceof Analysis.Parsed parsed) {
            return new Outcome.Read(parsed, validators, newCookies);
        }
        return analysis instanceof Analysis.Refresh refresh
                ? new Outcome.Redirect(refresh.target(), false, newCookies, 0)
                : new Outcome.Unusable(((Analysis.Unreadable) analysis).cause());
    }

    @Override
    public void close() throws IOException {
        if (countries != null) {
            countries.close();
        }
    }
}
