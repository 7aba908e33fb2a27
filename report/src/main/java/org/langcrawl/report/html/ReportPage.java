package org.langcrawl.report.html;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.langcrawl.common.Json;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.report.DisplayNames;
import org.langcrawl.report.statistics.PlaceFigures;
import org.langcrawl.report.statistics.Report;
import org.langcrawl.report.statistics.ReportTable;
import org.langcrawl.report.statistics.WorldMap;

/** A report as one HTML file. Its opening is plain markup, so that a mail program's preview shows it without scripts. */
public final class ReportPage {
    private ReportPage() {}

    public static String of(Report report) throws IOException {
        HtmlTemplate page = new HtmlTemplate(
                "report.html", LanguageProfile.of(report.about().language()).title() + " on the web");
        page.find("summary").text(String.join(" ", report.about().summary()));
        report.about()
                .cautions()
                .forEach(caution -> page.find("cautions").appendElement("li").text(caution));
        if (report.about().cautions().isEmpty()) {
            page.find("trust").remove();
        }
        Map<String, List<String>> sheets = new LinkedHashMap<>();
        for (ReportTable table : ReportTable.all(report)) {
            sheets.put(table.name(), table.lines());
        }
        page.embed("figures", report);
        page.embed("sheets", sheets);
        page.embed("hosts", hostNames(report));
        page.embed("countries", countryNames(report.places()));
        page.embed("world", WorldMap.of(report.places()));
        return page.finish(
                "'none'",
                "report-pictures.js",
                "report-matching.js",
                "report-parts.js",
                "report-changes.js",
                "report-yield.js",
                "report-languages.js",
                "report-sites.js",
                "report-places.js",
                "report-corpus.js",
                "report-markup.js",
                "report.js");
    }

    /** The sites and domains that are shown otherwise than in the figures, which have them in ASCII. */
    private static Map<String, String> hostNames(Report report) {
        Map<String, String> names = new TreeMap<>();
        Json.MAPPER
                .valueToTree(report)
                .findValuesAsText("site")
                .forEach(site -> names.put(site, DisplayNames.site(site)));
        Iterables.concat(report.sites().domains(), report.sites().tlds())
                .forEach(group -> names.put(group.name(), DisplayNames.site(group.name())));
        names.entrySet().removeIf(name -> name.getKey().equals(name.getValue()));
        return names;
    }

    private static Map<String, String> countryNames(PlaceFigures places) {
        return Maps.toMap(
                Stream.concat(
                                places.homeCountries().stream(),
                                places.countries().stream().flatMap(row -> Stream.ofNullable(row.country())))
                        .toList(),
                DisplayNames::country);
    }
}
