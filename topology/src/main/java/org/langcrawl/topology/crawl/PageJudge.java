package org.langcrawl.topology.crawl;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.langcrawl.filters.page.Analysis;
import org.langcrawl.filters.page.Exclusion;
import org.langcrawl.filters.page.Fingerprint;
import org.langcrawl.filters.page.Page;
import org.langcrawl.filters.url.WebUrl;
import org.langcrawl.store.PageLayout;

/** Judges a page against the rest of the crawl: its quality flags, what it is a copy of, and its own sentences. */
record PageJudge(Duplicates duplicates, SentenceIndex index) {
    /** {@code fingerprint} is that of a new text, and null when the page keeps the one that it has. */
    Page judge(
            Page page, Optional<Page> old, PageLayout layout, @Nullable Fingerprint fingerprint, boolean vouchedFor) {
        Overlap overlap = index.read(page, layout, old.isEmpty());
        Set<Exclusion> flags = EnumSet.noneOf(Exclusion.class);
        // The pages that showed what it is may have left since, and it is no better for that.
        old.filter(was -> fingerprint == null || was.text().equals(page.text()))
                .ifPresent(was -> flags.addAll(was.qualityFlags()));
        if (overlap.isListing()) {
            flags.add(Exclusion.LISTING);
        } else if (flags.isEmpty() && overlap.isSpun()) {
            flags.add(Exclusion.SPUN);
        }
        if (layout.errorPage()
                || (flags.isEmpty() && duplicates.isStockAnswer(page, fingerprint, old.isPresent(), layout))) {
            flags.add(Exclusion.ERROR_PAGE);
        }
        if (vouchedFor) {
            flags.remove(Exclusion.SPUN);
        }
        Duplicates.Filed filed =
                duplicates.file(page.withQualityFlags(flags), fingerprint, old.isPresent(), layout, overlap);
        overlap.takeFrom(filed.outranked());
        return index.file(filed.page(), overlap, old);
    }

    void remove(Page page) {
        duplicates.remove(Corpus.url(page));
        index.remove(page);
    }

    /** Looks up, in one go, what judging these pages will ask about. */
    void expect(List<Analysis.Parsed> pages) {
        duplicates.expect(pages.stream().flatMap(parsed -> Stream.ofNullable(parsed.fingerprint())));
        index.expect(pages.stream().map(Analysis.Parsed::page));
    }

    /** Call between events. */
    void release(WebUrl page) {
        duplicates.release(page);
        index.release(page);
    }

    void lookAgain() {
        duplicates.lookAgain();
        index.lookAgain();
    }

    boolean settled() {
        return duplicates.settled() && index.settled();
    }
}
