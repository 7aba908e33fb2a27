package org.langcrawl.engine.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.langcrawl.engine.politeness.PolitenessPolicy.MAX_REDIRECTS;

import com.google.common.collect.Lists;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.Cause;
import org.langcrawl.common.Reason;
import org.langcrawl.engine.corpus.Corpus;
import org.langcrawl.engine.fetch.FetchOutcome;
import org.langcrawl.engine.fetch.FetchOutcome.Result;
import org.langcrawl.engine.state.SiteEntry;
import org.langcrawl.engine.state.SiteRegistry;
import org.langcrawl.engine.state.TaskContext;
import org.langcrawl.frontier.CrawlUrl;
import org.langcrawl.frontier.CrawlUrl.Dropped;
import org.langcrawl.frontier.CrawlUrl.Fetched;
import org.langcrawl.frontier.LinkFeatures.Route;
import org.langcrawl.frontier.LinkFeatures.Source;
import org.langcrawl.frontier.Revisit;
import org.langcrawl.frontier.Reward;
import org.langcrawl.parse.Analysis;
import org.langcrawl.parse.Limit;
import org.langcrawl.parse.links.LanguageCue;
import org.langcrawl.parse.links.Outlink;
import org.langcrawl.parse.page.Exclusion;
import org.langcrawl.parse.page.Page;
import org.langcrawl.parse.rights.RobotsDirectives;
import org.langcrawl.store.Tables;
import org.langcrawl.url.LanguageHint;
import org.langcrawl.url.WebUrl;

/** Sets a URL's status once it is answered, teaches the frontier what it brought, and offers its outlinks. */
public final class UrlStatusUpdater {
    private static final int FAILED_VISITS_OF_A_GONE_PAGE = 3;

    private static final int COUNTER_LINE_CHARS = 60;
    private static final Pattern NUMBER = Pattern.compile("\\p{Nd}[\\p{Nd}.,:\\h]*+");
    private static final int MAX_SITEMAPS_IN_ROBOTS = 100;

    private final TaskContext context;
    private final SiteRegistry sites;
    private final UrlAdmission admission;
    private final Corpus corpus;
    private final RevisitScheduler revisits;
    private final OutlinkBuilder outlinks;
    private final RewardCalculator rewards;
    private final LanguageCookies languages;
    private final @Nullable CounterpartFinder counterparts;
    private final RelativeLinkTraps loops = new RelativeLinkTraps();
    private final RedirectChains chains = new RedirectChains();
    private final Set<String> lostSites = new LinkedHashSet<>();
    private long sinceGain;
    private long revisitedAt;

    public UrlStatusUpdater(
            TaskContext context,
            SiteRegistry sites,
            UrlAdmission admission,
            Corpus corpus,
            RevisitScheduler revisits,
            LanguageCookies languages,
            @Nullable CounterpartFinder counterparts) {
        this.counterparts = counterparts;
        this.languages = languages;
        this.context = context;
        this.sites = sites;
        this.admission = admission;
        this.corpus = corpus;
        this.revisits = revisits;
        outlinks = new OutlinkBuilder(context.profile());
        rewards = new RewardCalculator(context);
    }

    /** Requests since the last one that brought new target text. */
    public long sinceGain() {
        return sinceGain;
    }

    /** When a revisit was last answered. */
    public long revisitedAt() {
        return revisitedAt;
    }

    /** What to ask for in a site's turn: the next hop of a redirect, or else the frontier's choice. */
    CrawlUrl nextHopOr(CrawlUrl chosen) {
        return chains.next(chosen.url().site())
                .flatMap(context.rows()::url)
                .filter(hop -> hop.status() instanceof CrawlUrl.Queued && hop.attempts() == 0)
                .orElse(chosen);
    }

    public void update(CrawlUrl url, Result result, long now) {
        if (url.revisit() != null) {
            revisitedAt = now;
        }
        if (!(result instanceof FetchOutcome.Redirect)) {
            chains.end(url.url().site());
        }
        if (result instanceof FetchOutcome.Parsed read) {
            page(url, read, now);
            if (read.parsed().page().containsTarget() && context.settings().maxDepth() > 0) {
                admission.admit(List.of(OutlinkBuilder.defaultSitemap(url.url())));
            }
        } else if (result instanceof FetchOutcome.Sitemap sitemap) {
            sitemap(url, sitemap, now);
        } else if (result instanceof FetchOutcome.Redirect redirect) {
            redirect(url, redirect, now);
        } else if (result instanceof FetchOutcome.Unchanged unchanged && url.revisit() != null) {
            unchanged(url, url.revisit(), unchanged.directives(), now);
        } else if (OutlinkBuilder.isDefaultSitemap(url) && url.revisit() == null) {
            // That a guess was wrong is no error of the site's.
            context.setStatus(url, new Dropped(Reason.NO_SITEMAP, null), null);
        } else if (CounterpartFinder.isGuess(url) && url.revisit() == null) {
            context.counters().drop(Reason.NO_COUNTERPART);
            context.setStatus(url, new Dropped(Reason.NO_COUNTERPART, null), null);
        } else if (result instanceof FetchOutcome.HttpError error) {
            context.counters().error(error.cause());
            if (error.status() == 410) {
                corpus.change(url, page -> page.withheld(Exclusion.HTTP_410, true));
            }
            gone(url, new Dropped(error.cause(), null), error.status() != 410, now);
            observe(url, Reward.UNKNOWN);
        } else {
            Cause cause =
                    result instanceof FetchOutcome.Unusable unusable ? unusable.cause() : Reason.UNEXPECTED_ANSWER;
            context.counters().drop(cause);
            gone(url, new Dropped(cause, null), url.kind().route() == Route.LISTING, now);
            observe(url, Reward.EMPTY);
        }
        if (counterparts != null) {
            counterparts.answered(url, result instanceof FetchOutcome.Parsed read ? read.parsed() : null);
        }
        languages.learn(url, result, now).ifPresent(page -> chains.follow(chains.extend(url, false), page));
    }

    private boolean isCounterpart(CrawlUrl url, Page page) {
        return url.kind().route() == Route.COUNTERPART
                || (!page.lacksText()
                        && page.alternates().stream().anyMatch(alternate -> alternate.isIn(context.profile())));
    }

    private void page(CrawlUrl url, FetchOutcome.Parsed read, long now) {
        Analysis.Parsed parsed = read.parsed();
        Page page = parsed.page();
        Optional<Page> old = corpus.stored(url);

        if (page.needsScripts()
                && !parsed.noindex()
                && old.filter(Page::rendered).isPresent()) {
            // That it was not rendered this time does not show that its text is gone.
            context.setStatus(url, new Fetched(0), revisits.unchanged(requireNonNull(url.revisit()), now));
            return;
        } else if (old.isPresent() && !corpus.succeeds(page, old.get())) {
            corpus.markReplaced(old.get(), parsed, Instant.ofEpochMilli(now));
            context.counters().drop(Reason.REPLACED);
            gone(url, new Dropped(Reason.REPLACED, null), true, now);
            observe(url, Reward.UNKNOWN);
        } else if (parsed.noindex()) {
            noindex(url, rewards.ofNoindex(url, parsed), now);
        } else {
            page = corpus.store(url, parsed, old);
            double gain = Corpus.gain(page);
            observe(url, rewards.ofStored(url, parsed, page));
            // Of the pages without the target, seeds are watched for new links and counterparts for later opt-outs.
            boolean seed = url.discovery().referrer() == null
                    || url.kind().route() == Route.SEED
                    || old.filter(was -> !was.containsTarget() && was.source().equals(Page.CRAWLED))
                            .isPresent();
            Revisit next = null;
            if (seed || page.containsTarget() || isCounterpart(url, page)) {
                boolean valued = seed
                        || (page.duplicateOf() == null
                                && !page.autoTranslated()
                                && !page.qualityFlags().contains(Exclusion.SPUN)
                                && !page.qualityFlags().contains(Exclusion.ERROR_PAGE));
                next = revisits.after(
                        url, read.validators(), digest(parsed.page()), digest(parsed.links()), valued, now);
                // A 304 could not show that an opt-out was lifted, nor name the feeds that this run leaves alone.
                next = page.ownOptOuts().isEmpty()
                                && !page.needsScripts()
                                && !page.tdmUnreserved()
                                && !keepsFeedsForLater(url, parsed)
                        ? next
                        : next.withoutValidators();
            }
            context.setStatus(url, new Fetched(gain), next);
            if (page.containsTarget()) {
                confirmSite(url, old);
            }
        }
        if (url.revisit() == null || url.revisit().links() != digest(parsed.links())) {
            admission.admitPrefetched(outlinks.links(url, page, links(url, parsed, page), source(url, page)));
        }
        if (context.revisits() && page.containsTarget()) {
            admission.admit(outlinks.sitemaps(url.url(), parsed.feeds(), 0));
        }
    }

    /** A site's first pages are enough, since the others name the same feed. */
    private boolean keepsFeedsForLater(CrawlUrl url, Analysis.Parsed parsed) {
        return !context.revisits()
                && !parsed.feeds().isEmpty()
                && (url.discovery().depth() == 0
                        || sites.edit(url.url().site()).totals.containingTarget() == 1);
    }

    private void unchanged(CrawlUrl url, Revisit last, RobotsDirectives directives, long now) {
        if (directives.noindex()) {
            noindex(url, Reward.EMPTY, now);
            return;
        }
        Optional<Page> old = corpus.stored(url);
        corpus.change(
                url,
                page -> page.liveAt(Instant.ofEpochMilli(now))
                        .withOptOuts(
                                Stream.concat(page.ownOptOuts().stream(), directives.optOuts().stream())
                                        .distinct()
                                        .toList(),
                                page.optOuts()));
        Revisit next = revisits.unchanged(last, now);
        context.setStatus(url, new Fetched(0), directives.optOuts().isEmpty() ? next : next.withoutValidators());
        if (old.isPresent()) {
            confirmSite(url, old);
        }
    }

    private void confirmSite(CrawlUrl url, Optional<Page> old) {
        SiteEntry entry = sites.edit(url.url().site());
        sites.confirm(entry);
        revisits.scheduleRobotsRefresh(url.url());
        if (old.map(Page::goneAt).isPresent()) {
            revisits.returned(entry.site);
        }
    }

    private void noindex(CrawlUrl url, Reward reward, long now) {
        context.counters().drop(Reason.NOINDEX);
        corpus.change(url, page -> page.withheld(Exclusion.NOINDEX, true));
        drop(url, new Dropped(Reason.NOINDEX, null), false, now);
        observe(url, reward);
    }

    /** Numbers are left out, and so are short lines that have one: view counters and "5 minutes ago" are no change. */
    public static long digest(Page page) {
        Hasher hasher = Hashing.farmHashFingerprint64().newHasher();
        for (String line : page.allBlocks()) {
            String wording = withoutNumbers(line);
            if (line.length() > COUNTER_LINE_CHARS || wording.length() == line.length()) {
                hasher.putString(wording + "\n", UTF_8);
            }
        }
        return hasher.hash().asLong();
    }

    /** The pattern is slow to look for, so it is tried only at digits. */
    private static String withoutNumbers(String line) {
        StringBuilder wording = new StringBuilder();
        int from = 0;
        for (int i = 0; i < line.length(); i = Math.max(i + 1, from)) {
            char c = line.charAt(i);
            if (c < 0x80 ? (char) (c - '0') < 10 : Character.isDigit(line.codePointAt(i))) {
                Matcher number = NUMBER.matcher(line).region(i, line.length());
                wording.append(line.substring(from, i));
                from = number.lookingAt() ? number.end() : i;
            }
        }
        return from == 0 ? line : wording.append(line.substring(from)).toString();
    }

    private static int digest(List<Outlink> links) {
        return new HashSet<>(Lists.transform(links, Outlink::url)).hashCode();
    }

    /** The links to follow, with the address that the page gives as its own. */
    private List<Outlink> links(CrawlUrl url, Analysis.Parsed parsed, Page page) {
        if (page.qualityFlags().contains(Exclusion.ERROR_PAGE) || loops.repeatsAPageAbove(url.url(), parsed)) {
            // Relative links on a page that answers any address lead on for ever.
            String folder = RelativeLinkTraps.folder(url.url());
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
                        Stream.of(new Outlink(
                                canonical, "", LanguageCue.UNKNOWN, LanguageCue.UNKNOWN, LanguageHint.NONE, true)))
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
                        && context.frontier().hasYielded(url.url().site())
                ? Source.MIXED
                : Source.NEAR;
    }

    private void sitemap(CrawlUrl url, FetchOutcome.Sitemap sitemap, long now) {
        observe(url, Reward.EMPTY);
        if (url.kind().route() == Route.SEED) {
            // The folder that a feed is in says nothing of where its pages are.
            sites.edit(url.url().site()).seedPaths.add("");
        }
        if (sitemap.pages().size() + sitemap.sitemaps().size() == FetchOutcome.Sitemap.MAX_URLS) {
            context.counters().limitReached(Limit.SITEMAP);
        }
        long digest = Objects.hash(sitemap.pages(), sitemap.sitemaps());
        context.setStatus(url, new Fetched(0), revisits.after(url, sitemap.validators(), digest, 0, true, now));
        if (url.revisit() != null && url.revisit().digest() == digest) {
            return;
        }
        admission.admit(
                outlinks.listed(url, sitemap.pages(), sites.edit(url.url().site())));
        if (url.redirects() < MAX_REDIRECTS) {
            admission.admit(outlinks.sitemaps(url.url(), sitemap.sitemaps(), url.redirects() + 1));
        }
    }

    public void sitemaps(WebUrl robots, List<String> sitemaps) {
        // With no depth there is nothing to use them for, and they would only be counted as held.
        if (context.settings().maxDepth() > 0) {
            List<WebUrl> urls = sitemaps.stream()
                    .limit(MAX_SITEMAPS_IN_ROBOTS)
                    .map(robots::resolve)
                    .flatMap(Optional::stream)
                    .toList();
            admission.admit(outlinks.sitemaps(robots, urls, 0));
        }
    }

    private void redirect(CrawlUrl url, FetchOutcome.Redirect redirect, long now) {
        WebUrl target = redirect.target();
        RedirectChains.Chain chain = chains.extend(url, redirect.newCookies());
        boolean comesBack = target.written().equals(url.url().written())
                || (!target.key().equals(url.url().key()) && chain.keys.contains(target.key()));
        // With a cookie that it lacked before, or after a wait, the same request may get another answer.
        boolean loops = comesBack && !chain.newCookies && redirect.retryAfterMillis() == 0;
        chain.newCookies &= !comesBack;
        if (url.redirects() >= MAX_REDIRECTS || chain.keys.size() > MAX_REDIRECTS || loops) {
            context.counters().drop(Reason.TOO_MANY_REDIRECTS);
            gone(url, new Dropped(Reason.TOO_MANY_REDIRECTS, target.toString()), true, now);
            observe(url, Reward.EMPTY);
        } else if (target.key().equals(url.url().key())) {
            respell(url, target);
            chains.follow(chain, target);
        } else {
            admission.admit(List.of(outlinks.redirect(url, target)));
            // The page will cost two requests, so this one is worth half of what the next promises.
            double promise = context.rows()
                    .url(target)
                    .filter(next -> next.status() instanceof CrawlUrl.Queued
                            && target.site().equals(url.url().site()))
                    .map(next -> context.frontier().estimate(next).queue())
                    .orElse(0.0);
            context.counters().drop(Reason.REDIRECT);
            gone(url, new Dropped(Reason.REDIRECT, target.toString()), !redirect.permanent(), now);
            if (!comesBack) {
                // A temporary redirect may be an outage.
                boolean empty = promise == 0
                        && redirect.permanent()
                        && target.site().equals(url.url().site());
                updateYield(url, new Reward(0, promise / 2, empty ? Reward.Content.NONE : Reward.Content.UNKNOWN));
            }
            sinceGain++;
            if (target.site().equals(url.url().site())
                    && (comesBack || redirect.newCookies() || !redirect.permanent())) {
                followCookieRedirect(chain, url, target);
            }
        }
    }

    /** Follows a redirect that may be on the way to a cookie, or back from one. */
    private void followCookieRedirect(RedirectChains.Chain chain, CrawlUrl from, WebUrl target) {
        redirected(target).ifPresent(known -> askAgain(known.afterRedirects(from.redirects() + 1)));
        chains.follow(chain, target);
        // Some gates send everyone to the front page. The failed attempt keeps this from happening twice.
        if (chain.newCookies && chain.keys.size() > 1 && chain.first.attempts() == 0) {
            redirected(chain.first.url()).ifPresent(first -> askAgain(first.withFailedAttempt()));
        }
    }

    private Optional<CrawlUrl> redirected(WebUrl url) {
        return context.rows()
                .url(url)
                .filter(known -> known.status() instanceof Dropped dropped
                        && dropped.cause().equals(Reason.REDIRECT));
    }

    private void askAgain(CrawlUrl url) {
        context.counters().undoDrop(Reason.REDIRECT);
        admission.queueOrHold(url, admission.holdCause(url));
    }

    /** Asks for the same page next under another spelling. */
    public void respell(CrawlUrl url, WebUrl spelling) {
        CrawlUrl next = url.withSpelling(spelling).afterRedirects(url.redirects() + 1);
        context.frontier().replace(next);
        context.rows().put(next);
    }

    /** Sends a URL to the back of its work queue. */
    public void requeue(CrawlUrl url) {
        context.frontier().remove(url);
        context.rows().put(context.frontier().add(url));
    }

    /** Has the next request go further down the queue, so that a run of bad pages is not taken for the whole section. */
    public void skipNeighbours(CrawlUrl url) {
        context.frontier().neighbours(url).forEach(this::requeue);
    }

    /** Has a failed URL wait for its site's other work. Only a {@code telling} failure counts against its section. */
    public void defer(CrawlUrl url, boolean telling) {
        if (telling) {
            updateYield(url, Reward.UNKNOWN);
        }
        context.frontier().remove(url);
        context.rows().put(context.frontier().defer(url));
    }

    /** Ends a visit whose every attempt failed. One such visit does not show that a page is gone. */
    public void giveUp(CrawlUrl url, Cause cause, long now) {
        if (url.revisit() != null && url.revisit().failures() + 1 >= FAILED_VISITS_OF_A_GONE_PAGE) {
            gone(url, new Dropped(cause, null), true, now);
        } else {
            drop(url, new Dropped(cause, null), true, now);
        }
        // A failure says nothing of what the section holds.
        sinceGain++;
    }

    /** A firewall may guard one section alone, so the frontier tries the others next. */
    public void botChallenge(CrawlUrl url, long now) {
        updateYield(url, Reward.EMPTY);
        giveUp(url, Reason.BOT_CHALLENGE, now);
    }

    /** robots.txt forbids the URL. Its stored page, if any, was withheld when that file was read. */
    void forbidden(CrawlUrl url, long now) {
        if (url.revisit() == null || url.revisit().failures() == 0) {
            context.counters().drop(Reason.ROBOTS_TXT);
        }
        drop(url, new Dropped(Reason.ROBOTS_TXT, null), true, now);
    }

    /** The URL stood for its site's files, which are now fresh. */
    void robotsRefreshed(CrawlUrl url) {
        context.setStatus(url, new Fetched(0), revisits.nextRobotsRefresh());
    }

    /** The site has been silent for so long that none of its pages can be asked for. */
    public void siteLost(String site) {
        lostSites.add(site);
    }

    public void siteBack(SiteEntry entry) {
        lostSites.remove(entry.site);
        revisits.returned(entry.site);
    }

    /** Call between events. */
    public void markLostSites(long now) {
        for (String site : List.copyOf(lostSites)) {
            context.rows()
                    .scanAndCommit(
                            Tables.PAGES,
                            site,
                            page -> context.rows().url(Corpus.url(page)).ifPresent(url -> {
                                markGone(url, now);
                                if (url.status() instanceof Fetched && url.revisit() != null) {
                                    context.rows().put(url.withRevisit(revisits.failed(url, true, now)));
                                }
                            }));
        }
        lostSites.clear();
    }

    /** The address no longer gives its page, if it ever had one. The text stays. */
    private void gone(CrawlUrl url, Dropped status, boolean mayPass, long now) {
        markGone(url, now);
        drop(url, status, mayPass, now);
    }

    private void markGone(CrawlUrl url, long now) {
        corpus.stored(url).ifPresent(page -> corpus.markGone(page, Instant.ofEpochMilli(now)));
    }

    private void drop(CrawlUrl url, Dropped status, boolean mayPass, long now) {
        SiteEntry entry = sites.edit(url.url().site());
        if (entry.totals.pages() == 0
                && url.kind().route() != Route.LISTING
                && !status.cause().equals(Reason.REDIRECT)) {
            // So that status can say why a site has given nothing.
            entry.connectivity = entry.connectivity.withProblem(status.cause());
        }
        boolean promising = mayPass && (url.revisit() != null || entry.totals.containingTarget() > 0);
        Revisit next = revisits.failed(url, promising, now);
        context.setStatus(url, status, next == null ? null : next.withoutValidators());
    }

    private void observe(CrawlUrl url, Reward reward) {
        updateYield(url, reward);
        sinceGain = reward.gain() > 0 ? 0 : sinceGain + (url.kind().route() == Route.COUNTERPART ? 0 : 1);
    }

    private void updateYield(CrawlUrl url, Reward reward) {
        // A counterpart brings no target text, and that says nothing of its site.
        if (url.kind().route() != Route.LISTING && url.kind().route() != Route.COUNTERPART) {
            context.frontier().observe(url, reward);
            if (reward.content() == Reward.Content.NONE && context.frontier().isTurningEmpty(url)) {
                skipNeighbours(url);
            }
        }
    }
}
