package org.langcrawl.parse.structured;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.langcrawl.url.WebUrl;

/** The things that a page's JSON-LD is about, and which of them are the page's own text or its site. */
final class JsonLdSubjects {
    private static final Pattern TEXT = Pattern.compile(
            ".*(?:Article|Page|Posting|CreativeWork|Blog|Book|Chapter|Report|Recipe|Review|Thesis|ShortStory|HowTo|LearningResource)");

    private JsonLdSubjects() {}

    static void addTo(List<JsonNode> subjects, JsonNode json) {
        for (JsonNode node : JsonLd.each(json)) {
            if (node.isObject()) {
                addTo(subjects, node.path("mainEntity"));
                subjects.add(node);
                addTo(subjects, node.path("@graph"));
            }
        }
    }

    static boolean isThisText(JsonNode node, @Nullable WebUrl url, WebUrl.Resolver resolver) {
        return types(node).anyMatch(TEXT.asMatchPredicate()) && !isElsewhere(node, url, resolver);
    }

    static boolean isSite(JsonNode node) {
        return types(node).anyMatch(type -> type.endsWith("WebSite"));
    }

    /** Only paths are compared, since a page is often served under another host or query than it names. */
    private static boolean isElsewhere(JsonNode node, @Nullable WebUrl url, WebUrl.Resolver resolver) {
        return url != null
                && node.path("url").isTextual()
                && resolver.resolve(node.path("url").asText())
                        .filter(named ->
                                !(named.path() + "/").replace("//", "/").equals((url.path() + "/").replace("//", "/")))
                        .isPresent();
    }

    private static Stream<String> types(JsonNode node) {
        return each(node.path("@type")).map(JsonNode::asText);
    }

    static Stream<JsonNode> each(JsonNode json) {
        return Streams.stream(JsonLd.each(json));
    }
}
