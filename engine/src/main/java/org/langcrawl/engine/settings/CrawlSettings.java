package org.langcrawl.engine.settings;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.management.UnixOperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.Json;
import org.langcrawl.common.TextFormat;
import org.langcrawl.engine.filter.FilterFiles;
import org.langcrawl.frontier.FrontierPolicy;
import org.langcrawl.language.Correction;
import org.langcrawl.language.Detector;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.store.elasticsearch.ElasticsearchAddress;
import org.langcrawl.url.filter.UserLists;

/**
 * Everything that a crawl folder remembers. conf/crawl.yaml explains each setting.
 *
 * @param delay seconds between the end of a host's answer and the next request to it
 * @param resolve addresses to use for these host names, in place of DNS
 * @param revisit the first wait before a productive page is asked for again
 * @param warcSize megabytes
 * @param corrections the folder's file of what a speaker has taught the model, which need not exist; it is no option
 */
public record CrawlSettings(
        String lang,
        FrontierPolicy.Order frontier,
        Scope scope,
        int maxDepth,
        @Nullable Long maxPagesPerSite,
        int giveUpAfter,
        double delay,
        int connections,
        @Nullable String maxBandwidth,
        boolean lean,
        boolean render,
        @Nullable String browser,
        @Nullable String contact,
        @Nullable String proxy,
        boolean proxyResolves,
        List<String> allowNetwork,
        Map<String, String> resolve,
        List<String> block,
        List<String> grey,
        List<String> allow,
        @Nullable String geoip,
        boolean offline,
        @Nullable String model,
        @Nullable String sentenceModel,
        boolean continuous,
        Duration revisit,
        boolean warc,
        @Nullable String warcDir,
        int warcSize,
        @Nullable String elasticsearch,
        @Nullable String indexPrefix,
        @Nullable String elasticsearchCa,
        @Nullable String urlFilters,
        @Nullable String jsoupFilters,
        @Nullable String parseFilters,
        @Nullable String filterDir,
        @Nullable String search,
        @Nullable String parallel,
        @Nullable String corrections) {

    private static final int REQUESTS_PER_ADDRESS_SECOND = 10;
    private static final int FILES_PER_REQUEST = 3;
    private static final int OTHER_FILES = 400;

    public enum Scope {
        @JsonProperty("web")
        WEB,
        @JsonProperty("seeds")
        SEEDS
    }

    /** The language whose counterparts of target pages are fetched, if any. */
    public @Nullable LanguageProfile parallelLanguage() {
        return parallel == null ? null : LanguageProfile.one(parallel);
    }

    /** Where the crawl is kept, unless that is in its folder. */
    public Optional<ElasticsearchAddress> address() {
        return Optional.ofNullable(elasticsearch)
                .map(url -> new ElasticsearchAddress(url, requireNonNull(indexPrefix), elasticsearchCa));
    }

    /** {@code connections}, unless this process may open too few files: each request may need three, and there are others. */
    public int usableConnections() {
        long files = ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                ? unix.getMaxFileDescriptorCount()
                : Long.MAX_VALUE;
        return (int) Math.min(connections, Math.max(8, (files - OTHER_FILES) / FILES_PER_REQUEST));
    }

    /** What to tell the user if this process cannot use all of {@code connections}. */
    public Optional<String> openFilesWarning() {
        int usable = usableConnections();
        return usable == connections
                ? Optional.empty()
                : Optional.of(TextFormat.format(
                        "the limit on open files allows at most %,d requests in flight, not %,d."
                                + " Raise the hard limit (ulimit -Hn) to %d, or give --connections %d.",
                        usable, connections, FILES_PER_REQUEST * connections + OTHER_FILES, usable));
    }

    /** Infinite when there is no limit. */
    public double bytesPerSecond() {
        return maxBandwidth == null ? Double.POSITIVE_INFINITY : Bandwidths.parse(maxBandwidth);
    }

    public long delayMillis() {
        return (long) Math.ceil(delay * 1000);
    }

    /**
     * The least time between one worker's requests to one address. Workers do not know who else has sites there, so each
     * keeps to its share of ten requests a second. A delay under a second raises that rate in proportion.
     */
    public long addressGapMillis(int workers) {
        int share = Math.max(1, REQUESTS_PER_ADDRESS_SECOND / workers);
        // A tenth more, as requests do not all take equally long to arrive.
        return Math.min(1000, delayMillis()) * 11 / 10 / share;
    }

    /** These settings with one changed, by its name in JSON. */
    public CrawlSettings with(String name, @Nullable Object value) {
        ObjectNode tree = Json.MAPPER.valueToTree(this);
        return Json.MAPPER.convertValue(tree.set(name, Json.MAPPER.valueToTree(value)), CrawlSettings.class);
    }

    /** Finds another name for a file. */
    @FunctionalInterface
    public interface Relocation {
        String of(String file) throws IOException;
    }

    /** These settings with other names for the files that a crawl reads, except its models. */
    public CrawlSettings withInputs(Relocation relocation) throws IOException {
        ObjectNode tree = Json.MAPPER.valueToTree(this);
        for (String name :
                List.of("geoip", "elasticsearch_ca", "url_filters", "jsoup_filters", "parse_filters", "filter_dir")) {
            if (tree.hasNonNull(name)) {
                tree.put(name, relocation.of(tree.get(name).asText()));
            }
        }
        for (String name : List.of("block", "grey", "allow")) {
            JsonNode files = tree.get(name);
            ArrayNode moved = tree.putArray(name);
            for (JsonNode file : files) {
                moved.add(relocation.of(file.asText()));
            }
        }
        return Json.MAPPER.convertValue(tree, CrawlSettings.class);
    }

    public FilterFiles filterFiles() {
        return new FilterFiles(urlFilters, jsoupFilters, parseFilters, filterDir);
    }

    public UserLists loadLists() throws IOException {
        return UserLists.read(block, grey, allow);
    }

    public String listsDigest() throws IOException {
        return UserLists.digest(block, grey, allow);
    }

    public String modelDigest() throws IOException {
        return Detector.digest(path(model), path(sentenceModel)) + Correction.digest(loadCorrections());
    }

    private static @Nullable Path path(@Nullable String name) {
        return name == null ? null : Path.of(name);
    }

    public Detector loadDetector() throws IOException {
        return loadUncorrectedDetector().corrected(loadCorrections());
    }

    public List<Correction> loadCorrections() throws IOException {
        return corrections == null || !Files.exists(Path.of(corrections))
                ? List.of()
                : Json.MAPPER
                        .readerForListOf(Correction.class)
                        .readValue(Path.of(corrections).toFile());
    }

    public Detector loadUncorrectedDetector() throws IOException {
        return Detector.load(path(model), path(sentenceModel));
    }
}
