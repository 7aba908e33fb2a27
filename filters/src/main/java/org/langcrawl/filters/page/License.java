package org.langcrawl.filters.page;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;
import org.langcrawl.filters.text.MainText;
import org.langcrawl.filters.url.WebUrl;

/** The URL of the licence that a page declares for itself. */
final class License {
    private static final Set<String> META_NAMES =
            Set.of("license", "dc.rights", "dc.license", "dcterms.license", "dcterms.rights", "dc.rights.uri");
    private static final Pattern CREATIVE_COMMONS =
            Pattern.compile("(?:https?:)?//(?:www\\.)?creativecommons\\.org/(?:licenses|publicdomain)/\\w.*");

    private static final int MAX_CANDIDATES = 50;

    private License() {}

    static @Nullable String of(Markup markup, MainText main, Capture capture) {
        return markup.pointers.stream()
                .filter(pointer -> Markup.hasRel(pointer, "license"))
                .limit(MAX_CANDIDATES)
                .filter(pointer -> !isCredit(pointer))
                .flatMap(pointer -> markup.resolve(Markup.address(pointer)).stream())
                .findFirst()
                .or(() -> markup.metas.stream()
                        .filter(meta -> META_NAMES.contains(meta.attr("name").toLowerCase(Locale.ROOT)))
                        .flatMap(meta -> WebUrl.parse(meta.attr("content")).stream())
                        .findFirst())
                .or(() -> inHeaders(capture))
                .or(() -> badge(markup, main))
                .map(WebUrl::toString)
                .orElse(null);
    }

    static @Nullable String ofHeaders(Capture capture) {
        return inHeaders(capture).map(WebUrl::toString).orElse(null);
    }

    private static Optional<WebUrl> inHeaders(Capture capture) {
        return capture.link("license").flatMap(WebUrl::parse);
    }

    /** A plain link to a Creative Commons licence declares it in a footer. In the text it is a mention. */
    private static Optional<WebUrl> badge(Markup markup, MainText main) {
        return markup.pointers.stream()
                .filter(pointer -> Markup.address(pointer).contains("creativecommons.org"))
                .filter(pointer ->
                        CREATIVE_COMMONS.matcher(Markup.address(pointer)).matches())
                .limit(MAX_CANDIDATES)
                .filter(pointer -> main.lineOf(pointer).isEmpty() && !isCredit(pointer))
                .filter(pointer -> pointer.closest("footer, [id*=footer], [class*=footer]") != null)
                .flatMap(pointer -> markup.resolve(Markup.address(pointer)).stream())
                .findFirst();
    }

    /** The licence of a picture is not the page's. */
    private static boolean isCredit(Element pointer) {
        return pointer.closest("figure, figcaption, .wp-caption") != null;
    }
}
