package org.sentinelsim.audit;

import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.sentinelsim.audit.Finding.Severity;
import org.sentinelsim.conf.Assumption;
import org.sentinelsim.conf.Assumption.Topic;

/**
 * Something in a site that looks wrong. The runs decide what it costs, and the {@link Judge} what to report.
 *
 * @param severity how grave it is, unless the runs prove it an error
 * @param charges the ways in which it may show, the gravest first
 */
record Suspect(String code, Severity severity, String message, List<Charge> charges, Remedy remedy, Basis basis) {

    /** A harm that a drill may bring out, in a multiple of the usual number of runs. */
    record Charge(Drill drill, Harm harm, int times) {
        Charge(Drill drill, Harm harm) {
            this(drill, harm, 1);
        }
    }

    record Remedy(String advice, UnaryOperator<Site> change) {}

    /**
     * What the suspicion is drawn from.
     *
     * @param nodes those whose files or places it depends on
     * @param evident whether it is worth reporting even if no run shows any harm
     */
    record Basis(Set<Topic> topics, List<String> nodes, boolean evident) {
        static Basis of(List<String> nodes, Topic... topics) {
            return new Basis(Set.of(topics), nodes, false);
        }

        Basis evidently() {
            return new Basis(topics, nodes, true);
        }

        boolean includes(Assumption assumption) {
            return topics.contains(assumption.topic())
                    && (assumption.nodes().isEmpty()
                            || assumption.nodes().stream().anyMatch(nodes::contains));
        }
    }

    /** Whether it may keep a failover from happening at all, and so hide other weaknesses. */
    boolean blocks() {
        return charges.get(0).harm() == Harm.NO_MASTER && severity != Severity.NOTE;
    }
}
