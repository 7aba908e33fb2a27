package org.langcrawl.url.filter;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.langcrawl.common.Cause;
import org.langcrawl.common.Reason;
import org.langcrawl.url.WebUrl;

/** The block, grey and allow lists. {@code digest} changes when their files' content does. */
public record UserLists(UrlList block, UrlList grey, UrlList allow, String digest) {

    public static UserLists read(List<String> block, List<String> grey, List<String> allow) throws IOException {
        return new UserLists(read(block), read(grey), read(allow), digest(block, grey, allow));
    }

    public static String digest(List<String> block, List<String> grey, List<String> allow) throws IOException {
        StringBuilder digest = new StringBuilder();
        for (List<String> files : List.of(block, grey, allow)) {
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
    public Optional<Cause> exclusion(WebUrl url) {
        Cause list = block.matches(url) ? Reason.BLOCK_LIST : grey.matches(url) ? Reason.GREY_LIST : null;
        return list == null || allow.matches(url) ? Optional.empty() : Optional.of(list);
    }

    /** The list that keeps this whole site out, if any. */
    public Optional<Cause> siteExclusion(String site) {
        Cause list = block.matchesSite(site) ? Reason.BLOCK_LIST : grey.matchesSite(site) ? Reason.GREY_LIST : null;
        return list == null || allow.matchesSite(site) ? Optional.empty() : Optional.of(list);
    }
}
