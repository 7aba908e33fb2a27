package org.langcrawl.control.edit;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.Cause;
import org.langcrawl.common.Reason;
import org.langcrawl.control.CrawlListener;
import org.langcrawl.control.folder.CrawlFolder;
import org.langcrawl.control.folder.Maintenance;
import org.langcrawl.control.folder.StorePlacement;
import org.langcrawl.engine.settings.CrawlOption;
import org.langcrawl.engine.settings.CrawlOptions;
import org.langcrawl.engine.settings.CrawlSettings;
import org.langcrawl.engine.settings.SettingsResolver;
import org.langcrawl.frontier.CrawlUrl;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.report.CauseAdvice;
import org.langcrawl.seeds.SeedList;
import org.langcrawl.seeds.donation.DonationDiff;
import org.langcrawl.seeds.donation.Seed;
import org.langcrawl.seeds.donation.SeedInjector;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.Site;
import org.langcrawl.url.WebUrl;
import org.langcrawl.url.filter.UrlRules;

/** Adds seeds to a crawl, running or not. */
public record SeedAdder(CrawlFolder folder, boolean joins, CrawlListener listener) {
    public List<AddedSeed> add(List<SeedList> lists) throws IOException {
        try (Store store = Maintenance.openToChange(folder, joins, listener)) {
            Maintenance crawl = new Maintenance(folder, folder.settings(), store, listener);
            return add(crawl, SeedList.join(lists));
        }
    }

    /** Has the crawl take the seeds up, and reads back what it made of each. */
    static List<AddedSeed> add(Maintenance crawl, SeedList list) throws IOException {
        Set<String> keys = list.seeds().stream().map(seed -> seed.url().key()).collect(Collectors.toSet());
        Map<String, CrawlUrl> before = crawl.store().get(Tables.URLS, keys);
        boolean handled = keys.isEmpty() || crawl.await(list.sendTo(crawl.store()));
        Map<String, CrawlUrl> after = crawl.store().get(Tables.URLS, keys);
        Map<String, Site> sites = crawl.store()
                .get(
                        Tables.SITES,
                        list.seeds().stream().map(seed -> seed.url().site()).collect(Collectors.toSet()));
        List<AddedSeed> results = new ArrayList<>();
        for (CrawlUrl seed : list.seeds()) {
            WebUrl url = seed.url();
            if (!keys.remove(url.key())) {
                results.add(new AddedSeed(url.toString(), AddedSeed.Outcome.KNOWN, "it is in the list twice"));
            } else if (!handled) {
                results.add(new AddedSeed(url.toString(), AddedSeed.Outcome.WAITING, ""));
            } else {
                results.add(result(url, before.get(url.key()), after.get(url.key()), sites.get(url.site())));
            }
        }
        list.refused()
                .forEach(refusal ->
                        results.add(new AddedSeed(refusal.text(), AddedSeed.Outcome.REFUSED, refusal.reason())));
        return results;
    }

    private static AddedSeed result(
            WebUrl url, @Nullable CrawlUrl before, @Nullable CrawlUrl after, @Nullable Site site) {
        if (after == null) {
            return new AddedSeed(
                    url.toString(),
                    AddedSeed.Outcome.REFUSED,
                    UrlRules.refusal(url)
                            .map(SeedAdder::words)
                            .orElse("one of the crawl's URL filters refuses or rewrites it"));
        } else if (after.status() instanceof CrawlUrl.Held held && !held.cause().equals(Reason.IMPORTED)) {
            return new AddedSeed(url.toString(), AddedSeed.Outcome.REFUSED, words(held.cause()));
        }
        String parked = site != null && site.setApart() && site.stateReason() != null
                ? "its site is parked: " + words(Cause.parse(site.stateReason()))
                : "";
        if (before == null || before.status() instanceof CrawlUrl.Held) {
            return new AddedSeed(url.toString(), AddedSeed.Outcome.ADDED, parked);
        }
        String state = before.status() instanceof CrawlUrl.Queued
                ? "it is queued"
                : before.status() instanceof CrawlUrl.Dropped
                        ? "it gave no page, and is tried again"
                        : "it has been fetched";
        return new AddedSeed(url.toString(), AddedSeed.Outcome.KNOWN, parked.isEmpty() ? state : parked);
    }

    private static String words(Cause cause) {
        return CauseAdvice.advice(cause).orElse(cause.code());
    }

    /** Makes the crawl if there is none. With {@code replace}, each list takes the place of its donor's last one. */
    public List<DonationDiff> addDonated(Map<String, List<Seed>> byDonor, boolean replace, LanguageProfile target)
            throws IOException {
        if (folder.savedSettings().isEmpty()) {
            CrawlSettings settings =
                    SettingsResolver.resolve(CrawlOptions.NONE.with(CrawlOption.LANG, target.id()), Optional.empty());
            StorePlacement.createStore(folder, settings, false);
            folder.save(settings);
        }
        try (Store store = Maintenance.openToChange(folder, joins, listener)) {
            List<DonationDiff> diffs = new ArrayList<>();
            boolean sent = false;
            for (Map.Entry<String, List<Seed>> list : byDonor.entrySet()) {
                SeedInjector injector = new SeedInjector(list.getKey(), list.getValue(), replace, store);
                sent |= injector.send(store);
                diffs.add(injector.diff());
            }
            if (sent) {
                new Maintenance(folder, folder.settings(), store, listener).runUnlessRunning();
            }
            return diffs;
        }
    }
}
