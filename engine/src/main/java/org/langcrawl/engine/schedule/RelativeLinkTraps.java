package org.langcrawl.engine.schedule;

import com.google.common.cache.CacheBuilder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.langcrawl.engine.corpus.Deduplicator;
import org.langcrawl.parse.Analysis;
import org.langcrawl.parse.links.Outlink;
import org.langcrawl.url.WebUrl;

/** Recognises a page, in any language, that its site gives at every address and whose relative links lead ever deeper. */
final class RelativeLinkTraps {
    private static final int REMEMBERED_PAGES = 20_000;

    private record SeenPage(String folder, int content) {}

    private final Set<SeenPage> seen = Collections.newSetFromMap(CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(REMEMBERED_PAGES)
            .<SeenPage, Boolean>build()
            .asMap());

    static String folder(WebUrl url) {
        String key = url.key();
        int query = key.indexOf('?');
        return key.substring(0, key.lastIndexOf('/', query < 0 ? key.length() : query) + 1);
    }

    /** Notes the page, and says whether a folder above it had the same text with the same links downwards. */
    boolean repeatsAPageAbove(WebUrl url, Analysis.Parsed parsed) {
        String folder = folder(url);
        List<String> downwards = new ArrayList<>();
        for (Outlink link : parsed.links()) {
            String key = link.url().key();
            if (key.startsWith(folder) && key.indexOf('/', folder.length()) > 0) {
                downwards.add(key.substring(folder.length()));
            }
        }
        if (downwards.isEmpty()) {
            return false;
        }
        int content = Objects.hash(Deduplicator.wording(parsed.page().allText(), url), downwards);
        seen.add(new SeenPage(folder, content));
        return IntStream.range(1, folder.length())
                .filter(end -> folder.charAt(end - 1) == '/')
                .anyMatch(end -> seen.contains(new SeenPage(folder.substring(0, end), content)));
    }
}
