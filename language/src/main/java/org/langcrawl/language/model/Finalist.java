package org.langcrawl.language.model;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of the best candidates for a text, with the {@link Feature}s by which the {@link Ranker} judges it. */
@SuppressWarnings("EnumOrdinal") // Features are a vector, which the ranker multiplies.
public final class Finalist {
    private static final float NAT = CharacterModel.UNIT;

    /** What a likely name weighs, against 1 for other words. */
    private static final float NAME = 0.2f;

    /** In nats. A lead counts only so far. */
    private static final float FAR = 30;

    private static final int SMALL_WORD = 5;

    public final LanguageModel language;
    public final float[] features = new float[Feature.COUNT];

    /** How many nats it is behind the best. */
    public float behind;

    final Candidate candidate;
    private final WordModel model;
    private final int kind;

    /** How far its words are behind the best candidate's for each. */
    private int regret;

    // Sums over the words that are neither names nor loans.
    private float surprise;
    private float spellingExcess;
    private float speltLetters;

    private Finalist(BeamSearch search, Candidate candidate) {
        this.candidate = candidate;
        language = candidate.language;
        model = language.wordModel();
        kind = candidate.bestKind();
        describeWords(search);
        describeLanguage();
    }

    /** The {@code most} best, and any that are expected. {@code languages} is how many the script has. */
    static Finalist[] of(BeamSearch search, int most, List<String> expected, int languages) {
        List<Finalist> chosen = new ArrayList<>(most);
        for (int i = 0; i < search.left; i++) {
            if (i < most || expected.contains(search.candidates[i].language.id())) {
                chosen.add(new Finalist(search, search.candidates[i]));
            }
        }
        Finalist[] finalists = chosen.toArray(new Finalist[0]);
        for (Finalist finalist : finalists) {
            Finalist rival = null;
            for (Finalist other : finalists) {
                rival = other != finalist && (rival == null || other.cost() < rival.cost()) ? other : rival;
            }
            finalist.describeStanding(search, rival, languages);
        }
        return finalists;
    }

    private int cost() {
        return language.prior + regret;
    }

    private void add(Feature feature, float value) {
        features[feature.ordinal()] += value;
    }

    private void describeWords(BeamSearch search) {
        TokenizedText words = search.words;
        float letterCost = (float) language.usualLetterCost;
        float weight = 0.5f;
        float cost = 0;
        float expected = 1;
        float loans = 0;
        float function = 0;
        long functionWords = 0;
        for (int word = 0; word < words.count(); word++) {
            long rating = candidate.ratings[word];
            int length = words.length(word);
            boolean name = words.isLikelyName(word);
            int own = Rating.cost(rating, kind);
            int discounted = own - (int) ((length + 1) * language.letterDiscount);
            int loan = search.loanCost(word, rating);
            regret += Math.min(Math.min(discounted, loan) - search.cheapest[word], search.largestStep(word));
            float share = name ? NAME : 1;
            weight += share;
            if (loan < discounted && length > 2) {
                loans += share;
                continue;
            }
            float usual = letterCost * (length + 1);
            cost += share * atMost(2.5f * usual, own / NAT);
            expected += share * usual;
            function += Rating.isFunctionWord(rating) ? share : 0;
            add(Feature.COMMONEST_WORDS_OVER_EXPECTED, Rating.cost(rating) < WordModel.COMMONEST ? share : 0);
            if (name) {
                add(Feature.KNOWN_NAMES, Rating.known(rating) == Rating.SEEN ? 1 : 0);
            } else {
                functionWords |= Rating.isFunctionWord(rating) ? words.bit(word) : 0;
                describeWord(rating, length, search.skimmed[word]);
            }
        }
        add(Feature.COMMONEST_WORDS_OVER_EXPECTED, -weight * model.commonestShare);
        add(
                Feature.DIFFERENT_FUNCTION_WORDS_OVER_EXPECTED,
                (Long.bitCount(functionWords) - weight * model.functionShare) / 2);
        add(Feature.EXPECTED_NEW_TRIGRAMS, speltLetters * model.newTrigramChance / 2);
        float root = (float) Math.sqrt(weight);
        float scale = 2 / root;
        for (int i = 0; i <= Feature.KNOWN_NAMES.ordinal(); i++) {
            features[i] *= scale;
        }
        float rootOfCost = (float) Math.sqrt(expected);
        add(Feature.COST_OVER_EXPECTED, cost / expected - 1);
        add(Feature.COST_OVER_EXPECTED_BY_LENGTH, (cost / expected - 1) * rootOfCost / 8);
        add(Feature.SURPRISE_AT_NEW_WORDS, surprise / weight);
        add(Feature.SPELLING_OVER_EXPECTED, spellingExcess / (speltLetters + 10));
        add(Feature.LOAN_SHARE, 3 * loans / weight);
        add(Feature.FUNCTION_SHARE_OVER_EXPECTED, 3 * (function / weight - model.functionShare));
        add(Feature.REGRET, regret / NAT / weight / 2);
        add(Feature.WORDS, root / 2 - 1.5f);
        add(Feature.LETTERS, rootOfCost / 5 - 1.5f);
        add(Feature.NAME_SHARE, 2 * (1 - weight / (words.count() + 0.5f)));
        add(Feature.SPACELESS, TokenizedText.isSpaceless(words.script()) ? 1 : 0);
        features[Feature.EDITED.ordinal() + kind] = 1;
    }

    private void describeWord(long rating, int length, boolean skimmed) {
        add(Feature.EXPECTED_NEW, model.newChance(length) / 2);
        int known = Rating.known(rating);
        if (known == Rating.NEW) {
            describeNewWord(rating, length);
            speltLetters += skimmed ? 0 : length + 1;
        } else if (known == Rating.RESPELT) {
            add(Feature.RESPELT, 1);
        } else if (known == Rating.SEEN_ONCE) {
            add(length < SMALL_WORD ? Feature.SHORT_SEEN_ONCE : Feature.LONG_SEEN_ONCE, 1);
        }
        if (length <= SMALL_WORD) {
            float rarity = Rating.cost(rating, kind) / NAT - model.usualCost(length);
            add(
                    length <= 2
                            ? Feature.RARITY_OF_TWO_LETTERS
                            : length == 3 ? Feature.RARITY_OF_THREE_LETTERS : Feature.RARITY_OF_FIVE_LETTERS,
                    atMost(8, rarity) / 8);
            add(Feature.RARE_SMALL_WORDS, rarity > 3.5 && known == Rating.SEEN ? 1 : 0);
        }
    }

    private void describeNewWord(long rating, int length) {
        float seldom = model.newSurprise(length);
        float excess = model.spellingCost(rating) / NAT - (float) language.newLetterCost * (length + 1);
        surprise += seldom;
        spellingExcess += atMost(15, excess);
        int row = seldom > 3 ? 0 : seldom > 1.6 ? 1 : 2;
        features[Feature.SELDOM_NEW_ODD.ordinal() + 3 * row + (excess > 8 ? 0 : excess > 2 ? 1 : 2)]++;
        add(Feature.SHORT_NEW, length < SMALL_WORD ? seldom / 3 : 0);
        add(Feature.NEW_LETTER, Rating.count(rating, Rating.NEW_LETTER));
        add(Feature.NEW_BIGRAM, Rating.count(rating, Rating.NEW_BIGRAM));
        add(Feature.NEW_TRIGRAMS, Rating.newTrigrams(rating) / 2f);
        add(Feature.NEW_FIRST_THREE, Rating.count(rating, Rating.NEW_FIRST_THREE));
        add(Feature.NEW_LAST_THREE, Rating.count(rating, Rating.NEW_LAST_THREE));
        add(Feature.NEW_LAST_TWO, Rating.count(rating, Rating.NEW_LAST_TWO));
    }

    private void describeLanguage() {
        add(Feature.TAUGHT_LETTERS, -language.prior / NAT / 3 - 6);
        add(Feature.TAUGHT_WORDS, model.size / 2 - 5);
        add(Feature.TAUGHT_IN_KIND, model.kindSizes[kind] / 4 - 1.5f);
        add(Feature.TAUGHT_EDITED, model.kindSizes[TextKind.EDITED.ordinal()] / 4 - 1.5f);
        for (float size : model.kindSizes) {
            add(Feature.TAUGHT_KINDS, size > 6 ? (size - 6) / 8 : 0);
        }
        add(Feature.USUAL_LETTER_COST, (float) language.usualLetterCost - 1.7f);
        add(Feature.NEW_TRIGRAM_CHANCE, 5 * (float) Math.sqrt(model.newTrigramChance) - 1);
        add(Feature.LENDER, language.isLender ? 1 : 0);
    }

    private void describeStanding(BeamSearch search, @Nullable Finalist rival, int languages) {
        float lead = rival == null ? FAR : (rival.cost() - cost()) / NAT;
        behind = lead < 0 ? -lead : 0;
        add(Feature.ALONE_IN_SCRIPT, 2f / (1 + languages));
        add(Feature.CANDIDATES, search.candidates.length / 4f - 1);
        add(Feature.TRIGRAM_SCORE, candidate.trigramScore / 2 - 3);
        add(Feature.TRIGRAM_LEAD, candidate.trigramLead);
        add(Feature.BEHIND, atMost(FAR, behind) / 10);
        add(Feature.AHEAD, lead > 0 ? atMost(FAR, lead) / 15 : 0);
        if (rival != null) {
            compare(rival, search.words);
        }
    }

    private void compare(Finalist rival, TokenizedText words) {
        for (int word = 0; word < words.count(); word++) {
            long own = candidate.ratings[word];
            long other = rival.candidate.ratings[word];
            float lead = within(8, (Rating.cost(other, rival.kind) - Rating.cost(own, kind)) / NAT);
            if (words.isLikelyName(word)) {
                add(Feature.LEAD_IN_NAMES, within(3, lead));
            } else if (Rating.isNew(own) && Rating.isNew(other)) {
                add(Feature.LEAD_IN_SPELLING, lead);
            } else if (!Rating.isNew(own) && !Rating.isNew(other)) {
                add(Math.abs(lead) > 1.5 ? Feature.LARGE_LEADS : Feature.SMALL_LEADS, lead);
            } else {
                add(Feature.LEAD_IN_UNSHARED_WORDS, lead);
                add(Feature.UNSHARED_WORDS_BEYOND_CHANCE, Rating.isNew(own) ? -missed(other) : rival.missed(own));
            }
        }
        for (int i = Feature.LEAD_IN_NAMES.ordinal(); i < Feature.COUNT; i++) {
            features[i] = within(FAR, features[i]) / 10;
        }
        add(Feature.PRIOR_LEAD, (rival.language.prior - language.prior) / NAT / 4);
    }

    /** By the log of how often its training text would have had a word, were it as common as in the other language. */
    private float missed(long rating) {
        float times = model.size - Rating.cost(rating) / NAT;
        return times > 0 ? 2 * atMost(5, times) : 0;
    }

    // Math.min is slower, for its care of NaN and of zero's sign.
    private static float atMost(float limit, float value) {
        return value < limit ? value : limit;
    }

    private static float within(float limit, float value) {
        return -atMost(limit, -atMost(limit, value));
    }
}
