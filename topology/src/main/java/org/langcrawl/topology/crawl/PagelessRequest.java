package org.langcrawl.topology.crawl;

import java.util.Locale;

/** What became of a page request that stored no new page. */
enum PagelessRequest {
    REVISIT,
    MARKED_NOINDEX,
    REDIRECT,
    NOT_FOUND,
    FAILED,
    UNREADABLE;

    static PagelessRequest of(Outcome.Result result) {
        if (result instanceof Outcome.Read read) {
            return read.parsed().noindex() ? MARKED_NOINDEX : REVISIT;
        } else if (result instanceof Outcome.Unchanged) {
            return REVISIT;
        } else if (result instanceof Outcome.Redirect) {
            return REDIRECT;
        } else if (result instanceof Outcome.HttpError error) {
            return error.status() == 404 || error.status() == 410 ? NOT_FOUND : FAILED;
        }
        return result instanceof Outcome.NoAnswer ? FAILED : UNREADABLE;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
