package org.langcrawl.language.model;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * How likely a string is as a new word of one language: a Kneser-Ney model of four letters over its vocabulary.
 *
 * <p>An n-gram is a long of 12 bits a letter. Its entry already holds the back-off charges that follow from it, so a
 * letter costs only the look-up of the longest n-gram that ends there.
 */
public final class CharacterModel implements Serializable {
    private static final long serialVersionUID = 1;

    /** Costs are negative log probabilities, in this many units to the nat. */
    public static final int UNIT = 16;

    static final int BITS = 12;
    static final int EDGE = 1;

    private static final int ORDER = 4;
    private static final double DISCOUNT = 0.85;
    private static final double UNSEEN_LETTER = 1.0 / 300;

    /** An entry can be negative, since it repays the charges made for the letter before. */
    private static final int OFFSET = 1024;

    private final PackedHashTable table;
    private final int opening;
    private final int unseen;

    /** The chance that a letter of a new word ends a trigram that no known word has. */
    final float newTrigramChance;

    /** Only there so that the compiler keeps the reads of {@link PackedHashTable#touch}. */
    @SuppressWarnings("UnusedVariable")
    private int touches;

    CharacterModel(List<int[]> words) {
        int letters = words.stream().mapToInt(word -> word.length + 1).sum();
        Counts counts = new Counts(letters);
        for (int[] word : words) {
            long window = EDGE;
            for (int i = 0; i <= word.length; i++) {
                window = last(window << BITS | (i < word.length ? code(word[i]) : EDGE), ORDER);
                counts.add(window);
            }
        }
        int size = counts.size;
        int[] context = new int[size];
        int[] total = new int[size];
        int[] kinds = new int[size];
        for (int node = 1; node < size; node++) {
            context[node] = counts.find(counts.keys[node] >>> BITS);
            total[context[node]] += counts.counts[node];
            kinds[context[node]]++;
        }
        // A node comes after its suffix, and node 0 is the empty n-gram.
        double[] probability = new double[size];
        double[] charges = new double[size];
        probability[0] = UNSEEN_LETTER;
        for (int node = 1; node < size; node++) {
            int before = context[node];
            int suffix = counts.suffixes[node];
            probability[node] =
                    (counts.counts[node] - DISCOUNT + DISCOUNT * kinds[before] * probability[suffix]) / total[before];
            if (total[node] > 0) {
                charges[node] = charges[suffix] - Math.log(DISCOUNT * kinds[node] / total[node]);
            } else if (last(counts.keys[node], 1) != EDGE) {
                charges[node] = charges[suffix];
            }
        }
        table = new PackedHashTable(size);
        int edge = counts.find(EDGE);
        for (int node = 1; node < size; node++) {
            double cost = -Math.log(probability[node]) - charges[context[node]] + (node == edge ? 0 : charges[node]);
            table.put(counts.keys[node], units(cost) + OFFSET);
        }
        newTrigramChance = (counts.trigramsSeenOnce() + 1f) / (letters + 2);
        opening = units(charges[edge]);
        unseen = units(-Math.log(UNSEEN_LETTER * DISCOUNT * kinds[0] / total[0]));
    }

    int cost(int[] word) {
        return Rating.cost(rate(0, word, 0, word.length));
    }

    /** Adds a word's cost to a {@link Rating}, and what no known word has of its spelling. */
    long rate(long rating, int[] letters, int start, int end) {
        int cost = opening;
        long window = EDGE;
        // The look-ups below wait for each other. These do not, so memory fetches their slots all at once.
        int touched = 0;
        for (int i = start; i < end; i++) {
            window = last(window << BITS | code(letters[i]), ORDER);
            touched |= table.touch(window);
        }
        if (touched == Integer.MIN_VALUE) {
            touches++;
        }
        window = EDGE;
        int matched = 1;
        int shortest = ORDER;
        int newTrigrams = 0;
        int third = ORDER;
        for (int i = start; i <= end; i++) {
            window = window << BITS | (i < end ? code(letters[i]) : EDGE);
            matched = Math.min(ORDER, matched + 1);
            int entry = table.get(last(window, matched));
            while (entry == PackedHashTable.ABSENT && --matched > 0) {
                entry = table.get(last(window, matched));
            }
            cost += entry == PackedHashTable.ABSENT ? unseen : entry - OFFSET;
            shortest = Math.min(shortest, matched);
            newTrigrams += matched < 3 && i > start ? 1 : 0;
            third = i == start + 2 ? matched : third;
        }
        return Rating.withNewTrigrams(Rating.plus(rating, cost), newTrigrams)
                | (shortest == 0 ? Rating.NEW_LETTER : shortest == 1 ? Rating.NEW_BIGRAM : 0)
                | (third < ORDER ? Rating.NEW_FIRST_THREE : 0)
                | (matched < ORDER ? Rating.NEW_LAST_THREE : 0)
                | (matched < ORDER - 1 ? Rating.NEW_LAST_TWO : 0);
    }

    static int units(double nats) {
        return (int) Math.round(nats * UNIT);
    }

    /** A letter in 12 bits, above {@link #EDGE}. Only the large scripts of East Asia have letters that share one. */
    static int code(int letter) {
        return letter < 0x800 ? letter : 0x800 | (letter & 0x7FF);
    }

    static long last(long window, int letters) {
        return window & ((1L << (BITS * letters)) - 1);
    }

    /** Kneser-Ney's counts: a shorter n-gram counts once for each letter that it has followed. */
    private static final class Counts {
        private long[] keys;
        private int[] counts;
        private int[] suffixes;
        private int[] slots;
        private int size = 1;

        Counts(int letters) {
            int capacity = Integer.highestOneBit(letters / 4 + 16);
            keys = new long[capacity];
            counts = new int[capacity];
            suffixes = new int[capacity];
            slots = new int[2 * capacity];
        }

        int add(long key) {
            int node = find(key);
            if (node == 0 && key != 0) {
                int length = (Long.SIZE - Long.numberOfLeadingZeros(key) + BITS - 1) / BITS;
                int suffix = add(last(key, length - 1));
                if (size == keys.length) {
                    grow();
                }
                node = size++;
                keys[node] = key;
                suffixes[node] = suffix;
                slots[slot(key)] = node;
            }
            counts[node]++;
            return node;
        }

        int trigramsSeenOnce() {
            int once = 0;
            for (int node = 1; node < size; node++) {
                once += counts[node] == 1 && keys[node] >>> (2 * BITS) != 0 && keys[node] >>> (3 * BITS) == 0 ? 1 : 0;
            }
            return once;
        }

        int find(long key) {
            return slots[slot(key)];
        }

        private int slot(long key) {
            int slot = (int) (PackedHashTable.mix(key) >>> 33) & (slots.length - 1);
            while (slots[slot] != 0 && keys[slots[slot]] != key) {
                slot = (slot + 1) & (slots.length - 1);
            }
            return slot;
        }

        private void grow() {
            keys = Arrays.copyOf(keys, 2 * size);
            counts = Arrays.copyOf(counts, 2 * size);
            suffixes = Arrays.copyOf(suffixes, 2 * size);
            slots = new int[4 * size];
            for (int node = 1; node < size; node++) {
                slots[slot(keys[node])] = node;
            }
        }
    }
}
