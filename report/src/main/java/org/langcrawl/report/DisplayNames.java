package org.langcrawl.report;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.ibm.icu.lang.UScript;
import com.ibm.icu.text.IDNA;
import com.ibm.icu.text.SpoofChecker;
import com.ibm.icu.text.UnicodeSet;
import com.ibm.icu.util.ULocale;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.BadInputException;
import org.langcrawl.language.LanguageProfile;

/** English names and writing habits for the codes in records, from CLDR. */
public final class DisplayNames {
    private DisplayNames() {}

    public static String language(String code) {
        try {
            return code.equals("und")
                    ? "Undetermined"
                    : LanguageProfile.of(code).name();
        } catch (BadInputException unassigned) {
            return code;
        }
    }

    public static String script(String code) {
        return code.equals("Zyyy") ? "No letters" : new ULocale("und_" + code).getDisplayScript(ULocale.ENGLISH);
    }

    public static String country(@Nullable String code) {
        if (code == null) {
            return "Unknown";
        }
        // A geolocation database may have codes of its own, such as AP for Asia and the Pacific.
        String name = new ULocale("und_" + code).getDisplayCountry(ULocale.ENGLISH);
        return name.equals(code) ? "Unknown region (" + code + ")" : name;
    }

    /**
     * A host or a domain in Unicode, such as {@code māori.example}. It stays in punycode if it could pass for another
     * name: if a label mixes scripts, has unusual characters, or looks like ASCII and is not.
     */
    public static String site(String host) {
        return host.contains("xn--") ? Hosts.inUnicode(host) : host;
    }

    /** The tag by which a browser chooses fonts, such as {@code ur} for {@code urd}. Several have {@code mul}. */
    public static String tag(String language) {
        return language.contains(",") ? "mul" : new ULocale(language).toLanguageTag();
    }

    public static boolean isRightToLeft(String script) {
        int code = UScript.getCodeFromName(script);
        return code != UScript.INVALID_CODE && UScript.isRightToLeft(code);
    }

    /** Apart, so that ICU's tables are loaded only when a name needs them. */
    private static final class Hosts {
        private static final IDNA NAMES =
                IDNA.getUTS46Instance(IDNA.NONTRANSITIONAL_TO_UNICODE | IDNA.CHECK_BIDI | IDNA.CHECK_CONTEXTJ);
        private static final SpoofChecker SPOOFS = new SpoofChecker.Builder()
                .setRestrictionLevel(SpoofChecker.RestrictionLevel.HIGHLY_RESTRICTIVE)
                .setAllowedChars(new UnicodeSet(SpoofChecker.RECOMMENDED).add('-'))
                .build();
        private static final Pattern ASCII_LABEL = Pattern.compile("[a-zA-Z0-9-]+");

        static String inUnicode(String host) {
            IDNA.Info info = new IDNA.Info();
            String name = NAMES.nameToUnicode(host, new StringBuilder(), info).toString();
            List<String> labels = Splitter.on('.').splitToList(name);
            // Under a top-level domain such as .рф there is no ASCII name to imitate.
            boolean asciiDomain = CharMatcher.ascii().matchesAllOf(labels.get(labels.size() - 1));
            boolean misleading = labels.stream()
                    .filter(label -> !CharMatcher.ascii().matchesAllOf(label))
                    .anyMatch(label -> SPOOFS.failsChecks(label)
                            || (asciiDomain
                                    && ASCII_LABEL
                                            .matcher(SPOOFS.getSkeleton(label))
                                            .matches()));
            return info.hasErrors() || misleading ? host : name;
        }
    }
}
