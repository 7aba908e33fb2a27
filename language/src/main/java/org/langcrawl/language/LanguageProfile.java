package org.langcrawl.language;

import com.google.common.base.Preconditions;
import com.google.common.base.Splitter;
import com.ibm.icu.impl.ICUData;
import com.ibm.icu.text.ListFormatter;
import com.ibm.icu.util.ULocale;
import com.ibm.icu.util.UResourceBundle;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.BadInputException;
import org.langcrawl.language.codes.LanguageCodes;
import org.langcrawl.language.codes.LanguageNames;
import org.langcrawl.language.codes.LanguageOverrides;
import org.langcrawl.language.codes.Scripts;
import org.langcrawl.language.codes.SimilarNames;

/**
 * A crawl's target, and the signs of it on the web: a language, perhaps in one script, or any of several. From CLDR and
 * languages.tsv.
 */
public final class LanguageProfile {
    private static final int NAMED_LANGUAGES = 4;

    private final String code;
    private final String script;
    private final LanguageOverrides.Row overrides;

    /** Empty for a single language. With several, the fields above are unused. */
    private final List<LanguageProfile> several;

    // Most commands need only the code, so CLDR is read on first use. A race computes the same value twice.
    private volatile @Nullable Set<String> countries;
    private volatile @Nullable List<String> names;

    private LanguageProfile(String code, String script) {
        this.code = code;
        this.script = script;
        this.overrides = LanguageOverrides.of(code);
        several = List.of();
    }

    private LanguageProfile(List<LanguageProfile> languages) {
        code = "";
        script = "";
        overrides = languages.get(0).overrides;
        several = languages;
    }

    /**
     * The profile of one language, or of several that are separated by commas, each as for {@link #one}.
     *
     * @throws BadInputException if one of them is no language
     */
    public static LanguageProfile of(String lang) {
        List<String> named = Splitter.on(',').trimResults().omitEmptyStrings().splitToList(lang);
        return named.isEmpty() ? one(lang) : anyOf(named.stream().map(LanguageProfile::one));
    }

    private static LanguageProfile anyOf(Stream<LanguageProfile> languages) {
        List<LanguageProfile> distinct = languages.distinct().toList();
        return distinct.size() == 1 ? distinct.get(0) : new LanguageProfile(distinct);
    }

    /**
     * The profile of a language as a user names it.
     *
     * @param lang an ISO 639 code or a name, in any case, with an optional script: {@code mi}, {@code Māori},
     *     {@code urd-Latn}
     * @throws BadInputException if it is none of these
     */
    public static LanguageProfile one(String lang) {
        String text = lang.strip();
        int dash = Math.max(text.lastIndexOf('-'), text.lastIndexOf('_'));
        Optional<String> script = dash > 0 ? LanguageCodes.script(text.substring(dash + 1)) : Optional.empty();
        return script.flatMap(s -> language(text.substring(0, dash)).map(code -> new LanguageProfile(code, s)))
                .or(() -> LanguageCodes.tag(text)
                        .flatMap(tag -> LanguageCodes.language(tag.language())
                                .map(code -> new LanguageProfile(code, tag.script()))))
                .or(() -> language(text).map(code -> new LanguageProfile(code, "")))
                .orElseThrow(() -> new BadInputException("'" + text + "' is not a language. "
                        + SimilarNames.suggestion(text) + "Give an ISO 639 code or a name, such as mi, mri or Maori,"
                        + " with a script if you want only one (urd-Latn). `langcrawl languages` lists them."));
    }

    /** Whether a piece of a URL looks like some language's code: {@code fr}, {@code pt-BR}, {@code haw}, not {@code new}. */
    public static boolean isLanguageTag(String token) {
        return LanguageCodes.isUsedInUrls(token);
    }

    /** Each of its languages, in the order in which they were given. */
    public List<LanguageProfile> languages() {
        return isSeveral() ? several : List.of(this);
    }

    /** The first of its languages that passes a test. */
    public Optional<LanguageProfile> find(Predicate<LanguageProfile> test) {
        return languages().stream().filter(test).findFirst();
    }

    public boolean isSeveral() {
        return !several.isEmpty();
    }

    /** This target with the languages of another after its own. */
    public LanguageProfile with(LanguageProfile more) {
        return anyOf(Stream.concat(languages().stream(), more.languages().stream()));
    }

    /** Whether each language of the other is one of this target's. */
    public boolean hasAll(LanguageProfile other) {
        return languages().containsAll(other.languages());
    }

    /** The languages of this target that the other lacks, if any. */
    public Optional<LanguageProfile> without(LanguageProfile other) {
        return other.hasAll(this)
                ? Optional.empty()
                : Optional.of(anyOf(languages().stream().filter(language -> !other.hasAll(language))));
    }

    /** The same languages, in whatever script. */
    public LanguageProfile inAnyScript() {
        return anyOf(languages().stream().map(language -> new LanguageProfile(language.code, "")));
    }

    /** The ISO 639-3 code of a single language. For a target that may have several, ask each of {@link #languages}. */
    public String code() {
        Preconditions.checkState(!isSeveral(), "%s is several languages", this);
        return code;
    }

    /** The code, with the script if there is one, and with commas between several. {@link #of} reads it back. */
    public String id() {
        if (isSeveral()) {
            return several.stream().map(LanguageProfile::id).collect(Collectors.joining(","));
        }
        return script.isEmpty() ? code : code + "-" + script;
    }

    /** What stands for it in the name of a folder or an index, whatever the order of its languages. */
    public String slug() {
        List<String> ids =
                languages().stream().map(LanguageProfile::id).sorted().toList();
        return ids.size() <= NAMED_LANGUAGES
                ? String.join("-", ids)
                : ids.get(0) + "-and-" + (ids.size() - 1) + "-more";
    }

    /** The English name. That of several fits where one would, as in "pages in Māori or Hawaiian". */
    public String name() {
        return name(ListFormatter.Type.OR);
    }

    /** The English name, or all those of several, as in "Māori and Hawaiian". */
    public String title() {
        return name(ListFormatter.Type.AND);
    }

    private String name(ListFormatter.Type conjunction) {
        if (!isSeveral()) {
            return LanguageNames.english(code);
        } else if (several.size() > NAMED_LANGUAGES) {
            return "the " + several.size() + " languages";
        }
        return ListFormatter.getInstance(ULocale.UK, conjunction, ListFormatter.Width.WIDE)
                .format(several.stream().map(LanguageProfile::name).distinct().toList());
    }

    /** Where it is mostly spoken or is official, as ISO 3166 alpha-2 codes. */
    public Set<String> homeCountries() {
        Set<String> known = countries;
        if (known == null) {
            known = Collections.unmodifiableSet(findCountries());
            countries = known;
        }
        return known;
    }

    /** Whether a top-level domain belongs to a home country or to the language itself. */
    public boolean isHomeDomain(String tld) {
        if (isSeveral()) {
            return several.stream().anyMatch(language -> language.isHomeDomain(tld));
        }
        String domain = tld.toLowerCase(Locale.ROOT);
        return overrides.domains().contains(domain)
                || homeCountries().contains(domain.equals("uk") ? "GB" : domain.toUpperCase(Locale.ROOT));
    }

    /** The value of an Accept-Language header that asks for this language and accepts any. */
    public String acceptLanguage() {
        return languages().stream()
                .flatMap(LanguageProfile::acceptedTags)
                .distinct()
                .collect(Collectors.joining(", ", "", ", *;q=0.1"));
    }

    private Stream<String> acceptedTags() {
        String tag = LanguageCodes.locale(code).getLanguage();
        return script.isEmpty() ? Stream.of(tag) : Stream.of(tag + "-" + script, tag + ";q=0.9");
    }

    /** Whether text with this label is in the target. A macrolanguage includes its members. */
    public boolean matches(String language, String script) {
        if (isSeveral()) {
            for (LanguageProfile one : several) {
                if (one.matches(language, script)) {
                    return true;
                }
            }
            return false;
        }
        return includes(language) && (this.script.isEmpty() || Scripts.covers(this.script, script));
    }

    public boolean matches(Sentence sentence) {
        return matches(sentence.language(), sentence.script());
    }

    /** Whether a BCP 47 tag or a piece of a URL is this language's code: {@code mi}, {@code mi_nz}, {@code mao}. */
    public boolean matchesTag(String tag) {
        LanguageCodes.Tag parts = LanguageCodes.tag(tag).orElse(null);
        return parts != null
                && (parts.script().isEmpty() ? includes(parts.language()) : matches(parts.language(), parts.script()));
    }

    /** Whether the text holds the language's own or English name as a word. */
    public boolean isNamedIn(String text) {
        List<String> known = names;
        if (known == null) {
            known = languages().stream()
                    .flatMap(language -> LanguageNames.all(language.code).stream())
                    .map(LanguageNames::words)
                    .toList();
            names = known;
        }
        String words = LanguageNames.words(text);
        for (String name : known) {
            if (words.contains(name)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LanguageProfile profile
                && code.equals(profile.code)
                && script.equals(profile.script)
                && several.size() == profile.several.size()
                && several.containsAll(profile.several);
    }

    @Override
    public int hashCode() {
        return isSeveral() ? Set.copyOf(several).hashCode() : 31 * code.hashCode() + script.hashCode();
    }

    @Override
    public String toString() {
        return id();
    }

    /** The ISO 15924 code, or empty for every script. */
    public String script() {
        return script;
    }

    boolean includes(String language) {
        if (isSeveral()) {
            return several.stream().anyMatch(one -> one.includes(language));
        }
        return code.equals(language)
                || overrides.standard().contains(language)
                || overrides.members().contains(language);
    }

    private static Optional<String> language(String text) {
        return LanguageCodes.language(text.toLowerCase(Locale.ROOT)).or(() -> LanguageNames.find(text));
    }

    private Set<String> findCountries() {
        if (isSeveral()) {
            return several.stream()
                    .flatMap(language -> language.homeCountries().stream())
                    .collect(Collectors.toCollection(TreeSet::new));
        }
        ULocale locale = LanguageCodes.locale(code);
        Set<String> found = new TreeSet<>(overrides.countries());
        String likely = ULocale.addLikelySubtags(locale).getCountry();
        if (likely.length() == 2) {
            found.add(likely);
        }
        // ICU ships CLDR's table of territories and their languages, but has no method that reads it.
        UResourceBundle territories = UResourceBundle.getBundleInstance(ICUData.ICU_BASE_NAME, "supplementalData")
                .get("territoryInfo");
        for (int i = 0; i < territories.getSize(); i++) {
            UResourceBundle territory = territories.get(i);
            for (int j = 0; j < territory.getSize(); j++) {
                UResourceBundle language = territory.get(j);
                if ((language.getKey() + "_").startsWith(locale.getLanguage() + "_")
                        && language.containsKey("officialStatus")) {
                    found.add(territory.getKey());
                }
            }
        }
        return found;
    }
}
