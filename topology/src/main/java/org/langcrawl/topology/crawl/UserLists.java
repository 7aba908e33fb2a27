package org.langcrawl.topology.crawl;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.langcrawl.filters.url.UrlList;
import org.langcrawl.filters.url.WebUrl;

/** The block, grey and allow lists. {@code digest} changes when their files' content does. */
public record UserLists(UrlList block, UrlList grey, UrlList allow, String digest) {
    static final String BLOCKED = "block_list";
    static final String GREY = "grey_list";

    public static UserLists read(CrawlSettings settings) throws IOException {
        return new UserLists(read(settings.block()), read(settings.grey()), read(settings.allow()), digest(settings));
    }

    public static String digest(CrawlSettings settings) throws IOException {
        StringBuilder digest = new StringBuilder();
        for (List<String> files : List.of(settings.block(), settings.grey(), settings.allow())) {
            for (String file : files) {
                digest.append(MoreFiles.asByteSource(Path.of(file)).hash(Hashing.crc32c()));
            }
            digest.append(';');
        }
        return digest.toString();
    }

    private static UrlList read(List<String> files) throws IOException {
        return UrlList.read(files.stream().map(Path::of).toList());
    }

    /** The list that keeps this URL out, if any. */
    public Optional<String> against(WebUrl url) {
        return against(list -> list.matches(url));
    }

    /** The list that keeps this whole site out, if any. */
    Optional<String> againstSite(String site) {
        return against(list -> list.matchesSite(site));
    }

    private Optional<String> against(Predicate<UrlList> matches) {
        if (matches.test(allow)) {
            return Optional.empty();
        } else if (matches.test(block)) {
            return Optional.of(BLOCKED);
        }
        return matches.test(grey) ? Optional.of(GREY) : Optional.empty();
    }
}
