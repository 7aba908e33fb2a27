package org.langcrawl.seeds.donation;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.langcrawl.seeds.table.AddressRecogniser;
import org.langcrawl.seeds.table.CsvReader;
import org.langcrawl.seeds.table.Row;
import org.langcrawl.seeds.table.Sheet;

/**
 * A line or a row of a user's own seeds. It is read as a donor's is, but there is no column to choose.
 *
 * @param given what stands where a seed should, which may be anything
 * @param elsewhere the addresses in its note or its other cells
 */
public record OwnSeeds(int line, List<String> given, List<String> elsewhere) {
    private static final Pattern NO_HEADING = Pattern.compile("[.:]\\S|localhost");

    public static List<OwnSeeds> of(String name, List<String> lines) {
        Sheet sheet = CsvReader.read(name, lines);
        return Donation.isTable(sheet, true)
                ? of(sheet)
                : IntStream.range(0, lines.size())
                        .filter(i -> !AddressLine.withoutBullet(lines.get(i)).isEmpty())
                        .mapToObj(i -> of(i + 1, lines.get(i), Stream.empty()))
                        .toList();
    }

    /** The seeds are in the first column that mostly has addresses, or else they open their row. */
    public static List<OwnSeeds> of(Sheet sheet) {
        Multiset<Integer> addresses = HashMultiset.create();
        sheet.rows()
                .forEach(row -> row.columns().stream()
                        .filter(column -> AddressRecogniser.isOne(row.cell(column)))
                        .forEach(addresses::add));
        int most =
                addresses.elementSet().stream().mapToInt(addresses::count).max().orElse(0);
        int usual = addresses.elementSet().stream()
                .filter(column -> 2 * addresses.count(column) > most)
                .min(Integer::compare)
                .orElse(0);
        return sheet.rows().stream()
                .dropWhile(row -> row.cells().stream().noneMatch(NO_HEADING.asPredicate()))
                .map(row -> of(
                        row,
                        row.cell(usual).isEmpty() && row.columns().get(0) < usual
                                ? row.columns().get(0)
                                : usual))
                .toList();
    }

    private static OwnSeeds of(Row row, int column) {
        return of(
                row.number(),
                row.cell(column),
                row.columns().stream().filter(other -> other != column).map(row::cell));
    }

    private static OwnSeeds of(int number, String text, Stream<String> otherCells) {
        AddressLine line = AddressLine.ofOwn(text);
        List<String> given = line.addresses().isEmpty() ? List.of(AddressLine.withoutBullet(text)) : line.addresses();
        return new OwnSeeds(
                number,
                given,
                Stream.concat(Stream.of(line.note()), otherCells)
                        .flatMap(cell -> AddressLine.named(cell).stream())
                        .filter(named -> !given.get(0).contains(named))
                        .toList());
    }
}
