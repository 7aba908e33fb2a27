package org.langcrawl.store.records;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.Cause;
import org.langcrawl.parse.page.Exclusion;
import org.langcrawl.parse.page.LicenseSource;
import org.langcrawl.parse.page.Page;
import org.langcrawl.parse.translation.SiteTranslationEvidence;
import org.langcrawl.parse.translation.TranslationVerdict;
import org.langcrawl.url.WebUrl;

/**
 * What the owning task knows of a site. Its {@link Site} record is derived from this.
 *
 * @param seedPaths the paths of its seeds, which limit it under {@code --scope seeds}
 * @param annotation what its stored pages say of it; they are rewritten when that is out of date
 * @param allowListed whether the allow list has matched one of its URLs
 * @param tooDeep URLs held by the depth limit
 * @param requestsWithoutPage its page requests that brought no new page, by cause
 * @param fileChanges how often its robots.txt or tdmrep.json has changed while it had pages
 * @param unconfirmed whether it has given none of its own text since the last such change
 * @param outdated whether its pages are yet to be given its latest annotation
 * @param languages in a crawl with several, what it has of each, by the language's id
 */
public record SiteState(
        String site,
        List<String> seedPaths,
        @JsonProperty("contact") Connectivity connectivity,
        Totals totals,
        @JsonProperty("signs") SiteTranslationEvidence translationEvidence,
        @JsonProperty("rulings") UserDecisions decisions,
        @JsonProperty("stamp") PageAnnotation annotation,
        boolean allowListed,
        long requests,
        long tooDeep,
        int fileChanges,
        boolean unconfirmed,
        @JsonProperty("pageless") Map<String, Long> requestsWithoutPage,
        boolean outdated,
        @Nullable Provenance provenance,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, InLanguage> languages,
        @Nullable CounterpartPatterns counterparts) {
    /** A row of format 1 has no causes. */
    public SiteState {
        requestsWithoutPage = requireNonNullElse(requestsWithoutPage, Map.of());
        languages = requireNonNullElse(languages, Map.of());
    }

    /** Sums over the pages that contain one language, each judged as if that were the target. */
    public record InLanguage(Totals totals, SiteTranslationEvidence translationEvidence) {
        public static final InLanguage NONE = new InLanguage(Totals.NONE, SiteTranslationEvidence.NONE);
    }

    /**
     * How the site answers.
     *
     * @param origin the scheme and host that last served a page
     * @param failures requests in a row that have failed
     * @param problem why it is being left alone for now, or gives nothing
     * @param languageSwitch the address whose cookie puts its pages in the target language
     * @param silentSince when its run of failures had grown too long to be chance
     */
    public record Connectivity(
            List<String> ips,
            @Nullable String country,
            @Nullable String origin,
            int failures,
            @JsonProperty("trouble") @Nullable Cause problem,

            @JsonSerialize(using = WebUrl.AsWritten.class) @Nullable
            WebUrl languageSwitch,

            @Nullable Instant silentSince) {
        public static final Connectivity NONE = new Connectivity(List.of(), null, null, 0, null, null, null);

        private static final int MAX_ADDRESSES = 16;

        public Connectivity withAddresses(List<String> addresses, @Nullable String place) {
            if (ips.containsAll(addresses) && (country != null || place == null)) {
                return this;
            }
            List<String> all = Stream.concat(ips.stream(), addresses.stream())
                    .distinct()
                    .limit(MAX_ADDRESSES)
                    .toList();
            // The first country stands, so that a site served from several does not flip with each answer.
            return new Connectivity(
                    all, country == null ? place : country, origin, failures, problem, languageSwitch, silentSince);
        }

        public Connectivity answered(@Nullable String at) {
            return new Connectivity(ips, country, at == null ? origin : at, 0, null, languageSwitch, null);
        }

        /** The status with which the server last refused, if that is its problem. */
        public Optional<Cause.Http> httpProblem() {
            return problem != null && problem.underlying() instanceof Cause.Http http
                    ? Optional.of(http)
                    : Optional.empty();
        }

        public Connectivity withOrigin(String at) {
            return new Connectivity(ips, country, at, failures, problem, languageSwitch, silentSince);
        }

        public Connectivity withProblem(Cause cause) {
            return new Connectivity(ips, country, origin, failures, cause, languageSwitch, silentSince);
        }

        public Connectivity failed(Cause cause) {
            return new Connectivity(ips, country, origin, failures + 1, cause, languageSwitch, silentSince);
        }

        public Connectivity withLanguageSwitch(WebUrl url) {
            return new Connectivity(ips, country, origin, failures, problem, url, silentSince);
        }

        public Connectivity withSilentSince(@Nullable Instant time) {
            return new Connectivity(ips, country, origin, failures, problem, languageSwitch, time);
        }
    }

    /**
     * Sums over the site's stored pages.
     *
     * @param withCode those with target text and its code in their URL
     * @param harvested those in the corpus that a request brought, and not an archive
     * @param leftOut the other pages that a request brought, by why they are not in the corpus
     * @param flagged the pages with each quality flag
     * @param licenses the home pages that declare each licence for the site
     */
    public record Totals(
            long pages,
            long inTarget,
            long containingTarget,
            long withCode,
            long targetBytes,
            long textBytes,
            long gone,
            long inCorpus,
            long harvested,
            long newSentences,
            long newWords,
            Map<String, Long> leftOut,
            Map<String, Long> flagged,
            Map<String, Long> licenses) {
        public static final Totals NONE = new Totals(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, Map.of(), Map.of(), Map.of());

        /** A row of format 1 has no causes. */
        public Totals {
            leftOut = requireNonNullElse(leftOut, Map.of());
            flagged = requireNonNullElse(flagged, Map.of());
            licenses = requireNonNullElse(licenses, Map.of());
        }

        /** The pages that a request brought. */
        public long crawled() {
            return harvested
                    + leftOut.values().stream().mapToLong(Long::longValue).sum();
        }

        /** Adds a page, or with {@code sign} -1 takes it away. */
        public Totals plus(Page page, boolean urlHasCode, int sign) {
            boolean crawled = page.source().equals(Page.CRAWLED);
            Map<String, Long> flags = flagged;
            for (Exclusion flag : page.qualityFlags()) {
                // No browser can help a page that is gone.
                boolean moot = flag == Exclusion.NEEDS_SCRIPTS && page.goneAt() != null;
                flags = moot ? flags : added(flags, flag.toString(), sign);
            }
            return new Totals(
                    pages + sign,
                    inTarget + (page.inTarget() ? sign : 0),
                    containingTarget + (page.containsTarget() ? sign : 0),
                    withCode + (urlHasCode ? sign : 0),
                    targetBytes + (long) sign * page.targetBytes(),
                    textBytes + (long) sign * page.textBytes(),
                    gone + (page.goneAt() == null ? 0 : sign),
                    inCorpus + (page.inCorpus() ? sign : 0),
                    harvested + (crawled && page.inCorpus() ? sign : 0),
                    newSentences + (long) sign * page.newSentences(),
                    newWords + (long) sign * page.newWords(),
                    crawled && page.leftOut() != null
                            ? added(leftOut, page.leftOut().toString(), sign)
                            : leftOut,
                    flags,
                    page.license() != null && page.licenseSource() == LicenseSource.HOME_PAGE
                            ? added(licenses, page.license(), sign)
                            : licenses);
        }
    }

    /** The counts with one changed, and none that is zero. */
    public static Map<String, Long> added(Map<String, Long> counts, String name, long amount) {
        Map<String, Long> sums = new TreeMap<>(counts);
        sums.merge(name, amount, (old, more) -> old + more == 0 ? null : old + more);
        return sums;
    }

    /**
     * What the user has decided with the {@code site} command.
     *
     * @param parking the last of park and revive
     * @param verdict the last of human, translated and misdetected
     * @param license a URL, or {@link #NO_LICENSE} to set aside what the site declares
     */
    public record UserDecisions(
            @JsonProperty("standing") TaskCommand.@Nullable Action parking,
            TaskCommand.@Nullable Action verdict,
            int extraDepth,
            @Nullable String category,
            @Nullable String license) {
        public static final UserDecisions NONE = new UserDecisions(null, null, 0, null, null);
        public static final String NO_LICENSE = "none";

        /** How many links deeper each {@code site deepen} goes. */
        private static final int DEEPER = 10;

        /** With one more. To forget or to undo is no change here. */
        public UserDecisions with(TaskCommand.Action action, @Nullable String value) {
            return switch (action) {
                case FORGET, UNDO -> this;
                case RESET -> NONE;
                case PARK, REVIVE -> new UserDecisions(action, verdict, extraDepth, category, license);
                case HUMAN, TRANSLATED, MISDETECTED ->
                    new UserDecisions(
                            parking == TaskCommand.Action.REVIVE ? null : parking,
                            action,
                            extraDepth,
                            category,
                            license);
                case DEEPEN -> new UserDecisions(parking, verdict, extraDepth + DEEPER, category, license);
                case CATEGORY -> new UserDecisions(parking, verdict, extraDepth, value, license);
                case LICENSE -> new UserDecisions(parking, verdict, extraDepth, category, value);
            };
        }
    }

    /** The site's facts that each of its pages carries. {@code rules} changes with the lists, the site's own files and its licence. */
    public record PageAnnotation(
            @Nullable String country,
            TranslationVerdict verdict,
            boolean misdetected,
            @Nullable String rules,
            boolean poorFit) {
        public static final PageAnnotation NONE =
                new PageAnnotation(null, TranslationVerdict.HUMAN, false, null, false);
    }

    public static SiteState of(String site) {
        return new SiteState(
                site,
                List.of(),
                Connectivity.NONE,
                Totals.NONE,
                SiteTranslationEvidence.NONE,
                UserDecisions.NONE,
                PageAnnotation.NONE,
                false,
                0,
                0,
                0,
                false,
                Map.of(),
                false,
                null,
                Map.of(),
                null);
    }
}
