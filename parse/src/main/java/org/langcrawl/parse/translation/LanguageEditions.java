package org.langcrawl.parse.translation;

import static java.util.stream.Collectors.toUnmodifiableSet;

import com.google.common.base.Splitter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.MemoCache;
import org.langcrawl.common.RuleTables;
import org.langcrawl.url.LanguageHint;
import org.langcrawl.url.WebUrl;

/** The languages in which a page is offered, by hreflang or by a menu of links. */
public final class LanguageEditions {
    private static final int DOZENS = 24;
    // Few organisations translate by hand into so many, and none keeps to one service's list while doing it.
    private static final int MOST_OF_A_SERVICE = 80;
    private static final double MIN_SHARE_ON_LIST = 0.95;
    private static final MemoCache<String> LANGUAGES = new MemoCache<>(1 << 10, LanguageEditions::firstPart);
    private static final Set<String> SERVICE = codes("service");
    private static final Set<String> OBSOLETE = codes("obsolete");
    private static final Set<String> UNUSUAL = codes("unusual");

    private final @Nullable WebUrl page;
    private final Map<String, WebUrl> alternates = new HashMap<>();
    private final Set<String> offered = new HashSet<>();
    private @Nullable WebUrl fallback;

    /** {@code page} is null for a local file. */
    public LanguageEditions(@Nullable WebUrl page) {
        this.page = page;
    }

    public void addAlternate(String hreflang, WebUrl url) {
        if (hreflang.equalsIgnoreCase("x-default")) {
            fallback = url;
        } else if (!hreflang.isBlank() && !url.host().startsWith("translate.")) {
            alternates.putIfAbsent(language(hreflang), url);
            offered.add(language(hreflang));
        }
    }

    /** A link counts when it leads to this path, or to a front page, under another language's code. */
    public void addLink(WebUrl url) {
        if (page == null) {
            return;
        }
        String path = url.pathAndQuery();
        boolean subdomain = !url.host().equals(page.host());
        int slash = path.indexOf('/', 1);
        String first = path.substring(1, slash < 0 ? path.length() : slash);
        if (subdomain && url.site().indexOf('.') <= "zh-Hant".length()) {
            addEdition(url, url.site().substring(0, Math.max(0, url.site().indexOf('.'))), path);
        }
        addEdition(url, first, slash < 0 ? "/" : path.substring(slash));
        if (!url.query().isEmpty() && url.path().equals(page.path())) {
            LanguageHint.tagsIn(url).forEach(tag -> addEdition(url, tag, "/"));
        }
    }

    private void addEdition(WebUrl url, String code, String rest) {
        if (page != null
                && code.length() >= 2
                && code.length() <= "zh-Hant".length()
                && (rest.equals("/") || page.pathAndQuery().endsWith(rest))
                && (SERVICE.contains(language(code)) || LanguageHint.tagsIn(url).contains(code))
                && url.domain().equals(page.domain())) {
            offered.add(language(code));
        }
    }

    Optional<WebUrl> page() {
        return Optional.ofNullable(page);
    }

    List<String> urlTags() {
        return page == null ? List.of() : LanguageHint.tagsIn(page);
    }

    /** The language of the default edition, or of the only one whose address has no code. */
    Optional<String> source() {
        List<String> uncoded = alternates.entrySet().stream()
                .filter(edition -> fallback == null
                        ? LanguageHint.tagsIn(edition.getValue()).isEmpty()
                        : edition.getValue().equals(fallback))
                .map(Map.Entry::getKey)
                .toList();
        return uncoded.size() == 1 ? Optional.of(uncoded.get(0)) : Optional.empty();
    }

    boolean hasDozens() {
        return offered.size() >= DOZENS;
    }

    /** Whether the list is Google Translate's own: nearly all of it, or a part with codes that nobody else uses. */
    boolean matchesTranslationService() {
        long obsolete = hasDozens() ? count(OBSOLETE) : 0;
        return hasDozens()
                && count(SERVICE) >= MIN_SHARE_ON_LIST * offered.size()
                && (offered.size() >= MOST_OF_A_SERVICE || (obsolete > 0 && obsolete + count(UNUSUAL) > 1));
    }

    private long count(Set<String> codes) {
        return offered.stream().filter(codes::contains).count();
    }

    /** A tag's first part, so that a shop's thirty English-speaking markets are one language. */
    static String language(String tag) {
        return LANGUAGES.get(tag);
    }

    private static String firstPart(String tag) {
        String lower = tag.strip().toLowerCase(Locale.ROOT).replace('_', '-');
        return lower.indexOf('-') < 0 ? lower : lower.substring(0, lower.indexOf('-'));
    }

    private static Set<String> codes(String kind) {
        return RuleTables.table("translation-languages.tsv", 2).stream()
                .filter(row -> row.get(0).equals(kind))
                .flatMap(row -> Splitter.on(' ').splitToStream(row.get(1)))
                .collect(toUnmodifiableSet());
    }
}
