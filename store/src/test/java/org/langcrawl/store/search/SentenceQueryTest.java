package org.langcrawl.store.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.langcrawl.common.BadInputException;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.language.Sentence;

class SentenceQueryTest {
    private static SentenceQuery query(String language, String text) {
        LanguageProfile target = LanguageProfile.of(language);
        return new SentenceQuery(text, new SearchTerms(target), target);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', emptyValue = "", textBlock = """
            mri | ahi          | He mahi tahi i te ahiahi.        | ~~
            mri | ahi          | Te AHI, me te ahi-kā.            | AHI+ahi
            mri | ahi          | \u2764\uFE0Fahi                  | ahi
            mri | whanau       | Te whānau, te Whänau, te wha\u0304nau | whānau+Whänau+wha\u0304nau
            mri | māori        | Te reo Maori                     | Maori
            mri | whakarongo   | Me whaka\u00ADrongo              | whaka\u00ADrongo
            mri | whaka*       | Whakarongo ki te tāwhaka         | Whakarongo
            mri | te reo       | Te reo, ko reo te                | Te reo
            mri | “te re*” ko  | Te reo, ko reo te                | Te reo+ko
            mri | "reo" "wai"  | Te reo                           | ~~
            haw | hawaii olelo | Hawaiʻi ʻōlelo, Hawai’i 'olelo   | Hawaiʻi ʻōlelo+Hawai’i 'olelo
            haw | hawai        | Hawai‘i                          | ~~
            haw | Hawai`i      | Hawaii                           | Hawaii
            fra | ecole        | L’école                          | école
            cym | mae'r        | Mae’r ci, maer                   | Mae’r
            ukr | ясо          | м'ясо                            | ~~
            ind | kafe         | Kafé                             | Kafé
            fin | saa          | sää saa                          | saa
            vie | ma           | má mà ma                         | ma
            deu | STRASSE      | Straße                           | Straße
            tur | ışık için    | IŞIK İÇİN                        | IŞIK İÇİN
            urd | بہن          | بھنڈی بھن بہنیں بَہن             | بَہن
            urd | بهن كي       | بہن کی                           | بہن کی
            urd | آم           | ام آم                            | آم
            urd | ام           | ام آم                            | ام
            urd | محمد 12      | محمدؐ ۱۲                         | محمدؐ ۱۲
            urd | محمد         | محمدﷺ                            | محمد
            fas | میروم        | می\u200Cروم                      | می\u200Cروم
            ara | کتابی        | كِتَابِي                         | كِتَابِي
            heb | צה"ל         | צה״ל ל צה                        | צה״ל
            hin | कम           | काम कमी कम                       | कम
            zho | 中国         | 在中国人中，国家                 | 中国
            jpn | java         | これはJavaです                   | Java
            tha | น้ำ          | แม่น้ำนำ                         | น้ำ
            tha | มา           | ม้ามา                            | มา
            """)
    void marksWhatASearcherMeans(String language, String typed, String text, String marked) {
        assertThat(query(language, typed).marks(new Sentence(text, language, "", 1)).asRanges().stream()
                        .map(range -> text.substring(range.lowerEndpoint(), range.upperEndpoint()))
                        .collect(Collectors.joining("+")))
                .isEqualTo(marked);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", "\"\"", "?!", "*", "*ahi", "a*i", "ahi**", "a* e* i* o*"})
    void refusesWhatItCannotSearchFor(String typed) {
        assertThatThrownBy(() -> query("mri", typed)).isInstanceOf(BadInputException.class);
    }
}
