package org.langcrawl.common;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Remembers recent results of a pure function of short strings. A key has one slot and evicts what is there, so a
 * look-up takes no lock and costs a fraction of a general cache's. Thread-safe: a race computes a value twice.
 */
public final class MemoCache<V> {
    /** Longer keys seldom recur, and would let a page decide how much memory is held. */
    private static final int LONGEST_KEY = 200;

    private record Entry<V>(int hash, String key, V value) {}

    /** An entry's fields are final, so another thread sees all of it or none. */
    private final @Nullable Entry<V>[] slots;

    private final Function<String, V> function;

    /** {@code size} is a power of two. */
    @SuppressWarnings("unchecked")
    public MemoCache(int size, Function<String, V> function) {
        this.slots = (Entry<V>[]) new Entry<?>[size];
        this.function = function;
    }

    public V get(String key) {
        if (key.length() > LONGEST_KEY) {
            return function.apply(key);
        }
        int hash = key.hashCode();
        int slot = (hash ^ (hash >>> 15)) & (slots.length - 1);
        Entry<V> entry = slots[slot];
        if (entry == null || entry.hash() != hash || !entry.key().equals(key)) {
            entry = new Entry<>(hash, key, function.apply(key));
            slots[slot] = entry;
        }
        return entry.value();
    }
}
