package org.sentinelsim.logs;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Incident;
import org.sentinelsim.diagnosis.Revealed;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Engine;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.ScenarioException;
import org.sentinelsim.scenario.SentinelConf;

/** Builds a scenario from an incident: what the logs show, and a guess, on record, for each thing that they do not. */
final class Sketch {
    private static final int MOST_NODES = 100;
    private static final int MOST_MASTERS = 100;
    private static final long LONGEST = 30 * Time.MINUTE;

    /** What the logs cannot tell apart, and a replay has to try. */
    record Guess(boolean silent, boolean partitioned) {
        static final List<Guess> ALL = List.of(new Guess(false, false), new Guess(true, false), new Guess(false, true));
    }

    final List<String> assumptions = new ArrayList<>();
    private final Incident incident;
    private final List<Cause> causes;
    private final Map<String, String> sentinels = new LinkedHashMap<>();
    private final Map<String, Map<String, Object>> nodes = new LinkedHashMap<>();
    private final Map<String, Object> shared = new LinkedHashMap<>();
    private final List<Map<String, Object>> timeline = new ArrayList<>();
    private final Map<String, Object> tree = new LinkedHashMap<>();
    private final long downAfter;
    private final long fault;

    /** @param masters how many masters failed at that time */
    Sketch(Incident incident, @Nullable String engine, int masters, Guess guess) {
        this.incident = incident;
        this.causes = incident.diagnosis().causes();
        tree.put("name", "Replay of an incident of " + incident.master());
        tree.put("engine", engine(engine));
        addServers(causes.contains(Cause.EPOCH_OVERTAKEN) ? Math.min(masters, MOST_MASTERS) : 1);
        addSentinels();
        downAfter = Time.MS
                * values(SentinelConf.DOWN_AFTER).stream().min(Long::compare).orElse(30_000L);
        long tilt = causes.contains(Cause.TILT) ? 5 * Time.SECOND : 0;
        fault = incident.census().replicasDown() > 0 ? downAfter + 2 * Time.SECOND : tilt;
        addFaults(guess);
        long length = incident.evidence().end() - incident.evidence().origin();
        long duration = fault + downAfter + Math.min(length, LONGEST) + 5 * Time.SECOND;
        tree.put("duration", duration / Time.SECOND + "s");
        timeline.removeIf(step -> (Long) step.getOrDefault("at", 0L) > duration - Time.SECOND);
        timeline.sort(Comparator.comparingLong(step -> (Long) step.getOrDefault("at", 0L)));
        timeline.forEach(step -> step.computeIfPresent("at", (key, at) -> Time.format((Long) at)));
        if (fault > 0) tree.put("measure-from", Time.format(fault));
        tree.put("seed", 1);
        tree.put("sentinel", shared);
        tree.put("nodes", nodes);
        tree.put("timeline", timeline);
    }

    Scenario scenario() {
        return Scenario.of(tree);
    }

    private String engine(@Nullable String logged) {
        try {
            if (logged != null)
                return Engine.TYPE
                        .read(new org.sentinelsim.scenario.Entry(logged, List.of()))
                        .toString();
        } catch (ScenarioException notModelled) {
            assumptions.add(logged + " is not modelled, so " + Engine.DEFAULT + " stands in.");
            return Engine.DEFAULT.toString();
        }
        assumptions.add("The logs name no version, so " + Engine.DEFAULT + " is assumed.");
        return Engine.DEFAULT.toString();
    }

    private void addServers(int masters) {
        int replicas = Math.min(Math.max(1, incident.census().replicas()), MOST_NODES);
        if (incident.census().replicas() == 0) assumptions.add("The logs name no replica; one is assumed.");
        if (masters > 1) {
            nodes.put("m", map("role", "master", "count", masters));
            nodes.put("r", map("role", "replica", "count", masters * replicas, "replicaof", "m"));
            return;
        }
        nodes.put("m1", map("role", "master", "master-name", incident.master()));
        for (int i = 1; i <= replicas; i++) nodes.put("r" + i, map("role", "replica"));
    }

    /** A sentinel keeps the name of its log if that is a node's name. */
    private void addSentinels() {
        List<String> names =
                incident.census().sentinels().stream().limit(MOST_NODES).toList();
        names.stream().filter(name -> name.matches("s\\d{1,3}")).forEach(name -> sentinels.put(name, name));
        int next = 1;
        for (String name : names) {
            while (sentinels.containsValue("s" + next)) next++;
            if (sentinels.putIfAbsent(name, "s" + next) == null)
                assumptions.add("s" + next + " stands for " + name + ".");
        }
        while (sentinels.size()
                < Math.min(
                        values(SentinelConf.QUORUM).stream().max(Long::compare).orElse(0L), MOST_NODES)) {
            while (sentinels.containsValue("s" + next)) next++;
            sentinels.put("unseen " + next, "s" + next);
            assumptions.add("s" + next + " is not in the logs, but the quorum needs it.");
        }
        sentinels.values().stream().sorted().forEach(name -> nodes.put(name, map("role", "sentinel")));
        List<Directive<?>> usual = List.of(
                SentinelConf.QUORUM, SentinelConf.DOWN_AFTER, SentinelConf.FAILOVER_TIMEOUT, SentinelConf.CONFIG_WRITE);
        for (Directive<?> directive : usual) {
            if (values(directive).isEmpty())
                assumptions.add("The logs do not show " + directive + "; the default is assumed.");
            else set(directive);
        }
        if (!values(SentinelConf.PARALLEL_SYNCS).isEmpty()) set(SentinelConf.PARALLEL_SYNCS);
    }

    /** The median goes for all, so that one --set can change it. Only a clear difference stays with its sentinel. */
    private void set(Directive<?> directive) {
        List<Long> values = values(directive);
        long median = values.get((values.size() - 1) / 2);
        boolean write = directive.equals(SentinelConf.CONFIG_WRITE);
        shared.put(directive.name(), write ? Math.max(1, median) + "ms" : median);
        long slack = directive.equals(SentinelConf.FAILOVER_TIMEOUT) ? 1000 : write ? 2 + median / 2 : 0;
        for (Revealed setting : incident.settings()) {
            Map<String, Object> node = nodes.get(sentinels.get(setting.sentinel()));
            boolean differs = Math.abs(setting.value() - median) > (setting.exact() ? 0 : slack);
            if (node != null && setting.name().equals(directive.name()) && differs) {
                node.put(directive.name(), write ? setting.value() + "ms" : setting.value());
            }
        }
    }

    private List<Long> values(Directive<?> directive) {
        return incident.settings().stream()
                .filter(setting -> setting.name().equals(directive.name()))
                .map(Revealed::value)
                .sorted()
                .toList();
    }

    private void addFaults(Guess guess) {
        assumptions.add(
                "No sentinel logs the fault itself: the timeline is a guess. Every node has a host of its own.");
        hitMaster(guess);
        List<String> lost = incident.census().unreachable().stream()
                .map(sentinels::get)
                .filter(Objects::nonNull)
                .toList();
        List<String> rest =
                sentinels.values().stream().filter(name -> !lost.contains(name)).toList();
        if (!lost.isEmpty() && !rest.isEmpty()) {
            List<List<String>> sides = new ArrayList<>(List.of(rest));
            lost.forEach(name -> sides.add(List.of(name)));
            if (guess.partitioned()) step(fault, "partition", sides);
            else step(fault, guess.silent() ? "power-off" : "crash", lost);
        }
        if (causes.contains(Cause.TILT)) {
            events(EventType.TILT)
                    .map(event -> sentinels.get(event.node()))
                    .filter(Objects::nonNull)
                    .distinct()
                    .forEach(node -> step(Math.max(0, fault + downAfter - 8 * Time.SECOND), "pause", node)
                            .put("for", "2500ms"));
        }
        int down = incident.census().replicasDown();
        for (Map.Entry<String, Map<String, Object>> node : nodes.entrySet()) {
            if (!"replica".equals(node.getValue().get("role"))) continue;
            if (down-- > 0) step(0, "crash", node.getKey());
            else if (causes.contains(Cause.NO_GOOD_REPLICA)) node.getValue().put("replica-priority", 0);
            if (causes.contains(Cause.PROMOTION_TIMEOUT)) node.getValue().put("rename-command", Map.of("CONFIG", ""));
        }
        if (causes.contains(Cause.NO_GOOD_REPLICA))
            assumptions.add("A replica that was up is made unfit by priority 0.");
        if (causes.contains(Cause.PROMOTION_TIMEOUT))
            assumptions.add("The promotion is made to fail by disabling CONFIG.");
    }

    private void hitMaster(Guess guess) {
        String master = nodes.containsKey("m") ? "m" : "m1";
        Optional<Event> order = events(EventType.USER_FAILOVER).findFirst();
        Optional<Event> down = events(EventType.SDOWN)
                .filter(e -> e.isOfMaster(EventType.SDOWN))
                .findFirst();
        Optional<Event> back = events(EventType.SDOWN_OVER)
                .filter(e -> e.isOfMaster(EventType.SDOWN_OVER))
                .findFirst();
        long origin = incident.evidence().origin();
        if (order.isPresent()) {
            long at = fault + (down.isPresent() ? downAfter + order.get().at() - origin : 0);
            step(at, "node", sentinels.getOrDefault(order.get().node(), "s1"))
                    .put("command", "SENTINEL FAILOVER " + incident.master());
            if (down.isEmpty()) return;
        }
        if (down.isEmpty() && events(EventType.REBOOT).anyMatch(e -> e.isOfMaster(EventType.REBOOT))) {
            step(fault, "restart", master);
            if (causes.contains(Cause.EMPTY_RESTART)) tree.put("server", Map.of("save", ""));
        } else if (back.isPresent()) {
            long length = downAfter + Math.max(0, back.get().at() - origin) + Time.SECOND / 2;
            step(fault, "pause", master).put("for", Time.format(length));
        } else {
            step(fault, guess.silent() ? "power-off" : "crash", master);
        }
    }

    private Stream<Event> events(EventType type) {
        return incident.evidence().events().stream().filter(event -> event.type() == type);
    }

    private Map<String, Object> step(long at, String verb, Object object) {
        Map<String, Object> step = map("at", at, verb, object);
        timeline.add(step);
        return step;
    }

    private static Map<String, Object> map(Object... pairs) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < pairs.length; i += 2) map.put((String) pairs[i], pairs[i + 1]);
        return map;
    }
}
