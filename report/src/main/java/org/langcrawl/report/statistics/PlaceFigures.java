package org.langcrawl.report.statistics;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.report.DisplayNames;
import org.langcrawl.report.statistics.SiteSums.Sum;
import org.langcrawl.store.records.Site;

/** Where sites are hosted, in several views. A site whose country is unknown is counted under null. */
public record PlaceFigures(
        List<String> homeCountries,
        List<View> views,
        List<Country> countries,
        long sitesWithSeveralAddresses,
        List<Addresses> severalAddresses) {
    private static final int LISTED = 1000;

    /** {@code step} is its place in the funnel, or null for a view outside it. */
    public record View(
            String view,
            @Nullable Integer step,
            String description,
            long sites,
            long atHome,
            long abroad,
            long unknown,
            long pagesInTarget) {}

    public record Country(
            String view,
            @Nullable String country,
            String name,
            long sites,
            long pages,
            long pagesInTarget,
            long targetBytes,
            long corpusPages) {}

    public record Addresses(String site, @Nullable String country, int addresses, String ips, long pagesInTarget) {}

    private record LocatedSite(Sum sum, @Nullable String country) {
        Site site() {
            return sum.record;
        }
    }

    static PlaceFigures of(List<Sum> sites, LanguageProfile target) {
        Views views = new Views(target);
        String language = target.name();
        List<LocatedSite> all = sites.stream()
                .map(sum -> new LocatedSite(sum, sum.record.country()))
                .toList();
        List<LocatedSite> containing = only(all, placed -> placed.sum.containingTarget > 0);
        List<LocatedSite> withPage = only(all, placed -> placed.sum.inTarget > 0);
        HomeDomains domains = new HomeDomains(target);
        Predicate<LocatedSite> plausible = placed -> Verdict.of(placed.site()) == Verdict.RULED_HUMAN
                || !(views.isAbroad(placed) && placed.site().urlLanguageCode());
        // From the third step again: a site that is now at home is no longer a foreign edition.
        List<LocatedSite> rehomed = withPage.stream()
                .map(placed -> new LocatedSite(
                        placed.sum, domains.country(placed.site()).orElse(placed.country)))
                .filter(plausible)
                .toList();
        views.add("all", 1, "All sites", all);
        views.add("with_sentence", 2, "With a sentence in " + language, containing);
        views.add("with_page", 3, "With a page in " + language, withPage);
        views.add(
                "without_foreign_editions",
                4,
                "Step 3 without sites abroad that have the language’s code in their URLs, unless ruled human",
                only(withPage, plausible));
        views.add("home_domains_at_home", 5, "Step 4 with home-country domains counted as home", rehomed);
        views.add(
                "without_translated",
                6,
                "What steps 1 to 5 leave, without machine-translated sites (steps 4 to 6 keep those ruled human)",
                only(rehomed, placed -> !placed.site().autoTranslated()));
        views.addShares("", "At least ", containing);
        List<LocatedSite> homeDomains =
                only(containing, placed -> domains.country(placed.site()).isPresent());
        views.add("home_domains", null, "Home-country domains with a sentence in " + language, homeDomains);
        views.addShares("home_domains_", "Home-country domains, at least ", homeDomains);
        List<Addresses> several = sites.stream()
                .filter(sum -> sum.record.ips().size() > 1)
                .map(sum -> new Addresses(
                        sum.record.site(),
                        sum.record.country(),
                        sum.record.ips().size(),
                        String.join(" ", sum.record.ips()),
                        sum.inTarget))
                .sorted(Comparator.comparingInt(Addresses::addresses).reversed())
                .toList();
        return new PlaceFigures(
                List.copyOf(target.homeCountries()),
                views.views,
                views.countries,
                several.size(),
                several.stream().limit(LISTED).toList());
    }

    private static List<LocatedSite> only(List<LocatedSite> sites, Predicate<LocatedSite> wanted) {
        return sites.stream().filter(wanted).toList();
    }

    private static final class Views {
        final List<View> views = new ArrayList<>();
        final List<Country> countries = new ArrayList<>();
        private final LanguageProfile target;

        Views(LanguageProfile target) {
            this.target = target;
        }

        boolean isAbroad(LocatedSite placed) {
            return placed.country != null && !target.homeCountries().contains(placed.country);
        }

        void addShares(String prefix, String description, List<LocatedSite> sites) {
            for (int percent : List.of(1, 5)) {
                add(
                        prefix + "share_" + percent,
                        null,
                        description + percent + "% " + target.name(),
                        only(sites, placed -> placed.sum.targetShare() >= percent / 100.0));
            }
        }

        void add(String view, @Nullable Integer step, String description, List<LocatedSite> sites) {
            long unknown = only(sites, placed -> placed.country == null).size();
            long abroad = only(sites, this::isAbroad).size();
            views.add(new View(
                    view,
                    step,
                    description,
                    sites.size(),
                    sites.size() - abroad - unknown,
                    abroad,
                    unknown,
                    sites.stream().mapToLong(placed -> placed.sum.inTarget).sum()));
            sites.stream()
                    .collect(Collectors.groupingBy(
                            placed -> Optional.ofNullable(placed.country),
                            Collectors.mapping(LocatedSite::sum, Collectors.toList())))
                    .entrySet()
                    .stream()
                    .map(group -> country(view, group.getKey().orElse(null), Totals.of(group.getValue())))
                    .sorted(Comparator.comparingLong(Country::sites).reversed().thenComparing(Country::name))
                    .forEach(countries::add);
        }

        private static Country country(String view, @Nullable String code, Totals sum) {
            return new Country(
                    view,
                    code,
                    DisplayNames.country(code),
                    sum.sites(),
                    sum.pages(),
                    sum.pagesInTarget(),
                    sum.targetBytes(),
                    sum.pagesInCorpus());
        }
    }
}
