package org.langcrawl.topology.crawl;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.langcrawl.filters.page.Fingerprint;
import org.langcrawl.filters.page.Page;
import org.langcrawl.filters.url.NonContentUrls;
import org.langcrawl.filters.url.UrlParts;
import org.langcrawl.filters.url.WebUrl;
import org.langcrawl.store.Order;
import org.langcrawl.store.PageLayout;
import org.langcrawl.store.Print;
import org.langcrawl.store.Tables;

/** Finds exact and near copies through the store, so across tasks too. Of several copies the best is kept, and of equals the first fetched. */
final class Duplicates {

    private static final int PARAGRAPH_LETTERS = 50;
    private static final int PARAGRAPHS_TRIED = 10;
    private static final int PIECE_LETTERS = 16;
    private static final int PIECES_TRIED = 50;
    private static final int STOCK_ANSWER_CHARS = 800;
    private static final int ALIASES = 3;
    private static final int SUBJECT_LETTERS = 3;

    private final Workspace work;
    private final SecondLooks<Print> recent = new SecondLooks<>();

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

    /** The page with what it is a copy of, and the kept pages whose place it takes. */
    record Filed(Page page, List<WebUrl> outranked) {}

    /** Files a page under a {@code fresh} fingerprint, or else the one that it has. */
    Filed file(Page page, @Nullable Fingerprint fresh, boolean filedBefore, PageLayout layout, Overlap overlap) {
        WebUrl url = Corpus.url(page);
        if (!page.containsTarget()) {
            if (filedBefore) {
                remove(url);
            }
            return new Filed(page.withDuplicateOf(null), List.of());
        }
        Optional<Print> old = filedBefore ? work.ledger().get(Tables.PRINTS, url.key()) : Optional.empty();
        Fingerprint fingerprint = Optional.ofNullable(fresh)
                .or(() -> old.map(Print::fingerprint))
                .orElseGet(() -> requireNonNull(Fingerprint.of(page, work.profile())));
        List<String> aliases = old.filter(was -> was.fingerprint().resembles(fingerprint))
                .map(Print::aliases)
                .orElse(List.of());
        Print print = new Print(url, fingerprint, null, rank(page, layout), aliases);
        Map<String, Print> holders = holders(List.of(print));
        List<Print> alike = alike(print, holders);
        Optional<Print> nearest =
                alike.stream().filter(other -> !print.outranks(other)).findFirst();
        Optional<Print> original = nearest.filter(other -> other.outranks(print)
                || !(addsAParagraph(overlap.ownLines(), other) || hasItsOwnSubject(overlap, other)));
        Print filed = original.map(print::asCopyOf).orElse(print);
        if (old.filter(Print::kept)
                .filter(was -> !filed.kept()
                        || was.rank() > filed.rank()
                        || !was.fingerprint().resembles(fingerprint))
                .isPresent()) {
            work.send(url.site(), new Order.Release(url));
        }
        if (!old.equals(Optional.of(filed))) {
            work.ledger().put(Tables.PRINTS, filed);
        }
        if (nearest.isEmpty()) {
            keep(filed, holders, alike);
        }
        return new Filed(
                page.withDuplicateOf(
                        original.map(other -> other.url().toString()).orElse(null)),
                nearest.isEmpty() ? alike.stream().map(Print::url).toList() : List.of());
    }

    private static int rank(Page page, PageLayout layout) {
        WebUrl url = Corpus.url(page);
        int rank = 0;
        if (layout.canonical() != null) {
            rank = layout.canonical().key().equals(url.key()) ? 1 : -1;
        }
        // A view that calls itself canonical is only repeating its own address.
        return (NonContentUrls.isView(url) ? -2 : rank)
                + (page.goneAt() == null ? 0 : -4)
                + (page.mayBeUsed() && page.qualityFlags().isEmpty() ? 0 : -8);
    }

    /** Such as a news agency's story with a local paragraph. A line with a few words changed is not one. */
    private boolean addsAParagraph(List<String> ownLines, Print original) {
        List<String> paragraphs = ownLines.stream()
                .map(Duplicates::letters)
                .filter(line -> line.length() >= PARAGRAPH_LETTERS)
                .toList();
        if (paragraphs.isEmpty()) {
            return false;
        }
        String theirs = letters(text(original));
        return paragraphs.stream().limit(PARAGRAPHS_TRIED).anyMatch(paragraph -> {
            List<String> pieces = Splitter.fixedLength(PIECE_LETTERS)
                    .splitToStream(paragraph)
                    .limit(PIECES_TRIED)
                    .toList();
            return 2 * pieces.stream().filter(theirs::contains).count() < pieces.size();
        });
    }

    /** Such as a stub of an encyclopedia: a new sentence has the name that its address has, and the other page has not. */
    private boolean hasItsOwnSubject(Overlap overlap, Print original) {
        WebUrl url = overlap.url;
        String subject = letters(UrlParts.decoded(name(url)));
        return subject.length() >= SUBJECT_LETTERS
                && url.site().equals(original.url().site())
                && url.shape().equals(original.url().shape())
                && !url.shape().equals(WebUrl.NON_CONTENT_SHAPE)
                && overlap.sentences.stream()
                        .filter(sentence -> sentence.isWhole()
                                && overlap.elsewhere(sentence.id()).isEmpty())
                        .anyMatch(sentence -> wording(sentence.text(), url).contains(subject))
                && !letters(text(original)).contains(subject);
    }

    private String text(Print print) {
        return work.ledger()
                .get(Tables.PAGES, print.url().key())
                .map(Page::text)
                .orElse("");
    }

    /** The letters of a text, without the address that an error message may repeat. */
    static String wording(String text, WebUrl url) {
        return letters(
                text.replace(url.pathAndQuery(), "").replace(url.path(), "").replace(UrlParts.decoded(url.path()), ""));
    }

    private static String letters(String text) {
        return text.toLowerCase(Locale.ROOT)
                .codePoints()
                .filter(Character::isAlphabetic)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }

    private void keep(Print print, Map<String, Print> holders, List<Print> outranked) {
        List<String> bands = print.fingerprint().keys().stream()
                .filter(band -> !holders.containsKey(band) || outranked.contains(holders.get(band)))
                .toList();
        bands.forEach(band ->
                work.ledger().put(Tables.BANDS, new Print.Band(band, print.url().key())));
        outranked.forEach(other -> work.send(other.url().site(), new Order.Compare(other.url())));
        if (work.slots().tasks() > 1 && !bands.isEmpty()) {
            recent.add(print, work.now());
        }
    }

    /**
     * Whether the site gives this short text at several unrelated addresses, as it does a "not found" message. The front
     * page is never one, though many sites give it in place of a missing page. Call it before the page is filed.
     */
    boolean isStockAnswer(Page page, @Nullable Fingerprint fresh, boolean filedBefore, PageLayout layout) {
        WebUrl url = Corpus.url(page);
        if (!page.containsTarget()
                || page.text().length() > STOCK_ANSWER_CHARS
                || url.pathAndQuery().equals("/")
                || isAlias(url, layout.canonical())) {
            return false;
        }
        Optional<Print> own = filedBefore ? work.ledger().get(Tables.PRINTS, url.key()) : Optional.empty();
        Fingerprint fingerprint =
                fresh != null ? fresh : own.map(Print::fingerprint).orElse(null);
        if (fingerprint == null) {
            return false;
        }
        Print print = new Print(url, fingerprint, null, 0, List.of());
        Optional<Print> first = alike(print, holders(List.of(print))).stream()
                .filter(other -> other.url().site().equals(url.site())
                        && !other.url().pathAndQuery().equals("/")
                        && wording(text(other), other.url()).equals(wording(page.text(), url)))
                .findFirst();
        if (first.isEmpty()) {
            return own.filter(was -> was.fingerprint().resembles(fingerprint)
                            && was.aliases().size() >= ALIASES)
                    .isPresent();
        }
        Print kept = first.get();
        if (kept.aliases().size() < ALIASES && areUnrelated(url, kept.url())) {
            kept = kept.withAlias(name(url));
            work.ledger().put(Tables.PRINTS, kept);
            if (kept.aliases().size() == ALIASES) {
                work.send(url.site(), new Order.Compare(kept.url()));
            }
        }
        return kept.aliases().size() >= ALIASES;
    }

    /** An error page's canonical link, if it has one, is to itself, the front page or the site's 404 page. */
    private static boolean isAlias(WebUrl url, @Nullable WebUrl canonical) {
        return canonical != null
                && !canonical.key().equals(url.key())
                && !canonical.pathAndQuery().equals("/")
                && !name(canonical).equals("404");
    }

    /** An article's other addresses have its name or number in them. */
    private static boolean areUnrelated(WebUrl one, WebUrl other) {
        return !NonContentUrls.isView(one)
                && !one.pathAndQuery().contains(name(other))
                && !other.pathAndQuery().contains(name(one));
    }

    private static String name(WebUrl url) {
        return url.path().replaceFirst("(/|/index)?(\\.\\w+)?$", "").replaceFirst(".*/", "");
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
        List<Print> due = recent.takeDue(work.now());
        if (due.isEmpty()) {
            return;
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
