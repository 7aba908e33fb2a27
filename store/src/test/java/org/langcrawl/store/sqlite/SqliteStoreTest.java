package org.langcrawl.store.sqlite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.langcrawl.common.BadInputException;
import org.langcrawl.store.Batch;
import org.langcrawl.store.Rows;
import org.langcrawl.store.Store;
import org.langcrawl.store.StoreContract;
import org.langcrawl.store.Table;
import org.langcrawl.store.Tables;

class SqliteStoreTest extends StoreContract {
    @TempDir
    Path folder;

    @Override
    protected Store open() {
        return new SqliteStore(folder.resolve("crawl.db"));
    }

    @Test
    void aCommitThatFailsLeavesNothing() {
        Table<String> absent = new Table<>("absent", String.class, id -> id, id -> Optional.empty(), id -> 0);
        try (Store store = open()) {
            Batch batch = new Batch().put(Tables.RUN, Rows.run()).put(absent, "row");
            assertThatThrownBy(() -> store.writer(0).commit(batch)).hasMessageContaining("no such table");
            assertThat(Rows.all(store, Tables.RUN)).isEmpty();
        }
    }

    @Test
    void aNewFileHasLargePagesAndALog() throws Exception {
        try (Connection file = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("crawl.db"));
                Statement statement = file.createStatement()) {
            assertThat(statement.executeQuery("PRAGMA page_size").getInt(1)).isEqualTo(8192);
            assertThat(statement.executeQuery("PRAGMA journal_mode").getString(1))
                    .isEqualTo("wal");
        }
    }

    @Test
    void aLaterFormatIsRefused() throws Exception {
        try (Connection file = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("crawl.db"));
                Statement statement = file.createStatement()) {
            statement.execute("PRAGMA user_version = " + (Store.FORMAT + 1));
        }
        assertThatThrownBy(this::open).isInstanceOf(BadInputException.class).hasMessageContaining("Upgrade");
    }
}
