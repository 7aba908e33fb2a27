package org.langcrawl.topology.crawl;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.langcrawl.filters.page.Analysis;
import org.langcrawl.filters.page.Cue;
import org.langcrawl.filters.page.Exclusion;
import org.langcrawl.filters.page.Link;
import org.langcrawl.filters.page.Page;
import org.langcrawl.filters.url.LanguageHint;
import org.langcrawl.filters.url.WebUrl;
import org.langcrawl.frontier.CrawlUrl;
import org.langcrawl.frontier.CrawlUrl.Discovery;
import org.langcrawl.frontier.CrawlUrl.Dropped;
import org.langcrawl.frontier.CrawlUrl.Held;
import org.langcrawl.frontier.LinkKind;
import org.langcrawl.frontier.LinkKind.Route;
import org.langcrawl.frontier.LinkKind.Source;
import org.langcrawl.frontier.Return;
import org.langcrawl.frontier.Revisit;
import org.langcrawl.store.ArchivePart;
import org.langcrawl.store.Counts;
import org.langcrawl.store.Order;
import org.langcrawl.store.SiteFile;
import org.langcrawl.store.Tables;
import org.langcrawl.topology.crawl.Request.Purpose;

/** Takes archived pages into a task's corpus and frontier, as {@link Recorder} does fetched ones. */
public final class Intake {
    private static final String NOINDEX = "noindex";
    private static final String OLDER = "older_capture";
    private static final Outcome.Validators NO_VALIDATORS = new Outcome.Validators(null, null);

    private final Workspace work;
    private final Sites sites;
    private final Admission admission;
    private final HouseRules houseRules;
    private final Corpus corpus;
    private final Revisits revisits;
    private final Leads leads;

    Intake(Workspace work, Sites sites, Admission admission, HouseRules houseRules, Corpus corpus, Revisits revisits) {
        this.work = work;
        this.sites = sites;
        this.admission = admission;
        this.houseRules = houseRules;
        this.corpus = corpus;
        this.revisits = revisits;
        leads = new Leads(work.profile());
    }

    public void count(String name, long amount) {
        work.meter().count(name, amount);
    }

    /** Notes how far an archive has been read. That is committed together with all that came before. */
    public void reached(ArchivePart part) {
        work.ledger().put(Tables.ARCHIVES, part);
    }

    /** Takes in a capture, or mails it to the task that owns its site. */
    public void take(Order.Captured captured) {
        WebUrl url = captured.url();
        if (!work.slots().owns(url.site())) {
            work.send(url.site(), captured);
        } else if (work.forgotten().cover(url)) {
            work.meter().drop(Workspace.FORGOTTEN);
        } else if (captured instanceof Order.CapturedFile file) {
            siteFile(file);
        } else {
            page((Order.CapturedPage) captured);
        }
    }

    /** An archived robots.txt speaks for the archived pages' opt-outs. It is never fresh enough for a crawl. */
    private void siteFile(Order.CapturedFile file) {
        WebUrl url = file.url();
        long at = Math.min(
                file.at().toEpochMilli(), work.now() - Duration.ofDays(2).toMillis());
        Optional<SiteFile> known = work.ledger().get(Tables.SITE_FILES, url.toString());
        if (known.isPresent() && known.get().fetchedAt() > at) {
            return;
        }
        Purpose purpose = url.path().equals(HouseRules.ROBOTS) ? Purpose.ROBOTS : Purpose.TDMREP;
        houseRules.learn(new Request(0, purpose, url, null, null), file.body(), at);
    }

    private void page(Order.CapturedPage captured) {
        Analysis.Parsed parsed = captured.parsed();
        Instant at = parsed.page().fetchedAt();
        CrawlUrl known = work.ledger().url(captured.url()).orElse(null);
        CrawlUrl url = known != null
                ? known.spelt(captured.url())
                : CrawlUrl.met(captured.url(), new Discovery(kind(Route.LISTED), 1, null), 0);
        Optional<String> listed = work.lists().against(captured.url());
        if (listed.isPresent() && known == null) {
            admission.offer(List.of(new Order.Offer(url, true)));
            return;
        }
        Optional<Page> old = known == null
                ? Optional.empty()
                : work.ledger().get(Tables.PAGES, captured.url().key());
        Optional<String> refusal = listed.or(() -> laterWord(known, old, parsed.page()));
        if (refusal.isPresent()) {
            boolean older =
                    refusal.get().equals(OLDER) && at.isBefore(old.orElseThrow().fetchedAt()) && !parsed.noindex();
            if (!older || !corpus.keepOlder(url, parsed, old.orElseThrow())) {
                work.meter().drop(refusal.get());
            } else if (url.revisit() == null) {
                work.ledger().put(url.withRevisit(revisit(url, parsed)));
            }
            return;
        } else if (old.isPresent() && !corpus.succeeds(parsed.page(), old.get())) {
            work.meter().drop(Recorder.REPLACED);
            corpus.markReplaced(old.get(), parsed, at);
            return;
        } else if (known != null) {
            admission.release(known);
        }
        SiteAccount account = sites.edit(captured.url().site());
        account.contact =
                account.contact.seenAt(captured.ip() == null ? List.of() : List.of(captured.ip()), captured.country());
        account.allowListed |= work.lists().allow().matches(captured.url());
        sites.review(account);
        Revisit revisit = revisit(url, parsed);
        // The corpus looks for an earlier page only where a URL has a revisit.
        url = url.withRevisit(old.isPresent() ? revisit : null);
        if (parsed.noindex()) {
            corpus.change(url, page -> page.withheld(Exclusion.NOINDEX, true));
            work.meter().drop(NOINDEX);
            work.ledger().put(url.with(new Dropped(NOINDEX, at.toString())));
            follow(url, parsed.page(), parsed.links(), true);
            return;
        }
        Page page = corpus.keep(url, parsed, old);
        if (page.containsTarget()) {
            sites.confirm(account);
            revisits.watchRules(url.url());
        }
        if (old.isEmpty()) {

            work.meter().count(Counts.IMPORTED);
            // As a revisit it teaches about its site and section, but not about any kind of link.
            work.frontier()
                    .observe(
                            CrawlUrl.met(url.url(), new Discovery(kind(Route.REVISIT), 1, null), 0),
                            Return.of(Corpus.gain(page)));
        }
        settle(url.withRevisit(revisit), page, parsed.links(), account);
    }

    private Revisit revisit(CrawlUrl url, Analysis.Parsed parsed) {
        Page page = parsed.page();
        return revisits.after(
                url.withRevisit(null),
                NO_VALIDATORS,
                Recorder.digest(page),
                0,
                true,
                page.fetchedAt().toEpochMilli());
    }

    /** Why a capture is not wanted, when the crawl has had a later word on its URL. */
    private static Optional<String> laterWord(@Nullable CrawlUrl known, Optional<Page> old, Page page) {
        if (known != null && known.fate() instanceof Dropped dropped) {
            // Only an imported noindex has a date. What a crawl was told is taken to be later than any archive.
            boolean stands = dropped.cause().equals("robots_txt")
                    || dropped.cause().equals("http_410")
                    || (dropped.cause().equals(NOINDEX)
                            && (dropped.detail() == null
                                    || !page.fetchedAt().isAfter(Instant.parse(dropped.detail()))));
            if (stands) {
                return Optional.of(dropped.cause());
            }
        }
        return old.filter(stored -> !isLater(page, stored)).map(stored -> OLDER);
    }

    private static boolean isLater(Page page, Page stored) {
        int age = page.fetchedAt().compareTo(stored.fetchedAt());
        // The same capture may come again, to be read with another model.
        return age > 0
                || (age == 0
                        && (stored.textOnly() || !page.textOnly())
                        && !stored.source().equals(Page.CRAWLED));
    }

    /** Most of an archive is in other languages, and all its links would bury the frontier. */
    private void settle(CrawlUrl url, Page page, List<Link> links, SiteAccount account) {
        boolean wanted = account.totals.containingTarget() > 0
                || url.discovery().referrer() != null
                || url.kind().route() == Route.SEED;
        account.seedIfFound(page);
        if (wanted && !page.textOnly()) {
            work.ledger()
                    .put(url.with(new CrawlUrl.Fetched(Corpus.gain(page)))
                            .withRevisit(page.containsTarget() ? url.revisit() : null));
        } else if (page.textOnly() && (page.containsTarget() || url.kind().route() == Route.SEED)) {
            admission.place(url, admission.obstacle(url));
        } else {
            work.ledger().put(url.with(new Held(Admission.IMPORTED)));
        }
        follow(url, page, links, wanted);
    }

    private void follow(CrawlUrl url, Page page, List<Link> links, boolean all) {
        List<Link> taken = new ArrayList<>(links);
        if (!all) {
            taken.removeIf(link -> link.hint() != LanguageHint.TARGET && link.anchor() != Cue.TARGET);
        }
        Source source = Source.FAR;
        if (page.containsTarget() && !page.autoTranslated()) {
            source = page.inTarget() ? Source.TARGET : Source.MIXED;
            if (page.textOnly()) {
                taken.add(new Link(front(url), "", Cue.UNKNOWN, Cue.UNKNOWN, LanguageHint.NONE, true));
            }
        }
        admission.offer(leads.links(url, taken, source));
    }

    private static WebUrl front(CrawlUrl url) {
        return url.url().resolve("/").orElseThrow();
    }

    private static LinkKind kind(Route route) {
        return LinkKind.of(route, LanguageHint.NONE);
    }
}
