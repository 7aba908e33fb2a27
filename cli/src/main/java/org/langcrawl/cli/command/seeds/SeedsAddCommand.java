package org.langcrawl.cli.command.seeds;

import static org.langcrawl.common.BadInputException.require;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.langcrawl.cli.console.ConsoleListener;
import org.langcrawl.cli.console.RowPrinter;
import org.langcrawl.cli.options.JoinOption;
import org.langcrawl.control.edit.AddedSeed;
import org.langcrawl.control.edit.SeedAdder;
import org.langcrawl.control.folder.CrawlFolder;
import org.langcrawl.seeds.SeedList;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "add",
        description = "Adds seeds to a crawl. A running one takes them up at once.",
        footer = "%nExample:%n  langcrawl seeds add crawl-mri example.org --seeds more.txt")
final class SeedsAddCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "DIR", description = "The crawl's folder.")
    private Path path;

    @Parameters(index = "1..*", paramLabel = "URL_OR_HOST", description = "The seeds.")
    private List<String> typed = new ArrayList<>();

    @Option(names = "--seeds", paramLabel = "FILE", description = "More seeds, one a line.")
    private List<Path> files = new ArrayList<>();

    @Mixin
    private JoinOption join = new JoinOption();

    @Override
    public Integer call() throws IOException {
        List<SeedList> lists = new ArrayList<>();
        for (String seed : typed) {
            require(
                    !Files.isRegularFile(Path.of(seed)),
                    seed + " is a file. To add the seeds in it, write --seeds " + seed + ".");
            lists.add(SeedList.parse("\"" + seed + "\"", List.of(seed)));
        }
        for (Path file : files) {
            lists.add(SeedList.read(file));
        }
        require(!lists.isEmpty(), "Name at least one seed, or a file of them with --seeds.");
        PrintWriter err = spec.commandLine().getErr();
        List<AddedSeed> results = new SeedAdder(new CrawlFolder(path), join.joins, new ConsoleListener(err)).add(lists);
        for (AddedSeed seed : results) {
            if (!seed.remark().isEmpty()) {
                new RowPrinter(err).line(seed.text() + " (" + seed.outcome() + "): " + seed.remark() + ".");
            }
        }
        spec.commandLine().getOut().println(AddedSeed.summary(results, " to " + path));
        return ExitCode.OK;
    }
}
