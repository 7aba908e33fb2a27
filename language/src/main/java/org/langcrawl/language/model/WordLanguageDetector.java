package org.langcrawl.language.model;

import com.ibm.icu.lang.UScript;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import opennlp.tools.langdetect.Language;
import opennlp.tools.langdetect.LanguageDetector;
import org.langcrawl.common.BadInputException;
import org.langcrawl.language.Detection;

/**
 * Our own OpenNLP detector. The script and a {@link TrigramClassifier} leave a few languages, a {@link BeamSearch} scores
 * their words, the {@link Ranker} weighs the best against each other and an unknown language, and the
 * {@link RejectionModel} against a list. Labels carry a script: {@code mri-Latn}, {@code und-Zyyy}.
 */
public final class WordLanguageDetector implements LanguageDetector {
    private static final long serialVersionUID = 1;

    private static final int MOST_FINALISTS = 3;
    private static final int MOST_FINALISTS_FOR_A_WORD = 5;
    private static final int LARGEST_LOG_ODDS = 100;

    /** The ranker learnt from languages that lacked their neighbours' sources, so it doubts a lead in cost too much. */
    private static final double TRUST_IN_COST = 0.5;

    /** A shorter text's lead is trusted less. */
    private static final int TRUSTED_WORDS = 8;

    // A language with little text fits its own so loosely that a missing relative's often fits as well. One sentence is
    // then too little to go by, unless it fits well. The odds fall by this power of the text's size, and only so far.
    private static final double THIN_LETTERS = 60_000;
    private static final double CAUTION = 2;
    private static final double LEAST_CREDIT = 0.1;

    /** A model of format 1 has no ranker. Words are not independent, so its raw odds are too sure. */
    private static final double TEMPERATURE = 2.5 * CharacterModel.UNIT;

    private static final Ranker RANKER = Ranker.load();

    private static final Comparator<Language> LIKELIEST_FIRST =
            (a, b) -> Double.compare(b.getConfidence(), a.getConfidence());

    /**
     * The languages of one script.
     *
     * @param lender the position of English, or -1
     * @param ample a language with less {@link LanguageModel#standing} than this is thin
     */
    private record ScriptGroup(
            List<LanguageModel> languages,
            TrigramClassifier classifier,
            Map<String, Integer> positions,
            int lender,
            double ample,
            String undetermined) {
        static ScriptGroup of(int script, List<LanguageModel> languages) {
            Map<String, Integer> positions = new HashMap<>();
            languages.forEach(language -> positions.put(language.id(), positions.size()));
            long highest = languages.stream()
                    .mapToLong(language -> language.standing)
                    .max()
                    .orElseThrow();
            return new ScriptGroup(
                    languages,
                    new TrigramClassifier(languages),
                    positions,
                    positions.getOrDefault(LanguageModel.LENDER, -1),
                    Math.min(THIN_LETTERS, highest / 2.0),
                    WordLanguageDetector.undetermined(script));
        }

        boolean isThin(LanguageModel language) {
            return language.standing < ample;
        }

        /** What its odds are multiplied by for a sentence that stands alone. */
        double credit(LanguageModel language) {
            return isThin(language) ? Math.max(LEAST_CREDIT, Math.pow(language.standing / ample, CAUTION)) : 1;
        }

        Finalist[] finalists(BeamSearch search, List<String> expected) {
            search.score();
            int most = search.words.count() == 1 ? MOST_FINALISTS_FOR_A_WORD : MOST_FINALISTS;
            return Finalist.of(search, most, expected, languages.size());
        }
    }

    /**
     * The language nearest to a text.
     *
     * @param misfit the log odds that the text is in a language that the model lacks
     */
    public record Fit(LanguageModel language, double misfit) {}

    private final List<LanguageModel> languages;
    private final boolean format1;
    private final SearchLimits limits;
    private final Map<Integer, ScriptGroup> byScript = new HashMap<>();
    private final Set<String> thin = new HashSet<>();

    public WordLanguageDetector(List<LanguageModel> languages) {
        this.languages = List.copyOf(languages);
        format1 = languages.stream().anyMatch(LanguageModel::isFormat1);
        limits = format1 ? SearchLimits.FORMAT_1 : SearchLimits.USUAL;
        // The likeliest languages lie together, so that the first cut can often skip the others' memory.
        languages.stream()
                .sorted(Comparator.comparingLong(language -> format1 ? 0 : -language.standing))
                .collect(Collectors.groupingBy(language -> LanguageModel.scriptNumber(language.id())))
                .forEach((script, group) -> byScript.put(script, ScriptGroup.of(script, group)));
        for (ScriptGroup group : format1 ? List.<ScriptGroup>of() : byScript.values()) {
            group.languages().stream().filter(group::isThin).forEach(language -> thin.add(language.id()));
        }
    }

    /** The model that ships, read on first use and shared by the whole process. Thread-safe, as every one is. */
    public static WordLanguageDetector defaultModel() {
        return Default.MODEL;
    }

    /** Reads a model from {@code train}. */
    public static WordLanguageDetector load(Path file) throws IOException {
        return read(Files.newInputStream(file), file.toString());
    }

    private static WordLanguageDetector read(InputStream file, String name) throws IOException {
        try (BufferedInputStream in = new BufferedInputStream(file)) {
            BadInputException.require(ModelFile.isOurs(in), name + " is not a model from `train`.");
            return new WordLanguageDetector(ModelFile.read(in, name));
        }
    }

    private static final class Default {
        static final WordLanguageDetector MODEL = load();

        private static WordLanguageDetector load() {
            try {
                return read(ModelFile.openDefault(), "The default model");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    public List<LanguageModel> languages() {
        return languages;
    }

    @Override
    public String[] getSupportedLanguages() {
        return languages.stream().map(LanguageModel::id).toArray(String[]::new);
    }

    @Override
    public Language predictLanguage(CharSequence content) {
        return predictLanguages(content)[0];
    }

    /** The languages that have a chance, and {@code und}, likeliest first. The text is taken to stand alone. */
    @Override
    public Language[] predictLanguages(CharSequence content) {
        return rank(new TokenizedText(content.toString()), List.of(), true);
    }

    /** The same for a part of a page. Thin languages are not doubted, and the expected labels are always scored. */
    public Language[] predictLanguages(CharSequence content, List<String> expected) {
        return rank(new TokenizedText(content.toString()), expected, false);
    }

    /** The same for a sentence among others in the {@code usual} language. If it is plainly in that too, no other is tried. */
    public Language[] predictAmong(CharSequence content, String usual) {
        TokenizedText words = new TokenizedText(content.toString());
        ScriptGroup group = byScript.get(words.script());
        Integer position = group == null || format1 ? null : group.positions().get(usual);
        if (group != null && position != null) {
            Candidate only = new Candidate(group.languages().get(position), words.count(), 0, 0);
            WordModel model = only.language.wordModel();
            for (int word = 0; word < words.count(); word++) {
                only.ratings[word] = model.find(words, word);
            }
            if (RejectionModel.isPlain(words, only)) {
                return withoutRival(words, only, group);
            }
        }
        return rank(words, List.of(), false);
    }

    /** Whether a label was learnt from so little text that a sentence on its own must fit it better than others. */
    public boolean isThin(String label) {
        return thin.contains(label);
    }

    private Language[] rank(TokenizedText words, List<String> expected, boolean alone) {
        ScriptGroup group = byScript.get(words.script());
        if (group == null) {
            return new Language[] {new Language(undetermined(words.script()), 1)};
        }
        BeamSearch search = search(words, group, expected);
        Candidate evident = format1 || !expected.isEmpty() ? null : search.evident();
        if (evident != null && !(alone && group.isThin(evident.language))) {
            return withoutRival(words, evident, group);
        }
        Language[] ranked = format1 ? rankByCost(search, group) : rankByRanker(search, group, expected, alone);
        Arrays.sort(ranked, LIKELIEST_FIRST);
        return ranked;
    }

    private static Language[] withoutRival(TokenizedText words, Candidate only, ScriptGroup group) {
        double prose = RejectionModel.prose(words, only);
        Language known = new Language(only.language.id(), prose);
        Language none = new Language(group.undetermined(), 1 - prose);
        return prose >= 0.5 ? new Language[] {known, none} : new Language[] {none, known};
    }

    private static Language[] rankByRanker(BeamSearch search, ScriptGroup group, List<String> expected, boolean alone) {
        Finalist[] finalists = group.finalists(search, expected);
        double[] odds = new double[finalists.length];
        double sum = 0;
        double shares = 0;
        double trust = TRUST_IN_COST * Math.min(1, (search.words.count() - 1.0) / TRUSTED_WORDS);
        int best = 0;
        for (int i = 0; i < odds.length; i++) {
            odds[i] = odds(finalists[i]);
            sum += odds[i] * (alone ? group.credit(finalists[i].language) : 1);
            odds[i] *= Math.exp(-trust * finalists[i].behind);
            shares += odds[i];
            best = odds[i] > odds[best] ? i : best;
        }
        // The ranker's examples have far more text in unknown languages than the web does. The cube lessens small
        // doubts.
        double known = RejectionModel.prose(search.words, finalists[best].candidate) / (1 + 1 / (sum * sum * sum));
        Language[] ranked = new Language[odds.length + 1];
        for (int i = 0; i < odds.length; i++) {
            ranked[i] = new Language(finalists[i].language.id(), known * (odds[i] / shares));
        }
        ranked[odds.length] = new Language(group.undetermined(), 1 - known);
        return ranked;
    }

    /** Against an unknown language. */
    private static double odds(Finalist finalist) {
        return Math.exp(Math.max(-LARGEST_LOG_ODDS, Math.min(LARGEST_LOG_ODDS, RANKER.logOdds(finalist))));
    }

    private static Language[] rankByCost(BeamSearch search, ScriptGroup group) {
        search.score();
        Candidate best = search.candidates[0];
        double known = RejectionModel.prose(search.words, best) * RejectionModel.fit(search.words, best);
        double[] odds = new double[search.left];
        double sum = 0;
        for (int i = 0; i < odds.length; i++) {
            odds[i] = Math.exp((best.cost - search.candidates[i].cost) / TEMPERATURE);
            sum += odds[i];
        }
        Language[] ranked = new Language[odds.length + 1];
        for (int i = 0; i < odds.length; i++) {
            ranked[i] = new Language(search.candidates[i].language.id(), known * odds[i] / sum);
        }
        ranked[odds.length] = new Language(group.undetermined(), 1 - known);
        return ranked;
    }

    /** Empty for what is not prose, and for a model of format 1. */
    public Optional<Fit> fit(String text) {
        TokenizedText words = new TokenizedText(text);
        Finalist best = null;
        double most = 0;
        double sum = 0;
        for (Finalist finalist : finalists(words)) {
            double odds = odds(finalist);
            sum += odds;
            if (odds > most) {
                most = odds;
                best = finalist;
            }
        }
        return best == null || RejectionModel.prose(words, best.candidate) < 0.5
                ? Optional.empty()
                : Optional.of(new Fit(best.language, -Math.log(sum)));
    }

    /** What the {@link Ranker} chooses from. */
    public List<Finalist> finalists(TokenizedText words) {
        ScriptGroup group = byScript.get(words.script());
        return group == null || format1
                ? List.of()
                : List.of(group.finalists(search(words, group, List.of()), List.of()));
    }

    /** Whether the first cut leaves one of these languages, or the text has no words to tell by. It reads no words. */
    public boolean mayBe(String text, Predicate<LanguageModel> wanted) {
        TokenizedText words = new TokenizedText(text);
        ScriptGroup group = byScript.get(words.script());
        if (group == null) {
            return true;
        }
        for (Candidate candidate : firstCut(words, group, List.of())) {
            if (wanted.test(candidate.language)) {
                return true;
            }
        }
        return false;
    }

    private BeamSearch search(TokenizedText words, ScriptGroup group, List<String> expected) {
        WordModel lender = group.lender() < 0 || format1
                ? null
                : group.languages().get(group.lender()).wordModel();
        return new BeamSearch(words, firstCut(words, group, expected), lender, limits);
    }

    private Candidate[] firstCut(TokenizedText words, ScriptGroup group, List<String> expected) {
        List<Integer> always = new ArrayList<>();
        for (String label : expected) {
            if (group.positions().containsKey(label)) {
                always.add(group.positions().get(label));
            }
        }
        // In context there are few rivals, and English is the likeliest for a menu's or a heading's words.
        boolean withEnglish = expected.isEmpty() ? mostlyCapitalised(words) : !format1;
        if (withEnglish && group.lender() >= 0 && !always.contains(group.lender())) {
            always.add(group.lender());
        }
        return group.classifier()
                .select(words, always, format1 || expected.isEmpty() ? limits : SearchLimits.IN_CONTEXT);
    }

    /** Foreign names can outweigh the letters of the English around them, though not its words. */
    private static boolean mostlyCapitalised(TokenizedText words) {
        return words.isAllCapitals() || (words.names() > 1 && 2 * words.names() >= words.count());
    }

    private static String undetermined(int script) {
        return Detection.UNDETERMINED + "-" + UScript.getShortName(script);
    }
}
