package org.sentinelsim.reports.replay;

import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import org.sentinelsim.kernel.Time;

/**
 * A time axis that shrinks waiting. The room between two moments grows with the logarithm of their distance, so two
 * minutes get about six times the room of a tenth of a second. Between moments, time runs evenly.
 */
public final class TimeScale {
    /** Distances below this get room in proportion. */
    private static final double GRAIN = 30.0 * Time.MS;

    private final long[] times;
    private final double[] places;

    public TimeScale(long from, long to, List<Long> moments) {
        TreeSet<Long> knots = new TreeSet<>(List.of(from, Math.max(to, from + Time.MS)));
        for (long moment : moments) {
            if (moment > from && moment < to) knots.add(moment);
        }
        times = new long[knots.size()];
        places = new double[times.length];
        int i = 0;
        for (long knot : knots) {
            times[i] = knot;
            if (i > 0) places[i] = places[i - 1] + Math.log(1 + (double) (knot - times[i - 1]) / GRAIN);
            i++;
        }
    }

    /** The moments in order, with both ends. */
    public long[] times() {
        return times.clone();
    }

    /** Where a time lies, from 0 to {@link #length()}. */
    public double place(long time) {
        int after = after(time);
        double share = (double) (time - times[after - 1]) / (double) (times[after] - times[after - 1]);
        return places[after - 1] + Math.max(0, Math.min(1, share)) * (places[after] - places[after - 1]);
    }

    public double length() {
        return places[places.length - 1];
    }

    /** How far a time is from the nearest moment. */
    public long distance(long time) {
        int after = after(time);
        return Math.min(Math.abs(time - times[after - 1]), Math.abs(times[after] - time));
    }

    private int after(long time) {
        int found = Arrays.binarySearch(times, time);
        return Math.max(1, Math.min(times.length - 1, found >= 0 ? found : -found - 1));
    }
}
