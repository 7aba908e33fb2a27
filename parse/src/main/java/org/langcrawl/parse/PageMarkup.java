package org.langcrawl.parse;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;
import org.langcrawl.parse.scripts.ScriptAddresses;
import org.langcrawl.url.QueryEncoding;
import org.langcrawl.url.WebUrl;

/** The elements of a page that speak about it or point away from it, gathered in one walk. */
public final class PageMarkup {
    private static final Pattern REFRESH =
            Pattern.compile("(?is)\\s*+(\\d{1,6}+)[\\d.]*+\\s*+[;,]?+\\s*+(?:url\\s*+=\\s*+)?+['\"]?+([^'\"].*)");
    private static final String SCRIPT_SCHEME = "javascript:";
    /** A page that sends its reader on says no more than this. */
    private static final int LONGEST_NOTICE_CHARS = 200;
    // After a longer wait the page is meant to be read: it is a session time-out or a slide show.
    private static final int LONGEST_REDIRECT_SECONDS = 10;
    private static final Set<String> FEED_TYPES = Set.of("application/rss+xml", "application/atom+xml");

    final List<Element> metas = new ArrayList<>();
    /** Every a, area, frame, iframe, link and option that has an address. */
    public final List<Element> pointers = new ArrayList<>();

    /** Those of the {@link #pointers} that have a rel attribute. */
    final List<Element> related = new ArrayList<>();

    final List<Element> scripts = new ArrayList<>();
    /** The addresses that handlers and scripts lead to. */
    public final List<ScriptedLink> scriptedLinks = new ArrayList<>();

    /** An element that is no link, but acts as one. */
    public record ScriptedLink(Element element, String address) {}

    private final WebUrl.Resolver base;
    private final Charset charset;
    private final @Nullable RouteLinks routes;

    /** How deep its elements go. */
    int deepest;

    /** {@code url} is null for a local file, whose links then rest on its base element or its canonical link. */
    PageMarkup(Document document, @Nullable WebUrl url, boolean rendered) {
        routes = rendered ? new RouteLinks(document, url) : null;
        charset = document.charset();
        List<Element> bases = new ArrayList<>();
        document.traverse((node, depth) -> {
            if (node instanceof Element element) {
                deepest = Math.max(deepest, depth);
                if (element.attributesSize() > 0) {
                    addHandlers(element);
                }
                switch (element.normalName()) {
                    case "meta" -> metas.add(element);
                    case "base" -> {
                        if (element.hasAttr("href")) {
                            bases.add(element);
                        }
                    }
                    case "script" -> scripts.add(element);
                    case "a", "area", "frame", "iframe", "link", "option" -> {
                        String address = address(element);
                        if (address.regionMatches(true, 0, SCRIPT_SCHEME, 0, SCRIPT_SCHEME.length())) {
                            addScript(element, address.replace("%27", "'").replace("%22", "\""));
                        } else if (!address.isEmpty()) {
                            pointers.add(element);
                            if (element.hasAttr("rel")) {
                                related.add(element);
                            }
                        }
                    }
                    default -> {}
                }
            }
        });
        WebUrl own = url != null ? url : canonical(WebUrl::parse).orElse(null);
        WebUrl.Resolver page = own == null ? WebUrl::parse : own.resolver();
        base = bases.isEmpty()
                ? page
                : page.resolve(bases.get(0).attr("href")).map(WebUrl::resolver).orElse(page);
    }

    private void addHandlers(Element element) {
        addScript(element, element.attributes().get("onclick"));
        String address = element.attributes().get("data-href");
        if (!address.isEmpty()
                && !element.nameIs("style")
                && !element.nameIs("link")
                && ScriptAddresses.isJumpTarget(address, "")) {
            scriptedLinks.add(new ScriptedLink(element, address));
        }
    }

    private void addScript(Element element, String script) {
        if (!script.isEmpty()) {
            ScriptAddresses.in(script).forEach(address -> scriptedLinks.add(new ScriptedLink(element, address)));
        }
    }

    /**
     * Looks for redirects in the scripts of a page that says next to nothing, and adds them to the {@link #scriptedLinks}.
     *
     * @return where it leads, if the page does nothing else
     */
    Optional<WebUrl> readRedirects(Document document, List<String> lines) {
        if (ParseLimits.chars(lines) > LONGEST_NOTICE_CHARS) {
            return Optional.empty();
        }
        List<String> code = Stream.concat(
                        Stream.of(document.body().attr("onload")),
                        scripts.stream()
                                .filter(script -> !script.attr("type").contains("json"))
                                .map(Element::data))
                .toList();
        code.forEach(script -> addScript(new Element("script"), script));
        return code.stream()
                .flatMap(script -> ScriptAddresses.redirect(script).stream())
                .findFirst()
                .flatMap(this::resolve)
                .filter(target -> pointers.stream()
                        .filter(pointer -> !pointer.nameIs("link"))
                        .allMatch(pointer -> resolve(address(pointer)).equals(Optional.of(target))));
    }

    public Optional<WebUrl> resolve(String reference) {
        Optional<WebUrl> url = base.resolve(QueryEncoding.of(reference, charset));
        return routes == null ? url : url.map(target -> routes.target(target, reference));
    }

    /** Whether a reference leads only to a place on this page. */
    public boolean isAnchor(String reference) {
        return reference.startsWith("#") && (routes == null || !RouteLinks.hasRoute(reference));
    }

    public static String address(Element pointer) {
        return switch (pointer.normalName()) {
            case "frame", "iframe" -> pointer.attr("src");
            case "option" -> {
                String value = pointer.attr("value");
                Element parent = pointer.parent();
                Element menu = parent != null && parent.nameIs("optgroup") ? parent.parent() : parent;
                yield ScriptAddresses.isJumpTarget(value, menu == null ? "" : menu.attr("onchange")) ? value : "";
            }
            default -> pointer.attr("href");
        };
    }

    public static boolean hasRel(Element pointer, String token) {
        String rel = pointer.attr("rel").toLowerCase(Locale.ROOT);
        return rel.equals(token)
                || (rel.contains(token) && List.of(rel.split("[\\s,]+")).contains(token));
    }

    /** Where a Refresh header or a meta refresh sends the reader at once. */
    Optional<WebUrl> refresh(String header) {
        String content = header;
        for (Element meta : metas) {
            // One in noscript leads to a page that asks for JavaScript.
            if (meta.attr("http-equiv").strip().equalsIgnoreCase("refresh") && meta.closest("noscript") == null) {
                content = meta.attr("content");
                break;
            }
        }
        if (content.isEmpty()) {
            return Optional.empty();
        }
        Matcher refresh = REFRESH.matcher(content);
        if (!refresh.matches() || Integer.parseInt(refresh.group(1)) > LONGEST_REDIRECT_SECONDS) {
            return Optional.empty();
        }
        String target = refresh.group(2);
        char before = content.charAt(refresh.start(2) - 1);
        int quote = before == '"' || before == '\'' ? target.indexOf(before) : -1;
        return resolve(quote < 0 ? target : target.substring(0, quote));
    }

    List<WebUrl> feeds() {
        return related.isEmpty()
                ? List.of()
                : related.stream()
                        .filter(pointer -> pointer.nameIs("link") && hasRel(pointer, "alternate"))
                        .filter(link -> FEED_TYPES.contains(link.attr("type").toLowerCase(Locale.ROOT)))
                        .flatMap(link -> resolve(link.attr("href")).stream())
                        .distinct()
                        .limit(10)
                        .toList();
    }

    /** Empty also when the page names several, as when a theme and a plug-in disagree. */
    Optional<WebUrl> canonical(WebUrl.Resolver resolver) {
        if (related.isEmpty()) {
            return Optional.empty();
        }
        List<WebUrl> named = related.stream()
                .filter(pointer -> pointer.nameIs("link") && hasRel(pointer, "canonical"))
                .flatMap(link -> resolver.resolve(link.attr("href")).stream())
                .toList();
        return named.stream().map(WebUrl::key).distinct().count() == 1 ? Optional.of(named.get(0)) : Optional.empty();
    }
}
