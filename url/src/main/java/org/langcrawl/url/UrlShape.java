package org.langcrawl.url;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Generalises a URL to the pattern of its section. What may tell a language stays: language codes, the leading
 * directories and parameter names. Numbers become {@code #} and all other names {@code *}.
 */
final class UrlShape {
    private static final int NAMED_DIRECTORIES = 2;
    private static final int MAX_CODES = 2;
    private static final int MAX_PARAMETERS = 4;
    private static final int MAX_NAME_CHARS = 24;
    private static final int MAX_NAME_WORDS = 3;
    private static final Pattern SCRIPT = Pattern.compile("(?i)[a-z_-]{1,24}\\.(php\\d?|aspx?|jsp|cgi|pl|cfm|do)");
    // A wiki's categories, talk and special pages share a folder with its articles.
    private static final Pattern NAMESPACE = Pattern.compile("[^:]{2,80}:(?![_ ]|%20|\\d|$)");
    // Their values choose a kind of page, not one page.
    private static final Set<String> SWITCHES =
            Set.of("action", "act", "do", "option", "view", "task", "mode", "mod", "module", "format", "layout");

    private UrlShape() {}

    static String of(WebUrl url) {
        if (!url.route().isEmpty()) {
            return of(url.withoutRoute()) + "#"
                    + routeAsPath(url).map(UrlShape::of).orElse("*");
        }
        return NonContentUrls.matches(url) ? WebUrl.NON_CONTENT_SHAPE : path(url) + query(url.query());
    }

    private static Optional<WebUrl> routeAsPath(WebUrl url) {
        return url.resolve("/" + url.route().replaceFirst("^[!/\\\\]+", ""));
    }

    private static String path(WebUrl url) {
        List<String> segments = UrlParts.segments(url);
        List<String> shape = new ArrayList<>();
        int named = 0;
        int codes = 0;
        for (int i = 0; i < segments.size(); i++) {
            String segment = segments.get(i);
            boolean last = i == segments.size() - 1;
            if (codes < MAX_CODES && UrlParts.isCode(segment)) {
                codes++;
                shape.add(segment);
                if (last) {
                    // An edition's front page belongs with its other pages.
                    shape.add("*");
                }
            } else if (last) {
                addLeaf(shape, segment, !url.query().isEmpty());
            } else if (named < NAMED_DIRECTORIES && !endsOpen(shape) && isName(segment)) {
                named++;
                shape.add(segment);
            } else if (!endsOpen(shape)) {
                shape.add(isNumber(segment) ? "#" : "*");
            }
        }
        return "/" + String.join("/", shape);
    }

    private static void addLeaf(List<String> shape, String file, boolean hasQuery) {
        if (hasQuery && SCRIPT.matcher(file).matches()) {
            shape.add(file);
            return;
        }
        String extension = UrlParts.extension(file);
        String stem = extension.isEmpty() ? file : file.substring(0, file.length() - extension.length() - 1);
        Matcher namespace = file.indexOf(':') < 0 ? null : NAMESPACE.matcher(file);
        String leaf = (namespace != null && namespace.lookingAt() ? namespace.group() : "")
                + (isNumber(stem) ? "#" : "*")
                + UrlParts.codeInFileName(file).map(code -> "." + code).orElse("")
                + (extension.equals("pdf") ? ".pdf" : "");
        if (!shape.isEmpty() && shape.get(shape.size() - 1).equals("*")) {
            shape.remove(shape.size() - 1);
        }
        shape.add(leaf);
    }

    private static boolean endsOpen(List<String> shape) {
        String last = shape.isEmpty() ? "" : shape.get(shape.size() - 1);
        return last.equals("#") || last.equals("*");
    }

    private static String query(String query) {
        if (query.isEmpty()) {
            return "";
        }
        Set<String> shape = new LinkedHashSet<>();
        int languages = 0;
        for (String parameter : Splitter.on('&').split(query)) {
            String name = UrlNormaliser.name(parameter);
            String value = UrlNormaliser.value(parameter);
            if (UrlParts.choosesLanguage(name, value) && languages++ < MAX_CODES) {
                shape.add(parameter);
            } else if (shape.size() < MAX_PARAMETERS) {
                shape.add(parameter.contains("=") && isName(name) ? name + "=" + value(name, value) : "*");
            }
        }
        return "?" + String.join("&", shape);
    }

    private static String value(String name, String value) {
        if (isNumber(value)) {
            return "#";
        }
        return SWITCHES.contains(name.toLowerCase(Locale.ROOT)) && isName(value) ? value : "*";
    }

    private static boolean isNumber(String segment) {
        boolean digit = false;
        for (int i = 0; i < segment.length(); i++) {
            char c = segment.charAt(i);
            if (c >= '0' && c <= '9') {
                digit = true;
            } else if (c != '-' && c != '_' && c != '.' && c != ',') {
                return false;
            }
        }
        return digit;
    }

    /** A word or three, as a section is called, and not a title or an id. */
    private static boolean isName(String segment) {
        String name = UrlParts.decoded(segment);
        if (name.isEmpty() || name.length() > MAX_NAME_CHARS) {
            return false;
        }
        int breaks = 0;
        int digits = 0;
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            breaks += c == '-' || c == '_' || c == ' ' || c == '+' || c == '.' || c == ',' ? 1 : 0;
            digits += c >= '0' && c <= '9' ? 1 : 0;
        }
        return breaks < MAX_NAME_WORDS && digits <= 1 && !isNumber(name);
    }
}
