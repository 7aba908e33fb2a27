package org.langcrawl.language.model;

import java.io.Serializable;

/** A hash table of 12-bit values in one int array. It keeps 20 bits of each key's hash in place of the key. */
final class PackedHashTable implements Serializable {
    private static final long serialVersionUID = 1;

    static final int ABSENT = -1;
    static final int LARGEST = (1 << 12) - 1;

    private final int[] slots;

    PackedHashTable(int entries) {
        slots = new int[entries * 7 / 4 + 2];
    }

    void put(long key, int value) {
        long hash = mix(key);
        int slot = slot(hash);
        while (slots[slot] != 0) {
            slot = slot + 1 == slots.length ? 0 : slot + 1;
        }
        slots[slot] = fingerprint(hash) | Math.max(0, Math.min(LARGEST, value));
    }

    int get(long key) {
        long hash = mix(key);
        int fingerprint = fingerprint(hash);
        for (int slot = slot(hash); slots[slot] != 0; slot = slot + 1 == slots.length ? 0 : slot + 1) {
            if ((slots[slot] & ~LARGEST) == fingerprint) {
                return slots[slot] & LARGEST;
            }
        }
        return ABSENT;
    }

    /** Reads a key's first slot, which brings it into the processor's cache. */
    int touch(long key) {
        return slots[slot(mix(key))];
    }

    static long mix(long key) {
        return (key ^ (key >>> 29)) * 0x9E3779B97F4A7C15L;
    }

    private int slot(long hash) {
        return (int) (((hash >>> 32) * slots.length) >>> 32);
    }

    /** Never 0, which marks an empty slot. */
    private static int fingerprint(long hash) {
        return ((int) (hash >>> 8) & ~LARGEST) | (LARGEST + 1);
    }
}
