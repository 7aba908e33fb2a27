package org.langcrawl.parse;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.select.Evaluator;
import org.jsoup.select.Selector;
import org.jspecify.annotations.Nullable;
import org.langcrawl.parse.structured.JsonLdLicense;
import org.langcrawl.parse.text.Comments;
import org.langcrawl.parse.text.MainText;
import org.langcrawl.url.WebUrl;

/** The URL of the licence that a page declares for itself. */
final class LicenseExtractor {
    private static final Set<String> META_NAMES =
            Set.of("license", "dc.rights", "dc.license", "dcterms.license", "dcterms.rights", "dc.rights.uri");
    private static final Pattern CREATIVE_COMMONS =
            Pattern.compile("(?:https?:)?//(?:www\\.)?creativecommons\\.org/(?:licenses|publicdomain)/\\w.*");

    private static final Evaluator FOOTER =
            Selector.evaluatorOf("footer, [role=contentinfo], [id*=footer], [class*=footer]");
    private static final Evaluator OTHER_WORK = Selector.evaluatorOf(
            "figure, figcaption, blockquote, [itemtype$=Object], [itemtype$=Photograph], [typeof$=Object]");
    private static final Evaluator POST = Selector.evaluatorOf("article, .post, .hentry");
    private static final Pattern HOME = Pattern.compile(
            "(?i)(?:/(?<language>[a-z]{2})(?:[-_][a-z]{2})?)?(?:/(?:(?:index|default)\\.[a-z]{3,4})?)?");
    private static final Pattern PICTURE_NAME = Pattern.compile(
            "(?i)caption|photo|foto|picture|gallery|thumb|(?:image|img|media)[-_]?(?:credit|licen|source|attrib)");
    private static final Pattern CREDIT_NAME = Pattern.compile("(?i)credit|attribution");
    private static final Pattern BADGE = Pattern.compile("creativecommons|licensebuttons|88x31|80x15");

    /** A credit is a short text, close to its picture. */
    private static final int CREDIT_CHARS = 300;

    private static final int CREDIT_DEPTH = 4;
    private static final int MAX_CANDIDATES = 50;

    private LicenseExtractor() {}

    /** What is said of the whole page comes first. A link in the body may be about a part of it. */
    static @Nullable String of(@Nullable WebUrl url, PageMarkup markup, MainText main, Capture capture) {
        Optional<WebUrl> license = declared(markup, pointer -> pointer.nameIs("link"));
        license = license.isPresent() ? license : JsonLdLicense.of(markup.scripts, url, markup::resolve);
        license = license.isPresent() ? license : declared(markup, LicenseExtractor::inFooter);
        license = license.isPresent() ? license : inMetas(markup);
        license = license.isPresent() ? license : inHeaders(capture);
        license = license.isPresent() ? license : badge(markup, main);
        license = license.isPresent() ? license : declared(markup, pointer -> true);
        return license.map(WebUrl::toString).orElse(null);
    }

    private static Optional<WebUrl> inMetas(PageMarkup markup) {
        for (Element meta : markup.metas) {
            Optional<WebUrl> named = META_NAMES.contains(meta.attr("name").toLowerCase(Locale.ROOT))
                    ? WebUrl.parse(meta.attr("content"))
                    : Optional.empty();
            if (named.isPresent()) {
                return named;
            }
        }
        return Optional.empty();
    }

    /** With the front pages of a site's language editions, to which its root often leads. */
    static boolean isHome(@Nullable WebUrl url, Document document) {
        Matcher home = HOME.matcher(url == null || !url.route().isEmpty() ? "?" : url.pathAndQuery());
        // A folder such as /cv/ or /tv/ is no edition.
        return home.matches()
                && (home.group("language") == null
                        || document.children().attr("lang").regionMatches(true, 0, home.group("language"), 0, 2));
    }

    /** Whether a home page's licence is its own, and not that of a post that it shows. */
    static boolean speaksForSite(PageMarkup markup, String license) {
        return markup.pointers.stream()
                .filter(pointer -> pointer.closest(POST) != null)
                .flatMap(pointer -> markup.resolve(PageMarkup.address(pointer)).stream())
                .noneMatch(address -> address.toString().equals(license));
    }

    private static Optional<WebUrl> declared(PageMarkup markup, Predicate<Element> where) {
        return markup.related.isEmpty()
                ? Optional.empty()
                : markup.related.stream()
                        .filter(pointer -> PageMarkup.hasRel(pointer, "license") && where.test(pointer))
                        .limit(MAX_CANDIDATES)
                        .filter(pointer -> !isCredit(pointer))
                        .flatMap(pointer -> markup.resolve(PageMarkup.address(pointer)).stream())
                        .findFirst();
    }

    static @Nullable String ofHeaders(Capture capture) {
        return inHeaders(capture).map(WebUrl::toString).orElse(null);
    }

    private static Optional<WebUrl> inHeaders(Capture capture) {
        return capture.link("license").flatMap(WebUrl::parse);
    }

    /** A plain link to a Creative Commons licence declares it in a footer. In the text it is a mention. */
    private static Optional<WebUrl> badge(PageMarkup markup, MainText main) {
        List<Element> badges = new ArrayList<>(markup.pointers);
        badges.removeIf(pointer -> !PageMarkup.address(pointer).contains("creativecommons.org"));
        return badges.isEmpty()
                ? Optional.empty()
                : badges.stream()
                        .filter(pointer -> CREATIVE_COMMONS
                                .matcher(PageMarkup.address(pointer))
                                .matches())
                        .limit(MAX_CANDIDATES)
                        .filter(pointer -> main.lineOf(pointer).isEmpty() && !isCredit(pointer))
                        .filter(LicenseExtractor::inFooter)
                        .flatMap(pointer -> markup.resolve(PageMarkup.address(pointer)).stream())
                        .findFirst();
    }

    private static boolean inFooter(Element pointer) {
        return pointer.closest(FOOTER) != null;
    }

    /** The licence of a picture, a quotation or a reader's comment is not the page's. */
    private static boolean isCredit(Element pointer) {
        if (pointer.closest(OTHER_WORK) != null || PageMarkup.hasRel(pointer, "ugc") || Comments.contain(pointer)) {
            return true;
        } else if (pointer.nameIs("link")) {
            return false;
        }
        // A footer has logos, and calls itself the site's credits.
        boolean footer = inFooter(pointer);
        for (Element box : Iterables.limit(Iterables.concat(List.of(pointer), pointer.parents()), CREDIT_DEPTH)) {
            if (box.nameIs("body") || box.text().length() > CREDIT_CHARS) {
                return false;
            }
            String names = box.className() + " " + box.id();
            Element before = box.previousElementSibling();
            if (PICTURE_NAME.matcher(names).find()
                    || (!footer
                            && (CREDIT_NAME.matcher(names).find()
                                    || hasPicture(box)
                                    || (before != null
                                            && hasPicture(before)
                                            && before.text().length() <= CREDIT_CHARS)))) {
                return true;
            }
        }
        return false;
    }

    /** A licence's own badge is no picture. */
    private static boolean hasPicture(Element box) {
        return box.select("img, picture, video, audio").stream()
                .anyMatch(picture -> picture.closest("a[rel*=license]") == null
                        && !BADGE.matcher(picture.attr("src")).find());
    }
}
