package org.langcrawl.language.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * One language's words and how often each was seen. Everything else is derived from it, so more text can be added
 * without the text that came before.
 *
 * @param words code points, in the order of their strings
 * @param countsByKind for each word, its count in each {@link TextKind}
 */
public record Vocabulary(List<int[]> words, List<int[]> countsByKind) {
    public static final Vocabulary EMPTY = new Vocabulary(List.of(), List.of());

    /** Takes words with their counts in each kind. */
    public Vocabulary plus(Map<String, int[]> more) {
        Map<String, int[]> all = new HashMap<>(more);
        for (int i = 0; i < words.size(); i++) {
            all.merge(new String(words.get(i), 0, words.get(i).length), countsByKind.get(i), Vocabulary::sum);
        }
        List<String> sorted = all.keySet().stream().sorted().toList();
        return new Vocabulary(
                sorted.stream().map(word -> word.codePoints().toArray()).toList(),
                sorted.stream().map(all::get).toList());
    }

    private static int[] sum(int[] some, int[] more) {
        int[] sum = some.clone();
        Arrays.setAll(sum, kind -> some[kind] + more[kind]);
        return sum;
    }

    /** A word's count in all kinds together. */
    public int count(int word) {
        int count = 0;
        for (int part : countsByKind.get(word)) {
            count += part;
        }
        return count;
    }

    public long total() {
        return Arrays.stream(totals()).sum();
    }

    /** How many words of text each kind had. */
    public long[] totals() {
        long[] totals = new long[TextKind.COUNT];
        for (int[] counts : countsByKind) {
            for (int kind = 0; kind < TextKind.COUNT; kind++) {
                totals[kind] += counts[kind];
            }
        }
        return totals;
    }

    /**
     * Deflated text. A word is the length it shares with the last, as one character, its rest, and its counts between
     * commas, less any zeros at the end.
     */
    byte[] pack() {
        StringBuilder text = new StringBuilder();
        int[] last = {};
        for (int i = 0; i < words.size(); i++) {
            int[] word = words.get(i);
            int shared = Arrays.mismatch(last, word);
            text.append((char) shared).append(new String(word, shared, word.length - shared));
            for (int kind = 0, left = count(i); left > 0; kind++) {
                left -= countsByKind.get(i)[kind];
                text.append(countsByKind.get(i)[kind]).append(left > 0 ? ',' : ' ');
            }
            last = word;
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(bytes)) {
            out.write(text.toString().getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    public static Vocabulary unpack(byte[] packed) {
        char[] text;
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(packed))) {
            text = new String(in.readAllBytes(), UTF_8).toCharArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        List<int[]> words = new ArrayList<>();
        List<int[]> countsByKind = new ArrayList<>();
        int[] word = new int[TokenizedText.LONGEST_WORD];
        for (int i = 0; i < text.length; i++) {
            int length = text[i++];
            while (text[i] < '0' || text[i] > '9') {
                word[length] = Character.codePointAt(text, i);
                i += Character.charCount(word[length++]);
            }
            int[] counts = new int[TextKind.COUNT];
            for (int kind = 0; text[i] != ' '; i++) {
                if (text[i] == ',') {
                    kind++;
                } else {
                    counts[kind] = 10 * counts[kind] + text[i] - '0';
                }
            }
            words.add(Arrays.copyOf(word, length));
            countsByKind.add(counts);
        }
        return new Vocabulary(words, countsByKind);
    }
}
