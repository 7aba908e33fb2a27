package org.langcrawl.topology.crawl;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.langcrawl.filters.page.Exclusion;
import org.langcrawl.filters.page.Page;
import org.langcrawl.filters.url.WebUrl;
import org.langcrawl.frontier.CrawlUrl;
import org.langcrawl.store.Print;
import org.langcrawl.store.Tables;

/** Keeps a gone page from taking the place of a withheld copy, on its own domain or at the end of its redirect. */
record StandIns(Workspace work) {
    private static final int MAX_HOPS = 8;

    /** The withheld copy that a page would stand in for. */
    Optional<Page> withheldCopy(Page page) {
        if (page.goneAt() == null) {
            return Optional.empty();
        }
        WebUrl url = Corpus.url(page);
        Optional<WebUrl> onDomain = Optional.ofNullable(page.duplicateOf())
                .flatMap(WebUrl::parse)
                .filter(copy -> copy.domain().equals(url.domain()));
        return Stream.concat(onDomain.stream(), Stream.of(endOfRedirects(url)))
                .filter(copy -> !copy.key().equals(url.key()) && alike(url, copy))
                .flatMap(copy -> work.ledger().get(Tables.PAGES, copy.key()).stream())
                .filter(StandIns::isWithheld)
                .findFirst();
    }

    /** The gone page that is used in place of this withheld one. */
    Optional<Page> standingInFor(Page page) {
        return Optional.ofNullable(page.duplicateOf())
                .filter(kept -> isWithheld(page))
                .flatMap(WebUrl::parse)
                .flatMap(kept -> work.ledger().get(Tables.PAGES, kept.key()))
                .filter(kept -> kept.goneAt() != null && kept.mayBeUsed());
    }

    /** For a reason of its own, so that no two pages withhold each other. */
    static boolean isWithheld(Page page) {
        return !page.optOuts().isEmpty() || !page.withheld().stream().allMatch(Exclusion.DUPLICATE::equals);
    }

    private WebUrl endOfRedirects(WebUrl start) {
        WebUrl url = start;
        for (int hop = 0; hop < MAX_HOPS; hop++) {
            Optional<WebUrl> next = work.ledger()
                    .url(url)
                    .map(known -> known.fate() instanceof CrawlUrl.Dropped dropped
                                    && dropped.cause().equals("redirect")
                            ? dropped.detail()
                            : null)
                    .flatMap(WebUrl::parse);
            if (next.isEmpty()) {
                break;
            }
            url = next.get();
        }
        return url;
    }

    private boolean alike(WebUrl one, WebUrl other) {
        List<Print> prints = List.copyOf(work.ledger()
                .get(Tables.PRINTS, List.of(one.key(), other.key()))
                .values());
        return prints.size() == 2
                && prints.get(0).fingerprint().resembles(prints.get(1).fingerprint());
    }
}
