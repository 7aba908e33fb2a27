package org.langcrawl.cli.command;

import static java.util.Objects.requireNonNullElse;
import static org.langcrawl.common.BadInputException.require;

import com.google.common.primitives.Booleans;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.langcrawl.cli.console.ConsoleListener;
import org.langcrawl.cli.console.RowPrinter;
import org.langcrawl.cli.options.JoinOption;
import org.langcrawl.cli.options.LanguageOption;
import org.langcrawl.common.TextFormat;
import org.langcrawl.control.CrawlListener;
import org.langcrawl.control.folder.Answer;
import org.langcrawl.control.folder.CrawlFolder;
import org.langcrawl.control.folder.Maintenance;
import org.langcrawl.control.output.OutputFile;
import org.langcrawl.control.review.ChangePreview;
import org.langcrawl.control.review.Question;
import org.langcrawl.control.review.Review;
import org.langcrawl.control.review.ReviewSheet;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.language.training.TrainingText;
import org.langcrawl.report.LanguageChoice;
import org.langcrawl.report.export.ExportFormat;
import org.langcrawl.store.Store;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "review",
        description = {
            "Has a speaker check the sentences most worth their time, and learns from the answers. It works while the crawl runs.",
            "In the sheet's column correct_language, write each sentence's language (mri, Samoan), yes if the label is right, or other."
        },
        footer = {
            "%nExamples:",
            "  langcrawl review crawl-mri --output review.csv",
            "  langcrawl review crawl-mri --from review.csv --dry-run",
            "  langcrawl review crawl-mri --from review.csv",
            "  langcrawl review crawl-mri --undo"
        })
public final class ReviewCommand implements Callable<Integer> {
    private static final int USUAL_SIZE = 200;

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "DIR", description = "The crawl's folder.")
    private Path path;

    @Option(names = "--output", paramLabel = "CSV", description = "Write a sheet to fill in.")
    private @Nullable Path output;

    @Option(
            names = {"--size", "--limit"},
            paramLabel = "N",
            description = "The sheet's sentences. Default: 200.")
    private @Nullable Integer size;

    @Mixin
    private LanguageOption lang;

    @Option(
            names = "--from",
            paramLabel = "CSV",
            description = "Read a filled sheet, or one of `export --sample`; then teach the model and relabel.")
    private @Nullable Path from;

    @Option(
            names = "--add",
            paramLabel = "CODE=FILE",
            description = "Teach a language from a file of your own text, and relabel.")
    private List<String> additions = new ArrayList<>();

    @Option(names = "--apply", description = "Apply the answers that were given in the dashboard.")
    private boolean apply;

    @Option(names = "--dry-run", description = "Say what would change, and change nothing.")
    private boolean dryRun;

    @Option(
            names = "--undo",
            paramLabel = "ROUND",
            arity = "0..1",
            fallbackValue = "0",
            description = "Take back the last round of answers, or one that `history` numbers.")
    private @Nullable Integer undo;

    @Option(
            names = "--save-model",
            paramLabel = "FILE",
            description = "Write the taught model, for --model in other crawls.")
    private @Nullable Path model;

    @Mixin
    private JoinOption join = new JoinOption();

    @Override
    public Integer call() throws IOException {
        boolean learns = from != null || !additions.isEmpty() || apply;
        require(
                Booleans.countTrue(output != null, learns, undo != null, model != null) == 1,
                "Give one of --output, --from, --add, --apply, --undo and --save-model.");
        require(learns || !dryRun, "--dry-run is for --from, --add and --apply.");
        require(output != null || (size == null && lang.given() == null), "--size and --lang are for --output.");
        CrawlFolder folder = new CrawlFolder(path);
        PrintWriter out = spec.commandLine().getOut();
        CrawlListener listener = new ConsoleListener(spec.commandLine().getErr());
        try (Store store = (learns && !dryRun) || undo != null
                ? Maintenance.openToChange(folder, join.joins, listener)
                : Maintenance.openToRead(folder, listener)) {
            Maintenance crawl = new Maintenance(folder, folder.settings(), store, listener);
            Review review = new Review(crawl);
            if (output != null) {
                write(review, crawl, output);
            } else if (undo != null) {
                out.println(review.undo(undo == 0 ? null : undo - 1));
            } else if (model != null) {
                review.saveModel(model);
                listener.message("Wrote " + model + ". Pass it as --model to crawl, import or detect.");
            } else {
                learn(review, crawl, out);
            }
        }
        return ExitCode.OK;
    }

    private void write(Review review, Maintenance crawl, Path file) throws IOException {
        require(
                ExportCommand.format(null, file, ExportFormat.CSV) == ExportFormat.CSV,
                "A sheet is CSV. End its name in .csv.");
        OutputFile.check(file);
        ReviewSheet sheet = new ReviewSheet(review, crawl);
        sheet.requireReplaceable(file);
        LanguageChoice choice = LanguageChoice.of(
                        LanguageProfile.of(crawl.settings().lang()), lang.given())
                .summed();
        List<Question> questions = review.questions(choice, requireNonNullElse(size, USUAL_SIZE));
        sheet.write(questions, file);
        crawl.listener()
                .message("Wrote " + TextFormat.count(questions.size(), "sentence") + " to " + file
                        + (questions.isEmpty()
                                ? ": the crawl has none left to ask about."
                                : ". Fill in correct_language, and give it back with --from."));
    }

    private void learn(Review review, Maintenance crawl, PrintWriter out) throws IOException {
        LanguageProfile target = LanguageProfile.of(crawl.settings().lang());
        List<Answer> answers = new ArrayList<>();
        if (from != null) {
            ReviewSheet.Filled sheet = new ReviewSheet(review, crawl).read(from);
            sheet.warnings().forEach(crawl.listener()::warning);
            sheet.audit().forEach((question, share) -> out.println(question + ": " + share));
            answers.addAll(sheet.answers());
        }
        for (String addition : additions) {
            String[] parts = addition.split("=", 2);
            require(
                    parts.length == 2 && !parts[1].isEmpty(),
                    "--add " + addition + " lacks a code or a file. Write it like tkl=text.txt.");
            answers.addAll(review.ownText(
                    parts[0], TrainingText.read(Path.of(parts[1])).sentences()));
        }
        if (answers.isEmpty() && !apply) {
            return;
        }
        out.println(Review.describe(review.record().plus(answers).pending(), target));
        if (dryRun) {
            ChangePreview preview = review.preview(answers);
            out.println(preview.describe(target));
            preview.examples()
                    .forEach(example -> new RowPrinter(out)
                            .line("  " + example.was() + " -> "
                                    + example.sentence().language() + ": "
                                    + example.sentence().text()));
        } else {
            review.add(answers);
            out.println(review.apply());
            crawl.listener()
                    .message("To take it back: langcrawl review "
                            + crawl.folder().quoted() + " --undo");
        }
    }
}
