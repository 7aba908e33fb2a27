package org.langcrawl.topology.crawl;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.langcrawl.filters.page.Analysis;
import org.langcrawl.filters.rights.Directives;
import org.langcrawl.filters.url.WebUrl;

/** What came of a {@link Request}, with the addresses of its host and the country of the first. */
public record Outcome(
        long request, List<String> ips, @Nullable String country, Result result) {
    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "result")
    @JsonSubTypes({
        @JsonSubTypes.Type(Read.class),
        @JsonSubTypes.Type(Listing.class),
        @JsonSubTypes.Type(Text.class),
        @JsonSubTypes.Type(Unchanged.class),
        @JsonSubTypes.Type(Redirect.class),
        @JsonSubTypes.Type(Unusable.class),
        @JsonSubTypes.Type(HttpError.class),
        @JsonSubTypes.Type(NoAnswer.class),
        @JsonSubTypes.Type(Refused.class)
    })
    public sealed interface Result {
        /** The wait that the server named, or 0. */
        default long retryAfterMillis() {
            return 0;
        }

        /** Whether it changed the cookies that its site is sent. */
        default boolean newCookies() {
            return false;
        }
    }

    public record Validators(
            @Nullable String etag, @Nullable String lastModified) {}

    public record Read(Analysis.Parsed parsed, Validators validators, boolean newCookies) implements Result {}

    /** A sitemap or feed: the pages it lists, and further sitemaps. */
    public record Listing(
            @JsonSerialize(contentUsing = WebUrl.AsWritten.class)
            List<WebUrl> pages,

            @JsonSerialize(contentUsing = WebUrl.AsWritten.class)
            List<WebUrl> listings,

            Validators validators)
            implements Result {
        /** The sitemap protocol's limit. The rest is not read. */
        public static final int MAX_URLS = 50_000;
    }

    /** The body of a robots.txt or another site file, which is {@code cut} if it filled the limit on size. */
    public record Text(String body, boolean cut) implements Result {}

    /** A 304, with what its headers ask. */
    public record Unchanged(Directives directives) implements Result {}

    public record Redirect(
            @JsonSerialize(using = WebUrl.AsWritten.class) WebUrl target,
            boolean permanent,
            boolean newCookies,
            long retryAfterMillis)
            implements Result {}

    /** The server answered, but with nothing that we can read. Asking again would not help. */
    public record Unusable(String cause) implements Result {}

    /** A status of 400 or more. {@code retryAfterMillis} is 0 when the server named no wait. */
    public record HttpError(int status, long retryAfterMillis) implements Result {
        boolean asksForPause() {
            return status == 429 || status == 503;
        }

        boolean mayPass() {
            return status >= 500 || status == 429 || status == 408;
        }
    }

    /** No answer that counts. Asking again may bring one. */
    public record NoAnswer(String cause) implements Result {
        static final String CHALLENGE = "bot_challenge";

        /** Whether the server itself was heard from, so that the network is up. */
        boolean heard() {
            return List.of(CHALLENGE, "bad_encoding", "tls_untrusted", "tls_expired", "tls_wrong_name")
                    .contains(cause);
        }

        /** Whether it can be one page's fault, on a site that works. */
        boolean mayBeThePage() {
            return List.of("timeout", "connection_closed", "bad_response", "bad_encoding")
                    .contains(cause);
        }
    }

    /** The address guard stopped the request. */
    public record Refused() implements Result {}
}
