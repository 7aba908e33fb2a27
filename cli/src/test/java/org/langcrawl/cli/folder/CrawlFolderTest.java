package org.langcrawl.cli.folder;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.langcrawl.cli.Cli;
import org.langcrawl.cli.CliProcess;
import org.langcrawl.cli.CommandLineCrawl;
import org.langcrawl.control.folder.CrawlFolder;
import org.langcrawl.store.Batch;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.CrawlState;
import org.langcrawl.store.records.InboxMessage;
import org.langcrawl.store.records.Takedown;
import org.langcrawl.store.records.TaskCommand;
import org.langcrawl.testing.Prose;
import org.langcrawl.url.WebUrl;
import org.langcrawl.url.filter.UrlScope;
import org.sqlite.util.LibraryLoaderUtil;

/** A crawl's folder as people treat it: renamed, copied badly, and with its files overwritten. */
class CrawlFolderTest extends CommandLineCrawl {
    private static final String HOME = "http://a.example/";

    @ParameterizedTest
    @ValueSource(ints = {-1, 0, 100, 4096, 40_960, 100_001})
    void aDatabaseThatIsMissingOrCutShortFailsEveryCommand(int bytes) throws IOException {
        web.maori(HOME, web.section(HOME + "p/", 10, Prose::maori));
        crawl(HOME);
        store().close();
        Path database = folder().resolve("crawl.db");
        byte[] whole = Files.readAllBytes(database);
        Files.delete(database);
        if (bytes >= 0) {
            Files.write(database, Arrays.copyOf(whole, bytes));
        }

        for (Cli result : List.of(export("corpus"), Cli.run("status", folder()), Cli.run("crawl", "--out", folder()))) {
            assertThat(result.status()).isEqualTo(1);
            assertThat(result.out()).isEmpty();
            assertThat(result.err())
                    .contains("crawl.db", "Restore it from a backup")
                    .doesNotContain("SQLITE");
        }
        assertThat(database.toFile().length()).isEqualTo(Math.max(0, bytes));
    }

    @Test
    void aRenamedFolderHasItsModelAndLists() throws IOException {
        web.maori(HOME, "/blocked", "/also", "/open")
                .maori(HOME + "blocked")
                .maori(HOME + "also")
                .maori(HOME + "open");
        Files.createDirectories(folder());
        Path model = RelabelTest.teach(folder().resolve("my.model"));
        Path outside = file("outside.txt", HOME + "also");
        crawl(
                HOME,
                "--max-pages",
                1,
                "--model",
                model,
                "--block",
                file("crawl/block.txt", HOME + "blocked"),
                "--block",
                outside);

        Files.delete(outside);
        renameFolder("renamed");
        crawl("");
        assertThat(corpus()).containsExactlyInAnyOrder(HOME, HOME + "open");
        file("renamed/block.txt", HOME + "open");
        assertThat(corpus()).as("the list is still the user's to edit").containsExactly(HOME);
    }

    @Test
    void noOutputIsWrittenOverTheCrawlItself() throws IOException {
        web.maori(HOME);
        crawl(HOME);

        assertThat(export("pages", "--output", folder().resolve("crawl.db")).status())
                .isEqualTo(2);
        assertThat(Cli.run("report", folder(), "--output", folder().resolve("langcrawl.json"))
                        .status())
                .isEqualTo(2);
        assertThat(corpus()).containsExactly(HOME);
    }

    @Test
    void theDatabaseIsWholeWithoutItsLogOnceARunHasEnded() throws IOException {
        web.maori(HOME);
        crawl(HOME);
        Path copy = Files.createDirectory(scratch.resolve("copy"));
        try (Store dashboard = new CrawlFolder(folder()).openStore()) {
            assertThat(dashboard.get(Tables.SITES, "a.example")).isPresent();
            store().close();
            for (String name : List.of("crawl.db", "langcrawl.json")) {
                Files.copy(folder().resolve(name), copy.resolve(name));
            }
        }

        assertThat(Cli.run("export", copy, "corpus").field("url")).containsExactly(HOME);
    }

    @Test
    void aListThatIsMovedAwayStillHoldsAsItLastWas() throws IOException {
        web.maori(HOME).maori("http://b.example/");
        Path list = file("block.txt", "other.example");
        crawl(HOME + " http://b.example/", "--block", list);
        file("block.txt", "b.example");
        assertThat(corpus()).containsExactly(HOME);

        Files.delete(list);

        assertThat(corpus()).containsExactly(HOME);
        assertThat(export("corpus").err()).contains(list + " is missing");
    }

    @Test
    void aBadLineInAListStopsOnlyWhatWouldFetchOrPublish() throws IOException {
        web.maori(HOME).maori("http://b.example/");
        Path list = file("block.txt", "other.example");
        crawl(HOME + " http://b.example/", "--block", list);
        file("block.txt", "not a host");

        assertThat(succeed("status", folder()).err()).contains("block.txt, line 1", "last good copy");
        succeed("site", folder(), "forget", "b.example");
        succeed("relabel", folder(), "--model", "default");
        for (Cli refused : List.of(export("corpus"), export("sentences"), Cli.run("crawl", "--out", folder()))) {
            assertThat(refused.status()).isEqualTo(2);
            assertThat(refused.err()).contains("block.txt, line 1");
        }
        Files.delete(list);
        assertThat(corpus()).containsExactly(HOME);
    }

    /** Runs a command in a process that may write no file beyond this size. */
    private Cli withRoomFor(long bytes, Object... arguments) throws Exception {
        // The driver unpacks a library that is larger than the limit.
        Path library =
                Files.createDirectories(scratch.resolve("library")).resolve(LibraryLoaderUtil.getNativeLibName());
        try (InputStream in = LibraryLoaderUtil.class.getResourceAsStream(
                LibraryLoaderUtil.getNativeLibResourcePath() + "/" + library.getFileName())) {
            Files.copy(in, library, StandardCopyOption.REPLACE_EXISTING);
        }
        try (CliProcess process = new CliProcess(
                List.of("prlimit", "--fsize=" + bytes),
                List.of("-Dorg.sqlite.lib.path=" + library.getParent()),
                scratch,
                arguments)) {
            return process.finish();
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aDiskTooFullForAPurgeOrForWaitingMailLeavesTheCrawlReadable() throws Exception {
        web.maori(HOME, web.section(HOME + "p/", 150, Prose::maori)).maori("http://b.example/");
        crawl(HOME + " http://b.example/", "--delay", 0);
        store().close();
        // SQLite can then log a few changes, but not a whole copy of the file.
        long room = Files.size(folder().resolve("crawl.db")) * 2 / 3;

        Cli forget = withRoomFor(room, "site", folder(), "forget", "b.example");
        assertThat(forget.status()).isEqualTo(1);
        assertThat(forget.err()).contains("until the store is purged").doesNotContain("SQLITE");
        Cli sites = withRoomFor(room, "export", folder(), "seeds");
        assertThat(sites.field("host")).containsExactly("a.example");
        assertThat(sites.err()).contains("Warning", "room for two more copies");
        assertThat(status().at("/takedowns/0/finished").asBoolean()).isTrue();

        try (Store store = new CrawlFolder(folder()).openStore()) {
            store.write(new Batch()
                    .put(
                            Tables.INBOX,
                            InboxMessage.to(
                                    "a.example",
                                    new TaskCommand.Reclassify(
                                            WebUrl.parse(HOME).orElseThrow()),
                                    0)));
        }
        Cli full = withRoomFor(4000, "export", folder(), "seeds");
        assertThat(full.field("host")).containsExactly("a.example");
        assertThat(full.err()).contains("as they were last judged").doesNotContain("SQLITE");
    }

    private Cli readOnly(Object... arguments) throws Exception {
        // Root passes over a file's mode unless it gives that right up.
        List<String> wrapper = System.getProperty("user.name").equals("root")
                ? List.of("setpriv", "--bounding-set=-dac_override", "--inh-caps=-all")
                : List.of();
        Files.setPosixFilePermissions(folder(), PosixFilePermissions.fromString("r-x------"));
        try (CliProcess process = new CliProcess(wrapper, List.of(), scratch, arguments)) {
            return process.finish();
        } finally {
            Files.setPosixFilePermissions(folder(), PosixFilePermissions.fromString("rwx------"));
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aReadOnlyFolderIsReadUnlessItHasWorkToFinish() throws Exception {
        web.maori(HOME);
        crawl(HOME);
        store().close();
        assertThat(readOnly("export", folder(), "corpus").field("url")).containsExactly(HOME);
        assertThat(readOnly("search", folder(), "i").records()).hasSize(5);

        try (Store store = new CrawlFolder(folder()).openStore()) {
            store.write(new Batch()
                    .put(Tables.TAKEDOWNS, new Takedown(UrlScope.of(HOME), Instant.now(), null, 1, false, false)));
        }
        Cli refused = readOnly("export", folder(), "corpus");
        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.out()).isEmpty();
        assertThat(refused.err()).contains("Copy it first");
    }

    @Test
    void aRenamedFolderOfFormat1FindsTheWarcFilesInIt() throws IOException {
        web.maori(HOME);
        crawl(HOME, "--warc", "--warc-dir", folder().resolve("kept/archives"));
        Path settings = folder().resolve("langcrawl.json");
        Files.writeString(
                settings,
                Files.readString(settings)
                        .replace("\"format\" : 2", "\"format\" : 1")
                        .replace("./kept", folder() + "/kept"));
        Files.delete(folder().resolve("outputs.jsonl"));
        renameFolder("renamed");

        succeed("site", folder(), "forget", "a.example");

        assertThat(TakedownTest.content(folder())).doesNotContain(Prose.maori(HOME));
    }

    @Test
    void aCopyChangesNoOutsideWarcFilesUntilItJoins() throws IOException {
        web.maori(HOME).maori("http://b.example/");
        Path warcs = scratch.resolve("warcs");
        crawl(HOME + " http://b.example/", "--warc", "--warc-dir", warcs);
        renameFolder("renamed");
        Path copy = Files.createDirectory(scratch.resolve("copy"));
        for (String name : List.of("crawl.db", "langcrawl.json", "outputs.jsonl", "crawl.lock")) {
            Files.copy(folder().resolve(name), copy.resolve(name), StandardCopyOption.COPY_ATTRIBUTES);
        }

        Cli refused = Cli.run("site", copy, "forget", "a.example");
        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("belong to the folder", "--join");
        succeed("site", copy, "park", "a.example");
        succeed("site", folder(), "forget", "b.example");
        assertThat(TakedownTest.content(warcs)).contains(Prose.maori(HOME));

        succeed("site", copy, "forget", "a.example", "--join");
        assertThat(TakedownTest.content(warcs)).doesNotContain(Prose.maori(HOME));
    }

    @ParameterizedTest
    @CsvSource({"container, false, 0", "elsewhere, true, 2"})
    void anEqualInodeAloneDoesNotMakeTheOwner(String machine, boolean madeApart, int status) throws IOException {
        web.maori(HOME);
        crawl(HOME, "--warc", "--warc-dir", scratch.resolve("warcs"));
        CrawlState.Owner own = CrawlState.of(store()).owner();
        CrawlState.update(
                store(),
                state -> state.withOwner(new CrawlState.Owner(
                        machine,
                        own.path(),
                        own.inode(),
                        own.device(),
                        madeApart ? "2020-01-01T00:00:00Z" : own.made())));

        assertThat(Cli.run("site", folder(), "forget", "a.example").status()).isEqualTo(status);
    }
}
