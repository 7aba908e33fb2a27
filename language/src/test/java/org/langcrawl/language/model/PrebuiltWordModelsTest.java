package org.langcrawl.language.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrebuiltWordModelsTest {
    private static LanguageModel language(String word) {
        return LanguageModel.of("mri-Latn", 1, Vocabulary.EMPTY.plus(Map.of(word, new int[] {3, 0, 0, 0})), 2, 3);
    }

    @Test
    void readsWhatWouldBeBuiltAndNothingForOtherWords(@TempDir Path folder) throws IOException {
        LanguageModel known = WordLanguageDetector.defaultModel().languages().stream()
                .filter(language -> language.code().equals("mri"))
                .findFirst()
                .orElseThrow();
        Path file = folder.resolve("word-models.zip");
        PrebuiltWordModels.write(List.of(known), file);
        PrebuiltWordModels saved = new PrebuiltWordModels(file.toString());

        assertThat(saved.find(known).orElseThrow()).usingRecursiveComparison().isEqualTo(known.buildWordModel());
        assertThat(saved.find(language("whare"))).isEmpty();
        assertThat(new PrebuiltWordModels(folder.resolve("missing").toString()).find(known))
                .isEmpty();
    }
}
