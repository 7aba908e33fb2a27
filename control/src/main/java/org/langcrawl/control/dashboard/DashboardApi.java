package org.langcrawl.control.dashboard;

import org.langcrawl.control.edit.AddedSeed;
import org.langcrawl.control.edit.CrawlControls;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.common.collect.MinMaxPriorityQueue;
import com.google.common.io.ByteStreams;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.langcrawl.common.BadInputException;
import org.langcrawl.report.CrawlStatus;
import org.langcrawl.report.LanguageChoice;
import org.langcrawl.report.MetricsInterval;
import org.langcrawl.report.Progress;
import org.langcrawl.report.statistics.Verdict;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.Site;
import org.langcrawl.store.records.SiteSum;
import org.langcrawl.store.records.TaskCommand;
import org.langcrawl.store.records.TaskCommand.Action;
import org.langcrawl.url.WebUrl;

/** What the dashboard's page can ask. */
record DashboardApi(Store store, LanguageChoice choice, CrawlControls controls) {
    private static final int STRETCHES = 120;
    private static final int SITES = 1000;
    private static final int MAX_SEED_BYTES = 2_000_000;

    /** What a click can undo. */
    private static final Set<Action> ACTIONS =
            Set.of(Action.PARK, Action.REVIVE, Action.HUMAN, Action.TRANSLATED, Action.MISDETECTED);

    record Message(String message) {}

    record Status(Instant at, CrawlStatus crawl, List<MetricsInterval> history) {}

    record SiteWithVerdict(@JsonUnwrapped Site site, Verdict verdict) {
        static SiteWithVerdict of(Site site) {
            return new SiteWithVerdict(site, Verdict.of(site));
        }
    }

    /** The richest of the {@code matching} sites. */
    record Sites(long matching, List<SiteWithVerdict> sites) {}

    record Detail(SiteWithVerdict site, SiteSample sample) {}

    Status status() throws IOException {
        return new Status(
                Instant.now(),
                CrawlStatus.of(choice.view(store), choice.language().id(), controls.running()),
                MetricsInterval.all(store, STRETCHES));
    }

    Sites sites(String find, String show) {
        Predicate<Site> shown = switch (show) {
            case "", "all" -> site -> true;
            case "target" -> site -> site.pagesContainingTarget() > 0;
            case "parked" -> site -> site.state() == Site.State.PARKED;
            default -> site -> Verdict.of(site).toString().equals(show);
        };
        String typed = find.strip().toLowerCase(Locale.ROOT);
        // A pasted URL, or a name in another script, means its site.
        String meant = typed.contains(".") ? WebUrl.siteOf(typed).orElse(typed) : typed;
        MinMaxPriorityQueue<Site> richest = MinMaxPriorityQueue.orderedBy(Comparator.comparingLong(Site::targetBytes)
                        .thenComparingLong(Site::pages)
                        .reversed()
                        .thenComparing(Site::site))
                .maximumSize(SITES)
                .create();
        long[] matching = {0};
        Map<String, Long> kinds = new HashMap<>(Progress.of(store).causes(SiteSum.KIND));
        // Sites of one kind are all shown, or none. For one of several languages, any with the target may be.
        Predicate<Site> likely = choice.isPart() ? site -> site.pagesContainingTarget() > 0 : shown;
        kinds.keySet()
                .removeIf(kind ->
                        store.first(Tables.SITES, List.of(kind), 1).stream().noneMatch(likely));
        if (typed.isEmpty() && !choice.isPart()) {
            richest.addAll(store.first(Tables.SITES, kinds.keySet(), SITES));
            kinds.values().forEach(count -> matching[0] += count);
        } else {
            choice.selection(store).scan(Tables.SITES, kinds.keySet(), site -> {
                if (shown.test(site)
                        && (site.site().contains(typed) || site.site().contains(meant))) {
                    matching[0]++;
                    richest.add(site);
                }
            });
        }
        return new Sites(
                matching[0],
                richest.stream()
                        .sorted(richest.comparator())
                        .map(SiteWithVerdict::of)
                        .toList());
    }

    Detail site(String name) {
        Site site = known(name);
        return new Detail(SiteWithVerdict.of(site), SiteSample.of(store, site, choice.language()));
    }

    TextSearch search(String text) {
        return new TextSearch(choice.selection(store), text);
    }

    Message decide(String site, String action) throws IOException {
        Action chosen = ACTIONS.stream()
                .filter(one -> one.name().equalsIgnoreCase(action))
                .findAny()
                .orElseThrow(() ->
                        new BadInputException("The action must be park, revive, human, translated or misdetected."));
        return new Message(
                controls.decide(new TaskCommand.SiteDecision(known(site).site(), chosen, null)));
    }

    Message addSeeds(InputStream body) throws IOException {
        byte[] text = body.readNBytes(MAX_SEED_BYTES + 1);
        if (text.length > MAX_SEED_BYTES) {
            // A browser that is cut off while sending shows no answer.
            ByteStreams.exhaust(body);
            throw new BadInputException(
                    "That is over 2 MB of seeds. Add them from a file, with `langcrawl seeds add`.");
        }
        return new Message(AddedSeed.summary(controls.addSeeds(new String(text, UTF_8)), ""));
    }

    private Site known(String site) {
        return Optional.of(site)
                .filter(name -> !name.isEmpty())
                .flatMap(name -> choice.view(store).get(Tables.SITES, name))
                .orElseThrow(() -> new BadInputException("The crawl has not met the site \"" + site + "\"."));
    }
}
