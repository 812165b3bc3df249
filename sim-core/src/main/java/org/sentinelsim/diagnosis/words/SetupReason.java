package org.sentinelsim.diagnosis.words;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.sentinelsim.diagnosis.Reason;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.directive.ProcessConf;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.event.Event;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.NodeSpec;

/** Nodes that do not start, or do not accept, find or recognise each other. */
public interface SetupReason extends Reason {
    static SetupReason sameId(Set<String> sentinels) {
        return () -> Words.names(sentinels)
                + " have the same id. Each takes the others' hellos for its own, and so never counts them as peers.";
    }

    static SetupReason refused(Fact.Denied first, List<String> callers) {
        return () -> refusal(first) + "."
                + (callers.size() > 1 ? " In all, " + Words.names(callers) + " were refused." : "");
    }

    static SetupReason syncRefused(String replica) {
        return () -> replica + " could not sync: its master did not accept its masterauth.";
    }

    static SetupReason exited(Fact.FailedToStart first, List<String> nodes) {
        return () -> Words.names(nodes) + " exited at start-up" + (nodes.size() > 1 ? ", " + first.node() : "")
                + " because of "
                + (first.directive().equals(ServerConf.PROCESS.configError.name())
                        ? "a line in its config file"
                        : first.directive())
                + ": " + first.reason().replaceAll("(?s).*\n|[.!]+$", "") + ".";
    }

    static SetupReason notThere(String caller, NodeSpec node, Address address) {
        Directive<List<String>> bind = ProcessConf.of(node.settings()).bind;
        return () -> caller + " could not reach " + node.name() + " at " + address + ", although " + node.name()
                + " was running and no fault lay between them"
                + (node.settings().has(bind)
                        ? ": it has bind " + String.join(" ", node.settings().get(bind)) + "."
                        : ".");
    }

    static SetupReason loopback(String sentinel, Address address, String master) {
        return () ->
                sentinel + " monitors " + address + ", which is its own host, while " + master + " runs on another.";
    }

    /** {@code askers} has one node that uses each name. */
    static SetupReason namesDiffer(Map<String, String> askers) {
        List<String> uses = new ArrayList<>();
        askers.forEach((name, node) -> uses.add("'" + name + "' on " + node));
        return () -> "The master is called " + Words.list(uses)
                + ". A sentinel ignores the peers and clients that use another name than its own.";
    }

    static SetupReason diskFull(Event line, When at) {
        return () -> line.node() + " could not write to its disk" + at.at()
                + (line.type().isFatal() ? ", and exited" : "") + ". It logged: "
                + line.text().replaceAll("\\.*$", "") + ".";
    }

    /** As in "m1 refused PING from s1 with NOAUTH". */
    static String refusal(Fact.Denied denied) {
        String why = denied.command().equals(Fact.Denied.CONNECTION)
                ? "(" + denied.error() + ")"
                : denied.isOfPassword() ? "with " + denied.code() : "as unknown";
        return denied.node() + " refused " + denied.command() + " from " + denied.caller() + " " + why;
    }
}
