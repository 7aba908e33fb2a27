package org.langcrawl.topology.crawl;

import com.google.common.base.Utf8;
import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.langcrawl.filters.page.Exclusion;
import org.langcrawl.filters.page.Page;
import org.langcrawl.filters.url.WebUrl;
import org.langcrawl.store.Order;
import org.langcrawl.store.PageLayout;
import org.langcrawl.store.PageSigns;
import org.langcrawl.store.SentencePrint;
import org.langcrawl.store.SentencePrint.Claim;
import org.langcrawl.store.Tables;

/**
 * Credits each target sentence of the crawl to one page, through the store and so across tasks. A page keeps its credit
 * until an article has the better claim or it leaves the corpus. The pages that this touches are judged again, by mail.
 */
final class SentenceIndex {
    /** What a page made of the index, kept to see whether another task changed that at the same moment. */
    private record Reading(WebUrl page, Map<String, String> holders) {}

    private final Workspace work;
    private final SecondLooks<Reading> recent = new SecondLooks<>();

    SentenceIndex(Workspace work) {
        this.work = work;
    }

    /** Looks up the sentences of several pages in one go, ahead of filing them. */
    void expect(Stream<Page> pages) {
        work.ledger()
                .readAhead(
                        Tables.SENTENCE_PRINTS,
                        pages.flatMap(page -> ids(PageSentence.of(page, work.profile())).stream())
                                .toList());
    }

    Overlap read(Page page, PageLayout layout, boolean fresh) {
        List<PageSentence> sentences = PageSentence.of(page, work.profile());
        Overlap overlap =
                new Overlap(page, layout, sentences, work.ledger().get(Tables.SENTENCE_PRINTS, ids(sentences)));
        overlap.takeOpening(
                holder -> work.ledger()
                        .get(Tables.SIGNS, holder.key())
                        .map(PageSigns::layout)
                        .orElse(PageLayout.UNKNOWN)
                        .links(holder, overlap.url),
                fresh);
        return overlap;
    }

    /** How many bytes of a page's target sentences are neither among these nor had from another page that may be used. */
    int unseenBytes(Page page, Set<String> had) {
        Overlap overlap = read(page, PageLayout.UNKNOWN, false);
        return overlap.sentences.stream()
                .filter(sentence -> overlap.elsewhere(sentence.id()).isEmpty() && !had.contains(sentence.text()))
                .mapToInt(sentence -> Utf8.encodedLength(sentence.text()))
                .sum();
    }

    /** Writes the page's claims, gives up those of the old version that it no longer makes, and returns it with its credit. */
    Page file(Page page, Overlap overlap, Optional<Page> old) {
        boolean spun = page.qualityFlags().contains(Exclusion.SPUN) && page.mayBeUsed();
        boolean article = page.qualityFlags().isEmpty() && page.duplicateOf() == null;
        Map<Integer, WebUrl> quoting = overlap.quotingLines();
        Map<String, SentencePrint> claims = new HashMap<>();
        List<Integer> credited = new ArrayList<>();
        List<Integer> repeated = new ArrayList<>();
        List<Integer> unused = new ArrayList<>();
        Set<String> holders = new HashSet<>();
        // A teaser does not inherit what its article lets go of, since the article may be withheld or forgotten.
        Set<String> quoted = old.stream()
                .flatMap(was -> Stream.concat(was.repeatedSentences().stream(), was.unusedSentences().stream())
                        .map(place -> was.sentences().get(place).text()))
                .collect(Collectors.toSet());
        for (PageSentence sentence : spun || page.givesSentences() ? overlap.sentences : List.<PageSentence>of()) {
            boolean teases = !article || overlap.isTeaser(sentence.line());
            Claim claim = spun ? Claim.STOCK : teases ? Claim.QUOTE : Claim.ARTICLE;
            Optional<SentencePrint> better = overlap.against(sentence.id(), claim);
            // An excerpt is cut and joined anew, so what its article lacks is no sentence of anybody's.
            boolean excerpt = teases && page.duplicateOf() == null;
            boolean quotes = quoting.containsKey(sentence.line());
            boolean piece = excerpt ? (quotes || !sentence.isWhole()) : (quotes && sentence.cutOff());
            if (spun) {
                if (better.isEmpty()) {
                    claim(claims, overlap, sentence.id(), sentence, claim);
                }
            } else if (better.isPresent() && (sentence.isWhole() || !piece)) {
                repeated.add(sentence.place());
                holders.add(better.get().page().key());
            } else if (piece || (excerpt && quoted.contains(sentence.text()))) {
                unused.add(sentence.place());
                Optional.ofNullable(quoting.get(sentence.line())).ifPresent(source -> holders.add(source.key()));
            } else {
                credited.add(sentence.place());
                claim(claims, overlap, sentence.id(), sentence, claim);
            }
            claimStart(claims, overlap, sentence, claim);
        }
        if (spun || (article && page.mayBeUsed())) {
            noteRecurrences(overlap, spun);
        }
        write(overlap, claims, old);
        holders.forEach(
                holder -> work.ledger().put(Tables.BORROWINGS, new SentencePrint.Borrowing(holder, overlap.url)));

        if (work.slots().tasks() > 1 && page.givesSentences()) {
            recent.add(new Reading(overlap.url, holders(ids(overlap.sentences))), work.now());
        }
        return page.withCredit(credited, repeated, unused);
    }

    /** An opening's first letters lead to its article, or until that comes to a teaser that was cut off. */
    private void claimStart(Map<String, SentencePrint> claims, Overlap overlap, PageSentence sentence, Claim claim) {
        Claim own = sentence.cutOff() ? Claim.QUOTE : claim;
        if (sentence.startId() != null
                && claim != Claim.STOCK
                && (sentence.cutOff() || claims.containsKey(sentence.id()))) {
            Optional<SentencePrint> better = overlap.against(sentence.startId(), own);
            if (better.isEmpty()) {
                claim(claims, overlap, sentence.startId(), sentence, own);
            } else if (better.get().claim() == Claim.QUOTE) {
                work.ledger()
                        .put(
                                Tables.BORROWINGS,
                                new SentencePrint.Borrowing(better.get().page().key(), overlap.url));
            }
        }
    }

    private static void claim(
            Map<String, SentencePrint> claims, Overlap overlap, String id, PageSentence sentence, Claim claim) {
        Optional<SentencePrint> kin = overlap.print(id).filter(print -> overlap.isKin(print.page()));
        boolean stock = claim == Claim.STOCK;
        claims.put(
                id,
                new SentencePrint(
                        id,
                        overlap.url,
                        sentence.position(),
                        claim,
                        stock || kin.filter(SentencePrint::recurs).isPresent(),
                        stock || kin.filter(SentencePrint::spun).isPresent()));
    }

    /** Only within a domain, so that one task alone writes such a row. */
    private void noteRecurrences(Overlap overlap, boolean spun) {
        for (PageSentence sentence : spun ? overlap.sentences : overlap.scattered()) {
            overlap.elsewhere(sentence.id())
                    .filter(print -> print.claim() == Claim.ARTICLE
                            && overlap.isKin(print.page())
                            && !print.equals(print.recurring(spun)))
                    .ifPresent(print -> {
                        work.ledger().put(Tables.SENTENCE_PRINTS, print.recurring(spun));
                        if (spun) {
                            work.send(print.page().site(), new Order.Compare(print.page()));
                        }
                    });
        }
    }

    private void write(Overlap overlap, Map<String, SentencePrint> claims, Optional<Page> old) {
        Set<String> ids = new HashSet<>(claims.keySet());
        old.ifPresent(was -> ids.addAll(ids(PageSentence.of(was, work.profile()))));
        Map<String, SentencePrint> stored = old.isEmpty()
                ? Maps.filterKeys(overlap.prints, ids::contains)
                : work.ledger().get(Tables.SENTENCE_PRINTS, ids);
        for (SentencePrint print : stored.values()) {
            SentencePrint claim = claims.get(print.id());
            if (print.page().key().equals(overlap.url.key())) {
                if (claim == null) {
                    work.ledger().delete(Tables.SENTENCE_PRINTS, print.id());
                }
                if (claim == null || claim.claim() != print.claim()) {
                    work.send(overlap.url.site(), new Order.Release(overlap.url));
                }
            } else if (claim != null && print.claim() != Claim.STOCK) {
                work.send(print.page().site(), new Order.Compare(print.page()));
                work.send(print.page().site(), new Order.Release(print.page()));
            }
        }
        claims.values().stream()
                .filter(claim -> !claim.equals(stored.get(claim.id())))
                .forEach(claim -> work.ledger().put(Tables.SENTENCE_PRINTS, claim));
    }

    void remove(Page page) {
        write(read(page, PageLayout.UNKNOWN, false), Map.of(), Optional.of(page));
    }

    /** Has the pages that borrow from this one judged again. Those that still do will say so anew. Call between events. */
    void release(WebUrl holder) {
        work.ledger().sweep(Tables.BORROWINGS, holder.key(), row -> {
            work.ledger().delete(Tables.BORROWINGS, Tables.BORROWINGS.id().apply(row));
            work.send(row.borrower().site(), new Order.Compare(row.borrower()));
        });
    }

    /** Two tasks may claim a sentence at once. The one whose row was overwritten then gives way. */
    void lookAgain() {
        List<Reading> due = recent.takeDue(work.now());
        if (due.isEmpty()) {
            return;
        }
        Map<String, String> now = holders(due.stream()
                .flatMap(reading -> reading.holders().keySet().stream())
                .distinct()
                .toList());
        due.stream()
                .filter(reading -> !now.entrySet().containsAll(reading.holders().entrySet()))
                .forEach(reading -> work.send(reading.page().site(), new Order.Compare(reading.page())));
    }

    boolean settled() {
        return recent.isEmpty();
    }

    private Map<String, String> holders(List<String> ids) {
        return new HashMap<>(Maps.transformValues(
                work.ledger().get(Tables.SENTENCE_PRINTS, ids),
                print -> print.page().key()));
    }

    private static List<String> ids(List<PageSentence> sentences) {
        return sentences.stream().flatMap(PageSentence::ids).toList();
    }
}
