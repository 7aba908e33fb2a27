package org.langcrawl.store.elasticsearch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import org.langcrawl.common.BadInputException;
import org.langcrawl.common.Json;
import org.langcrawl.store.Batch;
import org.langcrawl.store.OutageException;
import org.langcrawl.store.Rows;
import org.langcrawl.store.Store;
import org.langcrawl.store.StoreContract;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.MetricsSample;
import org.langcrawl.testing.Elasticsearch;
import org.langcrawl.testing.SharedElasticsearch;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@ExtendWith(SharedElasticsearch.class)
@Tag("slow")
class ElasticsearchStoreTest extends StoreContract {
    private final Elasticsearch server;
    private final ElasticsearchAddress address;

    ElasticsearchStoreTest(Elasticsearch server) {
        this.server = server;
        address = new ElasticsearchAddress(server.url(), ElasticsearchAddress.newPrefix("mri"), null);
        ElasticsearchStore.create(address, "mri", Map.of());
    }

    @Override
    protected Store open() {
        return new ElasticsearchStore(address, "mri", Map.of(), RetryPolicy.BRIEF);
    }

    @Test
    void aBeginningWithTooManyWordsForAPhraseIsRefusedAndNotCutShort() {
        String text =
                IntStream.range(0, 70_000).mapToObj(word -> "a" + word).collect(Collectors.joining(" ", "", " mutu"));
        try (Store store = open()) {
            store.write(new Batch().put(Tables.PAGES, Rows.page("a.example", "/", text)));
        }
        assertThat(search("\"a*\" mutu")).hasSize(1);
        assertThat(search("a699* mutu")).hasSize(1);
        assertThatThrownBy(() -> search("a* mutu")).hasMessageContaining("Type more letters");
    }

    @Test
    void pagesAreFoundByTextAndErrorsSumByCause() throws Exception {
        MetricsSample sample = new MetricsSample(
                Instant.EPOCH,
                0,
                10,
                5,
                4,
                5,
                70,
                List.of(new MetricsSample.ErrorCount("dns", 2), new MetricsSample.ErrorCount("tls", 3)),
                40,
                600,
                0.4,
                "sample",
                Map.of());
        Batch batch = new Batch()
                .put(Tables.PAGES, Rows.page("a.example", "/", "Kei te Whakarongo ahau."))
                .put(Tables.PAGES, Rows.commented("b.example", "Kei te kai ahau.", "Tēnā koe."))
                .put(Tables.METRICS, sample);
        sample.errorRows().forEach(row -> batch.put(Tables.ERRORS, row));
        try (Store store = open()) {
            store.write(batch);
        }
        assertThat(search("pages", """
                        {"query": {"query_string": {"query":
                          "text:whakarongo AND title:pānui AND in_target:true AND site_country:NZ AND fetched_at:>2026-01-01"
                        }}}""").at("/hits/hits").findValuesAsText("site"))
                .containsExactly("a.example");
        assertThat(search("pages", """
                        {"query": {"query_string": {"query": "comments:tena AND NOT text:koe"}}}""").at("/hits/hits").findValuesAsText("site"))
                .containsExactly("b.example");
        assertThat(search("errors", """
                        {"query": {"term": {"cause": "tls"}}, "aggs": {"n": {"sum": {"field": "count"}}}}""").at("/aggregations/n/value").asInt()).isEqualTo(3);
        assertThat(search("metrics", """
                        {"aggs": {"n": {"avg": {"field": "harvest_rate"}}}}""").at("/aggregations/n/value").floatValue())
                .isEqualTo(0.4f);
    }

    private JsonNode search(String table, String query) throws Exception {
        server.send("POST", "/" + address.index(table) + "/_refresh", "");
        return Json.MAPPER.readTree(server.send("POST", "/" + address.index(table) + "/_search", query));
    }

    @Test
    void aPrefixHoldsOneCrawl() throws Exception {
        assertThatThrownBy(() -> ElasticsearchStore.create(address, "mri", Map.of()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("already holds a crawl for mri", "--join");
        assertThatThrownBy(() -> new ElasticsearchStore(address, "cym", Map.of(), RetryPolicy.BRIEF))
                .hasMessageContaining("for mri, not cym");

        ElasticsearchAddress other = new ElasticsearchAddress(server.url(), address.prefix() + "-x", null);
        assertThatThrownBy(() -> new ElasticsearchStore(other, "mri", Map.of(), RetryPolicy.BRIEF))
                .hasMessageContaining("holds no crawl");
        server.send("PUT", "/" + other.index("pages"), "");
        assertThatThrownBy(() -> ElasticsearchStore.create(other, "mri", Map.of()))
                .hasMessageContaining(other.index("pages") + " that is no crawl's");
        ElasticsearchStore.deleteUnused(other, Map.of());
        assertThat(server.send("GET", "/" + other.index("pages"), "")).contains(other.prefix());
    }

    @Test
    void anOlderCrawlGetsNewTablesAndALaterOneIsRefused() throws Exception {
        String stamp = "/" + address.index("journal") + "/_doc/stamp";
        server.send("DELETE", "/" + address.index("bands"), "");
        server.send("PUT", stamp, "{\"format\": 1, \"language\": \"mri\", \"templates\": {}}");
        try (Store store = open()) {
            assertThat(Rows.all(store, Tables.BANDS)).isEmpty();
        }
        server.send("PUT", stamp, "{\"format\": 99, \"language\": \"mri\", \"templates\": {}}");
        assertThatThrownBy(this::open).isInstanceOf(BadInputException.class).hasMessageContaining("Upgrade");
        server.send("PUT", stamp, "{\"format\": 1, \"language\": \"mri\", \"templates\": {}}");
    }

    @Test
    void aDeletedIndexIsAFailureEvenForAPatientTask() throws Exception {
        try (Store store = new ElasticsearchStore(address, "mri", Map.of(), RetryPolicy.ENDLESS)) {
            server.send("DELETE", "/" + address.index("run"), "");
            for (Runnable use : List.<Runnable>of(
                    () -> store.get(Tables.RUN, "any"),
                    () -> Rows.all(store, Tables.RUN),
                    () -> store.write(new Batch().put(Tables.RUN, Rows.run())))) {
                assertThatThrownBy(use::run)
                        .isInstanceOf(UncheckedIOException.class)
                        .isNotInstanceOf(OutageException.class)
                        .hasMessageContainingAll("no such index", address.index("run"));
            }
        } finally {
            server.send("PUT", "/" + address.index("run"), "");
        }
    }
}
