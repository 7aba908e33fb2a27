package org.langcrawl.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Optional;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.parser.Parser;
import org.jsoup.parser.Tag;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.TextDecoder;
import org.langcrawl.parse.text.ScannedPage;

/** Decodes and parses a page, within the {@link ParseLimits}. */
public final class HtmlParser {
    /** HTML wants a charset declared in the first kilobyte, and pages are often a little late. jsoup looks this far. */
    private static final int HEAD_BYTES = 5 * 1024;

    private HtmlParser() {}

    /** Reads a page without a tree, in the charset that {@link #parse} chooses. */
    static ScannedPage scan(Capture capture) throws IOException {
        byte[] body = capture.body();
        Charset charset = charset(body, BodyFormat.charset(capture.header("content-type")));
        // A first byte beyond ASCII may start a byte-order mark, which overrules the rest and names some UTF.
        boolean marked = body.length > 0 && body[0] < 0;
        byte[] utf8 = charset.equals(UTF_8) && !marked
                ? body
                : TextDecoder.decode(body, charset).getBytes(UTF_8);
        return new ScannedPage(utf8, ParseLimits.markupBytes(utf8), marked ? UTF_8 : charset);
    }

    /** It is chosen before any script is taken out, which would bring a late declaration into view. */
    private static Charset charset(byte[] body, @Nullable Charset declared) throws IOException {
        return declared != null
                ? declared
                : Jsoup.parse(new ByteArrayInputStream(body, 0, HEAD_BYTES), null, "")
                        .charset();
    }

    /** Empty if the body is something else. */
    public static Optional<Document> of(Capture capture) throws IOException {
        BodyFormat format = BodyFormat.of(capture).orElse(BodyFormat.TEXT);
        return format == BodyFormat.HTML || format == BodyFormat.XHTML
                ? Optional.of(parse(capture, format, BodyFormat.charset(capture.header("content-type"))))
                : Optional.empty();
    }

    static Document parse(Capture capture, BodyFormat format, @Nullable Charset declared) throws IOException {
        Charset charset = charset(capture.body(), declared);
        int limit = ParseLimits.markupBytes(capture.body());
        LongScripts scripts = new LongScripts(capture.body(), limit);
        Document document = parse(scripts.withoutCode(), format, charset);
        return scripts.restore(document)
                ? document
                : parse(new ByteArrayInputStream(capture.body(), 0, limit), format, charset);
    }

    private static Document parse(InputStream markup, BodyFormat format, Charset charset) throws IOException {
        Parser parser = Parser.htmlParser().setMaxDepth(ParseLimits.MAX_DEPTH);
        if (format == BodyFormat.XHTML) {
            parser.tagSet().onNewTag(tag -> tag.set(Tag.SelfClose));
        }
        return Jsoup.parse(markup, charset.name(), "", parser);
    }
}
