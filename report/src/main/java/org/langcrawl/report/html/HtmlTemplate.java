package org.langcrawl.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.hash.Hashing;
import com.google.common.io.Resources;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import org.jsoup.Jsoup;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.langcrawl.common.Json;

/** Fills a template. Names of resources are relative to this package. Data goes in only as text or as JSON, and the page may run no script but its own. */
public final class HtmlTemplate {
    private static final String ECHARTS = "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.min.js";
    private static final List<String> SHARED = List.of(ECHARTS, "elements.js", "formats.js", "table.js", "charts.js");

    private final Document document;

    public HtmlTemplate(String template, String title) throws IOException {
        document = Jsoup.parse(resource(template));
        document.outputSettings().prettyPrint(false);
        document.title(title);
        document.expectFirst("h1").text(title);
        addStyle("style.css");
    }

    public void addStyle(String name) throws IOException {
        document.head().appendElement("style").appendChild(new DataNode(resource(name)));
    }

    public Element find(String id) {
        return requireNonNull(document.getElementById(id));
    }

    /** Adds a value that scripts read with {@code embedded(id)}. */
    public void embed(String id, Object value) throws IOException {
        // With no < in it, no text can end the element.
        String json = Json.MAPPER.writeValueAsString(value).replace("<", "\\u003c");
        document.body()
                .appendElement("script")
                .attr("type", "application/json")
                .id(id)
                .appendChild(new DataNode(json));
    }

    /** The page with these scripts. {@code connects} is the policy for what they may ask of the network. */
    public String finish(String connects, String... scripts) throws IOException {
        StringBuilder allowed = new StringBuilder();
        for (String name : Iterables.concat(SHARED, List.of(scripts))) {
            // A browser hashes a script after turning its line ends into line feeds.
            String code = resource(name).replace("\r\n", "\n");
            document.body().appendElement("script").appendChild(new DataNode(code));
            allowed.append(" 'sha256-")
                    .append(Base64.getEncoder()
                            .encodeToString(
                                    Hashing.sha256().hashString(code, UTF_8).asBytes()))
                    .append('\'');
        }
        document.expectFirst("meta[charset]")
                .after(new Element("meta")
                        .attr("http-equiv", "Content-Security-Policy")
                        .attr(
                                "content",
                                "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src 'unsafe-inline'; connect-src "
                                        + connects + "; script-src" + allowed));
        return document.outerHtml();
    }

    private static String resource(String name) throws IOException {
        return Resources.toString(Resources.getResource(HtmlTemplate.class, name), UTF_8);
    }
}
