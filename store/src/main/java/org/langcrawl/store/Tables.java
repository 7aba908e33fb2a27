package org.langcrawl.store;

import java.util.List;
import java.util.Optional;
import org.langcrawl.frontier.CrawlUrl;
import org.langcrawl.frontier.HostState;
import org.langcrawl.frontier.Revisit;
import org.langcrawl.frontier.SectionState;
import org.langcrawl.parse.page.Page;
import org.langcrawl.store.decisions.SiteHistory;
import org.langcrawl.store.records.ArchivePart;
import org.langcrawl.store.records.CrawlState;
import org.langcrawl.store.records.DonatedSeeds;
import org.langcrawl.store.records.EarlierSentence;
import org.langcrawl.store.records.InboxMessage;
import org.langcrawl.store.records.MetricsSample;
import org.langcrawl.store.records.PageEvidence;
import org.langcrawl.store.records.PageSignature;
import org.langcrawl.store.records.Reputation;
import org.langcrawl.store.records.Run;
import org.langcrawl.store.records.SentenceSignature;
import org.langcrawl.store.records.Site;
import org.langcrawl.store.records.SiteFile;
import org.langcrawl.store.records.SiteRank;
import org.langcrawl.store.records.SiteState;
import org.langcrawl.store.records.StoredBoilerplate;
import org.langcrawl.store.records.Takedown;
import org.langcrawl.store.records.TaskState;
import org.langcrawl.url.WebUrl;

/** Every table of a crawl. */
public final class Tables {
    /** Page records by URL key, bucketed by site. */
    public static final Table<Page> PAGES = Table.bucketed(
            "pages",
            Page.class,
            page -> WebUrl.parse(page.url()).map(WebUrl::key).orElse(page.url()),
            Page::site);

    /** Bucketed by site. */
    public static final Table<EarlierSentence> EARLIER_SENTENCES = Table.bucketed(
            "earlier_sentences",
            EarlierSentence.class,
            EarlierSentence::id,
            row -> row.url().site());

    /** Only pages that have the target, or that showed something, have a row. */
    public static final Table<PageEvidence> PAGE_EVIDENCE =
            Table.plain("signs", PageEvidence.class, PageEvidence::page);

    /** Bucketed by {@link Site#kind}, the richest first. */
    public static final Table<Site> SITES =
            new Table<>("sites", Site.class, Site::site, site -> Optional.of(site.kind()), site -> -site.richness());

    /** Bucketed by list, the largest first. */
    public static final Table<SiteRank> SITE_RANKS = new Table<>(
            "site_ranks",
            SiteRank.class,
            SiteRank::id,
            row -> Optional.of(row.list().name()),
            row -> -row.size());

    /** Those whose pages are yet to be annotated are bucketed by slot. */
    public static final Table<SiteState> SITE_STATES = new Table<>(
            "site_notes",
            SiteState.class,
            SiteState::site,
            state -> state.outdated() ? Optional.of(Partitioner.bucket(state.site())) : Optional.empty(),
            state -> 0);

    /** In one bucket, the latest first. */
    public static final Table<SiteHistory> SITE_HISTORIES = new Table<>(
            "site_histories",
            SiteHistory.class,
            SiteHistory::site,
            history -> Optional.of(SiteHistory.ALL),
            history -> -history.lastDecidedAt());

    public static final Table<StoredBoilerplate> BOILERPLATE =
            Table.plain("repeats", StoredBoilerplate.class, StoredBoilerplate::site);

    /** Every URL met, by key. Queued ones are bucketed by work queue, held ones by site, those to revisit by slot. */
    public static final Table<CrawlUrl> URLS =
            new Table<>("urls", CrawlUrl.class, url -> url.url().key(), Tables::bucket, Tables::rank);

    /** Bucketed by group and slot. */
    public static final Table<HostState> HOSTS = new Table<>(
            "hosts",
            HostState.class,
            HostState::site,
            host -> Optional.ofNullable(host.group()).map(group -> hostBucket(group, Partitioner.bucket(host.site()))),
            HostState::rank);

    public static final Table<Reputation> REPUTATIONS = Table.plain("reputations", Reputation.class, Reputation::id);

    /** Emptied by the upgrade, which puts each section in its host's row. */
    public static final Table<SectionState> FORMAT_1_SECTIONS =
            Table.plain("sections", SectionState.class, section -> section.site() + " " + section.shape());

    public static final Table<SiteFile> SITE_FILES = Table.plain("site_files", SiteFile.class, SiteFile::url);

    /** Fingerprints by URL key. A copy's is bucketed by the key of the page that is kept. */
    public static final Table<PageSignature> PAGE_SIGNATURES = new Table<>(
            "prints",
            PageSignature.class,
            signature -> signature.url().key(),
            signature -> Optional.ofNullable(signature.copyOf()),
            signature -> 0);

    public static final Table<PageSignature.Band> BANDS =
            Table.plain("bands", PageSignature.Band.class, PageSignature.Band::band);

    public static final Table<SentenceSignature> SENTENCE_SIGNATURES =
            Table.plain("sentence_prints", SentenceSignature.class, SentenceSignature::id);

    /** Bucketed by the key of the page that is credited. */
    public static final Table<SentenceSignature.Reference> SENTENCE_REFERENCES = Table.bucketed(
            "borrowings",
            SentenceSignature.Reference.class,
            row -> row.credited() + " " + row.referrer().key(),
            SentenceSignature.Reference::credited);

    /** Commands waiting for the task that owns their site, oldest first. */
    public static final Table<InboxMessage> INBOX = new Table<>(
            "inbox",
            InboxMessage.class,
            InboxMessage::id,
            message -> Optional.of(Integer.toString(message.slot())),
            InboxMessage::sentAt);

    public static final Table<DonatedSeeds> DONATED =
            Table.plain("donated", DonatedSeeds.class, row -> DonatedSeeds.id(row.donor(), row.site()));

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
    public static final Table<MetricsSample> METRICS = Table.plain("metrics", MetricsSample.class, MetricsSample::id);

    public static final Table<MetricsSample.Errors> ERRORS =
            Table.plain("errors", MetricsSample.Errors.class, MetricsSample.Errors::id);

    public static final List<Table<?>> ALL = List.of(
            PAGES,
            EARLIER_SENTENCES,
            PAGE_EVIDENCE,
            SITES,
            SITE_RANKS,
            SITE_STATES,
            SITE_HISTORIES,
            BOILERPLATE,
            URLS,
            HOSTS,
            REPUTATIONS,
            FORMAT_1_SECTIONS,
            SITE_FILES,
            PAGE_SIGNATURES,
            BANDS,
            SENTENCE_SIGNATURES,
            SENTENCE_REFERENCES,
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

    public static String hostBucket(String group, String slot) {
        return slot + " " + group;
    }

    private static Optional<String> bucket(CrawlUrl url) {
        if (url.status() instanceof CrawlUrl.Held) {
            return Optional.of(held(url.url().site()));
        }
        return url.queueName()
                .or(() -> Optional.ofNullable(url.revisit())
                        .map(due -> Partitioner.bucket(url.url().site())));
    }

    private static long rank(CrawlUrl url) {
        Revisit revisit = url.revisit();
        return revisit == null || url.status() instanceof CrawlUrl.Queued ? url.rank() : revisit.dueAt();
    }
}
