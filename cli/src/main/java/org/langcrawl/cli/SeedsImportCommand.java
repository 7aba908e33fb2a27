package org.langcrawl.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.langcrawl.language.BadInputException;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.report.export.Format;
import org.langcrawl.report.export.RecordWriter;
import org.langcrawl.seeds.donation.Delivery;
import org.langcrawl.seeds.donation.Donation;
import org.langcrawl.seeds.donation.Funnel;
import org.langcrawl.seeds.donation.Rule;
import org.langcrawl.seeds.donation.Seed;
import org.langcrawl.store.Store;
import org.langcrawl.topology.crawl.CrawlSettings;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "import",
        description = "Reads a donated list of sites, filters it, and adds a country and a category to each seed.",
        footer = {
            "%nExamples:",
            "  langcrawl seeds import web-languages/ --lang cym --into crawl-cym",
            "  langcrawl seeds import sites.xlsx --lang ara --drop label=D,L --rejected no.csv"
        })
final class SeedsImportCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "FILE_OR_DIR",
            arity = "1..*",
            description = "A list, CSV, TSV, xlsx, JSON lines or Markdown, or a checkout of web-languages.")
    private List<Path> paths = new ArrayList<>();

    @Option(names = "--lang", paramLabel = "LANG", description = "The language. Default: the crawl's, with --into.")
    private @Nullable String lang;

    @Option(
            names = "--into",
            paramLabel = "DIR",
            description = "Add the seeds to this crawl, running or not, or start one there.")
    private @Nullable Path into;

    @Option(names = "--donor", paramLabel = "NAME", description = "Who gave them. Default: the file's name.")
    private @Nullable String donor;

    @Option(
            names = "--column",
            paramLabel = "COLUMN",
            description = "The address column, by name or number, if two fit.")
    private @Nullable String column;

    @Option(
            names = "--drop",
            paramLabel = "RULE",
            description = "COLUMN=A,B rejects rows equal to one of these; COLUMN~TEXT, those that contain it.")
    private List<String> drops = new ArrayList<>();

    @Option(names = "--require", paramLabel = "COLUMN", description = "Reject rows in which this is empty.")
    private List<String> required = new ArrayList<>();

    @Option(names = "--rules", paramLabel = "FILE", description = "More rules, one `drop` or `require` a line.")
    private List<Path> ruleFiles = new ArrayList<>();

    @Option(names = "--themes", paramLabel = "COLUMN", description = "The column that says what each site is about.")
    private @Nullable String themes;

    @Option(
            names = "--format",
            paramLabel = "F",
            description = "jsonl, csv, txt or markdown. Default: as --output's name ends, else jsonl.")
    private @Nullable Format format;

    @Option(names = "--output", paramLabel = "FILE", description = "Write the seeds here, not to standard output.")
    private @Nullable Path output;

    @Option(
            names = "--rejected",
            paramLabel = "FILE",
            description = "Write the rejected rows here, as CSV with reasons.")
    private @Nullable Path rejected;

    @Mixin
    private SeedChecks checks;

    @Mixin
    private Ownership ownership = new Ownership();

    @Override
    public Integer call() throws IOException {
        PrintWriter err = spec.commandLine().getErr();
        Optional<CrawlSettings> crawl = into == null ? Optional.empty() : new CrawlFolder(into).remembered();
        LanguageProfile target = language(crawl);
        CrawlSettings settings = checks.settings(crawl);
        Format chosen = ExportCommand.format(format, output, Format.JSONL);
        checkOutputs(chosen);
        List<Rule> rules = rules();

        Donation donation = Donation.read(paths, target, column);
        if (themes != null) {
            donation.require("--themes", themes);
        }
        Funnel funnel = new Funnel(donation, rules);
        List<String> notes = checks.apply(funnel, settings, target, err);
        List<Seed> seeds = Seed.of(funnel.kept(), target, themes, donor);

        OutputFile.Content content = out -> write(out, chosen, donation, seeds, target);
        if (output == null) {
            StandardOutput.send(spec.commandLine().getOut(), content);
        } else {
            OutputFile.write(output, chosen, content);
        }
        if (rejected != null) {
            OutputFile.write(rejected, Format.CSV, out -> SeedSummary.writeRejected(out, donation, funnel));
        } else if (seeds.size() < donation.entries().size()) {
            notes.add("To see the rejected rows, add --rejected FILE.");
        }
        donation.warnings().forEach(warning -> err.println("Warning: " + warning));
        SeedSummary.print(err, donation, funnel, rules, seeds);
        notes.forEach(err::println);
        if (into != null && !seeds.isEmpty()) {
            deliver(new CrawlFolder(into), seeds, target, err);
        }
        return ExitCode.OK;
    }

    private LanguageProfile language(Optional<CrawlSettings> crawl) {
        LanguageProfile target = LanguageProfile.of(Optional.ofNullable(lang)
                .or(() -> crawl.map(CrawlSettings::lang))
                .orElseThrow(() -> new BadInputException("Name the language with --lang, such as --lang mri.")));
        crawl.ifPresent(was -> Settings.require(
                LanguageProfile.of(was.lang()).code().equals(target.code()),
                into + " holds a crawl for " + was.lang() + ", not " + target.id() + ". Give another --into."));
        return target;
    }

    /** Before the work, which a probe makes long. */
    private void checkOutputs(Format chosen) throws IOException {
        Settings.require(chosen != Format.PARQUET, "--format: seeds are written as jsonl, csv, txt or markdown.");
        Settings.require(
                donor == null || (!donor.isBlank() && donor.length() <= 100),
                "--donor takes a name of up to 100 characters.");
        Settings.require(
                into == null || !Files.isRegularFile(into), "--into " + into + " is a file. Give a crawl's folder.");
        Settings.require(
                output == null || !output.equals(rejected), "--output and --rejected name one file. Give two.");
        for (Path file : Stream.of(output, rejected).filter(Objects::nonNull).toList()) {
            OutputFile.check(file);
            for (Path input : paths) {
                Settings.require(
                        !Files.exists(file) || !Files.isSameFile(file, input),
                        file + " is the donation itself. Write to another file.");
            }
        }
    }

    private List<Rule> rules() throws IOException {
        List<Rule> rules = new ArrayList<>();
        for (Path file : ruleFiles) {
            rules.addAll(Rule.read(file));
        }
        drops.forEach(text -> rules.add(Rule.drop(text)));
        required.forEach(name -> rules.add(Rule.require(name)));
        return rules;
    }

    private static void write(
            OutputStream bytes, Format format, Donation donation, List<Seed> seeds, LanguageProfile target)
            throws IOException {
        Writer out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8));
        RecordWriter writer =
                format.open(out, Seed.fields(donation), seed -> seed.get("url").asText() + "\n", target);
        for (Seed seed : seeds) {
            writer.write(seed.record());
        }
        writer.finish();
        out.flush();
    }

    private void deliver(CrawlFolder folder, List<Seed> seeds, LanguageProfile target, PrintWriter err)
            throws IOException {
        boolean isNew = folder.remembered().isEmpty();
        if (isNew) {
            CrawlOptions options = new CrawlOptions();
            options.lang = target.id();
            CrawlSettings settings = Settings.resolve(options, Optional.empty());
            Placement.establish(folder, settings, false);
            folder.remember(settings);
        }
        try (Store store = Maintenance.openToChange(folder, ownership, err)) {
            int added = Delivery.send(seeds, store);
            if (added > 0) {
                new Maintenance(folder, folder.settings(), store, err).runUnlessRunning();
            }
            err.println("Added " + Text.count(added, "new seed") + " to " + folder.path() + "."
                    + (isNew ? " It is a new crawl. Next: langcrawl crawl --out " + folder.quoted() : ""));
        }
    }
}
