package org.langcrawl.store.elasticsearch;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.store.search.SpellingFolder;

class SpellingFolderTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            mri | Māori whänau Tāmaki | Maori whanau Tamaki
            haw | ʻŌlelo Hawai'i      | Olelo Hawaii
            yor | Ẹ̀kọ́ ṣé              | Ẹkọ ṣe
            rus | ёлка мой за́мок      | елка мой замок
            ukr | її                  | її
            ara | أَحْمَد سؤال           | احمد سؤال
            urd | كتابيں آم           | کتابیں آم
            heb | שָׁלוֹם                | שלום
            fin | sää                 | sää
            spa | año                 | año
            vie | má mà               | má mà
            hin | काम कम              | काम कम
            """)
    void foldsOnlyWhatTheLanguageLeavesOut(String language, String text, String folded) {
        SpellingFolder folder = new SpellingFolder(language);
        String query = text;
        for (String rule : folder.mappings()) {
            query = query.replace(rule.substring(0, rule.indexOf("=>")), rule.substring(rule.indexOf("=>") + 2));
        }

        assertThat(folder.fold(text)).isEqualTo(folded).isEqualTo(query);
    }

    @Test
    void aQueryIsFoldedOnlyIfEveryTargetFoldsAlike() {
        assertThat(new SearchFields(LanguageProfile.of("mri,fij")).queryMappings())
                .contains("ā=>a", "ä=>a");
        assertThat(new SearchFields(LanguageProfile.of("mri,fin")).queryMappings())
                .isEmpty();
    }
}
