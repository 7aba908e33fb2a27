package org.langcrawl.topology.crawl;

import java.util.ArrayList;
import java.util.List;
import org.langcrawl.filters.page.Exclusion;
import org.langcrawl.filters.page.Page;
import org.langcrawl.filters.translation.TranslationVerdict;
import org.langcrawl.filters.url.WebUrl;
import org.langcrawl.frontier.CrawlUrl;
import org.langcrawl.store.Order;

/** Writes into a page what its site and the user have said: verdict, country, lists, robots.txt and opt-outs. */
record Stamps(Workspace work, HouseRules houseRules) {
    Page apply(Page page, SiteAccount account) {
        WebUrl url = Corpus.url(page);
        // A rule may depend on the order of a query, which the page's own URL has lost.
        WebUrl sent = url.query().isEmpty()
                ? url
                : work.ledger().url(url).map(CrawlUrl::url).orElse(url);
        // A site that has moved to https or www. keeps its files up to date there alone.
        WebUrl usual = account.usualSpelling(sent);
        HouseRules.Rules rules = houseRules.of(usual);
        boolean forbidden = rules.hasSinceForbidden(usual, page.fetchedAt());
        List<String> optOuts = new ArrayList<>(rules.optOuts().optOuts(usual));
        if (account.unconfirmed) {
            forbidden |= page.withheld().contains(Exclusion.ROBOTS_TXT);
            optOuts.addAll(page.optOuts());
        }
        String list = work.lists().against(url).orElse("");
        // A verdict that comes after a page has gone may be about the domain's next owner.
        boolean spared = page.goneAt() != null
                && !page.siteAutoTranslated()
                && account.verdict.autoTranslated()
                && account.rulings.verdict() != Order.Action.TRANSLATED
                && list.isEmpty();
        return page.withOptOuts(page.ownOptOuts(), optOuts)
                .withheld(Exclusion.ROBOTS_TXT, forbidden)
                .withheld(Exclusion.BLOCK_LIST, list.equals(UserLists.BLOCKED))
                .withheld(Exclusion.GREY_LIST, list.equals(UserLists.GREY))
                .withheld(Exclusion.MISDETECTED, account.rulings.verdict() == Order.Action.MISDETECTED)
                .withSite(account.contact.country(), spared ? TranslationVerdict.HUMAN : account.verdict);
    }
}
