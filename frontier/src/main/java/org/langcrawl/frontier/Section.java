package org.langcrawl.frontier;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The URLs of one shape on one site, such as {@code /mi/page/#}. */
final class Section {
    private static final int FEWEST_EMPTIES = 3;
    private static final int EMPTIES_PER_GAIN = 10;
    private static final int MOST_GAIN = 20;

    final Host host;
    final String shape;
    final List<Lane> lanes = new ArrayList<>(1);
    Yield observed = Yield.NONE;

    Section(Host host, String shape) {
        this.host = host;
        this.shape = shape;
    }

    Optional<Lane> find(LinkKind kind) {
        return lanes.stream().filter(lane -> lane.kind.equals(kind)).findFirst();
    }

    Lane lane(LinkKind kind) {
        return find(kind).orElseGet(() -> {
            Lane lane = new Lane(this, kind);
            lanes.add(lane);
            return lane;
        });
    }

    /**
     * Whether it has given so many empty pages in a row that the rest are not worth asking for. The more URLs wait in it,
     * and the more text it once gave, the more it takes to show that.
     */
    boolean isBarren() {
        if (observed.empties() < FEWEST_EMPTIES) {
            return observed.empties() > 0 && observed.total() == 0 && hasBarrenParameter();
        }
        long waiting = lanes.stream().mapToLong(lane -> lane.queued).sum();
        return observed.empties()
                >= FEWEST_EMPTIES
                        + Math.log1p((double) waiting)
                        + EMPTIES_PER_GAIN * Math.min(MOST_GAIN, observed.total());
    }

    boolean isInDoubt() {
        return observed.empties() >= FEWEST_EMPTIES && !isBarren();
    }

    /** Whether one of its parameters has brought only empty pages, many times, in whichever sections of the site it is. */
    boolean hasBarrenParameter() {
        return parameters().stream().anyMatch(host.barrenParameters()::contains);
    }

    /** Such as {@code sort=*} and {@code action=edit}. */
    List<String> parameters() {
        int query = shape.indexOf('?');
        return query < 0 ? List.of() : Splitter.on('&').splitToList(shape.substring(query + 1));
    }

    SectionState state() {
        return new SectionState(
                host.site, shape, observed, lanes.stream().map(Lane::state).toList());
    }
}
