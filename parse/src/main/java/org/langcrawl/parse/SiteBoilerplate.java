package org.langcrawl.parse;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.language.Sentence;
import org.langcrawl.parse.page.Page;

/**
 * What a site repeats on its pages, learned from the latest of them. Immutable, and a few kilobytes at most.
 *
 * <p>A block counts as repeated only in the place where it recurs. A footer is always at the end, while a teaser that
 * ends three index pages is at the start of its article, and stays there.
 *
 * @param recent the latest pages, oldest first
 * @param repeated the {@link PositionedBlock#key keys} of repeated blocks, the longest unseen first
 */
public record SiteBoilerplate(List<RecentPage> recent, List<Integer> repeated) {
    public static final SiteBoilerplate NONE = new SiteBoilerplate(List.of(), List.of());

    private static final int WINDOW = 16;
    private static final int MAX_REPEATED = 128;
    // On this many of the latest pages, a block is repeated whatever else those pages share.
    private static final int MOST_PAGES = 10;
    // A few pages that have more than this in common are showing the same article.
    private static final int LONGEST_EARLY_CHARS = 700;

    // A page that would lose more than this is one more copy of the same page.
    private static final double COPY_SHARE = 0.8;

    /** The keys of the blocks near a page's two ends, and of its opening paragraph. */
    public record RecentPage(String url, List<Integer> keys, int opening) {
        boolean holdsOpeningOf(RecentPage other) {
            for (int key : keys) {
                if (other.opening != 0 && PositionedBlock.sameText(key, other.opening)) {
                    return true;
                }
            }
            return false;
        }
    }

    /** What one more page taught. */
    public static final class Update {
        private final SiteBoilerplate next;
        private final String url;
        private final Map<String, Set<Integer>> drops;

        private final Set<String> ownDrops;

        private Update(SiteBoilerplate next, String url, Set<String> ownDrops, Map<String, Set<Integer>> drops) {
            this.ownDrops = ownDrops;
            this.next = next;
            this.url = url;
            this.drops = drops;
        }

        /** To be stored with the site. */
        public SiteBoilerplate next() {
            return next;
        }

        /** The earlier pages that hold a block only now known to be repeated. */
        public List<String> earlierUrls() {
            return List.copyOf(drops.keySet());
        }

        /** The new page, or one of the earlier ones, without its repeated blocks. */
        public Page strip(Page page, @Nullable LanguageProfile target) {
            Set<String> blocks =
                    page.url().equals(url) ? ownDrops : linesWith(drops.getOrDefault(page.url(), Set.of()), page);
            // Only the pages that show a line to be repeated keep it, or every page would store the site's footer.
            boolean witness =
                    target != null && !blocks.isEmpty() && !earlierUrls().isEmpty();
            return page.without(blocks, target)
                    .withBoilerplate(witness ? withTarget(page, blocks, requireNonNull(target)) : List.of());
        }

        private static Set<String> linesWith(Set<Integer> keys, Page page) {
            Set<Integer> hashes = keys.stream().map(PositionedBlock::hashIn).collect(Collectors.toSet());
            return page.blocks().stream()
                    .filter(block -> hashes.contains(PositionedBlock.hash(block)))
                    .collect(Collectors.toSet());
        }

        private static List<String> withTarget(Page page, Set<String> dropped, LanguageProfile target) {
            List<String> lines = page.blocks();
            List<List<Sentence>> labels = page.sentencesByBlock();
            return IntStream.range(0, lines.size())
                    .filter(at -> dropped.contains(lines.get(at))
                            && labels.get(at).stream().anyMatch(target::matches))
                    .mapToObj(lines::get)
                    .toList();
        }
    }

    /** Learns from a page as it was analysed. Duplicates may be shown too, so that a mirror loses its footer. */
    public Update add(Page page) {
        List<String> lines = page.blocks();
        List<PositionedBlock> blocks = PositionedBlock.of(lines);
        Set<Integer> keys = new LinkedHashSet<>();
        for (PositionedBlock block : blocks) {
            if (block.nearAnEnd()) {
                keys.add(block.key());
            }
        }
        RecentPage seen = new RecentPage(page.url(), List.copyOf(keys), PositionedBlock.opening(blocks));
        List<RecentPage> others = new ArrayList<>(recent);
        others.removeIf(other -> other.url().equals(page.url()));
        Set<Integer> known = new LinkedHashSet<>(repeated);
        Map<String, Set<Integer>> drops = new TreeMap<>();
        for (PositionedBlock block : newlyRepeated(blocks, seen, others, known)) {
            known.add(block.key());
            others.stream()
                    .filter(other -> other.keys().contains(block.key()))
                    .forEach(other -> drops.computeIfAbsent(other.url(), url -> new HashSet<>())
                            .add(block.key()));
        }
        Set<String> ownDrops = new HashSet<>();
        for (int at = 0; at < blocks.size(); at++) {
            if (known.remove(blocks.get(at).key())) {
                known.add(blocks.get(at).key());
                ownDrops.add(lines.get(at));
            }
        }
        List<RecentPage> window = new ArrayList<>(others);
        window.add(seen);
        SiteBoilerplate next = new SiteBoilerplate(last(window, WINDOW), last(List.copyOf(known), MAX_REPEATED));
        return new Update(next, page.url(), ownDrops, drops);
    }

    private static List<PositionedBlock> newlyRepeated(
            List<PositionedBlock> blocks, RecentPage seen, List<RecentPage> others, Set<Integer> known) {
        Set<Integer> fresh = new HashSet<>(seen.keys());
        fresh.removeAll(known);
        if (!anyIn(fresh, others)) {
            return List.of();
        }
        // A print view, a near copy or an index that quotes the page is no witness of its own.
        List<RecentPage> unrelated = others.stream()
                .filter(other -> !other.holdsOpeningOf(seen) && !seen.holdsOpeningOf(other))
                .toList();
        List<PositionedBlock> certain = new ArrayList<>();
        List<PositionedBlock> early = new ArrayList<>();
        for (PositionedBlock block : blocks) {
            if (!block.nearAnEnd() || known.contains(block.key())) {
                continue;
            }
            if (pagesWith(block, others) >= MOST_PAGES) {
                certain.add(block);
            } else if (pagesWith(block, unrelated) >= block.place().pagesToRepeat) {
                early.add(block);
            }
        }
        if (chars(certain)
                > COPY_SHARE
                        * chars(blocks.stream()
                                .filter(PositionedBlock::nearAnEnd)
                                .toList())) {
            certain.clear();
        }
        if (chars(early) <= LONGEST_EARLY_CHARS) {
            certain.addAll(early);
        }
        return certain;
    }

    private static boolean anyIn(Set<Integer> keys, List<RecentPage> pages) {
        for (RecentPage page : pages) {
            for (int i = 0; i < page.keys().size(); i++) {
                if (keys.contains(page.keys().get(i))) {
                    return true;
                }
            }
        }
        return false;
    }

    private static int chars(List<PositionedBlock> blocks) {
        return blocks.stream().mapToInt(PositionedBlock::chars).sum();
    }

    private static long pagesWith(PositionedBlock block, List<RecentPage> others) {
        Integer key = block.key();
        int pages = 1;
        for (RecentPage other : others) {
            pages += other.keys().contains(key) ? 1 : 0;
        }
        return pages;
    }

    private static <T> List<T> last(List<T> items, int count) {
        return List.copyOf(items.subList(Math.max(0, items.size() - count), items.size()));
    }
}
