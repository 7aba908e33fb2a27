package org.langcrawl.parse.structured;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.select.NodeVisitor;
import org.langcrawl.url.WebUrl;

/**
 * What a page says in one format.
 *
 * @param statements one for each type of an item, and one for each value of a property
 */
public record StructuredData(String format, List<String> vocabularies, List<String> types, int statements) {
    /** The formats in which a page makes a statement. It takes one walk, and fetches nothing. */
    public static List<StructuredData> of(Document document) {
        return of(document, new Byline(null, WebUrl::parse));
    }

    /** The same walk fills in the {@code byline}. */
    public static List<StructuredData> of(Document document, Byline byline) {
        Walk walk = new Walk(byline);
        document.traverse(walk);
        List<StructuredData> found = new ArrayList<>();
        for (StatementCounter tally : List.of(
                walk.rdfa.tally,
                walk.openGraph.tally(),
                walk.microdata.tally(),
                walk.microformats.tally,
                walk.xfn.tally,
                walk.jsonLd.tally)) {
            found.addAll(tally.summary());
        }
        return List.copyOf(found);
    }

    private static final class Walk implements NodeVisitor {
        final OpenGraph openGraph = new OpenGraph();
        final Rdfa rdfa = new Rdfa(openGraph);
        final Microdata microdata = new Microdata();
        final Microformats microformats = new Microformats();
        final Xfn xfn = new Xfn();
        final JsonLd jsonLd = new JsonLd();
        final Byline byline;

        Walk(Byline byline) {
            this.byline = byline;
        }

        @Override
        public void head(Node node, int depth) {
            if (node instanceof Element element && element.attributesSize() > 0) {
                DataAttributes marks = new DataAttributes(element);
                rdfa.enter(marks, depth);
                microdata.enter(marks, depth);
                microformats.enter(marks, depth);
                byline.read(marks);
                switch (element.normalName()) {
                    case "a", "area", "link" -> xfn.read(marks);
                    case "meta" -> openGraph.readName(element, marks);
                    case "script" -> {
                        JsonNode tree = JsonLd.tree(element);
                        jsonLd.read(tree);
                        byline.read(tree);
                    }
                    default -> {}
                }
            }
        }

        @Override
        public void tail(Node node, int depth) {
            rdfa.leave(depth);
            microdata.leave(depth);
            microformats.leave(depth);
        }
    }
}
