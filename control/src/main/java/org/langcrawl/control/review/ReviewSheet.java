package org.langcrawl.control.review;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.langcrawl.common.BadInputException.require;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.langcrawl.common.BadInputException;
import org.langcrawl.common.Json;
import org.langcrawl.control.folder.Answer;
import org.langcrawl.control.folder.Maintenance;
import org.langcrawl.control.folder.ReviewFiles;
import org.langcrawl.control.output.OutputFile;
import org.langcrawl.control.output.OutputRegistry;
import org.langcrawl.language.Detection;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.language.Sentence;
import org.langcrawl.parse.page.Page;
import org.langcrawl.report.export.CsvWriter;
import org.langcrawl.report.export.ExportFormat;
import org.langcrawl.seeds.table.Row;
import org.langcrawl.seeds.table.Sheet;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.SentenceSignature;
import org.langcrawl.url.WebUrl;

/** The review as a spreadsheet. It also reads a sheet of {@code export --sample}. */
public final class ReviewSheet {
    private static final String CORRECT = "correct_language";
    private static final String RIGHT = "right_language";
    private static final List<String> COLUMNS = List.of("text", "url", "language", CORRECT);
    private static final List<String> AUDIT_QUESTIONS = List.of(RIGHT, "human_written", "good_text");
    private static final Pattern YES = Pattern.compile("(?i)y|yes|true|1|ok|right|correct|same|[✓✔]");
    private static final Pattern NO = Pattern.compile("(?i)n|no|false|0|wrong|[✗✘]");
    private static final Pattern UNSURE = Pattern.compile("(?i)|\\?+|-|n/a|skip|unsure|not sure|maybe");

    /** How R, Excel and others write an empty cell. In small letters, the first two are languages. */
    private static final Set<String> EMPTY = Set.of("NA", "NaN", "#N/A", "NULL", "null");

    private static final Pattern LOST_LETTERS = Pattern.compile("\uFFFD|\\?\\?\\?|\\p{L}\\?\\p{L}");

    /**
     * What a filled sheet says.
     *
     * @param audit for each question of {@code export --sample} that has answers, the share of yes
     */
    public record Filled(List<Answer> answers, Map<String, Proportion> audit, List<String> warnings) {}

    private final Review review;
    private final Maintenance crawl;
    private final LanguageProfile target;

    public ReviewSheet(Review review, Maintenance crawl) {
        this.review = review;
        this.crawl = crawl;
        target = LanguageProfile.of(crawl.settings().lang());
    }

    public void write(List<Question> questions, Path file) throws IOException {
        OutputFile.write(file, ExportFormat.CSV, bytes -> {
            Writer out = new OutputStreamWriter(bytes, UTF_8);
            CsvWriter sheet = new CsvWriter(out, COLUMNS);
            for (Question question : questions) {
                sheet.write(
                        Json.MAPPER.<ObjectNode>valueToTree(question.sentence()).put("url", question.url()));
            }
            out.flush();
        });
        new OutputRegistry(crawl.folder()).add(file);
        List<String> drawn = questions.stream()
                .filter(question -> question.reason() == Question.Reason.RANDOM)
                .map(question -> SentenceSignature.idOf(question.sentence().text()))
                .toList();
        if (Files.isWritable(crawl.folder().path())) {
            new ReviewFiles(crawl.folder()).update(record -> record.withDrawn(drawn));
        }
    }

    /** Refuses a file that holds a speaker's work. */
    public void requireReplaceable(Path file) throws IOException {
        new OutputRegistry(crawl.folder()).check(file);
        if (Files.isRegularFile(file)) {
            List<Row> rows = Sheet.read(file).get(0).rows();
            require(
                    rows.stream()
                            .skip(1)
                            .allMatch(row -> row.filled()
                                    < Math.min(COLUMNS.size(), rows.get(0).filled())),
                    file + " may hold answers, and is left as it is. Give another name, or delete it.");
        }
    }

    /** One cell that cannot be understood refuses the file, so that none is half applied. */
    public Filled read(Path file) throws IOException {
        Reading reading = new Reading(review.record().drawn());
        boolean found = false;
        for (Sheet sheet : Sheet.read(file)) {
            Optional<Row> header = sheet.rows().stream()
                    .filter(row -> asHeader(row).column(List.of(CORRECT)) >= 0
                            || asHeader(row).column(AUDIT_QUESTIONS) >= 0)
                    .findFirst();
            if (header.isPresent()) {
                reading.read(sheet.name(), asHeader(header.get()), sheet.below(header));
                found = true;
            }
        }
        require(
                found,
                file + " has no column " + CORRECT + " or " + RIGHT
                        + ". Fill in a sheet from `review --output` or `export --sample`, and save it as CSV or xlsx.");
        return reading.filled(file);
    }

    private static Row asHeader(Row row) {
        return new Row(
                row.number(), row.columns(), Lists.transform(row.cells(), name -> name.replaceAll("[\\s-]+", "_")));
    }

    /** The answers on all of a file's sheets. */
    private final class Reading {
        private final Set<String> drawn;
        private final Map<String, Answer> answers = new LinkedHashMap<>();
        private final Map<String, Proportion> audit = new LinkedHashMap<>();
        private final List<String> warnings = new ArrayList<>();
        private final Set<String> notHuman = new TreeSet<>();
        private String name = "";
        private Row header = new Row(0, List.of());

        Reading(Set<String> drawn) {
            this.drawn = drawn;
        }

        private boolean has(String column) {
            return header.column(List.of(column)) >= 0;
        }

        private String cell(Row row, String column) {
            String cell = row.cell(header.column(List.of(column)));
            return EMPTY.contains(cell) && !column.equals("text") ? "" : cell;
        }

        private String place(Row row) {
            return name + ", row " + row.number() + ": ";
        }

        void read(String sheet, Row names, List<Row> rows) throws IOException {
            name = sheet;
            header = names;
            String question = has(CORRECT) ? CORRECT : RIGHT;
            require(!has(CORRECT) || has("text"), name + " has no column text. Keep the columns of `review --output`.");
            List<Row> filled =
                    rows.stream().filter(row -> !cell(row, question).isEmpty()).toList();
            // Someone who fills in only the mistakes leaves gaps, and their answers are no sample.
            boolean sample =
                    filled.isEmpty() || 10L * filled.size() >= 9L * (rows.indexOf(Iterables.getLast(filled)) + 1);
            if (!sample) {
                warnings.add(
                        name
                                + " has empty rows between the answers. They count as not reviewed, and no precision is estimated.");
            }
            for (Row row : rows) {
                for (String asked : AUDIT_QUESTIONS) {
                    if (sample || !asked.equals(RIGHT)) {
                        tally(row, asked);
                    }
                }
                if (has("text")
                        && !has("other_text")
                        && !UNSURE.matcher(cell(row, question)).matches()) {
                    answer(row, cell(row, question), sample);
                }
            }
        }

        Filled filled(Path file) {
            if (!notHuman.isEmpty()) {
                warnings.add("text was judged not to be a person's on " + String.join(", ", notHuman)
                        + ". `langcrawl site DIR translated HOST` takes a site out of the corpus.");
            }
            require(
                    !answers.isEmpty() || !audit.isEmpty(),
                    file + " has no answers to use. "
                            + (warnings.isEmpty()
                                    ? "Fill in its column " + (has(CORRECT) ? CORRECT : RIGHT) + "."
                                    : Iterables.getLast(warnings)));
            return new Filled(List.copyOf(answers.values()), audit, warnings);
        }

        private void tally(Row row, String question) {
            String said = cell(row, question);
            if (UNSURE.matcher(said).matches()) {
                return;
            }
            boolean yes = YES.matcher(said).matches();
            if (question.equals(RIGHT)) {
                yes = yes
                        || (!NO.matcher(said).matches() && target.inAnyScript().matches(named(row, said), ""));
            } else {
                require(
                        yes || NO.matcher(said).matches(),
                        place(row) + question + " is \"" + said + "\". Write yes or no.");
            }
            audit.merge(
                    question,
                    new Proportion(yes ? 1 : 0, 1),
                    (sum, one) -> new Proportion(sum.right() + one.right(), sum.judged() + 1));
            if (!yes && question.equals("human_written")) {
                WebUrl.siteOf(cell(row, has("url") ? "url" : "site")).ifPresent(notHuman::add);
            }
        }

        /** The code of a language that is named in any way. */
        private String named(Row row, String said) {
            try {
                return review.code(said, cell(row, "language"));
            } catch (BadInputException e) {
                throw new BadInputException(place(row) + e.getMessage() + " Or write yes, no or other.", e);
            }
        }

        private void answer(Row row, String said, boolean sample) throws IOException {
            String text = cell(row, "text");
            Optional<Page> page =
                    WebUrl.typed(cell(row, "url")).flatMap(url -> crawl.store().get(Tables.PAGES, url.key()));
            if (cell(row, "url").isEmpty()) {
                require(
                        !LOST_LETTERS.matcher(text).find(),
                        place(row) + "the text has lost letters. Save the sheet as CSV UTF-8, or as xlsx.");
                require(!text.isEmpty(), place(row) + "it has an answer, but no text.");
                String label =
                        cell(row, "language").isEmpty() ? Detection.UNDETERMINED : named(row, cell(row, "language"));
                add(row, review.answer(text, null, label, language(row, said, label), false));
            } else if (page.isEmpty()) {
                warnings.add(place(row) + "skipped, since the crawl has no page " + cell(row, "url") + ".");
            } else if (has("title") && !has(CORRECT)) {
                rejectPage(row, said, page.get());
            } else {
                Sentence sentence = SentenceMatcher.find(text, page.get()).orElse(null);
                if (sentence == null) {
                    warnings.add(
                            place(row)
                                    + "skipped, since its page has no such sentence. If the sheet has lost letters, save it as CSV UTF-8.");
                    return;
                }
                // The speaker saw the sheet's label, which may have changed since.
                String label = !cell(row, "language").isEmpty()
                        ? named(row, cell(row, "language"))
                        : has(CORRECT) || target.matches(sentence)
                                ? sentence.language()
                                : target.languages().get(0).code();
                boolean random = sample
                        && (has(CORRECT)
                                ? drawn.contains(SentenceSignature.idOf(sentence.text()))
                                : target.inAnyScript().matches(label, ""));
                add(row, review.answer(sentence.text(), page.get().url(), label, language(row, said, label), random));
            }
        }

        /** A page in the right language may still have wrong sentences, so only a wrong page says something of each. */
        private void rejectPage(Row row, String said, Page page) throws IOException {
            String language = language(row, said, page.language());
            if (page.inTarget()
                    && !YES.matcher(said).matches()
                    && !target.inAnyScript().matches(language, "")) {
                for (Sentence sentence : page.sentences()) {
                    if (target.matches(sentence)) {
                        add(row, review.answer(sentence.text(), page.url(), sentence.language(), language, false));
                    }
                }
            }
        }

        private String language(Row row, String said, String label) {
            if (YES.matcher(said).matches()) {
                return label;
            }
            boolean norwegian = said.equalsIgnoreCase("no")
                    && has(CORRECT)
                    && target.inAnyScript().matches("nob", "");
            if (norwegian || !NO.matcher(said).matches()) {
                return named(row, said);
            }
            require(
                    !has(CORRECT) || target.inAnyScript().matches(label, ""),
                    place(row) + "\"" + said + "\" does not say whether it is " + target.name()
                            + ". Name its language, or write other.");
            return Detection.UNDETERMINED;
        }

        private void add(Row row, Answer answer) {
            Answer earlier = answers.put(answer.text(), answer);
            require(
                    earlier == null || earlier.language().equals(answer.language()),
                    place(row) + "an earlier row gives this sentence another language. Keep one of them.");
        }
    }
}
