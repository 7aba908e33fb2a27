package org.langcrawl.frontier;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.langcrawl.filters.url.WebUrl;

/**
 * A URL that the crawl has met, and its fate so far.
 *
 * @param rank its place in the order of discovery
 * @param attempts requests for it that have failed
 * @param redirects hops that led to it
 */
public record CrawlUrl(
        @JsonSerialize(using = WebUrl.AsWritten.class) WebUrl url,
        Discovery discovery,
        Fate fate,
        long rank,
        int attempts,
        int redirects,
        @Nullable Revisit revisit) {
    /**
     * The best link to a URL.
     *
     * @param depth links from a seed or from the site's first page
     * @param orHttp whether it was given without a scheme, so that http may be tried after https
     */
    public record Discovery(
            LinkKind kind, int depth, @Nullable String referrer, boolean orHttp) {
        public Discovery(LinkKind kind, int depth, @Nullable String referrer) {
            this(kind, depth, referrer, false);
        }
    }

    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "state")
    @JsonSubTypes({
        @JsonSubTypes.Type(value = Queued.class, name = "queued"),
        @JsonSubTypes.Type(value = Held.class, name = "held"),
        @JsonSubTypes.Type(value = Fetched.class, name = "fetched"),
        @JsonSubTypes.Type(value = Dropped.class, name = "dropped")
    })
    public sealed interface Fate {}

    /** Waiting in the section with this shape. */
    public record Queued(String shape) implements Fate {}

    /** Kept out of the queue by something that may change. */
    public record Held(String cause) implements Fate {}

    /** Answered with content, which brought this much new target text, from 0 to 1. */
    public record Fetched(double gain) implements Fate {}

    public record Dropped(String cause, @Nullable String detail) implements Fate {}

    /** A URL that is yet to be admitted. */
    public static CrawlUrl met(WebUrl url, Discovery discovery, int redirects) {
        return new CrawlUrl(url, discovery, new Held("new"), 0, 0, redirects, null);
    }

    public LinkKind kind() {
        return discovery.kind();
    }

    /** The name of the lane it waits in, if it is queued. */
    public Optional<String> lane() {
        return fate instanceof Queued queued
                ? Optional.of(Lane.name(url.site(), queued.shape(), kind()))
                : Optional.empty();
    }

    public CrawlUrl with(Fate next) {
        return new CrawlUrl(url, discovery, next, rank, attempts, redirects, revisit);
    }

    public CrawlUrl with(Discovery better) {
        return new CrawlUrl(url, better, fate, rank, attempts, redirects, revisit);
    }

    public CrawlUrl withRevisit(@Nullable Revisit next) {
        return new CrawlUrl(url, discovery, fate, rank, 0, 0, next);
    }

    /** This new sighting of a URL, with what was known of its content. */
    public CrawlUrl inheriting(CrawlUrl known) {
        return new CrawlUrl(url, discovery, fate, rank, attempts, redirects, known.revisit);
    }

    public CrawlUrl failedOnce() {
        return new CrawlUrl(url, discovery, fate, rank, attempts + 1, redirects, revisit);
    }

    /** The same page under another of its spellings. */
    public CrawlUrl spelt(WebUrl spelling) {
        return new CrawlUrl(spelling, discovery, fate, rank, attempts, redirects, revisit);
    }

    public CrawlUrl afterRedirects(int hops) {
        return new CrawlUrl(url, discovery, fate, rank, attempts, hops, revisit);
    }

    CrawlUrl queued(String shape, long place) {
        return new CrawlUrl(url, discovery, new Queued(shape), place, attempts, redirects, revisit);
    }
}
