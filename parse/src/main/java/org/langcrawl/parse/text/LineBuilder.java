package org.langcrawl.parse.text;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import com.ibm.icu.text.Normalizer2;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Gathers one line of text: white space collapsed, NFC, no soft hyphens, and otherwise as written. */
public final class LineBuilder {
    private static final Normalizer2 NFC = Normalizer2.getNFCInstance();
    // Pages labelled ISO-8859-1 are windows-1252 to a browser, which has quotes and dashes at U+0080 to U+009F.
    private static final String WINDOWS_1252 = windows1252();
    private static final char FIRST_COMBINING = '\u0300';
    private static final char SOFT_HYPHEN = '\u00AD';

    // What an ASCII character is.
    private static final int LETTER = 1;
    private static final int SPACE = 2;
    private static final int UNUSUAL = 4;
    private static final int[] KINDS = IntStream.range(0, 0x80)
            .map(c -> c == ' '
                    ? SPACE
                    : c < ' ' || c == '[' || c == 0x7F ? UNUSUAL : Character.isLetterOrDigit(c) ? LETTER : 0)
            .toArray();

    private char[] text = new char[0];
    private int length;
    private boolean space;
    /** Whether the line is known to be in NFC. */
    private boolean composed = true;

    private boolean marked;

    /** The line that the start of a text makes. */
    public static String of(String text, int maxChars) {
        if (text.length() <= maxChars) {
            return of(text);
        }
        return of(text.substring(0, Character.isLowSurrogate(text.charAt(maxChars)) ? maxChars - 1 : maxChars));
    }

    public static String of(String text) {
        LineBuilder line = new LineBuilder();
        line.append(text);
        return line.take();
    }

    /** A closing quote or bracket may follow the stop. An ellipsis marks a teaser that was cut short. */
    public static boolean endsSentence(String text) {
        for (int i = text.length() - 1; i >= Math.max(0, text.length() - 3); i--) {
            if (UCharacter.hasBinaryProperty(text.charAt(i), UProperty.S_TERM)) {
                return !text.endsWith("..");
            }
        }
        return false;
    }

    /** Whether it ends in an ellipsis, which may be in brackets. */
    public static boolean isCutShort(String text) {
        int end = text.endsWith("]") || text.endsWith(")") ? text.length() - 1 : text.length();
        return text.startsWith("…", end - 1) || text.startsWith("...", end - 3);
    }

    /** Returns how many letters and digits were added. An ideograph or a syllable counts as the letters it replaces. */
    int append(String more) {
        // It is copied behind the line, with room for a space, and then moved up as it is read.
        int end = length + 1 + more.length();
        if (text.length < end) {
            text = Arrays.copyOf(text, Math.max(end, 2 * text.length));
        }
        char[] chars = text;
        more.getChars(0, more.length(), chars, length + 1);
        int to = length;
        int size = 0;
        for (int i = length + 1; i < end; i++) {
            char c = chars[i];
            if (c >= 'a' && c <= 'z' && !space) {
                // Most of a line is ASCII with single spaces, in which the end of a word need take no branch.
                int first = i;
                for (int last = 0; i < end; i++) {
                    int kind = chars[i] < 0x80 ? KINDS[chars[i]] : UNUSUAL;
                    // It stops at anything unusual, and at a second space.
                    if ((kind & (UNUSUAL | (last & SPACE))) != 0) {
                        break;
                    }
                    size += kind & LETTER;
                    last = kind;
                }
                i -= chars[i - 1] == ' ' ? 2 : 1;
                System.arraycopy(chars, first, chars, to, i + 1 - first);
                to += i + 1 - first;
                continue;
            } else if (c <= ' ' || c == 0x7F) {
                space = true;
                continue;
            } else if (c < 0x80) {
                size += (char) ((c | 0x20) - 'a') < 26 || (char) (c - '0') < 10 ? 1 : 0;
                marked |= c == '[';
            } else if (c < 0xA0) {
                c = WINDOWS_1252.charAt(c - 0x80);
            } else if (Character.isAlphabetic(c) || Character.isDigit(c) || Character.isHighSurrogate(c)) {
                size += c >= 0x3040 && c < 0xD800 ? 2 : 1;
            } else if (c == 0x2028 || c == 0x2029) {
                space = true;
                continue;
            } else if (c == SOFT_HYPHEN || (to == 0 && isBlank(c))) {
                continue;
            } else {
                marked |= Character.getType(c) == Character.OTHER_NUMBER;
            }
            if (space && to > 0) {
                chars[to++] = ' ';
            }
            space = false;
            composed &= c < FIRST_COMBINING;
            chars[to++] = c;
        }
        length = to;
        return size;
    }

    boolean isEmpty() {
        return length == 0;
    }

    /** Whether it has a square bracket or a raised digit, as a typed footnote mark does. */
    boolean mayHaveMarks() {
        return marked;
    }

    int length() {
        return length;
    }

    /** The last few characters so far. */
    String end() {
        return from(Math.max(0, length - 5)).replace('\u00A0', ' ').stripTrailing();
    }

    /** Whether the next character would touch the last. */
    boolean isMidWord() {
        return !space && length > 0 && !isBlank(text[length - 1]);
    }

    String from(int start) {
        return new String(text, start, length - start);
    }

    void cutTo(int end) {
        length = end;
    }

    /** Returns the line and starts the next. */
    String take() {
        int end = length;
        while (end > 0 && isBlank(text[end - 1])) {
            end--;
        }
        String line = new String(text, 0, end);
        boolean plain = composed;
        length = 0;
        composed = true;
        marked = false;
        return plain ? line : NFC.normalize(line);
    }

    private static boolean isBlank(char c) {
        return Character.isSpaceChar(c) || c == 0xFEFF || c == 0x200B;
    }

    private static String windows1252() {
        byte[] bytes = new byte[0x20];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) (0x80 + i);
        }
        return new String(bytes, Charset.forName("windows-1252"));
    }
}
