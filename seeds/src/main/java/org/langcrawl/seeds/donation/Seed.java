package org.langcrawl.seeds.donation;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Strings;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.langcrawl.filters.Json;
import org.langcrawl.filters.url.WebUrl;
import org.langcrawl.language.LanguageProfile;

/** A row that was kept, with what we have added. {@code source} names the donation. */
public record Seed(
        Funnel.Candidate candidate,
        @Nullable String country,
        @Nullable String countryReason,
        String category,
        String categoryReason,
        String source) {
    private static final List<String> FIELDS =
            List.of("url", "host", "country", "country_reason", "category", "category_reason", "source");

    /** {@code themes} is the donor's column that says what a site is about. Without a {@code donor}, its file's name. */
    public static List<Seed> of(
            List<Funnel.Candidate> kept, LanguageProfile target, @Nullable String themes, @Nullable String donor) {
        Gazetteer gazetteer = new Gazetteer(target);
        Categories categories = new Categories();
        Pattern folders = Pattern.compile(".*" + Pattern.quote(File.separator));
        List<Seed> seeds = new ArrayList<>();
        for (Funnel.Candidate candidate : kept) {
            Entry entry = candidate.entry();
            HostWords host = HostWords.of(candidate.url());
            Optional<Finding> country = gazetteer
                    .country(host)
                    .or(() -> Stream.of("country", Markdown.SUBHEADING)
                            .flatMap(
                                    column -> gazetteer
                                            .named(entry.get(column))
                                            .map(code -> new Finding(code, "the donor's " + column))
                                            .stream())
                            .findFirst());
            Finding category = categories.of(entry, host, themes == null ? "" : entry.get(themes));
            seeds.add(new Seed(
                    candidate,
                    country.map(Finding::value).orElse(null),
                    country.map(Finding::reason).orElse(null),
                    category.value(),
                    category.reason(),
                    donor == null ? folders.matcher(entry.file()).replaceFirst("") : donor));
        }
        return seeds;
    }

    /** The names in {@link #record}s of this donation. */
    public static List<String> fields(Donation donation) {
        return Stream.concat(FIELDS.stream(), donation.columns().stream().map(Seed::field))
                .distinct()
                .toList();
    }

    /** A donor's column gives way to a field of ours with its name. */
    private static String field(String column) {
        return FIELDS.contains(column) ? "donor_" + column : column;
    }

    public WebUrl url() {
        return candidate.url();
    }

    /** Our fields, then the donor's columns as text. An empty cell is null. */
    public ObjectNode record() {
        ObjectNode record = Json.MAPPER.createObjectNode();
        List<@Nullable String> ours =
                Arrays.asList(url().toString(), url().host(), country, countryReason, category, categoryReason, source);
        IntStream.range(0, FIELDS.size()).forEach(i -> record.put(FIELDS.get(i), ours.get(i)));
        candidate.entry().forEachCell((column, cell) -> record.put(field(column), Strings.emptyToNull(cell)));
        return record;
    }
}
