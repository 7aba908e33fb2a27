package org.langcrawl.language;

import opennlp.tools.langdetect.Language;
import org.langcrawl.common.MemoCache;

/**
 * The language of a piece of text.
 *
 * @param language an ISO 639-3 code, or {@code und}
 * @param script an ISO 15924 code; {@code Zyyy} for text without letters
 * @param confidence the chance that the language is right, from 0 to 1; 0 for {@code und}
 */
public record Detection(String language, String script, double confidence) {
    /** The code for text that is in no language the model knows. */
    public static final String UNDETERMINED = "und";

    /** So that all the sentences of a language share its two strings. */
    private static final MemoCache<Detection> LABELS = new MemoCache<>(1 << 11, Detection::named);

    static Detection undetermined(String script) {
        return new Detection(UNDETERMINED, script, 0);
    }

    /** From a label with a script, such as {@code mri-Latn}. */
    public static Detection of(Language label) {
        Detection named = LABELS.get(label.getLang());
        return named.language.equals(UNDETERMINED)
                ? named
                : new Detection(named.language, named.script, label.getConfidence());
    }

    private static Detection named(String label) {
        int hyphen = label.lastIndexOf('-');
        return new Detection(
                label.substring(0, hyphen).intern(), label.substring(hyphen + 1).intern(), 0);
    }

    public Sentence on(String text) {
        // More digits would mean nothing, and every sentence is stored.
        return new Sentence(text, language, script, Math.round(confidence * 1000) / 1000.0);
    }
}
