package org.langcrawl.engine.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.data.Offset;
import org.langcrawl.engine.SimulatedCrawl;
import org.langcrawl.testing.LocalWeb.Reply;
import org.langcrawl.testing.Prose;

/** Pages made of known sentences. */
abstract class NoveltyCrawl extends SimulatedCrawl {
    static final String HOME = "http://a.example/";

    static List<String> sentences(Object seed, int count) {
        return IntStream.range(0, count)
                .mapToObj(at -> Prose.maoriSentence(seed + " " + at))
                .toList();
    }

    static Reply paragraphs(List<String> paragraphs, String... links) {
        return Reply.html("", String.join("</p><p>", paragraphs), links);
    }

    static String join(List<String> sentences) {
        return String.join(" ", sentences);
    }

    static String opening(String article) {
        return join(sentences(article, 2));
    }

    String[] articles(int count) {
        return web.section(HOME + "post/", count, url -> opening(url.toString()) + "</p><p>" + Prose.maori(url));
    }

    void assertFiguresEqualExports() {
        JsonNode status = status();
        assertThat(status.get("new_sentences").asInt())
                .isEqualTo(export("sentences").records().size());
        assertThat(status.get("pages_in_corpus").asInt()).isEqualTo(corpus().size());
        assertThat(status.get("harvest_rate").asDouble())
                .isCloseTo((double) corpus().size() / web.pages().size(), Offset.offset(1e-4));
        assertThat(status.get("other_requests")
                        .valueStream()
                        .mapToInt(JsonNode::asInt)
                        .sum())
                .isEqualTo(web.pages().size() - corpus().size());
        assertThat(status.get("other_requests").has("unrecorded")).isFalse();
    }
}
