package org.langcrawl.parse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;

class HtmlParserTest {
    private static final String CODE = "var ŵ = a < b && c > d; // padding\r\n".repeat(10);

    private static final List<String> PIECES = List.of(
            "<script>",
            "<SCRIPT type='a>b'>",
            "</script>",
            "</script ",
            "</scripts>",
            "<script/>",
            "<style>",
            "</style>",
            "<svg>",
            "</svg>",
            "<!--",
            "-->",
            "<textarea>",
            "</textarea>",
            "<p title='",
            "'>",
            "<table>",
            "<select>",
            "<noscript>",
            "<template>",
            "<![CDATA[",
            "]]>",
            "<frameset>",
            "<plaintext>",
            "text",
            "&amp;",
            "\0",
            "langcrawl-code-0",
            CODE,
            CODE,
            "<script>" + CODE + "</script>",
            "<style>" + CODE + "</style>");

    @Test
    void theTreeIsTheLibrarysOwnWhateverSurroundsALongScript() throws IOException {
        Random random = new Random(1);
        for (int round = 0; round < 5000; round++) {
            String html = random.ints(1 + random.nextInt(8), 0, PIECES.size())
                    .mapToObj(PIECES::get)
                    .collect(Collectors.joining());
            Charset charset = List.of(UTF_8, UTF_8, ISO_8859_1, UTF_16).get(round % 4);
            byte[] body = html.getBytes(charset);
            Map<String, List<String>> headers = Map.of("content-type", List.of("text/html; charset=" + charset));
            Document ours =
                    HtmlParser.parse(new Capture("", 200, headers, body, Instant.EPOCH, ""), BodyFormat.HTML, charset);

            // Only the library marks a NUL in code as an unknown character.
            assertThat(ours.outerHtml().replace('\0', '\uFFFD'))
                    .as(html)
                    .isEqualTo(Jsoup.parse(new ByteArrayInputStream(body), charset.name(), "")
                            .outerHtml()
                            .replace('\0', '\uFFFD'));
        }
    }

    @Test
    void aDeclarationBehindALongStyleIsAsLateAsEver() throws IOException {
        byte[] body =
                ("<style>" + CODE.repeat(20) + "</style><meta charset=iso-8859-1><p>tŷ ar lan y môr").getBytes(UTF_8);
        Capture capture = new Capture("", 200, Map.of(), body, Instant.EPOCH, "");

        assertThat(HtmlParser.of(capture).orElseThrow().text()).isEqualTo("tŷ ar lan y môr");
        assertThat(HtmlParser.scan(capture).lines()).containsExactly("tŷ ar lan y môr");
    }
}
