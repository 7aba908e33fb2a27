package org.langcrawl.store.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.langcrawl.store.sqlite.SqliteFailures.damaged;
import static org.langcrawl.store.sqlite.SqliteFailures.failure;

import com.google.common.hash.Hashing;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.BadInputException;
import org.langcrawl.common.Json;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.store.Batch;
import org.langcrawl.store.Store;
import org.langcrawl.store.Table;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.Run;
import org.langcrawl.store.search.Matches;
import org.langcrawl.store.search.SentenceQuery;
import org.langcrawl.store.sqlite.SqliteFailures.Unwritable;
import org.sqlite.SQLiteConfig;

/** Each table is {@code (id, bucket, rank, row)}, with a hash for its bucket and a {@link RowCodec row}. Write-ahead logging lets other processes read during a crawl. */
public final class SqliteStore implements Store {
    /** A crawl waits while a take-down rewrites the file. */
    private static final int BUSY_TIMEOUT_MILLIS = 6 * 3_600_000;

    private static final int READER_TIMEOUT_MILLIS = 60_000;
    private static final int CLOSING_TIMEOUT_MILLIS = 2000;
    private static final int CACHE_KIB = 32 * 1024;
    private static final int SCAN_ROWS = 200;

    /** With half of this, few pages of the file would hold two page records, and a quarter of that table would be empty. */
    private static final int PAGE_BYTES = 8192;

    private static final int CHECKPOINT_PAGES = 4000;

    /** Their rows are small, and their order does not matter, so they lie in the index of their ids. */
    private static final Set<Table<?>> CLUSTERED = Set.of(
            Tables.URLS, Tables.HOSTS, Tables.BANDS, Tables.SENTENCE_SIGNATURES, Tables.SITE_RANKS, Tables.REPUTATIONS);

    @FunctionalInterface
    private interface Work<R> {
        R run() throws SQLException, IOException;
    }

    /** {@code key} is what its table is ordered by. */
    private record Row<T>(Object key, long rank, T value) {}

    private final Path file;

    /** Why the file could be opened only to be read. */
    private final @Nullable UncheckedIOException unwritable;

    private final Connection connection;
    private final Statements sql;
    private @Nullable SearchIndex index;
    private boolean wrote;

    /** Opens a crawl that was stored before. SQLite itself would take a missing or empty file for a new one. */
    public static SqliteStore existing(Path file) {
        long size = file.toFile().length();
        // A full disk can leave half a page at the end, while the log still has the whole one.
        boolean hasLog = new File(file + "-wal").length() > 0;
        if (size == 0) {
            throw damaged(file, Files.exists(file) ? "is empty" : "is missing");
        }
        SqliteStore store;
        try {
            store = new SqliteStore(file, true, null);
        } catch (UncheckedIOException e) {
            // Even a reader makes files beside the database, unless it is told that nothing will change.
            if (hasLog || !(e.getCause() instanceof Unwritable)) {
                throw e;
            }
            store = new SqliteStore(file, true, e);
        }
        if (!hasLog && size % store.pageBytes() != 0) {
            store.close();
            throw damaged(file, "is cut short or damaged");
        }
        return store;
    }

    private int pageBytes() {
        return attempt(() -> pragma("page_size"));
    }

    /** Opens the file, making it if it is not there. */
    public SqliteStore(Path file) {
        this(file, false, null);
    }

    private SqliteStore(Path file, boolean holdsACrawl, @Nullable UncheckedIOException unwritable) {
        this.file = file;
        this.unwritable = unwritable;
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(BUSY_TIMEOUT_MILLIS);
        if (unwritable == null) {
            config.setPageSize(PAGE_BYTES);
        } else {
            config.setReadOnly(true);
        }
        config.setSynchronous(SQLiteConfig.SynchronousMode.NORMAL);
        config.setCacheSize(-CACHE_KIB);
        config.setGetGeneratedKeys(false);
        // A forgotten site's text must not linger in free pages.
        config.setPragma(SQLiteConfig.Pragma.SECURE_DELETE, "true");
        try {
            // As a URI, a '?' in a folder's name is not taken for options.
            connection =
                    config.createConnection("jdbc:sqlite:" + file.toUri() + (unwritable == null ? "" : "?immutable=1"));
        } catch (SQLException e) {
            throw failure(file, e);
        }
        sql = new Statements(connection);
        try {
            attempt(() -> checkFormat(holdsACrawl));
        } catch (UncheckedIOException e) {
            close();
            throw e;
        }
    }

    private int checkFormat(boolean holdsACrawl) throws SQLException {
        // The driver would set this before the size of a new file's pages, which is then fixed.
        if (unwritable == null) {
            sql.execute("PRAGMA journal_mode = WAL");
        }
        // A page that many commits change is then copied out of the log once.
        sql.execute("PRAGMA wal_autocheckpoint = " + CHECKPOINT_PAGES);
        int format = pragma("user_version");
        if (format > FORMAT) {
            close();
            throw new BadInputException(
                    file + " has format " + format + ", from a later langcrawl. Upgrade to open it.");
        } else if (format == 0 && holdsACrawl) {
            close();
            throw damaged(file, "holds no crawl");
        }
        return format == FORMAT ? format : transaction(this::createTables);
    }

    private int createTables() throws SQLException, IOException {
        // Another process may have done it while this one waited for the lock.
        if (pragma("user_version") == FORMAT) {
            return FORMAT;
        }
        boolean upgrades = pragma("user_version") > 0;
        for (Table<?> table : Tables.ALL) {
            boolean old = upgrades && sql.hasTable(table.name());
            if (old) {
                sql.execute("DROP INDEX IF EXISTS " + table.name() + "_bucket");
                sql.execute("ALTER TABLE " + table.name() + " RENAME TO format_1");
            }
            // The search index names rows by their rowid, which VACUUM may change unless it is a column.
            sql.execute(
                    "CREATE TABLE %s (id TEXT NOT NULL, bucket INTEGER, rank INTEGER NOT NULL, row BLOB NOT NULL, %s"
                            .formatted(
                                    table.name(),
                                    CLUSTERED.contains(table)
                                            ? "PRIMARY KEY (id)) WITHOUT ROWID"
                                            : "number INTEGER PRIMARY KEY, UNIQUE (id))"));
            sql.execute(
                    "CREATE INDEX %1$s_bucket ON %1$s (bucket, rank) WHERE bucket IS NOT NULL".formatted(table.name()));
            if (old) {
                copyFormat1(table);
            }
        }
        sql.execute("PRAGMA user_version = " + FORMAT);
        return FORMAT;
    }

    private int pragma(String name) throws SQLException {
        try (ResultSet result = sql.prepare("PRAGMA " + name).executeQuery()) {
            return result.getInt(1);
        }
    }

    /** Format 1 has each row as the JSON that exports have. */
    private <T> void copyFormat1(Table<T> table) throws SQLException, IOException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SELECT json FROM format_1 ORDER BY rowid")) {
            while (rows.next()) {
                apply(table, new Batch().put(table, Json.MAPPER.readValue(rows.getBytes(1), table.type())));
            }
        }
        sql.execute("DROP TABLE format_1");
    }

    @Override
    public <T> Map<String, T> get(Table<T> table, Collection<String> ids) {
        Map<String, T> found = new HashMap<>();
        if (!ids.isEmpty()) {
            List<Row<T>> rows = ids.size() == 1
                    ? select(table, "id = ?", ids.iterator().next())
                    : select(table, "id IN (SELECT value FROM json_each(?))", array(ids));
            rows.forEach(row -> found.put(table.id().apply(row.value()), row.value()));
        }
        return found;
    }

    @Override
    public <T> List<T> first(Table<T> table, Collection<String> buckets, int limit) {
        // SQLite stops reading each bucket's part of the index once it cannot improve on the rows it has.
        return select(
                        table,
                        "bucket IN (SELECT value FROM json_each(?)) ORDER BY rank LIMIT ?",
                        array(buckets.stream().map(SqliteStore::hash).toList()),
                        limit)
                .stream()
                .map(Row::value)
                .toList();
    }

    @Override
    public <T> void scan(Table<T> table, Consumer<? super T> visitor) {
        String key = key(table);
        List<Row<T>> rows = select(table, "true ORDER BY " + key + " LIMIT ?", SCAN_ROWS);
        while (!rows.isEmpty()) {
            rows.forEach(row -> visitor.accept(row.value()));
            rows = select(
                    table,
                    key + " > ? ORDER BY " + key + " LIMIT ?",
                    rows.get(rows.size() - 1).key(),
                    SCAN_ROWS);
        }
    }

    @Override
    public <T> void scan(Table<T> table, Collection<String> buckets, Consumer<? super T> visitor) {
        String key = key(table);
        String tied = "bucket = ? AND rank = ? AND " + key + " > ? ORDER BY " + key + " LIMIT ?";
        String later = "bucket = ? AND rank > ? ORDER BY rank, " + key + " LIMIT ?";
        for (String name : buckets) {
            long bucket = hash(name);
            List<Row<T>> rows = select(table, later, bucket, Long.MIN_VALUE, SCAN_ROWS);
            while (!rows.isEmpty()) {
                rows.forEach(row -> visitor.accept(row.value()));
                Row<T> last = rows.get(rows.size() - 1);
                // Two queries, because SQLite does not seek by rowid within a comparison of pairs.
                rows = select(table, tied, bucket, last.rank(), last.key(), SCAN_ROWS);
                rows = rows.isEmpty() ? select(table, later, bucket, last.rank(), SCAN_ROWS) : rows;
            }
        }
    }

    private static String key(Table<?> table) {
        return CLUSTERED.contains(table) ? "id" : "rowid";
    }

    /** A site chooses part of its buckets' names, so the hash must be one whose collisions cannot be worked out. */
    private static long hash(String bucket) {
        return Hashing.sha256().hashBytes(bucket.getBytes(UTF_8)).asLong();
    }

    @Override
    public <T> T update(Table<T> table, String id, Function<Optional<T>, T> change) {
        return transaction(() -> {
            T row = change.apply(get(table, id));
            apply(new Batch().put(table, row));
            return row;
        });
    }

    @Override
    public void write(Batch batch) {
        transaction(() -> apply(batch));
    }

    private Batch apply(Batch batch) throws SQLException, IOException {
        boolean hasText =
                batch.tables().contains(Tables.PAGES) || batch.tables().contains(Tables.EARLIER_SENTENCES);
        SearchIndex kept = hasText ? index().orElse(null) : null;
        SearchIndex.Update update = kept == null ? () -> {} : kept.prepare(batch);
        for (Table<?> table : batch.tables()) {
            apply(table, batch);
        }
        update.apply();
        // The file learns its target from its runs. So the first makes the index, and one that adds a language remakes
        // it.
        Optional<LanguageProfile> target = batch.changes(Tables.RUN)
                .getOrDefault(Run.LATEST, Optional.empty())
                .map(run -> LanguageProfile.of(run.language()));
        if (target.isPresent() && !target.equals(index().map(SearchIndex::target))) {
            new SearchIndex(sql, target.get()).rebuild();
        }
        return batch;
    }

    /** It is looked up in each transaction, since another process may have remade it. */
    private Optional<SearchIndex> index() throws SQLException {
        String target = SearchIndex.storedTarget(sql).orElse(null);
        if (target == null) {
            index = null;
        } else if (index == null || !index.target().id().equals(target)) {
            index = new SearchIndex(sql, LanguageProfile.of(target));
        }
        return Optional.ofNullable(index);
    }

    @Override
    public Matches search(SentenceQuery query, long after, int limit) {
        return attempt(() -> {
            // The index and the rows that it names must be those of one moment.
            sql.execute("BEGIN");
            try {
                Optional<SearchIndex> kept = index();
                BadInputException.require(
                        kept.isPresent() || get(Tables.RUN, Run.LATEST).isEmpty(),
                        file + " has no search index. " + SearchIndex.CURE);
                return kept.isPresent() ? kept.get().search(query, after, limit) : new Matches(0, List.of());
            } finally {
                sql.execute("COMMIT");
            }
        });
    }

    @Override
    public void reindex() {
        transaction(() -> {
            Optional<Run> run = get(Tables.RUN, Run.LATEST);
            if (run.isPresent()) {
                new SearchIndex(sql, LanguageProfile.of(run.get().language())).rebuild();
            }
            return run;
        });
    }

    /** A transaction is never half done, and the crawl folder's lock keeps a predecessor out. */
    @Override
    public Writer writer(int task) {
        return this::write;
    }

    @Override
    public void recover() {
        // SQLite rolls back an unfinished transaction when the file is opened.
    }

    /** Deleted rows are overwritten with zeros, but not the copies left where a row was moved, nor those in the log. */
    @Override
    public void purge() {
        attempt(() -> {
            Optional<SearchIndex> kept = index();
            if (kept.isPresent()) {
                kept.get().purge();
            }
            sql.execute("VACUUM");
            if (!emptyLog(READER_TIMEOUT_MILLIS)) {
                throw new IOException("another program keeps reading it. Close that, and give the command again.");
            }
            return file;
        });
    }

    /** Moves the log's pages into the file. Returns false if a reader still needs some after this long. */
    private boolean emptyLog(int timeoutMillis) throws SQLException {
        sql.execute("PRAGMA busy_timeout = " + timeoutMillis);
        try (ResultSet result = sql.prepare("PRAGMA wal_checkpoint(TRUNCATE)").executeQuery()) {
            return result.getInt(1) == 0;
        } finally {
            sql.execute("PRAGMA busy_timeout = " + BUSY_TIMEOUT_MILLIS);
        }
    }

    /** SQLite empties the log only for the last connection, and people copy the file without it. */
    @Override
    public void close() {
        attempt(() -> {
            try {
                if (wrote && !connection.isClosed()) {
                    emptyLog(CLOSING_TIMEOUT_MILLIS);
                }
            } catch (SQLException noRoom) {
                // The log stays whole, and the next writer empties it.
            }
            connection.close();
            return file;
        });
    }

    private <T> void apply(Table<T> table, Batch batch) throws SQLException, IOException {
        PreparedStatement upsert = sql.prepare(
                "INSERT INTO " + table.name()
                        + " (id, bucket, rank, row) VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET bucket = excluded.bucket, rank = excluded.rank, row = excluded.row");
        Map<String, Long> hashes = new HashMap<>();
        upsert.clearBatch();
        int waiting = 0;
        for (Map.Entry<String, Optional<T>> change : batch.changes(table).entrySet()) {
            T row = change.getValue().orElse(null);
            if (row == null) {
                sql.prepare("DELETE FROM " + table.name() + " WHERE id = ?", change.getKey())
                        .executeUpdate();
                continue;
            }
            String bucket = table.bucket().apply(row).orElse(null);
            upsert.setString(1, change.getKey());
            upsert.setObject(2, bucket == null ? null : hashes.computeIfAbsent(bucket, SqliteStore::hash));
            upsert.setLong(3, table.rank().applyAsLong(row));
            upsert.setBytes(4, RowCodec.encode(row));
            upsert.addBatch();
            if (++waiting % SCAN_ROWS == 0) {
                upsert.executeBatch();
            }
        }
        upsert.executeBatch();
    }

    private <T> List<Row<T>> select(Table<T> table, String condition, Object... values) {
        return attempt(() -> {
            List<Row<T>> rows = new ArrayList<>();
            try (ResultSet result = sql.prepare(
                            "SELECT " + key(table) + ", rank, row FROM " + table.name() + " WHERE " + condition, values)
                    .executeQuery()) {
                while (result.next()) {
                    rows.add(new Row<>(
                            result.getObject(1), result.getLong(2), RowCodec.decode(result.getBytes(3), table.type())));
                }
            }
            return rows;
        });
    }

    private String array(Collection<?> values) {
        return attempt(() -> Json.MAPPER.writeValueAsString(values));
    }

    private <R> R transaction(Work<R> work) {
        if (unwritable != null) {
            throw unwritable;
        }
        return attempt(() -> {
            sql.execute("BEGIN IMMEDIATE");
            wrote = true;
            try {
                R result = work.run();
                sql.execute("COMMIT");
                return result;
            } catch (SQLException | IOException | RuntimeException e) {
                try {
                    sql.execute("ROLLBACK");
                } catch (SQLException alreadyRolledBack) {
                    e.addSuppressed(alreadyRolledBack);
                }
                throw e;
            }
        });
    }

    private synchronized <R> R attempt(Work<R> work) {
        try {
            return work.run();
        } catch (SQLException | IOException e) {
            throw failure(file, e);
        }
    }
}
