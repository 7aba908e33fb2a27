package org.langcrawl.topology.crawl;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.langcrawl.filters.page.Analysis;
import org.langcrawl.filters.page.Cue;
import org.langcrawl.filters.page.Exclusion;
import org.langcrawl.filters.page.Limit;
import org.langcrawl.filters.page.Link;
import org.langcrawl.filters.page.Page;
import org.langcrawl.filters.rights.Directives;
import org.langcrawl.filters.url.LanguageHint;
import org.langcrawl.filters.url.WebUrl;
import org.langcrawl.frontier.CrawlUrl;
import org.langcrawl.frontier.CrawlUrl.Dropped;
import org.langcrawl.frontier.CrawlUrl.Fetched;
import org.langcrawl.frontier.LinkKind.Route;
import org.langcrawl.frontier.LinkKind.Source;
import org.langcrawl.frontier.Return;
import org.langcrawl.frontier.Revisit;
import org.langcrawl.store.Tables;
import org.langcrawl.topology.crawl.Outcome.Result;

/** Gives a URL its fate once it is answered, teaches the frontier what it brought, and offers where it leads. */
final class Recorder {
    static final String REPLACED = "replaced";
    private static final int FAILED_VISITS_OF_A_GONE_PAGE = 3;

    private static final int COUNTER_LINE_CHARS = 60;
    private static final Pattern NUMBER = Pattern.compile("\\p{Nd}[\\p{Nd}.,:\\h]*+");
    private static final int MAX_REDIRECTS = 8;
    private static final int MAX_SITEMAPS_IN_ROBOTS = 100;

    private final Workspace work;
    private final Sites sites;
    private final Admission admission;
    private final Corpus corpus;
    private final Revisits revisits;
    private final Leads leads;
    private final Appraisal appraisal;
    private final LanguageCookies languages;
    private final RelativeLinkLoops loops = new RelativeLinkLoops();
    private final RedirectChains chains = new RedirectChains();
    private final Set<String> lostSites = new LinkedHashSet<>();
    private long sinceGain;

    Recorder(
            Workspace work,
            Sites sites,
            Admission admission,
            Corpus corpus,
            Revisits revisits,
            LanguageCookies languages) {
        this.languages = languages;
        this.work = work;
        this.sites = sites;
        this.admission = admission;
        this.corpus = corpus;
        this.revisits = revisits;
        leads = new Leads(work.profile());
        appraisal = new Appraisal(work);
    }

    /** Requests since the last one that brought new target text. */
    long sinceGain() {
        return sinceGain;
    }

    /** What to ask for in a site's turn: the next hop of a redirect, or else the frontier's choice. */
    CrawlUrl nextHopOr(CrawlUrl chosen) {
        return chains.next(chosen.url().site())
                .flatMap(work.ledger()::url)
                .filter(hop -> hop.fate() instanceof CrawlUrl.Queued && hop.attempts() == 0)
                .orElse(chosen);
    }

    void record(CrawlUrl url, Result result, long now) {
        if (!(result instanceof Outcome.Redirect)) {
            chains.end(url.url().site());
        }
        if (result instanceof Outcome.Read read) {
            page(url, read, now);
            if (read.parsed().page().containsTarget() && work.settings().maxDepth() > 0) {
                admission.offer(List.of(Leads.usualSitemap(url.url())));
            }
        } else if (result instanceof Outcome.Listing listing) {
            listing(url, listing, now);
        } else if (result instanceof Outcome.Redirect redirect) {
            redirect(url, redirect, now);
        } else if (result instanceof Outcome.Unchanged unchanged && url.revisit() != null) {
            unchanged(url, url.revisit(), unchanged.directives(), now);
        } else if (Leads.isGuess(url) && url.revisit() == null) {
            // That a guess was wrong is no error of the site's.
            work.settle(url, new Dropped("no_sitemap", null), null);
        } else if (result instanceof Outcome.HttpError error) {
            work.meter().error("http_" + error.status());
            if (error.status() == 410) {
                corpus.change(url, page -> page.withheld(Exclusion.HTTP_410, true));
            }
            gone(url, new Dropped("http_" + error.status(), null), error.status() != 410, now);
            observe(url, Return.UNTOLD);
        } else {
            String cause = result instanceof Outcome.Unusable unusable ? unusable.cause() : "unexpected_answer";
            work.meter().drop(cause);
            gone(url, new Dropped(cause, null), url.kind().route() == Route.LISTING, now);
            observe(url, Return.EMPTY);
        }
        languages.learn(url, result, now).ifPresent(page -> chains.follow(chains.extend(url, false), page));
    }

    private void page(CrawlUrl url, Outcome.Read read, long now) {
        Analysis.Parsed parsed = read.parsed();
        Page page = parsed.page();
        Optional<Page> old = corpus.stored(url);
        int links = parsed.links().stream()
                .map(Link::url)
                .collect(Collectors.toSet())
                .hashCode();
        if (old.isPresent() && !corpus.succeeds(page, old.get())) {
            corpus.markReplaced(old.get(), parsed, Instant.ofEpochMilli(now));
            work.meter().drop(REPLACED);
            gone(url, new Dropped(REPLACED, null), true, now);
            observe(url, Return.UNTOLD);
        } else if (parsed.noindex()) {
            noindex(url, appraisal.ofNoindex(url, parsed), now);
        } else {
            page = corpus.keep(url, parsed, old);
            double gain = Corpus.gain(page);
            observe(url, appraisal.ofStored(url, parsed, page));
            // Seeds are watched for new links.
            boolean seed = url.discovery().referrer() == null || url.kind().route() == Route.SEED;
            boolean valued = seed
                    || (page.duplicateOf() == null
                            && !page.autoTranslated()
                            && !page.qualityFlags().contains(Exclusion.SPUN)
                            && !page.qualityFlags().contains(Exclusion.ERROR_PAGE));
            Revisit next = revisits.after(url, read.validators(), digest(parsed.page()), links, valued, now);
            // A 304 need not repeat a header, so it could not show that an opt-out was lifted.
            work.settle(
                    url,
                    new Fetched(gain),
                    seed || page.containsTarget()
                            ? (page.ownOptOuts().isEmpty() && !page.tdmUnreserved() ? next : next.withoutValidators())
                            : null);
            if (page.containsTarget()) {
                answersAsItself(url, old);
            }
        }
        if (url.revisit() == null || url.revisit().links() != links) {
            admission.offer(leads.links(url, links(url, parsed, page), source(url, page)));
        }
        if (work.settings().continuous() && page.containsTarget()) {
            admission.offer(leads.listings(url.url(), parsed.feeds(), 0));
        }
    }

    private void unchanged(CrawlUrl url, Revisit last, Directives directives, long now) {
        if (directives.noindex()) {
            noindex(url, Return.EMPTY, now);
            return;
        }
        Optional<Page> old = corpus.stored(url);
        corpus.change(
                url,
                page -> page.withLifetime(page.firstSeenAt(), null)
                        .withOptOuts(
                                Stream.concat(page.ownOptOuts().stream(), directives.optOuts().stream())
                                        .distinct()
                                        .toList(),
                                page.optOuts()));
        Revisit next = revisits.unchanged(last, now);
        work.settle(url, new Fetched(0), directives.optOuts().isEmpty() ? next : next.withoutValidators());
        if (old.isPresent()) {
            answersAsItself(url, old);
        }
    }

    private void answersAsItself(CrawlUrl url, Optional<Page> old) {
        SiteAccount account = sites.edit(url.url().site());
        sites.confirm(account);
        revisits.watchRules(url.url());
        if (old.map(Page::goneAt).isPresent()) {
            revisits.returned(account.site);
        }
    }

    private void noindex(CrawlUrl url, Return brought, long now) {
        work.meter().drop("noindex");
        corpus.change(url, page -> page.withheld(Exclusion.NOINDEX, true));
        drop(url, new Dropped("noindex", null), false, now);
        observe(url, brought);
    }

    /** Numbers are left out, and so are short lines that have one: view counters and "5 minutes ago" are no change. */
    static long digest(Page page) {
        Hasher hasher = Hashing.farmHashFingerprint64().newHasher();
        page.text()
                .lines()
                .filter(line -> line.length() > COUNTER_LINE_CHARS
                        || !NUMBER.matcher(line).find())
                .forEach(line -> hasher.putString(NUMBER.matcher(line).replaceAll("") + "\n", UTF_8));
        return hasher.hash().asLong();
    }

    /** The links to follow, with the address that the page gives as its own. */
    private List<Link> links(CrawlUrl url, Analysis.Parsed parsed, Page page) {
        if (page.qualityFlags().contains(Exclusion.ERROR_PAGE) || loops.repeatsAPageAbove(url.url(), parsed)) {
            // Relative links on a page that answers any address lead on for ever.
            String folder = RelativeLinkLoops.folder(url.url());
            return parsed.links().stream()
                    .filter(link -> url.kind().route() == Route.SEED
                            || !link.url().key().startsWith(folder))
                    .toList();
        }
        WebUrl canonical = parsed.layout().canonical();
        if (canonical == null
                || !page.containsTarget()
                || !canonical.origin().equals(url.url().origin())) {
            return parsed.links();
        }
        return Stream.concat(
                        parsed.links().stream(),
                        Stream.of(new Link(canonical, "", Cue.UNKNOWN, Cue.UNKNOWN, LanguageHint.NONE, true)))
                .toList();
    }

    private Source source(CrawlUrl url, Page page) {
        if (page.qualityFlags().contains(Exclusion.SPUN) || page.qualityFlags().contains(Exclusion.ERROR_PAGE)) {
            return Source.FAR;
        }
        if (page.containsTarget() && !page.autoTranslated()) {
            return page.inTarget() ? Source.TARGET : Source.MIXED;
        }
        if (url.kind().source() != Source.TARGET && url.kind().route() != Route.SEED) {
            return Source.FAR;
        }
        return url.kind().route() == Route.EXTERNAL
                        && work.frontier().hasYielded(url.url().site())
                ? Source.MIXED
                : Source.NEAR;
    }

    private void listing(CrawlUrl url, Outcome.Listing listing, long now) {
        observe(url, Return.EMPTY);
        if (url.kind().route() == Route.SEED) {
            // The folder that a feed is in says nothing of where its pages are.
            sites.edit(url.url().site()).seedPaths.add("");
        }
        if (listing.pages().size() + listing.listings().size() == Outcome.Listing.MAX_URLS) {
            work.meter().reached(Limit.SITEMAP);
        }
        long digest = Objects.hash(listing.pages(), listing.listings());
        work.settle(url, new Fetched(0), revisits.after(url, listing.validators(), digest, 0, true, now));
        if (url.revisit() != null && url.revisit().digest() == digest) {
            return;
        }
        admission.offer(leads.listed(url, listing.pages()));
        if (url.redirects() < MAX_REDIRECTS) {
            admission.offer(leads.listings(url.url(), listing.listings(), url.redirects() + 1));
        }
    }

    void sitemaps(WebUrl robots, List<String> sitemaps) {
        // With no depth there is nothing to use them for, and they would only be counted as held.
        if (work.settings().maxDepth() > 0) {
            List<WebUrl> urls = sitemaps.stream()
                    .limit(MAX_SITEMAPS_IN_ROBOTS)
                    .map(robots::resolve)
                    .flatMap(Optional::stream)
                    .toList();
            admission.offer(leads.listings(robots, urls, 0));
        }
    }

    private void redirect(CrawlUrl url, Outcome.Redirect redirect, long now) {
        WebUrl target = redirect.target();
        RedirectChains.Chain chain = chains.extend(url, redirect.newCookies());
        boolean comesBack = target.written().equals(url.url().written())
                || (!target.key().equals(url.url().key()) && chain.keys.contains(target.key()));
        // With a cookie that it lacked before, or after a wait, the same request may get another answer.
        boolean loops = comesBack && !chain.newCookies && redirect.retryAfterMillis() == 0;
        chain.newCookies &= !comesBack;
        if (url.redirects() >= MAX_REDIRECTS || chain.keys.size() > MAX_REDIRECTS || loops) {
            work.meter().drop("too_many_redirects");
            gone(url, new Dropped("too_many_redirects", target.toString()), true, now);
            observe(url, Return.EMPTY);
        } else if (target.key().equals(url.url().key())) {
            respell(url, target);
            chains.follow(chain, target);
        } else {
            admission.offer(List.of(leads.redirect(url, target)));
            // The page will cost two requests, so this one is worth half of what the next promises.
            double promise = work.ledger()
                    .url(target)
                    .filter(next -> next.fate() instanceof CrawlUrl.Queued
                            && target.site().equals(url.url().site()))
                    .map(next -> work.frontier().estimate(next).lane())
                    .orElse(0.0);
            work.meter().drop("redirect");
            gone(url, new Dropped("redirect", target.toString()), !redirect.permanent(), now);
            if (!comesBack) {
                // A temporary redirect may be an outage.
                boolean empty = promise == 0
                        && redirect.permanent()
                        && target.site().equals(url.url().site());
                teach(url, new Return(0, promise / 2, empty ? Return.Content.NONE : Return.Content.UNTOLD));
            }
            sinceGain++;
            if (target.site().equals(url.url().site())
                    && (comesBack || redirect.newCookies() || !redirect.permanent())) {
                throughGate(chain, url, target);
            }
        }
    }

    /** Follows a redirect that may be on the way to a cookie, or back from one. */
    private void throughGate(RedirectChains.Chain chain, CrawlUrl from, WebUrl target) {
        redirected(target).ifPresent(known -> askAgain(known.afterRedirects(from.redirects() + 1)));
        chains.follow(chain, target);
        // Some gates send everyone to the front page. The failed attempt keeps this from happening twice.
        if (chain.newCookies && chain.keys.size() > 1 && chain.first.attempts() == 0) {
            redirected(chain.first.url()).ifPresent(first -> askAgain(first.failedOnce()));
        }
    }

    private Optional<CrawlUrl> redirected(WebUrl url) {
        return work.ledger()
                .url(url)
                .filter(known -> known.fate() instanceof Dropped dropped
                        && dropped.cause().equals("redirect"));
    }

    private void askAgain(CrawlUrl url) {
        work.meter().undrop("redirect");
        admission.place(url, admission.obstacle(url));
    }

    /** Asks for the same page next under another spelling. */
    void respell(CrawlUrl url, WebUrl spelling) {
        CrawlUrl next = url.spelt(spelling).afterRedirects(url.redirects() + 1);
        work.frontier().replace(next);
        work.ledger().put(next);
    }

    /** Sends a URL to the back of its lane. */
    void requeue(CrawlUrl url) {
        work.frontier().remove(url);
        work.ledger().put(work.frontier().add(url));
    }

    /** Has the next request go further down the queue, so that a run of bad pages is not taken for the whole section. */
    void skipNeighbours(CrawlUrl url) {
        work.frontier().neighbours(url).forEach(this::requeue);
    }

    /** Has a failed URL wait for its site's other work. Only a {@code telling} failure counts against its section. */
    void defer(CrawlUrl url, boolean telling) {
        if (telling) {
            teach(url, Return.UNTOLD);
        }
        work.frontier().remove(url);
        work.ledger().put(work.frontier().defer(url));
    }

    /** Ends a visit whose every attempt failed. One such visit does not show that a page is gone. */
    void giveUp(CrawlUrl url, String cause, long now) {
        if (url.revisit() != null && url.revisit().failures() + 1 >= FAILED_VISITS_OF_A_GONE_PAGE) {
            gone(url, new Dropped(cause, null), true, now);
        } else {
            drop(url, new Dropped(cause, null), true, now);
        }
        // A failure says nothing of what the section holds.
        sinceGain++;
    }

    /** A firewall may guard one section alone, so the frontier tries the others next. */
    void challenged(CrawlUrl url, long now) {
        teach(url, Return.EMPTY);
        giveUp(url, Outcome.NoAnswer.CHALLENGE, now);
    }

    /** robots.txt forbids the URL. Its stored page, if any, was withheld when that file was read. */
    void forbidden(CrawlUrl url, long now) {
        if (url.revisit() == null || url.revisit().failures() == 0) {
            work.meter().drop("robots_txt");
        }
        drop(url, new Dropped("robots_txt", null), true, now);
    }

    /** The URL stood for its site's files, which are now fresh. */
    void rulesRead(CrawlUrl url) {
        work.settle(url, new Fetched(0), revisits.rulesDue());
    }

    /** The site has been silent for so long that none of its pages can be asked for. */
    void siteLost(String site) {
        lostSites.add(site);
    }

    void siteBack(SiteAccount account) {
        revisits.returned(account.site);
    }

    /** Call between events. */
    void markLostSites(long now) {
        for (String site : List.copyOf(lostSites)) {
            work.ledger()
                    .sweep(
                            Tables.PAGES,
                            site,
                            page -> work.ledger().url(Corpus.url(page)).ifPresent(url -> {
                                markGone(url, now);
                                if (url.fate() instanceof Fetched && url.revisit() != null) {
                                    work.ledger().put(url.withRevisit(revisits.failed(url, true, now)));
                                }
                            }));
        }
        lostSites.clear();
    }

    /** The address no longer gives its page, if it ever had one. The text stays. */
    private void gone(CrawlUrl url, Dropped fate, boolean mayPass, long now) {
        markGone(url, now);
        drop(url, fate, mayPass, now);
    }

    private void markGone(CrawlUrl url, long now) {
        corpus.stored(url).ifPresent(page -> corpus.markGone(page, Instant.ofEpochMilli(now)));
    }

    private void drop(CrawlUrl url, Dropped fate, boolean mayPass, long now) {
        SiteAccount account = sites.edit(url.url().site());
        if (account.totals.pages() == 0
                && url.kind().route() != Route.LISTING
                && !fate.cause().equals("redirect")) {
            // So that status can say why a site has given nothing.
            account.contact = account.contact.troubled(fate.cause());
        }
        boolean promising = mayPass && (url.revisit() != null || account.totals.containingTarget() > 0);
        Revisit next = revisits.failed(url, promising, now);
        work.settle(url, fate, next == null ? null : next.withoutValidators());
    }

    private void observe(CrawlUrl url, Return brought) {
        teach(url, brought);
        sinceGain = brought.gain() > 0 ? 0 : sinceGain + 1;
    }

    private void teach(CrawlUrl url, Return brought) {
        if (url.kind().route() != Route.LISTING) {
            work.frontier().observe(url, brought);
            if (brought.content() == Return.Content.NONE && work.frontier().isInDoubt(url)) {
                skipNeighbours(url);
            }
        }
    }
}
