package org.langcrawl.parse.structured;

import com.google.common.primitives.Ints;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.langcrawl.parse.text.LineBuilder;

/** Counts the statements of one format, and keeps the first names that they use. */
final class StatementCounter {
    static final int MAX_NAME_CHARS = 200;
    private static final int MAX_NAMES = 100;

    private final String format;
    private final Set<String> vocabularies = new LinkedHashSet<>();
    private final Set<String> types = new LinkedHashSet<>();
    private long statements;

    StatementCounter(String format) {
        this.format = format;
    }

    void statements(long more) {
        statements += more;
    }

    void vocabulary(String name) {
        keep(vocabularies, name);
    }

    void type(String name) {
        keep(types, name);
    }

    /** The statement that something is of this type. */
    void isA(Term type) {
        has(type);
        type(type.iri());
    }

    /** The statement that something has this property. */
    void has(Term property) {
        statements++;
        vocabulary(property.vocabulary());
    }

    /** One, or none without a statement. */
    List<StructuredData> summary() {
        return statements == 0
                ? List.of()
                : List.of(
                        new StructuredData(format, lines(vocabularies), lines(types), Ints.saturatedCast(statements)));
    }

    private static void keep(Set<String> names, String name) {
        if (names.size() < MAX_NAMES && name.length() <= MAX_NAME_CHARS && !name.isBlank()) {
            names.add(name);
        }
    }

    private static List<String> lines(Set<String> names) {
        Set<String> lines = new LinkedHashSet<>();
        for (String name : names) {
            lines.add(LineBuilder.of(name, MAX_NAME_CHARS));
        }
        return List.copyOf(lines);
    }
}
