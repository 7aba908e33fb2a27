package org.langcrawl.parse;

import java.util.List;
import java.util.regex.Pattern;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.select.Evaluator;
import org.jsoup.select.Selector;
import org.langcrawl.parse.text.LineBuilder;

/** Recognises a page that has no text until its scripts have run. It would rather miss one than condemn a short page. */
final class ShellDetector {
    /** A site's name and a copyright line may stand around the empty place. */
    private static final int MAX_FRAME_CHARS = 120;

    private static final int MAX_NOTICE_CHARS = 400;
    private static final int MAX_PLACEHOLDER_CHARS = 40;
    private static final Pattern NOTICE = Pattern.compile("(?i)java\\s?script|\\{\\{[^{}]*+}}|©");

    private static final Evaluator SCRIPT = Selector.evaluatorOf(
            "script:not([type]), script[type=''], script[type=module], script[type*=javascript], script[type*=babel]");
    /** Where the common frameworks put an application. */
    private static final Evaluator MOUNT_POINT = Selector.evaluatorOf(
            "#app, #root, #app-root, #react-root, #__next, #__nuxt, #___gatsby, #q-app, #svelte, app-root, router-view,"
                    + " ui-view, ng-view, [ng-view], [data-ng-view], [ui-view], [data-reactroot], [v-cloak]");

    private static final Evaluator CONTENT_AREA = Selector.evaluatorOf("main, [role=main], #main, #content, article");
    private static final Evaluator FRAME = Selector.evaluatorOf("nav, header, footer, noscript");
    private static final Evaluator SHOWN =
            Selector.evaluatorOf("a[href], img, video, audio, iframe, frame, object, embed, input, select, textarea");
    private static final Evaluator WRITTEN = Selector.evaluatorOf("h1, h2, h3, p, li, td, a[href], iframe, input");

    private ShellDetector() {}

    /** {@code lines} is the main text, with whatever could be found in the markup's hidden parts. */
    static boolean matches(Document document, List<String> lines, boolean hasLinks) {
        int chars = 0;
        for (String line : lines) {
            if (!isNotice(line)) {
                chars += line.length();
                if (chars > MAX_FRAME_CHARS || LineBuilder.endsSentence(line)) {
                    return false;
                }
            }
        }
        Element body = document.body();
        if (document.selectFirst(SCRIPT) == null) {
            return false;
        }
        return body.select(MOUNT_POINT).stream().anyMatch(ShellDetector::isUnfilled)
                || (!has(body, SHOWN) && chars == 0 && !hasLinks)
                || body.select(CONTENT_AREA).stream()
                        .anyMatch(area -> !has(area, SHOWN) && (!area.hasText() || isNotice(area.text())));
    }

    /** "Loading…", "Turn on JavaScript" and a template's {{fields}}, in any language. */
    private static boolean isNotice(String line) {
        return (line.length() <= MAX_PLACEHOLDER_CHARS && (line.endsWith("…") || line.endsWith("...")))
                || (line.length() <= MAX_NOTICE_CHARS
                        && mayBeNotice(line)
                        && NOTICE.matcher(line).find());
    }

    private static boolean mayBeNotice(String line) {
        return line.indexOf('j') >= 0 || line.indexOf('J') >= 0 || line.indexOf('{') >= 0 || line.indexOf('©') >= 0;
    }

    /** A gallery that the server has drawn has pictures and no words; a splash screen has one logo. */
    private static boolean isUnfilled(Element mount) {
        String text = mount.text();
        return text.contains("{{")
                || (mount.select("img").size() <= 1
                        && (isOnlyANotice(mount, text)
                                || (text.length() <= MAX_PLACEHOLDER_CHARS && !has(mount, WRITTEN))));
    }

    /** A short list of links may well have a copyright line under it. */
    private static boolean isOnlyANotice(Element mount, String text) {
        return isNotice(text)
                && (isNotice(text.replace("©", ""))
                        || mount.selectStream(WRITTEN)
                                .allMatch(element -> element.closest(FRAME) != null || isNotice(element.text())));
    }

    /** Tag managers put a frame or a pixel in {@code noscript}. */
    private static boolean has(Element parent, Evaluator kind) {
        return parent.selectStream(kind).anyMatch(element -> element.closest("noscript") == null);
    }
}
