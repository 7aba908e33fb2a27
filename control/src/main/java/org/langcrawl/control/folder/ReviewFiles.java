package org.langcrawl.control.folder;

import static org.langcrawl.common.BadInputException.require;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.function.UnaryOperator;
import org.langcrawl.common.BadInputException;
import org.langcrawl.common.Json;
import org.langcrawl.language.Correction;
import org.langcrawl.url.filter.UrlScope;
import org.langcrawl.url.filter.UrlScopes;

/** A crawl folder's {@code review/}: what speakers have said, and what the labels have taken up of that. */
public record ReviewFiles(CrawlFolder folder) {
    Path path() {
        return folder.path().resolve("review");
    }

    private Path answers() {
        return path().resolve("answers.json");
    }

    /** What the model is taught now. It changes only while nothing is crawling. */
    Path corrections() {
        return path().resolve("corrections.json");
    }

    /** When that last changed, or 0. */
    public long taughtAt() {
        return corrections().toFile().lastModified();
    }

    private Path dueMark() {
        return path().resolve("due");
    }

    /** Whether a round was applied or undone, and the labels have yet to follow. */
    public boolean isDue() {
        return Files.exists(dueMark());
    }

    public ReviewRecord read() throws IOException {
        if (!Files.exists(answers())) {
            return ReviewRecord.EMPTY;
        }
        try {
            JsonNode file = Json.MAPPER.readTree(answers().toFile());
            require(
                    file.path("format").asInt() <= ReviewRecord.FORMAT,
                    answers() + " is from a later langcrawl. Upgrade to open it.");
            require(file.has("rounds"), damaged());
            return Json.MAPPER.treeToValue(file, ReviewRecord.class);
        } catch (JsonProcessingException e) {
            throw new BadInputException(damaged(), e);
        }
    }

    private String damaged() {
        return answers() + " is damaged. Restore it, or delete it and with it the speakers' answers.";
    }

    /** Changes the record, losing no other process's change. */
    public ReviewRecord update(UnaryOperator<ReviewRecord> change) throws IOException {
        try (LockFile lock = lock()) {
            ReviewRecord old = read();
            ReviewRecord next = change.apply(old);
            // The mark goes first, so that no crash leaves a round without it.
            if (!next.corrections().equals(old.corrections())) {
                Files.write(dueMark(), new byte[0]);
            }
            folder.replace(answers(), next);
            return next;
        }
    }

    void putInForce(List<Correction> corrections) throws IOException {
        folder.replace(corrections(), corrections);
    }

    /** Notes that the labels follow these corrections, unless there are newer ones. */
    void settle(List<Correction> corrections) throws IOException {
        try (LockFile lock = lock()) {
            if (read().corrections().equals(corrections)) {
                Files.deleteIfExists(dueMark());
            }
        }
    }

    /** Takes the text of forgotten pages out of every file here. */
    void forget(Collection<UrlScope> scopes) throws IOException {
        if (Files.exists(path())) {
            UndoLog.deleteAll(path());
            putInForce(update(record -> record.without(new UrlScopes(scopes))).corrections());
        }
    }

    /** For a crawl that is being merged from these. */
    public void merge(List<CrawlFolder> sources) throws IOException {
        for (CrawlFolder source : sources) {
            ReviewRecord other = new ReviewFiles(source).read();
            if (!other.equals(ReviewRecord.EMPTY)) {
                putInForce(update(own -> own.mergedWith(other)).corrections());
            }
        }
    }

    private LockFile lock() throws IOException {
        return LockFile.acquire(Files.createDirectories(path()).resolve("lock"));
    }
}
