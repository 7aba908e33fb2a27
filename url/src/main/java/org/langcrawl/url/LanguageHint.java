package org.langcrawl.url;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.langcrawl.language.LanguageProfile;

/** What a URL or a link says about the language of the page behind it. */
public enum LanguageHint {
    TARGET,
    OTHER,
    NONE,
    /** Only the target's name, which a page about the language has too. The frontier tells this from {@link #TARGET}. */
    NAMED;

    // Longer segments are titles, which may mention a language without being in it.
    private static final int MAX_NAME_CHARS = 24;

    /** Whether the host, the path or the query has the target's code or name, or else another language's code. */
    public static LanguageHint of(WebUrl url, LanguageProfile target) {
        List<String> codes = codes(url);
        boolean other = false;
        for (String code : codes) {
            if (target.matchesTag(code)) {
                return TARGET;
            }
            // Three-letter codes are too often words, such as new, art and cat, to count against a URL.
            other = other || (code.length() != 3 && UrlParts.isCode(code));
        }
        if (other) {
            return OTHER;
        }
        return carriesName(url, target) ? TARGET : NONE;
    }

    /** The language of the target that the URL has the code of, or else the name. */
    public static Optional<LanguageProfile> languageOf(WebUrl url, LanguageProfile target) {
        List<String> codes = codes(url);
        return target.find(language -> codes.stream().anyMatch(language::matchesTag))
                .or(() -> target.find(language -> carriesName(url, language)));
    }

    /** Whether the URL has the target's code, as the address of one edition of a site has. */
    public static boolean carriesCode(WebUrl url, LanguageProfile target) {
        for (String code : codes(url)) {
            if (target.matchesTag(code)) {
                return true;
            }
        }
        return false;
    }

    /** The language tags in a URL, as written, from left to right. */
    public static List<String> tagsIn(WebUrl url) {
        List<String> tags = codes(url);
        tags.removeIf(code -> !UrlParts.isCode(code));
        return tags;
    }

    /** Whatever stands where a code could, and is short enough for one. */
    private static List<String> codes(WebUrl url) {
        List<String> codes = new ArrayList<>();
        String site = url.site();
        int dot = site.indexOf('.');
        if (dot > 0 && UrlParts.isCode(site.substring(0, dot)) && !site.equals(url.domain())) {
            codes.add(site.substring(0, dot));
        }
        List<String> segments = UrlParts.segments(url);
        for (String segment : segments) {
            if (segment.length() <= 3 || (segment.length() <= 12 && UrlParts.isCode(segment))) {
                codes.add(segment);
            }
        }
        if (!segments.isEmpty()) {
            UrlParts.codeInFileName(segments.get(segments.size() - 1)).ifPresent(codes::add);
        }
        for (String parameter : parameters(url)) {
            if (UrlParts.choosesLanguage(UrlNormaliser.name(parameter), UrlNormaliser.value(parameter))) {
                codes.add(UrlNormaliser.value(parameter));
            }
        }
        return codes;
    }

    private static boolean carriesName(WebUrl url, LanguageProfile target) {
        StringBuilder words = new StringBuilder(url.site());
        for (String segment : UrlParts.segments(url)) {
            String name = UrlParts.decoded(segment);
            if (name.length() <= MAX_NAME_CHARS) {
                words.append(' ').append(name);
            }
        }
        for (String parameter : parameters(url)) {
            if (UrlParts.isLanguageParameter(UrlNormaliser.name(parameter))) {
                words.append(' ').append(UrlParts.decoded(UrlNormaliser.value(parameter)));
            }
        }
        return target.isNamedIn(words.toString());
    }

    private static List<String> parameters(WebUrl url) {
        String query = url.query();
        return query.isEmpty() ? List.of() : Splitter.on('&').splitToList(query);
    }
}
