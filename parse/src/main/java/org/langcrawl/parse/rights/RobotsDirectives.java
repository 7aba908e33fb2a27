package org.langcrawl.parse.rights;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jsoup.nodes.Element;

/**
 * What one page asks of crawlers, in its headers and meta tags.
 *
 * @param optOuts from text mining: {@code noai}, {@code tdm-reservation}, {@code content-signal} and {@code content-usage}
 * @param tdmUnreserved whether it says {@code tdm-reservation: 0}, which overrules its site's file
 */
public record RobotsDirectives(boolean noindex, boolean nofollow, List<String> optOuts, boolean tdmUnreserved) {
    static final String AGENT = "langcrawl";
    public static final String TDM = "tdm-reservation";
    static final String CONTENT_USAGE = "content-usage";
    static final String CONTENT_SIGNAL = "content-signal";

    private static final Splitter WORDS =
            Splitter.on(CharMatcher.anyOf(",; \t\n")).omitEmptyStrings();
    // These take a value after a colon, as a crawler's name takes its rules.
    private static final Set<String> WITH_VALUE =
            Set.of("unavailable_after", "max-snippet", "max-image-preview", "max-video-preview");

    public static RobotsDirectives of(Map<String, List<String>> headers, List<Element> metas) {
        return of(headers, metas, List.of());
    }

    /** {@code embedded} has the TDM reservations in a document's own metadata. */
    public static RobotsDirectives of(Map<String, List<String>> headers, List<Element> metas, List<String> embedded) {
        Set<String> rules = new HashSet<>();
        headers.getOrDefault("x-robots-tag", List.of()).forEach(value -> addRules(value, rules));
        List<String> reservations = new ArrayList<>(headers.getOrDefault(TDM, List.of()));
        for (Element meta : metas) {
            String name = meta.attr("name").strip().toLowerCase(Locale.ROOT);
            if (name.equals("robots") || name.equals(AGENT)) {
                addRules(meta.attr("content"), rules);
            } else if (name.equals(TDM)) {
                reservations.add(meta.attr("content"));
            }
        }
        List<String> optOuts = new ArrayList<>();
        if (rules.contains("noai")) {
            optOuts.add("noai");
        }
        reservations.addAll(embedded);
        // TDMRep's processing priority: the content overrules the header. A value other than 0 or 1 is unset.
        String reservation = "";
        for (String value : reservations) {
            reservation = value.strip().equals("0") || value.strip().equals("1") ? value.strip() : reservation;
        }
        if (reservation.equals("1")) {
            optOuts.add(TDM);
        }
        if (headers.containsKey(CONTENT_SIGNAL)
                && headers.getOrDefault(CONTENT_SIGNAL, List.of()).stream()
                        .anyMatch(RobotsDirectives::refusesTraining)) {
            optOuts.add(CONTENT_SIGNAL);
        }
        if (headers.containsKey(CONTENT_USAGE)
                && ContentUsage.refusesTraining(String.join(",", headers.getOrDefault(CONTENT_USAGE, List.of())))) {
            optOuts.add(CONTENT_USAGE);
        }
        boolean none = rules.contains("none");
        return new RobotsDirectives(
                none || rules.contains("noindex"),
                none || rules.contains("nofollow"),
                List.copyOf(optOuts),
                reservation.equals("0"));
    }

    /** Of the uses that a Content-Signal names, training is the one that a corpus serves. */
    static boolean refusesTraining(String signal) {
        return CharMatcher.whitespace()
                .removeFrom(signal)
                .toLowerCase(Locale.ROOT)
                .matches("(?s)(.*[,;/])?ai-train=no([,;].*)?");
    }

    /** Reads {@code noindex, otherbot: nofollow}, in which rules after another crawler's name are not ours. */
    private static void addRules(String value, Set<String> rules) {
        boolean ours = true;
        for (String part : Splitter.on(',').trimResults().split(value.toLowerCase(Locale.ROOT))) {
            int colon = part.indexOf(':');
            String name = colon < 0 ? "" : part.substring(0, colon).strip();
            if (WITH_VALUE.contains(name)) {
                continue;
            }
            if (colon >= 0 && name.indexOf(' ') < 0) {
                ours = name.equals(AGENT) || name.equals("*") || name.equals("robots");
            }
            if (ours) {
                // In "noindex max-image-preview:none" the last word is a value.
                WORDS.split(name.indexOf(' ') < 0 ? part.substring(colon + 1) : name)
                        .forEach(rules::add);
            }
        }
    }
}
