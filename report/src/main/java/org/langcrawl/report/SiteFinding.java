package org.langcrawl.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.Cause;
import org.langcrawl.common.Reason;
import org.langcrawl.common.TextFormat;
import org.langcrawl.frontier.CrawlUrl;
import org.langcrawl.parse.page.Exclusion;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.Site;
import org.langcrawl.store.records.TaskCommand.Action;
import org.langcrawl.url.WebUrl;

/**
 * One reason why a site gave no more than it did, in words for someone who is no programmer.
 *
 * @param action the decision that would change it, if one would
 * @param otherSite where its pages have gone, if they have
 */
public record SiteFinding(
        String text, @Nullable Action action, @Nullable String otherSite) {
    private static final int MOST_CAUSES = 5;
    private static final int MOST_SEEDS = 3;

    private static SiteFinding of(String text) {
        return new SiteFinding(text, null, null);
    }

    /** The text, with its action as a command. */
    public String withCommand(String folder, String site) {
        return action == null
                ? text
                : text + " To change that: langcrawl site " + folder + " "
                        + action.name().toLowerCase(Locale.ROOT) + " " + site;
    }

    /** The most telling first. {@code folder} is the crawl's, as it would be typed. */
    public static List<SiteFinding> of(Store store, Site site, String folder) {
        UnaryOperator<String> advice = code -> CauseAdvice.advice(Cause.parse(code))
                .map(words -> words.replace("HOST", site.site()).replace("DIR", folder))
                .orElse(code.replace('_', ' '));
        List<SiteFinding> findings = new ArrayList<>();
        if (site.stateReason() != null) {
            findings.add(standing(site, site.stateReason(), advice));
        }
        if (site.queued() > 0 && !site.setApart()) {
            findings.add(of((site.requests() == 0 ? "It has not been fetched yet. " : "")
                    + TextFormat.format(
                            "Pages in the queue: %,d. They are fetched in their turn, while the crawl runs.",
                            site.queued())));
        }
        if (site.pages() == 0) {
            entrances(store, site).forEach(url -> entrance(url, advice).ifPresent(findings::add));
        }
        if (site.tooDeep() > 0) {
            findings.add(new SiteFinding(
                    "It was cut short: " + TextFormat.count(site.tooDeep(), "page")
                            + " lay more links deep than the crawl may go.",
                    Action.DEEPEN,
                    null));
        }
        if (site.setAside() > 0) {
            findings.add(new SiteFinding(
                    "Parts of it gave only empty pages, so " + TextFormat.count(site.setAside(), "more page")
                            + " there went unfetched.",
                    Action.REVIVE,
                    null));
        }
        // An import's pages took no requests.
        Map<String, Long> causes = new TreeMap<>(site.flaggedPages());
        causes.putAll(site.otherRequests());
        causes.keySet().removeAll(List.of("revisit", "unrecorded"));
        causes.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(MOST_CAUSES)
                .forEach(cause -> findings.add(Arrays.stream(Exclusion.values())
                        .filter(exclusion -> exclusion.toString().equals(cause.getKey()))
                        .findAny()
                        .map(exclusion -> leftOut(exclusion, cause.getValue()))
                        .orElseGet(() -> withoutPage(cause.getKey(), cause.getValue()))));
        return findings;
    }

    private static SiteFinding standing(Site site, String reason, UnaryOperator<String> advice) {
        if (reason.equals(Reason.PARKED_BY_USER.code())) {
            return new SiteFinding("You have parked it, so nothing more is fetched.", Action.REVIVE, null);
        } else if (reason.equals(Reason.TRANSLATED.code())) {
            return new SiteFinding("It counts as machine-translated, so nothing more is fetched.", Action.HUMAN, null);
        } else if (reason.equals(Reason.MISDETECTED.code())) {
            return of("You have marked it as not in the language, so it is not fetched or counted.");
        }
        return of((site.setApart() ? "It is not fetched: " : "It has trouble: ") + advice.apply(reason) + ".");
    }

    /** Its front page and first seeds, where the crawl has met them. */
    private static Collection<CrawlUrl> entrances(Store store, Site site) {
        List<String> keys = Stream.concat(
                        Stream.of(""),
                        store.get(Tables.SITE_STATES, site.site()).stream()
                                .flatMap(state -> state.seedPaths().stream())
                                .limit(MOST_SEEDS))
                .flatMap(path -> Stream.of(path, path + "/"))
                .flatMap(path -> WebUrl.typed(site.site() + path).stream())
                .map(WebUrl::key)
                .distinct()
                .toList();
        return new TreeMap<>(store.get(Tables.URLS, keys)).values();
    }

    private static Optional<SiteFinding> entrance(CrawlUrl url, UnaryOperator<String> advice) {
        if (url.status() instanceof CrawlUrl.Dropped dropped) {
            Optional<WebUrl> next = Optional.ofNullable(dropped.detail())
                    .filter(any -> dropped.cause().equals(Reason.REDIRECT))
                    .flatMap(WebUrl::parse);
            return Optional.of(next.map(to -> new SiteFinding(
                            url.url() + " redirects to " + to + ".",
                            null,
                            to.site().equals(url.url().site()) ? null : to.site()))
                    .orElseGet(() -> of(url.url() + " gave no page: "
                            + advice.apply(dropped.cause().code()) + ".")));
        }
        return url.status() instanceof CrawlUrl.Held held
                ? Optional.of(of(url.url() + " is not fetched: "
                        + advice.apply(held.cause().code()) + "."))
                : Optional.empty();
    }

    private static SiteFinding withoutPage(String outcome, long requests) {
        return of(TextFormat.count(requests, "request")
                + switch (outcome) {
                    case "redirect" -> " led to another address.";
                    case "not_found" -> " found no page at the address.";
                    case "failed" -> " failed: the server did not answer, or refused.";
                    case "unreadable" -> " gave a file that cannot be read as text.";
                    case "marked_noindex" -> " gave a page whose author asks that it not be kept.";
                    case "forgotten" -> " gave a page that you have since taken down.";
                    default -> " gave no page (" + outcome.replace('_', ' ') + ").";
                });
    }

    private static SiteFinding leftOut(Exclusion reason, long pages) {
        String text = TextFormat.count(pages, "page") + (pages == 1 ? " is " : " are ") + reason.description() + ".";
        return switch (reason) {
            case NEEDS_SCRIPTS -> of(text + " A crawl with --render opens such pages in a browser.");
            case OTHER_LANGUAGE -> of(text + " If that is wrong, review some sentences, so that the model learns.");
            case MACHINE_TRANSLATED, POOR_FIT, SPUN -> new SiteFinding(text, Action.HUMAN, null);
            default -> of(text);
        };
    }
}
