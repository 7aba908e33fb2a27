package org.langcrawl.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import opennlp.tools.langdetect.LanguageDetectorME;
import opennlp.tools.langdetect.LanguageDetectorModel;
import org.langcrawl.language.Detector;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/** The time to detect one sentence, beside OpenNLP's stock detector, and the time to load the model. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 5, time = 2)
@Measurement(iterations = 5, time = 2)
@Fork(1)
public class DetectorBenchmark {
    private static final int PAGES = 400;
    private static final int PAGE = 25;

    /** Pages of consecutive lines, each from a random file of a zip that has one text file a language. */
    @State(Scope.Benchmark)
    public static class Text {
        @Param("lid-dev.zip")
        public String text = "";

        final List<List<String>> pages = new ArrayList<>();
        final List<String> sentences = new ArrayList<>();
        final List<String> shuffled = new ArrayList<>();

        @Setup
        public void read() throws IOException {
            Random random = new Random(1);
            try (ZipFile zip = new ZipFile(text)) {
                List<? extends ZipEntry> files =
                        zip.stream().filter(entry -> !entry.isDirectory()).toList();
                while (pages.size() < PAGES) {
                    byte[] file = zip.getInputStream(files.get(random.nextInt(files.size())))
                            .readAllBytes();
                    List<String> lines = new String(file, UTF_8).lines().toList();
                    int start = random.nextInt(lines.size() - PAGE + 1);
                    pages.add(List.copyOf(lines.subList(start, start + PAGE)));
                }
            }
            pages.forEach(sentences::addAll);
            shuffled.addAll(sentences);
            Collections.shuffle(shuffled, random);
        }
    }

    @State(Scope.Benchmark)
    public static class Ours {
        final Detector detector;

        public Ours() {
            try {
                detector = Detector.load(null);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    @State(Scope.Benchmark)
    public static class Stock {
        final LanguageDetectorME detector;

        public Stock() {
            try (InputStream in = LanguageDetectorME.class.getResourceAsStream("/langdetect-183.bin")) {
                detector = new LanguageDetectorME(new LanguageDetectorModel(in));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    @Benchmark
    @OperationsPerInvocation(PAGES * PAGE)
    public void stock(Stock stock, Text text, Blackhole sink) {
        text.sentences.forEach(sentence -> sink.consume(stock.detector.predictLanguage(sentence)));
    }

    @Benchmark
    @OperationsPerInvocation(PAGES * PAGE)
    public void guess(Ours ours, Text text, Blackhole sink) {
        text.sentences.forEach(sentence -> sink.consume(ours.detector.guess(sentence)));
    }

    /** The worst case for the processor's caches: another language every sentence. */
    @Benchmark
    @OperationsPerInvocation(PAGES * PAGE)
    public void guessShuffled(Ours ours, Text text, Blackhole sink) {
        text.shuffled.forEach(sentence -> sink.consume(ours.detector.guess(sentence)));
    }

    /** With sentence splitting and context, as in a crawl. */
    @Benchmark
    @OperationsPerInvocation(PAGES * PAGE)
    public void label(Ours ours, Text text, Blackhole sink) {
        text.pages.forEach(page -> sink.consume(ours.detector.label(page)));
    }

    /** From a cold JVM to the first answer. */
    @Benchmark
    @BenchmarkMode(Mode.SingleShotTime)
    @OutputTimeUnit(TimeUnit.MILLISECONDS)
    @Warmup(iterations = 0)
    @Measurement(iterations = 1)
    @Fork(5)
    public Object load() throws IOException {
        return Detector.load(null).guess("The first sentence of the first page.");
    }
}
