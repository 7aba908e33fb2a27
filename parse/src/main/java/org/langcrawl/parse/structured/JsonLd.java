package org.langcrawl.parse.structured;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;
import org.langcrawl.parse.scripts.ScriptCode;

/** JSON-LD in script elements, read as leniently as pages write it. */
final class JsonLd {
    private static final String MEDIA_TYPE = "application/ld+json";
    private static final int MAX_DEPTH = 100;
    private static final int MAX_CHARS_PER_SCRIPT = 2 << 20;
    /** What comes before is the start of an HTML comment or of a CDATA section. */
    private static final Pattern START = Pattern.compile("(?:(?<!CDATA)\\[\\s*+)?\\{");

    private static final ObjectMapper LENIENT = new ObjectMapper(JsonFactory.builder()
            .enable(
                    JsonReadFeature.ALLOW_JAVA_COMMENTS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
                    JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
            // Or the names of every page would gather in one table.
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
            .build());

    final StatementCounter tally = new StatementCounter("json-ld");

    void read(JsonNode tree) {
        nodes(tree, JsonLdContext.NONE);
    }

    /** A missing node if the script is anything else. */
    static JsonNode tree(Element script) {
        if (!script.attr("type").strip().regionMatches(true, 0, MEDIA_TYPE, 0, MEDIA_TYPE.length())) {
            return MissingNode.getInstance();
        }
        String text = ScriptCode.of(script);
        Matcher start = START.matcher(text);
        if (text.length() <= MAX_CHARS_PER_SCRIPT && start.find()) {
            try {
                return LENIENT.readTree(text.substring(start.start()));
            } catch (JsonProcessingException broken) {
                // It states nothing to any other reader either.
            }
        }
        return MissingNode.getInstance();
    }

    private void nodes(JsonNode json, JsonLdContext context) {
        for (JsonNode node : each(json)) {
            if (node.isObject()) {
                node(node, context);
            }
        }
    }

    private void node(JsonNode node, JsonLdContext around) {
        JsonLdContext context = node.has("@context") ? around.with(node.path("@context"), tally) : around;
        for (Map.Entry<String, JsonNode> field : node.properties()) {
            String key = context.keyword(field.getKey());
            switch (key) {
                case "@type" -> {
                    for (JsonNode type : each(field.getValue())) {
                        if (type.isTextual() && !type.asText().isBlank()) {
                            tally.isA(context.term(type.asText().strip()));
                        }
                    }
                }
                case "@graph", "@included", "@reverse", "@nest" -> nodes(field.getValue(), context);
                default -> {
                    if (!key.startsWith("@")) {
                        values(context.term(key), field.getValue(), context);
                    }
                }
            }
        }
    }

    private void values(Term property, JsonNode value, JsonLdContext context) {
        if (value.isArray()) {
            value.forEach(element -> values(property, element, context));
        } else if (value.has("@list") || value.has("@set")) {
            values(property, value.path(value.has("@list") ? "@list" : "@set"), context);
        } else if (!value.isNull()) {
            tally.has(property);
            if (value.isObject() && !value.has("@value")) {
                node(value, context);
            }
        }
    }

    static Iterable<JsonNode> each(JsonNode json) {
        return json.isArray() ? json : List.of(json);
    }
}
