package org.langcrawl.parse.text;

import com.google.common.base.Splitter;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jsoup.nodes.Attributes;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Tag;
import org.jspecify.annotations.Nullable;
import org.langcrawl.parse.scripts.EmbeddedText;

/** A page's text and links, read in one pass with no tree. It is enough to tell whether the page is worth parsing. */
public final class ScannedPage {
    /** What a tag means here. */
    private enum Kind {
        INLINE,
        BLOCK,
        /** A block that is often a menu, a footer or the like. */
        CONTAINER,
        /** Its text is never part of a page's. */
        UNSEEN,
        /** It has an address or speaks about the page, and has no text. */
        DECLARATION,
        LINK,
        SCRIPT,
        IMAGE
    }

    private static final Map<String, Kind> KINDS = new HashMap<>();
    private static final Map<String, Tag> TAGS = new HashMap<>();
    private static final Tag SPAN = Tag.valueOf("span");

    /** The attributes that {@link org.langcrawl.parse.PageMarkup} looks for on any element. */
    private static final Set<String> HANDLERS = Set.of("onclick", "data-href");

    private static final int MAX_LINK_NODES = 40;

    static {
        BlockSegmenter.BREAKS.forEach(name -> KINDS.put(name, Kind.BLOCK));
        define(Kind.BLOCK, "br");
        define(
                Kind.CONTAINER,
                "address aside dialog div figcaption footer form header nav noscript section template ul");
        define(Kind.UNSEEN, "svg select datalist");
        define(Kind.DECLARATION, "html meta base link area frame iframe");
        define(Kind.LINK, "a option");
        define(Kind.SCRIPT, "script");
        define(Kind.IMAGE, "img");
    }

    private final List<String> lines = new ArrayList<>();
    private final List<String> prose = new ArrayList<>();
    private final Set<Element> linksInProse = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Document outline = new Document("");
    private final List<Element> linksInLine = new ArrayList<>();
    private final LineBuilder line = new LineBuilder();
    private final TagScanner tags;
    private final Scope furniture = new Scope();
    private final Scope preformatted = new Scope();
    private Element parent = outline;
    private @Nullable Element link;
    private String linkName = "";
    private boolean unseen;
    private boolean hasData;
    private int size;
    private int linked;

    /** An element that is open, known by counting the tags of its name. */
    private static final class Scope {
        private String name = "";
        private int depth;

        void open(String tag) {
            if (depth == 0) {
                name = tag;
                depth = 1;
            }
        }

        void pass(TagScanner tags) {
            if (depth > 0 && tags.name().equals(name)) {
                depth += tags.isClosing() ? -1 : 1;
            }
        }

        boolean isOpen() {
            return depth > 0;
        }
    }

    /** Reads the first {@code limit} bytes of UTF-8. {@code charset} is the one that the page was written in. */
    public ScannedPage(byte[] html, int limit, Charset charset) {
        outline.outputSettings().charset(charset);
        tags = new TagScanner(html, limit);
        while (tags.next()) {
            addText(tags.textBefore());
            Kind kind = KINDS.getOrDefault(tags.name(), Kind.INLINE);
            if (kind == Kind.BLOCK || kind == Kind.CONTAINER) {
                endLine();
            }
            furniture.pass(tags);
            preformatted.pass(tags);
            if (tags.isClosing()) {
                close(kind);
            } else {
                open(kind);
            }
        }
        endLine();
    }

    private static void define(Kind kind, String names) {
        for (String name : Splitter.on(' ').split(names)) {
            KINDS.put(name, kind);
            TAGS.put(name, Tag.valueOf(name));
        }
    }

    /** All its text but the links of its menus, one block a line. */
    public List<String> lines() {
        return lines;
    }

    /** The lines that are neither mostly links nor in a menu, a footer or the like. */
    public List<String> prose() {
        return prose;
    }

    public boolean isInProse(Element pointer) {
        return linksInProse.contains(pointer);
    }

    /** The elements that have an address or speak about the page, side by side. A link keeps its text. */
    public Document outline() {
        return outline;
    }

    /** Whether its scripts or attributes may hold text that it does not show. */
    public boolean mayEmbedText() {
        return hasData;
    }

    private void open(Kind kind) {
        boolean handles = false;
        for (int i = 0; i < tags.attributeCount(); i++) {
            String attribute = tags.attributeName(i);
            handles |= HANDLERS.contains(attribute);
            hasData |= EmbeddedText.DATA_ATTRIBUTES.contains(attribute);
            if (attribute.equals("style") && tags.attributeValue(i).contains("white-space")) {
                preformatted.open(tags.name());
            }
        }
        switch (kind) {
            case CONTAINER -> {
                if (!furniture.isOpen() && isFurniture(element())) {
                    furniture.open(tags.name());
                }
            }
            case UNSEEN -> {
                unseen = true;
                // A menu's handler says whether its options are links.
                parent = tags.name().equals("select") ? keep() : outline;
            }
            case DECLARATION -> keep();
            case SCRIPT -> {
                String type = tags.attributeCount() == 0 ? "" : element().attr("type");
                hasData = hasData || EmbeddedText.mayBeIn(type, tags::raw);
            }
            case IMAGE -> {
                if (link != null && link.firstElementChild() == null) {
                    link.appendChild(element());
                }
            }
            default -> {
                if (tags.name().equals("pre")) {
                    preformatted.open("pre");
                }
            }
        }
        if (kind == Kind.LINK || (handles && link == null && kind != Kind.DECLARATION)) {
            link = keep();
            linkName = tags.name();
        } else if (handles && kind != Kind.DECLARATION) {
            keep();
        }
    }

    private static boolean isFurniture(Element container) {
        Role role = Role.of(container);
        return (role.compareTo(Role.SIDEBAR) >= 0 && role != Role.CONTENT && role != Role.COMMENTS)
                || container.nameIs("noscript")
                || container.nameIs("template")
                || Visibility.isHidden(container, container.attr("style"));
    }

    private void close(Kind kind) {
        if (kind == Kind.UNSEEN) {
            unseen = false;
            parent = outline;
        }
        if (kind == Kind.UNSEEN ? linkName.equals("option") : tags.name().equals(linkName)) {
            link = null;
        }
    }

    private Element keep() {
        Element element = element();
        (element.nameIs("option") ? parent : outline).appendChild(element);
        return element;
    }

    private Element element() {
        Attributes attributes = new Attributes();
        for (int i = 0; i < tags.attributeCount(); i++) {
            // Of two with one name, the first is found.
            attributes.add(tags.attributeName(i), tags.attributeValue(i));
        }
        return new Element(TAGS.getOrDefault(tags.name(), SPAN), null, attributes);
    }

    private void addText(String text) {
        if (text.isEmpty()) {
            return;
        }
        addToLink(text);
        int start = 0;
        for (int end = preformatted.isOpen() ? text.indexOf('\n') : -1; end >= 0; end = text.indexOf('\n', start)) {
            addToLine(text.substring(start, end));
            endLine();
            start = end + 1;
        }
        addToLine(text.substring(start));
    }

    private void addToLink(String text) {
        if (link != null && link.childNodeSize() < MAX_LINK_NODES) {
            link.appendChild(new TextNode(text));
        }
    }

    private void addToLine(String text) {
        int added = unseen ? 0 : line.append(text);
        size += added;
        if (link != null && added > 0 && link.hasAttr("href")) {
            linked += added;
            linksInLine.add(link);
        }
    }

    private void endLine() {
        // A picture or a menu that was never closed ends here, as in a browser.
        unseen = false;
        addToLink(" ");
        if (line.isEmpty()) {
            return;
        }
        String text = line.take();
        if (size > 0) {
            boolean pointer = 2 * linked > size && size - linked < Block.SENTENCE;
            if (!furniture.isOpen() || size > linked) {
                lines.add(text);
            }
            if (!furniture.isOpen() && !pointer) {
                prose.add(text);
                linksInProse.addAll(linksInLine);
            }
        }
        linksInLine.clear();
        size = 0;
        linked = 0;
    }
}
