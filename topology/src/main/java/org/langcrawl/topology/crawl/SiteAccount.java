package org.langcrawl.topology.crawl;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.langcrawl.filters.page.Page;
import org.langcrawl.filters.translation.SiteSigns;
import org.langcrawl.filters.translation.TranslationVerdict;
import org.langcrawl.filters.url.WebUrl;
import org.langcrawl.store.SiteNotes;
import org.langcrawl.store.SiteNotes.Contact;
import org.langcrawl.store.SiteNotes.Rulings;
import org.langcrawl.store.SiteNotes.Stamp;
import org.langcrawl.store.SiteNotes.Totals;

/** A site's {@link SiteNotes} while its task works on them, and what {@link Sites} concludes from them. */
final class SiteAccount {
    final String site;
    final Set<String> seedPaths;
    Contact contact;
    Totals totals;
    SiteSigns signs;
    Rulings rulings;
    Stamp stamp;
    boolean allowListed;
    long requests;
    long tooDeep;
    int fileChanges;
    boolean unconfirmed;
    Map<String, Long> pageless;

    TranslationVerdict verdict = TranslationVerdict.HUMAN;

    @Nullable
    String parkedFor;

    SiteAccount(SiteNotes notes) {
        site = notes.site();
        seedPaths = new LinkedHashSet<>(notes.seedPaths());
        contact = notes.contact();
        totals = notes.totals();
        signs = notes.signs();
        rulings = notes.rulings();
        stamp = notes.stamp();
        allowListed = notes.allowListed();
        requests = notes.requests();
        tooDeep = notes.tooDeep();
        fileChanges = notes.fileChanges();
        unconfirmed = notes.unconfirmed();
        pageless = notes.pageless();
    }

    SiteNotes notes() {
        return new SiteNotes(
                site,
                List.copyOf(seedPaths),
                contact,
                totals,
                signs,
                rulings,
                stamp,
                allowListed,
                requests,
                tooDeep,
                fileChanges,
                unconfirmed,
                pageless);
    }

    /** Where the page requests went that brought no page of the corpus. */
    Map<String, Long> otherRequests() {
        Map<String, Long> causes = new TreeMap<>(totals.leftOut());
        causes.putAll(pageless);
        // Such as those of format 1, and pages that an import has since replaced.
        long rest = requests
                - totals.harvested()
                - causes.values().stream().mapToLong(Long::longValue).sum();
        return rest > 0 ? SiteNotes.added(causes, "unrecorded", rest) : causes;
    }

    /** The URL with the scheme and {@code www.} that the site answers under. */
    WebUrl usualSpelling(WebUrl url) {
        WebUrl usual = contact.origin() == null ? url : url.withOrigin(contact.origin());
        return usual.key().equals(url.key()) ? usual : url;
    }

    /** Widens the site's scope to a seed's folder, or to the seed itself where it may be a folder. */
    boolean addSeed(WebUrl seed) {
        String path = seed.path();
        int slash = path.lastIndexOf('/');
        return seedPaths.add(
                path.indexOf('.', slash) > 0 || slash == path.length() - 1 ? path.substring(0, slash) : path);
    }

    /** A site where an archive had the target counts as a seed's, so that {@code --scope seeds} keeps a crawl to those. */
    void seedIfFound(Page page) {
        if (page.inTarget() && !page.source().equals(Page.CRAWLED) && seedPaths.isEmpty()) {
            seedPaths.add("");
        }
    }

    boolean inSeedScope(WebUrl url) {
        String path = url.path();
        for (int end = path.length(); end >= 0; end = path.lastIndexOf('/', end - 1)) {
            if (seedPaths.contains(path.substring(0, end))) {
                return true;
            }
        }
        return false;
    }
}
