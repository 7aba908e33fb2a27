package org.langcrawl.parse.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import org.jsoup.parser.Parser;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.MemoCache;

/**
 * Steps from tag to tag in HTML's bytes, and decodes only what it is asked for. jsoup copies every character twice before
 * it looks at one, which for scripts and styles is all the work. The charset must be like ASCII, and text is read as UTF-8.
 */
public final class TagScanner {
    private static final Set<String> RAW_TEXT =
            Set.of("script", "style", "title", "textarea", "iframe", "noframes", "noembed", "xmp");

    /** Recent names, each found by its bytes, so that a page's thousands of tags make no strings. A race makes one twice. */
    private static final @Nullable Name[] NAMES = new Name[1 << 10];

    private static final int LONGEST_NAME = 40;

    // The library sets up a parser for each call.
    private static final MemoCache<String> REFERENCES =
            new MemoCache<>(1 << 9, text -> Parser.unescapeEntities(text, false));
    private static final MemoCache<String> REFERENCES_IN_VALUES =
            new MemoCache<>(1 << 9, text -> Parser.unescapeEntities(text, true));

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Name(byte[] bytes, String text, boolean rawText) {}

    private final byte[] html;
    private final int limit;
    private int at;
    private int textStart;
    private int textEnd;
    private int rawStart;
    private String name = "";
    private boolean closing;
    private boolean selfClosing;
    private boolean doubtful;

    /** For each attribute, where its name and its value start and end. */
    private int[] spans = new int[32];

    private int spanCount;

    /** Reads the first {@code limit} bytes. */
    public TagScanner(byte[] html, int limit) {
        this.html = html;
        this.limit = limit;
    }

    /** Moves past the next tag, and past the content of one that holds no markup. A comment is a tag without a name. */
    public boolean next() {
        if (at >= limit) {
            return false;
        }
        textStart = at;
        at = find('<', at);
        while (at < limit && !opensTag(at)) {
            at = find('<', at + 1);
        }
        textEnd = at;
        spanCount = 0;
        name = "";
        closing = at < limit && html[at + 1] == '/';
        int start = at + (closing ? 2 : 1);
        if (start < limit && isLetter(html[start])) {
            readTag(start);
        } else {
            at = startsWith("<!--", at) ? endOfComment(at + 2) : Math.min(limit, find('>', at) + 1);
            rawStart = at;
        }
        return true;
    }

    private boolean opensTag(int bracket) {
        byte next = bracket + 1 < limit ? html[bracket + 1] : 0;
        return isLetter(next) || next == '/' || next == '!' || next == '?';
    }

    private int endOfComment(int from) {
        int end = find('>', from + 2);
        while (end < limit && !startsWith("--", end - 2) && !startsWith("--!", end - 3)) {
            end = find('>', end + 1);
        }
        return Math.min(limit, end + 1);
    }

    private void readTag(int start) {
        at = endOfName(start, '>');
        Name tag = name(start, at);
        name = tag.text();
        while (at < limit && html[at] != '>') {
            if (isSpace(html[at]) || html[at] == '/') {
                at++;
            } else {
                readAttribute();
            }
        }
        selfClosing = html[at - 1] == '/';
        at = Math.min(limit, at + 1);
        rawStart = at;
        // XHTML and SVG may close a script or a title in its own tag.
        if (tag.rawText() && !closing && !selfClosing) {
            skipRawText();
        }
    }

    private void skipRawText() {
        boolean commented = false;
        for (at = find('<', at); at < limit && !closes(name, at); at = find('<', at + 1)) {
            commented |= startsWith("<!--", at);
            // A script that writes a script, inside a comment, does not end at that one's closing tag.
            doubtful |= commented && startsWith("<script", at);
        }
        doubtful |= at == limit;
    }

    private boolean closes(String tag, int bracket) {
        int end = bracket + 2 + tag.length();
        return startsWith("</", bracket) && startsWith(tag, bracket + 2) && endOfName(end, '>') == end;
    }

    private void readAttribute() {
        if (spanCount == spans.length) {
            spans = Arrays.copyOf(spans, 2 * spanCount);
        }
        spans[spanCount++] = at;
        at = endOfName(at + 1, '=');
        spans[spanCount++] = at;
        at = afterSpaces(at);
        int start = at;
        int end = at;
        if (at < limit && html[at] == '=') {
            start = afterSpaces(at + 1);
            if (start < limit && (html[start] == '"' || html[start] == '\'')) {
                end = find(html[start], ++start);
                at = Math.min(limit, end + 1);
            } else {
                end = start;
                while (end < limit && !isSpace(html[end]) && html[end] != '>') {
                    end++;
                }
                at = end;
            }
        }
        spans[spanCount++] = start;
        spans[spanCount++] = end;
    }

    /** In lower case. */
    public String name() {
        return name;
    }

    public boolean isClosing() {
        return closing;
    }

    /** Where the content of a script, a style or the like starts. For other tags it is {@link #end}. */
    public int rawStart() {
        return rawStart;
    }

    public int end() {
        return at;
    }

    /** Whether a parser may have ended some such content elsewhere, so far, and so see other tags from there on. */
    public boolean isDoubtful() {
        return doubtful;
    }

    /** Whether the tag is written as {@code <name/>}. */
    boolean isSelfClosing() {
        return selfClosing;
    }

    /** Up to so many bytes of that content. */
    String raw(int most) {
        return new String(html, rawStart, Math.min(most, at - rawStart), UTF_8);
    }

    /** The text between the last tag and this one. */
    String textBefore() {
        return textStart == textEnd ? "" : unescaped(textStart, textEnd, false);
    }

    int attributeCount() {
        return spanCount / 4;
    }

    /** In lower case. */
    String attributeName(int index) {
        return name(spans[4 * index], spans[4 * index + 1]).text();
    }

    String attributeValue(int index) {
        return unescaped(spans[4 * index + 2], spans[4 * index + 3], true);
    }

    private String unescaped(int from, int to, boolean inAttribute) {
        int bits = 0;
        int ampersands = 0;
        for (int i = from; i < to; i++) {
            bits |= html[i];
            // Only a byte that equals it makes this negative.
            ampersands |= ((html[i] ^ '&') & 0xFF) - 1;
        }
        // As Latin-1, ASCII is only copied.
        String text = new String(html, from, to - from, bits < 0 ? UTF_8 : ISO_8859_1);
        return ampersands < 0 ? unescaped(text, inAttribute ? REFERENCES_IN_VALUES : REFERENCES) : text;
    }

    private static String unescaped(String text, MemoCache<String> references) {
        StringBuilder plain = new StringBuilder(text.length());
        int end = 0;
        for (int start; (start = text.indexOf('&', end)) >= 0; ) {
            plain.append(text.substring(end, start));
            end = start + 1;
            while (end < text.length() && (Character.isLetterOrDigit(text.charAt(end)) || text.charAt(end) == '#')) {
                end++;
            }
            // The next character says whether it is a reference or a query's parameter.
            end += end < text.length() && text.charAt(end) != '&' ? 1 : 0;
            plain.append(references.get(text.substring(start, end)));
        }
        return plain.append(text.substring(end)).toString();
    }

    private Name name(int from, int end) {
        int to = Math.min(end, from + LONGEST_NAME);
        int hash = 0;
        for (int i = from; i < to; i++) {
            hash = 31 * hash + html[i];
        }
        int slot = hash & (NAMES.length - 1);
        Name known = NAMES[slot];
        if (known == null || !Arrays.equals(known.bytes(), 0, known.bytes().length, html, from, to)) {
            String text = new String(html, from, to - from, UTF_8).toLowerCase(Locale.ROOT);
            known = new Name(Arrays.copyOfRange(html, from, to), text, RAW_TEXT.contains(text));
            NAMES[slot] = known;
        }
        return known;
    }

    private int endOfName(int from, char also) {
        int end = from;
        while (end < limit && !isSpace(html[end]) && html[end] != '/' && html[end] != '>' && html[end] != also) {
            end++;
        }
        return end;
    }

    private int afterSpaces(int from) {
        int end = from;
        while (end < limit && isSpace(html[end])) {
            end++;
        }
        return end;
    }

    /** The limit if there is none. */
    private int find(int wanted, int from) {
        byte[] bytes = html;
        int last = limit - 4;
        int i = from;
        // Most of a page's bytes pass here, and a loop's own test costs as much as a byte's.
        while (i <= last
                && bytes[i] != wanted
                && bytes[i + 1] != wanted
                && bytes[i + 2] != wanted
                && bytes[i + 3] != wanted) {
            i += 4;
        }
        while (i < limit && bytes[i] != wanted) {
            i++;
        }
        return Math.min(i, limit);
    }

    private boolean startsWith(String lowerCase, int from) {
        for (int i = 0; i < lowerCase.length(); i++) {
            if (from + i >= limit || Ascii.toLowerCase((char) html[from + i]) != lowerCase.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isLetter(byte b) {
        return (char) ((b | 0x20) - 'a') < 26;
    }

    private static boolean isSpace(byte b) {
        return b <= ' ' && (b == ' ' || b == '\n' || b == '\t' || b == '\r' || b == '\f');
    }
}
