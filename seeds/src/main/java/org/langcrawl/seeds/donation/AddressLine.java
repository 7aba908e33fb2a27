package org.langcrawl.seeds.donation;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.langcrawl.seeds.table.AddressRecogniser;

/** A line of a list or a letter: its addresses, and the words that follow them. */
record AddressLine(List<String> addresses, String note) {
    private static final Pattern BULLET =
            Pattern.compile("^[\\s>]*+(?:[-*+•–](?:\\s++|$)|\\d{1,6}[.)]\\s++)?", Pattern.UNICODE_CHARACTER_CLASS);
    private static final Pattern LINK = Pattern.compile("\\[([^\\[\\]]*+)]\\((\\S{1,2048})\\)");
    private static final Pattern WORD =
            Pattern.compile("(?:[^\\s<>\"，、،؛；,;]|[,;](?!https?://|www\\.))++", Pattern.UNICODE_CHARACTER_CLASS);
    private static final Pattern JOINING = Pattern.compile("and|or|[&,;|•·/]|\\p{Nd}{1,6}[.)]");
    private static final Pattern GLUED_LABEL =
            Pattern.compile("(?i)^(?:(?!https?:)[\\p{L}\\p{M}]++:|\\p{Nd}{1,3}\\))(?=[\\p{L}])(?<!mailto:)");

    /** A label, as in "; Radio: ", after which addresses go on. */
    private static final Pattern NEXT_LABEL =
            Pattern.compile("[,;،؛，；\\t]\\s{0,8}+[\\p{L}\\p{M}\\p{N} '’-]{1,40}+:\\s");

    private static final Pattern FIRST_WORD =
            Pattern.compile("[\"'<]?+([^\\s\"<>]++)", Pattern.UNICODE_CHARACTER_CLASS);
    private static final CharMatcher BETWEEN_ITEMS = CharMatcher.anyOf(",;|\t،؛，；、");

    private static final Splitter SEPARATORS =
            Splitter.on(CharMatcher.anyOf(",;|")).omitEmptyStrings();
    private static final CharMatcher OPENING = CharMatcher.anyOf("([*“‘«");
    private static final CharMatcher CLOSING = CharMatcher.anyOf(".,;:!?*]”’»。");

    static String withoutBullet(String text) {
        return BULLET.matcher(text).replaceFirst("").strip();
    }

    /** After the addresses that open a line, the rest is a note, whatever it names. In prose, every address counts. */
    static AddressLine of(String written) {
        String text = LINK.matcher(withoutBullet(written)).replaceAll("$2 ($1)");
        List<String> addresses = new ArrayList<>();
        boolean prose = false;
        int lastEnd = 0;
        for (Matcher word = WORD.matcher(text); word.find(); ) {
            List<String> found = addressesIn(word.group());
            boolean opening = !prose && lastEnd > 0;
            if (!found.isEmpty() && !(opening && word.group().startsWith("("))) {
                addresses.addAll(found);
                lastEnd = word.end() - 1;
            } else if (isMistyped(text, word)) {
                addresses.add(withoutPunctuation(word.group()));
            } else if (!opening) {
                prose = true;
            } else if (!JOINING.matcher(word.group()).matches()) {
                Matcher label = NEXT_LABEL.matcher(text).region(lastEnd, text.length());
                prose = label.find() && label.start() < word.start() && opensWithAddress(text.substring(label.end()));
                if (!prose) {
                    return new AddressLine(addresses, tidy(text.substring(word.start())));
                }
            }
        }
        return new AddressLine(lastEnd > 0 ? addresses : List.of(), "");
    }

    /** As {@link #of}, but a URL that opens the line keeps its last dot or bracket, and may be a user's own machine. */
    static AddressLine ofOwn(String written) {
        String text = withoutBullet(written);
        Matcher word = FIRST_WORD.matcher(text);
        String first =
                word.lookingAt() ? BETWEEN_ITEMS.or(CharMatcher.anyOf("':。")).trimTrailingFrom(word.group(1)) : "";
        AddressLine line = of(written);
        if (!AddressRecogniser.isOwn(first)) {
            return line;
        }
        List<String> cut = named(first);
        if (cut.isEmpty()) {
            return new AddressLine(List.of(first), text.substring(word.end()));
        }
        List<String> addresses = new ArrayList<>(line.addresses);
        if (cut.size() == 1 && !addresses.isEmpty() && (hasPath(cut.get(0)) || first.endsWith("]"))) {
            addresses.set(0, first);
        }
        return new AddressLine(addresses, line.note);
    }

    /** An item of a list that looks like an address is kept, to be refused by name. */
    private static boolean isMistyped(String text, Matcher word) {
        String before = text.substring(Math.max(0, word.start() - 2), word.start());
        String after = text.substring(word.end() - 1, Math.min(text.length(), word.end() + 1));
        return BETWEEN_ITEMS.matchesAnyOf(before + after)
                && AddressRecogniser.isLikeOne(BETWEEN_ITEMS.trimTrailingFrom(word.group()));
    }

    private static boolean hasPath(String address) {
        return CharMatcher.anyOf("/?#").matchesAnyOf(address.replace("://", ""));
    }

    private static boolean opensWithAddress(String text) {
        Matcher word = WORD.matcher(text);
        return word.find() && !addressesIn(word.group()).isEmpty();
    }

    /** A path may hold a comma and a host cannot, so a word is cut only after a host, or before another. */
    private static List<String> addressesIn(String word) {
        String whole = withoutPunctuation(GLUED_LABEL.matcher(word).replaceFirst(""));
        List<String> parts = SEPARATORS.splitToList(whole);
        boolean afterHost = parts.size() > 1 && !hasPath(parts.get(0));
        boolean beforeHosts =
                parts.size() > 1 && !whole.contains("?") && parts.stream().allMatch(AddressRecogniser::isOne);
        List<String> items = afterHost || beforeHosts ? parts : List.of(whole);
        return items.stream().anyMatch(AddressRecogniser::isOne)
                ? items.stream()
                        .filter(item -> AddressRecogniser.isOne(item) || AddressRecogniser.isLikeOne(item))
                        .toList()
                : List.of();
    }

    /** Every address in a text, wherever it stands. */
    static List<String> named(String text) {
        return WORD.matcher(text)
                .results()
                .flatMap(word -> addressesIn(word.group()).stream())
                .filter(AddressRecogniser::isOne)
                .toList();
    }

    private static String withoutPunctuation(String word) {
        String bare = CLOSING.trimTrailingFrom(OPENING.trimLeadingFrom(word));
        // A bracket that the address opened is its own, as in Wikipedia's.
        return bare.endsWith(")") && !bare.contains("(")
                ? CLOSING.or(CharMatcher.is(')')).trimTrailingFrom(bare)
                : bare;
    }

    private static String tidy(String note) {
        String text = CharMatcher.anyOf("-–—:# ").trimLeadingFrom(note);
        return text.startsWith("(") && text.indexOf(')') == text.length() - 1
                ? text.substring(1, text.length() - 1)
                : text;
    }

    /** An entry for each address, or one to be rejected. The note is the last column. */
    List<DonatedRow> entries(String file, int number, String written, List<String> columns, List<String> before) {
        List<String> cells = Stream.concat(before.stream(), Stream.of(note)).toList();
        return (addresses.isEmpty() ? List.of(withoutBullet(written)) : addresses)
                .stream()
                        .map(address -> new DonatedRow(file, number, address, columns, cells))
                        .toList();
    }
}
