package org.langcrawl.topology.crawl;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.langcrawl.filters.translation.TranslationJudge;
import org.langcrawl.filters.translation.TranslationVerdict;
import org.langcrawl.filters.url.WebUrl;
import org.langcrawl.frontier.Frontier;
import org.langcrawl.frontier.Policy;
import org.langcrawl.store.Order.Action;
import org.langcrawl.store.Site;
import org.langcrawl.store.SiteNotes;
import org.langcrawl.store.SiteNotes.Stamp;
import org.langcrawl.store.Tables;

/** The accounts of the sites that a task has dealt with, and the verdict and state that follow from each. */
final class Sites {

    private static final TranslationVerdict GREY = new TranslationVerdict(true, false, List.of("on the grey list"));

    private final Workspace work;
    private final TranslationJudge judge;
    private final Map<String, SiteAccount> accounts = new LinkedHashMap<>();
    private final Set<SiteAccount> changed = new LinkedHashSet<>();
    private final Set<SiteAccount> outdated = new LinkedHashSet<>();

    Sites(Workspace work) {
        this.work = work;
        judge = new TranslationJudge(work.profile());
    }

    void restore(SiteNotes notes) {
        SiteAccount account = new SiteAccount(notes);
        accounts.put(notes.site(), account);
        conclude(account);
    }

    Optional<SiteAccount> find(String site) {
        return Optional.ofNullable(accounts.get(site));
    }

    Collection<SiteAccount> all() {
        return accounts.values();
    }

    /** The site's account, opened if need be, and marked to be stored. */
    SiteAccount edit(String site) {
        SiteAccount account = accounts.get(site);
        if (account == null) {
            account = new SiteAccount(SiteNotes.of(site));
            accounts.put(site, account);
            conclude(account);
        }
        changed.add(account);
        return account;
    }

    /** Draws the conclusions from a changed account. */
    void review(SiteAccount account) {
        changed.add(account);
        conclude(account);
    }

    private void conclude(SiteAccount account) {
        account.verdict = verdict(account);
        account.parkedFor = reasonToPark(account);
        work.frontier().park(account.site, account.parkedFor != null);
        if (account.totals.pages() == 0) {
            account.stamp = stamp(account);
        } else if (!account.stamp.equals(stamp(account))) {
            outdated.add(account);
        }
    }

    /** What the site's pages should say of it now. */
    Stamp stamp(SiteAccount account) {
        return new Stamp(
                account.contact.country(),
                account.verdict,
                account.rulings.verdict() == Action.MISDETECTED,
                work.lists().digest() + account.fileChanges + (account.unconfirmed ? "?" : ""));
    }

    /** New rules reach the stored pages at once. Lifted ones wait for {@link #confirm}. */
    void filesChanged(SiteAccount account) {
        if (account.totals.pages() > 0) {
            account.fileChanges++;
            account.unconfirmed = true;
            review(account);
        }
    }

    /** The site has given its own text, so its files are its author's, and not those of an outage or a new owner. */
    void confirm(SiteAccount account) {
        if (account.unconfirmed) {
            account.unconfirmed = false;
            review(account);
        }
    }

    /** Ends a rest that the site's failures earned it, unless it asked for that rest. */
    void wake(SiteAccount account) {
        if (account.contact.failures() > 0
                && !String.valueOf(account.contact.trouble()).matches(".*http_(429|503)")) {
            work.frontier().hasten(account.site, work.now() + work.settings().delayMillis());
        }
    }

    /** Sites whose stored pages no longer say the truth about them. */
    List<SiteAccount> takeOutdated() {
        List<SiteAccount> taken = outdated.stream()
                .filter(account -> !account.stamp.equals(stamp(account)))
                .toList();
        outdated.clear();
        return taken;
    }

    private TranslationVerdict verdict(SiteAccount account) {
        if (account.rulings.verdict() == Action.TRANSLATED) {
            return TranslationVerdict.RULED_TRANSLATED;
        } else if (account.rulings.verdict() == Action.HUMAN) {
            return TranslationVerdict.RULED_HUMAN;
        } else if (work.lists()
                .againstSite(account.site)
                .filter(UserLists.GREY::equals)
                .isPresent()) {
            return GREY;
        } else if (account.allowListed || work.lists().allow().matchesSite(account.site)) {
            return TranslationVerdict.RULED_HUMAN;
        }
        return judge.judge(
                account.signs,
                WebUrl.tldOf(account.site),
                account.contact.country(),
                account.contact.ips(),
                account.totals.withCode() > 0);
    }

    private @Nullable String reasonToPark(SiteAccount account) {
        Long limit = work.settings().maxPagesPerSite();
        Action standing = account.rulings.standing();
        if (work.forgotten().coverAllOf(account.site)) {
            return Workspace.FORGOTTEN;
        } else if (standing == Action.PARK) {
            return "parked_by_user";
        } else if (limit != null && account.requests >= limit) {
            return "max_pages_per_site";
        } else if (standing == Action.REVIVE) {
            return null;
        } else if (account.rulings.verdict() == Action.MISDETECTED) {
            return "misdetected";
        }
        // Breadth-first is there for comparison, so it takes no notice of our own verdicts. Lists act on each URL.
        boolean steers = work.settings().frontier() == Policy.Order.LANGUAGE && account.totals.containingTarget() > 0;
        return account.verdict.autoTranslated() && (steers || account.rulings.verdict() == Action.TRANSLATED)
                ? "translated"
                : null;
    }

    /** Stores the changed accounts, and those whose queues have changed. */
    void write(Frontier.Changes queues) {
        queues.sections().forEach(section -> find(section.site()).ifPresent(changed::add));
        for (SiteAccount account : changed) {
            work.ledger().put(Tables.SITE_NOTES, account.notes());
            work.ledger().put(Tables.SITES, record(account));
        }
        changed.clear();
    }

    private Site record(SiteAccount account) {
        SiteNotes.Totals totals = account.totals;
        long setAside = work.frontier().setAside(account.site);
        long queued = work.frontier().queued(account.site) - setAside;
        String reason = work.lists().againstSite(account.site).orElse(account.parkedFor);
        Site.State state;
        if (reason == null) {
            state = queued > 0 ? Site.State.ACTIVE : Site.State.DONE;
        } else {
            state = reason.equals(UserLists.BLOCKED) || reason.equals(Workspace.FORGOTTEN)
                    ? Site.State.BLOCKED
                    : Site.State.PARKED;
        }
        return new Site(
                account.site,
                WebUrl.domainOf(account.site),
                WebUrl.tldOf(account.site),
                account.contact.ips(),
                account.contact.country(),
                totals.pages(),
                totals.inTarget(),
                totals.containingTarget(),
                Math.round(1e4 * totals.targetBytes() / Math.max(1, totals.textBytes())) / 1e4,
                totals.targetBytes(),
                totals.withCode() > 0,
                account.verdict.autoTranslated(),
                account.verdict.suspected(),
                account.verdict.evidence(),
                account.rulings.verdict() == Action.MISDETECTED,
                account.rulings.category(),
                state,
                reason == null ? account.contact.trouble() : reason,
                queued,
                account.tooDeep,
                totals.gone(),
                totals.inCorpus(),
                totals.newSentences(),
                totals.newWords(),
                account.requests,
                account.otherRequests(),
                setAside);
    }
}
