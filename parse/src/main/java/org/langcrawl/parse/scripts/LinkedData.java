package org.langcrawl.parse.scripts;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jsoup.nodes.Element;

/** The text in a page's JSON-LD: an article's body, a post's or an answer's text, and comments. */
final class LinkedData {
    private static final String ARTICLE_BODY = "articleBody";

    private final Set<String> articles = new LinkedHashSet<>();
    private final Set<String> texts = new LinkedHashSet<>();
    private final Set<String> comments = new LinkedHashSet<>();

    private LinkedData() {}

    /** Only a {@code blank} page is given the texts that are not an article's body. */
    static void render(List<Element> scripts, boolean blank, DataRenderer renderer, Element body) {
        LinkedData data = new LinkedData();
        for (Element script : scripts) {
            if (script.attr("type").contains("ld+json") && mayHaveText(ScriptCode.of(script), blank)) {
                data.read(Literal.parse(ScriptCode.of(script)), false);
            }
        }
        // Several are the posts of a listing.
        if (data.articles.size() > 1 || (data.articles.isEmpty() && !blank)) {
            return;
        }
        for (String text : data.articles.isEmpty() ? data.texts : data.articles) {
            renderer.text(text, body.appendElement("div").addClass("body"));
        }
        for (String text : data.comments) {
            renderer.text(text, body.appendElement("div").addClass("comment-text"));
        }
    }

    static boolean mayHaveText(String json, boolean blank) {
        return json.contains(ARTICLE_BODY) || (blank && json.contains("\"text\""));
    }

    private void read(Literal value, boolean inComment) {
        if (value.key().equals(ARTICLE_BODY)) {
            articles.add(paragraphs(value));
        } else if (value.key().equals("text")) {
            (inComment ? comments : texts).add(paragraphs(value));
        } else if (!isForSubscribers(value)) {
            value.children()
                    .forEach(child -> read(child, inComment || value.key().equals("comment")));
        }
    }

    private static boolean isForSubscribers(Literal item) {
        return item.get("isAccessibleForFree").text().equalsIgnoreCase("false");
    }

    private static String paragraphs(Literal value) {
        return switch (value.kind()) {
            case LIST -> value.children().stream().map(LinkedData::paragraphs).collect(Collectors.joining("\n\n"));
            case OBJECT -> value.get("@value").text();
            case STRING, WORD -> value.text();
        };
    }
}
