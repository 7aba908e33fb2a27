package org.langcrawl.control.dashboard;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.common.collect.Lists;
import com.google.common.collect.MinMaxPriorityQueue;
import com.google.common.collect.Sets;
import com.ibm.icu.text.Normalizer2;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.BadInputException;
import org.langcrawl.control.edit.CrawlControls;
import org.langcrawl.control.edit.History;
import org.langcrawl.control.folder.Maintenance;
import org.langcrawl.report.DisplayNames;
import org.langcrawl.report.LanguageChoice;
import org.langcrawl.report.Progress;
import org.langcrawl.report.SiteFinding;
import org.langcrawl.report.statistics.Verdict;
import org.langcrawl.report.translation.TranslationRanking;
import org.langcrawl.report.translation.TranslationScore;
import org.langcrawl.report.translation.TranslationScorer;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;
import org.langcrawl.store.decisions.SiteHistory;
import org.langcrawl.store.records.Site;
import org.langcrawl.store.records.SiteState;
import org.langcrawl.store.records.SiteState.UserDecisions;
import org.langcrawl.store.records.SiteSum;
import org.langcrawl.store.records.TaskCommand;
import org.langcrawl.store.records.TaskCommand.Action;
import org.langcrawl.url.WebUrl;

/** What the page can ask about sites. */
record SiteApi(Maintenance crawl, LanguageChoice choice) {
    private static final int SITES = 1000;
    private static final Pattern MARKS = Pattern.compile("\\p{M}+");

    /** What a click can undo. */
    private static final Set<Action> ACTIONS = Sets.immutableEnumSet(
            Action.PARK,
            Action.REVIVE,
            Action.DEEPEN,
            Action.HUMAN,
            Action.TRANSLATED,
            Action.MISDETECTED,
            Action.UNDO,
            Action.RESET);

    record ShownSite(
            @JsonUnwrapped Site site, String name, @Nullable String countryName, Verdict verdict) {
        static ShownSite of(Site site) {
            return new ShownSite(
                    site,
                    DisplayNames.site(site.site()),
                    site.country() == null ? null : DisplayNames.country(site.country()),
                    Verdict.of(site));
        }
    }

    /** The richest of the {@code matching} sites. */
    record Sites(long matching, List<ShownSite> sites) {}

    /** {@code decided} is whether a reset would change anything. */
    record Detail(
            ShownSite site,
            String address,
            SiteSample sample,
            List<SiteFinding> findings,
            List<DashboardApi.Decision> history,
            boolean decided) {}

    record Ranked(
            String site,
            String name,
            long pagesInTarget,
            @JsonUnwrapped TranslationScore score) {}

    record Ranking(String summary, List<Ranked> sites, long unread) {}

    Sites sites(String find, String show) {
        Store store = crawl.store();
        Predicate<Site> shown = switch (show) {
            case "", "all" -> site -> true;
            case "target" -> site -> site.pagesContainingTarget() > 0 && !site.misdetected();
            case "parked" -> site -> site.state() == Site.State.PARKED;
            default -> site -> Verdict.of(site).toString().equals(show);
        };
        String typed = plain(find.strip());
        // A pasted URL means its site.
        String meant = typed.contains(".") ? WebUrl.siteOf(find.strip()).orElse(typed) : typed;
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
                String name = site.site();
                if (shown.test(site)
                        && (name.contains(typed)
                                || name.contains(meant)
                                || inUnicode(name).contains(typed))) {
                    matching[0]++;
                    richest.add(site);
                }
            });
        }
        return new Sites(
                matching[0],
                richest.stream().sorted(richest.comparator()).map(ShownSite::of).toList());
    }

    private static String inUnicode(String site) {
        return site.contains("xn--") ? plain(DisplayNames.site(site)) : site;
    }

    /** Without the case and the marks that a searcher may not type. */
    private static String plain(String text) {
        return MARKS.matcher(Normalizer2.getNFDInstance().normalize(text.toLowerCase(Locale.ROOT)))
                .replaceAll("");
    }

    Detail site(String name) {
        Store store = crawl.store();
        Site site = known(name);
        Optional<SiteState> state = store.get(Tables.SITE_STATES, name);
        return new Detail(
                ShownSite.of(site),
                state.map(known -> known.connectivity().origin()).orElse("https://" + name),
                SiteSample.of(store, site, choice.language()),
                SiteFinding.of(store, site, crawl.folder().quoted()),
                Lists.transform(History.of(SiteHistory.of(store, name)), DashboardApi.Decision::of),
                state.filter(known -> !known.decisions().equals(UserDecisions.NONE))
                        .isPresent());
    }

    TranslationScore likelihood(String name) {
        return TranslationScorer.scoreOne(choice.view(crawl.store()), choice.language(), known(name));
    }

    Ranking ranking() {
        TranslationRanking ranking = TranslationRanking.of(crawl.store(), choice);
        return new Ranking(
                ranking.scorer().summary(),
                ranking.sites().stream()
                        .map(entry -> new Ranked(
                                entry.site().site(),
                                DisplayNames.site(entry.site().site()),
                                entry.site().pagesInTarget(),
                                entry.score()))
                        .toList(),
                ranking.unread());
    }

    DashboardApi.Message decide(String site, String action) throws IOException {
        Action chosen = ACTIONS.stream()
                .filter(one -> one.name().equalsIgnoreCase(action))
                .findAny()
                .orElseThrow(() -> new BadInputException(
                        "The action must be park, revive, deepen, human, translated, misdetected, undo or reset."));
        return new DashboardApi.Message(new CrawlControls(crawl)
                .decide(new TaskCommand.SiteDecision(known(site).site(), chosen, null)));
    }

    private Site known(String site) {
        return Optional.of(site)
                .filter(name -> !name.isEmpty())
                .flatMap(name -> choice.view(crawl.store()).get(Tables.SITES, name))
                .orElseThrow(() -> new BadInputException("The crawl has not yet visited the site \"" + site + "\"."));
    }
}
