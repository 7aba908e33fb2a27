package org.langcrawl.report.export;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.parse.page.Page;
import org.langcrawl.parse.page.TargetText;
import org.langcrawl.report.parallel.Pair;
import org.langcrawl.report.translation.TranslationScore;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;
import org.langcrawl.store.records.CorpusSentence;
import org.langcrawl.store.records.Site;

/** What can be exported. */
public enum ExportKind {
    PAGES(Page.class),
    SITES(Site.class),
    CORPUS(Page.class),
    SENTENCES(CorpusSentence.class),
    /** A folder with both of the above, which a {@code DatasetJob} writes. */
    DATASET(Page.class),
    SEEDS(FoundSeed.class),
    PARALLEL(Pair.class);

    private final Class<? extends Record> type;

    ExportKind(Class<? extends Record> type) {
        this.type = type;
    }

    /** The fields of its exported records. */
    Map<String, JavaType> fields() {
        Map<String, JavaType> fields = RecordFields.of(type);
        if (this == SITES) {
            fields.putAll(RecordFields.of(TranslationScore.class));
        }
        return fields;
    }

    /** Whether the first release wrote records of text with just these fields. */
    public static boolean isOfFormat1(List<String> fields) {
        return fields.equals(PAGES.fieldsBefore("first_seen_at")) || fields.equals(SENTENCES.fieldsBefore("gone_at"));
    }

    private List<String> fieldsBefore(String added) {
        return RecordFields.of(type).keySet().stream()
                .takeWhile(field -> !field.equals(added))
                .toList();
    }

    public boolean hasText() {
        return this != SITES && this != SEEDS;
    }

    String plainText(JsonNode record) {
        return switch (this) {
            case PAGES, CORPUS -> allText(record) + "\n\n";
            case SENTENCES -> record.get("text").asText() + "\n";
            case PARALLEL ->
                record.get("text").asText() + "\n" + record.get("other_text").asText() + "\n\n";
            case SEEDS -> record.get("url").asText() + "\n";
            case SITES -> record.get("site").asText() + "\n";
            case DATASET -> throw notRecords();
        };
    }

    /** A record's text, with any comments under it. */
    static String allText(JsonNode record) {
        return Page.allText(record.get("text").asText(), record.path("comments").asText());
    }

    List<String> auditColumns() {
        return switch (this) {
            case PAGES, CORPUS -> List.of("url", "site", "title", "text");
            case SENTENCES -> List.of("url", "text");
            case PARALLEL -> List.of("url", "text", "other_text", "score");
            case SEEDS -> List.of("url", "host", "category", "target_share");
            case SITES -> List.of("site", "domain", "pages", "target_share");
            case DATASET -> throw notRecords();
        };
    }

    /** Sentences that are the same once {@code masked} count as one. */
    public void records(
            Store store,
            LanguageProfile target,
            ExportFilter filter,
            UnaryOperator<String> masked,
            Consumer<Record> out) {
        Consumer<Page> pages = only(page -> filter.minWords() == 0 || filter.isLongEnough(page.allText()), out);
        switch (this) {
            case PAGES -> store.scan(Tables.PAGES, ExportKind.<Page>only(page -> filter.keeps(page, target), pages));
            case PARALLEL -> Pairing.DEFAULT.records(store, target, filter, masked, out);
            case SEEDS -> FoundSeed.all(store, filter, out);
            case SITES -> store.scan(Tables.SITES, ExportKind.<Site>only(filter.sites(store), out));
            case CORPUS ->
                store.scan(
                        Tables.PAGES,
                        ExportKind.<Page>only(
                                page -> page.inCorpus() && filter.keeps(page, target),
                                page -> pages.accept((filter.wholePages() ? page : TargetText.of(page, target))
                                        .withoutBoilerplate())));
            case SENTENCES ->
                new CorpusSentences(target, filter, masked, (sentence, page) -> out.accept(sentence)).from(store);
            case DATASET -> throw notRecords();
        }
    }

    private static IllegalStateException notRecords() {
        return new IllegalStateException("A dataset is not one kind of record");
    }

    private static <T> Consumer<T> only(Predicate<T> wanted, Consumer<? super T> out) {
        return record -> {
            if (wanted.test(record)) {
                out.accept(record);
            }
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
