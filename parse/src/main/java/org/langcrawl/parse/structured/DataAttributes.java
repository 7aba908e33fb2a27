package org.langcrawl.parse.structured;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.List;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** The attributes of an element that carry structured data, read in one pass. Those it lacks are empty. */
final class DataAttributes {
    private static final Splitter WORDS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();

    final Element element;
    String classes = "";
    String id = "";
    String rel = "";
    String rev = "";
    String property = "";
    String typeOf = "";
    String prefix = "";
    boolean hasXmlns;
    boolean itemScope;
    String itemProp = "";

    /** Null if it has none, since an empty one ends the vocabulary around it. */
    @Nullable
    String vocab;

    DataAttributes(Element element) {
        this.element = element;
        for (Attribute attribute : element.attributes()) {
            switch (attribute.getKey()) {
                case "class" -> classes = attribute.getValue();
                case "id" -> id = attribute.getValue();
                case "rel" -> rel = attribute.getValue();
                case "rev" -> rev = attribute.getValue();
                case "property" -> property = attribute.getValue();
                case "typeof" -> typeOf = attribute.getValue();
                case "vocab" -> vocab = attribute.getValue();
                case "prefix" -> prefix = attribute.getValue();
                case "itemscope" -> itemScope = true;
                case "itemprop" -> itemProp = attribute.getValue();
                default -> hasXmlns |= attribute.getKey().startsWith("xmlns:");
            }
        }
    }

    /** The different words of an attribute's value. */
    static List<String> tokens(String value) {
        if (value.isEmpty()) {
            return List.of();
        }
        return CharMatcher.whitespace().matchesNoneOf(value)
                ? List.of(value)
                : WORDS.splitToStream(value).distinct().toList();
    }

    static List<String> words(String value) {
        return WORDS.splitToList(value);
    }
}
