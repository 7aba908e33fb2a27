package org.langcrawl.frontier;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A site's sections, and its turn: it has one request in flight at most, and a rest after each. */
final class Host {
    /** A site with more URL shapes than this shares one section among the later ones. */
    private static final int MAX_SECTIONS = 200;

    private static final String OTHER_SHAPES = "*";

    /** The section where failed URLs wait, whatever their shape. It learns what retrying is worth on this site. */
    static final String RETRIES = "(retries)";

    final String site;
    final Map<String, Section> sections = new LinkedHashMap<>(2);
    Yield observed = Yield.NONE;
    Fame fame = Fame.NONE;
    long readyAt;
    boolean parked;
    /** Whether a page has failed since it last answered. Only a fresh page can then show how the site is. */
    boolean failing;

    boolean busy;
    long busySince;

    @Nullable
    String address;

    // Schedule sorts by these, so only it changes them.
    @Nullable
    Lane best;

    double priority;
    long rank;
    long wakeAt;

    Host(String site) {
        this.site = site;
    }

    Section section(String shape) {
        Section section = sections.get(shape);
        if (section == null) {
            // Many sites have the same shapes.
            section = new Section(this, shape.intern());
            sections.put(section.shape, section);
        }
        return section;
    }

    /** The shape under which a new URL of this shape is queued. */
    String shapeFor(String shape) {
        return sections.size() < MAX_SECTIONS || sections.containsKey(shape) ? shape : OTHER_SHAPES;
    }

    Stream<Lane> lanes() {
        return sections.values().stream().flatMap(section -> section.lanes.stream());
    }

    /** Its fame as the priors see it. */
    Fame standing() {
        return observed.requests() > 0 ? Fame.VISITED : fame.rounded();
    }

    long queued() {
        return lanes().mapToLong(lane -> lane.queued).sum();
    }

    HostState state() {
        return new HostState(site, observed, fame, readyAt, parked);
    }
}
