package org.langcrawl.seeds.table;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.langcrawl.common.BadInputException;
import org.langcrawl.common.TextLines;

/**
 * The rows of a table of sites.
 *
 * @param name of the file, and of the sheet if the file has several
 */
public record Sheet(String name, List<Row> rows) {
    /** What people call the column that holds the sites. */
    public static final List<String> SITE_COLUMNS = List.of(
            "site",
            "host",
            "domain",
            "url",
            "website",
            "link",
            "sites",
            "hosts",
            "domains",
            "urls",
            "websites",
            "links");

    private static final int MAX_ROWS = 500_000;
    static final long MAX_BYTES = 64_000_000;

    /** A header may follow a title that names a site or two, but not the data. */
    private static final int ADDRESSES_IN_TITLE = 2;

    /** The sheets of an xlsx workbook, or the one table of any other file. */
    public static List<Sheet> read(Path file) throws IOException {
        if (isWorkbook(file)) {
            return XlsxReader.read(file);
        }
        return List.of(CsvReader.read(file.toString(), lines(file)));
    }

    public static boolean isWorkbook(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.xls[xm]");
    }

    /** A text file's lines, if it is of a size that fits in memory. */
    public static List<String> lines(Path file) throws IOException {
        requireFits(file, 0, Files.size(file));
        List<String> lines = new ArrayList<>();
        long[] characters = {0};
        TextLines.read(file, line -> {
            // Old Macs end a line with a lone carriage return.
            (line + "\n").lines().forEach(lines::add);
            characters[0] += line.length();
            requireFits(file, lines.size(), characters[0]);
        });
        return lines;
    }

    static void requireFits(Path file, int rows, long bytes) {
        if (rows > MAX_ROWS || bytes > MAX_BYTES) {
            throw new BadInputException(file + " has over 500,000 rows or 64 MB of text. Split it into several files.");
        }
    }

    /** The fullest row near the top that has one of these names. Rows above it are a title. */
    public Optional<Row> header(List<String> names) {
        Row best = null;
        int addresses = 0;
        for (Row row : rows) {
            if (row.hasAddress()) {
                if (best != null || ++addresses > ADDRESSES_IN_TITLE) {
                    break;
                }
            } else if (row.column(names) >= 0 && (best == null || row.filled() >= best.filled())) {
                best = row;
            }
        }
        return Optional.ofNullable(best);
    }

    public List<Row> below(Optional<Row> header) {
        return rows.subList(header.map(rows::indexOf).orElse(-1) + 1, rows.size());
    }
}
