package org.langcrawl.report.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Maps;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.BadInputException;
import org.langcrawl.common.Json;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.report.translation.TranslationScore;
import org.langcrawl.store.Store;

/**
 * An export with its options. Options that do not fit together are refused here, before anything is written.
 *
 * @param fields the only ones to write, in their order. Empty for all
 */
public record ExportJob(
        ExportKind what,
        ExportFormat format,
        ExportFilter filter,
        boolean mask,
        @Nullable Sampling sample,
        List<String> fields,
        Pairing pairing) {
    /** A random sample. The same seed draws the same records. */
    public record Sampling(int size, long seed) {}

    public ExportJob(
            ExportKind what,
            ExportFormat format,
            ExportFilter filter,
            boolean mask,
            @Nullable Sampling sample,
            List<String> fields) {
        this(what, format, filter, mask, sample, fields, Pairing.DEFAULT);
    }

    public ExportJob {
        refuse(
                format.isOnlyForPairs() && what != ExportKind.PARALLEL,
                format + " fits only parallel. A spreadsheet opens .csv; or give another --format.");
        refuse(
                format == ExportFormat.PREVERTICAL && what == ExportKind.PARALLEL,
                "--format prevertical does not fit pairs. Use jsonl, csv, tsv or tmx.");
        refuse(
                format == ExportFormat.MARKDOWN && what != ExportKind.SEEDS,
                "--format markdown fits only seeds. Use jsonl, csv, txt or parquet.");
        refuse(
                filter.wholePages() && what != ExportKind.CORPUS,
                "--whole-pages is for corpus. `pages` always has them whole.");
        if (!what.hasText()) {
            String cure = " is about text, and `" + what + "` has none. Use it with pages, corpus or sentences.";
            refuse(filter.minConfidence() != null, "--min-confidence" + cure);
            refuse(!filter.scripts().isEmpty(), "--script" + cure);
            refuse(mask, "--mask" + cure);
            refuse(filter.live(), "--live" + cure);
            refuse(filter.minWords() > 0, "--min-words" + cure);
            refuse(format == ExportFormat.PREVERTICAL, "--format prevertical" + cure);
        }
        if (!fields.isEmpty()) {
            refuse(
                    sample != null
                            || format == ExportFormat.TXT
                            || format == ExportFormat.TMX
                            || format == ExportFormat.MARKDOWN,
                    "--fields does not fit " + (sample == null ? format : "--sample") + ", whose content is fixed.");
            refuse(
                    format == ExportFormat.PREVERTICAL && !fields.contains("text"),
                    "--fields must have text for prevertical.");
            RecordFields.requireAmong(fields, what.fields().keySet());
        }
        if (sample != null) {
            refuse(
                    format != ExportFormat.CSV,
                    "--sample writes CSV, not " + format + ". Leave out --format, and name the file .csv.");
            refuse(
                    sample.size() < 1 || sample.size() > AuditSheet.MAX_SIZE,
                    "--sample takes a number from 1 to " + AuditSheet.MAX_SIZE + ".");
        }
    }

    private static void refuse(boolean wrong, String message) {
        if (wrong) {
            throw new BadInputException(message);
        }
    }

    /** Writes the records, and returns their number. The stream is flushed and left open. */
    public long write(Store store, LanguageProfile target, OutputStream out) throws IOException {
        format.requireFits(target);
        Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
        RecordWriter writer = open(text, out, target, store);
        long[] count = {0};
        records(store, target, record -> {
            JsonNode tree = chosenFields(record);
            try {
                writer.write(mask ? PiiMask.record(tree) : tree);
                count[0]++;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        writer.finish();
        text.flush();
        return sample == null ? count[0] : Math.min(count[0], sample.size());
    }

    private void records(Store store, LanguageProfile target, Consumer<JsonNode> trees) {
        Consumer<Record> out = record -> trees.accept(Json.MAPPER.valueToTree(record));
        UnaryOperator<String> masked = mask ? PiiMask::text : UnaryOperator.identity();
        if (what == ExportKind.PARALLEL) {
            pairing.records(store, target, filter, masked, out);
        } else if (showsTranslationScores()) {
            ScoredSites.all(store, target, filter, trees);
        } else {
            what.records(store, target, filter, masked, out);
        }
    }

    /** They take a reading of pages, which no other export of sites needs. */
    private boolean showsTranslationScores() {
        return what == ExportKind.SITES
                && sample == null
                && format != ExportFormat.TXT
                && !Collections.disjoint(
                        columns(), RecordFields.of(TranslationScore.class).keySet());
    }

    private JsonNode chosenFields(JsonNode record) {
        if (fields.isEmpty()) {
            return record;
        }
        ObjectNode chosen = Json.MAPPER.createObjectNode();
        fields.forEach(field -> chosen.set(field, record.get(field)));
        return chosen;
    }

    private RecordWriter open(Writer text, OutputStream bytes, LanguageProfile target, Store store) throws IOException {
        if (sample != null) {
            return new AuditSheet(text, what.auditColumns(), sample.size(), sample.seed());
        }
        if (format == ExportFormat.PARQUET) {
            Map<String, JavaType> types = what.fields();
            return new ParquetRecords(
                    bytes,
                    Maps.toMap(columns(), name -> requireNonNull(types.get(name))),
                    ParquetRecords.metadata(store, target));
        }
        return format.open(text, columns(), what::plainText, target);
    }

    private List<String> columns() {
        if (!fields.isEmpty()) {
            return fields;
        }
        List<String> columns = new ArrayList<>(what.fields().keySet());
        if (format == ExportFormat.PREVERTICAL) {
            return PreverticalWriter.USUAL_FIELDS.stream()
                    .filter(columns::contains)
                    .toList();
        } else if (format != ExportFormat.PARQUET) {
            // A page's sentences repeat its text, and have an export of their own.
            columns.remove("sentences");
        }
        return columns;
    }
}
