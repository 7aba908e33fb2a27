package org.langcrawl.seeds;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.langcrawl.common.BadInputException;
import org.langcrawl.common.TextLines;
import org.langcrawl.frontier.CrawlUrl;
import org.langcrawl.frontier.CrawlUrl.Discovery;
import org.langcrawl.frontier.LinkFeatures;
import org.langcrawl.frontier.LinkFeatures.Route;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.seeds.donation.OwnSeeds;
import org.langcrawl.seeds.table.AddressRecogniser;
import org.langcrawl.seeds.table.Sheet;
import org.langcrawl.store.Batch;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.InboxMessage;
import org.langcrawl.store.records.TaskCommand;
import org.langcrawl.url.LanguageHint;
import org.langcrawl.url.WebUrl;

/** Seeds that a user gives. They are read as a donor's are, and {@code #} starts a comment. */
public record SeedList(List<CrawlUrl> seeds, List<Refusal> refused) {
    private static final int MAX_WARNINGS = 10;
    private static final int QUOTED_CHARACTERS = 80;

    private static final Pattern NO_ENTRY =
            Pattern.compile("\\s*+#.*|[\\s,;\"]*", Pattern.UNICODE_CHARACTER_CLASS | Pattern.DOTALL);

    /** Something that gave no seed. {@code place} names its file and line. */
    public record Refusal(String place, String text, String reason) {
        @Override
        public String toString() {
            return place + ": skipped \""
                    + Ascii.truncate(text, QUOTED_CHARACTERS, "…").replaceAll("\\p{Cc}", " ") + "\": " + reason + ".";
        }
    }

    public static SeedList read(Path file) throws IOException {
        return read(file, false);
    }

    /** With {@code mayBeEmpty}, a file of nothing but comments and blank lines is no mistake. */
    public static SeedList read(Path file, boolean mayBeEmpty) throws IOException {
        if (Sheet.isWorkbook(file)) {
            return join(Lists.transform(Sheet.read(file), sheet -> ofRows(sheet.name(), OwnSeeds.of(sheet))))
                    .required(file.toString());
        }
        List<String> lines = new ArrayList<>();
        TextLines.read(file, lines::add);
        return mayBeEmpty && lines.stream().allMatch(NO_ENTRY.asMatchPredicate())
                ? new SeedList(List.of(), List.of())
                : parse(file.toString(), lines);
    }

    /** The list that ships for a language, if one does. */
    public static Optional<SeedList> shipped(LanguageProfile language) throws IOException {
        String name = "/seeds/" + language.code() + ".txt";
        try (InputStream in = SeedList.class.getResourceAsStream(name)) {
            return in == null
                    ? Optional.empty()
                    : Optional.of(parse(name, List.of(new String(in.readAllBytes(), UTF_8))));
        }
    }

    /** Refuses a text without seeds. */
    public static SeedList parse(String name, List<String> text) {
        return of(name, text).required(name);
    }

    private SeedList required(String name) {
        BadInputException.require(
                !seeds.isEmpty(),
                name + " has no seeds. Write addresses such as example.org or https://example.org/mi/."
                        + (refused.isEmpty() ? "" : " " + refused.get(0)));
        return this;
    }

    public static SeedList of(String name, List<String> text) {
        List<String> lines = String.join("\n", text)
                .lines()
                .map(line -> NO_ENTRY.matcher(line).matches() ? "" : line)
                .toList();
        return ofRows(name, OwnSeeds.of(name, lines));
    }

    private static SeedList ofRows(String name, List<OwnSeeds> rows) {
        List<CrawlUrl> seeds = new ArrayList<>();
        List<Refusal> refused = new ArrayList<>();
        for (OwnSeeds row : rows) {
            String place = name + ", line " + row.line();
            for (String address : Lists.transform(row.given(), AddressRecogniser::unwrapped)) {
                Optional.of(address)
                        .filter(AddressRecogniser::isOwn)
                        .flatMap(WebUrl::typed)
                        .ifPresentOrElse(
                                found -> seeds.add(seed(found, !address.contains("://"))),
                                () -> refused.add(new Refusal(place, address, whyNot(address))));
            }
            row.elsewhere()
                    .forEach(named -> refused.add(new Refusal(
                            place,
                            named,
                            "it stands in a note or another column; give it a line of its own if it is a seed")));
        }
        return new SeedList(seeds, refused);
    }

    public static SeedList join(List<SeedList> lists) {
        return new SeedList(
                lists.stream().flatMap(list -> list.seeds.stream()).toList(),
                lists.stream().flatMap(list -> list.refused.stream()).toList());
    }

    private static String whyNot(String text) {
        return AddressRecogniser.isLikeOne(text.split("\\s", 2)[0])
                ? "no top-level domain has that name; if it is a site, write https:// before it"
                : "not an http or https URL, nor a host name";
    }

    /** The first refusals, and how many more there are. */
    public List<String> warnings() {
        return Stream.concat(
                        refused.stream().limit(MAX_WARNINGS).map(Refusal::toString),
                        Stream.of(refused.size() - MAX_WARNINGS)
                                .filter(more -> more > 0)
                                .map(more -> more + " more were skipped."))
                .toList();
    }

    /** One that was written {@code bare}, without a scheme, is tried with https and then http. */
    public static CrawlUrl seed(WebUrl url, boolean bare) {
        return CrawlUrl.discovered(
                url, new Discovery(LinkFeatures.of(Route.SEED, LanguageHint.NONE), 0, null, bare), 0);
    }

    /** Puts the seeds in a crawl's inbox, whether it is running or not, and returns the messages' ids. */
    public Set<String> sendTo(Store store) {
        Batch batch = new Batch();
        InboxMessage.of(
                        seeds.stream()
                                .map(seed -> new TaskCommand.Candidate(seed, true))
                                .toList(),
                        System.currentTimeMillis())
                .forEach(message -> batch.put(Tables.INBOX, message));
        store.write(batch);
        return batch.changes(Tables.INBOX).keySet();
    }

    /** These seeds, as leading to one of a crawl's languages. */
    public SeedList to(LanguageProfile language, LanguageProfile target) {
        int number = target.isSeveral() ? target.languages().indexOf(language) + 1 : 0;
        return new SeedList(
                seeds.stream()
                        .map(seed -> seed.with(new Discovery(
                                seed.kind().to(number),
                                0,
                                null,
                                seed.discovery().orHttp())))
                        .toList(),
                refused);
    }
}
