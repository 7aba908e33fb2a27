package org.langcrawl.engine.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.langcrawl.engine.BilingualCrawl;
import org.langcrawl.engine.ElasticsearchRuns;
import org.langcrawl.testing.Elasticsearch;

/** The tests of what is kept and withheld, again with the crawl in a real Elasticsearch. */
class CorpusOnElasticsearchTest extends ElasticsearchRuns {
    @Nested
    class KeptText extends KeptTextTest {
        @BeforeEach
        void useServer(Elasticsearch server) {
            use(server, this);
        }
    }

    @Nested
    class Parallel extends BilingualCrawl {
        @Test
        void aResumedLeanCrawlFindsCounterpartsAndPairsThem(Elasticsearch server) throws IOException {
            use(server, this);
            crawl(chain(SITE + "/cy/#", SITE + "/en/#", 3, "/en/1"), "--lang", "cym", "--lean");
            crawl("", "--lang", "cym", "--parallel", "eng");

            assertThat(pairedPages()).hasSize(3).contains(SITE + "/cy/1 " + SITE + "/en/1");
        }
    }

    @Nested
    class Novelty extends NoveltyTest {
        @BeforeEach
        void useServer(Elasticsearch server) {
            use(server, this);
        }
    }
}
