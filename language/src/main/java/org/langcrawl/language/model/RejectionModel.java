package org.langcrawl.language.model;

import com.ibm.icu.lang.UScript;

/**
 * The chance that a text is prose in the language that fits it best, and not names or code. The
 * constants are log odds unless they say otherwise, set on held-out training lines.
 */
final class RejectionModel {
    /** Text that costs this many times the language's own is as likely to be in some other language. */
    private static final double FIT = 1.5;

    private static final double KNOWN = 3.0;
    private static final double SHARPNESS = 2.0;

    /** One odd word, such as a loan, counts for at most this many times its usual cost. */
    private static final double WORST_WORD = 2.0;

    /** What a possible name weighs in the fit, against 1 for other words. */
    private static final double NAME_WEIGHT = 0.3;

    private static final double PROSE = 3.0;
    private static final double FULL_STOP = 1.5;
    private static final double FUNCTION_WORD = 2.5;
    private static final double SMALL_WORD = 0.4;
    private static final double CASELESS_WORD = 0.15;
    private static final double NAME = -0.2;
    private static final double LIST_ITEM = -1.1;

    /** A style without function words, such as a headline's, lasts: further words are no more evidence. */
    private static final int MOST_WORDS = 12;

    /** In words. */
    private static final int LONGEST_NAME = 5;

    /** For a word that is new or was seen once, in a line with no capitals to mark names and no sign of grammar. */
    private static final double RARE_WORD = -0.4;

    // The mean letters of an item, in a list in a script without spaces.
    private static final double SHORT_HAN_ITEM = 5.5;
    private static final double SHORT_ITEM = 11;
    private static final int FEWEST_ITEMS = 5;

    // For isEvident. They were fitted to the ranker's answers for held-out lines, of known and of missing languages.
    private static final float EACH_FUNCTION_WORD = 0.32f;
    private static final float EXPECTED_FUNCTION_WORD = -0.19f;
    private static final float FAMILIAR_WORD = 0.25f;
    private static final float SURPRISE = -0.08f;
    private static final float TRIGRAM_SCORE = 0.8f;
    private static final float TRIGRAM_LEAD = 1.34f;
    private static final float EVIDENT = 6.8f;

    // For isPlain. A short word that is rare in a language is most likely part of another's grammar.
    private static final int FEWEST_FUNCTION_WORDS = 3;
    private static final int SHORT_WORD = 3;
    private static final int RARE = CharacterModel.units(10);

    private RejectionModel() {}

    /** Whether a language with no rival knows so many of the words that the {@link Ranker} would not doubt it. */
    static boolean isEvident(TokenizedText words, Candidate best) {
        WordModel model = best.language.wordModel();
        float evidence = TRIGRAM_SCORE * best.trigramScore + TRIGRAM_LEAD * best.trigramLead;
        long functionWords = 0;
        for (int word = 0; word < words.count(); word++) {
            long rating = best.ratings[word];
            if (words.isLikelyName(word)) {
                continue;
            }
            evidence += EXPECTED_FUNCTION_WORD * model.functionShare;
            if (Rating.isFunctionWord(rating)) {
                functionWords |= words.bit(word);
            } else if (Rating.isNew(rating)) {
                evidence += SURPRISE * model.newSurprise(words.length(word));
            } else if (Rating.known(rating) == Rating.SEEN && words.length(word) > 3) {
                evidence += FAMILIAR_WORD;
            }
        }
        return evidence + EACH_FUNCTION_WORD * Long.bitCount(functionWords) > EVIDENT;
    }

    /**
     * Whether a text has the grammar of a language and hardly a word that is rare in it. A relative or a mixed sentence has
     * many of its words too, but seldom so many of its small ones without others of its own.
     */
    static boolean isPlain(TokenizedText words, Candidate language) {
        int others = 0;
        int strangeness = 0;
        long functionWords = 0;
        for (int word = 0; word < words.count(); word++) {
            long rating = language.ratings[word];
            if (words.isLikelyName(word)) {
                continue;
            }
            others++;
            if (Rating.isFunctionWord(rating)) {
                functionWords |= words.bit(word);
            } else if (words.length(word) <= SHORT_WORD && (rating == 0 || Rating.cost(rating) > RARE)) {
                strangeness += 3;
            } else if (rating == 0) {
                strangeness++;
            }
        }
        int grammar = Long.bitCount(functionWords);
        return grammar >= FEWEST_FUNCTION_WORDS + strangeness && 4 * grammar >= Math.min(others, 24);
    }

    /** The chance that the text is prose. */
    static double prose(TokenizedText words, Candidate best) {
        int letters = 0;
        for (int word = 0; word < words.count(); word++) {
            letters += words.length(word);
        }
        if (words.noise() > 2 * letters && letters < 30) {
            return 0;
        }
        return chance(
                TokenizedText.isSpaceless(words.script())
                        ? spacelessProseOdds(words, letters)
                        : proseOdds(words, best.ratings, best.language.wordModel()));
    }

    /** Where there are no words to count, a list is many short items with no full stop. */
    private static double spacelessProseOdds(TokenizedText words, int letters) {
        int script = words.script();
        // Burmese and Khmer may have spaces between words, and the others have them around numbers and foreign words.
        int breaks = TokenizedText.AFTER_SEPARATOR
                | (script == UScript.MYANMAR || script == UScript.KHMER || !words.isOnlyWords()
                        ? 0
                        : TokenizedText.AFTER_SPACE);
        int items = 1;
        for (int word = 1; word < words.count(); word++) {
            items += words.is(word, breaks) ? 1 : 0;
        }
        double shortItem = script == UScript.HAN ? SHORT_HAN_ITEM : SHORT_ITEM;
        return words.hasFullStop() || items < FEWEST_ITEMS || letters > shortItem * items
                ? Double.POSITIVE_INFINITY
                : -PROSE;
    }

    /** The chance that the text is in this language and not an unknown one, by the rule of format 1. */
    static double fit(TokenizedText words, Candidate best) {
        return chance(fitOdds(words, best.ratings, best.language));
    }

    /** Whether the words cost no more than the language's own text does. */
    private static double fitOdds(TokenizedText words, long[] ratings, LanguageModel language) {
        double cost = 0;
        double expected = 0;
        for (int word = 0; word < words.count(); word++) {
            double usual = (words.length(word) + 1) * language.usualLetterCost;
            double weight = words.mayBeName(word) ? NAME_WEIGHT : 1;
            cost += weight * Math.min(Rating.cost(ratings[word]) / (double) CharacterModel.UNIT, WORST_WORD * usual);
            expected += weight * usual;
        }
        return KNOWN + SHARPNESS * (FIT - cost / expected) * Math.sqrt(expected);
    }

    /** Prose against a list of names, which has short items and capitals but hardly a function word. */
    private static double proseOdds(TokenizedText words, long[] ratings, WordModel wordModel) {
        int names = words.names();
        int others = words.count() - names;
        int contentWords = 0;
        int rare = 0;
        int separators = 0;
        int item = 0;
        int longestItem = 0;
        // An article can open every name in a list, so each function word counts once.
        long functionWords = 0;
        for (int word = 0; word < words.count(); word++) {
            if (Rating.isFunctionWord(ratings[word]) && !(others >= 2 && words.isLikelyName(word))) {
                functionWords |= words.bit(word);
            } else {
                contentWords++;
                rare += Rating.known(ratings[word]) == Rating.SEEN ? 0 : 1;
            }
            if (word > 0 && words.is(word, TokenizedText.AFTER_SEPARATOR)) {
                separators++;
                item = 0;
            }
            longestItem = Math.max(longestItem, ++item);
        }
        int distinct = Long.bitCount(functionWords);
        double odds = PROSE + Math.min(contentWords, MOST_WORDS) * wordModel.contentWordOdds;
        // Where a few small words join many names, it may well be a sentence, but in the small words' language.
        if (words.hasFullStop() && (others == 0 || others > names)) {
            odds += FULL_STOP;
        }
        if (names > 2 * others) {
            odds += Math.min(names - 1, MOST_WORDS) * NAME;
            distinct = Math.max(0, distinct - 1);
        }
        // A writer who uses capitals gives them to names.
        boolean commonNouns = names > 0 && others >= 2 * names;
        if (!commonNouns && separators >= 2 && longestItem <= LONGEST_NAME && words.count() <= 2.6 * (separators + 1)) {
            return odds + separators * LIST_ITEM + Math.min(distinct, 3) * FUNCTION_WORD / (separators > 2 ? 2 : 1);
        }
        if (!UScript.isCased(words.script())
                && distinct == 0
                && !words.hasFullStop()
                && others >= FEWEST_ITEMS
                && separators == 0
                && words.isOnlyWords()) {
            return odds + rare * RARE_WORD;
        }
        boolean cased = !words.isAllCapitals() && UScript.isCased(words.script());
        return odds + distinct * FUNCTION_WORD + others * (cased ? SMALL_WORD : CASELESS_WORD);
    }

    private static double chance(double logOdds) {
        return 1 / (1 + Math.exp(-logOdds));
    }
}
