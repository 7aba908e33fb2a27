package org.langcrawl.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jsoup.parser.Parser;
import org.langcrawl.common.TextDecoder;
import org.langcrawl.language.Detection;
import org.langcrawl.language.Detector;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.parse.scripts.EmbeddedText;

/** A cheap look at a page's languages: it builds no tree, and labels samples of the text. Thread-safe. */
public final class LanguageScreener {
    private static final int SHORTEST_RUN_BYTES = 30;
    private static final int SAMPLE_CHARS = 80;
    private static final int STRIDE_CHARS = 320;
    /** A page with no more than this, its notices and footer included, may have its text in its scripts. */
    private static final int LONGEST_SHELL_CHARS = 1500;

    private static final int LONGEST_TAG_NAME = 8;
    private static final Set<String> INLINE = Set.of("a", "b", "i", "u", "em", "strong", "span", "font", "sup", "sub");
    private static final Set<String> UNSEEN = Set.of("script", "style", "svg", "select");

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
        Charset declared = BodyFormat.charset(capture.header("content-type"));
        String text = format == BodyFormat.TEXT
                ? TextDecoder.decode(capture.body(), declared)
                : HtmlParser.source(capture.body(), declared);
        Map<String, Integer> chars = new HashMap<>();
        for (String run : format == BodyFormat.TEXT ? text.lines().toList() : runs(text)) {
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
        if (format != BodyFormat.TEXT && shown <= LONGEST_SHELL_CHARS && EmbeddedText.mayBeIn(text)) {
            return Optional.empty();
        }
        return Optional.of(chars.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(Detection.UNDETERMINED));
    }

    /** The text between one block's tags and the next's. jsoup's StreamParser takes four times as long on real pages. */
    private static List<String> runs(String html) {
        List<String> runs = new ArrayList<>();
        StringBuilder run = new StringBuilder();
        for (int at = 0; at < html.length(); ) {
            char next = html.charAt(at);
            if (next != '<') {
                if (next > ' ' || (!run.isEmpty() && run.charAt(run.length() - 1) != ' ')) {
                    run.append(next > ' ' ? next : ' ');
                }
                at++;
            } else if (html.startsWith("<!--", at)) {
                at = after(html, "-->", at);
            } else {
                boolean closes = html.startsWith("</", at);
                String name = name(html, at + (closes ? 2 : 1));
                at = after(html, ">", at);
                if (!closes && UNSEEN.contains(name) && html.charAt(at - 2) != '/') {
                    at = end(html, name, at);
                } else if (!INLINE.contains(name)) {
                    finish(run, runs);
                }
            }
        }
        finish(run, runs);
        return runs;
    }

    private static void finish(StringBuilder run, List<String> runs) {
        if (!run.isEmpty()) {
            runs.add(run.indexOf("&") < 0 ? run.toString() : Parser.unescapeEntities(run.toString(), false));
            run.setLength(0);
        }
    }

    private static String name(String html, int start) {
        int end = start;
        while (end < html.length() && end - start < LONGEST_TAG_NAME && Character.isLetterOrDigit(html.charAt(end))) {
            end++;
        }
        return html.substring(start, end).toLowerCase(Locale.ROOT);
    }

    private static int after(String html, String mark, int from) {
        int found = html.indexOf(mark, from);
        return found < 0 ? html.length() : found + mark.length();
    }

    /** Where an element's closing tag ends. */
    private static int end(String html, String name, int from) {
        int at = after(html, "</", from);
        while (at < html.length() && !html.regionMatches(true, at, name, 0, name.length())) {
            at = after(html, "</", at);
        }
        return after(html, ">", at);
    }
}
