package org.langcrawl.control.dashboard;

import java.net.InetAddress;
import org.langcrawl.control.folder.Maintenance;
import java.net.BindException;
import static org.langcrawl.common.BadInputException.require;
import org.langcrawl.control.edit.CrawlControls;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import com.google.common.net.InetAddresses;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.UnaryOperator;
import okhttp3.HttpUrl;
import org.langcrawl.common.BadInputException;
import org.langcrawl.common.Json;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.report.LanguageChoice;
import org.langcrawl.report.html.HtmlTemplate;
import org.langcrawl.store.Store;

/** The dashboard's server, on loopback. {@link AccessToken} keeps other users out, and {@link SameOrigin} other sites. */
public final class Dashboard implements AutoCloseable {
    private static final int THREADS = 6;
    private static final int USUAL_PORT = 8642;
    private static final int LAST_PORT = 65_535;
    private static final String JSON = "application/json";

    private final HttpServer server;
    private final ExecutorService threads = Executors.newFixedThreadPool(
            THREADS, new ThreadFactoryBuilder().setDaemon(true).build());
    private final AccessToken token = new AccessToken();
    private final Store store;
    private final LanguageProfile target;
    private final String folder;
    private final CrawlControls controls;

    /** Starts serving. Port 0 stands for the usual one, or any free one when that is taken. */
    public Dashboard(Maintenance crawl, int port) throws IOException {
        store = crawl.store();
        target = LanguageProfile.of(crawl.settings().lang());
        folder = crawl.folder().quoted();
        controls = new CrawlControls(crawl);
        server = bind(port);
        server.setExecutor(threads);
        server.createContext("/", this::serve);
        server.start();
    }

    private static HttpServer bind(int port) throws IOException {
        require(port >= 0 && port <= LAST_PORT, "The dashboard's port must be from 1 to " + LAST_PORT + ".");
        InetAddress loopback = InetAddresses.forString("127.0.0.1");
        try {
            return HttpServer.create(new InetSocketAddress(loopback, port == 0 ? USUAL_PORT : port), 0);
        } catch (BindException e) {
            require(
                    port == 0,
                    "The dashboard cannot have port " + port + " (" + e.getMessage() + "). Give another, or none.");
            return HttpServer.create(new InetSocketAddress(loopback, 0), 0);
        }
    }

    private byte[] page(LanguageChoice choice) throws IOException {
        HtmlTemplate draft = new HtmlTemplate(
                "dashboard.html",
                (choice.isPart() ? choice.language().name() + " in the crawl for " : "The crawl for ")
                        + target.title());
        draft.embed("crawl", Map.of("language", choice.language().name(), "target", target.name(), "folder", folder));
        return draft.finish("'self'", "dashboard-api.js", "dashboard-progress.js", "dashboard-sites.js", "dashboard.js")
                .getBytes(UTF_8);
    }

    /** The address to open. Whoever has it can read and steer the crawl, so it is shown to the user and kept nowhere. */
    public String url() {
        return root() + token.query();
    }

    private String root() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            SameOrigin.protect(exchange.getResponseHeaders());
            try {
                route(exchange);
            } catch (BadInputException e) {
                refuse(exchange, 400, String.valueOf(e.getMessage()));
            } catch (IOException | RuntimeException e) {
                // No fault here may end the crawl that shares this process.
                refuse(exchange, 500, String.valueOf(Throwables.getRootCause(e).getMessage()));
            }
        }
    }

    private void route(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        Headers headers = exchange.getRequestHeaders();
        HttpUrl query = HttpUrl.get(root())
                .newBuilder()
                .encodedQuery(exchange.getRequestURI().getRawQuery())
                .build();
        UnaryOperator<String> parameter = name -> Objects.requireNonNullElse(query.queryParameter(name), "");
        if (!token.matches(parameter.apply(AccessToken.PARAMETER))) {
            refuse(exchange, 403, "Open the whole address that langcrawl printed. Its token is new at each start.");
            return;
        } else if (!SameOrigin.namesLoopback(headers)
                || (path.startsWith("/api/") && !SameOrigin.isOwnScript(headers))) {
            refuse(exchange, 403, "Only the dashboard's own page may ask.");
            return;
        }
        LanguageChoice choice = LanguageChoice.of(target, Strings.emptyToNull(parameter.apply("lang")))
                .summed();
        DashboardApi api = new DashboardApi(store, choice, controls);
        switch (exchange.getRequestMethod() + " " + path) {
            case "GET /" -> send(exchange, 200, "text/html; charset=utf-8", page(choice));
            case "GET /api/status" -> send(exchange, api.status());
            case "GET /api/sites" -> send(exchange, api.sites(parameter.apply("find"), parameter.apply("show")));
            case "GET /api/site" -> send(exchange, api.site(parameter.apply("site")));
            case "GET /api/search" -> stream(exchange, api.search(parameter.apply("text")));
            case "POST /api/decide" -> send(exchange, api.decide(parameter.apply("site"), parameter.apply("action")));
            case "POST /api/seeds" -> send(exchange, api.addSeeds(exchange.getRequestBody()));
            default -> refuse(exchange, 404, "There is no such page.");
        }
    }

    /** Sends each step of a search as a line of JSON. Once the browser hangs up a write fails, which ends the search. */
    private static void stream(HttpExchange exchange, TextSearch search) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", "application/x-ndjson");
        exchange.sendResponseHeaders(200, 0);
        search.run(step -> {
            try {
                exchange.getResponseBody().write((Json.MAPPER.writeValueAsString(step) + "\n").getBytes(UTF_8));
                exchange.getResponseBody().flush();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private static void refuse(HttpExchange exchange, int status, String message) throws IOException {
        if (exchange.getResponseCode() < 0) {
            send(exchange, status, JSON, Json.MAPPER.writeValueAsBytes(new DashboardApi.Message(message)));
        }
    }

    private static void send(HttpExchange exchange, Record answer) throws IOException {
        send(exchange, 200, JSON, Json.MAPPER.writeValueAsBytes(answer));
    }

    private static void send(HttpExchange exchange, int status, String type, byte[] body) throws IOException {
        boolean head = exchange.getRequestMethod().equals("HEAD");
        exchange.getResponseHeaders().set("Content-Type", type);
        exchange.sendResponseHeaders(status, head ? -1 : body.length);
        if (!head) {
            exchange.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
