package org.langcrawl.cli.folder;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.langcrawl.api.CrawlReader;
import org.langcrawl.cli.CommandLineCrawl;
import org.langcrawl.report.translation.TranslationRanking;
import org.langcrawl.testing.LocalWeb.Reply;
import org.langcrawl.testing.Prose;
import org.langcrawl.testing.WarcBuilder;

class TranslationLikelihoodTest extends CommandLineCrawl {
    private static final String LIKELIHOOD = "translation_likelihood";

    private final WarcBuilder archive = new WarcBuilder();

    /** The machine's habit is a common word where no person puts it. */
    private static String machine(Object seed) {
        return Prose.maori(seed).replace(" ki te ", " ki o te ");
    }

    private void sites(String name, int count, String lang, Function<Object, String> prose) {
        for (int site = 0; site < count; site++) {
            for (int page = 0; page < 2; page++) {
                String url = "http://" + name + site + ".example/" + page;
                archive.response(
                        url, Reply.body("text/html; charset=utf-8", "<html lang=" + lang + "><p>" + prose.apply(url)));
            }
        }
    }

    private void importIn(String lang) throws IOException {
        Path file = archive.save(scratch.resolve("sites.warc.gz"));
        succeed("import", file, "--lang", lang, "--offline", "--out", folder(), storeOptions);
    }

    private Map<String, JsonNode> exported(Object... options) {
        return export("sites", options).records().stream()
                .collect(Collectors.toMap(site -> site.get("site").asText(), site -> site));
    }

    private static JsonNode field(Map<String, JsonNode> sites, String name, String field) {
        return sites.getOrDefault(name + ".example", MissingNode.getInstance()).required(field);
    }

    @Test
    void unmarkedTranslationsRankFirstWithTheirEvidenceAndAreNotConvicted() throws IOException {
        sites("marked", 5, "mi-x-mtfrom-en", TranslationLikelihoodTest::machine);
        sites("unmarked", 2, "mi", TranslationLikelihoodTest::machine);
        sites("human", 8, "mi", Prose::maori);
        sites("welsh", 6, "cy", Prose::welsh);
        archive.response("http://tiny.example/", Reply.html("", Prose.maoriSentence(1)));
        // Its few pages in the language come after more than are read at first.
        for (int page = 0; page < 210; page++) {
            archive.response("http://deep0.example/en/" + page, Reply.html("", "This is the English page " + page));
        }
        sites("deep", 1, "mi", TranslationLikelihoodTest::machine);
        importIn("mri,cym");

        Map<String, JsonNode> sites = exported();
        assertThat(field(sites, "unmarked0", LIKELIHOOD).asDouble()).isGreaterThan(0.5);
        assertThat(field(sites, "unmarked0", "auto_translated").asBoolean()).isFalse();
        assertThat(field(sites, "unmarked0", "translation_suspected").asBoolean())
                .isFalse();
        assertThat(field(sites, "human0", LIKELIHOOD).asDouble(1)).isLessThan(0.5);
        assertThat(field(sites, "tiny", LIKELIHOOD).isNull()).isTrue();
        assertThat(field(sites, "welsh0", "translation_basis").asText())
                .startsWith("Too little to learn from in Welsh");
        assertThat(field(exported("--lang", "mri"), "unmarked0", LIKELIHOOD))
                .isEqualTo(field(sites, "unmarked0", LIKELIHOOD));
        assertThat(export("sites", "--format", "csv", "--fields", "site," + LIKELIHOOD)
                        .out())
                .contains("unmarked0.example," + field(sites, "unmarked0", LIKELIHOOD), "tiny.example,\r\n");
        succeed("export", folder(), "sites", "--output", scratch.resolve("sites.parquet"));
        assertThat(succeed("why", folder(), "http://unmarked0.example/").out())
                .contains("translation likelihood", "5 machine-translated and 11 human sites", "ki o te");
        assertThat(why("http://unmarked0.example/").get("site")).isEqualTo(sites.get("unmarked0.example"));
        try (CrawlReader reader = CrawlReader.open(folder())) {
            TranslationRanking ranking = reader.in("mri").translationRanking();
            assertThat(ranking.sites()).hasSize(11);
            assertThat(ranking.sites().subList(0, 3))
                    .extracting(entry -> entry.site().site())
                    .containsExactlyInAnyOrder("unmarked0.example", "unmarked1.example", "deep0.example");
        }
    }

    @Test
    void rulingsTeachItButMisdetectedSitesDoNot() throws IOException {
        sites("unmarked", 4, "mi", TranslationLikelihoodTest::machine);
        sites("human", 8, "mi", Prose::maori);
        importIn("mri");
        assertThat(exported().values()).allMatch(site -> site.get(LIKELIHOOD).isNull());

        succeed("site", folder(), "translated", "unmarked0.example", "unmarked1.example", "unmarked2.example");
        succeed("site", folder(), "human", "human0.example");
        succeed("site", folder(), "misdetected", "human1.example");

        Map<String, JsonNode> sites = exported();
        assertThat(field(sites, "unmarked3", LIKELIHOOD).asDouble())
                .isGreaterThan(field(sites, "human2", LIKELIHOOD).asDouble(1));
        assertThat(field(sites, "unmarked3", "translation_basis").asText())
                .contains("3 machine-translated and 8 human sites, 4 of them ruled by you");
        assertThat(field(sites, "human1", LIKELIHOOD).isNull()).isTrue();
        assertThat(export("sites").out()).isEqualTo(export("sites").out());
    }
}
