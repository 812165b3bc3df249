package org.sentinelsim.data;

import java.util.ArrayList;
import java.util.List;

/** A set of write numbers, kept as ranges that merge as the gaps between them fill. */
final class Ranges {
    private static final class Range {
        long after;
        long last;

        Range(long after, long last) {
            this.after = after;
            this.last = last;
        }
    }

    private final List<Range> ranges = new ArrayList<>();

    /** Adds the numbers above {@code after} up to {@code last}, none of which may be there yet. */
    void add(long after, long last) {
        int place = ranges.size();
        while (place > 0 && ranges.get(place - 1).after >= last) place--;
        Range below = place > 0 && ranges.get(place - 1).last == after ? ranges.get(place - 1) : null;
        Range above = place < ranges.size() && ranges.get(place).after == last ? ranges.get(place) : null;
        if (below != null && above != null) below.last = ranges.remove(place).last;
        else if (below != null) below.last = last;
        else if (above != null) above.after = after;
        else ranges.add(place, new Range(after, last));
    }

    long countAbove(long number) {
        long count = 0;
        for (Range range : ranges) count += Math.max(0, range.last - Math.max(range.after, number));
        return count;
    }
}
