package org.langcrawl.url.filter;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import java.util.Collection;
import java.util.stream.Stream;
import org.langcrawl.url.WebUrl;

/** A set of {@link UrlScope}s that answers as quickly for thousands as for one. */
public final class UrlScopes {
    private final SetMultimap<String, UrlScope> bySite = HashMultimap.create();

    public UrlScopes(Collection<UrlScope> scopes) {
        scopes.forEach(this::add);
    }

    public void add(UrlScope scope) {
        bySite.put(scope.site(), scope);
    }

    public boolean cover(WebUrl url) {
        return !bySite.isEmpty() && candidates(url.site()).anyMatch(scope -> scope.covers(url));
    }

    public boolean cover(String url) {
        return !bySite.isEmpty() && WebUrl.parse(url).filter(this::cover).isPresent();
    }

    public boolean coverAllOf(String site) {
        return !bySite.isEmpty() && candidates(site).anyMatch(scope -> scope.coversAllOf(site));
    }

    private Stream<UrlScope> candidates(String site) {
        return Stream.iterate("www." + site, name -> !name.isEmpty(), name -> name.replaceFirst("[^.]*\\.?", ""))
                .flatMap(name -> bySite.get(name).stream());
    }
}
