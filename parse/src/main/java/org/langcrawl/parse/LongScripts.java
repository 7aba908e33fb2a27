package org.langcrawl.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Document;
import org.jsoup.select.NodeFilter;
import org.langcrawl.parse.text.TagScanner;

/**
 * Takes the code of long scripts and styles out of a page, and puts it back into the tree. It is half of many a page, and
 * the parser would spend as long on it as on markup.
 */
final class LongScripts {
    private static final int SHORTEST_BYTES = 256;

    /** Stands for a piece of code, with the piece's number after it. */
    private static final String MARK = "langcrawl-code-";

    private record Span(int start, int end) {}

    private final byte[] html;
    private final int limit;
    private final List<Span> spans = new ArrayList<>();
    private int restored;

    /** Reads the first {@code limit} bytes. */
    LongScripts(byte[] html, int limit) {
        this.html = html;
        this.limit = limit;
        TagScanner tags = new TagScanner(html, limit);
        while (tags.next()) {
            if (tags.end() - tags.rawStart() >= SHORTEST_BYTES
                    && !tags.isDoubtful()
                    && (tags.name().equals("script") || tags.name().equals("style"))) {
                spans.add(new Span(tags.rawStart(), tags.end()));
            }
        }
    }

    InputStream withoutCode() {
        int size = limit;
        for (Span span : spans) {
            size -= span.end() - span.start() - 2 * MARK.length();
        }
        ByteBuffer rest = ByteBuffer.allocate(size);
        int from = 0;
        for (int i = 0; i < spans.size(); i++) {
            rest.put(html, from, spans.get(i).start() - from).put((MARK + i).getBytes(UTF_8));
            from = spans.get(i).end();
        }
        return new ByteArrayInputStream(rest.put(html, from, limit - from).array(), 0, rest.position());
    }

    /** False if the parser did not take each piece for one element's whole code. The page must then be parsed as it is. */
    boolean restore(Document document) {
        document.filter((node, depth) -> {
            if (restored < spans.size()
                    && node instanceof DataNode code
                    && code.getWholeData().equals(MARK + restored)) {
                Span span = spans.get(restored++);
                code.setWholeData(new String(html, span.start(), span.end() - span.start(), document.charset()));
            }
            return restored == spans.size() ? NodeFilter.FilterResult.STOP : NodeFilter.FilterResult.CONTINUE;
        });
        return restored == spans.size();
    }
}
