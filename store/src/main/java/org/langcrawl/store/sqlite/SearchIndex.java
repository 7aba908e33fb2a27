package org.langcrawl.store.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import com.google.common.collect.Range;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.langcrawl.common.Json;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.parse.page.Page;
import org.langcrawl.store.Batch;
import org.langcrawl.store.SentenceSelector;
import org.langcrawl.store.Table;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.CorpusSentence;
import org.langcrawl.store.search.Matches;
import org.langcrawl.store.search.Matches.Match;
import org.langcrawl.store.search.Phrase;
import org.langcrawl.store.search.SearchTerms;
import org.langcrawl.store.search.SentenceQuery;

/**
 * Keeps an FTS5 index equal to {@code export sentences}, in the transaction that changes the rows. {@code
 * search_sources} lists every {@link SentenceSources position} at which a row gives a sentence, and {@code search_words}
 * has the terms of each text at its lowest.
 */
final class SearchIndex {
    static final String CURE = "`langcrawl search DIR QUERY --reindex` makes it anew.";

    private static final int ROWS_AT_ONCE = 500;
    private static final List<Table<?>> SOURCES = List.of(Tables.PAGES, Tables.EARLIER_SENTENCES);

    /** The hashes of a sentence's text and of its label, from which its terms follow. */
    private record Source(long text, int label) {
        static Source of(CorpusSentence sentence) {
            return new Source(
                    Hashing.farmHashFingerprint64()
                            .hashString(sentence.text(), UTF_8)
                            .asLong(),
                    (sentence.language() + sentence.script()).hashCode());
        }
    }

    private final Statements sql;
    private final SearchTerms terms;
    private final SentenceSources sources;

    SearchIndex(Statements sql, LanguageProfile target) {
        this.sql = sql;
        terms = new SearchTerms(target);
        sources = new SentenceSources(sql, new SentenceSelector(target));
    }

    /** The target that the file's index was made for, if it has one. */
    static Optional<String> storedTarget(Statements sql) throws SQLException {
        if (!sql.hasTable("search_target")) {
            return Optional.empty();
        }
        try (ResultSet result =
                sql.prepare("SELECT language FROM search_target").executeQuery()) {
            return result.next() ? Optional.of(result.getString(1)) : Optional.empty();
        }
    }

    LanguageProfile target() {
        return terms.target();
    }

    void rebuild() throws SQLException, IOException {
        for (String table : List.of("search_target", "search_sources", "search_words")) {
            sql.execute("DROP TABLE IF EXISTS " + table);
        }
        sql.execute("CREATE TABLE search_target (language TEXT NOT NULL)");
        sql.execute("CREATE TABLE search_sources (position INTEGER PRIMARY KEY, text INTEGER, label INTEGER)");
        sql.execute("CREATE INDEX search_sources_text ON search_sources (text)");
        // The ascii tokenizer takes every other character for a letter, so it splits our terms only at their spaces.
        sql.execute("CREATE VIRTUAL TABLE search_words USING fts5"
                + "(terms, tokenize = ascii, content = '', contentless_delete = 1)");
        sql.prepare("INSERT INTO search_target VALUES (?)", target().id()).executeUpdate();
        for (Table<?> table : SOURCES) {
            for (List<Long> rows :
                    Lists.partition(numbers("SELECT rowid FROM " + table.name() + " ORDER BY rowid"), ROWS_AT_ONCE)) {
                List<Match> given = new ArrayList<>();
                for (long row : rows) {
                    given.addAll(sources.read(table, row));
                }
                replace(new HashMap<>(), given);
            }
        }
    }

    /** Call it before the batch's rows are written, and the result afterwards. */
    Update prepare(Batch batch) throws SQLException, IOException {
        Map<Long, Source> stored = new HashMap<>();
        Set<String> earlier =
                new HashSet<>(batch.changes(Tables.EARLIER_SENTENCES).keySet());
        // What is decided about a page holds for its earlier sentences too. Their ids begin with its own.
        try (ResultSet result = sql.prepare(
                        "SELECT earlier.id FROM json_each(?) AS page CROSS JOIN earlier_sentences AS earlier"
                                + " WHERE earlier.id > page.value || ' ' AND earlier.id < page.value || '!'",
                        array(batch.changes(Tables.PAGES).keySet()))
                .executeQuery()) {
            while (result.next()) {
                earlier.add(result.getString(1));
            }
        }
        addStored(Tables.PAGES, batch.changes(Tables.PAGES).keySet(), stored);
        addStored(Tables.EARLIER_SENTENCES, earlier, stored);
        return () -> replace(stored, given(batch.changes(Tables.PAGES), earlier));
    }

    @FunctionalInterface
    interface Update {
        void apply() throws SQLException, IOException;
    }

    private void addStored(Table<?> table, Collection<String> ids, Map<Long, Source> stored)
            throws SQLException, IOException {
        for (long row : rows(table, ids)) {
            for (Range<Long> positions : SentenceSources.positions(table, row)) {
                try (ResultSet result = sql.prepare(
                                "SELECT position, text, label FROM search_sources WHERE position >= ? AND position < ?",
                                positions.lowerEndpoint(),
                                positions.upperEndpoint())
                        .executeQuery()) {
                    while (result.next()) {
                        stored.put(result.getLong(1), new Source(result.getLong(2), result.getInt(3)));
                    }
                }
            }
        }
    }

    private List<Match> given(Map<String, Optional<Page>> pages, Set<String> earlier) throws SQLException, IOException {
        List<Match> given = new ArrayList<>();
        for (Map.Entry<String, Optional<Page>> change : pages.entrySet()) {
            Page page = change.getValue().orElse(null);
            if (page != null && page.sentences().stream().anyMatch(target()::matches)) {
                for (long row : numbers("SELECT rowid FROM pages WHERE id = ?", change.getKey())) {
                    given.addAll(sources.of(row, page));
                }
            }
        }
        for (long row : rows(Tables.EARLIER_SENTENCES, earlier)) {
            given.addAll(sources.read(Tables.EARLIER_SENTENCES, row));
        }
        return given;
    }

    /** Takes out what some rows gave, and puts in what they now give. What is the same in both is left alone. */
    private void replace(Map<Long, Source> removed, List<Match> given) throws SQLException, IOException {
        SortedMap<Long, Source> added = new TreeMap<>();
        Map<Long, Match> known = new HashMap<>();
        for (Match match : given) {
            Source source = Source.of(match.sentence());
            known.put(match.position(), match);
            if (!removed.remove(match.position(), source)) {
                added.put(match.position(), source);
            }
        }
        Set<Long> texts = new TreeSet<>();
        removed.values().forEach(source -> texts.add(source.text()));
        added.values().forEach(source -> texts.add(source.text()));
        if (texts.isEmpty()) {
            return;
        }
        Set<Long> before = lowestPositions(texts);
        sql.prepare(
                        "DELETE FROM search_sources WHERE position IN (SELECT value FROM json_each(?))",
                        array(removed.keySet()))
                .executeUpdate();
        sql.prepare(
                        "INSERT INTO search_sources SELECT value ->> 0, value ->> 1, value ->> 2 FROM json_each(?)",
                        array(added.entrySet().stream()
                                .map(row -> new long[] {
                                    row.getKey(),
                                    row.getValue().text(),
                                    row.getValue().label()
                                })
                                .toList()))
                .executeUpdate();
        Set<Long> after = lowestPositions(texts);
        for (long position : before) {
            if (removed.containsKey(position) || !after.remove(position)) {
                sql.prepare("DELETE FROM search_words WHERE rowid = ?", position)
                        .executeUpdate();
            }
        }
        sources.at(after.stream()
                        .filter(position -> !known.containsKey(position))
                        .toList())
                .forEach(match -> known.put(match.position(), match));
        // In ascending order, or FTS5 would begin a new segment.
        for (Match match :
                after.stream().filter(known::containsKey).map(known::get).toList()) {
            sql.prepare(
                            "INSERT INTO search_words (rowid, terms) VALUES (?, ?)",
                            match.position(),
                            terms.of(match.sentence().sentence()))
                    .executeUpdate();
        }
    }

    private Set<Long> lowestPositions(Set<Long> texts) throws SQLException, IOException {
        return new TreeSet<>(numbers(
                "SELECT (SELECT min(position) FROM search_sources WHERE text = value) AS lowest"
                        + " FROM json_each(?) WHERE lowest IS NOT NULL",
                array(texts)));
    }

    /** One pass both counts and picks, since a beginning has its words gathered anew for each. */
    Matches search(SentenceQuery query, long after, int limit) throws SQLException, IOException {
        String expression = query.alternatives().stream()
                .map(phrases -> phrases.stream().map(SearchIndex::expression).collect(joining(" AND ", "(", ")")))
                .collect(joining(" OR "));
        long count = 0;
        List<Long> positions = new ArrayList<>();
        try (ResultSet result = sql.prepare(
                        "SELECT rowid FROM search_words WHERE search_words MATCH ? ORDER BY rowid", expression)
                .executeQuery()) {
            for (; result.next(); count++) {
                if (positions.size() < limit && result.getLong(1) > after) {
                    positions.add(result.getLong(1));
                }
            }
        }
        List<Match> found = sources.at(positions);
        if (found.size() < positions.size()) {
            throw new IOException("its search index is out of date. " + CURE);
        }
        return new Matches(count, found);
    }

    private static String expression(Phrase phrase) {
        return phrase.terms().stream()
                .map(term -> '"' + term.text() + (term.isBeginning() ? "\"*" : "\""))
                .collect(joining(" + "));
    }

    /** Until its segments are merged, FTS5 only notes that a sentence is deleted, and keeps its terms. */
    void purge() throws SQLException {
        sql.execute("INSERT INTO search_words (search_words) VALUES ('optimize')");
    }

    private List<Long> rows(Table<?> table, Collection<String> ids) throws SQLException, IOException {
        return numbers(
                "SELECT rowid FROM " + table.name() + " WHERE id IN (SELECT value FROM json_each(?))", array(ids));
    }

    private List<Long> numbers(String select, Object... values) throws SQLException {
        List<Long> numbers = new ArrayList<>();
        try (ResultSet result = sql.prepare(select, values).executeQuery()) {
            while (result.next()) {
                numbers.add(result.getLong(1));
            }
        }
        return numbers;
    }

    private static String array(Collection<?> values) throws IOException {
        return Json.MAPPER.writeValueAsString(values);
    }
}
