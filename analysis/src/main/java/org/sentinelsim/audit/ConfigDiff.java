package org.sentinelsim.audit;

import static org.sentinelsim.kernel.Lists.find;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.audit.AuditFinding.Action;
import org.sentinelsim.audit.AuditFinding.Edit;
import org.sentinelsim.conf.Import;
import org.sentinelsim.conf.Origins;
import org.sentinelsim.conf.Place;
import org.sentinelsim.directive.HaproxyConf;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.event.Subject;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Directive.Trait;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Settings;

/** The lines that a user must change to turn one setup into another. They hold no password. */
final class ConfigDiff {
    private static final String MONITOR_KEYS = "quorum|monitor-name|monitor-address";

    private static final String PASSWORD = "<password>";

    private final MasterSetup after;
    private final Origins origins;
    private final List<Edit> edits = new ArrayList<>();
    private final List<String> nodes = new ArrayList<>();

    ConfigDiff(MasterSetup before, MasterSetup after, Origins origins) {
        this.after = after;
        this.origins = origins;
        if (before.pods().isPresent()) compareSections("", before.world(), after.world());
        for (NodeSpec old : before.scenario().nodes()) {
            NodeSpec now = after.scenario().node(old.name());
            if (now == null || old.role() == Role.CLIENT || before.isContainer(old)) continue;
            for (Directive<?> directive : old.settings().table().directives()) {
                // When a node moves to another host, the settings that change with its address are not listed.
                if (!now.host().equals(old.host()) && !directive.equals(SentinelConf.QUORUM)) continue;
                boolean repointed = directive.equals(ServerConf.REPLICAOF_ADDRESS)
                        && !old.replicaOf().equals(now.replicaOf());
                Settings was = old.settings();
                boolean stated = isAboutAnAddress(directive)
                        && was.has(directive) != now.settings().has(directive);
                if (repointed
                        || stated
                        || !was.get(directive).equals(now.settings().get(directive)))
                    compare(old, now, directive, before.entry(old).get(directive.name()));
            }
        }
    }

    /** All pods have the same settings, and each is said in their chart's own keys. */
    private void compareSections(String start, Map<?, ?> old, Map<?, ?> now) {
        Set<Object> keys = new LinkedHashSet<>(old.keySet());
        keys.addAll(now.keySet());
        for (Object key : keys) {
            String path = start + key;
            Object value = now.get(key);
            if (Objects.equals(old.get(key), value)) continue;
            if (value instanceof Map<?, ?> map && !key.equals(ServerConf.RENAME_COMMAND.name()))
                compareSections(path + ".", old.get(key) instanceof Map<?, ?> was ? was : Map.of(), map);
            else if (key.equals(ServerConf.PROCESS.configError.name()) && origins.areConfigs())
                correct(
                        start.equals("server.")
                                ? after.master()
                                : after.sentinels().get(0));
            else origins.instruction(path, value).ifPresent(step -> follow(step.place(), step.text()));
        }
    }

    /** Whether the directive's default comes from the node's address, and not from the table of defaults. */
    private static boolean isAboutAnAddress(Directive<?> directive) {
        return directive.name().matches("port|replicaof-address");
    }

    List<Edit> list() {
        return edits.stream().distinct().toList();
    }

    /** Explains the placeholder for a password, if any edit has one. */
    String legend() {
        return edits.stream().anyMatch(edit -> edit.text().contains(PASSWORD))
                ? " For " + PASSWORD + ", write the same one on the node that asks for it and on those that give it."
                : "";
    }

    List<String> nodes() {
        return nodes;
    }

    boolean touchOnlyAssumedNodes() {
        return edits.isEmpty() && !nodes.isEmpty();
    }

    private void compare(NodeSpec old, NodeSpec now, Directive<?> directive, @Nullable Object was) {
        nodes.add(old.name());
        String key = directive.name();
        Object value = after.entry(now).get(key);
        List<Place> places = origins.of(old, after.master().masterName(), key);
        if (places.isEmpty()) return;
        Place last = places.get(places.size() - 1);
        if (!origins.areConfigs()) {
            setInEntry(now, key, last);
        } else if (key.equals(ServerConf.PROCESS.configError.name())) {
            correct(old);
        } else if (now.role() == HaproxyConf.ROLE) {
            String where = after.pods().isPresent() ? "in a whole haproxy.cfg under haproxy.customConfig, " : "";
            follow(last, where + plain(ProxyChecks.instruction(directive, value)));
        } else if (key.matches(".*announce-(ip|port)")
                && origins.publication(old).isPresent()) {
            announcePublished(old, origins.publication(old).get());
        } else if (key.matches(MONITOR_KEYS)) {
            write(last, monitorLine(now));
        } else if (key.equals(ServerConf.REPLICAOF_ADDRESS.name())) {
            NodeSpec master = after.scenario().node(now.replicaOf());
            write(last, master == null ? null : "replicaof " + Subject.spaced(master.contact()));
        } else if (key.matches("known-.*|user|rename-command")) {
            compareItems(now, directive, items(was), items(value), places);
        } else {
            write(last, value == null ? null : start(now, directive) + (value.equals("") ? "\"\"" : value));
        }
    }

    /** Nodes that share an entry of a scenario take a list, unless they all get one value. */
    private void setInEntry(NodeSpec node, String key, Place written) {
        Map.Entry<String, List<String>> entry = origins.entryOf(node.name());
        List<@Nullable Object> values = new ArrayList<>();
        for (NodeSpec member : after.scenario().nodes()) {
            if (entry.getValue().contains(member.name()))
                values.add(after.entry(member).get(key));
        }
        Object value = after.entry(node).get(key);
        boolean alike = values.stream().distinct().count() == 1;
        if (value == null) follow(written, "remove " + key + " for " + (alike ? entry.getKey() : node));
        else if (alike || (values.size() == entry.getValue().size() && !values.contains(null)))
            origins.instruction("nodes." + entry.getKey() + "." + key, alike ? value : values)
                    .ifPresent(step -> follow(step.place(), plain(step.text())));
        else follow(written, plain("give " + node + " an entry of its own, with " + key + ": " + value));
    }

    /** A container that is reached through its machine goes on being so, at the port that is published for it. */
    private void announcePublished(NodeSpec node, Origins.Publication publication) {
        boolean sentinel = node.role() == Role.SENTINEL;
        String start = sentinel ? "sentinel announce-" : "replica-announce-";
        Address right = publication.right();
        String advice = right == null
                ? "publish its port, and configure this process with: " + start + "ip "
                        + publication.known().host() + " and " + start + "port with that port"
                : "configure this process with: " + start + "ip " + right.host() + " and " + start + "port "
                        + right.port();
        origins.of(node, after.master().masterName(), sentinel ? "announce-port" : "replica-announce-port")
                .forEach(place -> follow(place, advice));
    }

    /** Each item of these directives has a line of its own. */
    private void compareItems(
            NodeSpec node, Directive<?> directive, List<String> old, List<String> now, List<Place> places) {
        Place last = places.get(places.size() - 1);
        List<String> added = new ArrayList<>(now);
        added.removeAll(old);
        for (int i = 0; i < old.size(); i++) {
            String item = old.get(i);
            if (now.contains(item)) continue;
            // A fix that this one builds on may have changed the items.
            Place place = places.get(Math.min(i, places.size() - 1));
            String name = item.substring(0, item.indexOf(' ') + 1);
            String successor = name.isEmpty() ? null : find(added, other -> other.startsWith(name));
            added.remove(successor);
            if (successor != null && successor.startsWith(item) && place.present())
                edits.add(new Edit(
                        place,
                        Action.APPEND,
                        plain(successor.substring(item.length()).strip())));
            else write(place, successor == null ? null : start(node, directive) + successor);
        }
        Place below = new Place(last.file(), last.line(), directive.name(), false);
        added.forEach(item -> write(below, start(node, directive) + item));
    }

    private static List<String> items(@Nullable Object value) {
        if (value instanceof Map<?, ?> map)
            return map.entrySet().stream()
                    .map(entry -> String.valueOf(entry.getKey()).toUpperCase(Locale.ROOT) + " "
                            + (entry.getValue().equals("") ? "\"\"" : "<its name on the servers>"))
                    .toList();
        return new Entry(value, List.of()).items().stream().map(Entry::text).toList();
    }

    private String monitorLine(NodeSpec sentinel) {
        Settings watch = after.watch(sentinel);
        NodeSpec master = after.master();
        Address address = watch.get(SentinelConf.MONITOR_ADDRESS)
                .orElse(watch.get(SentinelConf.RESOLVE_HOSTNAMES) ? master.contact() : master.address());
        boolean outgrown = address.isLoopback() && after.hosts().size() > 1;
        return "sentinel monitor " + after.monitorName(sentinel) + " "
                + Subject.spaced(outgrown ? address.or("<the master's address>", 0) : address) + " "
                + watch.get(SentinelConf.QUORUM);
    }

    /** The words of a line that come before its value. */
    private String start(NodeSpec node, Directive<?> directive) {
        if (directive.is(Trait.PER_MASTER)) return "sentinel " + directive + " " + after.monitorName(node) + " ";
        boolean statement = node.role() == Role.SENTINEL && ServerConf.TABLE.find(directive.name()) == null;
        return (statement ? "sentinel " : "") + directive + " ";
    }

    private void follow(Place place, String instruction) {
        edits.add(new Edit(place, Action.FOLLOW, instruction));
    }

    /** Says how to correct each line that a node refuses. */
    private void correct(NodeSpec node) {
        origins.rejections(node).forEach(rejection -> follow(rejection.place(), rejection.cure()));
    }

    /** Null removes the line. */
    private void write(Place place, @Nullable String line) {
        if (line != null) edits.add(new Edit(place, place.present() ? Action.REPLACE : Action.ADD, plain(line)));
        else if (place.present()) edits.add(new Edit(place, Action.REMOVE, ""));
    }

    /** Tokens and made-up addresses mean nothing in a user's file. */
    static String plain(String text) {
        return text.replaceAll("secret-\\d+", PASSWORD)
                .replaceAll(Pattern.quote(Import.MADE_UP_ADDRESSES) + "\\d+\\.\\d+", "<its address>");
    }
}
