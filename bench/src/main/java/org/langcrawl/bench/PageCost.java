package org.langcrawl.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.reflect.Reflection;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jsoup.nodes.Document;
import org.langcrawl.archive.ArchiveFiles;
import org.langcrawl.archive.ArchiveReader;
import org.langcrawl.archive.ArchivedCapture;
import org.langcrawl.archive.RecordPosition;
import org.langcrawl.archive.SeekableBytes;
import org.langcrawl.engine.Simulation;
import org.langcrawl.engine.fetch.FetchOutcome;
import org.langcrawl.engine.fetch.FetchRequest;
import org.langcrawl.engine.fetch.FetchResponse;
import org.langcrawl.engine.fetch.ResponseParser;
import org.langcrawl.engine.settings.CrawlSettings;
import org.langcrawl.language.Detector;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.parse.Capture;
import org.langcrawl.parse.HtmlParser;
import org.langcrawl.parse.structured.StructuredData;
import org.langcrawl.parse.text.MainText;
import org.langcrawl.parse.text.ScannedPage;
import org.langcrawl.seeds.SeedList;
import org.langcrawl.store.Store;

/**
 * Prints what each stage costs for a page. It crawls the pages of some WARC files again, breadth-first, with a crawl
 * folder's settings and the real analysis, task and embedded store, but with no Storm and no traffic.
 */
public final class PageCost {
    private static final long LATENCY_MILLIS = 60;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    /** The parts of the analysis are timed apart on one page in so many. */
    private static final int SAMPLED = 10;

    private final Map<String, Capture> captures = new HashMap<>();
    private final Map<String, Long> nanos = new LinkedHashMap<>();
    private final CrawlSettings settings;
    private final ResponseParser parser;
    private final Detector detector;
    private final LanguageProfile target;
    private long pages;

    private PageCost(CrawlSettings settings) throws IOException {
        this.settings = settings;
        parser = new ResponseParser(settings);
        detector = settings.loadDetector();
        target = LanguageProfile.of(settings.lang());
    }

    public static void main(String[] arguments) throws IOException {
        if (arguments.length != 3) {
            System.err.println("Usage: bench/run PageCost CRAWL_FOLDER WARC_FOLDER MAX_PAGES");
            System.exit(2);
        }
        PageCost cost = new PageCost(Bench.settings(Path.of(arguments[0]))
                .with("frontier", "breadth-first")
                .with("delay", 0)
                .with("geoip", null));
        cost.load(arguments[1], Integer.parseInt(arguments[2]));
        Bench.withStore(cost::run);
    }

    private void load(String warcs, int most) throws IOException {
        for (String file : ArchiveFiles.expand(List.of(warcs), null)) {
            try (ArchiveReader reader = new ArchiveReader(SeekableBytes.of(Path.of(file)), new RecordPosition(0, 0))) {
                while (captures.size() < most) {
                    ArchiveReader.Entry<Optional<ArchivedCapture>> entry = reader.next(
                                    record -> ArchivedCapture.of(record, file))
                            .orElse(null);
                    if (entry == null) {
                        break;
                    } else if (entry instanceof ArchiveReader.Whole<Optional<ArchivedCapture>> whole) {
                        whole.value()
                                .filter(found -> found.unread() == null)
                                .ifPresent(found -> captures.put(found.capture().url(), found.capture()));
                    }
                }
            }
        }
    }

    private void run(Store store) throws IOException {
        SeedList.parse("the archive", List.copyOf(captures.keySet())).sendTo(store);
        Bench.begin(store, settings, "cost", Integer.MAX_VALUE);
        long start = THREADS.getCurrentThreadCpuTime();
        new Simulation(timed(store), settings.with("max_depth", 100), 0)
                .run(this::answer, LATENCY_MILLIS, Duration.ofDays(365));
        long rest = THREADS.getCurrentThreadCpuTime()
                - start
                - nanos.values().stream().mapToLong(Long::longValue).sum();
        nanos.put("scheduling, links and the corpus", rest);
        System.out.printf(Locale.ROOT, "%,d pages. Microseconds of CPU for each:%n", pages);
        nanos.forEach((stage, total) -> System.out.printf(
                Locale.ROOT, "%7d  %s%n", total * (stage.startsWith(" ") ? SAMPLED : 1) / 1000 / pages, stage));
    }

    private FetchOutcome answer(FetchRequest request) {
        Capture capture = captures.get(request.url().toString());
        if (capture == null) {
            return new FetchOutcome(request.id(), List.of(), null, new FetchOutcome.HttpError(404, 0), 0);
        }
        FetchResponse response =
                new FetchResponse(capture.status(), capture.headers(), capture.body(), List.of(), false, null);
        FetchOutcome outcome = time("analysis", () -> parser.parse(request, response, Instant.EPOCH));
        if (outcome.result() instanceof FetchOutcome.Parsed read && pages++ % SAMPLED == 0) {
            if (settings.lean()) {
                time("  of which scanning", () -> new ScannedPage(capture.body(), capture.body().length, UTF_8));
                if (read.parsed().page().sentences().isEmpty()) {
                    return outcome;
                }
            }
            time("  of which HTML parsing", () -> document(capture)).ifPresent(document -> {
                MainText main = time("  of which main text", () -> MainText.of(document));
                time("  of which detection", () -> detector.label(main.lines(), target));
                time("  of which structured data", () -> StructuredData.of(document));
            });
        }
        return outcome;
    }

    private static Optional<Document> document(Capture capture) {
        try {
            return HtmlParser.of(capture);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private <T> T time(String stage, Supplier<T> work) {
        long start = THREADS.getCurrentThreadCpuTime();
        T result = work.get();
        nanos.merge(stage, THREADS.getCurrentThreadCpuTime() - start, Long::sum);
        return result;
    }

    /** The store, with its look-ups and commits timed. */
    private Store timed(Store store) {
        return Reflection.newProxy(Store.class, (proxy, method, arguments) -> switch (method.getName()) {
            case "writer" ->
                (Store.Writer) batch -> time("commits", () -> {
                    store.write(batch);
                    return batch;
                });
            case "get", "first" -> time("look-ups in the store", () -> invoke(store, method, arguments));
            default -> method.invoke(store, arguments);
        });
    }

    private static Object invoke(Store store, Method method, Object[] arguments) {
        try {
            return method.invoke(store, arguments);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("The store failed", e);
        }
    }
}
