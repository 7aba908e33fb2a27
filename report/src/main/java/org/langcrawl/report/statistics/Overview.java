package org.langcrawl.report.statistics;

import com.ibm.icu.text.ListFormatter;
import com.ibm.icu.text.MessageFormat;
import com.ibm.icu.util.ULocale;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.langcrawl.parse.page.Exclusion;
import org.langcrawl.report.CrawlStatus;
import org.langcrawl.report.DisplayNames;

/** The sentences that a report opens with. */
record Overview(String language, CrawlStatus status, Totals totals, CorpusFigures corpus, List<SiteSums.Sum> sites) {
    List<String> summary() {
        if (totals.pages() == 0) {
            return List.of("No page has been stored yet, so there is nothing to count.");
        }
        List<String> said = new ArrayList<>();
        if (corpus.pages() > 0) {
            said.add(format(
                    "The corpus has {0} of {1}, on {2} from {3}.",
                    count(corpus.tokens(), "word"),
                    language,
                    count(corpus.pages(), "page"),
                    count(totals.sitesInCorpus(), "site")));
        }
        if (corpus.pages() > 0 && !status.byLanguage().isEmpty()) {
            said.add(format(
                    "By language, it has {0}.",
                    ListFormatter.getInstance(ULocale.UK)
                            .format(status.byLanguage().stream()
                                    .map(one -> count(one.pagesInCorpus(), "page") + " in " + one.name())
                                    .toList())));
        }
        String read = format("{0} from {1}", count(totals.pages(), "page"), count(totals.sites(), "site"));
        if (totals.pagesContainingTarget() == 0) {
            said.add(format("No {0} was found in {1}.", language, read));
        } else {
            said.addAll(found(read));
        }
        if (totals.pagesMisdetected() > 0) {
            said.add(format(
                    "{0} that the model took for {1} {2,plural,one{is on a site ruled misdetected, and does}other{are on sites ruled misdetected, and do}} not count as {1}.",
                    count(totals.pagesMisdetected(), "page"), language, totals.pagesMisdetected()));
        }
        return said;
    }

    private List<String> found(String read) {
        List<String> said = new ArrayList<>();
        said.add(format(
                "Of {0} in all, {1,plural,=0{none is}one{# is}other{# are}} mostly in {2} and {3,plural,=0{no other has}one{# {4}has at least}other{# {4}have at least}} a sentence of it.",
                read,
                totals.pagesInTarget(),
                language,
                totals.pagesContainingTarget() - totals.pagesInTarget(),
                totals.pagesInTarget() > 0 ? "more " : ""));
        List<String> left = corpus.exclusions().stream()
                .filter(row -> row.pages() > 0 && !row.reason().equals(Exclusion.MISDETECTED.toString()))
                .map(row -> format(
                        "{0,number} that {0,plural,one{is}other{are}} {1}",
                        row.pages(),
                        Exclusion.valueOf(row.reason().toUpperCase(Locale.ROOT)).description()))
                .toList();
        if (!left.isEmpty()) {
            said.add(format(
                    "Of the pages in {0}, the corpus leaves out {1}.",
                    language, ListFormatter.getInstance(ULocale.UK).format(left)));
        }
        return said;
    }

    List<String> cautions(long crawled, long imported, long textOnly) {
        List<String> said = new ArrayList<>();
        if (corpus.pages() > 0) {
            said.add(format(
                    "Languages are labelled by a model, not by a speaker. The model is at least {0} confident of {1} of the corpus’s sentences.",
                    percent(CorpusFigures.CONFIDENT), percent(corpus.confidentShare())));
            long suspected = sites.stream()
                    .filter(site -> site.corpusPages > 0 && site.record.translationSuspected())
                    .count();
            said.add(
                    "Machine translation is recognised by its traces on a site, not by how the text reads, so some may remain."
                            + (suspected == 0
                                    ? ""
                                    : format(
                                            " {0} suspected of it {1,plural,one{gives}other{give}} {2} of the corpus.",
                                            count(suspected, "site"),
                                            suspected,
                                            shareOf(sites.stream()
                                                    .filter(site -> site.record.translationSuspected())))));
            SiteSums.Sum largest = Collections.max(sites, Comparator.comparingLong(site -> site.corpusBytes));
            said.add(format(
                    "The largest source, {0}, gives {1} of the corpus’s text.",
                    DisplayNames.site(largest.record.site()), shareOf(Stream.of(largest))));
        }
        if (status.partOf() != null) {
            said.add(format(
                    "This is the part in {0} of a crawl for {1}. Its requests, errors and pages in all are the whole crawl’s.",
                    language, status.partOf().replace(",", ", ")));
        }
        if (crawled > 0) {
            said.add(format(
                    "A focused crawl seeks the language out, so shares here describe the pages fetched, and overstate how much of a site or of the web is in {0}.",
                    language));
        }
        if (imported > 0) {
            said.add(format(
                    "{0} came from web archives, which hold only what their own crawlers chose.",
                    count(imported, "page")));
        }
        if (status.pagesWithoutText() > 0) {
            said.add(format(
                    "With --lean, only the main language was kept of {0} without {1}. The tables of scripts, language combinations and structured data leave those out, and their text counts for that language alone.",
                    count(status.pagesWithoutText(), "page"), language));
        }
        long skipped =
                status.skipped().values().stream().mapToLong(Long::longValue).sum();
        if (skipped > 0) {
            said.add(format(
                    "An import’s first pass skipped {0} without {1}. No table counts them, so shares overstate how much of the archives is in {1}.",
                    count(skipped, "page"), language));
        }
        if (textOnly > 0) {
            said.add(format(
                    "Whether {0} from WET files {1,plural,one{is}other{are}} machine-translated is unknown, since those files have no markup.",
                    count(textOnly, "page"), textOnly));
        }
        if (status.state() == CrawlStatus.State.RUNNING || status.state() == CrawlStatus.State.WAITING_FOR_NETWORK) {
            said.add("The crawl was running while this report was made, so its tables may differ by a few pages.");
        } else if (crawled > 0 && status.queued() > 0) {
            said.add(format("The crawl is not exhaustive: it has {0} still queued.", count(status.queued(), "URL")));
        }
        return said;
    }

    private String shareOf(Stream<SiteSums.Sum> some) {
        return percent(some.mapToDouble(site -> (double) site.corpusBytes).sum() / Math.max(1, corpus.targetBytes()));
    }

    private static String percent(double share) {
        if (share >= 0.995 && share < 1) {
            return "over 99%";
        }
        return share > 0 && share < 0.005 ? "under 1%" : format("{0,number,percent}", share);
    }

    private static String count(long number, String noun) {
        return format("{0,plural,one{# {1}}other{# {1}s}}", number, noun);
    }

    private static String format(String pattern, Object... values) {
        return new MessageFormat(pattern, ULocale.ENGLISH).format(values);
    }
}
