package org.langcrawl.url.filter;

import com.google.common.hash.Hashing;
import com.google.re2j.Pattern;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.langcrawl.url.UrlParts;
import org.langcrawl.url.WebUrl;

/** A block, grey or allow list: domains, URL prefixes and regular expressions. Immutable. */
public final class UrlList {
    // Eight bytes a domain. With five million of them, about one lookup in 10^12 matches by chance.
    private final long[] domains;
    private final NavigableSet<String> prefixes = new TreeSet<>();
    private final List<Pattern> patterns;

    /** Takes over {@code domains}. */
    UrlList(long[] domains, List<String> prefixes, List<Pattern> patterns) {
        Arrays.sort(domains);
        this.domains = domains;
        this.patterns = List.copyOf(patterns);
        // With no prefix that extends another, only a key's predecessor can be its prefix.
        prefixes.stream().sorted().filter(prefix -> !hasPrefixOf(prefix)).forEachOrdered(this.prefixes::add);
    }

    /** The entries of all the files together. A line that is no entry is a {@code BadInputException}. */
    public static UrlList read(List<Path> files) throws IOException {
        UrlListReader reader = new UrlListReader();
        for (Path file : files) {
            reader.read(file);
        }
        return reader.list();
    }

    public boolean matches(WebUrl url) {
        return hasDomainOf(url.site()) || hasPrefixOf(url.key()) || hasPatternFor(url.toString());
    }

    /** Whether a whole site is listed: by its domain, or by the URL of its root. */
    public boolean matchesSite(String site) {
        return hasDomainOf(site) || (!prefixes.isEmpty() && prefixes.contains(site + "/"));
    }

    /** The number of entries. */
    public int size() {
        return domains.length + prefixes.size() + patterns.size();
    }

    private boolean hasDomainOf(String site) {
        if (domains.length == 0) {
            return false;
        }
        // An entry with www. names that one site: www.blogspot.com is not every blog.
        String name = "www." + site;
        int start = 0;
        do {
            if (Arrays.binarySearch(domains, hash(name.substring(start))) >= 0) {
                return true;
            }
            start = name.indexOf('.', start) + 1;
        } while (start > 0);
        return false;
    }

    private boolean hasPrefixOf(String key) {
        String before = prefixes.floor(key);
        return before != null && key.startsWith(before);
    }

    private boolean hasPatternFor(String url) {
        if (patterns.isEmpty()) {
            return false;
        }
        String readable = UrlParts.decoded(url);
        return patterns.stream()
                .anyMatch(pattern -> pattern.matcher(url).find()
                        || (!readable.equals(url) && pattern.matcher(readable).find()));
    }

    static long hash(String domain) {
        return Hashing.farmHashFingerprint64().hashUnencodedChars(domain).asLong();
    }
}
