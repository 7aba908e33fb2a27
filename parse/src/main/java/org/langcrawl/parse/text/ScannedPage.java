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
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.langcrawl.parse.scripts.EmbeddedText;

/** A page's text and links, read in one pass with no tree. It is enough to tell whether the page is worth parsing. */
public final class ScannedPage {
    /** What a tag means for the text. */
    private enum Kind {
        INLINE,
        /** It has no content. */
        VOID,
        BLOCK,
        /** A block that is often a menu, a footer or the like. */
        CONTAINER,
        /** Its text is no part of the line around it. */
        UNSEEN
    }

    private static final Map<String, Kind> KINDS = new HashMap<>();

    /** The attributes by which {@link Role} and {@link Visibility} judge an element. */
    private static final Set<String> DESCRIPTIONS = Set.of("class", "id", "role", "style", "hidden");

    static {
        BlockSegmenter.BREAKS.forEach(name -> KINDS.put(name, Kind.BLOCK));
        BlockSegmenter.UNSEEN.forEach(name -> KINDS.put(name, Kind.UNSEEN));
        define(Kind.BLOCK, "br head");
        define(
                Kind.CONTAINER,
                "address aside dialog div figcaption footer form header nav noscript ol section table td template ul");
        // The scanner passes over the content of the last three.
        define(Kind.VOID, "area base embed frame img input link meta source track wbr script style title");
    }

    private final List<String> lines = new ArrayList<>();
    private final List<String> prose = new ArrayList<>();
    private final Set<Element> linksInProse = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<Element> linksInLine = new ArrayList<>();
    private final LineBuilder line = new LineBuilder();

    /** Has the text that {@link BlockSegmenter} might leave out of the line, such as a button's or a gloss. */
    private final LineBuilder sideLine = new LineBuilder();

    private final Scope furniture = new Scope();
    private final Scope preformatted = new Scope();
    private final Scope aside = new Scope();
    private final TagScanner tags;
    private final PageOutline outline;
    private boolean mayEmbedText;
    private int size;
    private int linked;

    /** An element that is open, known by counting the tags of its name. */
    private final class Scope {
        private String name = "";
        private int depth;

        void open() {
            if (depth == 0 && !tags.isSelfClosing()) {
                name = tags.name();
                depth = 1;
            }
        }

        void count() {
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
        tags = new TagScanner(html, limit);
        outline = new PageOutline(tags, charset);
        while (tags.next()) {
            addText(tags.textBefore());
            Kind kind = KINDS.getOrDefault(tags.name(), Kind.INLINE);
            if (kind == Kind.BLOCK || kind == Kind.CONTAINER) {
                outline.addText(" ");
                endLine();
            }
            furniture.count();
            preformatted.count();
            aside.count();
            if (!aside.isOpen() || tags.name().equals("option")) {
                endSideLine();
            }
            if (tags.isClosing()) {
                outline.close();
            } else {
                outline.open(kind == Kind.VOID);
                open(kind);
            }
        }
        endLine();
    }

    private static void define(Kind kind, String names) {
        Splitter.on(' ').split(names).forEach(name -> KINDS.put(name, kind));
    }

    /** All its text, one block a line. */
    public List<String> lines() {
        return lines;
    }

    /** The lines that are neither mostly links nor in a menu, a footer, the comments or the like. */
    public List<String> prose() {
        return prose;
    }

    public boolean isInProse(Element pointer) {
        return linksInProse.contains(pointer);
    }

    /** The elements that have an address or speak about the page, side by side. A link keeps its text. */
    public Document outline() {
        return outline.document;
    }

    /** Whether its scripts or attributes may hold text that it does not show. */
    public boolean mayEmbedText() {
        return mayEmbedText;
    }

    /** Whether a parser may find text and links that this has passed over. */
    public boolean isDoubtful() {
        return tags.isDoubtful();
    }

    private void open(Kind kind) {
        boolean described = false;
        boolean keepsLines = tags.name().equals("pre");
        for (int i = 0; i < tags.attributeCount(); i++) {
            String attribute = tags.attributeName(i);
            described |= DESCRIPTIONS.contains(attribute);
            mayEmbedText |= EmbeddedText.DATA_ATTRIBUTES.contains(attribute);
            keepsLines |= attribute.equals("style") && tags.attributeValue(i).contains("white-space");
        }
        if (keepsLines && kind != Kind.VOID) {
            preformatted.open();
        }
        if (kind == Kind.CONTAINER && !furniture.isOpen() && isFurniture(outline.element())) {
            furniture.open();
        } else if (kind == Kind.UNSEEN || (kind == Kind.INLINE && described && interrupts(outline.element()))) {
            aside.open();
        } else if (tags.name().equals("script") && !mayEmbedText) {
            mayEmbedText = EmbeddedText.mayBeIn(outline.element().attr("type"), tags::raw);
        }
    }

    private static boolean isFurniture(Element container) {
        Role role = Role.of(container);
        return (role.compareTo(Role.SIDEBAR) >= 0 && role != Role.CONTENT)
                || BlockSegmenter.UNSEEN.contains(container.normalName())
                || Visibility.isHidden(container, container.attr("style"));
    }

    private static boolean interrupts(Element inline) {
        Role role = Role.of(inline);
        String style = inline.attr("style");
        return (role.compareTo(Role.NOTES) >= 0 && role != Role.CONTENT)
                || Visibility.isHidden(inline, style)
                || Visibility.isOffScreen(style);
    }

    private void addText(String text) {
        if (text.isEmpty()) {
            return;
        }
        outline.addText(text);
        int start = 0;
        for (int end = preformatted.isOpen() ? text.indexOf('\n') : -1; end >= 0; end = text.indexOf('\n', start)) {
            addToLine(text.substring(start, end));
            endLine();
            start = end + 1;
        }
        addToLine(text.substring(start));
    }

    private void addToLine(String text) {
        if (aside.isOpen()) {
            sideLine.append(text);
            return;
        }
        int added = line.append(text);
        size += added;
        Element link = outline.link();
        if (link != null && added > 0 && link.hasAttr("href")) {
            linked += added;
            linksInLine.add(link);
        }
    }

    private void endSideLine() {
        if (!sideLine.isEmpty()) {
            lines.add(sideLine.take());
        }
    }

    private void endLine() {
        // A picture or a menu that was never closed ends here, as in a browser.
        aside.depth = 0;
        endSideLine();
        if (line.isEmpty()) {
            return;
        }
        String text = line.take();
        if (size > 0) {
            lines.add(text);
            if (!furniture.isOpen() && (2 * linked <= size || size - linked >= Block.SENTENCE)) {
                prose.add(text);
                linksInProse.addAll(linksInLine);
            }
        }
        linksInLine.clear();
        size = 0;
        linked = 0;
    }
}
