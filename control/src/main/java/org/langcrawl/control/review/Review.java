package org.langcrawl.control.review;

import static org.langcrawl.common.BadInputException.require;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import com.ibm.icu.text.Normalizer2;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.BadInputException;
import org.langcrawl.common.TextFormat;
import org.langcrawl.control.folder.Answer;
import org.langcrawl.control.folder.Maintenance;
import org.langcrawl.control.folder.Ownership;
import org.langcrawl.control.folder.ReviewFiles;
import org.langcrawl.control.folder.ReviewRecord;
import org.langcrawl.control.output.OutputFile;
import org.langcrawl.control.output.OutputRegistry;
import org.langcrawl.language.Correction;
import org.langcrawl.language.Detection;
import org.langcrawl.language.Detector;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.language.Sentence;
import org.langcrawl.language.model.LanguageModel;
import org.langcrawl.language.model.ModelFile;
import org.langcrawl.language.training.Trainer;
import org.langcrawl.report.LanguageChoice;
import org.langcrawl.report.Progress;
import org.langcrawl.store.records.SiteSum;
import org.langcrawl.store.records.Takedown;
import org.langcrawl.url.filter.UrlScopes;

/** A speaker's review of a crawl, running or not. Answers wait until they are applied, and each round can be undone. */
public final class Review {
    public static final int MAX_QUESTIONS = 5000;
    private static final int OTHER_CHOICES = 3;
    private static final double LEAST_CHANCE = 0.001;

    private static final Pattern OTHER = Pattern.compile("(?i)und|other|none|unknown|undetermined");

    /** Yes or no in some language, and also the code of another: ae is Avestan, and ja Japanese. */
    private static final Pattern YES_OR_NO =
            Pattern.compile("(?i)ae|da|ee|ha|ie|io|ja|na|ne|no|si|yo|ano|kao|nee|nei|nej|nie|non|oui|sim|tak|yes");

    private final Maintenance crawl;
    private final ReviewFiles files;
    private final LanguageProfile target;
    private @Nullable Detector detector;
    private long taughtAt;

    public Review(Maintenance crawl) {
        this.crawl = crawl;
        files = new ReviewFiles(crawl.folder());
        target = LanguageProfile.of(crawl.settings().lang());
    }

    public ReviewRecord record() throws IOException {
        return files.read();
    }

    /** The one that labelled the stored pages. */
    synchronized Detector detector() throws IOException {
        long latest = files.taughtAt();
        if (detector == null || latest != taughtAt) {
            detector = crawl.folder().settings().loadDetector();
            taughtAt = latest;
        }
        return detector;
    }

    /** The model's labels that are this language. */
    static List<String> labelsOf(LanguageProfile language, Detector detector) {
        return detector.trainedLanguages().stream()
                .filter(model -> language.matches(model.code(), model.script()))
                .map(LanguageModel::id)
                .toList();
    }

    /** Sentences that have no answer yet. */
    public List<Question> questions(LanguageChoice choice, int count) throws IOException {
        require(count > 0 && count <= MAX_QUESTIONS, "A review has from 1 to 5,000 sentences.");
        ReviewRecord record = record();
        Set<String> answered = texts(Iterables.concat(record.applied(), record.pending()));
        return new QuestionPicker(choice.language(), detector(), answered, count).pick(choice.view(crawl.store()));
    }

    private static Set<String> texts(Iterable<Answer> answers) {
        return Sets.newHashSet(Iterables.transform(answers, Answer::text));
    }

    /** The codes to offer for a sentence: the target's languages, and then its label and the model's other guesses. */
    public List<String> choices(Sentence sentence, LanguageProfile wanted) throws IOException {
        Stream<String> guesses = detector().candidates(sentence.text(), List.of()).stream()
                .filter(guess -> guess.confidence() >= LEAST_CHANCE)
                .map(Detection::language);
        Stream<String> others = Stream.concat(Stream.of(sentence.language()), guesses)
                .filter(code -> !code.equals(Detection.UNDETERMINED)
                        && !wanted.inAnyScript().matches(code, ""))
                .distinct()
                .limit(OTHER_CHOICES);
        return Stream.concat(
                        wanted.languages().stream().map(LanguageProfile::code).distinct(), others)
                .toList();
    }

    /** The code of a language that a speaker has named in any way, or {@code und}. {@code label} is the sentence's. */
    public String code(String named, String label) {
        if (OTHER.matcher(named.strip()).matches()) {
            return Detection.UNDETERMINED;
        }
        LanguageProfile language = LanguageProfile.one(named).inAnyScript();
        require(
                !YES_OR_NO.matcher(named.strip()).matches()
                        || target.inAnyScript()
                                .find(one -> one.matches(language.code(), "") || language.matches(one.code(), ""))
                                .isPresent()
                        || language.matches(label, ""),
                "'" + named + "' could mean yes or no. If you mean the language, write " + language.name() + ".");
        return language.code();
    }

    /**
     * An answer with a language's {@link #code}. A macrolanguage such as Arabic is taken to be its member
     * that fits best, since the model has labels only for those.
     */
    public Answer answer(String text, @Nullable String url, String label, String named, boolean random)
            throws IOException {
        if (named.equals(Detection.UNDETERMINED)) {
            return new Answer(text, url, label, named, random);
        }
        LanguageProfile language = LanguageProfile.one(named).inAnyScript();
        if (language.matches(label, "")) {
            return new Answer(text, url, label, label, random);
        }
        Detector current = detector();
        String code = current.candidates(text, labelsOf(language, current)).stream()
                .map(Detection::language)
                .filter(candidate -> language.matches(candidate, ""))
                .findFirst()
                .orElse(language.code());
        return new Answer(text, url, label, code, random);
    }

    /** A speaker's own text in a language, as answers. */
    public List<Answer> ownText(String named, List<String> lines) throws IOException {
        LanguageProfile language = LanguageProfile.one(named);
        Detector current = detector();
        List<String> sentences = lines.stream()
                .map(line -> Normalizer2.getNFCInstance().normalize(line))
                .flatMap(line -> current.split(line).stream())
                .filter(line -> line.codePoints().anyMatch(Character::isLetter))
                .distinct()
                .toList();
        record().requireRoom(sentences.size());
        List<Answer> answers = new ArrayList<>();
        for (String sentence : sentences) {
            answers.add(answer(sentence, null, Detection.UNDETERMINED, language.code(), false));
        }
        require(!answers.isEmpty(), "The text has no sentences. Give some in " + language.name() + ".");
        require(
                !current.trainedLanguages().isEmpty(),
                "This crawl has one of OpenNLP's own models, which cannot learn. Change it with `langcrawl relabel`.");
        require(
                !labelsOf(language, current).isEmpty() || answers.size() >= Trainer.FEWEST_LINES,
                language.name() + " is new to the model, so it needs at least " + Trainer.FEWEST_LINES
                        + " different sentences, and does well with a few hundred. This text has " + answers.size()
                        + ".");
        return answers;
    }

    public ReviewRecord add(List<Answer> answers) throws IOException {
        // A page that was left open may still show text that has been taken down.
        UrlScopes forgotten = new UrlScopes(Takedown.scopes(crawl.store()));
        require(
                answers.stream().noneMatch(answer -> answer.url() != null && forgotten.cover(answer.url())),
                "Its page has been taken down, so none of its text is kept. Skip it.");
        return update(record -> record.plus(answers));
    }

    public ReviewRecord withdraw(Predicate<Answer> unwanted) throws IOException {
        return update(record -> record.withoutPending(unwanted));
    }

    private ReviewRecord update(UnaryOperator<ReviewRecord> change) throws IOException {
        Ownership.claimOrRefuse(crawl.folder(), crawl.settings(), crawl.store(), false);
        return files.update(change);
    }

    /** What the answers change, with the precision that they show. */
    public static String describe(List<Answer> answers, LanguageProfile target) {
        long own = answers.stream().filter(answer -> answer.url() == null).count();
        long changes = answers.stream().filter(Answer::changesLabel).count();
        Proportion precision = Proportion.precision(answers, target);
        return TextFormat.format(
                        "%s, with %s.",
                        TextFormat.count(answers.size() - own, "answer"), TextFormat.count(changes, "correction"))
                + (own == 0 ? "" : " " + TextFormat.count(own, "sentence") + " of your own.")
                + (precision.judged() == 0
                        ? ""
                        : " By the sentences drawn at random, the precision before correcting is " + precision + ".");
    }

    /** What applying the pending answers, with these too, would change. */
    public ChangePreview preview(List<Answer> more) throws IOException {
        ReviewRecord record = record().plus(more);
        List<Correction> corrections = record.applying(Instant.now()).corrections();
        return ChangePreview.of(
                crawl.store(),
                target,
                crawl.folder().settings().loadUncorrectedDetector().corrected(corrections),
                texts(record.pending()));
    }

    /** Teaches the model the pending answers, and relabels. Returns what to tell the user. */
    public String apply() throws IOException {
        int count = record().pending().size();
        return change("Applied " + TextFormat.count(count, "answer") + ".", record -> {
            require(!record.pending().isEmpty(), "There are no answers to apply. Review some sentences first.");
            return record.applying(Instant.now());
        });
    }

    /** Takes back the round at this place, or the last that stands. Returns what to tell the user. */
    public String undo(@Nullable Integer place) throws IOException {
        return change("Undone.", record -> {
            int chosen = IntStream.range(0, record.rounds().size())
                    .filter(one -> record.rounds().get(one).undoneAt() == null && (place == null || place == one))
                    .max()
                    .orElseThrow(() -> new BadInputException("There is no such round of corrections to undo."));
            return record.undoing(chosen, Instant.now());
        });
    }

    private String change(String done, UnaryOperator<ReviewRecord> change) throws IOException {
        Progress before = Progress.of(crawl.store());
        update(change);
        if (crawl.folder().onCluster(crawl.store()) || !crawl.await(() -> !files.isDue())) {
            return "It is saved, but no label has changed yet. That happens when the run that is under way ends"
                    + " (`langcrawl stop` ends it), or as soon as it can pause.";
        }
        Progress after = Progress.of(crawl.store());
        return TextFormat.format(
                "%s The corpus has %s, and had %,d; and %s, and had %,d.",
                done,
                TextFormat.count(after.count(SiteSum.NEW_SENTENCES.counter()), "sentence"),
                before.count(SiteSum.NEW_SENTENCES.counter()),
                TextFormat.count(after.count(SiteSum.PAGES_IN_CORPUS.counter()), "page"),
                before.count(SiteSum.PAGES_IN_CORPUS.counter()));
    }

    /** Writes the model with what the applied answers have taught it, for other crawls. */
    public void saveModel(Path file) throws IOException {
        List<LanguageModel> languages = detector().trainedLanguages();
        require(!languages.isEmpty(), "This crawl has one of OpenNLP's own models, which learns nothing.");
        new OutputRegistry(crawl.folder()).check(file);
        require(!Files.exists(file), file + " exists. Give another name.");
        OutputFile.write(file, false, out -> ModelFile.write(languages, out));
    }
}
