package org.langcrawl.language.codes;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.ibm.icu.impl.ICUData;
import com.ibm.icu.text.Normalizer2;
import com.ibm.icu.util.ULocale;
import com.ibm.icu.util.UResourceBundle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** What languages are called, in English and by their speakers. */
public final class LanguageNames {
    private static final Map<String, String> ISO_NAMES = LanguageOverrides.cells("/language-names.tsv").stream()
            .collect(ImmutableMap.toImmutableMap(cells -> cells[0], cells -> cells[1].strip()));

    private LanguageNames() {}

    /** The English name, or the code for a language that has none. */
    public static String english(String code) {
        return englishNames(code).stream().findFirst().orElse(code);
    }

    public static List<String> all(String code) {
        List<String> names = englishNames(code);
        ULocale locale = LanguageCodes.locale(code);
        // For a language without data of its own, ICU answers in the default locale's language.
        if (Arrays.asList(ULocale.getAvailableLocales()).contains(locale)) {
            names.add(locale.getDisplayLanguage(locale));
        }
        return names;
    }

    /** The code of the language with this name. English names come first, and are quicker to load. */
    public static Optional<String> find(String name) {
        String wanted = words(name);
        return find(wanted, LanguageNames::englishNames).or(() -> find(wanted, LanguageNames::all));
    }

    /** The text's words between single spaces, without case, diacritics or the glottal stop's many spellings. */
    public static String words(String text) {
        char[] plain = text.toCharArray();
        int bits = 0;
        for (int at = 0; at < plain.length; at++) {
            bits |= plain[at];
            plain[at] = Ascii.toLowerCase(plain[at]);
        }
        if (bits >= 0x80) {
            plain = Normalizer2.getNFDInstance()
                    .normalize(Normalizer2.getNFKCCasefoldInstance().normalize(text))
                    .toCharArray();
        }
        char[] words = new char[plain.length + 2];
        words[0] = ' ';
        int size = 1;
        for (int at = 0, c; at < plain.length; at += Character.charCount(c)) {
            c = Character.codePointAt(plain, at);
            if (c >= 'a' && c <= 'z') {
                words[size++] = (char) c;
                continue;
            }
            if (c >= 0x80 && (Character.getType(c) == Character.NON_SPACING_MARK || c == 'ʻ' || c == 'ʼ')) {
                continue;
            }
            if (c >= 0x80 && Character.isAlphabetic(c)) {
                size += Character.toChars(c == 'ي' || c == 'ى' ? 'ی' : c == 'ك' ? 'ک' : c, words, size);
            } else if (words[size - 1] != ' ') {
                words[size++] = ' ';
            }
        }
        words[size] = ' ';
        return new String(words, 0, words[size - 1] == ' ' ? size : size + 1);
    }

    private static Optional<String> find(String wanted, Function<String, List<String>> names) {
        return codes().stream()
                .filter(code ->
                        names.apply(code).stream().map(LanguageNames::words).anyMatch(wanted::equals))
                .findFirst();
    }

    /** Every language that has a name. Of two with one name, the better known comes first. */
    static List<String> codes() {
        return Stream.of(
                        LanguageOverrides.codes().stream(),
                        Arrays.stream(ULocale.getISOLanguages()),
                        Arrays.stream(ULocale.getAvailableLocales()).map(ULocale::getLanguage),
                        ISO_NAMES.keySet().stream(),
                        UResourceBundle.getBundleInstance(ICUData.ICU_LANG_BASE_NAME, "en")
                                .get("Languages")
                                .keySet()
                                .stream()
                                .filter(key -> key.length() == 3))
                .flatMap(codes -> codes)
                .map(LanguageCodes::threeLetters)
                .distinct()
                .filter(code -> LanguageCodes.language(code).isPresent())
                .toList();
    }

    private static List<String> englishNames(String code) {
        ULocale locale = LanguageCodes.locale(code);
        List<String> names = new ArrayList<>(LanguageOverrides.of(code).names());
        String name = locale.getDisplayLanguage(ULocale.ENGLISH);
        if (!name.equals(locale.getLanguage())) {
            names.add(0, name);
        }
        Optional.ofNullable(ISO_NAMES.get(code))
                .filter(iso -> !names.contains(iso))
                .ifPresent(names::add);
        return names;
    }
}
