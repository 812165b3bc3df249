package org.sentinelsim.scenario;

import java.util.Set;

/** Latency or loss, both ways, between two groups of nodes. It holds only the directives that it sets. */
public record LinkRule(Set<NodeSpec> one, Set<NodeSpec> other, Settings settings) {
    boolean joins(NodeSpec a, NodeSpec b) {
        return (one.contains(a) && other.contains(b)) || (one.contains(b) && other.contains(a));
    }
}
