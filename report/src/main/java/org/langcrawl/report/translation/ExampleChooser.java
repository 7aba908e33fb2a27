package org.langcrawl.report.translation;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.langcrawl.parse.translation.TranslationVerdict;
import org.langcrawl.report.LongHashSet;
import org.langcrawl.report.statistics.Verdict;
import org.langcrawl.store.records.Site;

/** Chooses the sites to learn from. The order in which they are offered makes no difference. */
final class ExampleChooser {
    /** Size counts only in doublings and up to this, since the very largest sites are the likeliest to be translations. */
    private static final long AMPLE_BYTES = 8192;

    private static final Comparator<Site> BEST_FIRST = Comparator.<Site, Boolean>comparing(site -> !isRuled(site))
            .thenComparingLong(site -> -Long.highestOneBit(Math.min(AMPLE_BYTES, site.targetBytes())))
            .thenComparingLong(site -> LongHashSet.of(site.site()))
            .thenComparing(Site::site);

    private final Shortlist translated = new Shortlist(80);
    private final Shortlist human = new Shortlist(160);

    void offer(Site site) {
        if (SampleReader.mayHaveEnough(site)) {
            switch (Verdict.of(site)) {
                case MACHINE_TRANSLATED -> translated.offer(site);
                case RULED_HUMAN, PRESUMED_HUMAN -> human.offer(site);
                case SUSPECTED, MISDETECTED, NO_TARGET_TEXT -> {}
            }
        }
    }

    /** Whether there are so few that their text need not be read. */
    boolean hasTooFew() {
        return translated.sites.size() < FoldedModel.MIN_TRANSLATED || human.sites.size() < FoldedModel.MIN_HUMAN;
    }

    int translatedSites() {
        return translated.sites.size();
    }

    int humanSites() {
        return human.sites.size();
    }

    /** A sentence that several sites have teaches once, for the site whose verdict is surest. */
    List<Example> read(SampleReader reader) {
        List<Site> sites = new ArrayList<>(translated.sites);
        sites.addAll(human.sites);
        sites.sort(Comparator.comparing(site -> !isRuled(site)));
        Map<String, TextSample> samples = new HashMap<>();
        reader.read(sites, (site, text) -> samples.put(site.site(), text));
        Set<Long> taken = new HashSet<>();
        List<Example> examples = new ArrayList<>();
        for (Site site : sites) {
            TextSample own = Objects.requireNonNull(samples.get(site.site())).without(taken::contains);
            if (own.isEnough()) {
                own.lines().forEach(line -> taken.add(line.hash()));
                examples.add(new Example(site.domain(), site.autoTranslated(), isRuled(site), own));
            }
        }
        return examples;
    }

    private static boolean isRuled(Site site) {
        return Verdict.of(site) == Verdict.RULED_HUMAN
                || site.translationEvidence().containsAll(TranslationVerdict.RULED_TRANSLATED.evidence());
    }

    /** The best sites. A domain has one place, however many hosts it has, besides those that the user has ruled on. */
    private static final class Shortlist {
        private final int size;
        private final TreeSet<Site> sites = new TreeSet<>(BEST_FIRST);
        private final Map<String, Site> byPlace = new HashMap<>();

        Shortlist(int size) {
            this.size = size;
        }

        void offer(Site site) {
            Site rival = byPlace.get(place(site));
            if (rival != null) {
                if (BEST_FIRST.compare(rival, site) <= 0) {
                    return;
                }
                sites.remove(rival);
            }
            byPlace.put(place(site), site);
            sites.add(site);
            if (sites.size() > size) {
                byPlace.remove(place(sites.last()));
                sites.pollLast();
            }
        }

        private static String place(Site site) {
            return isRuled(site) ? "ruled " + site.site() : site.domain();
        }
    }
}
