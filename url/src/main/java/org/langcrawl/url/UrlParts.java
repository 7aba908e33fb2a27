package org.langcrawl.url;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.langcrawl.common.MemoCache;
import org.langcrawl.language.LanguageProfile;

/** The pieces of a URL, and the places among them where sites put a language code. */
public final class UrlParts {

    private static final CharMatcher CODE_BREAK = CharMatcher.anyOf("._-");
    private static final Set<String> SHORT_LANGUAGE_PARAMETERS = Set.of("l", "hl", "ln", "lg", "lng", "lan", "tl");
    private static final MemoCache<Boolean> CODES = new MemoCache<>(1 << 11, LanguageProfile::isLanguageTag);
    private static final int MAX_TAG_CHARS = 12;
    private static final int MAX_EXTENSION_CHARS = 7;

    private UrlParts() {}

    public static List<String> segments(WebUrl url) {
        String path = url.path();
        List<String> segments = new ArrayList<>();
        for (int start = 1, end; start < path.length(); start = end + 1) {
            end = path.indexOf('/', start);
            end = end < 0 ? path.length() : end;
            if (end > start) {
                segments.add(path.substring(start, end));
            }
        }
        return segments;
    }

    /** Safe on any part of a {@link WebUrl}, whose escapes are all well formed. */
    public static String decoded(String part) {
        return part.indexOf('%') < 0 ? part : URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
    }

    /** In lower case; empty when the name has none. */
    public static String extension(String file) {
        int dot = file.lastIndexOf('.');
        boolean has = dot >= 0
                && dot < file.length() - 1
                && file.length() - dot - 1 <= MAX_EXTENSION_CHARS
                && !Character.isDigit(file.charAt(dot + 1));
        return has || file.endsWith(".7z") ? file.substring(dot + 1).toLowerCase(Locale.ROOT) : "";
    }

    static boolean isCode(String token) {
        int length = token.length();
        boolean shaped = length == 2
                || length == 3
                || (length > 4 && length <= MAX_TAG_CHARS && CODE_BREAK.matchesAnyOf(token.substring(2, 4)));
        return shaped && CODES.get(token);
    }

    /** As in {@code index.cy.html} or {@code about_cy.pdf}. A title's last word is not taken for one. */
    static Optional<String> codeInFileName(String file) {
        int dot = file.lastIndexOf('.');
        int start = dot - 2;
        if (start < 2 || !CODE_BREAK.matches(file.charAt(start - 1))) {
            return Optional.empty();
        }
        boolean title = file.charAt(start - 1) != '.' && CODE_BREAK.countIn(file) > 3;
        String code = file.substring(start, dot);
        return !title && isCode(code) ? Optional.of(code) : Optional.empty();
    }

    static boolean isLanguageParameter(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return lower.contains("lang")
                || lower.contains("locale")
                || lower.contains("culture")
                || SHORT_LANGUAGE_PARAMETERS.contains(lower);
    }

    /** True for {@code lang=cy} and {@code site=cy}, and for {@code lang=2} and {@code language=welsh}. */
    static boolean choosesLanguage(String name, String value) {
        return name.length() <= 2 * MAX_TAG_CHARS
                && (isLanguageParameter(name) ? value.length() <= MAX_TAG_CHARS : value.length() != 3 && isCode(value));
    }
}
