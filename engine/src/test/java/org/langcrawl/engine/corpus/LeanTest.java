package org.langcrawl.engine.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.langcrawl.engine.SimulatedCrawl;
import org.langcrawl.language.Detection;
import org.langcrawl.language.Detector;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.language.TargetScreen;
import org.langcrawl.report.statistics.Report;
import org.langcrawl.testing.LocalWeb.Reply;
import org.langcrawl.testing.Prose;

class LeanTest extends SimulatedCrawl {
    private static final String HOME = "http://a.example/";

    private static String english(Object seed) {
        return Prose.english(seed) + "</p><p>" + Prose.english(seed + " again");
    }

    @Test
    void keepsAllOfAPageWithOneSentenceOfTheTargetAndOnlyTheLanguageOfOthers() throws IOException {
        String sentence = Prose.maoriSentence(1);
        web.serve(HOME, Reply.html("<title>News</title>", english(0), "/mixed", "/short", "/mi", "/hidden"))
                .serve(HOME + "mixed", Reply.html("", english(1) + " " + sentence + " " + Prose.english(2)))
                .serve(HOME + "short", Reply.html("", "The library is closed on Monday because of the holiday."))
                .serve(HOME + "hidden", Reply.html("<meta name=robots content=noindex>", english(3)))
                .maori(HOME + "mi");

        crawl(HOME, "--lean");

        for (String url : List.of(HOME, HOME + "short")) {
            assertThat(page(url).get("language").asText()).isEqualTo("eng");
            assertThat(page(url).get("text").asText() + page(url).get("title").asText())
                    .isEmpty();
            assertThat(page(url).get("sentences")).isEmpty();
        }
        assertThat(page(HOME + "mixed").get("text").asText()).contains(Prose.english(1), sentence);
        assertThat(export("sentences").field("text")).contains(sentence).hasSize(6);
        assertThat(corpus()).containsExactly(HOME + "mi");
        assertThat(status().get("pages").asInt()).isEqualTo(4);
        assertThat(status().get("pages_without_text").asInt()).isEqualTo(2);
        assertTotalsMatchPages();
        Report report = Report.of(store, LanguageProfile.of("mri"), false, null);
        assertThat(report.about().cautions())
                .anyMatch(caution -> caution.contains("--lean") && caution.contains("2 pages"));
        assertThat(report.languages().ranking().get(0).pages()).isEqualTo(3);
    }

    @Test
    void theScreenNeverHidesWhatLabellingWouldFind() throws IOException {
        Detector detector = Detector.load(null);
        Map<String, List<String>> sentences = Map.of(
                "mri", List.of("Kei te pai ahau.", "He aha tō ingoa, e hoa?", "Haere mai ki te kai."),
                "cym", List.of("Mae hi'n bwrw glaw heddiw.", "Diolch yn fawr iawn i chi."),
                "urd", List.of("آج موسم بہت اچھا ہے۔", "میں کل بازار جاؤں گا۔"));
        sentences.forEach((code, some) -> {
            LanguageProfile target = LanguageProfile.of(code);
            TargetScreen screen = new TargetScreen(detector, target);
            for (int seed = 0; seed < 20; seed++) {
                List<String> lines = new ArrayList<>(List.of(Prose.english(seed), Prose.english(-seed - 1)));
                assertThat(screen.otherLanguage(lines, lines).map(Detection::language))
                        .contains("eng");
                lines.set(seed % 2, lines.get(seed % 2) + " " + some.get(seed % some.size()));
                assertThat(detector.label(lines).stream().flatMap(List::stream)).anyMatch(target::matches);
                assertThat(screen.otherLanguage(lines, lines))
                        .as(lines.toString())
                        .isEmpty();
            }
        });
    }
}
