package org.langcrawl.control.folder;

import org.jspecify.annotations.Nullable;

/**
 * What a speaker said of one sentence.
 *
 * @param url its page; null for text that the speaker gave
 * @param label the language that the crawl had given it
 * @param language the speaker's, or {@code und} for one that they did not name
 * @param random whether it was drawn at random from the corpus
 */
public record Answer(String text, @Nullable String url, String label, String language, boolean random) {
    public boolean changesLabel() {
        return url != null && !label.equals(language);
    }
}
