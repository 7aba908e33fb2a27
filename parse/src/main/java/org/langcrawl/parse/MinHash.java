package org.langcrawl.parse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.language.Sentence;
import org.langcrawl.parse.page.Page;

/**
 * A MinHash of a page's target-language text, by which its copies are found without comparing all pairs: look up its
 * {@link #keys()}, then ask each page found whether it {@link #resembles} this one.
 *
 * <p>A shingle is a run of letters, so scripts without spaces need no word breaking, and digits, case and punctuation
 * count for nothing.
 */
public final class MinHash {
    private static final String VERSION = "1:";
    private static final int SHINGLE_LETTERS = 16;
    private static final int BINS = 128;
    // Texts that share 80% of their shingles have a key in common 99.5 times in 100.
    private static final int BANDS = 10;
    private static final int BINS_PER_BAND = 4;
    private static final double MIN_RESEMBLANCE = 0.7;
    private static final long BASE = 0x9E3779B97F4A7C15L;
    private static final Base64.Encoder BASE64 = Base64.getUrlEncoder().withoutPadding();

    // The low byte of the least hash in each bin.
    private final byte[] minima;

    private MinHash(byte[] minima) {
        this.minima = minima;
    }

    /** Null when the page has no text in the target language. */
    public static @Nullable MinHash of(Page page, LanguageProfile target) {
        // An article is the same with other comments, or with none.
        List<Sentence> principal = page.principalSentences();
        List<Sentence> wanted =
                new ArrayList<>(principal.stream().anyMatch(target::matches) ? principal : page.sentences());
        wanted.removeIf(sentence -> !target.matches(sentence));
        int[] letters = new int
                [wanted.stream().mapToInt(sentence -> sentence.text().length()).sum()];
        int size = 0;
        for (Sentence sentence : wanted) {
            for (int at = 0, c; at < sentence.text().length(); at += Character.charCount(c)) {
                c = sentence.text().codePointAt(at);
                if (c >= 'a' && c <= 'z') {
                    letters[size++] = c;
                } else if (Character.isAlphabetic(c)) {
                    letters[size++] = Character.toLowerCase(Character.toUpperCase(c));
                }
            }
        }
        return size == 0 ? null : of(Arrays.copyOf(letters, size));
    }

    /** One permutation hashing: each shingle is hashed once, and competes only in the bin that it falls in. */
    private static MinHash of(int[] letters) {
        long[] least = new long[BINS];
        Arrays.fill(least, Long.MAX_VALUE);
        int width = Math.min(SHINGLE_LETTERS, letters.length);
        long rolling = 0;
        long outgoing = 1;
        for (int i = 0; i < letters.length; i++) {
            rolling = rolling * BASE + letters[i];
            if (i < width) {
                outgoing *= BASE;
            } else {
                rolling -= outgoing * letters[i - width];
            }
            if (i >= width - 1) {
                long hash = mix(rolling);
                int bin = (int) (hash & (BINS - 1));
                least[bin] = Math.min(least[bin], hash >>> Byte.SIZE);
            }
        }
        byte[] minima = new byte[BINS];
        for (int bin = 0; bin < BINS; bin++) {
            // A short text leaves bins empty. Each borrows from the first full one in an order of its own.
            int from = bin;
            for (int probe = 1; least[from] == Long.MAX_VALUE; probe++) {
                from = (int) (mix(probe * (long) BINS + bin) & (BINS - 1));
            }
            minima[bin] = (byte) mix(least[from] + bin);
        }
        return new MinHash(minima);
    }

    /** SplitMix64's finaliser. */
    private static long mix(long value) {
        long mixed = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return mixed ^ (mixed >>> 31);
    }

    /** Copies very likely share one of these, and other pages very likely none. */
    public List<String> keys() {
        return IntStream.range(0, BANDS)
                .mapToObj(band -> BASE64.encodeToString(ByteBuffer.allocate(1 + BINS_PER_BAND)
                        .put((byte) band)
                        .put(minima, band * BINS_PER_BAND, BINS_PER_BAND)
                        .array()))
                .toList();
    }

    /** Whether the two texts are the same but for small edits. */
    public boolean resembles(MinHash other) {
        return IntStream.range(0, BINS)
                        .filter(bin -> minima[bin] == other.minima[bin])
                        .count()
                >= MIN_RESEMBLANCE * BINS;
    }

    /** Reads what {@link #toString} wrote. */
    @JsonCreator
    public static MinHash parse(String text) {
        byte[] minima = text.startsWith(VERSION)
                ? Base64.getUrlDecoder().decode(text.substring(VERSION.length()))
                : new byte[0];
        if (minima.length != BINS) {
            throw new IllegalArgumentException("Not a fingerprint of this version: " + text);
        }
        return new MinHash(minima);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MinHash fingerprint && Arrays.equals(minima, fingerprint.minima);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(minima);
    }

    @JsonValue
    @Override
    public String toString() {
        return VERSION + BASE64.encodeToString(minima);
    }
}
