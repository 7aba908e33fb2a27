package org.langcrawl.filters.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;
import org.jsoup.nodes.Document;
import org.jspecify.annotations.Nullable;
import org.langcrawl.filters.pdf.PdfText;
import org.langcrawl.filters.rights.Directives;
import org.langcrawl.filters.structured.StructuredData;
import org.langcrawl.filters.text.InlineMarks;
import org.langcrawl.filters.text.Line;
import org.langcrawl.filters.text.MainText;
import org.langcrawl.filters.text.PlainText;
import org.langcrawl.filters.translation.Editions;
import org.langcrawl.filters.translation.TranslationSigns;
import org.langcrawl.filters.url.WebUrl;
import org.langcrawl.language.Detector;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.language.Sentence;

/** Turns a response into a page record and its links, decoding and parsing it once. Thread-safe. */
public final class PageAnalyser {
    /** Larger bodies are refused. */
    public static final int MAX_BYTES = 32 << 20;

    private static final int MAX_TITLE_CHARS = 500;
    private static final int MAX_LINES = 60_000;

    private final Detector detector;
    private final @Nullable LanguageProfile target;
    private final Links links;

    /** Without a target, no page or link is in the target language. */
    public PageAnalyser(Detector detector, @Nullable LanguageProfile target) {
        this.detector = detector;
        this.target = target;
        this.links = new Links(detector, target);
    }

    /** Whether a body with this Content-Type, which may be empty, is worth fetching. */
    public static boolean reads(String contentType) {
        return Format.declared(contentType).isPresent();
    }

    /** No page makes this throw. */
    public Analysis analyse(Capture capture) {
        if (capture.body().length > MAX_BYTES) {
            return new Analysis.Unreadable("too_large");
        }
        Optional<Format> format = Format.of(capture);
        if (format.isEmpty()) {
            return new Analysis.Unreadable("not_text");
        }
        WebUrl url = WebUrl.parse(capture.url()).orElse(null);
        Charset charset = Format.charset(capture.header("content-type"));
        try {
            if (capture.status() == 0 && format.get() == Format.TEXT) {
                return extracted(capture, url);
            }
            return switch (format.get()) {
                case HTML, XHTML -> html(capture, url, format.get(), charset);
                case PDF -> pdf(capture, url);
                case TEXT ->
                    unmarked(
                            capture,
                            url,
                            Format.TEXT,
                            "",
                            PlainText.lines(capture.body(), charset == null ? UTF_8 : charset),
                            false,
                            List.of());
            };
        } catch (InvalidPasswordException locked) {
            return new Analysis.Unreadable("encrypted");
        } catch (IOException | RuntimeException | StackOverflowError malformed) {
            return new Analysis.Unreadable("malformed");
        }
    }

    private Analysis html(Capture capture, @Nullable WebUrl url, Format format, @Nullable Charset charset)
            throws IOException {
        Document document = Html.parse(capture, format, charset);
        Markup markup = new Markup(document, url);
        Optional<WebUrl> refresh = markup.refresh(capture.header("refresh"));
        if (url != null && refresh.isPresent() && !refresh.get().written().equals(url.written())) {
            return new Analysis.Refresh(refresh.get());
        }
        MainText main = MainText.of(document);
        List<String> lines = Limits.text(main.lines());
        List<List<Sentence>> labels = detector.label(lines);
        Directives directives = Directives.of(capture.headers(), markup.metas);
        PageDraft draft = PageDraft.of(
                        capture,
                        url,
                        format.mediaType,
                        title(document.title()),
                        License.of(document, url, markup, main, capture))
                .withText(lines, labels, target);
        draft.structuredData = StructuredData.of(document);
        List<Link> found = links.of(markup, main, labels, !directives.nofollow());
        Editions editions = new Editions(url);
        found.forEach(link -> editions.addLink(link.url()));
        markup.pointers.stream()
                .filter(pointer -> pointer.hasAttr("hreflang"))
                .forEach(pointer -> markup.resolve(Markup.address(pointer))
                        .ifPresent(edition -> editions.addAlternate(pointer.attr("hreflang"), edition)));
        TranslationSigns signs =
                TranslationSigns.of(document, capture.headers(), editions, draft.language, draft.text.length());
        Layout layout = Layout.of(capture, url, document, markup, main, lines.size());
        Set<Limit> limits = EnumSet.noneOf(Limit.class);
        Limit.MARKUP.note(Limits.markupBytes(capture.body()) < capture.body().length, limits);
        Limit.TEXT.note(!lines.equals(main.lines()), limits);
        Limit.LINKS.note(found.size() == Links.MAX_LINKS, limits);
        Limit.NESTING.note(markup.deepest >= Limits.MAX_DEPTH, limits);
        return parsed(draft, directives, signs, found, markup.feeds(), limits, layout);
    }

    private Analysis pdf(Capture capture, @Nullable WebUrl url) throws IOException {
        PdfText pdf = PdfText.read(capture.body());
        return pdf.lines().isEmpty()
                ? new Analysis.Unreadable("no_text_layer")
                : unmarked(capture, url, Format.PDF, pdf.title(), pdf.lines(), pdf.cut(), pdf.tdmReservations());
    }

    /** A WET file's text has one block a line, and the first is the page's title. */
    private Analysis extracted(Capture capture, @Nullable WebUrl url) {
        List<String> lines = new String(capture.body(), UTF_8)
                .lines()
                .limit(MAX_LINES)
                .map(Line::of)
                .filter(line -> !line.isEmpty())
                .toList();
        return unmarked(capture, url, Format.TEXT, lines.size() > 1 ? lines.get(0) : "", lines, false, List.of());
    }

    private Analysis unmarked(
            Capture capture,
            @Nullable WebUrl url,
            Format format,
            String title,
            List<String> all,
            boolean cutPdf,
            List<String> tdmReservations) {
        List<String> whole = all.stream().map(InlineMarks::withoutTypedMarks).toList();
        List<String> lines = Limits.text(whole);
        Set<Limit> limits = EnumSet.noneOf(Limit.class);
        Limit.TEXT.note(!lines.equals(whole), limits);
        Limit.PDF.note(cutPdf, limits);
        PageDraft draft = PageDraft.of(capture, url, format.mediaType, title(title), License.ofHeaders(capture))
                .withText(lines, detector.label(lines), target);
        TranslationSigns signs =
                TranslationSigns.of(new Document(""), capture.headers(), new Editions(url), draft.language, 0);
        return parsed(
                draft,
                Directives.of(capture.headers(), List.of(), tdmReservations),
                signs,
                List.of(),
                List.of(),
                limits,
                Layout.ofHeaders(capture, url));
    }

    private Analysis parsed(
            PageDraft draft,
            Directives directives,
            TranslationSigns signs,
            List<Link> found,
            List<WebUrl> feeds,
            Set<Limit> limits,
            Layout layout) {
        draft.optOuts = directives.optOuts();
        draft.ownOptOuts = directives.optOuts();
        draft.tdmUnreserved = directives.tdmUnreserved();
        draft.ownTranslationEvidence = signs.convicting();
        draft.translationEvidence = signs.convicting();
        draft.autoTranslated = !signs.convicting().isEmpty();
        Page page = draft.page();
        Fingerprint fingerprint = target == null ? null : Fingerprint.of(page, target);
        return new Analysis.Parsed(page, found, directives.noindex(), signs, feeds, fingerprint, limits, layout);
    }

    private static String title(String title) {
        return Line.of(title, MAX_TITLE_CHARS);
    }
}
