package org.langcrawl.parse.structured;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;
import org.jspecify.annotations.Nullable;
import org.langcrawl.parse.text.Comments;
import org.langcrawl.parse.text.LineBuilder;
import org.langcrawl.url.WebUrl;

/**
 * The author and the date that a page's markup gives for the page itself. {@link StructuredData}'s walk hands it the
 * few elements that may say, so it makes no walk of its own.
 */
public final class Byline {
    private static final Set<String> AUTHOR_NAMES =
            Set.of("author", "article:author", "dc.creator", "dcterms.creator", "citation_author");
    private static final Set<String> DATE_NAMES = Set.of(
            "article:published_time",
            "og:published_time",
            "dc.date.issued",
            "dcterms.issued",
            "dc.date",
            "dcterms.date",
            "citation_publication_date",
            "citation_date",
            "pubdate",
            "date");
    private static final Set<String> MARGINS = Set.of("aside", "nav", "figure", "blockquote");

    private static final Pattern DATE = Pattern.compile("(\\d{4})([-/]?)(\\d\\d)\\2(\\d\\d)(?!\\d)"
            + "(?:[T ](\\d\\d):(\\d\\d)(?::(\\d\\d)(?:\\.\\d+)?)? ?([+-]\\d\\d(?::?\\d\\d)?)?)?");

    /** Earlier years are of the Hijri or Persian calendar, or stand for no date. */
    private static final int FIRST_YEAR = 1700;

    private static final Duration TIME_ZONES = Duration.ofDays(1);
    private static final int MAX_NAME_CHARS = 200;
    private static final int MAX_ELEMENTS = 20;

    private final @Nullable WebUrl url;
    private final WebUrl.Resolver resolver;
    private final List<JsonNode> subjects = new ArrayList<>();
    private final List<Element> authorTags = new ArrayList<>();
    private final List<Element> dateTags = new ArrayList<>();
    private final List<Element> markedAuthors = new ArrayList<>();
    private final List<Element> markedDates = new ArrayList<>();

    public Byline(@Nullable WebUrl url, WebUrl.Resolver resolver) {
        this.url = url;
        this.resolver = resolver;
    }

    void read(JsonNode jsonLd) {
        JsonLdSubjects.addTo(subjects, jsonLd);
    }

    void read(DataAttributes marks) {
        Element element = marks.element;
        if (marks.itemProp.isEmpty() && element.nameIs("meta")) {
            String name = (marks.property.isEmpty() ? element.attr("name") : marks.property).toLowerCase(Locale.ROOT);
            if (AUTHOR_NAMES.contains(name)) {
                add(authorTags, element);
            } else if (DATE_NAMES.contains(name)) {
                add(dateTags, element);
            }
        } else if (has(marks.itemProp, "author")
                || has(marks.classes, "p-author")
                || (has(marks.rel, "author") && element.nameIs("a"))
                || (has(marks.classes, "vcard") && has(marks.classes, "author"))) {
            add(markedAuthors, element);
        } else if (has(marks.itemProp, "datePublished")
                || ((element.nameIs("time") || element.nameIs("abbr"))
                        && (marks.classes.contains("published") || element.hasAttr("pubdate")))) {
            add(markedDates, element);
        }
    }

    private static boolean has(String words, String word) {
        return words.contains(word) && DataAttributes.words(words).contains(word);
    }

    private static void add(List<Element> found, Element element) {
        if (found.size() < MAX_ELEMENTS) {
            found.add(element);
        }
    }

    /** Several are joined by commas. */
    public @Nullable String author() {
        if (authorTags.isEmpty() && markedAuthors.isEmpty() && !hasSubjectWith("author")) {
            return null;
        }
        return only(ownSubjects().map(node -> names(linkedNames(node.path("author")))))
                .or(() -> names(authorTags.stream().map(tag -> tag.attr("content"))))
                .or(() -> marked(markedAuthors, element -> names(Stream.of(name(element)))))
                .orElse(null);
    }

    /** A time without a zone is taken as UTC. One after the page was fetched is no date of publication. */
    public @Nullable Instant publishedAt(Instant fetchedAt) {
        if (dateTags.isEmpty() && markedDates.isEmpty() && !hasSubjectWith("datePublished")) {
            return null;
        }
        Function<String, Optional<Instant>> read =
                text -> time(text).filter(time -> time.isBefore(fetchedAt.plus(TIME_ZONES)));
        return only(ownSubjects()
                        .map(node -> read.apply(node.path("datePublished").asText())))
                .or(() -> dateTags.stream()
                        .flatMap(tag -> read.apply(tag.attr("content")).stream())
                        .min(Instant::compareTo))
                .or(() -> marked(markedDates, element -> read.apply(value(element, "datetime", "content", "title"))))
                .orElse(null);
    }

    private boolean hasSubjectWith(String field) {
        return !subjects.isEmpty() && subjects.stream().anyMatch(node -> node.has(field));
    }

    private Stream<JsonNode> ownSubjects() {
        return subjects.stream()
                .filter(node -> node.has("author") || node.has("datePublished"))
                .filter(node -> JsonLdSubjects.isThisText(node, url, resolver))
                .limit(MAX_ELEMENTS);
    }

    private static <T> Optional<T> marked(List<Element> elements, Function<Element, Optional<T>> read) {
        return only(elements.stream().filter(Byline::isOwn).map(read));
    }

    /** Values that differ are those of a list of other pages. */
    private static <T> Optional<T> only(Stream<Optional<T>> values) {
        List<T> different = values.flatMap(Optional::stream).distinct().limit(2).toList();
        return different.size() == 1 ? Optional.of(different.get(0)) : Optional.empty();
    }

    private static boolean isOwn(Element element) {
        for (Element box = element.parent(); box != null; box = box.parent()) {
            if (MARGINS.contains(box.normalName()) || box.attr("itemtype").endsWith("Comment")) {
                return false;
            }
        }
        return !Comments.contain(element);
    }

    /** A graph names its author once, and refers to that node. */
    private Stream<String> linkedNames(JsonNode authors) {
        return Streams.stream(JsonLd.each(authors))
                .limit(MAX_ELEMENTS)
                .map(author -> author.has("@id") && !author.has("name")
                        ? subjects.stream()
                                .filter(node -> node.path("@id").equals(author.path("@id")))
                                .findFirst()
                                .orElse(author)
                        : author)
                .map(author -> author.isObject() ? author.path("name") : author)
                .filter(JsonNode::isTextual)
                .map(name ->
                        name.asText().contains("&") ? Parser.unescapeEntities(name.asText(), true) : name.asText());
    }

    private static String name(Element author) {
        Element name = author.selectFirst("[itemprop=name], .fn, .p-name");
        return value(name == null ? author : name, "content");
    }

    private static String value(Element element, String... attributes) {
        return Stream.of(attributes)
                .filter(element::hasAttr)
                .findFirst()
                .map(element::attr)
                .orElseGet(element::text);
    }

    /** The address of a profile is no name, and nor is a biography. */
    private static Optional<String> names(Stream<String> written) {
        return Optional.of(written.filter(name -> name.length() <= MAX_NAME_CHARS && !name.contains("://"))
                        .map(LineBuilder::of)
                        .filter(name -> name.codePoints().anyMatch(Character::isLetter))
                        .distinct()
                        .collect(Collectors.joining(", ")))
                .filter(names -> !names.isEmpty());
    }

    private static Optional<Instant> time(String text) {
        Matcher date = DATE.matcher(text.strip());
        if (!date.lookingAt() || number(date, 1) < FIRST_YEAR) {
            return Optional.empty();
        }
        try {
            return Optional.of(LocalDate.of(number(date, 1), number(date, 3), number(date, 4))
                            .atTime(number(date, 5), number(date, 6), number(date, 7))
                            .toInstant(date.group(8) == null ? ZoneOffset.UTC : ZoneOffset.of(date.group(8))))
                    // Software writes zero for a date that it lacks.
                    .filter(time -> Math.abs(time.getEpochSecond()) > TIME_ZONES.toSeconds());
        } catch (DateTimeException impossible) {
            return Optional.empty();
        }
    }

    private static int number(Matcher date, int group) {
        return date.group(group) == null ? 0 : Integer.parseInt(date.group(group));
    }
}
