package org.langcrawl.cli.command;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.langcrawl.cli.console.ConsoleListener;
import org.langcrawl.cli.console.RowPrinter;
import org.langcrawl.common.BadInputException;
import org.langcrawl.common.Cause;
import org.langcrawl.common.Json;
import org.langcrawl.common.Reason;
import org.langcrawl.common.TextFormat;
import org.langcrawl.control.folder.CrawlFolder;
import org.langcrawl.control.folder.Maintenance;
import org.langcrawl.frontier.CrawlUrl;
import org.langcrawl.frontier.LinkFeatures;
import org.langcrawl.frontier.SectionState;
import org.langcrawl.frontier.YieldStats;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.parse.links.LanguageCue;
import org.langcrawl.parse.page.Page;
import org.langcrawl.report.CauseAdvice;
import org.langcrawl.report.SiteFinding;
import org.langcrawl.report.UrlExplanation;
import org.langcrawl.report.translation.TranslationScore;
import org.langcrawl.report.translation.TranslationScorer;
import org.langcrawl.store.Store;
import org.langcrawl.store.records.Site;
import org.langcrawl.url.LanguageHint;
import org.langcrawl.url.WebUrl;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "why",
        description = "Says what happened to a URL, and the evidence behind its priority.",
        footer = "%nExample:%n  langcrawl why crawl-demo http://shop.example/mi/hua/1")
public final class WhyCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "DIR", description = "The crawl's folder.")
    private Path path;

    @Parameters(index = "1", paramLabel = "URL", description = "Any spelling of the URL.")
    private String url;

    @Option(names = "--json", description = "Print the same as one JSON object.")
    private boolean json;

    @Override
    public Integer call() throws IOException {
        WebUrl asked =
                WebUrl.typed(url).orElseThrow(() -> new BadInputException(url + " is not an http or https URL."));
        CrawlFolder folder = new CrawlFolder(path);
        try (Store store = Maintenance.openToRead(
                folder, new ConsoleListener(spec.commandLine().getErr()))) {
            UrlExplanation explanation = UrlExplanation.of(store, asked);
            Site site = explanation.site();
            TranslationScore translation = site == null
                    ? null
                    : TranslationScorer.scoreOne(
                            store, LanguageProfile.of(folder.settings().lang()), site);
            if (json) {
                ObjectNode record = Json.MAPPER.valueToTree(explanation);
                if (translation != null) {
                    record.withObjectProperty("site").setAll(Json.MAPPER.<ObjectNode>valueToTree(translation));
                }
                spec.commandLine().getOut().println(Json.MAPPER.writeValueAsString(record));
            } else {
                print(explanation, translation);
                if (site != null && asked.pathAndQuery().equals("/")) {
                    new RowPrinter(spec.commandLine().getOut())
                            .list(
                                    "Its yield",
                                    SiteFinding.of(store, site, folder.quoted()),
                                    finding -> finding.withCommand(folder.quoted(), site.site()));
                }
            }
        }
        return ExitCode.OK;
    }

    private void print(UrlExplanation why, @Nullable TranslationScore translation) {
        RowPrinter rows = new RowPrinter(spec.commandLine().getOut());
        rows.row("URL", why.url().toString());
        rows.row("Status", outcome(why));
        Optional.ofNullable(why.page()).ifPresent(page -> rows.row("Page", page(page)));
        Optional.ofNullable(why.page()).ifPresent(page -> rendering(rows, page));
        Optional.ofNullable(why.discovery()).ifPresent(found -> rows.row("Found", link(found)));
        Optional.ofNullable(why.section()).ifPresent(section -> rows.row("Section", section(section)));
        Optional.ofNullable(why.estimate())
                .ifPresent(estimate -> rows.row(
                        "Priority",
                        TextFormat.format(
                                "%.3f now: the link promises %.3f, with its site %.3f, with its section %.3f, with like links there %.3f; plus %.3f for exploring, times %.2f for the site's size",
                                estimate.priority(),
                                estimate.prior(),
                                estimate.site(),
                                estimate.section(),
                                estimate.queue(),
                                estimate.tunnel(),
                                estimate.crowding())));
        Optional.ofNullable(why.site()).ifPresent(site -> rows.row("Site", site(site)));
        Optional.ofNullable(translation).ifPresent(score -> wording(rows, score));
        Optional.ofNullable(why.site())
                .map(Site::stateReason)
                .map(Cause::parse)
                .filter(reason -> !reason.equals(why.cause()))
                .flatMap(CauseAdvice::advice)
                .ifPresent(advice -> rows.row("Trouble", advice));
        Optional.ofNullable(why.hostReadyAt()).ifPresent(time -> rows.row("Host", "not to be asked before " + time));
        if (why.revisitAt() != null) {
            String when = "at " + why.revisitAt() + ", in a continuous crawl or a refresh";
            if (why.cause() == Reason.ROBOTS_TXT) {
                rows.row("Recheck", "against robots.txt " + when);
            } else {
                rows.row("Revisit", "due " + when);
            }
        }
    }

    private static void wording(RowPrinter rows, TranslationScore score) {
        if (score.translationLikelihood() != null) {
            rows.row(
                    "Wording",
                    TextFormat.format(
                            "translation likelihood %.2f, which convicts no site. %s",
                            score.translationLikelihood(), score.translationBasis()));
            rows.row("", "like translations: " + String.join(" | ", score.translationPhrases()));
            rows.row("", "like human text: " + String.join(" | ", score.humanPhrases()));
        }
    }

    private static String section(SectionState section) {
        YieldStats observed = section.observed();
        return observed.requests() == 0
                ? section.shape() + ", which has had no request"
                : TextFormat.format(
                        "%s, where %s gained %.2f each of late",
                        section.shape(),
                        TextFormat.count(observed.requests(), "request"),
                        observed.gained() / Math.max(1, observed.weight()));
    }

    private static void rendering(RowPrinter rows, Page page) {
        String failure = page.renderFailure();
        if (failure != null) {
            rows.row(
                    "Scripts",
                    "not rendered (" + failure + "): "
                            + CauseAdvice.advice(Cause.parse(failure)).orElse(""));
        } else if (page.rendered() || page.needsScripts()) {
            rows.row("Scripts", page.rendered() ? "rendered in a browser" : "`crawl --render` opens it in a browser");
        }
        rows.list("Not loaded", page.notLoaded(), line -> line);
    }

    private static String outcome(UrlExplanation why) {
        if (why.cause() != null) {
            String meaning = why.cause() == Reason.REDIRECT
                    ? "it redirects to " + why.redirectsTo()
                    : CauseAdvice.advice(why.cause()).orElse(null);
            return why.state() + " (" + why.cause().code() + ")" + (meaning == null ? "" : ": " + meaning);
        } else if (why.gain() != null) {
            return TextFormat.format("fetched, with a gain of %.2f in new target text", why.gain());
        } else if (why.discovery() == null) {
            return "unknown: no seed, sitemap or fetched page has led to it";
        }
        boolean parked = why.site() != null
                && (why.site().state() == Site.State.PARKED || why.site().state() == Site.State.BLOCKED);
        return "queued" + (parked ? ", on a site that is set aside" : "")
                + (why.failedAttempts() > 0
                        ? ", after " + TextFormat.count(why.failedAttempts(), "failed request")
                        : "");
    }

    private static String page(Page page) {
        return page.language() + ", " + TextFormat.percent(page.targetShare()) + " in the target"
                + (page.source().equals(Page.CRAWLED)
                        ? ""
                        : "; captured at " + page.fetchedAt() + ", in " + page.source())
                + "; " + TextFormat.count(page.newSentences(), "new sentence")
                + (page.goneAt() == null ? "" : "; gone since " + page.goneAt() + ", and its text is kept")
                + (page.leftOut() == null
                        ? "; in the corpus"
                        : "; not in the corpus, as it is " + page.leftOut().description())
                + (page.duplicateOf() == null ? "" : "; a duplicate of " + page.duplicateOf())
                + (page.autoTranslated()
                        ? "; machine-translated (" + String.join("; ", page.translationEvidence()) + ")"
                        : "")
                + (page.optOuts().isEmpty() ? "" : "; opted out by " + String.join(", ", page.optOuts()));
    }

    private static String link(CrawlUrl.Discovery found) {
        LinkFeatures kind = found.kind();
        List<String> facts = new ArrayList<>();
        facts.add(switch (kind.route()) {
                    case SEED -> "as a seed";
                    case SIBLING, INTERNAL, EXTERNAL ->
                        "by a link on a page "
                                + switch (kind.source()) {
                                    case TARGET -> "in the target";
                                    case MIXED -> "with some of the target";
                                    case NEAR -> "one step from the target";
                                    case FAR -> "without the target";
                                };
                    case LISTED -> found.referrer() == null ? "in an archive" : "in a sitemap or feed";
                    case LISTING -> "as a sitemap or feed";
                    case REVISIT -> "earlier, and since revisited";
                    case COUNTERPART ->
                        kind.hint() == LanguageHint.NONE
                                ? "as a guess at a page's counterpart"
                                : "as a page's counterpart";
                    case RETRY -> "earlier, and asked for again after it failed";
                }
                + (found.referrer() == null ? "" : ", from " + found.referrer()));
        facts.add("depth " + found.depth());
        cue(facts, "the link's text", kind.anchor());
        cue(facts, "the text around it", kind.context());
        if (kind.hint() != LanguageHint.NONE) {
            facts.add(
                    switch (kind.hint()) {
                        case TARGET -> "it has the target's code";
                        case NAMED -> "it names the target";
                        default -> "it names another language";
                    });
        }
        if (kind.homeDomain()) {
            facts.add("its domain is one of the language's home");
        }
        return String.join("; ", facts);
    }

    private static void cue(List<String> facts, String what, LanguageCue cue) {
        if (cue != LanguageCue.UNKNOWN) {
            facts.add(what + " is in " + (cue == LanguageCue.TARGET ? "the target" : "another language"));
        }
    }

    private static String site(Site site) {
        String verdict =
                site.autoTranslated() ? "; machine-translated: " : site.translationSuspected() ? "; suspected: " : "";
        return TextFormat.format(
                "%s is %s%s; %,d of %s in the target%s",
                site.site(),
                site.state().name().toLowerCase(Locale.ROOT),
                site.stateReason() == null ? "" : " (" + site.stateReason() + ")",
                site.pagesInTarget(),
                TextFormat.count(site.pages(), "page"),
                verdict.isEmpty() ? "" : verdict + String.join("; ", site.translationEvidence()));
    }
}
