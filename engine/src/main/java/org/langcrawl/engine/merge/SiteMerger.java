package org.langcrawl.engine.merge;

import com.google.common.base.Joiner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.langcrawl.engine.state.SiteEntry;
import org.langcrawl.engine.state.SiteRegistry;
import org.langcrawl.engine.state.TaskContext;
import org.langcrawl.store.Tables;
import org.langcrawl.store.decisions.SiteHistory;
import org.langcrawl.store.records.DonatedSeeds;
import org.langcrawl.store.records.Provenance;
import org.langcrawl.store.records.SiteState;
import org.langcrawl.store.records.SiteState.Connectivity;
import org.langcrawl.store.records.SiteState.UserDecisions;

/** Joins what several crawls know of each site, and what their users decided about it. */
record SiteMerger(TaskContext context, SiteRegistry sites, SourceRows rows) {

    void merge(Consumer<String> warn) {
        rows.joined(Tables.SITE_STATES, batch -> {
            sites.prefetch(batch.stream().map(states -> states.get(0).site()).toList());
            batch.forEach(states -> site(states, warn));
        });
        rows.forEachJoined(Tables.DONATED, this::donation);
        rows.forEachJoined(Tables.SITE_HISTORIES, this::history);
    }

    private void site(List<SiteState> states, Consumer<String> warn) {
        SiteEntry entry = sites.edit(states.get(0).site());
        entry.provenance = provenance(entry, states);
        entry.requests = 0;
        entry.requestsWithoutPage = Map.of();
        for (SiteState state : states) {
            entry.seedPaths.addAll(state.seedPaths());
            entry.allowListed |= state.allowListed();
            entry.unconfirmed |= state.unconfirmed();
            entry.requests += state.requests();
            state.requestsWithoutPage()
                    .forEach((cause, count) ->
                            entry.requestsWithoutPage = SiteState.added(entry.requestsWithoutPage, cause, count));
        }
        entry.connectivity = connectivity(states);
        entry.connectivity.ips().stream()
                .findFirst()
                .ifPresent(ip -> context.frontier().setAddress(entry.site, ip));
        List<UserDecisions> decisions =
                states.stream().map(SiteState::decisions).toList();
        Consumer<String> conflict = text -> warn.accept("the crawls differ on " + entry.site + ": " + text);
        UserDecisions own = entry.decisions;
        entry.decisions = new UserDecisions(
                last(own, decisions, UserDecisions::parking, conflict),
                last(own, decisions, UserDecisions::verdict, conflict),
                decisions.stream().mapToInt(UserDecisions::extraDepth).reduce(own.extraDepth(), Math::max),
                last(own, decisions, UserDecisions::category, conflict),
                last(own, decisions, UserDecisions::license, conflict));
        sites.reclassify(entry);
    }

    /** In a crawl that has none for a site, its seeds are the user's, and anything else came by links. */
    private static @Nullable Provenance provenance(SiteEntry entry, List<SiteState> states) {
        if (entry.provenance == null && states.stream().allMatch(state -> state.provenance() == null)) {
            return null;
        }
        List<Provenance> known = new ArrayList<>();
        if (entry.provenance != null) {
            known.add(entry.provenance);
        } else if (!entry.seedPaths.isEmpty()) {
            known.add(Provenance.of(entry.seedPaths, false, null));
        }
        for (SiteState state : states) {
            if (state.provenance() != null) {
                known.add(state.provenance());
            } else if (!state.seedPaths().isEmpty() || state.totals().pages() > 0) {
                known.add(Provenance.of(state.seedPaths(), state.seedPaths().isEmpty(), null));
            }
        }
        return known.stream().reduce(Provenance::plus).orElseThrow();
    }

    /** A site's failures are kept if a crawl has them, until a later answer turns up among the pages. */
    private static Connectivity connectivity(List<SiteState> states) {
        Connectivity joined = Collections.max(
                        states,
                        Comparator.<SiteState, Boolean>comparing(
                                        state -> state.connectivity().silentSince() != null)
                                .thenComparingLong(SiteState::requests))
                .connectivity();
        for (SiteState state : states) {
            joined = joined.withAddresses(
                    state.connectivity().ips(), state.connectivity().country());
        }
        return joined;
    }

    /** The decision of the crawl named last stands, unless the merged crawl has its own. */
    private static <T> @Nullable T last(
            UserDecisions own,
            List<UserDecisions> all,
            Function<UserDecisions, @Nullable T> kind,
            Consumer<String> conflict) {
        List<T> made = all.stream()
                .flatMap(decisions -> Stream.<T>ofNullable(kind.apply(decisions)))
                .toList();
        T standing = kind.apply(own) != null || made.isEmpty() ? kind.apply(own) : made.get(made.size() - 1);
        if (Set.copyOf(made).size() > 1) {
            conflict.accept(Joiner.on(" or ").join(new LinkedHashSet<>(made)).toLowerCase(Locale.ROOT) + ". It is now "
                    + String.valueOf(standing).toLowerCase(Locale.ROOT) + ".");
        }
        return standing;
    }

    /** It goes with the decisions that stand. */
    private void history(List<SiteHistory> histories) {
        SiteHistory last = histories.get(histories.size() - 1);
        if (context.rows().get(Tables.SITE_HISTORIES, last.site()).isEmpty()) {
            context.rows().put(Tables.SITE_HISTORIES, last);
        }
    }

    private void donation(List<DonatedSeeds> lists) {
        context.rows()
                .put(Tables.DONATED, lists.stream().reduce(DonatedSeeds::plus).orElseThrow());
    }
}
