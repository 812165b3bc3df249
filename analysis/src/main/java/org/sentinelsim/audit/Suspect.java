package org.sentinelsim.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.sentinelsim.audit.AuditFinding.Severity;
import org.sentinelsim.conf.Assumption;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.NodeSpec;

/** Something in a setup that looks wrong. The runs decide what it costs, and the {@link Judge} what to report. */
final class Suspect {
    /** A harm that the suspect may cause, the drill that would show it, and how many times the usual runs that needs. */
    record Charge(Drill drill, Harm harm, int times) {
        Charge(Drill drill, Harm harm) {
            this(drill, harm, 1);
        }

        /** Whether the finding is an error, if the runs confirm this harm. */
        boolean isGrave() {
            return drill.ordinary() && harm.isLasting() && (harm != Harm.UNHEALTHY || drill.equals(Drill.NONE));
        }
    }

    /** A change, which gives the setup itself if there is nothing to change. */
    record Remedy(String advice, UnaryOperator<MasterSetup> change) {}

    /** One setting of one node. */
    record Spot(NodeSpec node, String key) {}

    final String code;

    /** How grave it is, unless the runs prove it an error. */
    final Severity severity;

    final String message;

    /** The ways in which it may show, the gravest first. */
    final List<Charge> charges = new ArrayList<>();

    /** Each is tried if the earlier ones do not help, or are not safe. */
    final List<Remedy> remedies = new ArrayList<>();

    /** The settings to point at, besides those that the remedy changes. */
    final List<Spot> spots = new ArrayList<>();

    /** Picks the assumptions that the suspicion is based on. */
    Predicate<Assumption> basis = assumption -> false;

    /** Whether it is worth reporting even if no run shows any harm. */
    boolean evident;

    Suspect(String code, Severity severity, String message) {
        this.code = code;
        this.severity = severity;
        this.message = message;
    }

    /** Picks the assumptions on some topics that concern the files or places of some nodes. */
    static Predicate<Assumption> about(List<String> nodes, Topic... topics) {
        return assumption -> List.of(topics).contains(assumption.topic())
                && (assumption.nodes().isEmpty() || assumption.nodes().stream().anyMatch(nodes::contains));
    }

    Suspect causing(Harm harm, Drill... drills) {
        for (Drill drill : drills) charges.add(new Charge(drill, harm));
        return this;
    }

    Suspect remedy(String advice, UnaryOperator<MasterSetup> change) {
        return remedy(new Remedy(advice, change));
    }

    Suspect remedy(Remedy... more) {
        remedies.addAll(List.of(more));
        return this;
    }

    Suspect at(List<NodeSpec> nodes, Directive<?> directive) {
        nodes.forEach(node -> spots.add(new Spot(node, directive.name())));
        return this;
    }

    Suspect assuming(List<NodeSpec> nodes, Topic... topics) {
        basis = basis.or(about(Nodes.names(nodes), topics));
        return this;
    }

    Suspect evidently() {
        evident = true;
        return this;
    }

    MasterSetup mend(MasterSetup setup) {
        return remedies.get(0).change().apply(setup);
    }

    /** Whether it may keep writes or a failover from happening at all, and so hide other weaknesses. */
    boolean blocks() {
        Harm gravest = charges.get(0).harm();
        return (gravest == Harm.NO_MASTER || gravest == Harm.NO_WRITES) && severity != Severity.NOTE;
    }
}
