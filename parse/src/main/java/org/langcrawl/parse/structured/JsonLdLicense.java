package org.langcrawl.parse.structured;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;
import org.langcrawl.parse.scripts.ScriptCode;
import org.langcrawl.url.WebUrl;

/** The licence that a page's JSON-LD gives its text, or else its site. That of a picture or of another page is not taken. */
public final class JsonLdLicense {
    private JsonLdLicense() {}

    public static Optional<WebUrl> of(List<Element> scripts, @Nullable WebUrl url, WebUrl.Resolver resolver) {
        List<JsonNode> subjects = new ArrayList<>();
        for (Element script : scripts) {
            if (script.attr("type").contains("ld+json") && ScriptCode.of(script).contains("license")) {
                JsonLdSubjects.addTo(subjects, JsonLd.tree(script));
            }
        }
        return subjects.isEmpty()
                ? Optional.empty()
                : subjects.stream()
                        .filter(node -> JsonLdSubjects.isSite(node) || JsonLdSubjects.isThisText(node, url, resolver))
                        .sorted(Comparator.comparing(JsonLdSubjects::isSite))
                        .flatMap(node -> JsonLdSubjects.each(
                                node.has("license") ? node.path("license") : node.path("schema:license")))
                        .map(license -> license.isObject() ? license.path(license.has("url") ? "url" : "@id") : license)
                        .map(JsonNode::asText)
                        .filter(address -> address.startsWith("http") || address.startsWith("/"))
                        .flatMap(address -> resolver.resolve(address).stream())
                        .findFirst();
    }
}
