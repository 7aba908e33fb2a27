package org.langcrawl.topology.crawl;

import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.langcrawl.filters.url.UrlScopes;
import org.langcrawl.filters.url.WebUrl;
import org.langcrawl.frontier.CrawlUrl;
import org.langcrawl.frontier.Frontier;
import org.langcrawl.frontier.Revisit;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.store.Mail;
import org.langcrawl.store.Order;
import org.langcrawl.store.Slots;
import org.langcrawl.store.Tables;

/** What all the parts of one task work with. */
record Workspace(
        CrawlSettings settings,
        LanguageProfile profile,
        UserLists lists,
        UrlScopes forgotten,
        Slots slots,
        Ledger ledger,
        Frontier frontier,
        Meter meter,
        LongSupplier clock) {
    long now() {
        return clock.getAsLong();
    }

    static final String FORGOTTEN = "forgotten";

    /** The take-down or list that keeps this URL out, if any. */
    Optional<String> against(WebUrl url) {
        return forgotten.cover(url) ? Optional.of(FORGOTTEN) : lists.against(url);
    }

    /** Mails an order to the task that owns a site, which may be this one, as part of the next commit. */
    void send(String site, Order order) {
        if (order instanceof Order.Captured || ledger.isNews(order)) {
            ledger.put(Tables.INBOX, Mail.to(site, order, now()));
        }
    }

    /** Takes a queued URL out of the frontier for good, or until it is admitted again. */
    void settle(CrawlUrl url, CrawlUrl.Fate fate, @Nullable Revisit revisit) {
        frontier.remove(url);
        ledger.put(url.with(fate).withRevisit(revisit));
    }
}
