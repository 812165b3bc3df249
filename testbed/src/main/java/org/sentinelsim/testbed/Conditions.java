package org.sentinelsim.testbed;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.kernel.Distribution;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.reader.ScenarioReader;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Engine;
import org.sentinelsim.scenario.NetworkConf;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Option;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.ScenarioException;
import org.sentinelsim.scenario.Verb;
import org.sentinelsim.testbed.driver.Namespaces;
import org.sentinelsim.testbed.driver.PacketDelay;

/** Edits a scenario until it describes the conditions that real trials meet, and notes each edit. */
final class Conditions {
    private static final List<String> LATENCIES = List.of("latency", "zone-latency", "loopback-latency");
    private static final List<String> DELAYS =
            Stream.concat(LATENCIES.stream(), Stream.of("delay")).toList();

    final List<String> notes = new ArrayList<>();
    Scenario scenario;

    Conditions(Scenario scenario) {
        this.scenario = scenario;
    }

    void note(String text) {
        notes.add(text);
    }

    /** Finds a server for each engine. A scenario of one engine makes do with whichever is installed. */
    Map<Engine, ServerBinary> chooseServers(List<ServerBinary> installed) {
        Set<Engine> engines = new LinkedHashSet<>();
        scenario.nodes().stream().filter(node -> node.role().isRedis()).forEach(node -> engines.add(node.engine()));
        scenario.timeline().stream()
                .filter(step -> step.has(Option.ENGINE))
                .forEach(step -> engines.add(step.get(Option.ENGINE)));
        Map<Engine, ServerBinary> chosen = new LinkedHashMap<>();
        for (Engine engine : engines) {
            ServerBinary server = installed.stream()
                    .filter(candidate -> candidate.engine().equals(engine))
                    .findFirst()
                    .orElseGet(() -> standIn(engine, installed, engines.size() == 1));
            chosen.put(server.engine(), server);
        }
        return chosen;
    }

    private ServerBinary standIn(Engine wanted, List<ServerBinary> installed, boolean only) {
        ServerBinary server = installed.stream()
                .filter(candidate -> candidate.engine().valkey() == wanted.valkey())
                .findFirst()
                .orElse(installed.get(0));
        String missing = "needs a server of " + wanted + ", but found " + server + "; name one with --server PATH";
        if (!only) throw new ScenarioException(List.of("engine"), missing);
        try {
            replace("engine", server.engine().toString());
            scenario = scenario.with("engine", server.engine().toString());
        } catch (ScenarioException lacksFeature) {
            throw new ScenarioException(List.of("engine"), missing);
        }
        note("The server is " + server + ", not " + wanted + ", so " + server.engine() + " is simulated.");
        return server;
    }

    /** What is known before any trial. */
    void allowForTheMachine() {
        boolean powerOff = scenario.timeline().stream().anyMatch(step -> step.verb() == Verb.POWER_OFF);
        if (powerOff && anyServer(node -> node.settings().get(ServerConf.APPENDONLY))) {
            assume(
                    "server",
                    ServerConf.APPENDFSYNC,
                    "always",
                    "A real power-off here loses nothing that was written to a file");
        }
        if (anyServer(node -> node.settings().has(ServerConf.SNAPSHOT_AGE)))
            assume("server", ServerConf.SNAPSHOT_AGE, "18s", "A real snapshot is about 18s old at time 0");
        if (anyServer(node -> node.settings().get(ServerConf.DATA_SIZE) > 0)) {
            assume(
                    "network",
                    NetworkConf.BANDWIDTH,
                    "1000gb",
                    "A small data set is saved and loaded as slowly as data-size would be, but sending it takes no time");
        }
        if (scenario.nodes().stream()
                .flatMap(node -> node.monitors().values().stream())
                .anyMatch(own -> own.has(SentinelConf.NOTIFICATION_SCRIPT) || own.has(SentinelConf.RECONFIG_SCRIPT))) {
            note("The real sentinels were given no scripts.");
        }
    }

    /** Leaves the latencies and delays that can be imposed, as they will be. */
    void allowForTheNetwork(boolean canDelay) {
        Optional<Directive<?>> ownHosts = Namespaces.reasonIn(scenario);
        if ((!canDelay || ownHosts.isPresent())
                && !PacketDelay.neededBy(scenario).isEmpty()) {
            note(ownHosts.map(reason -> "Latency cannot be imposed together with " + reason)
                            .orElse("Imposing latency needs " + Machine.FOR_WIRES)
                    + ", so none was imposed.");
            LATENCIES.forEach(key -> replace(key, null));
        }
        Set<String> changes = new LinkedHashSet<>();
        for (String key : DELAYS) {
            change(key, given -> {
                Distribution delay = distribution(given);
                long imposed = PacketDelay.imposed(delay);
                if (imposed == 0 && LATENCIES.contains(key)) return given;
                if (delay.equals(new Distribution.Constant(imposed))) return given;
                changes.add("An imposed " + key + " is steady and in whole milliseconds, so " + Time.format(imposed)
                        + " is simulated.");
                return Time.format(imposed);
            });
        }
        changes.forEach(this::note);
    }

    /** Where no latency was imposed, there was the loopback interface's. */
    void useLatency(long measured, long overshoot) {
        String loopback = Time.format(measured);
        for (String key : LATENCIES)
            change(key, given -> PacketDelay.imposed(distribution(given)) > 0 ? given : loopback);
        for (Directive<Distribution> usual : List.of(NetworkConf.LATENCY, NetworkConf.LOOPBACK_LATENCY)) {
            if (!scenario.topology().settings().has(usual)) scenario = scenario.with("network." + usual, loopback);
        }
        note("A latency under 1ms is not imposed, so the measured " + loopback
                + " of the loopback interface is simulated there.");
        if (overshoot != 0) {
            note("Latency was imposed, and a packet took " + Time.format(Math.abs(overshoot))
                    + (overshoot > 0 ? " more." : " less."));
        }
    }

    private static Distribution distribution(Object given) {
        return NetworkConf.LATENCY.type().parse(given);
    }

    void useConfigWrite(long measured, boolean imposed) {
        String time = Time.format(measured);
        if (anyServer(node -> node.settings().get(ServerConf.CLUSTER_ENABLED)))
            assume(
                    "server",
                    ServerConf.CLUSTER_CONFIG_WRITE,
                    time,
                    "The time to save nodes.conf cannot be imposed, and was measured");
        if (scenario.nodes(Role.SENTINEL).isEmpty()) return;
        if (imposed)
            note("config-write was imposed, and took " + time + " on "
                    + scenario.nodes(Role.SENTINEL).get(0) + ".");
        else
            assume(
                    "sentinel",
                    SentinelConf.CONFIG_WRITE,
                    time,
                    "Imposing config-write needs a C compiler (cc). It was measured");
    }

    /** Gives every node the one value that the trials have. */
    private void assume(String section, Directive<?> setting, String value, String reason) {
        replace(setting.name(), null);
        scenario = scenario.with(section + "." + setting, value);
        note(reason + ", so " + setting + " " + value + " is simulated.");
    }

    private boolean anyServer(Predicate<NodeSpec> test) {
        return scenario.servers().stream().anyMatch(test);
    }

    /** Null removes the setting. */
    private void replace(String setting, @Nullable String value) {
        change(setting, given -> value);
    }

    /** Changes a setting wherever it is given. */
    private void change(String setting, Function<Object, @Nullable Object> change) {
        Map<Object, @Nullable Object> changed = change(scenario.tree(), false, setting, change);
        if (!changed.equals(scenario.tree())) scenario = ScenarioReader.read(changed);
    }

    private static Map<Object, @Nullable Object> change(
            Map<?, ?> map, boolean ofNames, String setting, Function<Object, @Nullable Object> change) {
        Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
        map.forEach((key, child) -> {
            if (ofNames || !setting.equalsIgnoreCase(key.toString())) {
                boolean names = !ofNames && key.toString().matches("(?i)nodes|masters");
                copy.put(key, changeIn(child, names, setting, change));
                return;
            }
            Object value = change.apply(child);
            if (value != null) copy.put(key, value);
        });
        return copy;
    }

    private static @Nullable Object changeIn(
            @Nullable Object tree, boolean ofNames, String setting, Function<Object, @Nullable Object> change) {
        if (tree instanceof Map<?, ?> map) return change(map, ofNames, setting, change);
        if (!(tree instanceof List<?> list)) return tree;
        return list.stream().map(item -> changeIn(item, false, setting, change)).toList();
    }
}
