package org.langcrawl.language.training;

import com.ibm.icu.lang.UScript;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.langcrawl.common.BadInputException;
import org.langcrawl.common.TextLines;
import org.langcrawl.language.Detection;
import org.langcrawl.language.Detector;
import org.langcrawl.language.SentenceSplitter;
import org.langcrawl.language.codes.LanguageNames;
import org.langcrawl.language.model.LanguageModel;
import org.langcrawl.language.model.TokenizedText;

/** The different sentences of a file that a user teaches from. */
public record TrainingText(Path file, List<String> sentences) {
    /** How a zip file starts, as xlsx, ods and docx are, and how xls and Parquet do. */
    private static final Pattern PACKED = Pattern.compile("PK\u0003\u0004|\uFFFD+\u0011\u0871|PAR1\u0015");

    /** This share of a file in something else is worth a look. */
    private static final double MIXED = 0.1;

    private static final double SURE = 0.9;
    private static final int QUOTED_CHARACTERS = 60;

    public static TrainingText read(Path file) throws IOException {
        List<String> lines = new ArrayList<>();
        TextLines.read(file, text -> text.lines().forEach(lines::add));
        if (!lines.isEmpty() && PACKED.matcher(lines.get(0)).lookingAt()) {
            throw new BadInputException(file + " is a workbook, a document or an archive, not plain text. Copy the"
                    + " sentences that are right, and nothing else, into a UTF-8 text file, one a line.");
        } else if (TableSniffer.isTable(lines)) {
            throw new BadInputException(file + " is a table, and its other columns and rejected rows would be learnt"
                    + " too. Copy the sentences that are right, and nothing else, into a UTF-8 text file, one a line.");
        }
        SentenceSplitter splitter = new SentenceSplitter();
        List<String> sentences =
                lines.stream().flatMap(line -> splitter.split(line).stream()).toList();
        long garbled = sentences.stream()
                .filter(line -> line.contains("\uFFFD") || line.contains("\0"))
                .count();
        if (garbled * 50 > sentences.size()) {
            throw new BadInputException(file + " is not UTF-8 text. Save it as plain text in UTF-8.");
        }
        return new TrainingText(file, sentences.stream().distinct().toList());
    }

    List<String> inScriptOf(String id) {
        int script = LanguageModel.scriptNumber(id);
        return sentences.stream()
                .filter(line -> new TokenizedText(line).script() == script)
                .toList();
    }

    Optional<String> otherScripts(String id) {
        long worded = sentences.stream()
                .filter(line -> new TokenizedText(line).script() != UScript.COMMON)
                .count();
        long others = worded - inScriptOf(id).size();
        return others < MIXED * worded
                ? Optional.empty()
                : Optional.of(
                        file + ": " + others + " of " + worded + " sentences are not in the script of " + id
                                + ", and were left out. If they are the language too, add the file again with their script in the code, as in srp-Cyrl.");
    }

    /** A relative of a new language looks the same as a mistake, so only the user can judge. */
    Optional<String> otherLanguage(String id, Detector before) {
        List<String> own = inScriptOf(id);
        Map<String, List<String>> byLanguage = new TreeMap<>();
        for (String sentence : own) {
            Detection guess = before.guess(sentence);
            if (guess.confidence() >= SURE && !id.startsWith(guess.language())) {
                byLanguage
                        .computeIfAbsent(guess.language(), code -> new ArrayList<>())
                        .add(sentence);
            }
        }
        return byLanguage.entrySet().stream()
                .filter(other -> other.getValue().size() >= MIXED * own.size())
                .sorted(Comparator.comparingInt(other -> -other.getValue().size()))
                .map(other -> other.getValue().size() + " as " + LanguageNames.english(other.getKey()) + " (\""
                        + quoted(other.getValue().get(0)) + "\")")
                .reduce((some, more) -> some + ", and " + more)
                .map(others -> file + ": of " + own.size() + " sentences, the model read " + others
                        + ". That is to be expected of a close relative. If they are not " + id
                        + ", take them out, and teach all your files again with --fresh.");
    }

    private static String quoted(String sentence) {
        return sentence.codePointCount(0, sentence.length()) <= QUOTED_CHARACTERS
                ? sentence
                : sentence.substring(0, sentence.offsetByCodePoints(0, QUOTED_CHARACTERS)) + "…";
    }
}
