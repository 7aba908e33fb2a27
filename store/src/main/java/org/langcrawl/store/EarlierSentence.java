package org.langcrawl.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.time.Instant;
import org.langcrawl.filters.url.WebUrl;
import org.langcrawl.language.Detector;
import org.langcrawl.language.Guess;
import org.langcrawl.language.Sentence;

/**
 * A target sentence that a page had, and that a later version of it lacked.
 *
 * @param fetchedAt when the version that had it was fetched
 */
public record EarlierSentence(WebUrl url, Sentence sentence, Instant fetchedAt, Instant goneAt) {
    String id() {
        return url.key() + " " + Hashing.farmHashFingerprint64().hashString(sentence.text(), UTF_8);
    }

    /** Its context is lost, so it keeps its label when it is too short to be judged alone. */
    public EarlierSentence relabelled(Detector detector) {
        Guess guess = detector.guess(sentence.text());
        return guess.language().equals(Guess.UNDETERMINED)
                ? this
                : new EarlierSentence(
                        url,
                        new Sentence(sentence.text(), guess.language(), guess.script(), guess.confidence()),
                        fetchedAt,
                        goneAt);
    }
}
