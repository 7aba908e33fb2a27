package org.langcrawl.control.review;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.langcrawl.control.folder.Answer;
import org.langcrawl.language.LanguageProfile;

class ProportionTest {
    @Test
    void theIntervalIsWilsons() {
        assertThat(new Proportion(47, 50)).hasToString("94.0% (47 of 50; 95% interval 83% to 98%)");
        assertThat(new Proportion(0, 10)).hasToString("0.0% (0 of 10; 95% interval 0% to 28%)");
    }

    @Test
    void onlyAnswersDrawnAtRandomEstimateThePrecision() {
        List<Answer> answers = List.of(
                new Answer("a", "http://a.example/", "mri", "mri", true),
                new Answer("b", "http://a.example/", "mri", "rar", true),
                new Answer("c", "http://a.example/", "mri", "und", false));

        assertThat(Proportion.precision(answers, LanguageProfile.of("mri,rar"))).isEqualTo(new Proportion(1, 2));
    }
}
