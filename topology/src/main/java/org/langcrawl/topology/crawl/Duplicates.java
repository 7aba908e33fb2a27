package org.langcrawl.topology.crawl;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.langcrawl.filters.page.Fingerprint;
import org.langcrawl.filters.page.Page;
import org.langcrawl.filters.url.WebUrl;
import org.langcrawl.store.Order;
import org.langcrawl.store.Print;
import org.langcrawl.store.Tables;

/** Finds exact and near copies through the store, so across tasks too. Of several copies the first fetched is kept. */
final class Duplicates {
    /** By this time another task has committed what it kept at the same moment as we did. */
    private static final long SECOND_LOOK_MILLIS = 2000;

    private record Kept(Print print, long lookAgainAt) {}

    private final Workspace work;
    private final Deque<Kept> recent = new ArrayDeque<>();

    Duplicates(Workspace work) {
        this.work = work;
    }

    /** Looks up the bands of several pages in one go, ahead of filing them. */
    void expect(Stream<Fingerprint> fingerprints) {
        work.ledger()
                .readAhead(
                        Tables.BANDS,
                        fingerprints.flatMap(print -> print.keys().stream()).toList());
    }

    /** Files a page under this fingerprint, or else the one that it has, and says in it what it is a copy of. */
    Page file(Page page, @Nullable Fingerprint fresh, boolean filedBefore) {
        WebUrl url = Corpus.url(page);
        if (!page.containsTarget()) {
            if (filedBefore) {
                remove(url);
            }
            return page.withDuplicateOf(null);
        }
        Optional<Print> old = filedBefore ? work.ledger().get(Tables.PRINTS, url.key()) : Optional.empty();
        Fingerprint fingerprint = Optional.ofNullable(fresh)
                .or(() -> old.map(Print::fingerprint))
                .orElseGet(() -> requireNonNull(Fingerprint.of(page, work.profile())));
        Print print = new Print(url, fingerprint, null, !page.mayBeUsed(), page.goneAt() != null);
        Map<String, Print> holders = holders(List.of(print));
        List<Print> alike = alike(print, holders);
        Optional<Print> original =
                alike.stream().filter(other -> !print.outranks(other)).findFirst();
        Print filed = original.map(print::asCopyOf).orElse(print);
        if (old.filter(Print::kept)
                .filter(was -> !filed.kept()
                        || was.outranks(filed)
                        || !was.fingerprint().resembles(fingerprint))
                .isPresent()) {
            work.send(url.site(), new Order.Release(url));
        }
        if (!old.equals(Optional.of(filed))) {
            work.ledger().put(Tables.PRINTS, filed);
        }
        if (filed.kept()) {
            keep(filed, holders, alike);
        }
        return page.withDuplicateOf(
                original.map(other -> other.url().toString()).orElse(null));
    }

    private void keep(Print print, Map<String, Print> holders, List<Print> outranked) {
        List<String> bands = print.fingerprint().keys().stream()
                .filter(band -> !holders.containsKey(band) || outranked.contains(holders.get(band)))
                .toList();
        bands.forEach(band ->
                work.ledger().put(Tables.BANDS, new Print.Band(band, print.url().key())));
        outranked.forEach(other -> work.send(other.url().site(), new Order.Compare(other.url())));
        if (work.slots().tasks() > 1 && !bands.isEmpty()) {
            recent.add(new Kept(print, work.now() + SECOND_LOOK_MILLIS));
        }
    }

    void remove(WebUrl url) {
        work.ledger().get(Tables.PRINTS, url.key()).ifPresent(print -> {
            work.ledger().delete(Tables.PRINTS, url.key());
            if (print.kept()) {
                work.send(url.site(), new Order.Release(url));
            }
        });
    }

    /** The kept page that each of these prints' bands leads to. */
    private Map<String, Print> holders(List<Print> prints) {
        Map<String, Print.Band> bands = work.ledger()
                .get(
                        Tables.BANDS,
                        prints.stream()
                                .flatMap(print -> print.fingerprint().keys().stream())
                                .toList());
        Map<String, Print> pages = work.ledger()
                .get(
                        Tables.PRINTS,
                        bands.values().stream().map(Print.Band::page).distinct().toList());
        Map<String, Print> holders = new HashMap<>();
        bands.forEach((key, band) -> Optional.ofNullable(pages.get(band.page()))
                .filter(Print::kept)
                .ifPresent(page -> holders.put(key, page)));
        return holders;
    }

    private static List<Print> alike(Print print, Map<String, Print> holders) {
        return print.fingerprint().keys().stream()
                .map(holders::get)
                .filter(other ->
                        other != null && !other.url().key().equals(print.url().key()))
                .filter(other -> other.fingerprint().resembles(print.fingerprint()))
                .distinct()
                .toList();
    }

    /** Two tasks may keep copies of each other at once. The one whose bands were overwritten then gives way. */
    void lookAgain() {
        // Waiting until the oldest is well overdue gathers many into one look-up.
        if (recent.isEmpty() || recent.getFirst().lookAgainAt() + SECOND_LOOK_MILLIS / 2 > work.now()) {
            return;
        }
        List<Print> due = new ArrayList<>();
        while (!recent.isEmpty() && recent.getFirst().lookAgainAt() <= work.now()) {
            due.add(recent.removeFirst().print());
        }
        Map<String, Print> holders = holders(due);
        due.stream()
                .filter(print -> !alike(print, holders).isEmpty())
                .forEach(print -> work.send(print.url().site(), new Order.Compare(print.url())));
    }

    boolean settled() {
        return recent.isEmpty();
    }

    /** Asks the owner of each copy of a page that is no longer kept to look again. Call between events. */
    void release(WebUrl original) {
        work.ledger()
                .sweep(
                        Tables.PRINTS,
                        original.key(),
                        copy -> work.send(copy.url().site(), new Order.Compare(copy.url())));
    }
}
