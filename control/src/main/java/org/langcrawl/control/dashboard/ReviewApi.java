package org.langcrawl.control.dashboard;

import static java.util.Objects.requireNonNullElse;
import static org.langcrawl.common.BadInputException.require;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.langcrawl.common.Json;
import org.langcrawl.control.folder.ReviewRecord;
import org.langcrawl.control.review.ChangePreview;
import org.langcrawl.control.review.Question;
import org.langcrawl.control.review.Review;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.report.DisplayNames;
import org.langcrawl.report.LanguageChoice;

/** What the page can ask in a review. */
record ReviewApi(Review review, LanguageProfile target, LanguageChoice choice) {
    private static final int QUESTIONS = 200;

    record Choice(String code, String name) {}

    record Asked(Quote quote, boolean random, List<Choice> choices) {}

    record Questions(List<Asked> questions) {}

    /** The answers that wait to be applied. */
    record Pending(int count, String message) {}

    record Change(Quote quote, String was) {}

    record Preview(String message, List<Change> examples) {}

    Questions questions() throws IOException {
        List<Asked> asked = new ArrayList<>();
        for (Question question : review.questions(choice, QUESTIONS)) {
            asked.add(new Asked(
                    Quote.of(question.sentence(), question.url()),
                    question.reason() == Question.Reason.RANDOM,
                    Lists.transform(
                            review.choices(question.sentence(), choice.language()),
                            code -> new Choice(code, DisplayNames.language(code)))));
        }
        return new Questions(asked);
    }

    Pending pending() throws IOException {
        return pending(review.record());
    }

    private Pending pending(ReviewRecord record) {
        return new Pending(record.pending().size(), Review.describe(record.pending(), target));
    }

    /** {@code given} is an {@link Answer} in JSON, whose language may have been {@code typed} in any way. */
    Pending answer(String given) throws IOException {
        JsonNode said = Json.MAPPER.readTree(given);
        require(
                Stream.of("text", "url", "label", "language")
                        .noneMatch(field -> said.path(field).asText().isBlank()),
                "Name the language.");
        String label = said.get("label").asText();
        String language = said.get("language").asText();
        return pending(review.add(List.of(review.answer(
                said.get("text").asText(),
                said.get("url").asText(),
                label,
                said.path("typed").asBoolean() ? review.code(language, label) : language,
                said.path("random").asBoolean()))));
    }

    Pending withdraw(String text) throws IOException {
        return pending(review.withdraw(answer -> answer.text().equals(text)));
    }

    Pending discard() throws IOException {
        return pending(review.withdraw(answer -> true));
    }

    Pending teach(String language, String text) throws IOException {
        return pending(review.add(review.ownText(language, text.lines().toList())));
    }

    Preview preview() throws IOException {
        ChangePreview preview = review.preview(List.of());
        return new Preview(
                preview.describe(target),
                Lists.transform(
                        preview.examples(),
                        example -> new Change(
                                Quote.of(example.sentence(), example.url()), DisplayNames.language(example.was()))));
    }

    DashboardApi.Message undo(String round) throws IOException {
        return new DashboardApi.Message(review.undo(requireNonNullElse(Ints.tryParse(round), 0) - 1));
    }
}
