package org.langcrawl.control.review;

import com.google.common.collect.Maps;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.langcrawl.language.Detection;
import org.langcrawl.language.Detector;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.language.Sentence;
import org.langcrawl.parse.page.Exclusion;
import org.langcrawl.parse.page.Page;
import org.langcrawl.report.LongHashSet;
import org.langcrawl.store.SentenceSelector;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.CorpusSentence;

/** Picks the sentences to review, in one pass over the pages and in bounded memory. The same crawl gives the same ones. */
final class QuestionPicker {
    private static final double RANDOM_SHARE = 0.25;
    private static final double DOUBTFUL_SHARE = 0.2;

    /** One sentence in so many is only ever offered at random, so that the other questions cannot thin that sample. */
    private static final int KEPT_FOR_RANDOM = 4;

    /** Of each other label, so that a crawl's English cannot crowd out the neighbour. */
    private static final int TRIED_PER_LABEL = 600;

    private static final double LEAST_CHANCE = 1e-9;

    /** A label is a neighbour's when the target has some chance on this share of its sentences. */
    private static final double NEIGHBOUR_SHARE = 0.05;

    private static final int LONGEST_TEXT = 1000;

    private record Ranked(double rank, long key, Question question) {}

    /** The questions of lowest rank, each text once. */
    private static final class Best {
        private final TreeSet<Ranked> kept =
                new TreeSet<>(Comparator.comparingDouble(Ranked::rank).thenComparingLong(Ranked::key));
        private final int size;

        Best(int size) {
            this.size = size;
        }

        void offer(double rank, Question question) {
            kept.add(new Ranked(rank, key(question.sentence().text()), question));
            if (kept.size() > size) {
                kept.pollLast();
            }
        }

        Stream<Question> questions() {
            return kept.stream().map(Ranked::question);
        }
    }

    private final LanguageProfile target;
    private final Detector detector;
    private final List<String> targetLabels;
    private final Set<String> answered;
    private final int size;
    private final Best random;
    private final Best doubtful;
    private final Map<String, Best> others = new HashMap<>();

    QuestionPicker(LanguageProfile target, Detector detector, Set<String> answered, int size) {
        this.target = target;
        this.detector = detector;
        this.answered = answered;
        this.size = size;
        targetLabels = Review.labelsOf(target, detector);
        random = new Best(size);
        doubtful = new Best(size);
    }

    private static long key(String text) {
        return LongHashSet.of(text);
    }

    List<Question> pick(Store store) {
        store.scan(Tables.PAGES, this::read);
        Best nearMisses = new Best(size);
        others.values().forEach(label -> addNearMisses(label, nearMisses));
        Map<String, Question> picked = new HashMap<>();
        add(random, (int) Math.ceil(RANDOM_SHARE * size), picked);
        add(doubtful, (int) (DOUBTFUL_SHARE * size), picked);
        List.of(nearMisses, doubtful, random).forEach(kind -> add(kind, size, picked));
        // Mixed, so that a speaker who stops early has seen each kind, and none is judged by its place.
        return picked.values().stream()
                .sorted(Comparator.comparingLong(
                        question -> key(" " + question.sentence().text())))
                .toList();
    }

    /** A target that is known from little text has no chance on much of its own, so all of a neighbour's may be asked about. */
    private void addNearMisses(Best label, Best nearMisses) {
        Map<Question, Double> chances = Maps.toMap(
                label.questions().toList(),
                question -> chance(question.sentence().text()));
        long near = chances.values().stream()
                .filter(chance -> chance >= LEAST_CHANCE)
                .count();
        chances.forEach((question, chance) -> {
            if (chance >= LEAST_CHANCE || near >= NEIGHBOUR_SHARE * chances.size()) {
                nearMisses.offer(-chance, question);
            }
        });
    }

    private void add(Best kind, int most, Map<String, Question> picked) {
        kind.questions()
                .limit(most)
                .takeWhile(any -> picked.size() < size)
                .forEach(question -> picked.putIfAbsent(question.sentence().text(), question));
    }

    private void read(Page page) {
        for (CorpusSentence credited : new SentenceSelector(target).credited(page)) {
            Sentence sentence = credited.sentence();
            if (answered.contains(sentence.text())) {
                continue;
            }
            if (key(sentence.text()) % KEPT_FOR_RANDOM == 0) {
                random.offer(0, new Question(sentence, page.url(), Question.Reason.RANDOM));
            } else if (isWorthAsking(sentence)) {
                doubtful.offer(sentence.confidence(), new Question(sentence, page.url(), Question.Reason.DOUBTFUL));
            }
        }
        boolean poorFit = page.leftOut() == Exclusion.POOR_FIT;
        for (Sentence sentence : poorFit || page.givesSentences() ? page.sentences() : List.<Sentence>of()) {
            if ((poorFit || !target.matches(sentence))
                    && !answered.contains(sentence.text())
                    && isWorthAsking(sentence)) {
                others.computeIfAbsent(sentence.language() + page.containsTarget(), any -> new Best(TRIED_PER_LABEL))
                        .offer(0, new Question(sentence, page.url(), Question.Reason.NEAR_MISS));
            }
        }
    }

    /** A name or a heading is in no language by itself. */
    private static boolean isWorthAsking(Sentence sentence) {
        return sentence.text().length() <= LONGEST_TEXT && Detector.isSentenceSized(sentence.text());
    }

    private double chance(String text) {
        return detector.candidates(text, targetLabels).stream()
                .filter(candidate -> target.matches(candidate.language(), candidate.script()))
                .mapToDouble(Detection::confidence)
                .sum();
    }
}
