package org.langcrawl.report.statistics;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import org.langcrawl.common.Json;
import org.langcrawl.report.export.CsvWriter;
import org.langcrawl.report.export.RecordFields;

/** One of a report's tables, named for its section and field, as in {@code sites-tlds}. */
public record ReportTable(String name, List<String> columns, List<?> rows) {
    /** Every list of records in every section. */
    public static List<ReportTable> all(Report report) {
        List<ReportTable> tables = new ArrayList<>();
        JsonNode figures = Json.MAPPER.valueToTree(report);
        RecordFields.of(Report.class)
                .forEach((section, sectionType) -> RecordFields.of(sectionType.getRawClass())
                        .forEach((field, type) -> {
                            if (figures.path(section).has(field)
                                    && type.isCollectionLikeType()
                                    && type.getContentType().isRecordType()) {
                                tables.add(of(
                                        section + "-" + field,
                                        type.getContentType().getRawClass(),
                                        Lists.newArrayList(figures.get(section).get(field))));
                            }
                        }));
        tables.add(of("totals", Totals.class, List.of(report.totals())));
        tables.add(of(
                "corpus-duplicates",
                Duplication.Rates.class,
                List.of(report.corpus().duplicates())));
        return tables;
    }

    public static ReportTable allWords(Report report) {
        return of("corpus-all_words", WordCounts.Row.class, report.corpus().allWords());
    }

    private static ReportTable of(String name, Class<?> type, List<?> rows) {
        return new ReportTable(name, List.copyOf(RecordFields.of(type).keySet()), rows);
    }

    /** The CSV in pieces: its header, and then each row. */
    public List<String> lines() throws IOException {
        StringWriter out = new StringWriter();
        CsvWriter sheet = new CsvWriter(out, columns);
        List<String> lines = new ArrayList<>(List.of(out.toString()));
        for (Object row : rows) {
            out.getBuffer().setLength(0);
            sheet.write(Json.MAPPER.valueToTree(row));
            lines.add(out.toString());
        }
        return lines;
    }

    /** Writes CSV. The writer is flushed and left open. */
    public void writeTo(Writer out) throws IOException {
        CsvWriter sheet = new CsvWriter(out, columns);
        for (Object row : rows) {
            sheet.write(Json.MAPPER.valueToTree(row));
        }
        out.flush();
    }
}
