package org.langcrawl.language;

import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import opennlp.tools.langdetect.Language;
import opennlp.tools.langdetect.LanguageDetector;
import opennlp.tools.sentdetect.SentenceDetector;
import opennlp.tools.util.Span;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.BadInputException;
import org.langcrawl.common.MemoCache;
import org.langcrawl.language.model.LanguageModel;
import org.langcrawl.language.model.LanguageScore;
import org.langcrawl.language.model.TrigramContrast;

/** Splits text into sentences and labels their languages, with our models or any of OpenNLP's. Thread-safe. */
public final class Detector {
    /** English leads its creoles by less, as does Spanish Galician. */
    private static final double LEAD_OF_THE_UNLIKE = 2.5;

    /** For each target, whether a label is that of a language unlike it. */
    private final Map<LanguageProfile, MemoCache<Boolean>> unlike = new ConcurrentHashMap<>();

    private final LanguageClassifier classifier;
    private final Supplier<? extends SentenceDetector> splitters;

    private Detector(LanguageClassifier classifier, Supplier<? extends SentenceDetector> splitters) {
        this.classifier = classifier;
        this.splitters = splitters;
    }

    /**
     * Puts a program's own OpenNLP components to work.
     *
     * @param languages thread-safe, with languages' codes or names as its labels, and the likeliest first
     * @param splitters asked for one for each page, since OpenNLP's are not thread-safe
     */
    public static Detector of(LanguageDetector languages, Supplier<? extends SentenceDetector> splitters) {
        return new Detector(new OpenNlpClassifier(languages), splitters);
    }

    /** As {@link #load(Path, Path)}, with our own sentence rules. */
    public static Detector load(@Nullable Path model) throws IOException {
        return load(model, null);
    }

    /**
     * Loads the models. For either, null or {@code default} means ours.
     *
     * @param model a file from {@code train}, an OpenNLP language model, or {@code opennlp} for OpenNLP's stock one
     * @param sentenceModel an OpenNLP sentence model
     * @throws BadInputException if a file is not a model of its kind
     */
    public static Detector load(@Nullable Path model, @Nullable Path sentenceModel) throws IOException {
        LanguageClassifier languages = ModelLoader.languages(model);
        return new Detector(languages, ModelLoader.sentences(sentenceModel, languages));
    }

    /** This detector once it has learnt from a speaker's corrections. It cuts sentences where it did. */
    public Detector corrected(List<Correction> corrections) {
        return corrections.isEmpty() ? this : new Detector(CorrectedClassifier.of(classifier, corrections), splitters);
    }

    /** The languages that a text may be in, likeliest first, with no context. The {@code expected} labels are all weighed. */
    public List<Detection> candidates(String text, List<String> expected) {
        return Arrays.stream(classifier.rank(text, expected)).map(Detection::of).toList();
    }

    /** Whether a text is long enough to be labelled by its own words, and is no mere name. */
    public static boolean isSentenceSized(String text) {
        return ContextSmoother.isSentenceSized(text);
    }

    /** Tells models apart by their content, whatever their names. */
    public static String digest(@Nullable Path model, @Nullable Path sentenceModel) throws IOException {
        return ModelLoader.digest(model, sentenceModel);
    }

    /** The language of one line, with no context. */
    public Detection guess(String text) {
        return Detection.of(classifier.rankAlone(text)[0]);
    }

    /**
     * The language of a link's text or a sample, as a sign of where to look. It names a language that was learnt from
     * little text more readily than {@link #guess} does.
     */
    public Detection hint(String text) {
        return Detection.of(classifier.rank(text, List.of())[0]);
    }

    /** False if its letters alone rule the target out, which takes a fraction of the time of {@link #guess}. */
    public boolean mayBeIn(String text, LanguageProfile target) {
        return classifier.mayBe(text, target);
    }

    /** Splits a page's blocks into sentences and labels each in its context. One list for each block, in order. */
    public List<List<Sentence>> label(List<String> blocks) {
        return label(blocks, null);
    }

    /**
     * The same for a page in which a {@code target} is looked for. Among sentences in a language that is unlike the target,
     * one that is plainly in that language too is not compared with the others.
     */
    public List<List<Sentence>> label(List<String> blocks, @Nullable LanguageProfile target) {
        SentenceDetector splitter = splitters.get();
        List<List<String>> sentences = new ArrayList<>(blocks.size());
        for (String block : blocks) {
            sentences.add(split(splitter, block));
        }
        return ContextSmoother.label(classifier, sentences, target == null ? label -> false : unlike(target)::get);
    }

    private MemoCache<Boolean> unlike(LanguageProfile target) {
        return unlike.computeIfAbsent(target, any -> new MemoCache<>(1 << 11, label -> isUnlike(label, target)));
    }

    private boolean isUnlike(String label, LanguageProfile target) {
        return !classifier.isThin(label)
                && trainedLanguages().stream()
                        .filter(other -> other.id().equals(label))
                        .anyMatch(other -> trainedLanguages(target).stream()
                                .allMatch(own -> TrigramContrast.lead(own, other) >= LEAD_OF_THE_UNLIKE));
    }

    /** A block's sentences. */
    public List<String> split(String block) {
        return split(splitters.get(), block);
    }

    /** As {@link #hint}, for a part of a page whose other parts have the {@code usual} label, if that is not empty. */
    Detection hint(String text, String usual, LanguageProfile target) {
        return Detection.of(rank(text, usual, target)[0]);
    }

    /** The chance that one sentence of such a page is in the target. Only a sentence can bring a language to a page. */
    double chance(String sentence, String usual, LanguageProfile target) {
        if (!isSentenceSized(sentence) && !classifier.isCorrected(sentence)) {
            return 0;
        }
        double chance = 0;
        for (Language label : rank(sentence, usual, target)) {
            Detection guess = Detection.of(label);
            chance += target.matches(guess.language(), guess.script()) ? guess.confidence() : 0;
        }
        return chance;
    }

    private Language[] rank(String text, String usual, LanguageProfile target) {
        return unlike(target).get(usual) ? classifier.rankAmong(text, usual) : classifier.rank(text, List.of());
    }

    /** Cuts where sentences start, so that whatever a splitter skips stays in the text. */
    private static List<String> split(SentenceDetector splitter, String block) {
        List<String> sentences = new ArrayList<>();
        Span[] spans = splitter.sentPosDetect(block);
        int start = 0;
        for (int next = 1; start < block.length(); next++) {
            int end = next < spans.length ? spans[next].getStart() : block.length();
            String sentence = CharMatcher.whitespace().trimFrom(block.substring(start, end));
            if (sentence.length() > 2 * SentenceSplitter.LONGEST) {
                // A model finds no end in a script that it was not trained on.
                sentences.addAll(new SentenceSplitter().split(sentence));
            } else if (!sentence.isEmpty()) {
                sentences.add(sentence);
            }
            start = end;
        }
        return sentences;
    }

    /** Whether a page's labelled sentences, taken together, seem to be in a relative of the target that the model lacks. */
    public boolean fitsPoorly(List<Sentence> sentences, LanguageProfile target) {
        return PageFit.isPoor(classifier, sentences, target);
    }

    /** Refuses a target that the model could never find. */
    public void require(LanguageProfile target) {
        for (LanguageProfile language : target.languages()) {
            if (!classifier.knows(language)) {
                throw new BadInputException(
                        "The model does not know " + ModelWarnings.named(language) + ". Teach it from a few"
                                + " hundred lines of text with " + ModelWarnings.trainCommand(language.id()) + ".");
            }
        }
    }

    /** The model's weak spots for this target, one line each, with what to do. */
    public List<String> warnings(LanguageProfile target) {
        return target.languages().stream()
                .flatMap(language -> classifier.warnings(language).stream())
                .distinct()
                .toList();
    }

    /** The held-out scores of each language and script. Empty for a model that is not ours. */
    public List<LanguageScore> scores() {
        return trainedLanguages().stream().map(language -> language.score).toList();
    }

    /** What further training can start from. Empty for a model that is not ours. */
    public List<LanguageModel> trainedLanguages() {
        return classifier.trainedLanguages();
    }

    /** Those of them that are in the target. */
    List<LanguageModel> trainedLanguages(LanguageProfile target) {
        return trainedLanguages().stream()
                .filter(language -> target.matches(language.code(), language.script()))
                .toList();
    }
}
