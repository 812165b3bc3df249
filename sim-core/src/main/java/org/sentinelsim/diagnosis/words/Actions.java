package org.sentinelsim.diagnosis.words;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.directive.LibraryOptions;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Role;

/** What an operator does to apply a cure. */
public final class Actions {
    public static final String RESET =
            "Make the sentinels forget their dead peers: run SENTINEL RESET '*' on each, one at a time, while the master is healthy.";
    public static final String NEW_IDS =
            "Remove the 'sentinel myid' line from each sentinel.conf, and restart those sentinels.";
    public static final String SUBSCRIBE =
            "Use a client that subscribes to the sentinels' +switch-master messages (client.subscribe: yes).";
    public static final String ADDRESSES = "Give the sentinels IP addresses in place of host names.";
    public static final String RENAMES =
            "Tell the sentinels the new names of the renamed commands, with SENTINEL rename-command.";
    public static final String FASTER_DISK = "Put sentinel.conf on a disk that rewrites it in 1 ms.";

    private Actions() {}

    /** As in "Set quorum 2 on every sentinel." */
    public static String set(Role role, Map<String, Object> values) {
        List<String> settings = new ArrayList<>();
        values.forEach((name, value) -> settings.add(name + " " + value));
        return "Set " + Words.list(settings) + " on every " + role.section() + ".";
    }

    /** As in "In redis-py, use Sentinel(sentinels, socket_timeout=1)." */
    public static String configure(LibraryOptions library, Map<String, Object> options) {
        return "In " + library.name() + ", use " + library.code(options).replace('\n', ' ') + ".";
    }

    public static String setOn(Directive<?> directive, Map<String, Object> byNode) {
        List<String> parts = new ArrayList<>();
        byNode.forEach((node, value) -> parts.add(value + " on " + node));
        return "Set " + directive.name() + " " + String.join(", ", parts) + ".";
    }

    public static String setSection(String section, String name, Object value) {
        return "Set " + section + "." + name + " to " + value + ".";
    }

    public static String password(Role role, Directive<?> directive, Role checker) {
        return "Set " + directive.name() + " on every " + role.section() + " to the " + checker.section()
                + "s' requirepass.";
    }

    public static String add(Role role, int count) {
        return "Add "
                + (count == 1
                        ? "a " + role.name() + " on a host"
                        : Words.count(count, role.name()) + ", each on a host")
                + " of its own, away from the fault.";
    }

    public static String allServers(String proxy) {
        return "Give " + proxy + " a 'server' line for the master and for each replica.";
    }

    public static String checkPassword(String proxy, boolean needed) {
        return "Make the check of " + proxy
                + (needed ? " begin with AUTH and the servers' requirepass." : " send no AUTH.");
    }

    public static String stayDown(long time) {
        return "Keep a master that has failed from restarting for " + Words.duration(time)
                + ", so that the failover comes first.";
    }

    /** What a cure costs in a case that its trials did not have. */
    public static String slowerDetection(String action) {
        return action + " A real failure is then noticed later.";
    }

    public static String tooLarge(String check) {
        return check + " This scenario is too large to try cures on here: compare settings with sweep --vary.";
    }
}
