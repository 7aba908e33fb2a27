package org.langcrawl.cli.report;

import java.io.IOException;
import java.nio.file.Path;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.langcrawl.control.CrawlListener;
import org.langcrawl.control.dashboard.Dashboard;
import org.langcrawl.control.folder.CrawlFolder;
import org.langcrawl.control.folder.Maintenance;
import org.langcrawl.store.Store;

/** The dashboard of a crawl that this process is not running, with a client for it. */
final class Served implements AutoCloseable {
    private final Store store;
    final Dashboard dashboard;

    Served(Path crawl) throws IOException {
        CrawlFolder folder = new CrawlFolder(crawl);
        store = folder.openStore();
        dashboard = new Dashboard(new Maintenance(folder, folder.settings(), store, CrawlListener.SILENT), 0, false);
    }

    record Answer(int status, String body) {}

    /** The address without its token. */
    String root() {
        return dashboard.url().replaceFirst("\\?.*", "");
    }

    String token() {
        return dashboard.url().replaceFirst(".*token=", "");
    }

    /** Asks as the page's own script does, but for these headers. An empty value leaves one out. */
    Answer ask(String method, String path, String... headers) throws IOException {
        return askWith("token=" + token(), method, path, headers);
    }

    Answer askWith(String query, String method, String path, String... headers) throws IOException {
        Request.Builder request = new Request.Builder()
                .url(root() + path + (path.contains("?") ? "&" : "?") + query)
                .header("X-Langcrawl", "test")
                .method(method, method.equals("POST") ? RequestBody.create(new byte[0]) : null);
        for (int at = 0; at < headers.length; at += 2) {
            request.removeHeader(headers[at]);
            if (!headers[at + 1].isEmpty()) {
                request.header(headers[at], headers[at + 1]);
            }
        }
        try (Response response = new OkHttpClient().newCall(request.build()).execute()) {
            return new Answer(response.code(), response.body().string());
        }
    }

    @Override
    public void close() {
        dashboard.close();
        store.close();
    }
}
