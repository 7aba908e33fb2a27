package org.langcrawl.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.langcrawl.cli.CommandLineCrawl;
import org.langcrawl.testing.LocalWeb.Reply;
import org.langcrawl.testing.Prose;

/** What {@code status} and {@code why} print in words. */
class StatusAndWhyTest extends CommandLineCrawl {
    private static final String HOME = "http://a.example/";

    @Test
    void statusNamesTroubledHostsAndTheirCure() throws IOException {
        String[] challenged = web.section("http://b.example/p/", 8, Prose::maori);
        Stream.of(challenged).forEach(page -> web.serve(page, Reply.of(403, "cf-mitigated", "challenge")));
        web.serve(HOME + "robots.txt", Reply.body("text/plain", "User-agent: *\nCrawl-delay: 3600"))
                .maori(HOME, web.section(HOME + "p/", 3, Prose::maori))
                .maori("http://b.example/", challenged);

        crawl(HOME + " http://b.example/");

        assertThat(succeed("status", folder()).out())
                .contains(
                        "a.example: crawl_delay_3600s, 4 queued",
                        "b.example: bot_challenge",
                        "allow the agent langcrawl");
    }

    @Test
    void whyGivesTheCauseWithItsAdvice() throws IOException {
        web.serve(HOME, Reply.redirect("/"));

        crawl(HOME);

        assertThat(succeed("why", folder(), HOME).out()).contains("too_many_redirects", "try it in a browser");
    }

    @Test
    void whyPromisesNoVisitThatIsForbiddenAndGivesNoMeanOfNoRequests() throws IOException {
        web.serve(HOME + "robots.txt", Reply.body("text/plain", "User-agent: *\nDisallow: /private/"))
                .maori(HOME, HOME + "private/1");

        crawl(HOME);

        assertThat(succeed("why", folder(), HOME + "private/1").out())
                .contains("robots_txt", "which has had no request", "against robots.txt")
                .doesNotContain("Revisit", "gained");
        assertThat(succeed("why", folder(), HOME).out()).contains("Revisit", "1 request gained");
    }

    @Test
    void whySetsNoUrlAsideInABreadthFirstCrawl() throws IOException {
        String[] empty = web.section(HOME + "p/", 30, seed -> "");
        web.maori(HOME, empty);

        crawl(HOME, "--frontier", "breadth-first", "--max-pages", 20);

        assertThat(succeed("why", folder(), empty[29]).out()).contains("queued").doesNotContain("barren_section");
    }

    @Test
    void whyOnAFrontPageSaysWhereTheSitesRequestsWent() throws IOException {
        web.maori("http://a.example/", "/missing", "/refused", "/moved", "/private", "/picture")
                .serve("http://a.example/refused", Reply.of(403))
                .serve("http://a.example/moved", Reply.redirect("/"))
                .serve("http://a.example/private", Reply.html("<meta name=robots content=noindex>", Prose.maori(1)))
                .serve("http://a.example/picture", Reply.body("image/png", "x"));
        crawl("http://a.example/");

        assertThat(succeed("why", folder(), "http://a.example/").out())
                .contains("found no page", "or refused", "led to another", "not be kept", "cannot be read");
    }

    @Test
    void whySaysThatAGonePagesTextIsKept() throws IOException {
        web.serve(HOME, Reply.html("", Prose.maori(1)), Reply.of(404));

        start(HOME, CONTINUOUS);
        proceed(Duration.ofSeconds(30));

        assertThat(succeed("why", folder(), HOME).out()).contains("gone since", "its text is kept");
    }
}
