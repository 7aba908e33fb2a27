package org.langcrawl.report;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.langcrawl.filters.page.Page;
import org.langcrawl.filters.url.UrlScope;
import org.langcrawl.filters.url.UrlScopes;
import org.langcrawl.filters.url.WebUrl;
import org.langcrawl.language.Sentence;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;

/**
 * What a take-down would remove, and what it would leave that its author may have meant too.
 *
 * @param pages how many stored pages each scope covers
 * @param examples the first of those pages
 * @param copies the first of the {@code copyCount} other pages that share a sentence with them
 * @param sisterHosts hosts of the same registered domains, with the pages that each keeps
 */
public record TakedownSurvey(
        Map<UrlScope, Long> pages,
        List<String> examples,
        long copyCount,
        List<String> copies,
        Map<String, Long> sisterHosts) {
    private static final int NAMED = 50;

    /** Shorter sentences are found on unrelated pages. */
    private static final int TELLING_CHARS = 30;

    public static TakedownSurvey of(Store store, Collection<UrlScope> scopes) {
        UrlScopes unwanted = new UrlScopes(scopes);
        Set<String> domains =
                scopes.stream().map(scope -> WebUrl.domainOf(scope.site())).collect(Collectors.toSet());
        Map<String, Long> hosts = new TreeMap<>();
        store.scan(Tables.SITES, site -> {
            if (site.pages() > 0 && (domains.contains(site.domain()) || unwanted.coverAllOf(site.site()))) {
                hosts.put(site.site(), site.pages());
            }
        });
        Map<UrlScope, Long> pages = new LinkedHashMap<>();
        scopes.forEach(scope -> pages.put(scope, 0L));
        List<String> examples = new ArrayList<>();
        Hashes sentences = new Hashes();
        for (String host : List.copyOf(hosts.keySet())) {
            List<UrlScope> near =
                    scopes.stream().filter(scope -> scope.touches(host)).toList();
            store.scan(
                    Tables.PAGES,
                    near.isEmpty() ? List.of() : List.of(host),
                    page -> WebUrl.parse(page.url())
                            .flatMap(url -> near.stream()
                                    .filter(scope -> scope.covers(url))
                                    .findFirst())
                            .ifPresent(scope -> {
                                pages.merge(scope, 1L, Long::sum);
                                hosts.merge(host, -1L, Long::sum);
                                name(page, examples);
                                telling(page).forEach(sentences::add);
                            }));
        }
        hosts.values().removeIf(left -> left <= 0);
        List<String> copies = new ArrayList<>();
        long[] copyCount = {0};
        if (sentences.size() > 0) {
            store.scan(Tables.PAGES, page -> {
                if (!unwanted.cover(page.url()) && telling(page).anyMatch(sentences::contains)) {
                    copyCount[0]++;
                    name(page, copies);
                }
            });
        }
        return new TakedownSurvey(pages, examples, copyCount[0], copies, hosts);
    }

    public long total() {
        return pages.values().stream().mapToLong(Long::longValue).sum();
    }

    private static LongStream telling(Page page) {
        return page.sentences().stream()
                .map(Sentence::text)
                .filter(text -> text.length() >= TELLING_CHARS)
                .mapToLong(Hashes::of);
    }

    private static void name(Page page, List<String> names) {
        if (names.size() < NAMED) {
            names.add(page.url());
        }
    }
}
