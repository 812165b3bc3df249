package org.sentinelsim.audit;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.directive.Listening;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.NodeSpec;

/** Picks nodes of a setup, and puts them into words. */
final class Nodes {
    private Nodes() {}

    static List<NodeSpec> where(List<NodeSpec> nodes, Predicate<NodeSpec> test) {
        return nodes.stream().filter(test).toList();
    }

    /** Those that state a value for a directive, or for their own role's directive of that name. */
    static List<NodeSpec> having(List<NodeSpec> nodes, Directive<?> directive) {
        return where(
                nodes,
                node -> node.settings()
                        .has(requireNonNull(node.settings().table().find(directive.name()))));
    }

    static List<String> names(Collection<NodeSpec> nodes) {
        return nodes.stream().map(NodeSpec::name).toList();
    }

    /** As in "s1, s2 and s3". */
    static String listed(List<NodeSpec> nodes) {
        return Words.list(names(nodes));
    }

    /** The same, with the form of a verb that fits their number. */
    static String subject(List<NodeSpec> nodes, String one, String several) {
        return listed(nodes) + " " + (nodes.size() == 1 ? one : several);
    }

    static boolean isOwn(String host, NodeSpec node) {
        return host.equals(node.address().host())
                || host.equals(node.contact().host())
                || (host.equals("localhost") && node.address().isLoopback());
    }

    /** Whether an address, as other hosts would dial it, is one of a node's. */
    static boolean leadsTo(Address address, NodeSpec node) {
        Listening listening = new Listening(node.settings(), node.address());
        return isOwn(address.host(), node)
                && address.port() != 0
                && (address.port() == listening.plainPort() || address.port() == listening.tlsPort());
    }
}
