package org.langcrawl.report;

import java.util.function.Consumer;
import java.util.function.Predicate;

/** Ends a store's scan early, which its visitor can do only by throwing. */
public final class StoppableScan {
    private static final class Stop extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private StoppableScan() {}

    /** Returns whether every row was seen. */
    public static <T> boolean whileTrue(Consumer<Consumer<T>> scan, Predicate<T> visitor) {
        try {
            scan.accept(row -> {
                if (!visitor.test(row)) {
                    throw new Stop();
                }
            });
            return true;
        } catch (Stop stopped) {
            return false;
        }
    }
}
