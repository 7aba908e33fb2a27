package org.langcrawl.control.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.langcrawl.common.BadInputException.require;

import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import com.google.common.io.ByteStreams;
import com.google.common.net.InetAddresses;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.UnaryOperator;
import okhttp3.HttpUrl;
import org.langcrawl.common.BadInputException;
import org.langcrawl.common.Json;
import org.langcrawl.control.folder.Maintenance;
import org.langcrawl.control.folder.ReviewFiles;
import org.langcrawl.control.review.Review;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.report.DisplayNames;
import org.langcrawl.report.LanguageChoice;
import org.langcrawl.report.html.HtmlTemplate;

/** The dashboard's server, on loopback. {@link AccessToken} keeps other users out, and {@link SameOrigin} other sites. */
public final class Dashboard implements AutoCloseable {
    private static final int THREADS = 6;
    private static final int USUAL_PORT = 8642;
    private static final int LAST_PORT = 65_535;
    private static final int MAX_BODY_BYTES = 2_000_000;

    /** A browser opens only six connections to a server, for all its tabs. */
    private static final int MOST_WAITING = 3;

    private static final String RESOURCES = "/org/langcrawl/control/dashboard/";
    private static final List<String> SCRIPTS =
            List.of("api", "progress", "sites", "site", "review", "search", "seeds", "history", "start");
    private static final String JSON = "application/json";

    private final HttpServer server;
    private final ExecutorService threads = Executors.newFixedThreadPool(
            THREADS, new ThreadFactoryBuilder().setDaemon(true).build());
    private final AccessToken token = new AccessToken();
    private final Maintenance crawl;
    private final LanguageProfile target;
    private final Review review;
    private final boolean endsWithTheRun;

    /** Requests that are answered on closing, with the last figures. */
    private final Deque<Waiting> waiting = new ArrayDeque<>();

    private record Waiting(HttpExchange exchange, LanguageChoice choice) {}

    private record LastFigures(DashboardApi.Status status, SiteApi.Sites sites) {}

    /** Starts serving. Port 0 stands for the usual one, or any free one when that is taken. */
    public Dashboard(Maintenance crawl, int port, boolean endsWithTheRun) throws IOException {
        this.crawl = crawl;
        this.endsWithTheRun = endsWithTheRun;
        target = LanguageProfile.of(crawl.settings().lang());
        review = new Review(crawl);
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
                RESOURCES + "dashboard.html",
                (choice.isPart() ? choice.language().name() + " in the crawl for " : "The crawl for ")
                        + target.title());
        draft.addStyle(RESOURCES + "dashboard.css");
        draft.embed(
                "crawl",
                Map.of(
                        "language", choice.language().name(),
                        "first", choice.language().languages().get(0).name(),
                        "tag", DisplayNames.tag(choice.language().id()),
                        "target", target.name(),
                        "folder", crawl.folder().quoted()));
        return draft.finish(
                        "'self'",
                        SCRIPTS.stream().map(name -> RESOURCES + name + ".js").toArray(String[]::new))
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
        DashboardApi api = new DashboardApi(crawl, choice);
        SiteApi sites = new SiteApi(crawl, choice);
        ReviewApi reviews = new ReviewApi(review, target, choice);
        String site = parameter.apply("site");
        switch (exchange.getRequestMethod() + " " + path) {
            case "GET /" -> send(exchange, 200, "text/html; charset=utf-8", page(choice));
            case "GET /api/status" -> send(exchange, status(api));
            case "GET /api/end" -> answerOnClosing(new Waiting(exchange, choice));
            case "GET /api/search" -> send(exchange, api.search(parameter.apply("text"), parameter.apply("after")));
            case "GET /api/page" -> send(exchange, api.page(parameter.apply("url"), parameter.apply("text")));
            case "GET /api/history" -> send(exchange, api.history());
            case "POST /api/seeds" -> send(exchange, api.addSeeds(body(exchange)));
            case "GET /api/sites" -> send(exchange, sites.sites(parameter.apply("find"), parameter.apply("show")));
            case "GET /api/site" -> send(exchange, sites.site(site));
            case "GET /api/likelihood" -> send(exchange, sites.likelihood(site));
            case "GET /api/ranking" -> send(exchange, sites.ranking());
            case "POST /api/decide" -> send(exchange, sites.decide(site, parameter.apply("action")));
            case "GET /api/questions" -> send(exchange, reviews.questions());
            case "GET /api/pending" -> send(exchange, reviews.pending());
            case "GET /api/preview" -> send(exchange, reviews.preview());
            case "POST /api/answer" -> send(exchange, reviews.answer(body(exchange)));
            case "POST /api/withdraw" -> send(exchange, reviews.withdraw(body(exchange)));
            case "POST /api/discard" -> send(exchange, reviews.discard());
            case "POST /api/teach" -> send(exchange, reviews.teach(parameter.apply("language"), body(exchange)));
            case "POST /api/apply" -> send(exchange, new DashboardApi.Message(review.apply()));
            case "POST /api/undo" -> send(exchange, reviews.undo(parameter.apply("round")));
            default -> refuse(exchange, 404, "There is no such page.");
        }
    }

    private DashboardApi.Status status(DashboardApi api) throws IOException {
        // Answers that had to wait for an import or a cluster. Someone with no terminal gives no next command.
        if (new ReviewFiles(crawl.folder()).isDue() && !crawl.folder().running(crawl.store())) {
            crawl.finishPendingWork();
        }
        return api.status(crawl.folder().running(crawl.store()));
    }

    private static String body(HttpExchange exchange) throws IOException {
        byte[] text = exchange.getRequestBody().readNBytes(MAX_BODY_BYTES + 1);
        if (text.length > MAX_BODY_BYTES) {
            // A browser that is cut off while sending shows no answer.
            ByteStreams.exhaust(exchange.getRequestBody());
            throw new BadInputException("That is over 2 MB of text. Paste it in parts.");
        }
        return new String(text, UTF_8);
    }

    private synchronized void answerOnClosing(Waiting request) {
        waiting.add(request);
        if (waiting.size() > MOST_WAITING) {
            try {
                refuse(waiting.remove().exchange(), 200, "Newer pages are waiting.");
            } catch (IOException hungUp) {
                // Its tab was closed.
            }
        }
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
        try (exchange) {
            exchange.sendResponseHeaders(status, head ? -1 : body.length);
            if (!head) {
                exchange.getResponseBody().write(body);
            }
        }
    }

    @Override
    public synchronized void close() {
        for (Waiting request : waiting) {
            try {
                boolean running = !endsWithTheRun && crawl.folder().running(crawl.store());
                send(
                        request.exchange(),
                        new LastFigures(
                                new DashboardApi(crawl, request.choice()).status(running),
                                new SiteApi(crawl, request.choice()).sites("", "")));
            } catch (IOException | UncheckedIOException hungUp) {
                // A page that is still open says that the dashboard no longer answers.
            }
        }
        server.stop(0);
        threads.shutdownNow();
    }
}
