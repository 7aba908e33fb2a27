package org.langcrawl.parse.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.langcrawl.url.WebUrl;

/** A page's own text, without its menus, footers and sidebars. Judged by structure, so in any language alike. */
public final class MainText {
    private final List<String> lines = new ArrayList<>();
    private final BlockSegmenter outline;
    private final String title;
    private final int[] lineOfBlock;
    private List<String> comments;

    private MainText(BlockSegmenter outline, String title) {
        this.outline = outline;
        this.title = title;
        boolean[] kept = new MainTextSelector(outline, title).kept();
        lineOfBlock = new int[kept.length];
        BitSet wrapped = WrappedLines.find(outline.blocks);
        for (int first = 0, end; first < kept.length; first = end) {
            end = wrapped.nextClearBit(first + 1);
            boolean keeps = false;
            for (int i = first; i < end; i++) {
                keeps |= kept[i];
            }
            Arrays.fill(lineOfBlock, first, end, keeps ? lines.size() : -1);
            if (keeps) {
                lines.add(WrappedLines.join(outline.blocks, first, end));
            }
        }
        comments = CommentSelector.lines(outline, lines);
    }

    public static MainText of(Document document) {
        return new MainText(new BlockSegmenter(document), LineBuilder.of(document.title()));
    }

    /** That of the document, as one line. */
    public String title() {
        return title;
    }

    /** One block each, in NFC. */
    public List<String> lines() {
        return lines;
    }

    /** Readers' comments and a forum's posts, one block each. */
    public List<String> comments() {
        return comments;
    }

    /** The lines, and then the comments. */
    public List<String> allLines() {
        return comments.isEmpty()
                ? lines
                : Stream.concat(lines.stream(), comments.stream()).toList();
    }

    /** Takes the comments of another reading of the same page, if this has none. */
    public MainText orCommentsOf(MainText other) {
        comments = comments.isEmpty() ? other.comments : comments;
        return this;
    }

    /** Replaces the lines at these places in {@link #allLines}. An empty text takes its line out. */
    public void replace(Map<Integer, String> texts) {
        List<String> all = List.copyOf(allLines());
        int[] moved = new int[lines.size()];
        lines.clear();
        comments = new ArrayList<>();
        for (int i = 0; i < all.size(); i++) {
            String text = texts.getOrDefault(i, all.get(i));
            if (i < moved.length) {
                moved[i] = text.isEmpty() ? -1 : lines.size();
            }
            if (!text.isEmpty()) {
                (i < moved.length ? lines : comments).add(text);
            }
        }
        Arrays.setAll(lineOfBlock, block -> lineOfBlock[block] < 0 ? -1 : moved[lineOfBlock[block]]);
    }

    /** The links of the document that it was read from, in order. */
    public List<Element> anchors() {
        return outline.regions.get(0).element.select("a[href]");
    }

    /**
     * The runs of lines that stand for other pages of the site, in order.
     *
     * @param own the page's URLs, the one it was fetched at first
     */
    public List<Teaser> teasers(List<WebUrl> own, WebUrl.Resolver resolver) {
        return new TeaserFinder(outline, lineOfBlock, title, new ItemLinks(own, resolver)).find();
    }

    /** Whether an element that passes the test holds most of the text. */
    public boolean isMostlyIn(Predicate<Element> test) {
        PrefixSums text = new PrefixSums(
                lineOfBlock.length,
                i -> lineOfBlock[i] < 0 ? 0 : outline.blocks.get(i).size());
        return outline.regions.stream().anyMatch(region -> text.share(region) > 0.5 && test.test(region.element));
    }

    /** The index of the line that holds a link; empty for a link outside the main text. */
    public OptionalInt lineOf(Element link) {
        Integer block = outline.linkBlocks.get(link);
        return block == null || block >= lineOfBlock.length || lineOfBlock[block] < 0
                ? OptionalInt.empty()
                : OptionalInt.of(lineOfBlock[block]);
    }
}
