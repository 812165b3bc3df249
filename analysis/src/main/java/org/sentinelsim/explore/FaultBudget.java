package org.sentinelsim.explore;

import java.io.Serializable;
import java.util.List;
import org.sentinelsim.file.InputException;

/**
 * What a generated timeline may hold.
 *
 * @param faults the most steps
 * @param kinds what each seed picks its own mix from
 * @param survivable whether faults that overlap must spare a quorum and a majority of the sentinels, and a server of
 *     each master. A fault that overlaps no other may always take a host or a zone, unless all of a master's servers
 *     are there
 * @param aimed whether faults may wait for an event, and hit whoever plays a part in it, such as the leader
 */
public record FaultBudget(int faults, List<FaultKind> kinds, boolean survivable, boolean aimed)
        implements Serializable {
    /** The limit of {@link #faults}. */
    public static final int MOST_FAULTS = 100;

    /** Up to five accidents that the deployment should survive, some of them aimed. */
    public static final FaultBudget DEFAULT = new FaultBudget(5, FaultKind.usual(), true, true);

    public FaultBudget {
        if (faults < 1 || faults > MOST_FAULTS)
            throw new InputException("a timeline may have from 1 to " + MOST_FAULTS + " faults");
        if (kinds.isEmpty()) throw new InputException("a timeline needs at least one kind of fault");
        kinds = kinds.stream().distinct().sorted().toList();
    }

    /** This budget with another limit on the steps. */
    public FaultBudget atMost(int steps) {
        return new FaultBudget(steps, kinds, survivable, aimed);
    }

    /** This budget with these kinds and no others. */
    public FaultBudget only(FaultKind... wanted) {
        return new FaultBudget(faults, List.of(wanted), survivable, aimed);
    }

    /** This budget, but any nodes may fail together. */
    public FaultBudget overwhelming() {
        return new FaultBudget(faults, kinds, false, aimed);
    }

    /** This budget, but every step has a fixed time and names its nodes outright. */
    public FaultBudget unaimed() {
        return new FaultBudget(faults, kinds, survivable, false);
    }
}
