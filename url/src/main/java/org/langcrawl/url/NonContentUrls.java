package org.langcrawl.url;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.langcrawl.common.RuleTables;

/** The URLs at which common site software serves histories, forms and other views with no text of their own. */
public final class NonContentUrls {
    private static final String ANY = "*";
    private static final Pattern VIEW = Pattern.compile(
            "(?i)^([^/]*\\.)?(m|mobile|amp)\\.[^/]+\\.|[/?&=._-](print(able|er|view)?|amp|mobile)($|[/?&=.])|[?&]m=1($|&)");
    private static final Splitter WORDS = Splitter.on(' ');
    private static final Splitter PARAMETERS = Splitter.on('&').omitEmptyStrings();

    // Rules are found by a parameter's name or a segment, so that a URL is tried against few of them.
    private static final Map<String, List<Rule>> RULES = RuleTables.table("non-content-urls.tsv", 3).stream()
            .flatMap(row ->
                    WORDS.splitToStream(row.get(0)).map(key -> new Rule(key, pattern(row.get(1)), pattern(row.get(2)))))
            .collect(groupingBy(Rule::key));

    private record Rule(String key, Pattern value, Pattern address) {}

    private NonContentUrls() {}

    /** A guess, for ranking: a site may use the same words for real pages. */
    public static boolean matches(WebUrl url) {
        for (String parameter : url.query().isEmpty() ? List.<String>of() : PARAMETERS.split(url.query())) {
            if (matches("?" + UrlNormaliser.name(parameter), UrlNormaliser.value(parameter), url)) {
                return true;
            }
        }
        String path = url.path();
        int end = 0;
        for (String segment : UrlParts.segments(url)) {
            end = path.indexOf(segment, end) + segment.length();
            int colon = segment.indexOf(':');
            int nameEnd = colon < 0 ? end : end - segment.length() + colon + 1;
            if (matches("/" + (colon < 0 ? segment : segment.substring(0, colon + 1)), path.substring(nameEnd), url)) {
                return true;
            }
        }
        return false;
    }

    /** Whether it is such a URL, or looks like a page's version for printers or phones. */
    public static boolean isView(WebUrl url) {
        return VIEW.matcher(url.key()).find() || matches(url);
    }

    private static boolean matches(String key, String value, WebUrl url) {
        for (Rule rule : RULES.getOrDefault(key.toLowerCase(Locale.ROOT), List.of())) {
            if (rule.value().matcher(value).matches()
                    && rule.address().matcher(url.key()).find()) {
                return true;
            }
        }
        return false;
    }

    private static Pattern pattern(String cell) {
        return Pattern.compile(cell.equals(ANY) ? ".*" : cell, Pattern.CASE_INSENSITIVE);
    }
}
