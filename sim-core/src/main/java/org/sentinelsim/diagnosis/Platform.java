package org.sentinelsim.diagnosis;

import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.evidence.MasterHistory;
import org.sentinelsim.scenario.Part;

/** What runs a deployment's processes, and so has a share in its causes. */
public interface Platform extends Part {

    /** Adds to the findings about one master, and takes back those that it explains better. */
    void judge(Evidence evidence, MasterHistory master, Findings findings);

    /** Whether it was one of its scripts, and no operator, that had just asked a sentinel for a failover. */
    boolean ordered(Evidence evidence, long at);
}
