package org.langcrawl.cli.console;

import java.io.PrintWriter;
import java.util.List;
import java.util.function.Function;
import org.langcrawl.common.TextFormat;

/** Prints labelled rows and lists. Control characters are blanked, so crawled text cannot drive the terminal. */
public record RowPrinter(PrintWriter out) {
    public void row(String name, String value) {
        line(TextFormat.format("%-9s %s", name, value));
    }

    public <T> void list(String heading, List<T> items, Function<T, String> describe) {
        if (!items.isEmpty()) {
            out.println("\n" + heading + ":");
            items.forEach(item -> line("  " + describe.apply(item)));
        }
    }

    public void line(String text) {
        out.println(text.replaceAll("\\p{Cc}", " "));
    }
}
