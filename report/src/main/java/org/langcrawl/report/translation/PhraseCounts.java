package org.langcrawl.report.translation;

import java.util.Arrays;

/** The distinct phrases among some, in order, and how often each occurs. */
@SuppressWarnings("ArrayRecordComponent")
record PhraseCounts(long[] phrases, int[] counts) {
    /** Of those that occur at least {@code min} times. */
    static PhraseCounts of(long[] sorted, int min) {
        long[] phrases = new long[sorted.length];
        int[] counts = new int[sorted.length];
        int size = 0;
        for (int start = 0, end = 0; start < sorted.length; start = end) {
            while (end < sorted.length && sorted[end] == sorted[start]) {
                end++;
            }
            if (end - start >= min) {
                phrases[size] = sorted[start];
                counts[size++] = end - start;
            }
        }
        return new PhraseCounts(Arrays.copyOf(phrases, size), Arrays.copyOf(counts, size));
    }
}
