package org.langcrawl.parse;

import java.util.List;
import org.langcrawl.parse.text.LineBuilder;

/** How much of a page is read, so that no page exhausts memory. Each limit is several times a very large real page. */
public final class ParseLimits {
    private static final int MAX_MARKUP_BYTES = 8 << 20;
    private static final int MAX_TAGS = 60_000;
    public static final int MAX_TEXT_CHARS = 1_000_000;

    /** A tag is at least {@code <a>}, so a small body need not be counted through. */
    private static final int SHORTEST_TAG = 3;

    /** Deeper elements are read as if they followed their parents. */
    static final int MAX_DEPTH = 512;

    private ParseLimits() {}

    /** The length of the part of a body to parse. */
    static int markupBytes(byte[] body) {
        int end = Math.min(body.length, MAX_MARKUP_BYTES);
        if (end <= SHORTEST_TAG * MAX_TAGS) {
            return end;
        }
        int tags = 0;
        for (int i = 0; i < end - 1; i++) {
            if (body[i] == '<' && body[i + 1] != '/' && ++tags > MAX_TAGS) {
                return i;
            }
        }
        return end;
    }

    public static int chars(List<String> lines) {
        int chars = 0;
        for (String line : lines) {
            chars += line.length();
        }
        return chars;
    }

    /** The lines that fit. One that is longer than the limit by itself is cut. */
    public static List<String> text(List<String> lines) {
        int chars = 0;
        for (int i = 0; i < lines.size(); i++) {
            chars += lines.get(i).length() + 1;
            if (chars > MAX_TEXT_CHARS) {
                return i == 0 ? List.of(LineBuilder.of(lines.get(0), MAX_TEXT_CHARS)) : lines.subList(0, i);
            }
        }
        return lines;
    }
}
