package org.langcrawl.language;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** How much of a text is in one language, in UTF-8 bytes and as a share from 0 to 1. */
public record LanguageShare(String language, int bytes, double share) {
    /** Every language of the sentences, {@code und} included, largest first. */
    public static List<LanguageShare> of(List<Sentence> sentences) {
        Map<String, int[]> bytes = new TreeMap<>();
        long total = 0;
        String language = "";
        int[] sum = {0};
        for (Sentence sentence : sentences) {
            if (!sentence.language().equals(language)) {
                language = sentence.language();
                sum = bytes.computeIfAbsent(language, any -> new int[1]);
            }
            int size = sentence.text().getBytes(UTF_8).length;
            sum[0] += size;
            total += size;
        }
        List<LanguageShare> shares = new ArrayList<>(bytes.size());
        for (Map.Entry<String, int[]> entry : bytes.entrySet()) {
            shares.add(new LanguageShare(
                    entry.getKey(), entry.getValue()[0], entry.getValue()[0] / (double) Math.max(1, total)));
        }
        shares.sort((one, other) -> Integer.compare(other.bytes, one.bytes));
        return Collections.unmodifiableList(shares);
    }
}
