package org.langcrawl.parse.links;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.NodeIterator;
import org.jsoup.nodes.TextNode;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.MemoCache;
import org.langcrawl.language.Detection;
import org.langcrawl.language.Detector;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.language.Sentence;
import org.langcrawl.parse.PageMarkup;
import org.langcrawl.parse.text.LineBuilder;
import org.langcrawl.parse.text.MainText;
import org.langcrawl.url.LanguageHint;
import org.langcrawl.url.WebUrl;

/** Finds a page's links, and what each says about the language behind it. Thread-safe. */
public final class OutlinkExtractor {
    // An index of a whole dictionary or hymn book has a few thousand.
    public static final int MAX_LINKS = 5000;
    private static final int MAX_TEXT_CHARS = 200;
    private static final int MAX_ANCHOR_NODES = 40;
    private static final int MIN_DETECTED_LETTERS = 10;
    // OpenNLP models report a low confidence even when they are right.
    private static final int SURE_LETTERS = 40;
    private static final double MIN_CONFIDENCE = 0.5;
    // A longer text that names a language is about it: "Minister cuts Welsh funding again".
    private static final int MAX_NAMING_CHARS = 30;
    private static final Pattern ADDRESS = Pattern.compile("\\S*[./@]\\p{Alnum}\\S*");

    private final Detector detector;
    private final @Nullable LanguageProfile target;

    // A site's menus come again on each of its pages.
    private final MemoCache<Anchor> anchors = new MemoCache<>(1 << 15, this::anchor);
    private final MemoCache<LanguageHint> hints = new MemoCache<>(1 << 15, this::hint);

    /** {@code which} is the one of several target languages that it names or is in. */
    private record Anchor(
            LanguageCue language,
            boolean namesTarget,
            @Nullable String which) {}

    public OutlinkExtractor(Detector detector, @Nullable LanguageProfile target) {
        this.detector = detector;
        this.target = target;
    }

    /** {@code labels} has the sentences of each line of the main text. */
    public List<Outlink> of(PageMarkup markup, MainText main, List<List<Sentence>> labels, boolean follow) {
        Map<Integer, LanguageCue> contexts = new HashMap<>();
        return of(
                markup,
                pointer -> {
                    OptionalInt line = main.lineOf(pointer);
                    return line.isEmpty() || line.getAsInt() >= labels.size()
                            ? LanguageCue.UNKNOWN
                            : contexts.computeIfAbsent(line.getAsInt(), index -> context(labels.get(index)));
                },
                follow);
    }

    /** {@code contexts} gives the language of the text around a link. */
    public List<Outlink> of(PageMarkup markup, Function<Element, LanguageCue> contexts, boolean follow) {
        Map<WebUrl, Outlink> links = new LinkedHashMap<>();
        int plain = markup.pointers.size();
        for (int i = 0; i < plain + markup.scriptedLinks.size(); i++) {
            Element pointer = i < plain
                    ? markup.pointers.get(i)
                    : markup.scriptedLinks.get(i - plain).element();
            String address = i < plain
                    ? PageMarkup.address(pointer)
                    : markup.scriptedLinks.get(i - plain).address();
            Optional<WebUrl> url =
                    isLink(pointer) && !markup.isAnchor(address) ? markup.resolve(address) : Optional.empty();
            if (url.isEmpty()) {
                continue;
            }
            String text = text(pointer);
            Anchor anchor = anchors.get(text);
            LanguageHint hint = hint(url.get(), pointer.attr("hreflang"), anchor);
            boolean followed = follow && !PageMarkup.hasRel(pointer, "nofollow");
            links.merge(
                    url.get(),
                    new Outlink(
                            url.get(),
                            text,
                            anchor.language(),
                            contexts.apply(pointer),
                            hint,
                            followed,
                            which(url.get(), pointer, hint, anchor)),
                    Outlink::merge);
            if (links.size() == MAX_LINKS) {
                break;
            }
        }
        return List.copyOf(links.values());
    }

    private static boolean isLink(Element pointer) {
        return !pointer.nameIs("link")
                || (pointer.hasAttr("hreflang")
                        && PageMarkup.hasRel(pointer, "alternate")
                        && !pointer.attr("type").contains("+xml"));
    }

    /** A flag or a logo speaks through its alt text. */
    private static String text(Element pointer) {
        String text = pointer.nameIs("iframe") ? "" : startOfText(pointer);
        if (text.isEmpty()) {
            Element image = pointer.firstElementChild();
            text = (image == null ? pointer : image).attr("alt");
        }
        if (text.isEmpty()) {
            text = pointer.attr("title");
        }
        return LineBuilder.of(text, MAX_TEXT_CHARS);
    }

    /** Unclosed links can nest, and each would otherwise be read to the end of the page. */
    private static String startOfText(Element pointer) {
        if (pointer.childNodeSize() == 1 && pointer.childNode(0) instanceof TextNode only) {
            return only.getWholeText().strip();
        }
        StringBuilder text = new StringBuilder();
        NodeIterator<Node> nodes = NodeIterator.from(pointer);
        for (int i = 0; i < MAX_ANCHOR_NODES && nodes.hasNext(); i++) {
            Node node = nodes.next();
            if (node instanceof TextNode part) {
                text.append(part.getWholeText(), 0, Math.min(part.getWholeText().length(), 4 * MAX_TEXT_CHARS));
            } else if (node instanceof Element element && (element.isBlock() || element.nameIs("br"))) {
                text.append(' ');
            }
        }
        return text.toString().strip();
    }

    private Anchor anchor(String text) {
        if (target == null || text.isEmpty()) {
            return new Anchor(LanguageCue.UNKNOWN, false, null);
        }
        boolean telling = hasEnoughWords(text);
        // Most links of a crawl end here.
        boolean other = telling && !detector.mayBeIn(text, target);
        Detection guess = telling && !other ? language(text) : null;
        LanguageCue cue = guess != null && target.matches(guess.language(), guess.script())
                ? LanguageCue.TARGET
                : other || guess != null ? LanguageCue.OTHER : LanguageCue.UNKNOWN;
        boolean names = text.length() <= MAX_NAMING_CHARS && target.isNamedIn(text);
        String which = !target.isSeveral()
                ? null
                : target.find(one -> names
                                ? one.isNamedIn(text)
                                : guess != null && one.matches(guess.language(), guess.script()))
                        .map(LanguageProfile::id)
                        .orElse(null);
        return new Anchor(cue, names, which);
    }

    private @Nullable String which(WebUrl url, Element pointer, LanguageHint hint, Anchor anchor) {
        if (target == null || !target.isSeveral() || hint != LanguageHint.TARGET) {
            return anchor.which();
        }
        LanguageProfile several = target;
        return several.find(one -> one.matchesTag(pointer.attr("hreflang")))
                .or(() -> LanguageHint.languageOf(url, several))
                .map(LanguageProfile::id)
                .orElse(anchor.which());
    }

    private static boolean hasEnoughWords(String text) {
        return hasLetters(text, MIN_DETECTED_LETTERS)
                && (text.indexOf(' ') >= 0 || !ADDRESS.matcher(text).matches());
    }

    private static boolean hasLetters(String text, int wanted) {
        int letters = 0;
        for (int at = 0; at < text.length() && letters < wanted; at++) {
            letters += Character.isAlphabetic(text.codePointAt(at)) ? 1 : 0;
        }
        return letters == wanted;
    }

    private @Nullable Detection language(String text) {
        Detection guess = detector.hint(text);
        boolean unsure = guess.confidence() < MIN_CONFIDENCE && !hasLetters(text, SURE_LETTERS);
        return unsure || guess.language().equals(Detection.UNDETERMINED) ? null : guess;
    }

    private LanguageCue context(List<Sentence> block) {
        int wanted = 0;
        int other = 0;
        for (Sentence sentence : block) {
            if (target != null && target.matches(sentence)) {
                wanted += sentence.text().length();
            } else if (target != null && !sentence.language().equals(Detection.UNDETERMINED)) {
                other += sentence.text().length();
            }
        }
        return wanted + other == 0 ? LanguageCue.UNKNOWN : wanted >= other ? LanguageCue.TARGET : LanguageCue.OTHER;
    }

    private LanguageHint hint(WebUrl url, String hreflang, Anchor anchor) {
        if (target == null) {
            return LanguageHint.NONE;
        } else if (!hreflang.isBlank() && !hreflang.equalsIgnoreCase("x-default")) {
            return target.matchesTag(hreflang) ? LanguageHint.TARGET : LanguageHint.OTHER;
        }
        LanguageHint hint = hints.get(url.toString());
        return hint == LanguageHint.NONE && anchor.namesTarget() ? LanguageHint.TARGET : hint;
    }

    private LanguageHint hint(String url) {
        return LanguageHint.of(WebUrl.parse(url).orElseThrow(), requireNonNull(target));
    }
}
