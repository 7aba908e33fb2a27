package org.langcrawl.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.langcrawl.common.TextDecoder;
import org.langcrawl.language.Detection;
import org.langcrawl.language.Detector;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.parse.text.ScannedPage;

/** A cheap look at a page's languages: it builds no tree, and labels samples of the text. Thread-safe. */
public final class LanguageScreener {
    private static final int SHORTEST_RUN_BYTES = 30;
    private static final int SAMPLE_CHARS = 80;
    private static final int STRIDE_CHARS = 320;
    /** A page with no more than this, its notices and footer included, may have its text in its scripts. */
    private static final int LONGEST_SHELL_CHARS = 1500;

    private final Detector detector;
    private final LanguageProfile target;

    public LanguageScreener(Detector detector, LanguageProfile target) {
        this.detector = detector;
        this.target = target;
    }

    /** The main language of a page that shows none of the target. Empty when it is worth analysing. */
    public Optional<String> otherLanguage(Capture capture) throws IOException {
        BodyFormat format = BodyFormat.of(capture).orElse(BodyFormat.PDF);
        if (format == BodyFormat.PDF || format == BodyFormat.DOCUMENT) {
            return Optional.empty();
        }
        ScannedPage page = format == BodyFormat.TEXT ? null : HtmlParser.scan(capture);
        List<String> lines = page != null
                ? page.lines()
                : TextDecoder.decode(capture.body(), BodyFormat.charset(capture.header("content-type")))
                        .lines()
                        .toList();
        Map<String, Integer> chars = new HashMap<>();
        for (String run : lines) {
            if (run.length() < SHORTEST_RUN_BYTES && run.getBytes(UTF_8).length < SHORTEST_RUN_BYTES) {
                continue;
            }
            for (int start = 0; start == 0 || start + SAMPLE_CHARS / 2 < run.length(); start += STRIDE_CHARS) {
                Detection guess = detector.hint(run.substring(start, Math.min(run.length(), start + SAMPLE_CHARS)));
                if (target.matches(guess.language(), guess.script())) {
                    return Optional.empty();
                } else if (!guess.language().equals(Detection.UNDETERMINED)) {
                    chars.merge(guess.language(), Math.min(STRIDE_CHARS, run.length() - start), Integer::sum);
                }
            }
        }
        int shown = chars.values().stream().mapToInt(Integer::intValue).sum();
        if (page != null && (page.isDoubtful() || (shown <= LONGEST_SHELL_CHARS && page.mayEmbedText()))) {
            return Optional.empty();
        }
        return Optional.of(chars.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(Detection.UNDETERMINED));
    }
}
