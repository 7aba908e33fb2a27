package org.langcrawl.language;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.util.List;

/**
 * A speaker's word on the language of a sentence.
 *
 * @param language an ISO 639-3 code, or {@code und} for a language that was not named, or for what is no text
 */
public record Correction(String text, String language) {
    /** Empty for none, so that it can follow a model's digest. */
    public static String digest(List<Correction> corrections) {
        Hasher hasher = Hashing.farmHashFingerprint64().newHasher();
        corrections.forEach(one -> hasher.putUnencodedChars(one.language + " " + one.text + "\n"));
        return corrections.isEmpty() ? "" : "+" + hasher.hash();
    }
}
