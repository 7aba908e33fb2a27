package org.langcrawl.seeds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.langcrawl.common.BadInputException;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.url.WebUrl;

class SeedListTest {
    @TempDir
    Path scratch;

    private static List<String> urls(SeedList list) {
        return list.seeds().stream().map(seed -> seed.url().toString()).toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE"})
    void readsAListAsPeopleSaveIt(String charset) throws IOException {
        String text =
                "\uFEFFOur sites\r\n\r\n# checked in May\r\n  HTTP://A.Example/Reo  a note\r\n\"b.example\",\r\n- māori.example/x\r\nsomeone@example.org\r\nftp://c.example/\r\n";

        SeedList list = SeedList.read(Files.write(scratch.resolve("seeds.txt"), text.getBytes(charset)));

        assertThat(urls(list))
                .containsExactly("http://a.example/Reo", "https://b.example/", "https://xn--mori-qsa.example/x");
        assertThat(list.seeds()).extracting(seed -> seed.discovery().orHttp()).containsExactly(false, true, true);
        assertThat(list.warnings()).hasSize(3).first().asString().contains("seeds.txt, line 1");
    }

    @Test
    void takesTheFirstColumnOfATable() {
        assertThat(urls(SeedList.parse(
                        "x.txt", List.of("url,category", "http://a.example/,News", "\"http://b.example/1,2\",Blog"))))
                .containsExactly("http://a.example/", "http://b.example/1,2");
        assertThat(urls(SeedList.parse("x.csv", List.of("a.example;News, sport", "b.example/mi;Blog"))))
                .containsExactly("https://a.example/", "https://b.example/mi");
        assertThat(urls(SeedList.parse("x.txt", List.of("http://a.example/1,2"))))
                .containsExactly("http://a.example/1,2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a.example, b.example",
                "a.example,b.example",
                "a.example;b.example",
                "a.example; b.example;",
                "a.example\tb.example",
                "a.example، b.example",
                "a.example؛b.example",
                "a.example | b.example",
                "1. a.example, b.example",
                "1. a.example 2. b.example",
                "1)a.example\n2)b.example",
                "1\ta.example\n2\tb.example",
                "Schools: a.example, b.example",
                "Kura:a.example\nRadio: b.example",
                "a.example; Radio: b.example",
                "https://a.example/,b.example"
            })
    void takesEveryAddressOfALine(String text) {
        SeedList list = SeedList.parse("The list", List.of(text));

        assertThat(urls(list)).containsExactly("https://a.example/", "https://b.example/");
        assertThat(list.refused()).isEmpty();
    }

    @Test
    void saysWhyTheRestIsNoSeed() {
        SeedList list = SeedList.parse(
                "The list",
                List.of("e.g", "a.example (moved from old.example)", "kura.nzz", "localhost:8080", "mailto:b.example"));

        assertThat(urls(list)).containsExactly("https://a.example/", "https://localhost:8080/");
        assertThat(list.refused())
                .extracting(SeedList.Refusal::text)
                .containsExactly("e.g", "old.example", "kura.nzz", "mailto:b.example");
        assertThat(list.warnings().toString()).contains("line 2", "in a note", "no top-level domain");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://a.example/wiki/Yahoo!",
                "https://a.example/wiki/Washington,_D.C.",
                "https://a.example/wiki/Tahi,Rua",
                "https://a.example/wiki/لاہور،_پاکستان",
                "https://a.example/p;jsessionid=1",
                "https://a.example/?ids=a,b",
                "https://a.example/?tags=a|b",
                "http://[::1]",
                "intranet:8080",
                "localhost/mi"
            })
    void aUrlThatOpensItsLineIsTakenWhole(String url) {
        for (String line : List.of(url, url + "  a note", "- " + url + ",")) {
            assertThat(urls(SeedList.parse("x.txt", List.of(line))))
                    .as(line)
                    .containsExactly(WebUrl.typed(url).orElseThrow().toString());
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a.example,News\nb.example  the Māori half",
                "a.example,News\nb.example,Blog\nLinks,",
                "Name,Address\nStuff.co.nz,a.example\nRadio,b.example\nKura,a.example",
                "Schools,a.example\nRadio,a.example\nb.example",
                "url,category\n\"a.example, b.example\",News\na.example,Blog"
            })
    void noRowOfAnUntidyTableIsLost(String text) {
        assertThat(urls(SeedList.parse("x.csv", List.of(text))))
                .containsOnly("https://a.example/", "https://b.example/");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a.example, kura.nzz, b.example",
                "a.example,kura.nzz,b.example",
                "kura.nzz; a.example; b.example",
                "Schools: a.example، b.example، kura.nzz"
            })
    void aMistypedAddressAmongOthersIsRefusedByName(String text) {
        SeedList list = SeedList.parse("The list", List.of(text));

        assertThat(urls(list)).containsExactly("https://a.example/", "https://b.example/");
        assertThat(list.refused()).extracting(SeedList.Refusal::text).containsExactly("kura.nzz");
    }

    @Test
    void refusesAListWithoutSeeds() {
        assertThatThrownBy(() -> SeedList.parse("x.txt", List.of("# none", "url")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("x.txt");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mri", "urd", "ara", "cym"})
    void theListsThatShipAreWhole(String language) throws IOException {
        SeedList list = SeedList.shipped(LanguageProfile.of(language)).orElseThrow();

        assertThat(urls(list)).hasSizeGreaterThan(10).doesNotHaveDuplicates();
        assertThat(list.warnings()).isEmpty();
    }
}
