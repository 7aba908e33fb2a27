package org.langcrawl.language.model;

import org.jspecify.annotations.Nullable;

/**
 * Scores a text's candidates word by word, and drops those that fall far behind. Looking a word up is cheap and reading
 * its spelling is not, so {@link #evident} does only the former. It settles most sentences, and {@link #score} the rest.
 */
final class BeamSearch {
    private static final int LARGEST_STEP_FOR_NAME = CharacterModel.units(2.5);

    /** What a word costs more as a loan than in its own language. */
    private static final int BORROWING = CharacterModel.units(6);

    private static final int NO_LOAN = 1 << 20;

    /** Among this many other words, a name's spelling is not worth reading. */
    private static final int ENOUGH_WORDS = 6;

    /** What a letter of a name then costs, in nats. */
    private static final double NAME_LETTER = 2.6;

    /** When no rival is left, this many new words with no odd spelling are enough to judge the fit. */
    private static final int ENOUGH_NEW_WORDS = 4;

    private static final int FEWEST_EVIDENT_WORDS = 4;
    private static final int SHORT_WORD = 5;
    private static final int FIRST_WORDS = 8;

    final TokenizedText words;

    /** The first {@link #left} are still in the running, the cheapest first. */
    final Candidate[] candidates;

    int left;

    /** For each word, the least that it cost any candidate. */
    final int[] cheapest;

    /** For each word, whether its spelling went unread. */
    final boolean[] skimmed;

    private final @Nullable WordModel lender;
    private final SearchLimits limits;

    /** For each word, its cost as a loan, or 0 until that is asked for. */
    private final int[] loans;

    /** Short words come first. They say most for the least work, so most candidates never see the others. */
    private final int[] order;

    private final Candidate[] firstCut;
    private int wordsLeft;

    BeamSearch(TokenizedText words, Candidate[] candidates, @Nullable WordModel lender, SearchLimits limits) {
        this.words = words;
        this.lender = lender;
        this.limits = limits;
        firstCut = candidates;
        this.candidates = new Candidate[candidates.length];
        loans = new int[words.count()];
        cheapest = new int[words.count()];
        skimmed = new boolean[words.count()];
        order = new int[words.count()];
        int first = 0;
        for (int word = 0; word < order.length; word++) {
            // Every word is written and some are overwritten, so that there is no branch to mispredict.
            order[first] = word;
            first += goesFirst(word) ? 1 : 0;
        }
        for (int word = 0, next = first; next < order.length; word++) {
            order[next] = word;
            next += goesFirst(word) ? 0 : 1;
        }
        touchTables(Math.min(first, FIRST_WORDS));
    }

    /** These reads do not wait for each other, so memory fetches what the scoring will need all at once. */
    private void touchTables(int forAll) {
        for (int i = 0; i < firstCut.length; i++) {
            WordModel model = firstCut[i].language.wordModel();
            for (int at = 0, wanted = i == 0 ? order.length : forAll; at < wanted; at++) {
                firstCut[i].ratings[order[at]] = model.touch(words.hash(order[at]));
            }
        }
    }

    private void start() {
        left = firstCut.length;
        wordsLeft = order.length;
        for (int i = 0; i < left; i++) {
            candidates[i] = firstCut[i];
            candidates[i].cost = candidates[i].language.prior;
        }
    }

    /** The language whose known words alone leave no rival and no doubt, if there is one. */
    @Nullable
    Candidate evident() {
        if (order.length < FEWEST_EVIDENT_WORDS) {
            return null;
        }
        start();
        while (left > 1 && wordsLeft > 0) {
            lookUp(order[order.length - wordsLeft]);
        }
        if (left > 1) {
            return null;
        }
        Candidate best = candidates[0];
        WordModel model = best.language.wordModel();
        for (int at = order.length - wordsLeft; at < order.length; at++) {
            best.ratings[order[at]] = model.find(words, order[at]);
        }
        return RejectionModel.isEvident(words, best) ? best : null;
    }

    private void lookUp(int word) {
        long known = 0;
        for (int i = 0; i < left; i++) {
            candidates[i].ratings[word] = candidates[i].language.wordModel().find(words, word);
            known |= candidates[i].ratings[word];
        }
        if (known != 0 && !words.isLikelyName(word)) {
            int least = Integer.MAX_VALUE;
            for (int i = 0; i < left; i++) {
                Candidate candidate = candidates[i];
                long rating = candidate.ratings[word];
                least = Math.min(least, step(candidate, word, rating != 0 ? rating : roughly(candidate, word)));
            }
            prune(least, largestStep(word));
        }
        wordsLeft--;
    }

    /** Leaves the best candidates in order, each with a rating for every word. */
    void score() {
        start();
        for (int word : order) {
            score(word);
        }
        sort();
    }

    private boolean goesFirst(int word) {
        return limits.readsAll() || (words.length(word) <= SHORT_WORD && !words.isLikelyName(word));
    }

    int largestStep(int word) {
        return words.isLikelyName(word) ? LARGEST_STEP_FOR_NAME : limits.largestStep();
    }

    /** What a word costs if it is borrowed. One that the language knows well is not. */
    int loanCost(int word, long rating) {
        if (lender == null || Rating.known(rating) == Rating.SEEN) {
            return NO_LOAN;
        }
        if (loans[word] == 0) {
            long lent = lender.find(words.hash(word));
            loans[word] = lent == 0 ? NO_LOAN : Rating.cost(lent) + BORROWING;
        }
        return loans[word];
    }

    private void score(int word) {
        int length = words.length(word) + 1;
        boolean name = words.isLikelyName(word);
        boolean skim = !limits.readsAll()
                && (name
                        ? words.count() - words.names() >= ENOUGH_WORDS
                        : left == 1 && length > SHORT_WORD + 1 && candidates[0].newWords >= ENOUGH_NEW_WORDS);
        int least = Integer.MAX_VALUE;
        for (int i = 0; i < left; i++) {
            Candidate candidate = candidates[i];
            WordModel model = candidate.language.wordModel();
            long rating = model.find(words, word);
            if (rating == 0) {
                rating = skim ? roughly(candidate, word) : model.spell(words, word);
                candidate.newWords += !name && Rating.newTrigrams(rating) == 0 ? 1 : 0;
            }
            candidate.ratings[word] = rating;
            least = Math.min(least, step(candidate, word, rating));
        }
        skimmed[word] = skim;
        cheapest[word] = least;
        if (left > 1) {
            prune(least, largestStep(word));
        }
        wordsLeft--;
    }

    private long roughly(Candidate candidate, int word) {
        LanguageModel language = candidate.language;
        return language.wordModel()
                .spellRoughly(words.length(word), words.isLikelyName(word) ? NAME_LETTER : language.newLetterCost);
    }

    private int step(Candidate candidate, int word, long rating) {
        int discount = (int) ((words.length(word) + 1) * candidate.language.letterDiscount);
        candidate.step = Math.min(loanCost(word, rating), Rating.cost(rating) - discount);
        return candidate.step;
    }

    private void prune(int least, int largestStep) {
        int leader = Integer.MAX_VALUE;
        for (int i = 0; i < left; i++) {
            candidates[i].cost += Math.min(candidates[i].step - least, largestStep);
            leader = Math.min(leader, candidates[i].cost);
        }
        int limit = leader + limits.beamWidth() + limits.allowance() * wordsLeft;
        for (int i = left - 1; i >= 0; i--) {
            if (candidates[i].cost > limit) {
                candidates[i] = candidates[--left];
            }
        }
    }

    private void sort() {
        for (int i = 1; i < left; i++) {
            Candidate moved = candidates[i];
            int at = i;
            for (; at > 0 && candidates[at - 1].cost > moved.cost; at--) {
                candidates[at] = candidates[at - 1];
            }
            candidates[at] = moved;
        }
    }
}
