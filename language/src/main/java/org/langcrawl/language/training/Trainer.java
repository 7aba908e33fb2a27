package org.langcrawl.language.training;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.ibm.icu.lang.UScript;
import com.ibm.icu.text.Normalizer2;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.BadInputException;
import org.langcrawl.language.Detector;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.language.ModelWarnings;
import org.langcrawl.language.model.LanguageModel;
import org.langcrawl.language.model.LanguageScore;
import org.langcrawl.language.model.ModelFile;
import org.langcrawl.language.model.TextKind;
import org.langcrawl.language.model.TokenizedText;

/** Makes a model, from an archive of text or from another model and a few files. The same input gives the same bytes. */
public final class Trainer {
    public static final int FEWEST_LINES = 20;

    private final Map<String, LanguageModel> known = new TreeMap<>();
    private final Map<String, TrainingSet> trainingSets = new TreeMap<>();

    /** By language, the hashes of the sentences that files have added, in this training or an earlier one. */
    private final Map<String, Set<Long>> sentenceHashes = new TreeMap<>();

    private final List<String> advice = new ArrayList<>();
    private final @Nullable Detector base;

    private Trainer(@Nullable Detector base) {
        this.base = base;
    }

    /** Whether the file starts as a model from {@link #write} does. */
    public static boolean isTrainedModel(Path file) throws IOException {
        try (BufferedInputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            return ModelFile.isOurs(in);
        }
    }

    /** Starts from what a model knows: one from an earlier training, or the default for null. */
    public static Trainer fromModel(@Nullable Path model) throws IOException {
        Detector base = Detector.load(model);
        if (base.trainedLanguages().isEmpty()) {
            throw new BadInputException(model + " is one of OpenNLP's own models, which cannot be added to. Leave out"
                    + " --model to start from the default model.");
        }
        Trainer trainer = new Trainer(base);
        for (LanguageModel language : base.trainedLanguages()) {
            trainer.known.put(language.id(), language);
            trainer.sentenceHashes.put(
                    language.id(),
                    Arrays.stream(language.sentenceHashes).boxed().collect(Collectors.toCollection(HashSet::new)));
        }
        return trainer;
    }

    /** Starts from nothing but compressed tars of files named like {@code mri_Latn.txt}. */
    public static Trainer fromArchives(List<Path> archives) throws IOException {
        Trainer trainer = new Trainer(null);
        trainer.trainingSets.putAll(TrainingArchive.read(archives));
        return trainer;
    }

    /** Removes a language, so that it can be taught afresh or left out. */
    public void remove(LanguageProfile language) {
        sentenceHashes.keySet().removeIf(id -> isOf(language, id));
        boolean wasKnown = known.keySet().removeIf(id -> isOf(language, id));
        if (!trainingSets.keySet().removeIf(id -> isOf(language, id)) && !wasKnown) {
            throw new BadInputException(
                    "The model has no " + ModelWarnings.named(language) + " to leave out. Check the code.");
        }
    }

    /** Adds a file of text, a sentence or paragraph a line. Without a script, the language takes the file's main one. */
    public void add(LanguageProfile language, Path file) throws IOException {
        TrainingText text = TrainingText.read(file);
        String id = language.script().isEmpty()
                ? identify(language, text.sentences(), file)
                : language.id().replace("-Kore", "-Hang").replace("-Aran", "-Arab");
        List<String> sentences = text.inScriptOf(id);
        if (sentences.isEmpty()) {
            throw new BadInputException(
                    file + " has no text in the script of " + id + ". Check the file and the code.");
        }
        // A sentence that is counted again would outweigh the others, and be scored on though it is known.
        Set<Long> seen = sentenceHashes.computeIfAbsent(id, any -> new HashSet<>());
        List<String> unseen =
                sentences.stream().filter(sentence -> seen.add(hash(sentence))).toList();
        if (unseen.size() < sentences.size()) {
            advice.add(file + ": " + (sentences.size() - unseen.size()) + " of " + sentences.size()
                    + " sentences had been taught already, and were left out.");
        }
        if (!unseen.isEmpty()) {
            trainingSets.computeIfAbsent(id, TrainingSet::new).add("", TextKind.EDITED, unseen, words -> true);
            text.otherScripts(id).ifPresent(advice::add);
            Optional.ofNullable(base)
                    .flatMap(before -> text.otherLanguage(id, before))
                    .ifPresent(advice::add);
        }
    }

    /** Models keep these, so it must not change. */
    private static long hash(String sentence) {
        return UUID.nameUUIDFromBytes(
                        Normalizer2.getNFCInstance().normalize(sentence).getBytes(UTF_8))
                .getLeastSignificantBits();
    }

    /** What the user should know about the files that were added, a line each. It is complete after {@link #write}. */
    public List<String> advice() {
        return List.copyOf(advice);
    }

    /** Trains, writes the model, and returns the scores of the languages that were taught. */
    public List<LanguageScore> write(OutputStream out) throws IOException {
        Map<String, LanguageModel> model = train();
        sentenceHashes.keySet().forEach(id -> {
            LanguageModel language = requireNonNull(model.get(id));
            if (trainingSets.containsKey(id) && language.letters < ModelWarnings.FEW_LETTERS) {
                advice.add(id + " is learnt from only " + language.score.lines()
                        + " sentences, so the model will miss some of it, whatever"
                        + " the scores say. Add a few hundred more, on other subjects, with the same --output.");
            }
        });
        ModelFile.write(List.copyOf(model.values()), out);
        return model.values().stream()
                .filter(language -> trainingSets.containsKey(language.id()))
                .map(language -> language.score)
                .toList();
    }

    private Map<String, LanguageModel> train() {
        Evaluator evaluator = new Evaluator();
        Map<String, LanguageModel> model = new TreeMap<>(known);
        trainingSets.forEach((id, trainingSet) -> {
            if (!known.containsKey(id) && trainingSet.size() < FEWEST_LINES) {
                throw new BadInputException(
                        id + " has only " + trainingSet.size() + " different sentences. A new language" + " needs "
                                + FEWEST_LINES + ", and does well with a few hundred.");
            }
            LanguageModel trial = trainingSet.trial(known.get(id));
            long[] hashes = sentenceHashes.getOrDefault(id, Set.of()).stream()
                    .mapToLong(hash -> hash)
                    .sorted()
                    .toArray();
            evaluator.add(trial.withSentenceHashes(hashes), trainingSet.parts());
            model.put(id, trainingSet.complete(trial).withSentenceHashes(hashes));
        });
        Set<Integer> scripts =
                trainingSets.keySet().stream().map(LanguageModel::scriptNumber).collect(Collectors.toSet());
        known.values().stream()
                .filter(other -> !trainingSets.containsKey(other.id())
                        && scripts.contains(LanguageModel.scriptNumber(other.id())))
                .forEach(evaluator::addWithoutText);
        evaluator.evaluate();
        model.replaceAll(
                (id, language) -> trainingSets.containsKey(id) ? language.with(score(evaluator, language)) : language);
        return model;
    }

    /** A few corrections are too few to score, and leave the earlier score standing. */
    private LanguageScore score(Evaluator evaluator, LanguageModel language) {
        LanguageScore score = evaluator.score(language);
        LanguageModel before = known.get(language.id());
        if (before == null || score.heldOut() >= FEWEST_LINES / 5) {
            return score;
        }
        LanguageScore old = before.score;
        return new LanguageScore(
                old.id(), score.lines(), old.heldOut(), old.precision(), old.recall(), old.confusions(), old.kinds());
    }

    private String identify(LanguageProfile language, List<String> lines, Path file) {
        Map<Integer, Long> scripts = lines.stream()
                .map(line -> new TokenizedText(line).script())
                .filter(script -> script != UScript.COMMON)
                .collect(Collectors.groupingBy(script -> script, TreeMap::new, Collectors.counting()));
        if (scripts.isEmpty()) {
            throw new BadInputException(file + " has no words. Give text in the language, a sentence a line.");
        }
        int script = Collections.max(scripts.entrySet(), Map.Entry.comparingByValue())
                .getKey();
        List<String> ids = known.keySet().stream()
                .filter(id -> isOf(language, id) && LanguageModel.scriptNumber(id) == script)
                .toList();
        if (ids.size() > 1) {
            throw new BadInputException(file + " could be " + String.join(" or ", ids) + ". Give one as the code.");
        }
        return ids.isEmpty() ? language.code() + "-" + UScript.getShortName(script) : ids.get(0);
    }

    private static boolean isOf(LanguageProfile language, String id) {
        return id.startsWith(language.id());
    }
}
