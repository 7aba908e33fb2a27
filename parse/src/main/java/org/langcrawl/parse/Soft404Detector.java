package org.langcrawl.parse;

import java.util.List;
import java.util.regex.Pattern;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;
import org.langcrawl.parse.text.MainText;
import org.langcrawl.url.WebUrl;

/** Recognises a soft 404 in any language. It would rather miss one than condemn an article. */
final class Soft404Detector {
    // Plug-ins serve real pages from a theme's error template, so even its class is believed only of a short page.
    static final int MAX_CHARS = 800;
    // Hymns, rooms and years have the number too.
    private static final int MAX_NUMBERED_CHARS = 300;
    private static final int MAX_NUMBERED_LINES = 4;

    private static final Pattern NAME = Pattern.compile(
            "(?i)(?:^|\\s)(?:error[-_]?404|404[-_]?(?:error|page)|(?:page[-_]?)?not[-_]?found|noarticletext)(?:\\s|$)");
    private static final Pattern NUMBER =
            Pattern.compile("(?<![\\p{Alnum}$€£]|\\d[.,:/ -])404(?![\\p{Alnum}%]|[.,:/ -]\\d)");
    private static final Pattern ERROR_PATH = Pattern.compile("(?:/errors?|/[a-z]{2})?/404(?:/|\\.\\w+)?");

    private Soft404Detector() {}

    static boolean matches(Document document, MainText main, @Nullable WebUrl url) {
        List<String> lines = main.allLines();
        int chars = ParseLimits.chars(lines);
        if (chars > MAX_CHARS) {
            return false;
        } else if (isNamed(document.body()) || main.isMostlyIn(Soft404Detector::isNamed)) {
            return true;
        }
        // MediaWiki's message is mostly links, and so may not be in the main text.
        if (document.body().hasClass("mediawiki")) {
            return document.selectFirst(".noarticletext") != null;
        }
        boolean aboutTheNumber = url != null
                && url.pathAndQuery().contains("404")
                && !ERROR_PATH.matcher(url.path()).matches();
        return chars <= MAX_NUMBERED_CHARS
                && lines.size() <= MAX_NUMBERED_LINES
                && !aboutTheNumber
                && (NUMBER.matcher(document.title()).find()
                        || (!lines.isEmpty() && isNumberedHeading(lines.get(0), document)));
    }

    private static boolean isNamed(Element element) {
        return NAME.matcher(element.className() + " " + element.id()).find();
    }

    private static boolean isNumberedHeading(String line, Document document) {
        return NUMBER.matcher(line).find()
                && document.select("h1, h2").stream()
                        .limit(MAX_NUMBERED_LINES)
                        .anyMatch(heading -> heading.text().equals(line));
    }
}
