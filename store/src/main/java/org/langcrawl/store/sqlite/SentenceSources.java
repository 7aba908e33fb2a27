package org.langcrawl.store.sqlite;

import com.google.common.collect.Range;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.langcrawl.parse.page.Page;
import org.langcrawl.store.SentenceSelector;
import org.langcrawl.store.Table;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.CorpusSentence;
import org.langcrawl.store.records.EarlierSentence;
import org.langcrawl.store.search.Matches.Match;

/**
 * Numbers the sentences that rows give, in the order in which {@code export sentences} meets them. A position says how
 * the row has the sentence, which row it is, and which of its sentences. So the index needs no copy of the text.
 */
record SentenceSources(Statements sql, SentenceSelector selector) {
    private static final int PLACE_BITS = 21;
    private static final int ROW_BITS = 40;
    private static final long CREDITED = 0;
    private static final long REPEATED = 1;
    private static final long EARLIER = 2;

    /** The positions that a row's sentences may have. */
    static List<Range<Long>> positions(Table<?> table, long row) {
        return (table.equals(Tables.PAGES) ? List.of(CREDITED, REPEATED) : List.of(EARLIER))
                .stream()
                        .map(origin -> Range.closedOpen(first(origin, row), first(origin, row + 1)))
                        .toList();
    }

    private static long first(long origin, long row) {
        return (origin << ROW_BITS | row) << PLACE_BITS;
    }

    List<Match> of(long row, Page page) {
        List<Match> all = new ArrayList<>();
        add(first(CREDITED, row), selector.credited(page), page, all);
        add(first(REPEATED, row), selector.repeated(page), page, all);
        return all;
    }

    private static void add(long first, List<CorpusSentence> sentences, Page page, List<Match> all) {
        for (int place = 0; place < sentences.size(); place++) {
            all.add(new Match(first + place, sentences.get(place), page.site()));
        }
    }

    /** Those of a stored row, of pages or of earlier sentences. */
    List<Match> read(Table<?> table, long row) throws SQLException, IOException {
        if (table.equals(Tables.PAGES)) {
            return row(Tables.PAGES, "rowid", row).map(page -> of(row, page)).orElse(List.of());
        }
        List<Match> all = new ArrayList<>();
        EarlierSentence earlier = row(Tables.EARLIER_SENTENCES, "rowid", row).orElse(null);
        if (earlier != null) {
            row(Tables.PAGES, "id", earlier.url().key())
                    .ifPresent(page -> add(
                            first(EARLIER, row),
                            selector.earlier(earlier, page).stream().toList(),
                            page,
                            all));
        }
        return all;
    }

    /** The sentences at these positions, which ascend, so that each row is read once. */
    List<Match> at(List<Long> positions) throws SQLException, IOException {
        List<Match> found = new ArrayList<>();
        Map<Long, Match> ofRow = new HashMap<>();
        for (long position : positions) {
            if (!ofRow.containsKey(position)) {
                ofRow.clear();
                boolean earlier = position >= first(EARLIER, 0);
                long row = (position >>> PLACE_BITS) % (1L << ROW_BITS);
                read(earlier ? Tables.EARLIER_SENTENCES : Tables.PAGES, row)
                        .forEach(match -> ofRow.put(match.position(), match));
            }
            Optional.ofNullable(ofRow.get(position)).ifPresent(found::add);
        }
        return found;
    }

    private <T> Optional<T> row(Table<T> table, String column, Object key) throws SQLException, IOException {
        try (ResultSet result = sql.prepare("SELECT row FROM " + table.name() + " WHERE " + column + " = ?", key)
                .executeQuery()) {
            return result.next() ? Optional.of(RowCodec.decode(result.getBytes(1), table.type())) : Optional.empty();
        }
    }
}
