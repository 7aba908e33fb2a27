package org.langcrawl.language;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import org.langcrawl.language.model.LanguageModel;
import org.langcrawl.language.model.TokenizedText;
import org.langcrawl.language.model.TrigramContrast;

/**
 * Shows that a text has no sentence in the target at a fraction of the cost of labelling it. It labels a few samples,
 * and then only the sentences that have a stretch of letters like the target's. When in doubt it shows nothing, as for a
 * short or mixed text, one in a relative of the target, or a model from elsewhere. Thread-safe.
 */
public final class TargetScreen {
    private static final int SAMPLES = 3;
    private static final int SAMPLE_CHARS = 64;
    private static final int SHORTEST_CHARS = 400;
    /** Context cannot lift a sentence from below this to the target, on a page that has no other. */
    private static final double LEAST_CHANCE = 0.05;

    private final Detector detector;
    private final LanguageProfile target;
    private final List<LanguageModel> wanted;
    private final Map<String, List<TrigramContrast>> contrasts = new ConcurrentHashMap<>();

    public TargetScreen(Detector detector, LanguageProfile target) {
        this.detector = detector;
        this.target = target;
        wanted = detector.trainedLanguages(target);
    }

    /** The language of a text that has none of the target. Empty if it must be labelled to tell. {@code prose} is the part of the {@code lines} that shows its language. */
    public Optional<Detection> otherLanguage(List<String> prose, List<String> lines) {
        Detection usual = wanted.isEmpty() ? null : sampled(prose);
        if (usual == null || target.matches(usual.language(), usual.script())) {
            return Optional.empty();
        }
        String label = usual.language() + "-" + usual.script();
        List<TrigramContrast> against = contrasts.computeIfAbsent(label, this::contrasts);
        for (TrigramContrast contrast : against) {
            if (!contrast.findsNone(lines, new SentenceCheck(lines, label))) {
                return Optional.empty();
            }
        }
        return against.isEmpty() ? Optional.empty() : Optional.of(usual);
    }

    /** None where a script without spaces would have its words cut otherwise than the model's. */
    private List<TrigramContrast> contrasts(String id) {
        int script = LanguageModel.scriptNumber(id);
        if (TokenizedText.isSpaceless(script)
                && wanted.stream().anyMatch(own -> LanguageModel.scriptNumber(own.id()) == script)) {
            return List.of();
        }
        return detector.trainedLanguages().stream()
                .filter(language -> language.id().equals(id))
                .flatMap(usual -> wanted.stream().map(own -> new TrigramContrast(own, usual)))
                .toList();
    }

    /** The language of evenly spaced samples, if it is the same for all that have one, and most do. */
    private @Nullable Detection sampled(List<String> lines) {
        long chars = 0;
        for (String line : lines) {
            chars += line.length();
        }
        Detection agreed = null;
        int unknown = 0;
        int index = 0;
        long before = 0;
        for (int sample = 0; chars >= SHORTEST_CHARS && sample < SAMPLES; sample++) {
            long middle = chars * (2 * sample + 1) / (2 * SAMPLES);
            while (before + lines.get(index).length() <= middle) {
                before += lines.get(index++).length();
            }
            String line = lines.get(index);
            int start = (int) Math.max(0, Math.min(middle - before, line.length() - SAMPLE_CHARS));
            start = Math.max(line.lastIndexOf(' ', start) + 1, start - SAMPLE_CHARS / 4);
            int end = line.indexOf(' ', start + SAMPLE_CHARS);
            // Other languages have close relatives, and each sample must choose among those afresh.
            boolean english = agreed != null && agreed.language().equals("eng");
            Detection guess = detector.hint(
                    line.substring(start, Math.min(end < 0 ? line.length() : end, start + 2 * SAMPLE_CHARS)),
                    english ? LanguageModel.LENDER : "",
                    target);
            if (guess.language().equals(Detection.UNDETERMINED)) {
                unknown++;
            } else if (agreed != null && !agreed.language().equals(guess.language())) {
                return null;
            } else {
                agreed = guess;
            }
        }
        return 2 * unknown < SAMPLES ? agreed : null;
    }

    /** Whether the sentence at a place may be in the target. Places come in order, and each sentence is scored once. */
    private final class SentenceCheck implements BiPredicate<Integer, Integer> {
        private final List<String> lines;
        private final String usual;
        private Iterator<String> sentences = Collections.emptyIterator();
        private int line = -1;
        private int checkedTo;

        SentenceCheck(List<String> lines, String usual) {
            this.usual = usual;
            this.lines = lines;
        }

        @Override
        public boolean test(Integer index, Integer at) {
            String text = lines.get(index);
            if (index != line) {
                line = index;
                checkedTo = 0;
                sentences = detector.split(text).iterator();
            }
            while (at >= checkedTo && sentences.hasNext()) {
                String sentence = sentences.next();
                checkedTo = text.indexOf(sentence, checkedTo) + sentence.length();
                if (at < checkedTo) {
                    return detector.chance(sentence, usual, target) >= LEAST_CHANCE;
                }
            }
            return false;
        }
    }
}
