package org.langcrawl.filters;

import com.digitalpebble.stormcrawler.Metadata;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.langcrawl.language.Detector;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.language.LanguageShare;
import org.langcrawl.language.Sentence;
import org.langcrawl.parse.Capture;
import org.langcrawl.parse.ParseLimits;
import org.langcrawl.parse.page.Page;
import org.langcrawl.parse.page.PageBuilder;

/** Detects the languages of a text, and writes them to its metadata. */
final class LanguageAnnotator {
    static final String LANGUAGE = "langcrawl.language";
    static final String TEXT_CHARS = "langcrawl.text_chars";

    /** A model is large and thread-safe, so a worker's parsers share it. */
    private static final Map<Optional<String>, Detector> DETECTORS = new ConcurrentHashMap<>();

    private static final Capture NO_RESPONSE = new Capture("", 0, Map.of(), new byte[0], Instant.EPOCH, "");

    private final Detector detector;
    private final @Nullable LanguageProfile target;

    LanguageAnnotator(JsonNode json) {
        FilterParams params = new FilterParams(json, "lang", "model");
        String lang = params.names("lang");
        detector = DETECTORS.computeIfAbsent(Optional.ofNullable(params.text("model")), LanguageAnnotator::load);
        target = lang == null ? null : LanguageProfile.of(lang);
        if (target != null) {
            detector.require(target);
        }
    }

    private static Detector load(Optional<String> model) {
        try {
            return Detector.load(model.isEmpty() ? null : FilterParams.file(model.get()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void annotate(List<String> blocks, Metadata metadata) {
        List<String> lines = ParseLimits.text(blocks);
        Page page = PageBuilder.of(NO_RESPONSE, null, "", "", null)
                .withText(lines, detector.label(lines, target), target)
                .page();
        metadata.setValue(LANGUAGE, page.language());
        metadata.setValues(
                "langcrawl.languages",
                page.languages().stream().map(LanguageShare::language).toArray(String[]::new));
        metadata.setValue(TEXT_CHARS, Integer.toString(page.text().length()));
        if (target != null) {
            metadata.setValue("langcrawl.in_target", Boolean.toString(page.inTarget()));
            metadata.setValue("langcrawl.contains_target", Boolean.toString(page.containsTarget()));
            metadata.setValue("langcrawl.target_share", Double.toString(page.targetShare()));
            metadata.setValues(
                    "langcrawl.target_sentences",
                    page.sentences().stream()
                            .filter(target::matches)
                            .map(Sentence::text)
                            .toArray(String[]::new));
        }
    }
}
