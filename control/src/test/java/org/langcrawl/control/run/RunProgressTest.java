package org.langcrawl.control.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.langcrawl.engine.SimulatedCrawl;
import org.langcrawl.report.Progress;
import org.langcrawl.testing.Prose;

class RunProgressTest extends SimulatedCrawl {
    @Test
    void theUrlsOfAParkedSiteAreNotShownAsQueued() throws IOException {
        String home = "http://a.example/";
        web.maori(home, web.section(home, 9, Prose::maori));
        crawl(home, "--max-pages-per-site", 2);
        Progress now = Progress.of(store);

        assertThat(now.queued()).isGreaterThanOrEqualTo(8);
        assertThat(new RunProgress(now, now, null).queued()).isZero();
    }
}
