package org.langcrawl.api;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.langcrawl.control.CrawlListener;
import org.langcrawl.control.folder.CrawlFolder;
import org.langcrawl.control.folder.Maintenance;
import org.langcrawl.control.output.CrawlExporter;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.parse.page.Page;
import org.langcrawl.report.CrawlStatus;
import org.langcrawl.report.LanguageChoice;
import org.langcrawl.report.changes.Changes;
import org.langcrawl.report.export.ExportKind;
import org.langcrawl.report.translation.TranslationRanking;
import org.langcrawl.store.Store;
import org.langcrawl.store.records.CorpusSentence;
import org.langcrawl.store.records.Site;

/** Reads a crawl's status and records, also while it runs. The records are those of {@code langcrawl export}. */
public final class CrawlReader implements AutoCloseable {
    private final Maintenance crawl;

    private final LanguageChoice choice;

    private CrawlReader(Maintenance crawl, @Nullable String lang) {
        this.crawl = crawl;
        choice = LanguageChoice.of(LanguageProfile.of(crawl.settings().lang()), lang);
    }

    public static CrawlReader open(Path folder) throws IOException {
        return open(folder, CrawlListener.SILENT);
    }

    /** Opening first finishes what was left half done, such as an upgrade or a take-down. The listener is told of that. */
    public static CrawlReader open(Path folder, CrawlListener listener) throws IOException {
        CrawlFolder crawl = new CrawlFolder(folder);
        Store store = Maintenance.openToRead(crawl, listener);
        try {
            return new CrawlReader(new Maintenance(crawl, crawl.settings(), store, listener), null);
        } catch (IOException | RuntimeException e) {
            store.close();
            throw e;
        }
    }

    /**
     * The same crawl with this language as its target, as with {@code --lang}. Null is the crawl's own target. The two
     * readers share one store, so close only one, when done with both.
     */
    public CrawlReader in(@Nullable String lang) {
        return new CrawlReader(crawl, lang);
    }

    public CrawlStatus status() throws IOException {
        return CrawlStatus.of(
                choice.summed().view(crawl.store()),
                choice.language().id(),
                crawl.folder().running(crawl.store()));
    }

    /** What is new, changed and gone since a time. It reads every page. */
    public Changes changes(Instant since) {
        return Changes.of(choice.view(crawl.store()), choice.language(), since);
    }

    /** Every stored page, whole. */
    public void pages(Consumer<Page> action) throws IOException {
        read(ExportKind.PAGES, Page.class, action);
    }

    /** The clean pages in the language, with only their blocks in it. */
    public void corpus(Consumer<Page> action) throws IOException {
        read(ExportKind.CORPUS, Page.class, action);
    }

    /** Each sentence in the language, once. */
    public void sentences(Consumer<CorpusSentence> action) throws IOException {
        read(ExportKind.SENTENCES, CorpusSentence.class, action);
    }

    /** Every site that was visited. */
    public void sites(Consumer<Site> action) throws IOException {
        read(ExportKind.SITES, Site.class, action);
    }

    /** The sites that may be machine-translated without saying so, the likeliest first. It takes a few seconds. */
    public TranslationRanking translationRanking() {
        return TranslationRanking.of(crawl.store(), choice);
    }

    /** For the {@code export} command. It is not promised. */
    public CrawlExporter exporter() {
        return new CrawlExporter(crawl, choice);
    }

    private <T> void read(ExportKind kind, Class<T> type, Consumer<T> action) throws IOException {
        exporter().forEach(kind, record -> action.accept(type.cast(record)));
    }

    @Override
    public void close() {
        crawl.store().close();
    }
}
