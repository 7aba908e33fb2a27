package org.langcrawl.parse.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.google.common.base.Utf8;
import com.google.common.hash.Hashing;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.Cause;
import org.langcrawl.language.Detector;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.language.LanguageShare;
import org.langcrawl.language.Sentence;
import org.langcrawl.parse.rights.RobotsDirectives;
import org.langcrawl.parse.structured.StructuredData;
import org.langcrawl.parse.translation.TranslationVerdict;
import org.langcrawl.url.WebUrl;

/**
 * The record of one page, as it is stored and exported. docs/analysis.md describes the fields.
 *
 * @param goneAt when its address stopped giving this text
 * @param ownOptOuts those that the page itself declares, whatever its site's files say
 * @param tdmUnreserved whether it declares {@code tdm-reservation: 0}, which overrules its site's file
 * @param withheld the wishes of its author, and of the user, that keep it out of the corpus until they are lifted
 * @param leftOut why it is not in the corpus
 * @param newSentences how many target sentences are credited to it, with their {@code newWords} and {@code newBytes}
 * @param repeatedSentences the places in {@code sentences} of those that are credited to another page
 * @param unusedSentences the places of those that are only pieces of teasers or of a listing's frame
 * @param boilerplate lines with target text that were dropped from it because its site repeats them
 * @param textBytes the UTF-8 bytes of its sentences
 * @param targetBytes those of them in the target language
 * @param ownTranslationEvidence what convicts the page itself, whatever is later decided about its site
 * @param metadata what the user's filters added
 * @param changedAt when a visit last found another text than the visit before, numbers aside
 * @param returnedAt when it last came back after having gone
 * @param leftTargetAt when its address began to give a page in another language, in place of one in the target
 * @param comments readers' comments and a forum's posts, one block a line. Their sentences follow those of {@code text}
 * @param rendered whether its text is what its scripts made in a browser
 * @param renderFailure the cause, if a browser was asked for its text and got none
 * @param notLoaded the first scripts and data that the browser was not given, each as a cause and an address
 * @param licenseSource who gave it its {@code license}, if it has one
 * @param alternates its counterparts in other languages
 */
public record Page(
        String url,
        String site,
        Instant fetchedAt,
        String title,
        int status,
        String contentType,
        int bytes,
        String source,
        @Nullable String license,
        List<String> optOuts,
        String text,
        String language,
        List<LanguageShare> languages,
        List<Sentence> sentences,
        int textBytes,
        int targetBytes,
        double targetShare,
        boolean inTarget,
        boolean containsTarget,
        @Nullable String targetRank,
        Map<String, Double> scripts,
        @JsonSerialize(using = VerdictSerializer.class) boolean autoTranslated,
        List<String> translationEvidence,
        List<String> ownTranslationEvidence,
        @Nullable String siteCountry,
        boolean siteAutoTranslated,
        @Nullable String duplicateOf,
        List<String> markup,
        List<StructuredData> structuredData,
        Instant firstSeenAt,
        @Nullable Instant goneAt,
        List<String> ownOptOuts,
        List<Exclusion> withheld,
        boolean inCorpus,
        @Nullable Exclusion leftOut,
        List<Exclusion> qualityFlags,
        int newSentences,
        int newWords,
        int newBytes,
        List<Integer> repeatedSentences,
        List<Integer> unusedSentences,
        List<String> boilerplate,
        boolean tdmUnreserved,
        Map<String, List<String>> metadata,
        @Nullable Instant changedAt,
        @Nullable Instant returnedAt,
        @Nullable Instant leftTargetAt,
        String comments,
        boolean rendered,
        @Nullable String renderFailure,
        List<String> notLoaded,
        @Nullable LicenseSource licenseSource,
        @Nullable String author,
        @Nullable Instant publishedAt,
        List<Alternate> alternates) {
    /** The {@link #source} of a page that did not come from an archive. */
    public static final String CRAWLED = "crawl";

    private static final double TARGET_EDITION_SHARE = 0.25;
    private static final int ID_DIGITS = 32;

    /** A row of format 1 lacks these fields. */
    public Page {
        firstSeenAt = requireNonNullElse(firstSeenAt, fetchedAt);
        ownOptOuts = requireNonNullElse(ownOptOuts, optOuts);
        withheld = requireNonNullElse(withheld, List.of());
        qualityFlags = requireNonNullElse(qualityFlags, List.of());
        repeatedSentences = requireNonNullElse(repeatedSentences, List.of());
        unusedSentences = requireNonNullElse(unusedSentences, List.of());
        boilerplate = requireNonNullElse(boilerplate, List.of());
        notLoaded = requireNonNullElse(notLoaded, List.of());
        alternates = requireNonNullElse(alternates, List.of());
        metadata = requireNonNullElse(metadata, Map.of());
        comments = requireNonNullElse(comments, "");
        licenseSource = license == null ? null : requireNonNullElse(licenseSource, LicenseSource.PAGE);
    }

    /** The same in every crawl, store and export, and for the http, https and {@code www.} spellings of its URL. */
    @JsonProperty
    public String id() {
        return Hashing.sha256()
                .hashString(WebUrl.parse(url).map(WebUrl::key).orElse(url), UTF_8)
                .toString()
                .substring(0, ID_DIGITS);
    }

    /** The page as its site now stands. Any later verdict replaces this one. */
    public Page withSite(@Nullable String country, TranslationVerdict siteVerdict) {
        PageBuilder draft = new PageBuilder(this);
        draft.siteCountry = country;
        draft.siteAutoTranslated = siteVerdict.autoTranslated();
        boolean condemned = siteVerdict.autoTranslated() && belongsToTargetEdition();
        draft.translationEvidence =
                condemned ? union(ownTranslationEvidence, siteVerdict.evidence()) : ownTranslationEvidence;
        draft.autoTranslated =
                condemned || (!ownTranslationEvidence.isEmpty() && !siteVerdict.equals(TranslationVerdict.RULED_HUMAN));
        return draft.page();
    }

    /** The page with its site's licence, unless it declares one itself. */
    public Page withSiteLicense(@Nullable String ofSite, LicenseSource from) {
        if (licenseSource == LicenseSource.PAGE
                || licenseSource == LicenseSource.HOME_PAGE
                || (license == null && ofSite == null)) {
            return this;
        }
        PageBuilder draft = new PageBuilder(this);
        draft.license = ofSite;
        draft.licenseSource = from;
        return draft.page();
    }

    public Page withMetadata(Map<String, List<String>> added) {
        PageBuilder draft = new PageBuilder(this);
        draft.metadata = added;
        return draft.page();
    }

    /** For a store that keeps the sentences apart. Nothing that follows from them is worked out again. */
    public Page withSentences(List<Sentence> others) {
        PageBuilder draft = new PageBuilder(this);
        draft.sentences = others;
        return draft.page(inCorpus, leftOut);
    }

    public Page withDuplicateOf(@Nullable String keptUrl) {
        PageBuilder draft = new PageBuilder(this);
        draft.duplicateOf = keptUrl;
        return draft.page();
    }

    /** The page with these opt-outs of its own, and these of its site's. */
    public Page withOptOuts(List<String> own, List<String> ofSite) {
        PageBuilder draft = new PageBuilder(this);
        draft.ownOptOuts = own;
        draft.optOuts = union(
                own,
                ofSite.isEmpty()
                        ? ofSite
                        : ofSite.stream()
                                .filter(optOut -> !tdmUnreserved || !optOut.equals(RobotsDirectives.TDM))
                                .toList());
        return draft.page();
    }

    public Page withheld(Exclusion reason, boolean holds) {
        if (withheld.contains(reason) == holds) {
            return this;
        }
        PageBuilder draft = new PageBuilder(this);
        draft.withheld = Arrays.stream(Exclusion.values())
                .filter(other -> other == reason ? holds : withheld.contains(other))
                .toList();
        return draft.page();
    }

    public Page withLifetime(Instant firstSeen, @Nullable Instant gone) {
        PageBuilder draft = new PageBuilder(this);
        draft.firstSeenAt = firstSeen;
        draft.goneAt = gone;
        return draft.page();
    }

    public Page withHistory(@Nullable Instant changed, @Nullable Instant returned, @Nullable Instant leftTarget) {
        PageBuilder draft = new PageBuilder(this);
        draft.changedAt = changed;
        draft.returnedAt = returned;
        draft.leftTargetAt = leftTarget;
        return draft.page();
    }

    /** The page once its address has been seen to give this text. */
    public Page liveAt(Instant at) {
        return goneAt == null
                ? this
                : withLifetime(firstSeenAt, null).withHistory(changedAt, at, inTarget ? null : leftTargetAt);
    }

    /** The page once a browser has opened it, with success unless there is a {@code failure}. */
    public Page withRendering(@Nullable Cause failure, List<String> missing) {
        PageBuilder draft = new PageBuilder(this);
        draft.rendered = failure == null;
        draft.renderFailure = failure == null ? null : failure.code();
        draft.notLoaded = missing;
        return draft.page();
    }

    public Page withAlternate(Alternate found) {
        PageBuilder draft = new PageBuilder(this);
        draft.alternates = Stream.concat(alternates.stream(), Stream.of(found)).toList();
        return draft.page(inCorpus, leftOut);
    }

    public boolean needsScripts() {
        return qualityFlags.contains(Exclusion.NEEDS_SCRIPTS);
    }

    public Page withQualityFlags(Collection<Exclusion> flags) {
        PageBuilder draft = new PageBuilder(this);
        draft.qualityFlags = flags.stream().sorted().distinct().toList();
        return draft.page();
    }

    /** The page as the sentence index has judged it. Each argument has places in {@link #sentences}. */
    public Page withCredit(List<Integer> credited, List<Integer> repeated, List<Integer> unused) {
        PageBuilder draft = new PageBuilder(this);
        List<String> texts =
                credited.stream().map(place -> sentences.get(place).text()).toList();
        draft.newSentences = texts.size();
        draft.newWords = WordCount.of(texts);
        draft.newBytes = texts.stream().mapToInt(Utf8::encodedLength).sum();
        draft.repeatedSentences = repeated;
        draft.unusedSentences = unused;
        return draft.page();
    }

    /** Whether {@code export sentences} draws on it. */
    public boolean givesSentences() {
        return givesSentences(comments.isEmpty() ? Sentence.Part.MAIN : Sentence.Part.COMMENT);
    }

    /**
     * Whether {@code export sentences} draws on this part of it. A gone copy may have the last of a sentence that was
     * since edited, and any copy may have comments of its own.
     */
    public boolean givesSentences(Sentence.Part part) {
        return mayBeUsed()
                && (duplicateOf == null || goneAt != null || part == Sentence.Part.COMMENT)
                && qualityFlags.stream().allMatch(Exclusion.LISTING::equals);
    }

    /** Whether {@code export parallel} draws on it, for either side. */
    public boolean mayGivePairs() {
        return mayBeUsed() && !siteAutoTranslated && qualityFlags.stream().allMatch(Exclusion.LISTING::equals);
    }

    /** Whether a person wrote it, and neither its author nor the user objects to its use. */
    public boolean mayBeUsed() {
        return withheld.isEmpty() && !autoTranslated && optOuts.isEmpty();
    }

    /** Detects again from the stored text. Follow it with {@link #withSite}, whose effect depends on the language. */
    public Page relabelled(Detector detector, LanguageProfile target) {
        return lacksText()
                ? this
                : new PageBuilder(this)
                        .withText(blocks(), lines(comments), detector.label(allBlocks(), target), target)
                        .withFitJudged(detector, target)
                        .page();
    }

    /** The page without these lines of its text, and with its languages counted again. */
    public Page without(Set<String> dropped, @Nullable LanguageProfile target) {
        if (dropped.isEmpty()) {
            return this;
        }
        List<String> blocks = blocks();
        List<List<Sentence>> all = comments.isEmpty() ? sentencesOf(blocks) : sentencesByBlock();
        List<String> kept = new ArrayList<>();
        List<List<Sentence>> labels = new ArrayList<>();
        for (int at = 0; at < blocks.size(); at++) {
            if (!dropped.contains(blocks.get(at))) {
                kept.add(blocks.get(at));
                labels.add(all.get(at));
            }
        }
        labels.addAll(all.subList(blocks.size(), all.size()));
        return kept.size() == blocks.size()
                ? this
                : new PageBuilder(this)
                        .withText(kept, lines(comments), labels, target)
                        .page();
    }

    /** The page with these lines added to its {@link #boilerplate}. */
    public Page withBoilerplate(List<String> lines) {
        if (lines.isEmpty()) {
            return this;
        }
        PageBuilder draft = new PageBuilder(this);
        draft.boilerplate = union(boilerplate, lines);
        return draft.page();
    }

    public Page withoutBoilerplate() {
        PageBuilder draft = new PageBuilder(this);
        draft.boilerplate = List.of();
        return draft.page();
    }

    /** The sentences of each of {@link #allBlocks}. */
    public List<List<Sentence>> sentencesByBlock() {
        return sentencesOf(allBlocks());
    }

    private List<List<Sentence>> sentencesOf(List<String> blocks) {
        List<List<Sentence>> labels = new ArrayList<>();
        int next = 0;
        for (String block : blocks) {
            int first = next;
            // Sentences follow each other through the text, with only white space between them.
            for (int at = 0; next < sentences.size(); next++) {
                String sentence = sentences.get(next).text();
                int found = block.indexOf(sentence, at);
                if (found < 0) {
                    break;
                }
                at = found + sentence.length();
            }
            labels.add(sentences.subList(first, next));
        }
        return labels;
    }

    /** The page as {@code --lean} keeps one that has nothing in the target. */
    public Page lean() {
        return new PageBuilder(this).lean().page();
    }

    /** Whether its text was not kept. */
    public boolean lacksText() {
        return text.isEmpty() && comments.isEmpty() && textBytes > 0;
    }

    /** Whether it is a WET file's text, which has no status, markup or links. */
    public boolean textOnly() {
        return status == 0;
    }

    /** The lines of {@link #text}. */
    public List<String> blocks() {
        return lines(text);
    }

    /** The lines of {@link #text}, and then those of {@link #comments}. */
    public List<String> allBlocks() {
        return lines(allText());
    }

    /** The text, with the comments under it. */
    public String allText() {
        return allText(text, comments);
    }

    public static String allText(String text, String comments) {
        return comments.isEmpty() ? text : text.isEmpty() ? comments : text + "\n" + comments;
    }

    /** The sentences that say what page it is: those of its main text, or all of a thread's. */
    public List<Sentence> principalSentences() {
        return PageBuilder.principal(text, comments, sentences);
    }

    private static List<String> lines(String text) {
        List<String> lines = new ArrayList<>();
        for (int start = 0, end; start < text.length(); start = end + 1) {
            end = text.indexOf('\n', start);
            end = end < 0 ? text.length() : end;
            lines.add(text.substring(start, end));
        }
        return lines;
    }

    /** Whether a verdict on the site's target-language pages is about this one. A stray sentence does not make it so. */
    public boolean belongsToTargetEdition() {
        return inTarget || targetShare >= TARGET_EDITION_SHARE;
    }

    private static List<String> union(List<String> some, List<String> more) {
        return more.isEmpty() && some.size() < 2
                ? some
                : Stream.concat(some.stream(), more.stream()).distinct().toList();
    }
}
