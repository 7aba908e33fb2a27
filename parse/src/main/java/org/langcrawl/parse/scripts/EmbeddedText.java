package org.langcrawl.parse.scripts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.langcrawl.parse.ParseLimits;
import org.langcrawl.parse.scripts.Literal.Kind;
import org.langcrawl.parse.text.LineBuilder;
import org.langcrawl.parse.text.MainText;

/** The text that a page has only as data: JSON-LD's article body, or the state that a framework would draw it from. */
public final class EmbeddedText {
    /** A page that shows more than this takes from a framework's data only the body of an article. */
    private static final int MOST_SHOWN_CHARS = 400;
    /** One that shows more than this is not searched at all. */
    private static final int LONGEST_TEASER_CHARS = 1200;
    /** More than a site's description. */
    private static final int LEAST_CHARS = 170;

    private static final int PARAGRAPH_CHARS = 60;
    private static final int SENTENCE_CHARS = 30;
    private static final int COMPARED_LETTERS = 40;
    private static final int PIECES_COMPARED = 20;
    private static final int SCRIPT_START_CHARS = 400;
    private static final Pattern BODY_KEY =
            Pattern.compile("(?i)(?:article|post|story)?_?(?:body|content|html|markdown)_?(?:html|text)?");

    private static final Pattern STATE =
            Pattern.compile("\\b__[A-Za-z]\\w*__\\b|__(?:sveltekit|remixContext|staticRouter|reactRouter)"
                    + "|(?i:pageData|(?:initial|preloaded|app)_?(?:state|data|props))");
    /** Every match of {@link #STATE} has one of these. */
    private static final List<String> STATE_WORDS = List.of("__", "data", "state", "props");

    /** Where some frameworks put a page's data. */
    public static final List<String> DATA_ATTRIBUTES =
            List.of("data-page", "data-props", "data-react-props", "data-preloaded", "props");

    private static final String WITH_DATA = "[" + String.join("],[", DATA_ATTRIBUTES) + "]";

    // Next's stream is rows of JSON, among which a long text has its length in bytes in place of quotes.
    private static final String STREAM = "self.__next_f.push";
    private static final Pattern TEXT_ROW = Pattern.compile("\\p{XDigit}++:T(\\p{XDigit}{1,6}+),");

    private final DataRenderer renderer = new DataRenderer();
    private final Document page = Document.createShell("");

    private EmbeddedText() {}

    /** A quick test, which passes every script that {@link #of} could read. {@code start} gives so much of its code. */
    public static boolean mayBeIn(String type, IntFunction<String> start) {
        if (type.contains("ld+json")) {
            return LinkedData.mayHaveText(start.apply(Integer.MAX_VALUE), true);
        } else if (type.contains("json") || type.equals("text/markdown")) {
            return hasLongString(start.apply(Integer.MAX_VALUE));
        }
        String code = start.apply(SCRIPT_START_CHARS);
        String lower = code.toLowerCase(Locale.ROOT);
        for (String word : STATE_WORDS) {
            if (lower.contains(word)) {
                return code.contains(STREAM) || STATE.matcher(code).find();
            }
        }
        return false;
    }

    /** A plug-in's settings have none. */
    private static boolean hasLongString(String json) {
        int from = 0;
        for (int quote; (quote = json.indexOf('"', from)) >= 0 && quote - from < SENTENCE_CHARS; ) {
            from = quote + 1;
        }
        return json.length() - from >= SENTENCE_CHARS;
    }

    /** The page as its data would fill it. Empty if what it shows already has that text. */
    public static Optional<MainText> of(Document document, List<Element> scripts, MainText shown) {
        int chars = ParseLimits.chars(shown.lines());
        if (chars > LONGEST_TEASER_CHARS || scripts.isEmpty()) {
            return Optional.empty();
        }
        boolean blank = shown.lines().stream().noneMatch(EmbeddedText::isParagraph)
                && shown.comments().isEmpty();
        if (!blank && scripts.stream().noneMatch(EmbeddedText::mayHaveText)) {
            return Optional.empty();
        }
        EmbeddedText linked = new EmbeddedText();
        LinkedData.render(scripts, blank, linked.renderer, linked.page.body());
        Optional<MainText> article = linked.beyond(shown, document);
        if (article.isPresent() || chars + ParseLimits.chars(shown.comments()) > LONGEST_TEASER_CHARS) {
            return article;
        }
        EmbeddedText text = new EmbeddedText();
        text.readScripts(scripts);
        if (blank) {
            for (Element holder : document.select(WITH_DATA)) {
                DATA_ATTRIBUTES.forEach(name -> text.render(holder.attr(name)));
            }
        }
        if (chars + ParseLimits.chars(shown.comments()) > MOST_SHOWN_CHARS) {
            text.keepOnlyBody();
        }
        return text.beyond(shown, document);
    }

    private static boolean mayHaveText(Element script) {
        return mayBeIn(script.attr("type"), chars -> DataRenderer.start(ScriptCode.of(script), chars));
    }

    /** Several bodies are the posts of a listing. */
    private void keepOnlyBody() {
        renderer.dropRepeats();
        List<Element> bodies =
                renderer.pieces.stream().filter(EmbeddedText::isBody).toList();
        page.body().empty();
        renderer.pieces.clear();
        if (bodies.size() == 1) {
            renderer.pieces.addAll(bodies);
            page.body().appendChildren(bodies);
        }
    }

    private static boolean isBody(Element piece) {
        return BODY_KEY.matcher(piece.className()).matches();
    }

    private void readScripts(List<Element> scripts) {
        StringBuilder stream = new StringBuilder();
        for (Element script : scripts) {
            String type = script.attr("type");
            String code = ScriptCode.of(script);
            if (type.equals("text/markdown")) {
                renderer.text(code.stripIndent().strip(), page.body().appendElement("div"));
            } else if (code.stripLeading().startsWith(STREAM)) {
                Literal.parse(code).children().stream()
                        .flatMap(call -> call.children().stream())
                        .flatMap(chunk -> chunk.children().stream())
                        .filter(part -> part.kind() == Kind.STRING)
                        .forEach(part -> stream.append(part.text()));
            } else if (type.endsWith("/json")
                    || (!type.contains("json")
                            && STATE.matcher(DataRenderer.start(code, SCRIPT_START_CHARS))
                                    .find())) {
                renderer.render(Literal.parse(withoutAngularEscapes(code)).named(script.id()), page.body());
            }
        }
        readRows(stream.toString());
    }

    private static String withoutAngularEscapes(String data) {
        return data.startsWith("{&q;")
                ? data.replace("&q;", "\"")
                        .replace("&s;", "'")
                        .replace("&l;", "<")
                        .replace("&g;", ">")
                        .replace("&a;", "&")
                : data;
    }

    private void readRows(String stream) {
        Matcher textRow = TEXT_ROW.matcher(stream);
        for (int at = 0, end; at < stream.length(); at = end) {
            if (textRow.region(at, stream.length()).lookingAt()) {
                int length = Integer.parseInt(textRow.group(1), 16);
                byte[] bytes = stream.substring(textRow.end(), Math.min(stream.length(), textRow.end() + length))
                        .getBytes(UTF_8);
                String text = new String(bytes, 0, Math.min(length, bytes.length), UTF_8);
                renderer.text(text, page.body().appendElement("div"));
                end = textRow.end() + text.length();
            } else {
                int newline = stream.indexOf('\n', at);
                end = newline < 0 ? stream.length() : newline + 1;
                render(stream.substring(at, end));
            }
        }
    }

    private void render(String data) {
        renderer.render(Literal.parse(data), page.body());
    }

    private Optional<MainText> beyond(MainText shown, Document document) {
        if (!page.body().hasText()) {
            return Optional.empty();
        }
        renderer.dropRepeats();
        // A forum gives its first post as the article, and shows it with the rest.
        String posts = DataRenderer.letters(String.join("", shown.comments()));
        if (renderer.pieces.stream().limit(PIECES_COMPARED).anyMatch(piece -> posts.contains(opening(piece.text())))) {
            return Optional.empty();
        }
        boolean drawn = keepRestOfShown(shown);
        double least = !drawn && renderer.pieces.stream().anyMatch(EmbeddedText::isBody)
                ? PARAGRAPH_CHARS
                : Math.max(LEAST_CHARS, 1.5 * ParseLimits.chars(shown.lines()));
        if (ParseLimits.chars(MainText.of(page).allLines()) < least || isAllShown(shown)) {
            return Optional.empty();
        }
        String found = DataRenderer.letters(page.text());
        Element heading = document.selectFirst("h1");
        List<Element> kept = shown.lines().stream()
                .filter(line -> isParagraph(line) || (heading != null && line.equals(heading.text())))
                .filter(line -> !found.contains(opening(line)))
                .map(line -> new Element(isParagraph(line) ? "p" : "h1").text(line))
                .toList();
        page.body().prependChildren(kept);
        return Optional.of(MainText.of(page).orCommentsOf(shown));
    }

    /**
     * A page that shows a paragraph of its data is drawn already, though the rest of that value may be missing. Returns
     * whether it is, and then keeps only that value.
     */
    private boolean keepRestOfShown(MainText shown) {
        String data = DataRenderer.letters(page.text());
        Optional<String> opening = shown.lines().stream()
                .filter(line -> isParagraph(line) && data.contains(opening(line)))
                .max(Comparator.comparingInt(String::length))
                .map(EmbeddedText::opening);
        if (opening.isEmpty()) {
            return false;
        }
        Optional<Element> own = renderer.pieces.stream()
                .filter(piece -> DataRenderer.letters(piece.text()).contains(opening.get()))
                .findFirst();
        if (own.filter(piece -> !isBody(piece) && piece.text().length() < LEAST_CHARS)
                .isPresent()) {
            // Only the site's description or the article's summary is shown.
            keepOnlyBody();
        } else {
            page.body().empty();
            own.ifPresent(page.body()::appendChild);
        }
        return true;
    }

    /** Verse, and text with no stops, has no paragraph to be recognised by. */
    private boolean isAllShown(MainText shown) {
        return DataRenderer.letters(String.join("", shown.lines())).contains(DataRenderer.letters(page.text()));
    }

    private static boolean isParagraph(String line) {
        return line.length() >= PARAGRAPH_CHARS
                && (LineBuilder.endsSentence(line) || LineBuilder.isCutShort(line))
                && !line.contains("JavaScript");
    }

    private static String opening(String line) {
        return DataRenderer.start(DataRenderer.letters(line), COMPARED_LETTERS);
    }
}
