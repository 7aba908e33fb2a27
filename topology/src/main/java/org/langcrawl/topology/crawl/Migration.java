package org.langcrawl.topology.crawl;

import java.util.List;
import java.util.regex.Pattern;
import org.langcrawl.filters.page.Page;
import org.langcrawl.filters.url.UrlScope;
import org.langcrawl.filters.url.WebUrl;
import org.langcrawl.frontier.CrawlUrl;
import org.langcrawl.frontier.LinkKind.Route;
import org.langcrawl.frontier.Revisit;
import org.langcrawl.store.Counts;
import org.langcrawl.store.Order;
import org.langcrawl.store.SiteNotes.Rulings;
import org.langcrawl.store.Tables;
import org.langcrawl.store.Takedown;

/**
 * Brings rows of format 1 up to date. It may be cut short and run again. What follows from a page's site is left to
 * {@link Corpus#restamp}, which finds every site outdated.
 */
record Migration(Workspace work, Sites sites, HouseRules houseRules, Corpus corpus, Revisits revisits) {
    /** The causes for which format 1 deleted a page, or gave up on a URL for good. */
    private static final Pattern MAY_HAVE_PASSED = Pattern.compile(
            "redirect|too_many_redirects|robots_txt|unknown_host|timeout|tls|connection|lost|http_(?!410)...");

    void fromFormat1() {
        List.copyOf(sites.all()).forEach(this::site);
        work.ledger().sweep(Tables.PAGES, this::page);
        work.ledger().sweep(Tables.URLS, this::url);
        recount();
        work.ledger().commit();
    }

    private void site(SiteAccount account) {
        Rulings old = account.rulings;
        if (old.standing() == Order.Action.FORGET) {
            UrlScope scope = UrlScope.of(account.site);
            work.ledger().put(Tables.TAKEDOWNS, new Takedown(scope, null, null, 0, true, true));
            work.forgotten().add(scope);
            account.rulings = new Rulings(null, old.verdict(), old.extraDepth(), old.category());
            sites.review(account);
        }
    }

    private void page(Page page) {
        WebUrl url = Corpus.url(page);
        if (!page.optOuts().isEmpty()) {
            List<String> ofSite = houseRules.of(url).optOuts().optOuts(url);
            List<String> own = page.optOuts().stream()
                    .filter(signal -> !ofSite.contains(signal))
                    .toList();
            corpus.change(page, page.withOptOuts(own, ofSite));
        }
        revisits.watch(page);
    }

    private void url(CrawlUrl url) {
        if (url.fate() instanceof CrawlUrl.Dropped dropped
                && url.revisit() == null
                && MAY_HAVE_PASSED.matcher(dropped.cause()).matches()) {
            boolean promising = url.kind().route() == Route.REVISIT
                    || sites.find(url.url().site())
                            .filter(site -> site.totals.containingTarget() > 0)
                            .isPresent();
            Revisit next = revisits.failed(url, promising, work.now());
            if (next != null) {
                work.ledger().put(url.withRevisit(next));
            }
        }
    }

    /** Format 1 counted a page as harvested for good. From here on the count follows the corpus. */
    private void recount() {
        long counted = sites.all().stream()
                .mapToLong(account -> account.totals.harvested())
                .sum();
        long[] published = {0};
        work.ledger().sweep(Tables.TASKS, task -> published[0] += task.counts().getOrDefault(Counts.HARVESTED, 0L));
        work.meter().count(Counts.HARVESTED, counted - published[0]);
    }
}
