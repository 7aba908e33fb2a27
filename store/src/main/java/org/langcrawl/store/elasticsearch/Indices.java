package org.langcrawl.store.elasticsearch;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.langcrawl.common.BadInputException;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.store.Store;
import org.langcrawl.store.Table;
import org.langcrawl.store.Tables;

/** Makes a crawl's indices, and checks that they are the crawl that was asked for. */
final class Indices {
    /** What a prefix holds. It is a row of the journal's index. {@code templates} has each table's version. */
    record CrawlMetadata(int format, String language, Map<String, Integer> templates) {}

    /** The journal is the first. */
    static final List<Table<?>> TABLES = Stream.concat(
                    Stream.of(CommitJournal.TABLE, SentenceDocument.TABLE), Tables.ALL.stream())
            .toList();

    private static final String METADATA_ID = "stamp";
    private static final Table<CrawlMetadata> METADATA = new Table<>(
            CommitJournal.TABLE.name(),
            CrawlMetadata.class,
            metadata -> METADATA_ID,
            metadata -> Optional.empty(),
            metadata -> 0);

    private final ElasticsearchConnection connection;
    private final ElasticsearchAddress address;
    private final CompareAndSet<CrawlMetadata> metadataRows;
    private final List<String> tables = TABLES.stream().map(Table::name).toList();

    Indices(ElasticsearchConnection connection) {
        this.connection = connection;
        address = connection.address;
        metadataRows = new CompareAndSet<>(connection, METADATA);
    }

    /** Claims the prefix for a new crawl. */
    void claim(String language) {
        Set<String> existing = existing();
        if (!existing.isEmpty()) {
            throw prefixInUse(existing, language);
        }
        IndexTemplate journal = IndexTemplate.of(METADATA.name());
        journal.install(connection, List.of());
        CrawlMetadata metadata = new CrawlMetadata(Store.FORMAT, language, Map.of(journal.table(), journal.version()));
        if (metadataRows.replace(METADATA_ID, Optional.empty(), metadata).isEmpty()) {
            throw prefixInUse(existing(), language);
        }
    }

    private BadInputException prefixInUse(Set<String> existing, String language) {
        String cure = ". Give another --index-prefix";
        return new BadInputException(readMetadata(existing)
                .map(metadata -> address + " already holds a crawl for " + metadata.language() + cure
                        + (metadata.language().equals(language) ? ", or carry that one on with `crawl --join`." : "."))
                .orElse(address.url() + " has an index " + existing.iterator().next() + " that is no crawl's" + cure
                        + "."));
    }

    /** Checks the metadata, and installs the templates that are new since it was written. */
    void check(String language) {
        CrawlMetadata metadata = readMetadata(existing())
                .orElseThrow(() -> new BadInputException(address.url() + " holds no crawl with the index prefix "
                        + address.prefix() + ". Check the URL and prefix, or start a new crawl in another folder."));
        if (metadata.format() > Store.FORMAT) {
            throw new BadInputException(
                    address + " has format " + metadata.format() + ", from a later langcrawl. Upgrade to open it.");
        } else if (!LanguageProfile.of(language).hasAll(LanguageProfile.of(metadata.language()))) {
            throw new BadInputException(address + " holds a crawl for " + metadata.language() + ", not " + language
                    + ". Give another --index-prefix, or `crawl --lang " + metadata.language() + "`.");
        }
        List<IndexTemplate> due = tables.stream()
                .map(IndexTemplate::of)
                .filter(template -> template.version() > metadata.templates().getOrDefault(template.table(), 0))
                .toList();
        if (!due.isEmpty() || metadata.format() < Store.FORMAT) {
            install(due, new SearchFields(LanguageProfile.of(language)).queryMappings());
            Map<String, Integer> versions = new HashMap<>(metadata.templates());
            due.forEach(template -> versions.put(template.table(), template.version()));
            metadataRows.update(METADATA_ID, old -> new CrawlMetadata(Store.FORMAT, metadata.language(), versions));
        }
    }

    /** Notes that languages were added, so that no folder that lacks them opens the crawl. */
    void setLanguage(String language) {
        metadataRows.update(
                METADATA_ID,
                old -> new CrawlMetadata(
                        Store.FORMAT, language, old.orElseThrow().templates()));
    }

    /** All at once, so that the server can merge the changes to its cluster state. */
    private void install(List<IndexTemplate> templates, List<String> queryMappings) {
        Parallel.map(templates, TABLES.size(), template -> {
            template.install(connection, queryMappings);
            return template;
        });
    }

    /** Deletes the indices. The one with the metadata goes last, so that what an interruption leaves is still ours. */
    void deleteUnused() {
        if (readMetadata(existing()).isEmpty()
                || new CompareAndSet<>(connection, CommitJournal.TABLE)
                        .read("0")
                        .isPresent()) {
            return;
        }
        List<String> names = tables.stream().map(address::index).toList();
        for (List<String> group : List.of(names.subList(1, names.size()), names.subList(0, 1))) {
            connection.call(client ->
                    client.indices().delete(delete -> delete.index(group).ignoreUnavailable(true)));
        }
    }

    private Optional<CrawlMetadata> readMetadata(Set<String> existing) {
        return existing.contains(address.index(METADATA.name()))
                ? metadataRows.read(METADATA_ID).map(CompareAndSet.Versioned::row)
                : Optional.empty();
    }

    private Set<String> existing() {
        List<String> names = tables.stream().map(address::index).toList();
        return connection.call(client -> client.indices()
                .getSettings(get -> get.index(names).name("index.uuid").ignoreUnavailable(true))
                .settings()
                .keySet());
    }
}
