package org.langcrawl.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import opennlp.tools.langdetect.LanguageDetector;
import opennlp.tools.sentdetect.SentenceDetector;
import opennlp.tools.util.Span;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.langcrawl.common.BadInputException;
import org.langcrawl.language.model.WordLanguageDetector;

/** The sample sentences are model-written. */
class DetectorTest {
    private static final String MAORI = "Kei te haere ngā tamariki ki te kura i tēnei ata.";
    private static final String ENGLISH = "The children are walking to school this morning with their friends.";
    private static final String URDU = "بچے آج صبح اپنے دوستوں کے ساتھ اسکول جا رہے ہیں۔";

    private final Detector detector;

    DetectorTest() throws IOException {
        detector = Detector.load(null);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "mri|Latn|" + MAORI,
                "urd|Arab|" + URDU,
                "cym|Latn|Mae'r plant yn cerdded i'r ysgol y bore 'ma.",
                "smo|Latn|O loo savavali tamaiti i le aoga i lenei taeao.",
                "haw|Latn|Ke hele nei nā keiki i ke kula i kēia kakahiaka.",
                "ara|Arab|يذهب الأطفال إلى المدرسة مع أصدقائهم في هذا الصباح.",
                "fas|Arab|بچه‌ها امروز صبح با دوستانشان به مدرسه می‌روند.",
                "urd|Arab|میں نے Microsoft Windows کا نیا ورژن خریدا ہے۔",
                "srp|Cyrl|Дeцa jутрoс иду у шкoлу сa свojим другoвимa.",
                "zho|Hans|孩子们今天早上和朋友一起走路去学校。",
                "jpn|Jpan|子供たちは今朝、友達と学校へ歩いています。",
                "tha|Thai|เช้านี้เด็กๆเดินไปโรงเรียนกับเพื่อน",
                "eng|Latn|The hui was opened by Wiremu Parata of Ngāti Toa.",
                "deu|Latn|Die Straße vor der großen Schule ist heute gesperrt."
            })
    void namesTheLanguageInAnyCaseAndNormalForm(String language, String script, String text) {
        for (String form :
                List.of(text, text.toUpperCase(Locale.ROOT), Normalizer.normalize(text, Normalizer.Form.NFD))) {
            assertThat(detector.guess(form))
                    .as(form)
                    .extracting(Detection::language, Detection::script)
                    .containsExactly(language, script);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "yor|Awon omode n lo si ile iwe ni aaro yii pelu awon ore won",
                "vie|hom nay troi dep qua nen chung toi di choi voi ban be",
                "mri|Ka paaaai rawa atu tō mahi e hoaaa 😂😂 #reo",
                "hau|Wallahi this match ya yi dadi sosai, congratulations ga yan wasan mu",
                "pcm|Di police say dem don arrest three pipo wey dey behind di attack on Monday.",
                "aka|Mεkɔ sukuu no mu anɔpa yi na mahu me nnamfo no",
                "eng|𝐓𝐡𝐞 𝐜𝐡𝐢𝐥𝐝𝐫𝐞𝐧 𝐚𝐫𝐞 𝐰𝐚𝐥𝐤𝐢𝐧𝐠 𝐭𝐨 𝐬𝐜𝐡𝐨𝐨𝐥",
                "tha|เมื่อวาน Anna และ Peter ไปที่ London กับ Maria และ John"
            })
    void readsTextAsPeopleTypeIt(String language, String text) {
        assertThat(detector.guess(text).language()).isEqualTo(language);
    }

    @Test
    void ignoresMacronsAndTheShapesOfArabicLetters() {
        assertThat(detector.guess(MAORI.replace('ā', 'a').replace('ē', 'e'))).isEqualTo(detector.guess(MAORI));
        assertThat(detector.guess(URDU.replace('ی', 'ي').replace('ک', 'ك').replace('ہ', 'ه')))
                .isEqualTo(detector.guess(URDU));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "12:30 – 14:45",
                "9F3A2C1 77B0E4D C0FFEE1",
                "https://example.org/te-reo/kupu",
                "user_id=get_value(x);",
                "Ngāti Porou, Ngāi Tahu, Te Arawa, Ngāpuhi, Te Āti Awa",
                "KERERŪ | TŪĪ | KĀKĀPŌ | TAKAHĒ | WEKA",
                "aberystwyth, y bala, caernarfon, pwllheli, dolgellau",
                "کراچی، لاہور، فیصل آباد، پشاور، ملتان",
                "کراچی لاہور ملتان پشاور کوئٹہ سیالکوٹ جہلم",
                "दिल्ली मुंबई जयपुर लखनऊ पटना भोपाल इंदौर",
                "北京、上海、广州、深圳、杭州、南京",
                "เชียงใหม่ ภูเก็ต ขอนแก่น ลำปาง ระยอง สงขลา",
                "xqzv wrrtk pffgh zzkqj vvbnm qqwrt lkjhg",
                "ᚠᚢᚦᚨᚱᚲ ᚷᚹᚺᚾ"
            })
    void leavesWhatIsNotProseUndetermined(String text) {
        assertThat(detector.guess(text).language()).isEqualTo("und");
    }

    @Test
    void takesShortPhrasesInSmallLettersForProse() {
        assertThat(detector.guess("Tēnā koutou, tēnā koutou, tēnā koutou katoa").language())
                .isEqualTo("mri");
    }

    @Test
    void isSurerOfASentenceThanOfAWord() {
        assertThat(detector.guess(MAORI).confidence()).isGreaterThan(0.99);
        assertThat(detector.guess("mana").confidence()).isLessThan(0.7);
    }

    @Test
    void rulesOutATargetByLettersAlone() throws IOException {
        LanguageProfile maori = LanguageProfile.of("mri");
        assertThat(List.of(ENGLISH, URDU, "Read the whole story")).noneMatch(text -> detector.mayBeIn(text, maori));
        assertThat(List.of(MAORI, "Ngā pānui", "12:30")).allMatch(text -> detector.mayBeIn(text, maori));
        assertThat(Detector.load(Path.of("opennlp")).mayBeIn(ENGLISH, maori)).isTrue();
    }

    @Test
    void asksMoreOfALoneSentenceInAThinLanguageThanOfAPage() {
        String loose = "E manganui te au tangata tei tae mai ki te 'uipā'anga.";
        String others =
                "Te 'anga'anga nei rātou i roto i te pa'i taro. Kia orana kotou katoatoa i te aro'a ma'ata o te Atua."
                        + " E tika'anga to te au tangata katoatoa kia rauka te 'āpi'i.";
        assertThat(detector.guess(loose).language()).isEqualTo("und");
        assertThat(detector.hint(loose).language()).isEqualTo("rar");
        assertThat(languages(ENGLISH, loose, ENGLISH)).containsExactly("eng", "und", "eng");
        assertThat(languages(loose, others)).containsExactly("rar", "rar", "rar", "rar");
    }

    @Test
    void staysWaryOfAThinLanguageAfterACorrection() {
        String loose = "E manganui te au tangata tei tae mai ki te 'uipā'anga.";
        Detector otherCorrected = detector.corrected(List.of(new Correction(ENGLISH, "eng")));
        assertThat(otherCorrected.guess(loose).language()).isEqualTo("und");
        assertThat(List.of(ENGLISH, "Read the whole story"))
                .noneMatch(text -> otherCorrected.mayBeIn(text, LanguageProfile.one("mri")));
        Detector itselfCorrected = detector.corrected(List.of(new Correction(loose, "rar")));
        assertThat(itselfCorrected.guess(loose).language()).isEqualTo("rar");
    }

    @Test
    void letsAHeadingLeanOnItsParagraph() {
        assertThat(languages("Mana", MAORI, "2024")).containsExactly("mri", "mri", "und");
    }

    @Test
    void keepsAHeadingInThePagesLanguageAboveAQuotation() {
        assertThat(languages("Title", MAORI, ENGLISH, ENGLISH)).containsExactly("eng", "mri", "eng", "eng");
    }

    @Test
    void findsOneSentenceOnAPageInAnotherLanguage() {
        assertThat(languages(ENGLISH, ENGLISH + " " + MAORI + " " + ENGLISH, ENGLISH))
                .containsExactly("eng", "eng", "mri", "eng", "eng");
    }

    @Test
    void takesNoCaptionForASentence() {
        assertThat(languages(ENGLISH, "Te Awa Kairangi", "Pōhutukawa", "Te Whare Wānanga o Awanuiārangi", "اردو"))
                .doesNotContain("mri", "urd");
        assertThat(languages("Kererū", "Te Arawa", "Ngāti Porou")).containsOnly("und");
    }

    @Test
    void answersForAnyString() {
        Random random = new Random(1);
        int[] ranges = {0x80, 0x80, 0x700, 0x2200, 0x10000, 0x20000};
        for (int round = 0; round < 2000; round++) {
            int[] points = random.ints(random.nextInt(round % 100 == 0 ? 6000 : 60), 0, ranges[round % ranges.length])
                    .toArray();
            String text = new String(points, 0, points.length);
            assertThat(detector.guess(text).confidence()).isBetween(0.0, 1.0);
            assertThat(detector.label(List.of(text)).get(0)).allMatch(s -> s.confidence() >= 0 && s.confidence() <= 1);
        }
        assertThat(detector.guess("ﷺﷻﬃ".repeat(3000) + "a".repeat(3000)).confidence())
                .isBetween(0.0, 1.0);
        assertThat(detector.guess("a".repeat(5000)).confidence()).isBetween(0.0, 1.0);
    }

    @Test
    void knowsManyLanguagesAndSaysHowToTeachTheRest() {
        assertThat(detector.scores().stream()
                        .map(score -> score.id().substring(0, 3))
                        .distinct())
                .hasSizeGreaterThan(500)
                .contains("rar", "haw", "tah", "ton", "smo", "pan", "pnb", "skr", "snd", "pus")
                .allMatch(code -> LanguageProfile.of(code).code().equals(code));
        assertThatCode(() -> detector.require(LanguageProfile.of("no"))).doesNotThrowAnyException();
        assertThatThrownBy(() -> detector.require(LanguageProfile.of("urd-Latn")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("train --add urd-Latn=FILE");
    }

    @Test
    void warnsOfThinTextAndCloseNeighbours() {
        assertThat(List.of("mri", "eng", "fra", "fas"))
                .allMatch(code -> detector.warnings(LanguageProfile.of(code)).isEmpty());
        assertThat(detector.warnings(LanguageProfile.of("rar")))
                .singleElement()
                .asString()
                .contains("only 68 lines");
        assertThat(detector.warnings(LanguageProfile.of("bos")))
                .singleElement()
                .asString()
                .contains("Croatian (hrv");
        assertThat(detector.warnings(LanguageProfile.of("hbs"))).isEmpty();
    }

    @Test
    void takesOpenNlpsStockModel() throws IOException {
        Detector stock = Detector.load(Path.of("opennlp"));
        assertThat(stock.guess("بچه‌ها امروز صبح با دوستانشان به مدرسه می‌روند.")
                        .language())
                .isEqualTo("fas");
        assertThat(stock.label(List.of(MAORI + " " + ENGLISH)).get(0))
                .extracting(Sentence::language)
                .containsExactly("mri", "eng");
        assertThatThrownBy(() -> stock.require(LanguageProfile.of("haw"))).isInstanceOf(BadInputException.class);
    }

    @Test
    void anOpenNlpModelGetsTheSameUseOfContext() throws IOException {
        Detector stock = Detector.load(Path.of("opennlp"));
        assertThat(stock.guess("Read more").language()).isNotEqualTo("eng");
        assertThat(stock.label(List.of("Read more", ENGLISH)).get(0))
                .extracting(Sentence::language)
                .containsExactly("eng");
        assertThat(stock.label(List.of("Tauranga", ENGLISH)).get(0))
                .extracting(Sentence::language)
                .containsExactly("und");
    }

    @Test
    void oursServePlainOpenNlpCode() {
        SentenceDetector splitter = new SentenceSplitter();
        LanguageDetector languages = WordLanguageDetector.defaultModel();
        String text = " " + MAORI + "  " + ENGLISH + "\n";

        assertThat(splitter.sentPosDetect(text)[0]).isEqualTo(new Span(1, 1 + MAORI.length()));
        assertThat(splitter.sentDetect(text))
                .extracting(sentence -> languages.predictLanguage(sentence).getLang())
                .containsExactly("mri-Latn", "eng-Latn");
    }

    @Test
    void aSplitterThatFindsNothingLosesNoTextAndLeavesNoEndlessSentence() {
        Detector own = Detector.of(WordLanguageDetector.defaultModel(), () -> new SentenceDetector() {
            @Override
            public String[] sentDetect(CharSequence text) {
                return new String[0];
            }

            @Override
            public Span[] sentPosDetect(CharSequence text) {
                return new Span[0];
            }
        });
        List<List<Sentence>> blocks = own.label(List.of(MAORI + " " + MAORI, (ENGLISH + " ").repeat(100)));

        assertThat(blocks.get(0))
                .extracting(Sentence::text, Sentence::language)
                .containsExactly(tuple(MAORI + " " + MAORI, "mri"));
        assertThat(blocks.get(1)).hasSize(100);
    }

    private List<String> languages(String... blocks) {
        List<String> languages = new ArrayList<>();
        detector.label(List.of(blocks)).forEach(block -> block.forEach(sentence -> languages.add(sentence.language())));
        return languages;
    }

    @Test
    void aRunOfEnglishHidesNoSentenceOfARelativeThatIsTheTarget() throws IOException {
        Detector detector = Detector.load(null);
        String english = "The council will meet on Thursday to discuss what should be done about the old bridge.";
        String pidgin = "I no fit talk say you and your people go come for the party if you no get money.";
        List<String> page = List.of(english, english, pidgin, english, "Kei te haere ahau ki te toa.", english);

        assertThat(detector.label(page, LanguageProfile.of("pcm"))).isEqualTo(detector.label(page));
        assertThat(detector.label(page).get(2).get(0).language()).isEqualTo("pcm");
        assertThat(detector.label(page, LanguageProfile.of("mri")).get(4).get(0).language())
                .isEqualTo("mri");
    }
}
