package org.langcrawl.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.langcrawl.archive.Records;
import org.langcrawl.archive.tools.Archives;
import org.langcrawl.archive.tools.CaptureCounts;
import org.langcrawl.archive.tools.Cdx;
import org.langcrawl.archive.tools.Changes;
import org.langcrawl.archive.tools.Closest;
import org.langcrawl.archive.tools.Sink;
import org.langcrawl.archive.tools.Wat;
import org.langcrawl.archive.tools.Wet;
import org.langcrawl.filters.Json;
import org.langcrawl.language.Detector;
import org.langcrawl.report.export.Fields;
import org.langcrawl.report.export.Format;
import org.langcrawl.report.export.Spreadsheet;
import org.netpreserve.jwarc.WarcRecord;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "archive",
        description = {
            "Analyses web archives. ACTION is one of:",
            "  cdx      a sorted CDXJ index",
            "  wet      the text of each page, as in Common Crawl's WET files",
            "  wat      the headers and links of each record, as in its WAT files",
            "  count    captures by type, status, top-level domain and domain",
            "  closest  for each link, its target's captures just before and after",
            "  changes  how alike successive captures of each URL are"
        },
        footer =
                "%nExamples:%n  langcrawl archive count crawl-mri/warc%n  langcrawl archive wet site.warc.gz --output site.warc.wet.gz")
final class ArchiveCommand implements Callable<Integer> {
    private static final List<String> ACTIONS = List.of("cdx", "wet", "wat", "count", "closest", "changes");

    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "ACTION", description = "What to make.")
    private String typedAction;

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "ARCHIVE",
            description = "WARC or ARC files, folders or lists of them. count and closest also read WAT and CDX.")
    private List<String> paths;

    @Option(names = "--output", paramLabel = "FILE", description = "Write here. A name in .gz is compressed.")
    private @Nullable Path output;

    @Option(
            names = "--format",
            paramLabel = "jsonl|csv",
            description = "For count, closest and changes. Default: by --output's name, else jsonl.")
    private @Nullable Format format;

    @Option(names = "--main-text", description = "For wet: leave out menus, footers and the like.")
    private boolean mainText;

    @Option(
            names = "--model",
            paramLabel = "FILE",
            description = "For wet: a language model to use in place of the default.")
    private @Nullable Path model;

    @Option(names = "--embeds", description = "For closest: images, scripts and style sheets too.")
    private boolean embeds;

    @FunctionalInterface
    private interface Source<T> {
        void into(Sink<T> out) throws IOException;
    }

    @Override
    public Integer call() throws IOException {
        String action = typedAction.toLowerCase(Locale.ROOT);
        Settings.require(
                ACTIONS.contains(action), typedAction + " is not an action. Use " + String.join(", ", ACTIONS) + ".");
        boolean table = List.of("count", "closest", "changes").contains(action);
        Settings.require(action.equals("wet") || (!mainText && model == null), "--main-text and --model are for wet.");
        Settings.require(action.equals("closest") || !embeds, "--embeds is for closest.");
        Settings.require(table || format == null, "--format is for count, closest and changes.");
        PrintWriter err = spec.commandLine().getErr();
        Archives archives = new Archives(paths, warning -> err.println("Warning: " + warning));
        if (!action.equals("count") && !action.equals("closest")) {
            archives.requireRecords();
        }
        Settings.require(
                output == null || !archives.includes(output),
                "--output " + output + " is one of the archives. Give another name.");
        switch (action) {
            case "cdx" -> text(Format.TXT, out -> Cdx.write(archives, line -> out.write(line + "\n")));
            case "wet" -> {
                Wet wet = new Wet(Detector.load(model), mainText);
                records(out -> wet.write(archives, out));
            }
            case "wat" -> records(out -> Wat.write(archives, out));
            case "count" -> table(CaptureCounts.Count.class, out -> CaptureCounts.write(archives, out));
            case "closest" -> table(Closest.Match.class, out -> Closest.write(archives, embeds, out));
            default -> table(Changes.Change.class, out -> Changes.write(archives, out));
        }
        if (archives.damaged() > 0) {
            err.println("Skipped " + Text.count(archives.damaged(), "damaged record") + ".");
        }
        return ExitCode.OK;
    }

    private void records(Source<WarcRecord> source) throws IOException {
        String name = output == null ? "" : output.getFileName().toString();
        boolean gzip = name.toLowerCase(Locale.ROOT).endsWith(".gz");
        OutputFile.Content content = out -> {
            Sink<WarcRecord> sink =
                    record -> out.write(gzip ? Records.gzipped(Records.bytes(record)) : Records.bytes(record));
            sink.accept(Records.warcinfo(name, Map.of()));
            source.into(sink);
        };
        if (output == null) {
            StandardOutput.send(spec.commandLine().getOut(), content);
        } else {
            OutputFile.write(output, false, content);
        }
    }

    private void table(Class<? extends Record> type, Source<Record> source) throws IOException {
        Format chosen = format != null
                ? format
                : Optional.ofNullable(output).flatMap(Format::ofFile).orElse(Format.JSONL);
        Settings.require(
                chosen == Format.JSONL || chosen == Format.CSV, "archive writes jsonl or csv. Give one as --format.");
        text(chosen, out -> {
            if (chosen == Format.CSV) {
                Spreadsheet sheet =
                        new Spreadsheet(out, List.copyOf(Fields.of(type).keySet()));
                source.into(row -> sheet.write(Json.MAPPER.valueToTree(row)));
            } else {
                source.into(row -> out.write(Json.MAPPER.writeValueAsString(row) + "\n"));
            }
        });
    }

    private void text(Format chosen, Sink<Writer> text) throws IOException {
        OutputFile.Content content = bytes -> {
            Writer out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8));
            text.accept(out);
            out.flush();
        };
        if (output == null) {
            StandardOutput.send(spec.commandLine().getOut(), content);
        } else {
            OutputFile.write(output, chosen, content);
        }
    }
}
