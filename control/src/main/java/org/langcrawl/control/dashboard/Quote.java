package org.langcrawl.control.dashboard;

import java.util.List;
import org.langcrawl.language.Sentence;
import org.langcrawl.report.DisplayNames;
import org.langcrawl.report.search.MarkedSentence;
import org.langcrawl.url.WebUrl;

/** A sentence as the page shows it, with its language's name and where it is from. */
record Quote(MarkedSentence sentence, String language, String url, String site, String siteName) {
    static Quote of(MarkedSentence sentence, String url) {
        String site = WebUrl.siteOf(url).orElse("");
        return new Quote(sentence, DisplayNames.language(sentence.language()), url, site, DisplayNames.site(site));
    }

    static Quote of(Sentence sentence, String url) {
        return of(MarkedSentence.of(sentence, List.of()), url);
    }
}
