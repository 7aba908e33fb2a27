package org.langcrawl.parse.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.langcrawl.language.Detection;
import org.langcrawl.language.Detector;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.language.LanguageShare;
import org.langcrawl.language.Sentence;
import org.langcrawl.language.codes.Scripts;
import org.langcrawl.parse.Capture;
import org.langcrawl.parse.structured.StructuredData;
import org.langcrawl.parse.text.LineBuilder;
import org.langcrawl.url.WebUrl;

/** A {@link Page} whose fields can be set. */
public final class PageBuilder {
    private static final List<String> RANKS = List.of("first", "second", "third");

    private static final int TITLE_CHARS = 100;

    // A thread has only a heading and a few labels above its posts.
    private static final int THREAD_HEADER_CHARS = 300;
    private static final int THREAD_LABEL_CHARS = 60;

    private final Page base;
    String title;
    Instant firstSeenAt;

    @Nullable
    Instant goneAt;

    public List<String> optOuts;
    public List<String> ownOptOuts;
    List<Exclusion> withheld;
    public String text;
    String comments;
    public String language;
    List<LanguageShare> languages;
    List<Sentence> sentences;
    int textBytes;
    int targetBytes;
    double targetShare;
    boolean inTarget;
    boolean containsTarget;

    @Nullable
    String targetRank;

    Map<String, Double> scripts;
    public boolean autoTranslated;
    public List<String> translationEvidence;
    public List<String> ownTranslationEvidence;

    @Nullable
    String siteCountry;

    boolean siteAutoTranslated;

    @Nullable
    String duplicateOf;

    public List<StructuredData> structuredData;
    public List<Exclusion> qualityFlags;
    int newSentences;
    int newWords;
    int newBytes;
    List<Integer> repeatedSentences;
    List<Integer> unusedSentences;
    List<String> boilerplate;
    public boolean tdmUnreserved;
    Map<String, List<String>> metadata;

    @Nullable
    Instant changedAt;

    @Nullable
    Instant returnedAt;

    @Nullable
    Instant leftTargetAt;

    boolean rendered;

    @Nullable
    String renderFailure;

    List<String> notLoaded;
    public List<Alternate> alternates;

    @Nullable
    String license;

    public @Nullable LicenseSource licenseSource;
    public @Nullable String author;
    public @Nullable Instant publishedAt;

    public PageBuilder(Page page) {
        base = page;
        title = page.title();
        firstSeenAt = page.firstSeenAt();
        goneAt = page.goneAt();
        optOuts = page.optOuts();
        ownOptOuts = page.ownOptOuts();
        withheld = page.withheld();
        text = page.text();
        comments = page.comments();
        language = page.language();
        languages = page.languages();
        sentences = page.sentences();
        textBytes = page.textBytes();
        targetBytes = page.targetBytes();
        targetShare = page.targetShare();
        inTarget = page.inTarget();
        containsTarget = page.containsTarget();
        targetRank = page.targetRank();
        scripts = page.scripts();
        autoTranslated = page.autoTranslated();
        translationEvidence = page.translationEvidence();
        ownTranslationEvidence = page.ownTranslationEvidence();
        siteCountry = page.siteCountry();
        siteAutoTranslated = page.siteAutoTranslated();
        duplicateOf = page.duplicateOf();
        structuredData = page.structuredData();
        qualityFlags = page.qualityFlags();
        newSentences = page.newSentences();
        newWords = page.newWords();
        newBytes = page.newBytes();
        repeatedSentences = page.repeatedSentences();
        unusedSentences = page.unusedSentences();
        boilerplate = page.boilerplate();
        tdmUnreserved = page.tdmUnreserved();
        metadata = page.metadata();
        changedAt = page.changedAt();
        returnedAt = page.returnedAt();
        leftTargetAt = page.leftTargetAt();
        rendered = page.rendered();
        renderFailure = page.renderFailure();
        notLoaded = page.notLoaded();
        license = page.license();
        licenseSource = page.licenseSource();
        author = page.author();
        publishedAt = page.publishedAt();
        alternates = page.alternates();
    }

    /** A page that has no text yet. */
    public static PageBuilder of(
            Capture capture, @Nullable WebUrl url, String mediaType, String title, @Nullable String license) {
        return new PageBuilder(new Page(
                url == null ? capture.url() : url.toString(),
                url == null ? "" : url.site(),
                capture.fetchedAt(),
                title,
                capture.status(),
                mediaType,
                capture.body().length,
                capture.source(),
                license,
                List.of(),
                "",
                Detection.UNDETERMINED,
                List.of(),
                List.of(),
                0,
                0,
                0,
                false,
                false,
                null,
                Map.of(),
                false,
                List.of(),
                List.of(),
                null,
                false,
                null,
                List.of(),
                List.of(),
                capture.fetchedAt(),
                null,
                List.of(),
                List.of(),
                false,
                null,
                List.of(),
                0,
                0,
                0,
                List.of(),
                List.of(),
                List.of(),
                false,
                Map.of(),
                null,
                null,
                null,
                "",
                false,
                null,
                List.of(),
                null,
                null,
                null,
                List.of()));
    }

    /** Sets a text without comments. */
    public PageBuilder withText(List<String> blocks, List<List<Sentence>> labels, @Nullable LanguageProfile target) {
        return withText(blocks, List.of(), labels, target);
    }

    /** Sets the text and all that follows from it. {@code labels} has the sentences of each block, and then of each comment. */
    public PageBuilder withText(
            List<String> blocks,
            List<String> commentBlocks,
            List<List<Sentence>> labels,
            @Nullable LanguageProfile target) {
        text = String.join("\n", blocks);
        comments = String.join("\n", commentBlocks);
        repeatedSentences = List.of();
        unusedSentences = List.of();
        scripts = Scripts.shares(Page.allText(text, comments));
        List<Sentence> all = new ArrayList<>();
        int own = labels.size() - commentBlocks.size();
        labels.subList(0, own).forEach(all::addAll);
        labels.subList(own, labels.size())
                .forEach(line -> line.forEach(sentence -> all.add(sentence.in(Sentence.Part.COMMENT))));
        sentences = Collections.unmodifiableList(all);
        return judgedFor(target);
    }

    /** Works out what follows from the sentences and the target. */
    PageBuilder judgedFor(@Nullable LanguageProfile target) {
        List<LanguageShare> shares = LanguageShare.of(sentences);
        textBytes = bytes(shares);

        List<Sentence> wanted = new ArrayList<>(sentences);
        wanted.removeIf(sentence -> target == null || !target.matches(sentence));
        List<LanguageShare> wantedShares = wanted.size() == sentences.size() ? shares : LanguageShare.of(wanted);
        targetBytes = bytes(wantedShares);
        targetShare = targetBytes / (double) Math.max(1, textBytes);
        containsTarget = !wanted.isEmpty();

        List<Sentence> principal = principal(text, comments, sentences);
        if (principal.size() == sentences.size()) {
            rank(shares, wantedShares);
        } else {
            rank(
                    LanguageShare.of(principal),
                    LanguageShare.of(wanted.stream()
                            .filter(sentence -> sentence.part() == Sentence.Part.MAIN)
                            .toList()));
        }
        return this;
    }

    /** Sets or clears {@link Exclusion#POOR_FIT}, by the sentences that {@link #withText} has set. */
    public PageBuilder withFitJudged(Detector detector, @Nullable LanguageProfile target) {
        boolean poor =
                target != null && containsTarget && detector.fitsPoorly(principal(text, comments, sentences), target);
        if (poor != qualityFlags.contains(Exclusion.POOR_FIT)) {
            Set<Exclusion> flags = EnumSet.of(Exclusion.POOR_FIT);
            flags.addAll(qualityFlags);
            flags.removeIf(flag -> flag == Exclusion.POOR_FIT && !poor);
            qualityFlags = List.copyOf(flags);
        }
        return this;
    }

    /** An article is in its author's language, however much its readers write in another. */
    static List<Sentence> principal(String text, String comments, List<Sentence> sentences) {
        if (comments.isEmpty()) {
            return sentences;
        }
        List<Sentence> main = sentences.stream()
                .filter(sentence -> sentence.part() == Sentence.Part.MAIN)
                .toList();
        boolean thread = text.length() <= THREAD_HEADER_CHARS
                && main.stream()
                        .map(Sentence::text)
                        .noneMatch(line -> line.length() > THREAD_LABEL_CHARS && LineBuilder.endsSentence(line));
        return thread ? sentences : main;
    }

    private void rank(List<LanguageShare> shares, List<LanguageShare> wantedShares) {
        languages = List.copyOf(shares.subList(0, Math.min(RANKS.size(), shares.size())));
        language = shares.isEmpty() ? Detection.UNDETERMINED : shares.get(0).language();
        // A target may be several of the languages, or one script of one, so its place is found by bytes.
        Map<String, Integer> wantedBytes = new HashMap<>();
        wantedShares.forEach(share -> wantedBytes.put(share.language(), share.bytes()));
        int bytes = bytes(wantedShares);
        int ahead = 0;
        boolean only = true;
        for (LanguageShare share : shares) {
            int other = share.bytes() - wantedBytes.getOrDefault(share.language(), 0);
            ahead += other > bytes || (other == bytes && share.language().equals(language)) ? 1 : 0;
            only &= other == 0 || share.language().equals(Detection.UNDETERMINED);
        }
        inTarget = !wantedShares.isEmpty() && ahead == 0;
        targetRank = inTarget && only ? "only" : containsTarget && ahead < RANKS.size() ? RANKS.get(ahead) : null;
    }

    private static int bytes(List<LanguageShare> shares) {
        int bytes = 0;
        for (LanguageShare share : shares) {
            bytes += share.bytes();
        }
        return bytes;
    }

    /** Sets a text that is known to have none of the target. */
    public PageBuilder withUnlabelledText(List<String> blocks, String mainLanguage) {
        text = String.join("\n", blocks);
        language = mainLanguage;
        textBytes = text.getBytes(UTF_8).length - Math.max(0, blocks.size() - 1);
        return this;
    }

    /** Drops all that a lean crawl does not keep. */
    PageBuilder lean() {
        alternates = List.of();
        title = "";
        author = null;
        text = "";
        comments = "";
        sentences = List.of();
        languages = List.of();
        scripts = Map.of();
        structuredData = List.of();
        boilerplate = List.of();
        return this;
    }

    private boolean addsOnlyATitle() {
        if (repeatedSentences.isEmpty() && unusedSentences.isEmpty()) {
            return false;
        }
        String first = sentences.get(0).text();
        boolean ownTitle =
                !repeatedSentences.contains(0) && first.length() <= TITLE_CHARS && !LineBuilder.endsSentence(first);
        return newSentences == 0 || (ownTitle && newBytes == Utf8.encodedLength(first));
    }

    private @Nullable Exclusion exclusion() {
        Set<Exclusion> reasons = EnumSet.noneOf(Exclusion.class);
        reasons.addAll(withheld);
        reasons.addAll(qualityFlags);
        if (addsOnlyATitle()) {
            reasons.add(Exclusion.NO_NEW_SENTENCES);
        }
        if (!inTarget) {
            reasons.add(Exclusion.OTHER_LANGUAGE);
        }
        if (autoTranslated) {
            reasons.add(Exclusion.MACHINE_TRANSLATED);
        }
        if (!optOuts.isEmpty()) {
            reasons.add(Exclusion.OPTED_OUT);
        }
        if (duplicateOf != null) {
            reasons.add(Exclusion.DUPLICATE);
        }
        return Iterables.getFirst(reasons, null);
    }

    public boolean containsTarget() {
        return containsTarget;
    }

    public boolean inTarget() {
        return inTarget;
    }

    public Page page() {
        Exclusion leftOut = exclusion();
        return page(leftOut == null, leftOut);
    }

    Page page(boolean inCorpus, @Nullable Exclusion leftOut) {
        return new Page(
                base.url(),
                base.site(),
                base.fetchedAt(),
                title,
                base.status(),
                base.contentType(),
                base.bytes(),
                base.source(),
                license,
                optOuts,
                text,
                language,
                languages,
                sentences,
                textBytes,
                targetBytes,
                targetShare,
                inTarget,
                containsTarget,
                targetRank,
                scripts,
                autoTranslated,
                translationEvidence,
                ownTranslationEvidence,
                siteCountry,
                siteAutoTranslated,
                duplicateOf,
                List.copyOf(Lists.transform(structuredData, StructuredData::format)),
                structuredData,
                firstSeenAt,
                goneAt,
                ownOptOuts,
                withheld,
                inCorpus,
                leftOut,
                qualityFlags,
                newSentences,
                newWords,
                newBytes,
                repeatedSentences,
                unusedSentences,
                boilerplate,
                tdmUnreserved,
                metadata,
                changedAt,
                returnedAt,
                leftTargetAt,
                comments,
                rendered,
                renderFailure,
                notLoaded,
                licenseSource,
                author,
                publishedAt,
                alternates);
    }
}
