package org.langcrawl.language.model;

import java.util.Arrays;
import java.util.List;

/**
 * The first cut among the languages of one script: naive Bayes over hashed letter trigrams. A trigram's row holds a
 * four-bit weight for every language, and is summed sixteen languages at a time in the lanes of a long.
 */
final class TrigramClassifier {
    private static final int ROW_BITS = 14;
    private static final int ROWS = 1 << ROW_BITS;

    /** The size of one language's weights. */
    static final int COLUMN_BYTES = ROWS / 2;

    private static final double RAREST = 2e-5;
    static final int STEPS_PER_NAT = 2;

    private static final int ENOUGH_WORDS = 3;

    // A word or two say little by their trigrams, and cost little to look at closely.
    private static final int FEW_TRIGRAMS = 16;
    private static final int MARGIN_FOR_FEW = 24;

    /** In half nats. A language this far behind after a third of a sentence's trigrams does not catch up. */
    private static final int HOPELESS = 22;

    private static final long TRIGRAM = (1L << (3 * CharacterModel.BITS)) - 1;
    private static final long NIBBLES = 0x0F0F0F0F0F0F0F0FL;
    private static final long LANE_ONES = 0x0001000100010001L;
    private static final long LANE_TOPS = LANE_ONES << 15;
    private static final long BYTES = 0x00FF00FF00FF00FFL;

    private final List<LanguageModel> rivals;
    private final int languages;
    private final int width;
    private final long[] rows;

    /** Laid out as the sums are. */
    private final long[] priors;

    TrigramClassifier(List<LanguageModel> rivals) {
        this.rivals = rivals;
        languages = rivals.size();
        int unlikeliest = rivals.stream().mapToInt(rival -> rival.prior).max().orElse(0);
        width = (languages + 31) / 32 * 2;
        priors = new long[4 * width];
        for (int language = 0; language < languages; language++) {
            long prior = (long) (unlikeliest - rivals.get(language).prior) * STEPS_PER_NAT / CharacterModel.UNIT;
            priors[sumOf(language)] |= prior << laneOf(language);
        }
        rows = new long[languages == 1 ? 0 : ROWS * width];
        // A block's sixteen languages are gathered first, since writing to the rows one by one misses the cache.
        long[] block = new long[ROWS];
        for (int first = 0; languages > 1 && first < languages; first += 16) {
            Arrays.fill(block, 0);
            for (int language = first; language < Math.min(languages, first + 16); language++) {
                byte[] column = rivals.get(language).trigrams;
                int shift = 4 * (language - first);
                for (int i = 0; i < COLUMN_BYTES; i++) {
                    block[2 * i] |= (column[i] & 15L) << shift;
                    block[2 * i + 1] |= (column[i] >> 4 & 15L) << shift;
                }
            }
            for (int row = 0; row < ROWS; row++) {
                rows[row * width + first / 16] = block[row];
            }
        }
    }

    private static int sumOf(int language) {
        return language / 16 * 4 + language % 4;
    }

    private static int laneOf(int language) {
        return language % 16 / 4 * 16;
    }

    private static int read(long[] sums, int language) {
        return (int) (sums[sumOf(language)] >>> laneOf(language)) & 0xFFFF;
    }

    /** One language's weights, two to a byte. */
    static byte[] column(Vocabulary vocabulary) {
        double[] counts = new double[ROWS];
        double total = 0;
        // A kind of text weighs by the root of its size, so that a small one is not drowned.
        double[] weights = Arrays.stream(vocabulary.totals())
                .mapToDouble(words -> 1 / Math.sqrt(words + 1000.0))
                .toArray();
        for (int w = 0; w < vocabulary.words().size(); w++) {
            int[] word = vocabulary.words().get(w);
            double count = 0;
            for (int kind = 0; kind < TextKind.COUNT; kind++) {
                count += weights[kind] * vocabulary.countsByKind().get(w)[kind];
            }
            total += count * word.length;
            add(word, count, counts);
            int[] plain = PlainSpelling.of(word);
            if (plain != word) {
                add(plain, WordModel.PLAIN * count, counts);
            }
        }
        byte[] column = new byte[COLUMN_BYTES];
        for (int row = 0; row < ROWS; row++) {
            long weight = Math.min(15, Math.round(STEPS_PER_NAT * StrictMath.log1p(counts[row] / total / RAREST)));
            column[row / 2] |= (byte) (weight << (4 * (row % 2)));
        }
        return column;
    }

    static int weight(LanguageModel language, int row) {
        return (language.trigrams[row / 2] >> (4 * (row % 2))) & 15;
    }

    private static void add(int[] word, double count, double[] counts) {
        for (int i = 0; i < word.length; i++) {
            counts[row(word, 0, word.length, i)] += count;
        }
    }

    /** The languages worth a closer look, those in {@code always} among them. */
    Candidate[] select(TokenizedText words, List<Integer> always, SearchLimits limits) {
        if (languages == 1) {
            return new Candidate[] {new Candidate(rivals.get(0), words.count(), 6, 1)};
        }
        int[] offsets = sample(words, limits.trigrams());
        int size = offsets.length;
        long[] sums = sum(offsets, size, limits.readsAll() || !always.isEmpty());
        return size <= FEW_TRIGRAMS
                ? best(sums, MARGIN_FOR_FEW, limits.candidatesForFew(), always, words.count(), size)
                : best(
                        sums,
                        (int) (limits.margin() * Math.sqrt(size)),
                        limits.candidates(),
                        always,
                        words.count(),
                        size);
    }

    /** Where the rows of up to {@code most} evenly spaced trigrams start. */
    private int[] sample(TokenizedText words, int most) {
        // Names are spelt in their own languages, so they are left out when the other words are enough.
        boolean withoutNames = words.count() - words.names() >= ENOUGH_WORDS;
        int all = 0;
        for (int word = 0; word < words.count(); word++) {
            all += withoutNames && words.isLikelyName(word) ? 0 : words.length(word);
        }
        int[] offsets = new int[Math.min(all, most)];
        int step = (all << 10) / offsets.length;
        for (int word = 0, before = 0, i = 0; i < offsets.length; word++) {
            int start = words.start(word);
            int end = withoutNames && words.isLikelyName(word) ? start : words.end(word);
            for (int at; i < offsets.length && (at = start + ((i * step) >> 10) - before) < end; i++) {
                offsets[i] = row(words.letters, start, end, at) * width;
            }
            before += end - start;
        }
        return offsets;
    }

    /** The row of the trigram around one letter of a word. */
    private static int row(int[] letters, int start, int end, int at) {
        long before = at > start ? CharacterModel.code(letters[at - 1]) : CharacterModel.EDGE;
        int after = at + 1 < end ? CharacterModel.code(letters[at + 1]) : CharacterModel.EDGE;
        return row(next(next(before, CharacterModel.code(letters[at])), after));
    }

    /** The trigram that ends with one more letter. */
    static long next(long window, int code) {
        return (window << CharacterModel.BITS | code) & TRIGRAM;
    }

    static int row(long trigram) {
        return (int) (PackedHashTable.mix(trigram) >>> (Long.SIZE - ROW_BITS));
    }

    /** Four longs of 16-bit sums for each long of a row. Unless it is {@code exact}, hopeless sums stay unfinished. */
    private long[] sum(int[] offsets, int size, boolean exact) {
        long[] sums = priors.clone();
        long reach = LANE_TOPS;
        // Sixteen four-bit weights fit in a byte. Each block of so many is spread over the text.
        int blocks = (size + 15) / 16;
        for (int block = 0; block < blocks; block++) {
            if (block == 1 && !exact && width > 2) {
                reach = LANE_TOPS - Math.max(0, top(sums) - HOPELESS) * LANE_ONES;
            }
            for (int part = 0; part < width; part += 2) {
                long hits = block == 0 ? LANE_TOPS : 0;
                for (int i = 4 * part; block > 0 && i < 4 * part + 8; i++) {
                    hits |= sums[i] + reach;
                }
                if ((hits & LANE_TOPS) != 0) {
                    add(offsets, block, blocks, size, part, sums);
                }
            }
        }
        return sums;
    }

    private void add(int[] offsets, int from, int step, int size, int part, long[] sums) {
        long[] table = rows;
        long all = 0;
        long odd = 0;
        long nextAll = 0;
        long nextOdd = 0;
        for (int i = from; i < size; i += step) {
            long weights = table[offsets[i] + part];
            long next = table[offsets[i] + part + 1];
            all += weights;
            odd += weights >>> 4 & NIBBLES;
            nextAll += next;
            nextOdd += next >>> 4 & NIBBLES;
        }
        widen(all - (odd << 4), odd, sums, 4 * part);
        widen(nextAll - (nextOdd << 4), nextOdd, sums, 4 * part + 4);
    }

    private static void widen(long even, long odd, long[] sums, int at) {
        sums[at] += even & BYTES;
        sums[at + 1] += odd & BYTES;
        sums[at + 2] += even >>> 8 & BYTES;
        sums[at + 3] += odd >>> 8 & BYTES;
    }

    /** The highest of all lanes. */
    private static int top(long[] sums) {
        int top = 0;
        long above = ~LANE_TOPS;
        for (long lanes : sums) {
            if (((lanes + above) & LANE_TOPS) != 0) {
                for (int shift = 0; shift < Long.SIZE; shift += 16) {
                    top = Math.max(top, (int) (lanes >>> shift) & 0xFFFF);
                }
                above = LANE_TOPS - (top + 1) * LANE_ONES;
            }
        }
        return top;
    }

    private Candidate[] best(long[] sums, int margin, int most, List<Integer> always, int words, int trigrams) {
        int top = top(sums);
        int least = Math.max(0, top - margin);
        // Added to four lanes, this sets the top bit of those that reach the least.
        long reach = LANE_TOPS - least * LANE_ONES;
        // Each entry is a score above its language's position, kept in descending order.
        int[] ranked = new int[most + 1 + always.size()];
        int size = 0;
        for (int i = 0; i < sums.length; i++) {
            for (long hits = (sums[i] + reach) & LANE_TOPS; hits != 0; hits &= hits - 1) {
                int language = 4 * (i & ~3) + (i & 3) + Long.numberOfTrailingZeros(hits) / 16 * 4;
                if (language < languages && !always.contains(language)) {
                    int entry = read(sums, language) << 16 | language;
                    int at = size;
                    for (; at > 0 && ranked[at - 1] < entry; at--) {
                        ranked[at] = ranked[at - 1];
                    }
                    ranked[at] = entry;
                    size = Math.min(most, size + 1);
                }
            }
        }
        int second = size > 1 ? ranked[1] >> 16 : least;
        for (int language : always) {
            ranked[size++] = language;
        }
        Candidate[] chosen = new Candidate[size];
        for (int i = 0; i < size; i++) {
            int language = ranked[i] & 0xFFFF;
            int score = read(sums, language);
            chosen[i] = new Candidate(
                    rivals.get(language),
                    words,
                    (score - read(priors, language)) / (float) trigrams,
                    (score - (score == top ? second : top)) / (trigrams + 8f));
        }
        return chosen;
    }
}
