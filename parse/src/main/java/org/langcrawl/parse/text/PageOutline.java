package org.langcrawl.parse.text;

import java.nio.charset.Charset;
import java.util.Set;
import org.jsoup.nodes.Attributes;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Tag;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.MemoCache;

/** Makes a flat document of the few tags that links and a page's wishes are read from, as a scanner meets them. */
final class PageOutline {
    private static final Set<String> LINKS = Set.of("a", "option");
    private static final Set<String> DECLARATIONS =
            Set.of("html", "meta", "base", "link", "area", "frame", "iframe", "select");

    /** Any element with one of these may act as a link. */
    private static final Set<String> HANDLERS = Set.of("onclick", "data-href");

    private static final MemoCache<Tag> TAGS =
            new MemoCache<>(1 << 8, name -> Tag.valueOf(name.isBlank() ? "span" : name));
    private static final int MAX_LINK_NODES = 40;
    private static final int MAX_TITLE_BYTES = 400;

    final Document document = new Document("");
    private final TagScanner tags;

    /** A menu's handler says whether its options are links. */
    private Element menu = document;

    private @Nullable Element link;

    PageOutline(TagScanner tags, Charset charset) {
        this.tags = tags;
        document.outputSettings().charset(charset);
    }

    /** The link that text now belongs to. */
    @Nullable
    Element link() {
        return link;
    }

    void open(boolean hasNoContent) {
        String name = tags.name();
        if (link != null && name.equals("img") && link.firstElementChild() == null) {
            link.appendChild(element());
        } else if (link != null && name.equals("title")) {
            addText(tags.raw(MAX_TITLE_BYTES));
        }
        boolean isLink = LINKS.contains(name);
        if (!isLink && !DECLARATIONS.contains(name) && !hasHandler()) {
            return;
        }
        Element element = element();
        (name.equals("option") ? menu : document).appendChild(element);
        if (name.equals("select")) {
            menu = element;
        } else if (isLink || (!hasNoContent && !DECLARATIONS.contains(name) && (link == null || !link.nameIs("a")))) {
            link = element;
        }
    }

    private boolean hasHandler() {
        for (int i = 0; i < tags.attributeCount(); i++) {
            if (HANDLERS.contains(tags.attributeName(i))) {
                return true;
            }
        }
        return false;
    }

    void close() {
        boolean endsMenu = tags.name().equals("select");
        menu = endsMenu ? document : menu;
        if (link != null && link.nameIs(endsMenu ? "option" : tags.name())) {
            link = null;
        }
    }

    void addText(String text) {
        if (link != null && link.childNodeSize() < MAX_LINK_NODES) {
            link.appendChild(new TextNode(text));
        }
    }

    /** The tag that the scanner is at, with no parent. */
    Element element() {
        Attributes attributes = new Attributes();
        for (int i = 0; i < tags.attributeCount(); i++) {
            // Of two with one name, the first is found.
            attributes.add(tags.attributeName(i), tags.attributeValue(i));
        }
        return new Element(TAGS.get(tags.name()), null, attributes);
    }
}
