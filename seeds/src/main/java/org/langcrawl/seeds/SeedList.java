package org.langcrawl.seeds;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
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
import org.langcrawl.seeds.donation.DonatedRow;
import org.langcrawl.seeds.donation.Donation;
import org.langcrawl.seeds.table.AddressRecogniser;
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
            return place + ": skipped \"" + Ascii.truncate(text, QUOTED_CHARACTERS, "…") + "\": " + reason + ".";
        }
    }

    public static SeedList read(Path file) throws IOException {
        return read(file, false);
    }

    /** With {@code mayBeEmpty}, a file of nothing but comments and blank lines is no mistake. */
    public static SeedList read(Path file, boolean mayBeEmpty) throws IOException {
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
        SeedList list = of(name, text);
        BadInputException.require(
                !list.seeds.isEmpty(),
                name + " has no seeds. Write addresses such as example.org or https://example.org/mi/.");
        return list;
    }

    public static SeedList of(String name, List<String> text) {
        List<CrawlUrl> seeds = new ArrayList<>();
        List<Refusal> refused = new ArrayList<>();
        List<String> lines = String.join("\n", text)
                .lines()
                .map(line -> NO_ENTRY.matcher(line).matches() ? "" : line)
                .toList();
        int lastRow = 0;
        for (DonatedRow row : Donation.ofSeeds(name, lines)) {
            String place = name + ", line " + row.row();
            String address = AddressRecogniser.unwrapped(row.address());
            Optional<WebUrl> url =
                    Optional.of(address).filter(SeedList::isAddress).flatMap(WebUrl::typed);
            url.ifPresentOrElse(
                    found -> seeds.add(seed(found, !address.contains("://"))),
                    () -> refused.add(new Refusal(place, address, whyNot(address))));
            if (row.row() != lastRow) {
                Donation.alsoNamed(row)
                        .forEach(named -> refused.add(new Refusal(
                                place,
                                named,
                                "it stands in a note or a later column; give it a line of its own if it is a seed")));
            }
            lastRow = row.row();
        }
        return new SeedList(seeds, refused);
    }

    /** A user, unlike a donor, may mean a machine of their own. */
    private static boolean isAddress(String text) {
        return AddressRecogniser.isOne(text)
                || text.matches("(localhost|[\\w.-]+:\\d+|\\[[\\p{XDigit}:]+](:\\d+)?)(/\\S*)?");
    }

    private static String whyNot(String text) {
        return text.matches("[^\\s@/:]+\\.\\p{L}{2,}(/\\S*)?")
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
