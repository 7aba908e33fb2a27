package org.langcrawl.parse.translation;

import static java.util.stream.Collectors.groupingBy;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Comment;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeVisitor;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.MemoCache;
import org.langcrawl.common.RuleTables;
import org.langcrawl.parse.scripts.ScriptCode;

/** The rows of translation-markers.tsv that one page matches. */
final class TranslationMarkers implements NodeVisitor {
    enum Grade {
        DECLARED,
        STRONG,
        CIRCUMSTANTIAL
    }

    /** Ends the evidence of a mark that covers less than three quarters of the text. */
    static final String IN_PART = ", in part";

    private record Marker(
            Grade grade,
            String evidence,
            String element,
            String part,
            MemoCache<Boolean> pattern,
            @Nullable Pattern source) {
        static Marker of(List<String> row) {
            Pattern pattern = Pattern.compile(row.get(4));
            return new Marker(
                    Grade.valueOf(row.get(0).toUpperCase(Locale.ROOT)),
                    row.get(1),
                    row.get(2),
                    row.get(3),
                    new MemoCache<>(1 << 8, value -> pattern.matcher(value).find()),
                    row.get(5).equals("-") ? null : Pattern.compile(row.get(5)));
        }

        Marker inPart() {
            return new Marker(grade, evidence + IN_PART, element, part, pattern, source);
        }

        boolean matches(String value) {
            return !value.isEmpty() && pattern.get(value);
        }
    }

    private static final Map<String, List<Marker>> BY_ELEMENT =
            Map.copyOf(RuleTables.table("translation-markers.tsv", 6).stream()
                    .map(Marker::of)
                    .collect(groupingBy(Marker::element)));

    private static final List<Marker> ANY_ELEMENT = of("*");

    private final Set<Marker> found = new LinkedHashSet<>();
    // One pasted paragraph does not make a page translated, so the text under such marks is measured.
    private final Map<Marker, Integer> markedChars = new HashMap<>();
    private @Nullable Marker open;
    private int openDepth;
    private @Nullable String source;

    TranslationMarkers(Document document, Map<String, List<String>> headers, String url, int textChars) {
        document.traverse(this);
        markedChars.forEach((marker, chars) -> {
            if (chars * 3 >= textChars) {
                found.add(chars * 4 >= textChars * 3 ? marker : marker.inPart());
            }
        });
        match("(url)", url);
        for (Marker marker : of("(header)")) {
            for (String value : headers.getOrDefault(marker.part(), List.of())) {
                if (marker.matches(value)) {
                    found.add(marker);
                }
            }
        }
    }

    List<String> evidence(Grade grade) {
        return found.isEmpty()
                ? List.of()
                : found.stream()
                        .filter(marker -> marker.grade() == grade)
                        .map(Marker::evidence)
                        .distinct()
                        .sorted()
                        .toList();
    }

    /** The source language that a plug-in's settings name. */
    Optional<String> source() {
        return Optional.ofNullable(source);
    }

    @Override
    public void head(Node node, int depth) {
        if (node instanceof Element element) {
            if (element.attributesSize() > 0 || element.nameIs("script")) {
                match(element, depth);
            }
        } else if (node instanceof Comment comment) {
            match("(comment)", comment.getData());
        } else if (open != null && node instanceof TextNode text) {
            markedChars.merge(open, text.getWholeText().strip().length(), Integer::sum);
        }
    }

    @Override
    public void tail(Node node, int depth) {
        if (depth == openDepth) {
            open = null;
        }
    }

    private void readSource(Marker marker, Element element) {
        Pattern pattern = marker.source();
        Matcher setting = pattern == null ? null : pattern.matcher(element.data());
        if (setting != null && setting.find()) {
            source = setting.group(1);
        }
    }

    private static List<Marker> of(String element) {
        return BY_ELEMENT.getOrDefault(element, List.of());
    }

    private void match(String part, String value) {
        for (Marker marker : of(part)) {
            if (marker.matches(value)) {
                found.add(marker);
            }
        }
    }

    private void match(Element element, int depth) {
        String data = element.nameIs("script") ? ScriptCode.of(element) : "";
        for (Marker marker : of(element.normalName())) {
            if (marker.matches(marker.part().equals("(text)") ? data : element.attr(marker.part()))) {
                found.add(marker);
                readSource(marker, element);
            }
        }
        for (Marker marker : open == null ? ANY_ELEMENT : List.<Marker>of()) {
            if (marker.matches(element.attr(marker.part()))) {
                open = marker;
                openDepth = depth;
            }
        }
    }
}
