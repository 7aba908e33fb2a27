package org.langcrawl.parse;

import java.io.IOException;
import java.util.Optional;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;
import org.langcrawl.language.Detection;
import org.langcrawl.language.Detector;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.language.TargetScreen;
import org.langcrawl.parse.links.LanguageCue;
import org.langcrawl.parse.text.ScannedPage;
import org.langcrawl.url.WebUrl;

/** Finds the pages that a lean crawl need not parse: those that are plainly what they show, and have none of the target. Thread-safe. */
final class LeanScreen {
    /** So much prose may be no more than the notices and teasers around a text that a page has as data. */
    private static final int LONGEST_FRAME_CHARS = 4000;

    /** A page in another language. */
    record Screened(ScannedPage page, PageMarkup markup, String language) {
        LanguageCue contextOf(Element link) {
            return page.isInProse(link) ? LanguageCue.OTHER : LanguageCue.UNKNOWN;
        }
    }

    private final TargetScreen screen;
    private final @Nullable LanguageProfile parallel;

    LeanScreen(Detector detector, LanguageProfile target, @Nullable LanguageProfile parallel) {
        screen = new TargetScreen(detector, target);
        this.parallel = parallel;
    }

    /** Empty if the page must be parsed. A short one may be a notice or a shell, and a home page speaks for its site. */
    Optional<Screened> screen(Capture capture, WebUrl url) throws IOException {
        if (ParseLimits.markupBytes(capture.body()) < capture.body().length) {
            return Optional.empty();
        }
        ScannedPage page = HtmlParser.scan(capture);
        if (page.isDoubtful()
                || ParseLimits.chars(page.prose())
                        <= (page.mayEmbedText() ? LONGEST_FRAME_CHARS : Soft404Detector.MAX_CHARS)
                || ParseLimits.chars(page.lines()) > ParseLimits.MAX_TEXT_CHARS
                || LicenseExtractor.isHome(url, page.outline())) {
            return Optional.empty();
        }
        PageMarkup markup = new PageMarkup(page.outline(), url, false);
        Detection other = mayRedirect(capture, markup)
                ? null
                : screen.otherLanguage(page.prose(), page.lines()).orElse(null);
        return other == null || (parallel != null && parallel.matches(other.language(), other.script()))
                ? Optional.empty()
                : Optional.of(new Screened(page, markup, other.language()));
    }

    /** The outline cannot show whether a refresh stands in a {@code noscript}. */
    private static boolean mayRedirect(Capture capture, PageMarkup markup) {
        boolean refreshes = !capture.header("refresh").isEmpty();
        for (Element meta : markup.metas) {
            refreshes |= meta.attr("http-equiv").strip().equalsIgnoreCase("refresh");
        }
        return refreshes;
    }
}
