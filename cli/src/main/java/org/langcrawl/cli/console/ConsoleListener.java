package org.langcrawl.cli.console;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Function;
import org.langcrawl.common.TextFormat;
import org.langcrawl.control.CrawlListener;
import org.langcrawl.control.run.RunProgress;

/** Prints messages, and a run's progress: one live line on a terminal, a plain line now and then elsewhere. */
public final class ConsoleListener implements CrawlListener, AutoCloseable {
    private static final String ERASE = "\r\033[K";
    /** A line that wrapped in a narrow window could not be erased, so the terminal is told to cut it off. */
    private static final String NO_WRAP = "\033[?7l";

    private static final String WRAP = "\033[?7h";
    private static final long LIVE_MILLIS = 500;
    private static final long PLAIN_MILLIS = 10_000;

    private final PrintWriter err;
    private final Function<RunProgress, String> describe;
    private final Consumer<Path> onStart;
    private final boolean live = Boolean.getBoolean("langcrawl.terminal");
    private long startedAt;
    private long shownAt;
    private boolean lineOpen;

    /** For work that is not a run. */
    public ConsoleListener(PrintWriter err) {
        this(err, CrawlConsole::describe, folder -> {});
    }

    public ConsoleListener(PrintWriter err, Function<RunProgress, String> describe, Consumer<Path> onStart) {
        this.err = err;
        this.describe = describe;
        this.onStart = onStart;
    }

    @Override
    public synchronized void message(String text) {
        close();
        // It may quote a page or a file.
        err.println(text.replaceAll("[\\p{Cc}&&[^\\n]]", " "));
    }

    @Override
    public void warning(String text) {
        message("Warning: " + text);
    }

    @Override
    public synchronized void started(Path folder) {
        startedAt = System.currentTimeMillis();
        shownAt = startedAt - (live ? LIVE_MILLIS : PLAIN_MILLIS / 2);
        onStart.accept(folder);
    }

    @Override
    public synchronized void progress(RunProgress progress) {
        long now = System.currentTimeMillis();
        if (now - shownAt >= (live ? LIVE_MILLIS : PLAIN_MILLIS)) {
            shownAt = now;
            long seconds = (now - startedAt) / 1000;
            String line = TextFormat.format(
                    "%d:%02d:%02d  %s", seconds / 3600, seconds / 60 % 60, seconds % 60, describe.apply(progress));
            err.print(live ? ERASE + NO_WRAP + line + WRAP : line + "\n");
            err.flush();
            lineOpen = live;
        }
    }

    /** Erases the live line. */
    @Override
    public synchronized void close() {
        if (lineOpen) {
            err.print(ERASE);
            err.flush();
            lineOpen = false;
        }
    }
}
