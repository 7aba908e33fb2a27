package org.langcrawl.frontier;

import java.util.List;

/**
 * What the frontier remembers of a site between runs.
 *
 * @param fame what links have said of it
 * @param readyAt when it may next be asked
 * @param voters the hashes of the domains whose menus and footers have been counted in its fame
 */
public record HostState(String site, Yield observed, Fame fame, long readyAt, boolean parked, List<Integer> voters) {
    /** A row of format 1 has no voters. */
    public HostState {
        voters = voters == null ? List.of() : List.copyOf(voters);
    }
}
