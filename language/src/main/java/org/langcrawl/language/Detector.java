package org.langcrawl.language;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import opennlp.tools.langdetect.Language;
import opennlp.tools.langdetect.LanguageDetector;
import opennlp.tools.sentdetect.SentenceDetector;
import opennlp.tools.util.Span;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.BadInputException;
import org.langcrawl.language.model.LanguageModel;
import org.langcrawl.language.model.LanguageScore;

/** Splits text into sentences and labels their languages, with our models or any of OpenNLP's. Thread-safe. */
public final class Detector {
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
        SentenceDetector splitter = splitters.get();
        return ContextSmoother.label(
                classifier, ImmutableList.copyOf(Lists.transform(blocks, block -> split(splitter, block))));
    }

    /** A block's sentences. */
    public List<String> split(String block) {
        return split(splitters.get(), block);
    }

    /** The chance that one sentence is in the target, with no context. */
    double chance(String sentence, LanguageProfile target) {
        double chance = 0;
        for (Language label : classifier.rank(sentence, List.of())) {
            Detection guess = Detection.of(label);
            chance += target.matches(guess.language(), guess.script()) ? guess.confidence() : 0;
        }
        return chance;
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
}
