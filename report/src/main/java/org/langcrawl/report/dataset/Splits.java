package org.langcrawl.report.dataset;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.langcrawl.parse.page.Page;
import org.langcrawl.report.StoppableScan;
import org.langcrawl.store.Store;
import org.langcrawl.store.Tables;

/**
 * Gives each page its split, by its id.
 *
 * @param assigned by id, the pages that were put in a split which a small corpus would have left empty
 */
public record Splits(Map<String, Split> assigned) {
    public static final Splits BY_ID = new Splits(Map.of());

    private record Member(String id, Instant firstSeenAt) {}

    Split of(String pageId) {
        return assigned.getOrDefault(pageId, Split.of(pageId));
    }

    /** With a page assigned to each split that the whole corpus leaves empty. A large corpus is read only a little way. */
    public Splits filled(Store store) {
        int all = Split.values().length;
        ListMultimap<Split, Member> members = ArrayListMultimap.create();
        StoppableScan.<Page>whileTrue(visitor -> store.scan(Tables.PAGES, visitor), page -> {
            if (page.inCorpus()) {
                members.put(of(page.id()), new Member(page.id(), page.firstSeenAt()));
            }
            return members.keySet().size() < all;
        });
        Map<String, Split> more = new TreeMap<>(assigned);
        for (Split split : Split.values()) {
            if (members.size() >= all && !members.containsKey(split)) {
                List<Member> largest = Collections.max(
                        List.of(members.get(Split.TRAIN), members.get(Split.VALIDATION), members.get(Split.TEST)),
                        Comparator.comparingInt(List::size));
                // The newest is the least likely to have been published in another split.
                Member newest = Collections.max(
                        largest, Comparator.comparing(Member::firstSeenAt).thenComparing(Member::id));
                largest.remove(newest);
                members.put(split, newest);
                more.put(newest.id(), split);
            }
        }
        return new Splits(more);
    }
}
