package org.langcrawl.topology.crawl;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.langcrawl.filters.url.UrlScope;
import org.langcrawl.store.Mail;
import org.langcrawl.store.Order;
import org.langcrawl.store.Order.Action;
import org.langcrawl.store.SiteNotes.Rulings;
import org.langcrawl.store.Tables;

/** Obeys the mail in a task's inbox. Call between events. */
final class Orders {
    /** How many links deeper each {@code site deepen} goes. */
    private static final int DEEPER = 10;

    private final Workspace work;
    private final Sites sites;
    private final Admission admission;
    private final Corpus corpus;
    private final PageJudge judge;
    private final Intake intake;
    private final Revisits revisits;

    Orders(
            Workspace work,
            Sites sites,
            Admission admission,
            Corpus corpus,
            PageJudge judge,
            Intake intake,
            Revisits revisits) {
        this.revisits = revisits;
        this.work = work;
        this.sites = sites;
        this.admission = admission;
        this.corpus = corpus;
        this.judge = judge;
        this.intake = intake;
    }

    /** Mail is deleted in the commit that holds its effect, so a replayed one is no longer there and is passed over. */
    void obey(List<Mail> mails) {
        Map<String, Mail> waiting =
                work.ledger().get(Tables.INBOX, mails.stream().map(Mail::id).toList());
        admission.expect(waiting.values().stream()
                .flatMap(
                        mail -> mail.order() instanceof Order.Offers offers ? offers.offers().stream() : Stream.empty())
                .map(offer -> offer.url().url()));
        for (Mail mail : mails) {
            if (waiting.remove(mail.id()) != null) {
                obey(mail.order());
                work.ledger().delete(Tables.INBOX, mail.id());
            }
        }
    }

    private void obey(Order order) {
        if (order instanceof Order.Offers offers) {
            admission.offer(offers.offers());
        } else if (order instanceof Order.Ruling ruling) {
            rule(ruling);
        } else if (order instanceof Order.Forget forget) {
            forget(forget.scope());
        } else if (order instanceof Order.Restamp) {
            corpus.restamp();
        } else if (order instanceof Order.Categorise donated) {
            donated.categories().forEach(this::categorise);
        } else if (order instanceof Order.Captured captured) {
            intake.take(captured);
        } else if (order instanceof Order.Release release) {
            judge.release(release.page());
        } else {
            corpus.compare((Order.Compare) order);
        }
    }

    private void forget(UrlScope scope) {
        work.forgotten().add(scope);
        List<SiteAccount> touched = scope.kind() == UrlScope.Kind.DOMAIN
                ? sites.all().stream()
                        .filter(account -> scope.touches(account.site))
                        .toList()
                : List.of(sites.edit(scope.site()));
        for (SiteAccount account : touched) {
            sites.review(account);
            if (account.totals.pages() > 0) {
                corpus.forget(account, scope);
            }
        }
    }

    private void categorise(String site, String category) {
        SiteAccount account = sites.edit(site);
        Rulings old = account.rulings;
        if (old.category() == null) {
            account.rulings = new Rulings(old.standing(), old.verdict(), old.extraDepth(), category);
        }
    }

    private void rule(Order.Ruling ruling) {
        SiteAccount account = sites.edit(ruling.site());
        Action action = ruling.action();
        Rulings old = account.rulings;
        account.rulings = switch (action) {
            case FORGET -> old;
            case PARK, REVIVE -> new Rulings(action, old.verdict(), old.extraDepth(), old.category());
            case HUMAN, TRANSLATED, MISDETECTED ->
                new Rulings(
                        old.standing() == Action.REVIVE ? null : old.standing(),
                        action,
                        old.extraDepth(),
                        old.category());
            case DEEPEN -> new Rulings(old.standing(), old.verdict(), old.extraDepth() + DEEPER, old.category());
            case CATEGORY -> new Rulings(old.standing(), old.verdict(), old.extraDepth(), ruling.value());
        };
        sites.review(account);
        // Before the mail goes, so that whoever waits for that finds the pages changed.
        corpus.restamp();
        if (action == Action.FORGET) {
            forget(UrlScope.of(account.site));
        } else if (action == Action.DEEPEN) {
            admission.widen(account.site);
        } else if (action == Action.HUMAN || action == Action.REVIVE) {
            work.frontier().pardon(account.site);
        }
        if (action == Action.REVIVE) {
            sites.wake(account);
            revisits.retryAll(account.site);
        }
    }
}
