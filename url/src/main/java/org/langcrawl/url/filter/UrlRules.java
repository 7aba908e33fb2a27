package org.langcrawl.url.filter;

import static java.util.stream.Collectors.toUnmodifiableSet;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.langcrawl.common.Cause;
import org.langcrawl.common.Reason;
import org.langcrawl.common.RuleTables;
import org.langcrawl.url.UrlParts;
import org.langcrawl.url.WebUrl;

/** Refuses the URLs that cannot be a page of text. What only looks unpromising is left to the frontier. */
public final class UrlRules {
    // A letter outside Latin takes six to nine characters once escaped, so real titles run long.
    private static final int MAX_CHARS = 2048;
    private static final int MAX_SEGMENTS = 20;
    private static final int MAX_PARAMETERS = 20;
    private static final int MAX_REPEATS = 2;
    private static final Set<String> NOT_TEXT = RuleTables.table("url-extensions.tsv", 2).stream()
            .flatMap(row -> Splitter.on(' ').splitToStream(row.get(1)))
            .collect(toUnmodifiableSet());

    private UrlRules() {}

    public static Optional<Cause> refusal(WebUrl url) {
        if (url.toString().length() > MAX_CHARS) {
            return Optional.of(Reason.TOO_LONG);
        }
        List<String> segments = UrlParts.segments(url);
        String path = url.path();
        if (NOT_TEXT.contains(UrlParts.extension(path.substring(path.lastIndexOf('/') + 1)))) {
            return Optional.of(Reason.NOT_TEXT);
        } else if (segments.size() > MAX_REPEATS && repeats(segments)) {
            return Optional.of(Reason.REPEATING_PATH);
        } else if (segments.size() > MAX_SEGMENTS) {
            return Optional.of(Reason.TOO_DEEP);
        } else if (CharMatcher.is('&').countIn(url.query()) >= MAX_PARAMETERS) {
            return Optional.of(Reason.TOO_MANY_PARAMETERS);
        }
        return Optional.empty();
    }

    /** A relative link that every page repeats adds the same segments at each step. Small numbers recur in dates. */
    private static boolean repeats(List<String> segments) {
        for (String segment : segments) {
            boolean counter = segment.length() <= 2
                    && Character.isLetterOrDigit(segment.charAt(0))
                    && (segment.length() == 1 || Character.isDigit(segment.charAt(0)));
            if (Collections.frequency(segments, segment) > (counter ? 2 * MAX_REPEATS : MAX_REPEATS)) {
                return true;
            }
        }
        return false;
    }
}
