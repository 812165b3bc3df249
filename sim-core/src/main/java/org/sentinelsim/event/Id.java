package org.sentinelsim.event;

import org.jspecify.annotations.Nullable;
import org.sentinelsim.kernel.Rng;

/** Forty hexadecimal digits: a sentinel's id, a server's run id or a replication id. */
public record Id(long high, long middle, int low) implements Comparable<Id> {
    public static final Id ZERO = new Id(0, 0, 0);

    public static Id random(Rng rng) {
        return new Id(rng.nextLong(), rng.nextLong(), (int) rng.nextLong());
    }

    /** The id that forty hexadecimal digits spell. */
    public static Id parse(String hex) {
        return new Id(bits(hex, 0, 16), bits(hex, 16, 32), (int) bits(hex, 32, 40));
    }

    private static long bits(String hex, int from, int to) {
        long bits = 0;
        for (int i = from; i < to; i++) bits = bits << 4 | Character.digit(hex.charAt(i), 16);
        return bits;
    }

    /** The sixteen hexadecimal digits of a number. */
    public static String hex(long bits) {
        String digits = Long.toHexString(bits);
        return "0".repeat(16 - digits.length()) + digits;
    }

    @Override
    public int compareTo(Id that) {
        if (high != that.high) return Long.compareUnsigned(high, that.high);
        if (middle != that.middle) return Long.compareUnsigned(middle, that.middle);
        return Long.compare(low & 0xffffffffL, that.low & 0xffffffffL);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Id that && high == that.high && middle == that.middle && low == that.low;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(high) + low;
    }

    @Override
    public String toString() {
        return hex(high) + hex(middle) + hex(low).substring(8);
    }
}
