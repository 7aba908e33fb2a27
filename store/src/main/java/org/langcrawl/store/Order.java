package org.langcrawl.store;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.langcrawl.filters.page.Analysis;
import org.langcrawl.filters.url.UrlScope;
import org.langcrawl.filters.url.WebUrl;
import org.langcrawl.frontier.CrawlUrl;

/** Something for a crawl to do. It waits in the inbox for the task that owns its site. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Order.Offers.class, name = "offers"),
    @JsonSubTypes.Type(value = Order.Ruling.class, name = "ruling"),
    @JsonSubTypes.Type(value = Order.Forget.class, name = "forget"),
    @JsonSubTypes.Type(value = Order.Restamp.class, name = "restamp"),
    @JsonSubTypes.Type(value = Order.Categorise.class, name = "categorise"),
    @JsonSubTypes.Type(value = Order.Release.class, name = "release"),
    @JsonSubTypes.Type(value = Order.Compare.class, name = "compare"),
    @JsonSubTypes.Type(value = Order.CapturedPage.class, name = "captured_page"),
    @JsonSubTypes.Type(value = Order.CapturedFile.class, name = "captured_file")
})
public sealed interface Order {
    /** A seed, or a link. {@code follow} is false when its page asked that it not be followed. */
    record Offer(CrawlUrl url, boolean follow) {}

    /** Seeds from a user, or links from another task. */
    record Offers(List<Offer> offers) implements Order {}

    /** A user's decision about a site. Only {@link Action#CATEGORY} has a value. */
    record Ruling(String site, Action action, @Nullable String value) implements Order {}

    /** Removes these pages from the task's sites. */
    record Forget(UrlScope scope) implements Order {}

    /** Stays in the inbox while a site's pages are being rewritten, to show that they do not yet agree. */
    record Restamp() implements Order {}

    /** A donation's categories by site, for the sites that have none yet. */
    record Categorise(Map<String, String> categories) implements Order {}

    /** A page has given up sentences, or its place among its copies, so the pages that have them too are judged again. */
    record Release(WebUrl page) implements Order {}

    /** Judges a page again: whether it is a copy, a listing or spun, and which sentences are its own. */
    record Compare(WebUrl page) implements Order {}

    /** Something that an import found in an archive. */
    sealed interface Captured extends Order {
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
        FORGET
    }
}
