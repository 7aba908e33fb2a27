package org.langcrawl.language.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How likely a word is in one language: by its counts if it has been seen, and by its {@link CharacterModel} if not. */
public final class WordModel implements Serializable {
    private static final long serialVersionUID = 1;

    /** Function words are taken to be the commonest, up to this many or until they make up half of all text. */
    private static final int FUNCTION_WORDS = 150;

    /** The very commonest words cost less than this. */
    static final int COMMONEST = CharacterModel.units(5);

    /** The share of a word's uses that are typed in {@link PlainSpelling}. */
    static final double PLAIN = 0.2;

    /** One word in this many teaches the character model its plain spelling too. */
    private static final int PLAIN_SAMPLE = 4;

    /** The cost of accents that the word was never seen with, or of lengthening it. */
    private static final int RESPELLING = CharacterModel.units(5);

    private static final int LONGEST = 12;

    /** A slot holds the low bits of a word's hash above its rating. */
    private static final int RATING_BITS = Rating.COST_SHIFT + 11;

    private static final long RATING = (1L << RATING_BITS) - 1;

    private final long[] slots;
    private final CharacterModel spelling;
    private final boolean respells;
    private final long newWord;

    /** The log odds for prose that one word gives by not being a function word. */
    final double contentWordOdds;

    /** The share of its text that is function words. */
    final float functionShare;

    /** The share that is the {@link #COMMONEST} words. */
    final float commonestShare;

    /** The log of one more than the words of its text. */
    final float size;

    final float newTrigramChance;

    /** By a word's length, the chance that it is new, and minus the log of that. */
    private final float[] newChance = new float[LONGEST + 1];

    private final float[] newSurprise = new float[LONGEST + 1];

    /** By length, the mean cost of a word that has been seen, in nats. */
    private final float[] usualCost = new float[LONGEST + 1];

    /** The {@link #size} of each kind. */
    final float[] kindSizes = new float[TextKind.COUNT];

    /** One that {@code respells} also knows each word in its plain spelling. */
    public WordModel(Vocabulary vocabulary, boolean respells) {
        this.respells = respells;
        List<int[]> words = vocabulary.words();
        int[] counts = new int[words.size()];
        Arrays.setAll(counts, vocabulary::count);
        long[] totals = vocabulary.totals();
        for (int kind = 0; kind < TextKind.COUNT; kind++) {
            kindSizes[kind] = (float) Math.log1p((double) totals[kind]);
        }
        double total = (double) Arrays.stream(totals).sum();
        int[] ascending = Arrays.stream(counts).filter(n -> n > 2).sorted().toArray();
        double share = 0;
        int least = Integer.MAX_VALUE;
        for (int rank = 1; rank <= Math.min(FUNCTION_WORDS, ascending.length) && share < 0.5; rank++) {
            least = ascending[ascending.length - rank];
            share += least / total;
        }
        functionShare = (float) share;
        double commonest = total * Math.exp(-COMMONEST / (double) CharacterModel.UNIT);
        commonestShare = (float) (Arrays.stream(ascending)
                        .filter(n -> n > commonest)
                        .asLongStream()
                        .sum()
                / total);
        size = (float) Math.log1p(total);
        // Other text has fewer of them than the training text.
        contentWordOdds = Math.log(1 - 0.85 * Math.min(share, 0.5));
        describeLengths(words, counts, total);

        List<int[]> plain = new ArrayList<>(words.size());
        List<int[]> spellings = new ArrayList<>(words);
        int accented = 0;
        for (int[] word : words) {
            int[] typed = respells ? PlainSpelling.of(word) : word;
            plain.add(typed);
            if (typed != word && accented++ % PLAIN_SAMPLE == 0) {
                spellings.add(typed);
            }
        }
        spelling = new CharacterModel(spellings);
        newTrigramChance = spelling.newTrigramChance;
        slots = new long[(words.size() + accented) * 3 / 2 + 2];
        WordProbabilities probabilities = new WordProbabilities(vocabulary);
        double[] chances = new double[TextKind.COUNT];
        Arrays.setAll(chances, kind -> probabilities.of(kind, 0, 0, 1));
        newWord = rating(chances, Rating.NEW, false);
        fill(vocabulary, plain, probabilities, least);
    }

    /** By Good and Turing's estimate, new words are as common as those that were seen once. */
    private void describeLengths(List<int[]> words, int[] counts, double total) {
        double[] logs = new double[LONGEST + 1];
        int[] once = new int[LONGEST + 1];
        long[] all = new long[LONGEST + 1];
        for (int i = 0; i < counts.length; i++) {
            int length = Math.min(LONGEST, words.get(i).length);
            once[length] += counts[i] == 1 ? 1 : 0;
            all[length] += counts[i];
            logs[length] += counts[i] > 2 ? counts[i] * Math.log(counts[i] - 1) : 0;
        }
        for (int length = 1; length <= LONGEST; length++) {
            newChance[length] = (once[length] + 1f) / (all[length] + 2f);
            newSurprise[length] = (float) -Math.log(newChance[length]);
            usualCost[length] = (float) (Math.log(total) - logs[length] / (all[length] - once[length] + 1));
        }
    }

    /** Accented words go first, since they add to the chances of their plain spellings, which may be words too. */
    private void fill(Vocabulary vocabulary, List<int[]> plain, WordProbabilities probabilities, int functionCount) {
        Map<Integer, PlainForm> forms = new HashMap<>();
        double[] chances = new double[TextKind.COUNT];
        for (boolean accented : new boolean[] {true, false}) {
            for (int i = 0; i < plain.size(); i++) {
                int[] word = vocabulary.words().get(i);
                if (accented != (plain.get(i) != word)) {
                    continue;
                }
                int count = vocabulary.count(i);
                int[] counts = vocabulary.countsByKind().get(i);
                // Beside one sighting, the chance of spelling a long word is nothing.
                double spelt =
                        respells && word.length > 5 ? 0 : Math.exp(-spelling.cost(word) / (double) CharacterModel.UNIT);
                int hash = TokenizedText.hash(word, 0, word.length);
                PlainForm form = accented
                        ? forms.computeIfAbsent(
                                TokenizedText.hash(plain.get(i), 0, word.length), any -> new PlainForm())
                        : forms.remove(hash);
                for (int kind = 0; kind < TextKind.COUNT; kind++) {
                    chances[kind] = probabilities.of(kind, counts[kind], count, spelt);
                    if (form != null && accented) {
                        form.chances[kind] += PLAIN * chances[kind];
                    } else if (form != null) {
                        chances[kind] += form.chances[kind];
                    }
                }
                boolean function = count >= functionCount;
                if (form != null) {
                    form.function |= function;
                    function = accented ? function : form.function;
                }
                put(hash, rating(chances, count == 1 ? Rating.SEEN_ONCE : Rating.SEEN, function));
            }
        }
        forms.forEach((hash, form) -> put(hash, rating(form.chances, Rating.RESPELT, form.function)));
    }

    private static final class PlainForm {
        final double[] chances = new double[TextKind.COUNT];
        boolean function;
    }

    private long rating(double[] chances, int known, boolean function) {
        int[] costs = new int[TextKind.COUNT];
        for (int kind = 0; kind < TextKind.COUNT; kind++) {
            // Format 1 knew one kind.
            boolean same = kind > 0 && (!respells || chances[kind] == chances[kind - 1]);
            costs[kind] = same ? costs[kind - 1] : Math.min(2047, CharacterModel.units(-Math.log(chances[kind])));
        }
        return Rating.of(costs, known, function);
    }

    /** The commoner of two words gets the earlier slot, so that most of a text is found at the first try. */
    private void put(int hash, long rating) {
        int slot = slot(hash);
        long entry = fingerprint(hash) | rating;
        for (; slots[slot] != 0; slot = slot + 1 == slots.length ? 0 : slot + 1) {
            long held = slots[slot];
            if (respells && Rating.cost(entry & RATING) < Rating.cost(held & RATING)) {
                slots[slot] = entry;
                entry = held;
            }
        }
        slots[slot] = entry;
    }

    /** The rating of a known word, or 0. */
    long find(int hash) {
        long fingerprint = fingerprint(hash);
        long[] table = slots;
        for (int slot = slot(hash); table[slot] != 0; slot = slot + 1 == table.length ? 0 : slot + 1) {
            if ((table[slot] & ~RATING) == fingerprint) {
                return table[slot] & RATING;
            }
        }
        return 0;
    }

    private int slot(int hash) {
        return (int) (((hash & 0xFFFFFFFFL) * slots.length) >>> 32);
    }

    private static long fingerprint(int hash) {
        return (long) hash << RATING_BITS;
    }

    /** Reads a word's first slot, which brings it into the processor's cache. */
    long touch(int hash) {
        return slots[slot(hash)];
    }

    /** A word's {@link Rating}. */
    public long rate(TokenizedText words, int word) {
        long rating = find(words, word);
        return rating != 0 ? rating : spell(words, word);
    }

    /** The rating of a word that is known as it stands or in another spelling, or 0. */
    long find(TokenizedText words, int word) {
        long rating = find(words.hash(word));
        if (rating != 0 || !respells || !words.isRespelt(word)) {
            return rating;
        }
        long plain = find(words.plainHash(word));
        return plain == 0 ? 0 : Rating.respelt(Rating.plus(plain, RESPELLING));
    }

    /** The rating of a new word. */
    long spell(TokenizedText words, int word) {
        return spelling.rate(newWord, words.letters, words.start(word), words.end(word));
    }

    /** As {@link #spell}, but charging the same for each letter, which is quicker. */
    long spellRoughly(int length, double letterCost) {
        return Rating.plus(newWord, (int) (CharacterModel.UNIT * letterCost * (length + 1) + 0.5));
    }

    /** What the letters of a new word cost. */
    public int spellingCost(long rating) {
        return Rating.cost(rating) - Rating.cost(newWord);
    }

    float newChance(int length) {
        return newChance[Math.min(LONGEST, length)];
    }

    float usualCost(int length) {
        return usualCost[Math.min(LONGEST, length)];
    }

    float newSurprise(int length) {
        return newSurprise[Math.min(LONGEST, length)];
    }
}
