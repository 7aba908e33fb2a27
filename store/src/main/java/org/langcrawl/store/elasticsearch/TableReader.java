package org.langcrawl.store.elasticsearch;

import static java.util.Objects.requireNonNull;

import co.elastic.clients.elasticsearch._types.FieldValue;
import co.elastic.clients.elasticsearch._types.ShardStatistics;
import co.elastic.clients.elasticsearch._types.SortOrder;
import co.elastic.clients.elasticsearch._types.query_dsl.Query;
import co.elastic.clients.elasticsearch.core.MgetRequest;
import co.elastic.clients.elasticsearch.core.SearchRequest;
import co.elastic.clients.elasticsearch.core.get.GetResult;
import co.elastic.clients.elasticsearch.core.mget.MultiGetResponseItem;
import co.elastic.clients.elasticsearch.core.search.Hit;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.langcrawl.store.Table;
import org.langcrawl.store.Tables;

/** Reads one table: by id in real time, and by bucket after a refresh. */
final class TableReader<T> {
    private static final long LAST_KEY = (1L << 62) - 1;

    private final ElasticsearchConnection connection;
    private final Table<T> table;
    private final String index;

    TableReader(ElasticsearchConnection connection, Table<T> table) {
        this.connection = connection;
        this.table = table;
        index = connection.address.index(table.name());
    }

    /** Rows in one answer. A page is a hundred times the size of most rows. */
    int pageSize() {
        return table.equals(Tables.PAGES) || table.equals(Tables.BOILERPLATE) ? 100 : 1000;
    }

    /** The documents that exist among these ids, read as {@code type}. */
    <D> List<GetResult<D>> get(List<String> ids, Class<D> type) {
        MgetRequest request = MgetRequest.of(
                get -> get.index(index).ids(ids.stream().map(RowChange::term).toList()));
        return connection.call(client -> {
            List<GetResult<D>> found = new ArrayList<>();
            for (MultiGetResponseItem<D> item : client.mget(request, type).docs()) {
                if (item.isFailure()) {
                    throw ElasticsearchFailure.ofRead(item.failure().error());
                } else if (item.result().found()) {
                    found.add(item.result());
                }
            }
            return found;
        });
    }

    /** The rows that exist among these ids. */
    Map<String, T> rows(Collection<String> ids) {
        Map<String, T> rows = new HashMap<>();
        Parallel.map(Lists.partition(List.copyOf(ids), pageSize()), some -> get(some, table.type())).stream()
                .flatMap(List::stream)
                .map(found -> requireNonNull(found.source()))
                .forEach(row -> rows.put(table.id().apply(row), row));
        return rows;
    }

    /** One answer's worth of the matching rows after this key, in a scan's order, as of the last refresh. */
    List<T> next(Query filter, long afterKey) {
        return search(List.of(filter), List.of(RowChange.KEY), List.of(FieldValue.of(afterKey)), pageSize()).stream()
                .map(hit -> requireNonNull(hit.source()))
                .toList();
    }

    List<T> first(Collection<String> buckets, int limit) {
        refreshIfStale();
        List<T> rows = new ArrayList<>();
        List<FieldValue> after = List.of();
        while (rows.size() < limit) {
            int size = Math.min(pageSize(), limit - rows.size());
            List<Hit<T>> hits = search(List.of(in(buckets)), List.of(RowChange.RANK, RowChange.KEY), after, size);
            hits.forEach(hit -> rows.add(requireNonNull(hit.source())));
            if (hits.size() < size) {
                break;
            }
            after = hits.get(size - 1).sort();
        }
        return rows;
    }

    /**
     * Walks the keys upward. Unlike a point in time, that survives a restart of the server. Keys are spread evenly,
     * so each request is confined to a window of about two answers' worth, and costs the same however large the table.
     */
    void scan(List<Query> filters, Consumer<? super T> visitor) {
        refreshIfStale();
        long done = -1;
        long window = LAST_KEY + 1;
        while (done < LAST_KEY) {
            long from = done;
            long to = from + Math.min(window, LAST_KEY - from);
            List<Query> confined = new ArrayList<>(filters);
            confined.add(Query.of(query -> query.range(range ->
                    range.term(key -> key.field(RowChange.KEY).gt("" + from).lte("" + to)))));
            List<Hit<T>> hits = search(confined, List.of(RowChange.KEY), List.of(), pageSize());
            hits.forEach(hit -> visitor.accept(requireNonNull(hit.source())));
            done = hits.size() < pageSize()
                    ? to
                    : hits.get(hits.size() - 1).sort().get(0).longValue();
            window = 2 * Math.min(done - from, LAST_KEY);
        }
    }

    static Query in(Collection<String> buckets) {
        return terms(RowChange.BUCKET, buckets);
    }

    static Query terms(String field, Collection<String> names) {
        List<FieldValue> values =
                names.stream().map(RowChange::term).map(FieldValue::of).toList();
        return Query.of(query -> query.terms(terms -> terms.field(field).terms(list -> list.value(values))));
    }

    private List<Hit<T>> search(List<Query> filters, List<String> order, List<FieldValue> after, int size) {
        SearchRequest.Builder builder = new SearchRequest.Builder()
                .index(index)
                .query(query -> query.bool(all -> all.filter(filters)))
                .size(size)
                .trackTotalHits(count -> count.enabled(false))
                .allowPartialSearchResults(false);
        order.forEach(name ->
                builder.sort(sort -> sort.field(field -> field.field(name).order(SortOrder.Asc))));
        SearchRequest request = (after.isEmpty() ? builder : builder.searchAfter(after)).build();
        return connection.call(
                client -> client.search(request, table.type()).hits().hits());
    }

    private void refreshIfStale() {
        if (!table.equals(Tables.INBOX)) {
            refresh(connection, table);
        }
    }

    static void refresh(ElasticsearchConnection connection, Table<?> table) {
        connection.call(client -> {
            ShardStatistics shards = requireNonNull(client.indices()
                    .refresh(refresh -> refresh.index(connection.address.index(table.name())))
                    .shards());
            if (!shards.failures().isEmpty()) {
                throw ElasticsearchFailure.ofRead(shards.failures().get(0).reason());
            }
            return shards;
        });
    }
}
