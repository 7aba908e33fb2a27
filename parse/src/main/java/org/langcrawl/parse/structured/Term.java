package org.langcrawl.parse.structured;

import static java.util.stream.Collectors.toUnmodifiableMap;

import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.MemoCache;
import org.langcrawl.common.RuleTables;

/** A type or property, and the address of the vocabulary that it is from. That is empty if the page names none. */
record Term(String vocabulary, String name) {
    static final String SCHEMA_ORG = "https://schema.org/";

    private static final Pattern SCHEMA_ORG_SPELLINGS = Pattern.compile(
            "(?i)(?:(?:https?:)?//)?(?:www\\.)?schema\\.org(?:/+(?:docs/jsonldcontext\\.json(?:ld)?)?)?#?");
    private static final MemoCache<String> VOCABULARIES = new MemoCache<>(
            1 << 7, address -> SCHEMA_ORG_SPELLINGS.matcher(address).matches() ? SCHEMA_ORG : address);
    private static final Map<String, String> USUAL_PREFIXES = RuleTables.table("rdf-prefixes.tsv", 2).stream()
            .collect(toUnmodifiableMap(row -> row.get(0), row -> row.get(1)));

    /**
     * Reads a whole address, a prefixed name, or a bare name in the default vocabulary.
     *
     * @param prefixes the vocabulary that the page gives a prefix, or null
     */
    static Term of(String written, String defaultVocabulary, Function<String, @Nullable String> prefixes) {
        int colon = written.indexOf(':');
        if (written.startsWith("schema.org/") || written.startsWith("//schema.org/")) {
            return new Term(SCHEMA_ORG, written.substring(written.lastIndexOf('/') + 1));
        } else if (colon < 0) {
            return new Term(defaultVocabulary, written);
        } else if (written.startsWith("//", colon + 1)) {
            int end = Math.max(written.lastIndexOf('#'), written.lastIndexOf('/')) + 1;
            return end <= colon + 3
                    ? new Term(vocabulary(written), "")
                    : new Term(vocabulary(written.substring(0, end)), written.substring(end));
        }
        String prefix = written.substring(0, colon);
        String declared = prefixes.apply(prefix);
        String vocabulary = declared == null ? USUAL_PREFIXES.get(prefix.toLowerCase(Locale.ROOT)) : declared;
        return vocabulary == null ? new Term("", written) : new Term(vocabulary, written.substring(colon + 1));
    }

    /** The name to count a vocabulary under. One that is too long to be real is unknown. */
    static String vocabulary(String address) {
        if (address.length() > StatementCounter.MAX_NAME_CHARS) {
            return "";
        }
        return VOCABULARIES.get(address.strip());
    }

    String iri() {
        return vocabulary + name;
    }
}
