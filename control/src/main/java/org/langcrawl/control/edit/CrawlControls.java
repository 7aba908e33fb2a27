package org.langcrawl.control.edit;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.langcrawl.common.BadInputException;
import org.langcrawl.control.folder.Maintenance;
import org.langcrawl.control.folder.Ownership;
import org.langcrawl.seeds.SeedList;
import org.langcrawl.store.Batch;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;
import org.langcrawl.store.decisions.SiteHistory;
import org.langcrawl.store.records.InboxMessage;
import org.langcrawl.store.records.SiteState;
import org.langcrawl.store.records.Takedown;
import org.langcrawl.store.records.TaskCommand.Action;
import org.langcrawl.store.records.TaskCommand.SiteDecision;
import org.langcrawl.url.filter.UrlScopes;

/** Sends a user's decisions to a crawl, and carries them out itself when the crawl is not running. */
public final class CrawlControls {

    private final Maintenance crawl;
    private final Store store;

    public CrawlControls(Maintenance crawl) {
        this.crawl = crawl;
        store = crawl.store();
    }

    public boolean running() throws IOException {
        return crawl.folder().running(store);
    }

    public String decide(SiteDecision decision) throws IOException {
        requireOwnership();
        check(List.of(decision));
        return decide(List.of(decision)) ? "Done." : "It is left for the running crawl to apply.";
    }

    public List<AddedSeed> addSeeds(String text) throws IOException {
        requireOwnership();
        return SeedAdder.add(crawl, SeedList.of("The list", List.of(text)));
    }

    /** Refuses to revive what was forgotten, and warns of sites that the crawl does not know. */
    public void check(List<SiteDecision> decisions) {
        List<String> sites =
                decisions.stream().map(SiteDecision::site).distinct().toList();
        Map<String, SiteState> known = store.get(Tables.SITE_STATES, sites);
        UrlScopes forgotten = new UrlScopes(Takedown.scopes(store));
        for (SiteDecision decision : decisions) {
            if (decision.action() == Action.REVIVE && forgotten.coverAllOf(decision.site())) {
                throw new BadInputException(decision.site() + " was forgotten, which is for good. Leave it out.");
            } else if (decision.action() == Action.UNDO
                    && SiteHistory.of(store, decision.site()).lastStanding() < 0) {
                throw new BadInputException(
                        "The history has no decision about " + decision.site()
                                + " to undo. `reset` also takes back those made with an earlier release, but nothing undoes `forget`.");
            } else if (decision.action() == Action.RESET && forgotten.coverAllOf(decision.site())) {
                crawl.listener().warning(decision.site() + " stays forgotten, which is for good.");
            } else if (!known.containsKey(decision.site())) {
                crawl.listener()
                        .warning("the crawl has not visited " + decision.site()
                                + ". The decision holds for when it does.");
            }
        }
    }

    private void requireOwnership() throws IOException {
        Ownership.claimOrRefuse(crawl.folder(), crawl.settings(), store, false);
    }

    /** Returns whether they have been applied. If not, they wait in the inbox. */
    public boolean decide(List<SiteDecision> decisions) throws IOException {
        Batch batch = new Batch();
        long sentAt = System.currentTimeMillis() - decisions.size();
        for (SiteDecision decision : decisions) {
            // A millisecond apart, so that they are applied in order.
            batch.put(Tables.INBOX, InboxMessage.to(decision.site(), decision, sentAt++));
        }
        store.write(batch);
        return crawl.await(batch.changes(Tables.INBOX).keySet());
    }
}
