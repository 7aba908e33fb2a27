package org.langcrawl.report.statistics;

import com.google.common.base.Splitter;
import com.google.common.net.InternetDomainName;
import com.ibm.icu.util.ULocale;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.langcrawl.common.RuleTables;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.store.records.Site;

/** Tells which of the target's home countries a site's domain points to. */
final class HomeDomains {
    private final LanguageProfile target;

    /** Domains that are sold for their look, such as .io. */
    private final List<String> vanity = listed("vanity");

    /** Those that are also their own country's usual domain, such as .to. */
    private final List<String> vanityAbroad = listed("vanity-abroad");

    HomeDomains(LanguageProfile target) {
        this.target = target;
    }

    /** A language's own domain, such as .cymru, leads to the home country that hosts the site, or else to the main one. */
    Optional<String> country(Site site) {
        String tld = site.tld();
        String named = tld.equals("uk") ? "GB" : tld.toUpperCase(Locale.ROOT);
        return target.find(language ->
                        language.isHomeDomain(tld) && !isForTheLook(site, named.equals(mainCountry(language))))
                .flatMap(language -> Stream.concat(
                                Stream.of(named, String.valueOf(site.country()), mainCountry(language)),
                                language.homeCountries().stream())
                        .filter(language.homeCountries()::contains)
                        .findFirst());
    }

    /** So .to places a site in Tonga if it is in Tongan, and not if it is in English. Nobody buys gov.to for the look. */
    private boolean isForTheLook(Site site, boolean ofMainCountry) {
        boolean sold = vanity.contains(site.tld()) || (vanityAbroad.contains(site.tld()) && !ofMainCountry);
        return sold && !isUnderSecondLevel(site.domain());
    }

    private static boolean isUnderSecondLevel(String domain) {
        InternetDomainName suffix = InternetDomainName.isValid(domain)
                ? InternetDomainName.from(domain).registrySuffix()
                : null;
        return suffix != null && suffix.hasParent();
    }

    private static String mainCountry(LanguageProfile language) {
        return ULocale.addLikelySubtags(new ULocale(language.code())).getCountry();
    }

    private static List<String> listed(String name) {
        return RuleTables.table("seed-countries.tsv", 2).stream()
                .filter(row -> row.get(0).equals(name))
                .flatMap(row -> Splitter.on(' ').omitEmptyStrings().splitToStream(row.get(1)))
                .toList();
    }
}
