package org.langcrawl.parse.text;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeFilter;
import org.jspecify.annotations.Nullable;

/** One walk over a document, without recursion, that cuts it into blocks and notes the elements around them. */
final class BlockSegmenter implements NodeFilter {
    static final Set<String> UNSEEN = words("head title script style noscript template svg canvas iframe object"
            + " audio video select datalist textarea button rt rp noembed noframes annotation");
    static final Set<String> BREAKS = words("address article aside blockquote body caption center dd details"
            + " dialog dir div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li"
            + " main marquee menu nav ol p pre section summary table tbody td tfoot th thead tr ul");

    private static final Pattern KEEPS_LINES = Pattern.compile("white-space\\s*+:\\s*+(?:pre|break-spaces)");

    static final int MAX_BLOCKS = 100_000;
    private static final int MAX_NESTED_SEGMENTS = 30;
    private static final int LONGEST_NOTICE = 300;

    final List<Block> blocks = new ArrayList<>();
    /** Each comes after the one around it. */
    final List<Region> regions = new ArrayList<>();
    /** The index of the block in which each link's text starts. */
    final Map<Element, Integer> linkBlocks = new HashMap<>();

    /** The "read more" links that were left out, by the index of the block that each follows. */
    final Map<Integer, Element> readMore = new HashMap<>();

    /** The regions that name an author or link to a member's page. */
    final List<Region> authors = new ArrayList<>();
    /** The regions around the rows of dashes that may start a signature, by the index of the next block. */
    final Map<Integer, Region> rules = new HashMap<>();
    /** The outermost regions of comments, in order, once {@link BoilerplateRegions} has found them. */
    final List<Region> commentAreas = new ArrayList<>();

    private final @Nullable BiPredicate<Element, Boolean> omitted;
    private final HiddenContent hidden = new HiddenContent();
    private final Visibility visibility = new Visibility();
    private final LineBuilder line = new LineBuilder();
    private Region current;
    // The innermost region around the line so far, and around it and whatever is added next.
    private Region owner;
    private Region nextOwner;
    private @Nullable Element link;
    private @Nullable Element firstLink;
    private @Nullable Element headingLink;
    private @Nullable Region inlineMeta;
    private @Nullable Region styledAsPre;
    private @Nullable Position lastLinkAfterSentence;
    private int size;
    private int linked;
    private int meta;
    private int heading;
    private int preformatted;
    private int noscript;
    private int segments;
    private boolean continues;

    private record Position(int chars, int size, int linked, int meta) {}

    BlockSegmenter(Element root) {
        this(root, null);
    }

    /** {@code omitted} is asked about each element, and told whether it stands between sentences. */
    BlockSegmenter(Element root, @Nullable BiPredicate<Element, Boolean> omitted) {
        this.omitted = omitted;
        current = new Region(null, root, Role.NONE);
        owner = current;
        nextOwner = current;
        regions.add(current);
        root.filter(this);
        endBlock();
        for (int i = regions.size() - 1; i >= 0; i--) {
            regions.get(i).addToParent();
        }
    }

    @Override
    public FilterResult head(Node node, int depth) {
        if (hidden.isReplaced(node)) {
            return FilterResult.SKIP_ENTIRELY;
        } else if (node instanceof TextNode text) {
            addLines(text.getWholeText());
        } else if (node instanceof Element element) {
            String tag = element.normalName();
            if (tag.equals("br")) {
                boolean afterText = !line.isEmpty();
                endBlock();
                continues = afterText;
            } else if (BREAKS.contains(tag)) {
                endBlock();
                continues = false;
            } else if (UNSEEN.contains(tag) && !reveals(element, tag)) {
                return FilterResult.SKIP_ENTIRELY;
            }
            if (element.childNodeSize() == 0) {
                return FilterResult.SKIP_ENTIRELY;
            }
            String style = element.attr("style");
            boolean unseen = element.attributesSize() > 0
                    && (Visibility.isHidden(element, style) || visibility.isMovedAway(element));
            if ((unseen && !line.isEmpty() && !HiddenContent.continuesText(element)) || Visibility.isOffScreen(style)) {
                return FilterResult.SKIP_ENTIRELY;
            }
            Role role = role(element, unseen);
            if (interrupts(role)
                    || leavesOut(element, role)
                    || (omitted != null
                            && omitted.test(element, line.isEmpty() || LineBuilder.endsSentence(line.end())))) {
                return FilterResult.SKIP_ENTIRELY;
            }
            enter(element, tag, role == Role.CONTROL ? Role.FURNITURE : role == Role.POPUP ? Role.ASIDE : role);
            if (styledAsPre == null
                    && style.contains("white-space")
                    && KEEPS_LINES.matcher(style).find()) {
                styledAsPre = current;
            }
        }
        return FilterResult.CONTINUE;
    }

    /** Whether an element of a kind that has no text is read all the same. */
    private boolean reveals(Element element, String tag) {
        boolean read = switch (tag) {
            case "noscript" -> noscript > 0 || HiddenContent.isFallbackText(element);
            case "button" -> {
                hidden.noteControl(element);
                yield line.isEmpty() && HiddenContent.isQuestion(element);
            }
            case "template" -> {
                readSegment(element);
                yield element.hasAttr("shadowrootmode");
            }
            case "head", "style" -> {
                visibility.read(element);
                yield false;
            }
            default -> false;
        };
        if (read) {
            endBlock();
        }
        return read;
    }

    private void readSegment(Element template) {
        Element segment = segments < MAX_NESTED_SEGMENTS ? hidden.segmentFor(template) : null;
        if (segment != null) {
            segments++;
            segment.childNodes().forEach(child -> child.filter(this));
            segments--;
        }
    }

    private Role role(Element element, boolean unseen) {
        Role role = Role.of(element);
        if (role == Role.HIDDEN || (unseen && role.compareTo(Role.HIDDEN) < 0)) {
            return role != Role.SIDEBAR && hidden.opens(element) ? Role.NONE : Role.HIDDEN;
        }
        // Highlighted code has comments too.
        return role == Role.COMMENTS && (preformatted > 0 || current.tag.equals("code")) ? Role.NONE : role;
    }

    /** A note or a tooltip that is written out inside a line would break its sentence. */
    private boolean interrupts(Role role) {
        return role == Role.POPUP ? size > 0 : role == Role.NOTES && size >= Block.SENTENCE / 3 && !current.inNotes;
    }

    private boolean leavesOut(Element element, Role role) {
        Element more = InlineMarks.readMoreLink(element, role, line, headingLink);
        if (more == null) {
            return preformatted == 0 && InlineMarks.isMark(element, role, line);
        }
        readMore.put(size > 0 ? blocks.size() : blocks.size() - 1, more);
        if (size > 0) {
            linkBlocks.put(more, blocks.size());
        }
        return true;
    }

    private void enter(Element element, String tag, Role role) {
        current = new Region(current, element, role);
        regions.add(current);
        current.start = blocks.size();
        if (role.isMeta() && inlineMeta == null && !BREAKS.contains(tag)) {
            inlineMeta = current;
        }
        String href = tag.equals("a") ? element.attr("href") : "";
        if (role == Role.AUTHOR || (size < Block.SENTENCE && ThreadFinder.isProfile(href))) {
            authors.add(current);
        }
        if (href.startsWith("#")) {
            hidden.noteControl(element);
        }
        if (tag.equals("a") && element.hasAttr("href") && !href.startsWith("mailto:")) {
            // A heading that links to its own place is no pointer.
            link = heading > 0 && InlineMarks.isInPageLink(element) ? null : element;
            if (size > 0 && InlineMarks.maySign(line)) {
                lastLinkAfterSentence = new Position(line.length(), size, linked, meta);
            }
        } else if (tag.equals("pre")) {
            preformatted++;
        } else if (tag.equals("noscript")) {
            noscript++;
        } else if (Block.headingLevel(tag) > 0) {
            heading = Block.headingLevel(tag);
        }
    }

    @Override
    public FilterResult tail(Node node, int depth) {
        if (node instanceof Element element) {
            String tag = element.normalName();
            if (BREAKS.contains(tag)) {
                endBlock();
                continues = false;
                preformatted -= tag.equals("pre") ? 1 : 0;
                heading = Block.headingLevel(tag) > 0 ? 0 : heading;
            } else if (tag.equals("a")) {
                link = null;
            } else if (tag.equals("noscript") || tag.equals("button")) {
                endBlock();
                noscript -= tag.equals("noscript") ? 1 : 0;
            }
            if (inlineMeta == current) {
                inlineMeta = null;
            }
            if (styledAsPre == current) {
                styledAsPre = null;
            }
            Region parent = Objects.requireNonNull(current.parent);
            if (nextOwner == current) {
                nextOwner = parent;
            }
            current = parent;
        }
        return FilterResult.CONTINUE;
    }

    private void addLines(String text) {
        int start = 0;
        if (preformatted > 0 || styledAsPre != null) {
            for (int end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', start)) {
                add(text.substring(start, end));
                boolean afterText = !line.isEmpty();
                endBlock();
                continues = afterText;
                start = end + 1;
            }
        }
        add(text.substring(start));
    }

    private void add(String text) {
        int added = line.append(text);
        if (added == 0) {
            return;
        }
        if (size == 0) {
            nextOwner = current;
        }
        owner = nextOwner;
        size += added;
        meta += inlineMeta == null ? 0 : added;
        if (link != null) {
            firstLink = firstLink == null ? link : firstLink;
            headingLink = heading > 0 ? link : headingLink;
            linked += added;
            linkBlocks.putIfAbsent(link, blocks.size());
        }
    }

    private void endBlock() {
        if (line.isEmpty()) {
            return;
        }
        Position tail = lastLinkAfterSentence;
        if (tail != null && InlineMarks.isSignature(line.from(tail.chars()))) {
            line.cutTo(tail.chars());
            size = tail.size();
            linked = tail.linked();
            meta = tail.meta();
        }
        String text =
                preformatted > 0 || !line.mayHaveMarks() ? line.take() : InlineMarks.withoutTypedMarks(line.take());
        if (size == 0 && (text.equals("--") || text.startsWith("________"))) {
            rules.put(blocks.size(), current);
        }
        boolean notice = noscript > 0 && size < LONGEST_NOTICE && HiddenContent.mentionsScripts(text);
        if (size > 0 && !notice && blocks.size() < MAX_BLOCKS) {
            owner.first = Math.min(owner.first, blocks.size());
            blocks.add(new Block(text, size, linked, meta, firstLink, heading, continues, owner));
            owner.end = blocks.size();
        }
        size = 0;
        linked = 0;
        meta = 0;
        firstLink = null;
        lastLinkAfterSentence = null;
    }

    private static Set<String> words(String words) {
        return new HashSet<>(Splitter.on(' ').splitToList(words));
    }
}
