package org.langcrawl.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.Reason;
import org.langcrawl.common.TextDecoder;
import org.langcrawl.language.Detector;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.language.Sentence;
import org.langcrawl.parse.documents.DocumentReader;
import org.langcrawl.parse.documents.DocumentText;
import org.langcrawl.parse.garbled.GarbledText;
import org.langcrawl.parse.links.AlternateExtractor;
import org.langcrawl.parse.links.Outlink;
import org.langcrawl.parse.links.OutlinkExtractor;
import org.langcrawl.parse.page.Exclusion;
import org.langcrawl.parse.page.LicenseSource;
import org.langcrawl.parse.page.Page;
import org.langcrawl.parse.page.PageBuilder;
import org.langcrawl.parse.pdf.PdfText;
import org.langcrawl.parse.rights.RobotsDirectives;
import org.langcrawl.parse.scripts.EmbeddedText;
import org.langcrawl.parse.structured.Byline;
import org.langcrawl.parse.structured.StructuredData;
import org.langcrawl.parse.text.InlineMarks;
import org.langcrawl.parse.text.LineBuilder;
import org.langcrawl.parse.text.MainText;
import org.langcrawl.parse.text.PlainText;
import org.langcrawl.parse.translation.LanguageEditions;
import org.langcrawl.parse.translation.TranslationEvidence;
import org.langcrawl.url.WebUrl;

/** Turns a response into a page record and its links, decoding and parsing it once. Thread-safe. */
public final class PageAnalyser {
    /** Larger bodies are refused. */
    public static final int MAX_BYTES = 32 << 20;

    private static final int MAX_TITLE_CHARS = 500;
    private static final int MAX_LINES = 60_000;

    private final Detector detector;
    private final @Nullable LanguageProfile target;
    private final OutlinkExtractor links;
    private final AlternateExtractor alternates;
    private final PageFilter filter;
    private final @Nullable LeanScreen screen;

    /** Without a target, no page or link is in the target language. */
    public PageAnalyser(Detector detector, @Nullable LanguageProfile target) {
        this(detector, target, PageFilter.NONE);
    }

    public PageAnalyser(Detector detector, @Nullable LanguageProfile target, PageFilter filter) {
        this(detector, target, filter, false, null);
    }

    /**
     * A {@code lean} one reads no more of a page without the target than its text, its language, its links and what it
     * asks of crawlers. Its record then has no sentences. A page in the {@code parallel} language is read whole.
     */
    public PageAnalyser(
            Detector detector,
            @Nullable LanguageProfile target,
            PageFilter filter,
            boolean lean,
            @Nullable LanguageProfile parallel) {
        alternates = new AlternateExtractor(target, parallel);
        // A user's filter is given the whole document.
        screen = lean && target != null && filter.equals(PageFilter.NONE)
                ? new LeanScreen(detector, target, parallel)
                : null;
        this.filter = filter;
        this.detector = detector;
        this.target = target;
        this.links = new OutlinkExtractor(detector, target);
    }

    /** Whether a body with this Content-Type, which may be empty, is worth fetching. */
    public static boolean reads(String contentType) {
        return BodyFormat.declared(contentType).isPresent();
    }

    /** Or whether its URL or its Content-Disposition names a document, of which the server does not know the type. */
    public static boolean reads(String contentType, String url, String disposition) {
        return reads(contentType) || BodyFormat.isNamedDocument(contentType, url, disposition);
    }

    /** No page makes this throw. */
    public Analysis analyse(Capture capture) {
        return analyse(capture, false);
    }

    /** For markup that a browser has made, whose links may lead to routes behind {@code #/}. */
    public Analysis analyseRendered(Capture capture) {
        return analyse(capture, true);
    }

    private Analysis analyse(Capture capture, boolean rendered) {
        if (capture.body().length > MAX_BYTES) {
            return new Analysis.Unreadable(Reason.TOO_LARGE);
        }
        Optional<BodyFormat> format = BodyFormat.of(capture);
        if (format.isEmpty()) {
            return new Analysis.Unreadable(Reason.NOT_TEXT);
        }
        WebUrl url = WebUrl.parse(capture.url()).orElse(null);
        Charset charset = BodyFormat.charset(capture.header("content-type"));
        try {
            if (capture.status() == 0 && format.get() == BodyFormat.TEXT) {
                return extracted(capture, url);
            }
            return switch (format.get()) {
                case HTML, XHTML -> html(capture, url, format.get(), charset, rendered);
                case PDF -> pdf(capture, url);
                case DOCUMENT -> document(capture, url);
                case TEXT ->
                    withoutMarkup(
                            capture,
                            url,
                            Unmarked.text("", PlainText.lines(TextDecoder.decode(capture.body(), charset))));
            };
        } catch (InvalidPasswordException locked) {
            return new Analysis.Unreadable(Reason.ENCRYPTED);
        } catch (IOException | RuntimeException | StackOverflowError malformed) {
            return new Analysis.Unreadable(Reason.MALFORMED);
        }
    }

    private Analysis html(
            Capture capture, @Nullable WebUrl url, BodyFormat format, @Nullable Charset charset, boolean rendered)
            throws IOException {
        Optional<LeanScreen.Screened> other =
                screen == null || url == null || rendered ? Optional.empty() : screen.screen(capture, url);
        if (other.isPresent()) {
            return withoutTarget(capture, url, format, other.get());
        }
        Document document = HtmlParser.parse(capture, format, charset);
        PageMarkup markup = new PageMarkup(document, url, rendered);
        Optional<WebUrl> refresh = markup.refresh(capture.header("refresh"));
        if (url != null && refresh.isPresent() && !refresh.get().written().equals(url.written())) {
            return new Analysis.Refresh(refresh.get());
        }
        MainText shown = MainText.of(document);
        Optional<WebUrl> redirect = markup.readRedirects(document, shown.allLines());
        if (url != null && redirect.isPresent() && !redirect.get().written().equals(url.written())) {
            return new Analysis.Refresh(redirect.get());
        }
        Optional<MainText> embedded = EmbeddedText.of(document, markup.scripts, shown);
        embedded.ifPresent(text -> markup.pointers.addAll(text.anchors()));
        MainText main = embedded.orElse(shown);
        GarbledText garbled = GarbledText.in(main.allLines(), main.lines().size(), detector::split);
        if (!garbled.remains().isEmpty()) {
            main.replace(garbled.remains());
        }
        List<String> all = ParseLimits.text(main.allLines());
        List<String> lines = all.subList(0, Math.min(all.size(), main.lines().size()));
        List<String> comments = all.subList(lines.size(), all.size());
        List<List<Sentence>> labels = detector.label(all, target);
        RobotsDirectives directives = RobotsDirectives.of(capture.headers(), markup.metas);
        List<Outlink> found = links.of(markup, main, labels, !directives.nofollow());
        String license = LicenseExtractor.of(url, markup, main, capture);
        PageBuilder draft = PageBuilder.of(capture, url, format.mediaType, title(shown.title()), license)
                .withText(lines, comments, labels, target);
        draft.alternates = alternates.of(url, markup, found, draft);
        Byline byline = new Byline(url, markup::resolve);
        draft.structuredData = StructuredData.of(document, byline);
        draft.author = byline.author();
        draft.publishedAt = byline.publishedAt(capture.fetchedAt());
        TranslationEvidence evidence = TranslationEvidence.of(
                document, capture.headers(), editions(url, markup, found), draft.language, draft.text.length());
        PageStructure layout = PageStructure.of(capture, url, document, markup, main, lines.size());
        if (license != null
                && LicenseExtractor.isHome(url, document)
                && LicenseExtractor.speaksForSite(markup, license)) {
            draft.licenseSource = LicenseSource.HOME_PAGE;
        }
        if (ShellDetector.matches(document, all, !found.isEmpty())) {
            draft.qualityFlags = List.of(Exclusion.NEEDS_SCRIPTS);
        }
        if (garbled.whole()) {
            draft.qualityFlags = List.of(Exclusion.GARBLED);
        }
        Set<Limit> limits = EnumSet.noneOf(Limit.class);
        Limit.GARBLED_LINES.note(!garbled.remains().isEmpty(), limits);
        Limit.MARKUP.note(ParseLimits.markupBytes(capture.body()) < capture.body().length, limits);
        Limit.TEXT.note(!all.equals(main.allLines()), limits);
        Limit.LINKS.note(found.size() == OutlinkExtractor.MAX_LINKS, limits);
        Limit.NESTING.note(markup.deepest >= ParseLimits.MAX_DEPTH, limits);
        return filter.apply(
                parsed(draft, directives, evidence, found, markup.feeds(), limits, layout),
                capture,
                document,
                !directives.nofollow());
    }

    private Analysis withoutTarget(
            Capture capture, @Nullable WebUrl url, BodyFormat format, LeanScreen.Screened other) {
        RobotsDirectives directives = RobotsDirectives.of(capture.headers(), other.markup().metas);
        List<Outlink> found = links.of(other.markup(), other::contextOf, !directives.nofollow());
        Set<Limit> limits = EnumSet.noneOf(Limit.class);
        Limit.LINKS.note(found.size() == OutlinkExtractor.MAX_LINKS, limits);
        PageBuilder draft = PageBuilder.of(capture, url, format.mediaType, "", null)
                .withUnlabelledText(other.page().prose(), other.language());
        PageStructure layout = new PageStructure(null, List.of(), false);
        return parsed(
                draft,
                directives,
                TranslationEvidence.NONE,
                found,
                other.markup().feeds(),
                limits,
                layout);
    }

    private static LanguageEditions editions(@Nullable WebUrl url, PageMarkup markup, List<Outlink> found) {
        LanguageEditions editions = new LanguageEditions(url);
        found.forEach(link -> editions.addLink(link.url()));
        for (Element pointer : markup.pointers) {
            if (pointer.hasAttr("hreflang")) {
                markup.resolve(PageMarkup.address(pointer))
                        .ifPresent(edition -> editions.addAlternate(pointer.attr("hreflang"), edition));
            }
        }
        return editions;
    }

    private Analysis pdf(Capture capture, @Nullable WebUrl url) throws IOException {
        PdfText pdf = PdfText.read(capture.body(), text -> detector.guess(text).language());
        return pdf.lines().isEmpty()
                ? new Analysis.Unreadable(Reason.NO_TEXT_LAYER)
                : withoutMarkup(
                        capture,
                        url,
                        new Unmarked(
                                BodyFormat.PDF.mediaType,
                                pdf.title(),
                                pdf.lines(),
                                pdf.cut() ? Limit.PDF : null,
                                pdf.tdmReservations()));
    }

    private Analysis document(Capture capture, @Nullable WebUrl url) {
        DocumentText text = DocumentReader.SHARED.read(capture.body());
        Reason refusal = text.refusal();
        return refusal != null
                ? new Analysis.Unreadable(refusal)
                : withoutMarkup(
                        capture,
                        url,
                        new Unmarked(
                                text.mediaType(),
                                text.title(),
                                text.lines(),
                                text.cut() ? Limit.DOCUMENT : null,
                                List.of()));
    }

    /** A WET file's text has one block a line, and the first is the page's title. */
    private Analysis extracted(Capture capture, @Nullable WebUrl url) {
        List<String> lines = TextDecoder.decode(capture.body(), UTF_8)
                .lines()
                .limit(MAX_LINES)
                .map(LineBuilder::of)
                .filter(line -> !line.isEmpty())
                .toList();
        return withoutMarkup(capture, url, Unmarked.text(lines.size() > 1 ? lines.get(0) : "", lines));
    }

    /** The text of anything but HTML. {@code cutBy} is the limit that its reader met. */
    private record Unmarked(
            String mediaType,
            String title,
            List<String> lines,
            @Nullable Limit cutBy,
            List<String> tdmReservations) {
        static Unmarked text(String title, List<String> lines) {
            return new Unmarked(BodyFormat.TEXT.mediaType, title, lines, null, List.of());
        }
    }

    private Analysis withoutMarkup(Capture capture, @Nullable WebUrl url, Unmarked text) {
        List<String> whole =
                text.lines().stream().map(InlineMarks::withoutTypedMarks).toList();
        List<String> fitting = ParseLimits.text(whole);
        GarbledText garbled = text.mediaType().equals(BodyFormat.PDF.mediaType)
                ? GarbledText.inPrinted(fitting, detector::split)
                : GarbledText.in(fitting, fitting.size(), detector::split);
        List<String> lines = garbled.kept(fitting);
        Set<Limit> limits = EnumSet.noneOf(Limit.class);
        Limit.TEXT.note(!fitting.equals(whole), limits);
        Limit.GARBLED_LINES.note(!garbled.remains().isEmpty(), limits);
        Optional.ofNullable(text.cutBy()).ifPresent(limits::add);
        PageBuilder draft = PageBuilder.of(
                        capture, url, text.mediaType(), title(text.title()), LicenseExtractor.ofHeaders(capture))
                .withText(lines, detector.label(lines, target), target);
        if (garbled.whole()) {
            draft.qualityFlags = List.of(Exclusion.GARBLED);
        }
        TranslationEvidence signs = TranslationEvidence.of(
                new Document(""), capture.headers(), new LanguageEditions(url), draft.language, 0);
        RobotsDirectives directives = RobotsDirectives.of(capture.headers(), List.of(), text.tdmReservations());
        Analysis.Parsed parsed =
                parsed(draft, directives, signs, List.of(), List.of(), limits, PageStructure.ofHeaders(capture, url));
        return filter.apply(parsed, capture, null, !directives.nofollow());
    }

    private Analysis.Parsed parsed(
            PageBuilder draft,
            RobotsDirectives directives,
            TranslationEvidence signs,
            List<Outlink> found,
            List<WebUrl> feeds,
            Set<Limit> limits,
            PageStructure layout) {
        draft.optOuts = directives.optOuts();
        draft.ownOptOuts = directives.optOuts();
        draft.tdmUnreserved = directives.tdmUnreserved();
        draft.ownTranslationEvidence = signs.convicting();
        draft.translationEvidence = signs.convicting();
        draft.autoTranslated = !signs.convicting().isEmpty();
        Page page = draft.withFitJudged(detector, target).page();
        MinHash fingerprint = target == null || !page.containsTarget() ? null : MinHash.of(page, target);
        return new Analysis.Parsed(page, found, directives.noindex(), signs, feeds, fingerprint, limits, layout);
    }

    /** A title often takes another way through a site's software than the text, and is garbled alone. */
    private static String title(String title) {
        String line = LineBuilder.of(title, MAX_TITLE_CHARS);
        return GarbledText.isGarbled(line) ? "" : line;
    }
}
