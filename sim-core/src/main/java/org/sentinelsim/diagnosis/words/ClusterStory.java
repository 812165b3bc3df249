package org.sentinelsim.diagnosis.words;

import java.util.List;
import org.sentinelsim.diagnosis.Moment;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.Field;
import org.sentinelsim.evidence.ClusterHistory;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.fact.ClusterFact;
import org.sentinelsim.fact.Fact;

/** Tells what happened in a cluster, and when. */
public record ClusterStory(ClusterHistory cluster, Story story) {

    public static List<Moment> of(Evidence evidence, Stopwatch clock) {
        ClusterStory builder =
                new ClusterStory(evidence.history().cluster(), new Story(clock, StepWords.moments(evidence, clock)));
        evidence.replay(builder::tell, builder::tell);
        return builder.story.finish();
    }

    private void tell(Fact fact) {
        if (fact.at() < 0) return;
        if (fact instanceof ClusterFact.TimedOut timedOut) {
            story.say(fact.at(), timedOut.node(), "suspects|suspect", " " + timedOut.master() + " (PFAIL)");
        } else if (fact instanceof ClusterFact.TooStale stale) {
            story.say(fact.at(), stale.node(), "has|have", " been without the master for too long to stand");
        } else if (fact instanceof Fact.ClientState client && client.error() == null) {
            story.say(fact.at(), client.client(), "writes|write", " to " + client.server());
        } else if (fact instanceof Fact.ClientState client && "CLUSTERDOWN".equals(client.error())) {
            story.say(fact.at(), client.client(), "gets|get", " CLUSTERDOWN");
        }
    }

    private void tell(Event event) {
        if (event.at() < 0) return;
        switch (event.type()) {
            case MARKED_FAILING -> story.say(event, "marks|mark", " " + named(event) + " FAIL");
            case FAIL_CLEARED -> story.say(event, "clears|clear", " the FAIL of " + named(event));
            case CLUSTER_DOWN -> story.say(event, "stops|stop", " serving keys");
            case CLUSTER_OK -> story.say(event, "serves|serve", " keys again");
            case ELECTION_STARTED -> story.say(event, "stands|stand", " in epoch " + event.number(Field.EPOCH));
            case ELECTION_WON -> story.say(event, "is elected, and becomes master|are elected, and become masters", "");
            case TAKING_OVER -> story.say(event, "takes|take", " over without a vote");
            case RECONFIGURED, SUB_REPLICA -> story.say(event, "now follows|now follow", " " + named(event));
            case MIGRATING_TO_ORPHAN ->
                story.say(event, "moves|move", " to " + named(event) + ", which has no replica");
            case NODE_CONFIG_MISSING -> story.say(event, "starts|start", " with a new id, knowing nobody");
            case MANUAL_FAILOVER_REQUESTED -> story.say(event, "holds|hold", " writes for " + named(event));
            case MANUAL_FAILOVER_TIMEOUT -> story.say(event, "gives|give", " up the manual failover");
            default -> {}
        }
    }

    private String named(Event event) {
        return cluster.nodeOf(event.value(Field.ID));
    }
}
