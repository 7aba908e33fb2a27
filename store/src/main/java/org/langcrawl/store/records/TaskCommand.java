package org.langcrawl.store.records;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.langcrawl.frontier.CrawlUrl;
import org.langcrawl.parse.Analysis;
import org.langcrawl.url.WebUrl;
import org.langcrawl.url.filter.UrlScope;

/** Something for a crawl to do. It waits in the inbox for the task that owns its site. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(value = TaskCommand.AddUrls.class, name = "offers"),
    @JsonSubTypes.Type(value = TaskCommand.SiteDecision.class, name = "ruling"),
    @JsonSubTypes.Type(value = TaskCommand.Forget.class, name = "forget"),
    @JsonSubTypes.Type(value = TaskCommand.AnnotatePages.class, name = "restamp"),
    @JsonSubTypes.Type(value = TaskCommand.Categorise.class, name = "categorise"),
    @JsonSubTypes.Type(value = TaskCommand.Donate.class, name = "donate"),
    @JsonSubTypes.Type(value = TaskCommand.WithdrawRedirect.class, name = "withdraw_redirect"),
    @JsonSubTypes.Type(value = TaskCommand.Release.class, name = "release"),
    @JsonSubTypes.Type(value = TaskCommand.Reclassify.class, name = "compare"),
    @JsonSubTypes.Type(value = TaskCommand.CapturedPage.class, name = "captured_page"),
    @JsonSubTypes.Type(value = TaskCommand.CapturedFile.class, name = "captured_file")
})
public sealed interface TaskCommand {
    /** A seed, or a link. {@code follow} is false when its page asked that it not be followed. */
    record Candidate(CrawlUrl url, boolean follow) {}

    /** Seeds from a user, or links from another task. */
    record AddUrls(@JsonProperty("offers") List<Candidate> candidates) implements TaskCommand {}

    /** A user's decision about a site. Only {@link Action#CATEGORY} and {@link Action#LICENSE} have a value. */
    record SiteDecision(
            String site, Action action, @Nullable String value) implements TaskCommand {}

    /** Removes these pages from the task's sites. */
    record Forget(UrlScope scope) implements TaskCommand {}

    /** Stays in the inbox while a site's pages are being rewritten, to show that they do not yet agree. */
    record AnnotatePages() implements TaskCommand {}

    /** All that donors now give on these sites, and the seeds among it that are new. */
    record Donate(List<DonatedSeeds> donations, List<Candidate> added) implements TaskCommand {}

    /** A seed that redirected to this site was withdrawn. {@code from} is its URL key. */
    record WithdrawRedirect(String site, String from) implements TaskCommand {}

    /** Only in an inbox of format 1: a donation's categories by site, for the sites that have none yet. */
    record Categorise(Map<String, String> categories) implements TaskCommand {}

    /** A page has given up sentences, or its place among its copies, so the pages that have them too are judged again. */
    record Release(WebUrl page) implements TaskCommand {}

    /** Judges a page again: whether it is a copy, a listing or spun, and which sentences are its own. */
    record Reclassify(WebUrl page) implements TaskCommand {}

    /** Something that an import found in an archive. */
    sealed interface Captured extends TaskCommand {
        WebUrl url();
    }

    /** A page, with the address that served it. */
    record CapturedPage(
            WebUrl url,
            Analysis.Parsed parsed,
            @Nullable String ip,
            @Nullable String country) implements Captured {}

    /** A robots.txt or the like. */
    record CapturedFile(WebUrl url, String body, Instant at) implements Captured {}

    enum Action {
        PARK,
        REVIVE,
        DEEPEN,
        HUMAN,
        TRANSLATED,
        MISDETECTED,
        CATEGORY,
        LICENSE,
        FORGET,
        /** Takes back all decisions about the site. */
        RESET,
        /** Takes back the last one. */
        UNDO
    }
}
