package org.langcrawl.store.elasticsearch;

import co.elastic.clients.json.jackson.JacksonJsonpMapper;
import co.elastic.clients.transport.ElasticsearchTransportBase;
import co.elastic.clients.transport.TransportOptions;
import co.elastic.clients.transport.instrumentation.NoopInstrumentation;
import co.elastic.clients.transport.rest5_client.Rest5ClientHttpClient;
import co.elastic.clients.transport.rest5_client.low_level.Rest5Client;
import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.langcrawl.common.Json;

/**
 * The client's transport, but with each request's body in one piece. The library's own sends four packets for each row of
 * a bulk request, which costs both ends more than the row.
 */
final class WholeBodyTransport extends ElasticsearchTransportBase {
    WholeBodyTransport(Rest5Client http) {
        super(new JoiningClient(http), null, new JacksonJsonpMapper(Json.MAPPER.copy()), NoopInstrumentation.INSTANCE);
    }

    private static final class JoiningClient extends Rest5ClientHttpClient {
        JoiningClient(Rest5Client http) {
            super(http);
        }

        @Override
        public Response performRequest(String endpoint, Node node, Request request, TransportOptions options)
                throws IOException {
            Iterable<ByteBuffer> parts = request.body();
            List<ByteBuffer> body = parts == null ? null : List.of(joined(ImmutableList.copyOf(parts)));
            return super.performRequest(
                    endpoint,
                    node,
                    new Request(request.method(), request.path(), request.queryParams(), request.headers(), body),
                    options);
        }

        private static ByteBuffer joined(List<ByteBuffer> parts) {
            ByteBuffer whole = ByteBuffer.allocate(
                    parts.stream().mapToInt(ByteBuffer::remaining).sum());
            parts.forEach(part -> whole.put(part.duplicate()));
            return whole.flip();
        }
    }
}
