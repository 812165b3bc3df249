package org.sentinelsim.testbed;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Engine;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.ScenarioException;
import org.sentinelsim.scenario.SentinelConf;
import org.sentinelsim.scenario.ServerConf;
import org.sentinelsim.scenario.StepConf;
import org.sentinelsim.scenario.Verb;

/** Edits a scenario until it describes the conditions that real trials meet, and notes each edit. */
final class Conditions {
    private final List<String> notes = new ArrayList<>();
    private Scenario scenario;

    Conditions(Scenario scenario) {
        this.scenario = scenario;
    }

    Scenario scenario() {
        return scenario;
    }

    List<String> notes() {
        return notes;
    }

    void note(String text) {
        notes.add(text);
    }

    /** Finds a server for each engine. A scenario of one engine makes do with whichever is installed. */
    Map<Engine, Server> chooseServers(List<Server> installed) {
        Set<Engine> engines = new LinkedHashSet<>();
        scenario.nodes().stream()
                .filter(node -> node.role() != Role.CLIENT)
                .forEach(node -> engines.add(node.engine()));
        scenario.timeline().stream()
                .filter(step -> step.options().has(StepConf.ENGINE))
                .forEach(step -> engines.add(step.options().get(StepConf.ENGINE)));
        Map<Engine, Server> chosen = new LinkedHashMap<>();
        for (Engine engine : engines) {
            Server server = installed.stream()
                    .filter(candidate -> candidate.engine().equals(engine))
                    .findFirst()
                    .orElseGet(() -> standIn(engine, installed, engines.size() == 1));
            chosen.put(server.engine(), server);
        }
        return chosen;
    }

    private Server standIn(Engine wanted, List<Server> installed, boolean only) {
        Server server = installed.stream()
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
            replace("appendfsync", null);
            scenario = scenario.with("server.appendfsync", "always");
            note("A real power-off here loses nothing that was written to a file, so appendfsync always is simulated.");
        }
        if (anyServer(node -> node.settings().has(ServerConf.SNAPSHOT_AGE))) {
            replace("snapshot-age", null);
            scenario = scenario.with("server.snapshot-age", "18s");
            note("A real snapshot is about 18s old at time 0, so that snapshot-age is simulated.");
        }
        if (anyServer(node -> node.settings().get(ServerConf.DATA_SIZE) > 0)) {
            replace("bandwidth", null);
            scenario = scenario.with("network.bandwidth", "1000gb");
            note("A small data set is saved and loaded as slowly as data-size would be. Sending it takes no time, so"
                    + " unlimited bandwidth is simulated.");
        }
        if (scenario.nodes().stream()
                .flatMap(node -> node.monitors().values().stream())
                .anyMatch(own -> own.has(SentinelConf.NOTIFICATION_SCRIPT) || own.has(SentinelConf.RECONFIG_SCRIPT))) {
            note("The real sentinels were given no scripts.");
        }
    }

    void useLatency(long measured) {
        for (String key : List.of("latency", "zone-latency", "loopback-latency")) replace(key, null);
        String latency = Time.format(measured);
        scenario = scenario.with("network.latency", latency).with("network.loopback-latency", latency);
        note("Latency cannot be imposed, so the measured " + latency + " of the loopback interface is simulated.");
    }

    void useConfigWrite(long measured, boolean imposed) {
        if (imposed) {
            note("config-write was imposed, and took " + Time.format(measured) + " on "
                    + scenario.nodes(Role.SENTINEL).get(0) + ".");
            return;
        }
        replace("config-write", null);
        scenario = scenario.with("sentinel.config-write", Time.format(measured));
        note("Imposing config-write needs a C compiler (cc), so the measured " + Time.format(measured)
                + " is simulated.");
    }

    void useClusterConfigWrite(long measured) {
        replace("cluster-config-write", null);
        scenario = scenario.with("server.cluster-config-write", Time.format(measured));
        note("cluster-config-write cannot be imposed, so the measured " + Time.format(measured) + " is simulated.");
    }

    private boolean anyServer(Predicate<NodeSpec> test) {
        return scenario.nodes().stream().filter(node -> node.role().isServer()).anyMatch(test);
    }

    /** Changes a setting wherever it is given; null removes it. */
    private void replace(String setting, @Nullable String value) {
        scenario = Scenario.of(replace(scenario.tree(), false, setting, value));
    }

    private static Map<Object, @Nullable Object> replace(
            Map<?, ?> map, boolean ofNames, String setting, @Nullable String value) {
        Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
        map.forEach((key, child) -> {
            if (ofNames || !setting.equalsIgnoreCase(key.toString())) {
                boolean names = !ofNames && key.toString().matches("(?i)nodes|masters");
                copy.put(key, replaceIn(child, names, setting, value));
            } else if (value != null) {
                copy.put(key, value);
            }
        });
        return copy;
    }

    private static @Nullable Object replaceIn(
            @Nullable Object tree, boolean ofNames, String setting, @Nullable String value) {
        if (tree instanceof Map<?, ?> map) return replace(map, ofNames, setting, value);
        if (!(tree instanceof List<?> list)) return tree;
        return list.stream().map(item -> replaceIn(item, false, setting, value)).toList();
    }
}
