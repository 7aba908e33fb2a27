package org.langcrawl.report;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.langcrawl.filters.page.Page;
import org.langcrawl.filters.url.UrlRules;
import org.langcrawl.filters.url.UrlScopes;
import org.langcrawl.filters.url.WebUrl;
import org.langcrawl.frontier.CrawlUrl;
import org.langcrawl.frontier.CrawlUrl.Dropped;
import org.langcrawl.frontier.CrawlUrl.Fetched;
import org.langcrawl.frontier.CrawlUrl.Held;
import org.langcrawl.frontier.Estimate;
import org.langcrawl.frontier.Frontier;
import org.langcrawl.frontier.HostState;
import org.langcrawl.frontier.Policy;
import org.langcrawl.frontier.Priors;
import org.langcrawl.frontier.SectionState;
import org.langcrawl.store.Site;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;
import org.langcrawl.store.Takedown;
import org.langcrawl.store.TaskState;

/**
 * What happened to a URL, and the evidence behind its priority, as {@code why --json} prints it.
 *
 * @param state {@code unknown}, {@code refused}, {@code held}, {@code queued}, {@code fetched} or {@code dropped}
 * @param gain the new target text that it brought, from 0 to 1
 * @param estimate what a URL of its section and kind of link is worth now
 */
public record Explanation(
        WebUrl url,
        String state,
        @Nullable String cause,
        @Nullable String redirectsTo,
        @Nullable Double gain,
        int failedAttempts,
        CrawlUrl.@Nullable Discovery discovery,
        @Nullable SectionState section,
        @Nullable Estimate estimate,
        @Nullable Instant revisitAt,
        @Nullable Instant hostReadyAt,
        @Nullable Page page,
        @Nullable Site site) {

    /** What its cause, or else its site's trouble, means, and what to do. */
    @JsonProperty
    public @Nullable String advice() {
        return Optional.ofNullable(cause)
                .or(() -> Optional.ofNullable(site).map(Site::stateReason))
                .flatMap(Causes::advice)
                .orElse(null);
    }

    public static Explanation of(Store store, WebUrl asked) {
        Site site = store.get(Tables.SITES, asked.site()).orElse(null);
        CrawlUrl url = store.get(Tables.URLS, asked.key()).orElse(null);
        boolean forgotten = new UrlScopes(Takedown.scopes(store)).cover(asked);
        if (url == null || forgotten) {
            Optional<String> refusal = forgotten ? Optional.of("forgotten") : UrlRules.refusal(asked);
            return new Explanation(
                    asked,
                    refusal.isPresent() ? "refused" : "unknown",
                    refusal.orElse(null),
                    null,
                    null,
                    0,
                    null,
                    null,
                    null,
                    null,
                    null,
                    null,
                    site);
        }
        CrawlUrl.Fate fate = url.fate();
        Optional<HostState> host = store.get(Tables.HOSTS, asked.site());
        String shape = fate instanceof CrawlUrl.Queued queued ? queued.shape() : asked.shape();
        Optional<SectionState> section = store.get(Tables.SECTIONS, asked.site() + " " + shape);
        Frontier frontier = frontier(store, host, section);
        return new Explanation(
                url.url(),
                fate.getClass().getSimpleName().toLowerCase(Locale.ROOT),
                fate instanceof Held held
                        ? held.cause()
                        : fate instanceof Dropped dropped
                                ? dropped.cause()
                                : frontier.isSetAside(url) ? "barren_section" : null,
                fate instanceof Dropped dropped && !dropped.cause().equals("noindex") ? dropped.detail() : null,
                fate instanceof Fetched fetched ? fetched.gain() : null,
                url.attempts(),
                url.discovery(),
                section.orElse(null),
                frontier.estimate(url),
                url.revisit() == null
                        ? null
                        : Instant.ofEpochMilli(url.revisit().dueAt()),
                host.map(state -> Instant.ofEpochMilli(state.readyAt()))
                        .filter(Instant.now()::isBefore)
                        .orElse(null),
                store.get(Tables.PAGES, asked.key()).orElse(null),
                site);
    }

    /** A frontier that holds this section alone. */
    private static Frontier frontier(Store store, Optional<HostState> host, Optional<SectionState> section) {
        Priors priors = new Priors(TaskState.all(store).stream()
                .flatMap(task -> task.priors().stream())
                .toList());
        Frontier frontier =
                new Frontier(Policy.of(Policy.Order.LANGUAGE, false, 0), priors, (lane, limit) -> List.of(), 0);
        host.ifPresent(frontier::restore);
        section.ifPresent(frontier::restore);
        return frontier;
    }
}
