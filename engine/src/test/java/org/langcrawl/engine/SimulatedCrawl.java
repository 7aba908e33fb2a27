package org.langcrawl.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.langcrawl.archive.write.WarcFolder;
import org.langcrawl.common.Json;
import org.langcrawl.engine.fetch.FetchOutcome;
import org.langcrawl.engine.fetch.FetchRequest;
import org.langcrawl.engine.fetch.FetchResponse;
import org.langcrawl.engine.fetch.Fetcher;
import org.langcrawl.engine.fetch.ResponseParser;
import org.langcrawl.engine.fetch.WarcRecorder;
import org.langcrawl.engine.settings.CrawlOption;
import org.langcrawl.engine.settings.CrawlOptions;
import org.langcrawl.engine.settings.CrawlSettings;
import org.langcrawl.engine.settings.SettingsResolver;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.report.CrawlStatus;
import org.langcrawl.report.UrlExplanation;
import org.langcrawl.report.export.ExportFilter;
import org.langcrawl.report.export.ExportFormat;
import org.langcrawl.report.export.ExportJob;
import org.langcrawl.report.export.ExportKind;
import org.langcrawl.report.export.LicenseFilter;
import org.langcrawl.seeds.SeedList;
import org.langcrawl.store.Batch;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;
import org.langcrawl.store.elasticsearch.ElasticsearchStore;
import org.langcrawl.store.elasticsearch.RetryPolicy;
import org.langcrawl.store.records.CrawlState;
import org.langcrawl.store.records.InboxMessage;
import org.langcrawl.store.records.Run;
import org.langcrawl.store.records.Takedown;
import org.langcrawl.store.records.TaskCommand;
import org.langcrawl.store.records.TaskCommand.Action;
import org.langcrawl.store.records.TaskCommand.SiteDecision;
import org.langcrawl.store.records.TaskState;
import org.langcrawl.store.sqlite.SqliteStore;
import org.langcrawl.testing.JsonLines;
import org.langcrawl.testing.LocalWeb;
import org.langcrawl.testing.Words;
import org.langcrawl.url.WebUrl;
import org.langcrawl.url.filter.UrlScope;

/**
 * A base for tests of a crawl's behaviour. Everything is real but Storm and the clock: options, HTTP, analysis, tasks
 * and store. Hours of waiting take no time.
 */
public abstract class SimulatedCrawl {
    public static final long LATENCY = 20;
    public static final List<Object> CONTINUOUS = List.of("--continuous", "--revisit", "10s", "--delay", 0.1);

    public final LocalWeb web = new LocalWeb();

    @TempDir
    public Path scratch;

    /** How many tasks share the next run. */
    public int tasks = 1;

    /** Where the crawl is kept, if not in its folder. */
    public List<String> storeOptions = List.of();

    /** The network that the next run may fetch from. */
    public String allowed = "127.0.0.0/8";

    /** Stands between the next run's tasks and the web, as a worker's browsers do. */
    public UnaryOperator<Function<FetchRequest, FetchOutcome>> aroundNetwork = UnaryOperator.identity();

    private long now = System.currentTimeMillis() - Duration.ofDays(1000).toMillis();
    private String folderName = "crawl";
    protected Store store;
    protected CrawlSettings settings;
    protected boolean running;
    private Simulation simulation;
    private Function<FetchRequest, FetchOutcome> network;

    @AfterEach
    public void closeAll() throws IOException {
        kill();
        web.close();
        if (store != null) {
            store.close();
        }
    }

    public Path folder() {
        return scratch.resolve(folderName);
    }

    /** Turns to another crawl on the same web and clock. */
    public void useFolder(String name) throws IOException {
        kill();
        if (store != null) {
            store.close();
        }
        store = null;
        folderName = name;
    }

    public void renameFolder(String name) throws IOException {
        store.close();
        store = null;
        Files.move(folder(), scratch.resolve(name));
        folderName = name;
    }

    public Path file(String name, String... lines) throws IOException {
        return Files.write(scratch.resolve(name), List.of(lines));
    }

    /** Crawls for Māori to the end, and returns why it ended. Seeds are separated by spaces. */
    public Run.Ending crawl(String seeds, Object... options) throws IOException {
        start(seeds, options);
        assertThat(proceed(Duration.ofHours(1))).as("the crawl ends").isTrue();
        return store.get(Tables.RUN, Run.LATEST).orElseThrow().ending();
    }

    /** Begins a run. One that is under way is abandoned, as if it were killed. */
    public void start(String seeds, Object... options) throws IOException {
        CrawlOptions given = parse(Words.of("--lang", "mri", web.options(allowed), storeOptions, Words.of(options)));
        List<SeedList> lists = seeds.isEmpty()
                ? List.of()
                : List.of(SeedList.parse("seeds", Splitter.on(' ').splitToList(seeds)));
        settings = begin(given, lists);
        running = true;
        Fetcher fetcher = new Fetcher(settings, LanguageProfile.of("mri").acceptLanguage());
        ResponseParser parser = new ResponseParser(settings);
        simulation = new Simulation(store, settings, now);
        web.clock = simulation::now;
        WarcRecorder recorder = settings.warc()
                ? new WarcRecorder(
                        settings,
                        new WarcFolder(
                                settings.warcDir() == null ? folder().resolve("warc") : Path.of(settings.warcDir())))
                : null;
        network = request -> {
            FetchResponse response = fetcher.fetch(request);
            Instant at = Instant.ofEpochMilli(simulation.now());
            FetchOutcome outcome = parser.parse(request, response, at);
            try {
                return recorder == null
                        ? outcome
                        : recorder.record(request, response, outcome, at).orElseThrow();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }

    /** Opens {@link #store} if it is not open, stores the seeds and a new run there, and returns the run's settings. */
    public CrawlSettings begin(CrawlOptions given, List<SeedList> seeds) throws IOException {
        CrawlSettings next = SettingsResolver.resolve(given, Optional.ofNullable(settings));
        store = store == null ? createStore(next) : store;
        store.recover();
        seeds.forEach(list -> list.sendTo(store));
        String lists = next.listsDigest();
        if (TaskState.all(store).isEmpty()) {
            CrawlState.update(store, state -> state.migrated("default").withLists(lists));
        } else if (!CrawlState.of(store).lists().equals(lists)) {
            MaintenanceRun.execute(store, next);
        }
        Long maxPages = given.get(CrawlOption.MAX_PAGES, Long.class).orElse(null);
        Run run = new Run(
                UUID.randomUUID().toString(),
                next.lang(),
                Instant.now(),
                tasks,
                maxPages,
                null,
                0,
                null,
                given.get(CrawlOption.REFRESH, Boolean.class).orElse(false));
        store.update(Tables.RUN, Run.LATEST, previous -> run);
        return next;
    }

    private Store createStore(CrawlSettings first) throws IOException {
        Files.createDirectories(folder());
        if (first.address().isEmpty()) {
            return new SqliteStore(folder().resolve("crawl.db"));
        }
        ElasticsearchStore.create(first.address().get(), first.lang(), Map.of());
        return new ElasticsearchStore(first.address().get(), first.lang(), Map.of(), RetryPolicy.BRIEF);
    }

    /** Reads options that are written as on a command line. */
    private static CrawlOptions parse(List<String> words) {
        Map<CrawlOption, Object> values = new HashMap<>();
        ListMultimap<CrawlOption, String> lists = ArrayListMultimap.create();
        Map<String, String> addresses = new HashMap<>();
        for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
            String word = rest.next();
            CrawlOption option =
                    CrawlOption.named(word.replaceFirst("^--(no-)?", "")).orElseThrow();
            values.put(
                    option,
                    switch (option.kind()) {
                        case SWITCH, FLAG -> !word.startsWith("--no-");
                        case FILES, LIST -> {
                            lists.put(option, rest.next());
                            yield lists.get(option);
                        }
                        case PAIRS -> {
                            addresses.putAll(
                                    Splitter.on(',').withKeyValueSeparator('=').split(rest.next()));
                            yield addresses;
                        }
                        default -> rest.next();
                    });
        }
        CrawlOptions options = CrawlOptions.NONE;
        for (Map.Entry<CrawlOption, Object> value : values.entrySet()) {
            options = options.with(value.getKey(), value.getValue());
        }
        return options;
    }

    /** Lets time pass, and returns whether the run has ended. */
    public boolean proceed(Duration time) throws IOException {
        boolean ended = simulation.run(aroundNetwork.apply(network), LATENCY, time);
        now = simulation.now();
        if (ended) {
            kill();
        }
        return ended;
    }

    /** Lets time pass with no crawl running, which costs nothing to simulate. */
    public void sleep(Duration time) throws IOException {
        kill();
        now += time.toMillis();
    }

    /** Abandons the run under way, with whatever it has not committed. */
    public void kill() throws IOException {
        running = false;
    }

    /** The time on the simulated clock. */
    public Instant now() {
        return Instant.ofEpochMilli(now);
    }

    public Store store() {
        return store;
    }

    public void addSeed(String url) {
        SeedList.parse("seeds", List.of(url)).sendTo(store);
    }

    /** Carries out a decision about a site of a crawl that is not running. */
    public void decide(Action action, String site) throws IOException {
        maintain(
                new Batch(),
                List.of(InboxMessage.to(site, new SiteDecision(site, action, null), System.currentTimeMillis())));
    }

    /** Takes pages down from a crawl that is not running. */
    public void forget(String pages) throws IOException {
        UrlScope scope = UrlScope.of(pages);
        Batch batch = new Batch();
        batch.put(Tables.TAKEDOWNS, new Takedown(scope, Instant.now(), null, 0, true, true));
        maintain(batch, InboxMessage.of(new TaskCommand.Forget(scope), System.currentTimeMillis()));
    }

    private void maintain(Batch batch, List<InboxMessage> messages) throws IOException {
        assertThat(running).as("a run is under way").isFalse();
        messages.forEach(message -> batch.put(Tables.INBOX, message));
        store.write(batch);
        MaintenanceRun.execute(store, settings);
    }

    public List<String> corpus() {
        return export("corpus").field("url");
    }

    public JsonLines export(String what, Object... options) {
        List<String> flags = Words.of(options);
        assertThat(flags).isSubsetOf("--live", "--whole-pages");
        ExportFilter filter = new ExportFilter(
                null,
                null,
                List.of(),
                Set.of(),
                flags.contains("--live"),
                flags.contains("--whole-pages"),
                null,
                0,
                LicenseFilter.ANY,
                page -> false);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            new ExportJob(
                            ExportKind.valueOf(what.toUpperCase(Locale.ROOT)),
                            ExportFormat.JSONL,
                            filter,
                            false,
                            null,
                            List.of())
                    .write(store, LanguageProfile.of(settings.lang()), out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return () -> out.toString(UTF_8);
    }

    public JsonNode status() {
        return Json.MAPPER.valueToTree(CrawlStatus.of(store, settings.lang(), running));
    }

    public JsonNode site(String site) {
        return record("sites", "site", site);
    }

    public JsonNode page(String url) {
        return record("pages", "url", url);
    }

    public JsonNode why(String url) {
        return Json.MAPPER.valueToTree(
                UrlExplanation.of(store, WebUrl.typed(url).orElseThrow()));
    }

    private JsonNode record(String what, String field, String value) {
        return export(what).records().stream()
                .filter(record -> record.get(field).asText().equals(value))
                .findFirst()
                .orElseThrow();
    }

    public void assertTroubled(String site, String reason, int queued) {
        JsonNode troubled = status().at("/troubled/0");
        assertThat(troubled.get("site").asText()).isEqualTo(site);
        assertThat(troubled.get("state_reason").asText()).isEqualTo(reason);
        assertThat(troubled.get("queued").asInt()).isEqualTo(queued);
    }

    public void assertTotalsMatchPages() {
        List<JsonNode> pages = export("pages").records();
        JsonNode status = status();
        for (String total : List.of(
                "pages",
                "pages_in_target",
                "pages_containing_target",
                "pages_gone",
                "pages_in_corpus",
                "new_sentences",
                "target_bytes",
                "set_aside")) {
            assertThat(status.get(total).asLong())
                    .as(total)
                    .isEqualTo(export("sites").records().stream()
                            .filter(site -> !total.contains("target")
                                    || !site.get("misdetected").asBoolean())
                            .mapToLong(site -> site.get(total).asLong())
                            .sum());
        }
        for (JsonNode site : export("sites").records()) {
            List<JsonNode> own = pages.stream()
                    .filter(page -> page.get("site").equals(site.get("site")))
                    .toList();
            assertThat(site.get("pages").asInt()).isEqualTo(own.size());
            assertThat(site.get("pages_in_target").asLong())
                    .isEqualTo(own.stream()
                            .filter(page -> page.get("in_target").asBoolean())
                            .count());
            assertThat(site.get("target_bytes").asLong())
                    .isEqualTo(own.stream()
                            .mapToLong(page -> page.get("target_bytes").asLong())
                            .sum());
        }
    }
}
