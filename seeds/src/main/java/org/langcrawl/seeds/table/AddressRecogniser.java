package org.langcrawl.seeds.table;

import com.google.common.base.CharMatcher;
import com.google.common.net.InetAddresses;
import crawlercommons.domains.EffectiveTldFinder;
import java.net.IDN;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells web addresses from the other things in a cell or a line. */
public final class AddressRecogniser {
    private static final Pattern WITH_SCHEME = Pattern.compile("(?i)https?://\\S++");
    private static final Pattern BARE =
            Pattern.compile("([\\p{L}\\p{M}\\p{N}_.\\-]{3,254}+)(:\\d{1,5})?(?:[/?#]\\S*+)?");
    private static final Pattern OWN_MACHINE =
            Pattern.compile("(localhost|[\\w.-]++:\\d++|\\[[\\p{XDigit}:]++](:\\d++)?)(/\\S*+)?");
    private static final Pattern DOTTED = Pattern.compile("[^\\s@/:]{1,254}\\.\\p{L}++(/\\S*+)?");
    private static final CharMatcher WRAPPING =
            CharMatcher.whitespace().or(CharMatcher.anyOf("<>\"'`\u200e\u200f\u202a\u202b\u202c\u200b\ufeff"));
    private static final Set<String> TOP_LEVEL = Stream.concat(
                    EffectiveTldFinder.getEffectiveTLDs().keySet().stream()
                            .map(suffix -> suffix.substring(suffix.lastIndexOf('.') + 1)),
                    Stream.of("example", "test", "invalid", "localhost", "local", "internal"))
            .flatMap(label -> Stream.of(label, IDN.toUnicode(label, IDN.ALLOW_UNASSIGNED)))
            .collect(Collectors.toUnmodifiableSet());

    private AddressRecogniser() {}

    /** Without the spaces, brackets, quotes and direction marks around it. */
    public static String unwrapped(String text) {
        return WRAPPING.trimFrom(text);
    }

    /** A user, unlike a donor, may mean a machine of their own. */
    public static boolean isOwn(String text) {
        return isOne(text) || OWN_MACHINE.matcher(text).matches();
    }

    /** Whether it would be an address if its last label were a top-level domain. */
    public static boolean isLikeOne(String text) {
        return DOTTED.matcher(text).matches();
    }

    /** Whether this is plainly one address. {@code report.pdf}, {@code 0.95} and {@code a@b.org} are not. */
    public static boolean isOne(String text) {
        if (text.indexOf('.') < 0 && text.indexOf(':') < 0) {
            return false;
        }
        String address = unwrapped(text);
        Matcher bare = BARE.matcher(address);
        if (!bare.matches()) {
            return WITH_SCHEME.matcher(address).matches();
        }
        String host = CharMatcher.is('.').trimTrailingFrom(bare.group(1).toLowerCase(Locale.ROOT));
        int dot = host.lastIndexOf('.');
        return ((dot > 0 || bare.group(2) != null) && TOP_LEVEL.contains(host.substring(dot + 1)))
                || InetAddresses.isInetAddress(host);
    }
}
