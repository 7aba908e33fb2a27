package org.langcrawl.engine.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.langcrawl.common.BadInputException;
import org.langcrawl.common.Durations;
import org.langcrawl.common.Json;

class CrawlOptionsTest {
    @TempDir
    Path scratch;

    @Test
    void optionsBeatTheConfigFileWhichBeatsWhatIsRemembered() throws IOException {
        CrawlOptions first = CrawlOptions.NONE
                .with(CrawlOption.LANG, "Māori")
                .with(CrawlOption.MAX_DEPTH, 3)
                .with(CrawlOption.DELAY, 5.0);
        CrawlSettings remembered = SettingsResolver.resolve(first, Optional.empty());
        CrawlOptions second = CrawlOptions.NONE.with(CrawlOption.SCOPE, "SEEDS");
        Path config = Files.writeString(
                scratch.resolve("crawl.yaml"), "\uFEFFDelay: 2\r\nscope: web\r\nblock: lists/a.txt\r\n");

        CrawlSettings settings =
                SettingsResolver.resolve(CrawlOptions.read(config).overriddenBy(second), Optional.of(remembered));

        assertThat(settings.lang()).isEqualTo("mri");
        assertThat(settings.maxDepth()).isEqualTo(3);
        assertThat(settings.delay()).isEqualTo(2);
        assertThat(settings.scope()).isEqualTo(CrawlSettings.Scope.SEEDS);
        assertThat(settings.block())
                .containsExactly(scratch.resolve("lists/a.txt").toString());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "dealy: 2 | no setting dealy",
                "delay: long | value of delay",
                "delay: [1 | line 1",
                "just words | one a line"
            })
    void namesTheMistakeInAConfigFile(String yaml, String named) throws IOException {
        Path config = Files.writeString(scratch.resolve("crawl.yaml"), yaml);

        assertThatThrownBy(() -> CrawlOptions.read(config))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(named);
    }

    @ParameterizedTest
    @CsvSource({"90s, PT1M30S", "2H, PT2H", "1h30m, PT1H30M", "1.5 days, PT36H", "45, PT45S", "10 mins, PT10M"})
    void readsLengthsOfTime(String typed, Duration meant) {
        assertThat(Durations.parse("--max-time", typed)).isEqualTo(meant);
    }

    @Test
    void everyOptionIsRememberedButThoseOfOneRun() throws IOException {
        List<String> remembered = new ArrayList<>();
        Json.MAPPER
                .valueToTree(SettingsResolver.resolve(CrawlOptions.NONE, Optional.empty()))
                .fieldNames()
                .forEachRemaining(remembered::add);
        remembered.addAll(List.of("seeds", "max_pages", "max_time", "join", "refresh", "metrics"));
        // The folder sets this one.
        remembered.remove("corrections");

        assertThat(Stream.of(CrawlOption.values()).map(CrawlOption::jsonName))
                .containsExactlyInAnyOrderElementsOf(remembered);
    }

    @Test
    void aProgramMayGivePathsAndDurations() throws IOException {
        CrawlOptions options = CrawlOptions.NONE
                .with("block", List.of(scratch.resolve("a b.txt")))
                .with("grey", scratch.resolve("c.txt"))
                .with("revisit", Duration.ofDays(400).plusMillis(500));

        CrawlSettings settings = SettingsResolver.resolve(options, Optional.empty());

        assertThat(settings.block()).containsExactly(scratch.resolve("a b.txt").toString());
        assertThat(settings.grey()).containsExactly(scratch.resolve("c.txt").toString());
        assertThat(settings.revisit()).isEqualTo(Duration.ofDays(400).plusMillis(500));
    }
}
