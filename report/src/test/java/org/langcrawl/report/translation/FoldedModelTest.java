package org.langcrawl.report.translation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.langcrawl.testing.Prose;

class FoldedModelTest {
    private static final UnaryOperator<String> MACHINE = FoldedModelTest::withHabit;
    private static final UnaryOperator<String> PERSON = UnaryOperator.identity();

    private final List<Example> examples = new ArrayList<>();

    /** The machine's habit: a common word where no person puts it. */
    private static String withHabit(String text) {
        return text.replace(" ki te ", " ki o te ");
    }

    private static TextSample text(String site, int sentences, UnaryOperator<String> style) {
        return TextSample.of(List.of(IntStream.range(0, sentences)
                .mapToObj(at -> style.apply(Prose.maoriSentence(site + "/" + at)))
                .toList()));
    }

    private void add(String name, int sites, boolean translated, int sentences, UnaryOperator<String> style) {
        for (int at = 0; at < sites; at++) {
            examples.add(new Example(name + at, translated, false, text(name + at, sentences, style)));
        }
    }

    private static FoldedModel.Score score(FoldedModel model, String site, UnaryOperator<String> style) {
        return model.score(site, text(site, 20, style)).orElseThrow();
    }

    @Test
    void translationsAreFoundThoughTheyOutnumberTheConvictedAmongThePresumedHuman() {
        add("convicted", 5, true, 20, MACHINE);
        add("unmarked", 8, false, 20, MACHINE);
        add("human", 20, false, 20, PERSON);
        FoldedModel model = new FoldedModel(examples);

        for (int at = 0; at < 8; at++) {
            assertThat(score(model, "unmarked" + at, MACHINE).likelihood()).isGreaterThan(0.5);
            assertThat(score(model, "human" + at, PERSON).likelihood()).isLessThan(0.5);
        }
        assertThat(score(model, "new", MACHINE).reading().translatedPhrases()).contains("ki o te");
    }

    @Test
    void theTopicOfTheConvictedSitesIsNotLearnt() {
        UnaryOperator<String> stones = text -> text.replace("marae", "mīhini").replace("tātahi", "kōhatu");
        UnaryOperator<String> others = text -> text.replace("marae", "poti").replace("tātahi", "moana");
        add("convicted", 6, true, 20, text -> MACHINE.apply(stones.apply(text)));
        add("human", 12, false, 20, PERSON);
        FoldedModel model = new FoldedModel(examples);

        assertThat(score(model, "quarry", stones))
                .isEqualTo(score(model, "quarry", others))
                .satisfies(score -> assertThat(score.likelihood()).isLessThan(0.5));
    }

    @Test
    void beingSmallLikeTheConvictedSitesIsNoEvidence() {
        add("convicted", 20, true, 6, PERSON);
        add("human", 20, false, 60, PERSON);
        FoldedModel model = new FoldedModel(examples);

        assertThat(model.separation()).isBetween(0.25, 0.75);
        assertThat(IntStream.range(0, 20)
                        .mapToDouble(at -> model.score("new" + at, text("new" + at, 6, PERSON))
                                .orElseThrow()
                                .likelihood()))
                .allSatisfy(likelihood -> assertThat(likelihood).isBetween(0.25, 0.75));
    }

    @Test
    void neitherASiteNorItsMirrorIsScoredByAModelThatSawItsText() {
        add("convicted", 5, true, 20, MACHINE);
        add("human", 12, false, 20, PERSON);
        TextSample text = examples.get(0).text();
        FoldedModel model = new FoldedModel(examples);
        examples.set(0, new Example("convicted0", true, true, text("other", 40, PERSON)));

        assertThat(new FoldedModel(examples)
                        .score("convicted0", text)
                        .orElseThrow()
                        .reading())
                .isEqualTo(model.score("convicted0", text).orElseThrow().reading())
                .isEqualTo(model.score("mirror", text).orElseThrow().reading());
    }

    @Test
    void aRulingWeighsMoreThanAPresumption() {
        add("convicted", 4, true, 20, MACHINE);
        add("human", 12, false, 20, PERSON);
        List<Example> presumed = new ArrayList<>(examples);
        for (int at = 0; at < 4; at++) {
            TextSample dialect = text("dialect" + at, 20, MACHINE);
            presumed.add(new Example("dialect" + at, false, false, dialect));
            examples.add(new Example("dialect" + at, false, true, dialect));
        }
        TextSample text = text("new", 20, MACHINE);

        assertThat(new PhraseModel(examples).read(text).score())
                .isLessThan(new PhraseModel(presumed).read(text).score() - 0.2);
    }

    @ParameterizedTest
    @CsvSource({
        "我们今天去学校。, 我们|今天|去|学校|。",
        "ฉันชอบกินข้าวมาก 12 จาน, ฉัน|ชอบ|กิน|ข้าว|มาก|0|จาน",
        "آج ۱۲ بچے اسکول گئے۔, آج|0|بچے|اسکول|گئے|۔",
        "Діти йдуть до «Школи», діти|йдуть|до|«|школи|»"
    })
    void anyScriptIsCutIntoWords(String sentence, String tokens) {
        assertThat(TextSample.of(List.of(List.of(sentence))).lines().get(0).tokens())
                .extracting(TextSample.Token::text)
                .containsExactly(tokens.split("\\|", -1));
    }

    @Test
    void aSampleIsBoundedAndCountsATemplateOnce() {
        assertThat(text("huge", 2000, PERSON).tokens()).isBetween(TextSample.MAX_TOKENS, TextSample.MAX_TOKENS + 50);
        assertThat(TextSample.of(List.of(List.of("He 3 tāra te utu."), List.of("He 45 tāra te utu.")))
                        .lines())
                .hasSize(1);
    }
}
