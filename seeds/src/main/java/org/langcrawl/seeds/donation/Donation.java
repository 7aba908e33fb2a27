package org.langcrawl.seeds.donation;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.BadInputException;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.seeds.table.AddressRecogniser;
import org.langcrawl.seeds.table.CsvReader;
import org.langcrawl.seeds.table.Row;
import org.langcrawl.seeds.table.Sheet;

/** The rows of a donor's files, whatever their format. */
public record Donation(List<DonatedRow> entries, List<String> warnings) {
    private static final List<String> NOTE = List.of("note");

    /** As in a map's coordinates, a Wikipedia title, a query or a session's id. */
    private static final Pattern COMMA_IN_PATH =
            Pattern.compile("(?=\\S*+$)(https?://)?+[^/]++/.*(\\d,\\d|,[_%]|=[^,=]*+,[^,]|,\\w++=).*");

    /** Of a folder, the web-languages pages of the language and its varieties. {@code column} holds the addresses. */
    public static Donation read(List<Path> paths, LanguageProfile target, @Nullable String column) throws IOException {
        List<DonatedRow> entries = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        LanguageProfile language = target.inAnyScript();
        for (Path path : paths) {
            for (Path file : Files.isDirectory(path) ? pages(path, language) : List.of(path)) {
                entries.addAll(entries(file, language, column, warnings));
            }
        }
        return new Donation(entries, warnings);
    }

    private static List<Path> pages(Path folder, LanguageProfile language) throws IOException {
        List<Path> pages = new ArrayList<>();
        try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : files.filter(path -> extension(path).equals("md") && Files.isRegularFile(path))
                    .sorted()
                    .toList()) {
                List<String> lines = Sheet.lines(file);
                if (MarkdownReader.isWebLanguages(lines)
                        && MarkdownReader.language(lines)
                                .filter(code -> language.matches(code, ""))
                                .isPresent()) {
                    pages.add(file);
                }
            }
        }
        if (pages.isEmpty()) {
            throw new BadInputException(
                    folder + " has no web-languages page for " + language + ". Name the files to read.");
        }
        return pages;
    }

    private static List<DonatedRow> entries(
            Path file, LanguageProfile language, @Nullable String column, List<String> warnings) throws IOException {
        String name = file.toString();
        String extension = extension(file);
        if (extension.matches("xls[xm]")) {
            List<DonatedRow> entries = new ArrayList<>();
            for (Sheet sheet : Sheet.read(file)) {
                if (!entries.addAll(TableLayout.entries(sheet, column))) {
                    warnings.add(sheet.name() + " has no addresses, and is passed over.");
                }
            }
            return required(name, entries);
        } else if (extension.matches("xls|ods|numbers|docx?|pdf|zip|gz|xz|tar")) {
            throw new BadInputException(
                    file + ": ." + extension + " files are not read. Unpack it, or save it as xlsx, CSV or text.");
        }
        List<String> lines = Sheet.lines(file);
        String first = lines.stream()
                .filter(line -> !line.isBlank())
                .findFirst()
                .orElse("")
                .strip();
        if (MarkdownReader.isWebLanguages(lines)) {
            MarkdownReader.language(lines)
                    .filter(code -> !language.matches(code, ""))
                    .ifPresent(code -> warnings.add(file + " is about " + code + ", not " + language + "."));
            // Most of these pages are still empty, which is no mistake.
            return MarkdownReader.entries(name, lines);
        } else if (extension.matches("md|markdown")) {
            return required(name, MarkdownReader.entries(name, lines));
        } else if (extension.matches("json|jsonl|ndjson") || first.startsWith("{")) {
            return required(name, JsonLinesReader.entries(name, lines, column));
        }
        Sheet sheet = CsvReader.read(name, lines);
        boolean table = column != null || isTable(sheet, false);
        return required(name, table ? TableLayout.entries(sheet, column) : list(name, lines));
    }

    /**
     * A list may have a comma here and there, or several addresses on a line. A table is cut into cells throughout. A
     * user's {@code own} seeds need more proof, as one URL by itself may have any character.
     */
    static boolean isTable(Sheet sheet, boolean own) {
        boolean namedSo = sheet.name().matches("(?is).*\\.[ct]sv");
        List<Row> data = sheet.rows().stream().filter(Row::hasAddress).toList();
        long cut = data.stream()
                .filter(row -> row.filled() > 1
                        && !COMMA_IN_PATH
                                .matcher(row.cell(0) + "," + row.cell(1))
                                .matches()
                        && row.cells().stream()
                                .anyMatch(cell -> AddressLine.named(cell).isEmpty()))
                .count();
        boolean headed = sheet.header(Sheet.SITE_COLUMNS)
                .filter(header -> header.filled() > 1)
                .isPresent();
        return !data.isEmpty()
                && (headed
                        || (namedSo && (cut > 0 || !own))
                        || (5 * cut >= 4L * sheet.rows().size() && (cut > 1 || !own)));
    }

    private static List<DonatedRow> list(String file, List<String> lines) {
        List<DonatedRow> entries = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            String text = lines.get(i).strip();
            if (!AddressLine.withoutBullet(text).isEmpty() && !text.startsWith("#")) {
                entries.addAll(AddressLine.of(text).entries(file, i + 1, text, NOTE, List.of()));
            }
        }
        return entries;
    }

    private static List<DonatedRow> required(String file, List<DonatedRow> entries) {
        if (entries.stream().noneMatch(entry -> AddressRecogniser.isOne(entry.address()))) {
            throw new BadInputException(
                    file + " has no URLs or host names. Give a list or a table of them, saved as UTF-8.");
        }
        return entries;
    }

    private static String extension(Path file) {
        return MoreFiles.getFileExtension(file).toLowerCase(Locale.ROOT);
    }

    /** The donor's columns, over all files. */
    public List<String> columns() {
        return entries.stream()
                .map(DonatedRow::columns)
                .distinct()
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    /** Refuses an option that names a column which no file has. */
    public void require(String option, String column) {
        List<String> columns = columns();
        if (!entries.isEmpty() && columns.stream().noneMatch(column::equalsIgnoreCase)) {
            throw new BadInputException(
                    option + ": the donation has no column " + column + ". It has " + String.join(", ", columns) + ".");
        }
    }
}
