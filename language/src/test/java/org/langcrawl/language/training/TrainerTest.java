package org.langcrawl.language.training;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import opennlp.tools.langdetect.Language;
import opennlp.tools.langdetect.LanguageDetectorFactory;
import opennlp.tools.langdetect.LanguageDetectorME;
import opennlp.tools.langdetect.LanguageSample;
import opennlp.tools.util.ObjectStreamUtils;
import opennlp.tools.util.TrainingParameters;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.langcrawl.common.BadInputException;
import org.langcrawl.language.Detector;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.language.model.LanguageScore;
import org.langcrawl.language.model.TextKind;

/** On invented languages, each with its own syllables. */
class TrainerTest {
    private static final String SOFT = "ma lo ni su we la mu ye";
    private static final String HARD = "krz tak gor pst dun brak";
    private static final String THIRD = "fi xo qua vez hij";

    @TempDir
    Path folder;

    private Path archive;
    private Path base;

    @BeforeEach
    void trainABaseModel() throws IOException {
        archive = folder.resolve("text.tar.gz");
        try (TarArchiveOutputStream tar =
                new TarArchiveOutputStream(new GZIPOutputStream(Files.newOutputStream(archive)))) {
            Map<String, List<String>> files = Map.of(
                    "all/mediawiki/swh_Latn.txt", lines(SOFT, 250, 1),
                    "all/ntrex/nso_Latn.txt", lines(HARD, 250, 1),
                    "all/a/fao_Latn.txt", lines(THIRD, 15, 1),
                    "all/credits.tsv", List.of("no text"));
            for (Map.Entry<String, List<String>> file : files.entrySet()) {
                byte[] bytes = String.join("\n", file.getValue()).getBytes(UTF_8);
                TarArchiveEntry entry = new TarArchiveEntry(file.getKey());
                entry.setSize(bytes.length);
                tar.putArchiveEntry(entry);
                tar.write(bytes);
                tar.closeArchiveEntry();
            }
        }
        base = folder.resolve("base.model");
        write(Trainer.fromArchives(List.of(archive)), base);
    }

    @Test
    void trainsFromAnArchiveByTheRulesAndReproducibly() throws IOException {
        Path again = folder.resolve("again.model");
        List<LanguageScore> scores = write(Trainer.fromArchives(List.of(archive)), again);
        assertThat(scores).extracting(LanguageScore::id).containsExactly("sot-Latn", "swa-Latn");
        assertThat(scores).allMatch(score -> score.heldOut() == 50 && score.recall() > 0.95);
        assertThat(scores)
                .extracting(score -> score.kinds().get(0).kind())
                .containsExactly(TextKind.EDITED, TextKind.INTERFACE);
        assertThat(again).hasSameBinaryContentAs(base);
    }

    @Test
    void addsALanguageAndKeepsTheOthers() throws IOException {
        assertThat(language(base, THIRD)).isEqualTo("und");
        assertThat(teach("qaa", lines(THIRD, 100, 1)).precision()).isEqualTo(1);
        assertThat(Stream.of(THIRD, SOFT, HARD).map(syllables -> language(base, syllables)))
                .containsExactly("qaa", "swa", "sot");
    }

    @Test
    void reportsATwinAndWarnsBothSides() throws IOException {
        LanguageScore twin = teach("qaa", lines(SOFT, 250, 2));
        assertThat(twin.precision()).isLessThan(0.8);
        assertThat(twin.confusions().get(0).language()).isEqualTo("swa");
        assertThat(Detector.load(base).warnings(LanguageProfile.of("swa"))).anyMatch(line -> line.contains("(qaa, "));
    }

    @Test
    void expectsATaughtLanguageMoreThanABetterKnownTwin() throws IOException {
        teach("qaa", lines(SOFT, 150, 2));
        Detector detector = Detector.load(base);
        assertThat(lines(SOFT, 100, 3))
                .filteredOn(line -> detector.guess(line).language().equals("qaa"))
                .hasSizeGreaterThan(50);
    }

    @Test
    void addsToWhatALanguageKnows() throws IOException {
        assertThat(teach("Swahili", lines(THIRD, 100, 1)).lines()).isEqualTo(350);
        assertThat(language(base, THIRD)).isEqualTo("swa");
        assertThat(language(base, SOFT)).isEqualTo("swa");
        assertThat(teach("swa", lines(SOFT, 1, 5)).lines()).isEqualTo(351);
    }

    @Test
    void countsASentenceOnceUntilItsLanguageIsForgotten() throws IOException {
        teach("qaa", lines(THIRD, 100, 1));
        assertThat(teach("qaa", lines(THIRD, 130, 1)).lines()).isEqualTo(130);

        Trainer trainer = Trainer.fromModel(base);
        trainer.remove(LanguageProfile.of("qaa"));
        trainer.add(LanguageProfile.of("qaa"), folder.resolve("lesson.txt"));
        assertThat(write(trainer, base).get(0).lines()).isEqualTo(130);

        byte[] bytes = Files.readAllBytes(base);
        Files.write(base, Arrays.copyOf(bytes, bytes.length - 20));
        assertThatThrownBy(() -> Detector.load(base)).hasMessageContaining("damaged");
    }

    @Test
    void forgetsALanguage() throws IOException {
        Trainer trainer = Trainer.fromModel(base);
        trainer.remove(LanguageProfile.of("sw"));
        write(trainer, base);
        assertThat(language(base, SOFT)).isEqualTo("und");
    }

    @Test
    void refusesBadLessonsAndLeavesTheModelAlone() throws IOException {
        byte[] before = Files.readAllBytes(base);
        assertThatThrownBy(() -> teach("qaa", lines(THIRD, 5, 1))).hasMessageContaining("only 5");
        assertThatThrownBy(() -> teach("qaa", List.of("", "123"))).hasMessageContaining("no words");
        assertThatThrownBy(() -> teach("qaa-Cyrl", lines(THIRD, 50, 1))).hasMessageContaining("no text in the script");
        Path legacy = Files.write(folder.resolve("legacy.txt"), lines("fé xö", 50, 1), ISO_8859_1);
        assertThatThrownBy(() -> Trainer.fromModel(base).add(LanguageProfile.of("qaa"), legacy))
                .hasMessageContaining("not UTF-8");
        assertThatThrownBy(() -> Trainer.fromArchives(List.of(legacy))).isInstanceOf(BadInputException.class);
        assertThat(base).hasBinaryContent(before);
    }

    @Test
    void refusesADamagedModel() throws IOException {
        byte[] bytes = Files.readAllBytes(base);
        Path cut = Files.write(folder.resolve("cut.model"), Arrays.copyOf(bytes, bytes.length / 2));
        bytes[bytes.length / 2] ^= 1;
        for (Path damaged : List.of(cut, Files.write(base, bytes), folder, archive)) {
            assertThatThrownBy(() -> Detector.load(damaged)).isInstanceOf(BadInputException.class);
        }
    }

    @Test
    void detectsWithAUsersOpenNlpModelButCannotAddToIt() throws IOException {
        List<LanguageSample> samples = new ArrayList<>();
        lines(SOFT, 30, 1).forEach(line -> samples.add(new LanguageSample(new Language("mi"), line)));
        lines(HARD, 30, 1).forEach(line -> samples.add(new LanguageSample(new Language("Welsh"), line)));
        Path model = folder.resolve("user.bin");
        LanguageDetectorME.train(
                        ObjectStreamUtils.createObjectStream(samples),
                        TrainingParameters.defaultParams(),
                        new LanguageDetectorFactory())
                .serialize(model);
        assertThat(language(model, SOFT)).isEqualTo("mri");
        assertThat(language(model, HARD)).isEqualTo("cym");
        assertThatThrownBy(() -> Trainer.fromModel(model)).isInstanceOf(BadInputException.class);
    }

    private LanguageScore teach(String lang, List<String> lines) throws IOException {
        Trainer trainer = Trainer.fromModel(base);
        trainer.add(LanguageProfile.of(lang), Files.write(folder.resolve("lesson.txt"), lines));
        return write(trainer, base).get(0);
    }

    private static List<LanguageScore> write(Trainer trainer, Path model) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        List<LanguageScore> scores = trainer.write(bytes);
        Files.write(model, bytes.toByteArray());
        return scores;
    }

    private static String language(Path model, String syllables) {
        try {
            return Detector.load(model).guess(lines(syllables, 1, 99).get(0)).language();
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    private static List<String> lines(String syllables, int count, int seed) {
        List<String> pieces = List.of(syllables.split(" "));
        Random random = new Random(seed);
        return Stream.generate(() -> Stream.generate(() -> random.ints(1 + random.nextInt(3), 0, pieces.size())
                                .mapToObj(pieces::get)
                                .collect(Collectors.joining()))
                        .limit(12)
                        .collect(Collectors.joining(" ", "", ".")))
                .limit(count)
                .toList();
    }
}
