package org.langcrawl.store;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.langcrawl.filters.page.Page;
import org.langcrawl.filters.url.WebUrl;
import org.langcrawl.frontier.CrawlUrl;
import org.langcrawl.frontier.HostState;
import org.langcrawl.frontier.Revisit;
import org.langcrawl.frontier.SectionState;

/** Every table of a crawl. */
public final class Tables {
    /** Page records by URL key, bucketed by site. */
    public static final Table<Page> PAGES = Table.bucketed(
            "pages",
            Page.class,
            page -> WebUrl.parse(page.url()).map(WebUrl::key).orElse(page.url()),
            Page::site);

    /** Bucketed by site. */
    public static final Table<EarlierSentence> EARLIER = Table.bucketed(
            "earlier_sentences",
            EarlierSentence.class,
            EarlierSentence::id,
            row -> row.url().site());

    /** Only pages that have the target, or that showed something, have a row. */
    public static final Table<PageSigns> SIGNS = Table.plain("signs", PageSigns.class, PageSigns::page);

    public static final Table<Site> SITES = Table.plain("sites", Site.class, Site::site);
    public static final Table<SiteNotes> SITE_NOTES =
            bySlot("site_notes", SiteNotes.class, SiteNotes::site, SiteNotes::site);

    public static final Table<Repeats> REPEATS = Table.plain("repeats", Repeats.class, Repeats::site);

    /** Every URL met, by key. Queued ones are bucketed by lane, held ones by site, those to revisit by slot. */
    public static final Table<CrawlUrl> URLS =
            new Table<>("urls", CrawlUrl.class, url -> url.url().key(), Tables::bucket, Tables::rank);

    public static final Table<HostState> HOSTS = bySlot("hosts", HostState.class, HostState::site, HostState::site);
    public static final Table<SectionState> SECTIONS = bySlot(
            "sections", SectionState.class, section -> section.site() + " " + section.shape(), SectionState::site);
    public static final Table<SiteFile> SITE_FILES = Table.plain("site_files", SiteFile.class, SiteFile::url);

    /** Fingerprints by URL key. A copy's is bucketed by the key of the page that is kept. */
    public static final Table<Print> PRINTS = new Table<>(
            "prints",
            Print.class,
            print -> print.url().key(),
            print -> Optional.ofNullable(print.copyOf()),
            print -> 0);

    public static final Table<Print.Band> BANDS = Table.plain("bands", Print.Band.class, Print.Band::band);

    public static final Table<SentencePrint> SENTENCE_PRINTS =
            Table.plain("sentence_prints", SentencePrint.class, SentencePrint::id);

    /** Bucketed by the key of the page that is credited. */
    public static final Table<SentencePrint.Borrowing> BORROWINGS = Table.bucketed(
            "borrowings",
            SentencePrint.Borrowing.class,
            row -> row.holder() + " " + row.borrower().key(),
            SentencePrint.Borrowing::holder);

    /** Commands waiting for the task that owns their site, oldest first. */
    public static final Table<Mail> INBOX = new Table<>(
            "inbox", Mail.class, Mail::id, mail -> Optional.of(Integer.toString(mail.slot())), Mail::sentAt);

    public static final Table<Donated> DONATED =
            Table.plain("donated", Donated.class, row -> Donated.id(row.donor(), row.site()));

    public static final Table<Takedown> TAKEDOWNS = new Table<>(
            "forgotten",
            Takedown.class,
            row -> row.scope().toString(),
            row -> Optional.of(Takedown.UNFINISHED).filter(bucket -> !row.finished()),
            row -> 0);

    public static final Table<CrawlState> STATE = Table.plain("state", CrawlState.class, state -> CrawlState.ID);

    /** What imports have read or are to read. Those that wait are bucketed by queue. */
    public static final Table<ArchivePart> ARCHIVES = new Table<>(
            "archives",
            ArchivePart.class,
            part -> part.source().id(),
            part -> Optional.ofNullable(part.queue()),
            ArchivePart::rank);

    public static final Table<Run> RUN = Table.plain("run", Run.class, run -> Run.LATEST);
    public static final Table<TaskState> TASKS =
            Table.plain("tasks", TaskState.class, task -> Integer.toString(task.task()));
    public static final Table<Sample> METRICS = Table.plain(
            "metrics", Sample.class, sample -> sample.task() + "-" + sample.at().toEpochMilli());
    public static final Table<Sample.Errors> ERRORS = Table.plain(
            "errors", Sample.Errors.class, row -> row.task() + "-" + row.at().toEpochMilli() + "-" + row.cause());

    public static final List<Table<?>> ALL = List.of(
            PAGES,
            EARLIER,
            SIGNS,
            SITES,
            SITE_NOTES,
            REPEATS,
            URLS,
            HOSTS,
            SECTIONS,
            SITE_FILES,
            PRINTS,
            BANDS,
            SENTENCE_PRINTS,
            BORROWINGS,
            INBOX,
            DONATED,
            TAKEDOWNS,
            STATE,
            ARCHIVES,
            RUN,
            TASKS,
            METRICS,
            ERRORS);

    private Tables() {}

    /** The bucket of {@link #URLS} with a site's held URLs. */
    public static String held(String site) {
        return "held:" + site;
    }

    private static <T> Table<T> bySlot(String name, Class<T> type, Function<T, String> id, Function<T, String> site) {
        return Table.bucketed(name, type, id, site.andThen(Slots::bucket));
    }

    private static Optional<String> bucket(CrawlUrl url) {
        if (url.fate() instanceof CrawlUrl.Held) {
            return Optional.of(held(url.url().site()));
        }
        return url.lane()
                .or(() -> Optional.ofNullable(url.revisit())
                        .map(due -> Slots.bucket(url.url().site())));
    }

    private static long rank(CrawlUrl url) {
        Revisit revisit = url.revisit();
        return revisit == null || url.fate() instanceof CrawlUrl.Queued ? url.rank() : revisit.dueAt();
    }
}
