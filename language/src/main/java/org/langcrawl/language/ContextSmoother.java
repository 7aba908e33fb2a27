package org.langcrawl.language;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.ibm.icu.lang.UScript;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import opennlp.tools.langdetect.Language;
import org.jspecify.annotations.Nullable;
import org.langcrawl.language.model.CharacterFolding;
import org.langcrawl.language.model.LanguageModel;
import org.langcrawl.language.model.TokenizedText;

/**
 * Labels a page's sentences in the light of one another. A firm sentence, one that is clearly prose, may be in any
 * language, and the text around it only settles close calls. Anything else (a heading, a caption, a name) takes a
 * language from the firm sentences near it, or is {@code und}.
 */
final class ContextSmoother {
    // The prior for a language is its share of the firm text in the block, the next block and the page.
    private static final double BLOCK = 0.5;
    private static final double NEXT_BLOCK = 0.2;
    private static final double PAGE = 0.3;
    private static final double ANY_LANGUAGE = 0.01;
    private static final double NO_LANGUAGE = 0.05;

    /** The share of the block, the next or the page that a language needs to claim what is not firm. */
    private static final double SUPPORT = 0.3;

    private static final double MAX_UNDETERMINED = 0.1;

    /**
     * So many in a row start a run, and twice as many on a page that has had another language. English is seldom given in
     * error, so one will do.
     */
    private static final int SETTLING_SENTENCES = 3;

    private record Prediction(String text, List<Language> ranked, boolean firm) {
        static Prediction of(String sentence, Language[] ranked) {
            boolean firm = true;
            for (Language label : ranked) {
                firm &= !isUndetermined(label) || label.getConfidence() <= MAX_UNDETERMINED;
            }
            return new Prediction(sentence, List.of(ranked), firm);
        }

        /** Empty if it has not been ranked. */
        String best() {
            return ranked.isEmpty() ? "" : ranked.get(0).getLang();
        }
    }

    /** A share for each of a few labels. */
    private static final class Shares {
        final List<String> labels = new ArrayList<>(2);
        double[] values = new double[2];

        void add(String label, double share) {
            int at = labels.indexOf(label);
            if (at < 0) {
                at = labels.size();
                labels.add(label);
                values = at < values.length ? values : Arrays.copyOf(values, 2 * at);
            }
            values[at] += share;
        }

        double of(String label) {
            int at = labels.indexOf(label);
            return at < 0 ? 0 : values[at];
        }
    }

    private final Shares block;
    private final Shares next;
    private final Shares page;
    private final List<String> supported = new ArrayList<>(2);

    private ContextSmoother(Shares block, Shares next, Shares page) {
        this.block = block;
        this.next = next;
        this.page = page;
        addSupported(block);
        addSupported(next);
        addSupported(page);
    }

    private void addSupported(Shares shares) {
        for (int i = 0; i < shares.labels.size(); i++) {
            if (shares.values[i] >= SUPPORT && !supported.contains(shares.labels.get(i))) {
                supported.add(shares.labels.get(i));
            }
        }
    }

    /** A run of sentences in an {@code unwanted} language goes on for as long as they plainly fit it. */
    static List<List<Sentence>> label(
            LanguageClassifier classifier, List<List<String>> blocks, Predicate<String> unwanted) {
        List<List<Prediction>> predictions = new ArrayList<>();
        List<Shares> shares = new ArrayList<>();
        List<Prediction> all = new ArrayList<>();
        // The language of the last firm sentences, and how many they are.
        String usual = "";
        int run = 0;
        for (List<String> block : blocks) {
            List<Prediction> ofBlock = new ArrayList<>(block.size());
            for (String text : block) {
                boolean settled =
                        run >= (usual.equals(LanguageModel.LENDER) ? 1 : SETTLING_SENTENCES) && unwanted.test(usual);
                Prediction prediction = predict(classifier, text, settled ? usual : null);
                if (prediction.firm()) {
                    run = prediction.best().equals(usual) ? run + 1 : usual.isEmpty() ? 1 : 1 - SETTLING_SENTENCES;
                    usual = prediction.best();
                }
                ofBlock.add(prediction);
            }
            predictions.add(ofBlock);
        }
        doubtStrays(classifier, predictions);
        for (List<Prediction> block : predictions) {
            shares.add(shares(block));
            all.addAll(block);
        }
        Shares page = shares(all);
        List<List<Sentence>> labelled = new ArrayList<>();
        for (int i = 0; i < blocks.size(); i++) {
            ContextSmoother context =
                    new ContextSmoother(shares.get(i), i + 1 < blocks.size() ? shares.get(i + 1) : new Shares(), page);
            Sentence[] sentences = new Sentence[predictions.get(i).size()];
            for (int at = 0; at < sentences.length; at++) {
                sentences[at] = context.decide(classifier, predictions.get(i).get(at));
            }
            labelled.add(List.of(sentences));
        }
        return labelled;
    }

    private static Prediction predict(LanguageClassifier classifier, String text, @Nullable String usual) {
        if (!isSentenceSized(text) && !classifier.isCorrected(text)) {
            // It is ranked once its context is known.
            return new Prediction(text, List.of(), false);
        }
        return Prediction.of(
                text, usual == null ? classifier.rank(text, List.of()) : classifier.rankAmong(text, usual));
    }

    /** A thin language's sentences stand alone unless the page has enough of them for {@link PageFit} to judge. */
    private static void doubtStrays(LanguageClassifier classifier, List<List<Prediction>> blocks) {
        Multiset<String> thin = HashMultiset.create();
        for (List<Prediction> block : blocks) {
            for (Prediction prediction : block) {
                if (classifier.isThin(prediction.best())) {
                    thin.add(prediction.best());
                }
            }
        }
        for (int i = 0; !thin.isEmpty() && i < blocks.size(); i++) {
            blocks.get(i).replaceAll(prediction -> {
                int count = thin.count(prediction.best());
                return count > 0 && count < PageFit.FEWEST_SENTENCES
                        ? Prediction.of(prediction.text(), classifier.rankAlone(prediction.text()))
                        : prediction;
            });
        }
    }

    /** Three words, and not just a name in title case. */
    static boolean isSentenceSized(String text) {
        int words = 0;
        int small = 0;
        int spaceless = 0;
        boolean shouted = true;
        boolean inWord = false;
        for (int i = 0; i < text.length() && (words < 3 || small < 2); ) {
            int c = text.codePointAt(i);
            i += Character.charCount(c);
            int entry = CharacterFolding.of(c);
            if (CharacterFolding.isLetter(entry)) {
                boolean capital = (entry & CharacterFolding.CAPITAL) != 0;
                words += inWord ? 0 : 1;
                small += inWord || capital ? 0 : 1;
                shouted &= capital;
                int script = CharacterFolding.script(entry);
                spaceless += script == UScript.HAN ? 2 : TokenizedText.isSpaceless(script) ? 1 : 0;
                inWord = true;
            } else if (entry == CharacterFolding.SPACE) {
                inWord = false;
            }
        }
        return spaceless >= 12 || words >= 7 || (words >= 3 && (small >= 2 || shouted));
    }

    /** Each language's share of the firm text. The rest dilutes it, so one sentence cannot claim a page of captions. */
    private static Shares shares(List<Prediction> predictions) {
        double total = 0;
        for (Prediction prediction : predictions) {
            total += prediction.text().length() * (prediction.firm() ? 1 : 0.25);
        }
        Shares shares = new Shares();
        for (Prediction prediction : predictions) {
            for (Language label : prediction.ranked()) {
                if (prediction.firm() && !isUndetermined(label)) {
                    shares.add(
                            label.getLang(),
                            label.getConfidence() * prediction.text().length() / total);
                }
            }
        }
        return shares;
    }

    private Sentence decide(LanguageClassifier classifier, Prediction prediction) {
        List<Language> ranked = prediction.ranked();
        if (!prediction.firm()) {
            // A word or two fit dozens of languages, so those of the context may have missed the first cut.
            List<String> scored = Lists.transform(ranked, Language::getLang);
            if (ranked.isEmpty() || !scored.containsAll(supported)) {
                ranked = List.of(classifier.rank(prediction.text(), supported));
            }
        }
        Language best = ranked.get(0);
        double most = 0;
        double sum = 0;
        for (Language label : ranked) {
            double odds = label.getConfidence() * prior(label);
            sum += odds;
            if (odds > most) {
                most = odds;
                best = label;
            }
        }
        Detection guess = Detection.of(new Language(best.getLang(), most / sum));
        return (prediction.firm() || supported.contains(best.getLang())
                        ? guess
                        : Detection.undetermined(guess.script()))
                .on(prediction.text());
    }

    private double prior(Language label) {
        String id = label.getLang();
        return isUndetermined(label)
                ? NO_LANGUAGE
                : ANY_LANGUAGE + BLOCK * block.of(id) + NEXT_BLOCK * next.of(id) + PAGE * page.of(id);
    }

    private static boolean isUndetermined(Language label) {
        return label.getLang().startsWith(Detection.UNDETERMINED + "-");
    }
}
