package org.sentinelsim.explain;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.InferredSetting;
import org.sentinelsim.diagnosis.incident.Incident;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.evidence.NodeNames;
import org.sentinelsim.file.OrderedMap;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.logs.Logs;
import org.sentinelsim.problems.Problem;
import org.sentinelsim.reader.ScenarioReader;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Engine;

/** Builds a scenario from an incident: what the logs show, and a guess, on record, for each thing that they do not. */
final class IncidentScenario {
    static final int MOST_NODES = 100;
    private static final int MOST_MASTERS = 100;

    /** Log names that a sentinel may keep: no number, no server's name such as m1, and with a digit, so no timeline keyword. */
    private static final Pattern OWN_NAME =
            Pattern.compile("(?i)(?=.*\\d)(?![mr]\\d+$)(?=.{1,63}$)([a-z]|\\d+-\\d+-\\d+-)[\\w-]+");

    static final long LONGEST = 30 * Time.MINUTE;

    private final List<String> assumptions = new ArrayList<>();
    private final List<String> standIns = new ArrayList<>();
    private final Incident incident;
    private final NodeNames known;
    private final Map<String, String> sentinels = new LinkedHashMap<>();
    private final Map<String, Map<String, Object>> nodes = new LinkedHashMap<>();
    private final Map<String, Object> shared = new LinkedHashMap<>();
    private final Map<String, Object> server = new LinkedHashMap<>();
    private final Map<String, Object> tree = new LinkedHashMap<>();
    private final AssumedMistake mistake;

    /**
     * @param behind the problems that may have brought the incident about
     * @param masters how many masters failed at that time
     */
    IncidentScenario(Incident incident, List<Problem> behind, Logs logs, int masters, Guess guess) {
        this.incident = incident;
        this.known = logs.evidence().history().names();
        this.mistake = guess.mistake();
        List<Cause> causes = incident.diagnosis().causes();
        tree.put("name", "Replay of an incident of " + incident.master());
        tree.put("engine", engine(logs));
        addServers(causes.contains(Cause.EPOCH_OVERTAKEN) ? Math.min(masters, MOST_MASTERS) : 1);
        addSentinels();
        long downAfter = downAfter(behind);
        mistake.apply(shared, server, nodes);
        if (mistake.start != AssumedMistake.Start.SETTLED) tree.put("start", "cold");
        if (causes.contains(Cause.EMPTY_RESTART)) server.put("save", "");
        assumptions.add(
                "No sentinel logs the fault itself: the timeline is a guess. Every node has a host of its own.");
        GuessedFaults faults = new GuessedFaults(incident, known, guess, sentinels, nodes.keySet(), downAfter);
        long fault = faults.fault;
        long length = incident.evidence().end() - incident.evidence().origin();
        long duration = fault + downAfter + Math.min(length, LONGEST) + 5 * Time.SECOND;
        tree.put("duration", duration / Time.SECOND + "s");
        if (fault > 0 && mistake != AssumedMistake.LATE_START) tree.put("measure-from", Time.format(fault));
        tree.put("seed", 1);
        tree.put("sentinel", shared);
        if (!server.isEmpty()) tree.put("server", server);
        tree.put("nodes", nodes);
        tree.put("timeline", faults.steps(duration));
    }

    Reproduction.Candidate candidate() {
        // Votes that fall short of a majority prove that there are more peers, though not how many.
        boolean proven = mistake == AssumedMistake.DEAD_PEERS;
        if (proven) assumptions.add("The number of dead peers is the least that defeats a unanimous vote.");
        return new Reproduction.Candidate(
                ScenarioReader.read(tree), proven ? "" : mistake.words, standIns, assumptions);
    }

    /** The shortest that the logs reveal, or else the default. */
    static long downAfter(Incident incident) {
        return Objects.requireNonNullElse(incident.diagnosis().detectionMs(), 30_000L) * Time.MS;
    }

    /** The logs' {@code down-after-milliseconds}. An instance that never answered shows it by how soon it was marked down. */
    private long downAfter(List<Problem> behind) {
        if (!values(SentinelConf.DOWN_AFTER).isEmpty())
            return Time.MS * values(SentinelConf.DOWN_AFTER).get(0);
        long time = behind.stream()
                .filter(problem -> problem.code().endsWith("-never-answered")
                        && incident.diagnosis().detectionMs() == null)
                .map(problem -> Math.max(1, problem.duration() / Time.SECOND) * Time.SECOND)
                .findFirst()
                .orElse(downAfter(incident));
        if (time == 30 * Time.SECOND)
            assumptions.add("The logs do not show down-after-milliseconds; the default is assumed.");
        else shared.put(SentinelConf.DOWN_AFTER.name(), Time.millis(time));
        return time;
    }

    private String engine(Logs logs) {
        Engine logged = logs.modelledEngine();
        if (logged != null) return logged.toString();
        assumptions.add(
                logs.engine() == null
                        ? "The logs name no version, so " + Engine.DEFAULT + " is assumed."
                        : logs.engine() + " is not modelled, so " + Engine.DEFAULT + " stands in.");
        return Engine.DEFAULT.toString();
    }

    private void addServers(int masters) {
        int replicas = Math.min(Math.max(1, incident.participants().replicas()), MOST_NODES);
        if (incident.participants().replicas() == 0) assumptions.add("The logs name no replica; one is assumed.");
        if (masters > 1) {
            nodes.put("m", OrderedMap.of("role", "master").with("count", masters));
            nodes.put(
                    "r",
                    OrderedMap.of("role", "replica")
                            .with("count", masters * replicas)
                            .with("replicaof", "m"));
            return;
        }
        nodes.put("m1", OrderedMap.of("role", "master").with("master-name", incident.master()));
        for (int i = 1; i <= replicas; i++) nodes.put("r" + i, OrderedMap.of("role", "replica"));
    }

    /** A sentinel keeps the name of its log, as far as a scenario allows, since a cure names it. */
    private void addSentinels() {
        List<String> gone = GuessedFaults.gonePeers(incident, known);
        if (!gone.isEmpty()) shared.put("dead-peers", gone.size());
        List<String> names = incident.participants().sentinels().stream()
                .filter(name -> !gone.contains(name))
                .limit(MOST_NODES)
                .toList();
        for (String name : names) {
            String own = name.replaceAll("[^\\w-]+", "-");
            if (OWN_NAME.matcher(own).matches() && sentinels.values().stream().noneMatch(own::equalsIgnoreCase))
                sentinels.put(name, own);
        }
        int next = 1;
        for (String name : names) {
            while (sentinels.containsValue("s" + next)) next++;
            if (sentinels.putIfAbsent(name, "s" + next) == null) standIns.add("s" + next + " stands for " + name);
        }
        long quorum = values(SentinelConf.QUORUM).stream().max(Long::compare).orElse(0L);
        while (sentinels.size() < Math.min(quorum, MOST_NODES)) {
            while (sentinels.containsValue("s" + next)) next++;
            sentinels.put("unseen " + next, "s" + next);
            assumptions.add("s" + next + " is not in the logs, but the quorum needs it.");
        }
        sentinels.values().stream().sorted().forEach(name -> nodes.put(name, OrderedMap.of("role", "sentinel")));
        List<Directive<?>> usual =
                List.of(SentinelConf.QUORUM, SentinelConf.FAILOVER_TIMEOUT, SentinelConf.CONFIG_WRITE);
        for (Directive<?> directive : usual) {
            if (values(directive).isEmpty())
                assumptions.add("The logs do not show " + directive + "; the default is assumed.");
            else set(directive);
        }
        for (Directive<?> directive : List.of(SentinelConf.DOWN_AFTER, SentinelConf.PARALLEL_SYNCS)) {
            if (!values(directive).isEmpty()) set(directive);
        }
    }

    /** All sentinels get the median, so that one --set can change it. Only one that clearly differs keeps its own value. */
    private void set(Directive<?> directive) {
        List<Long> values = values(directive);
        long median = values.get((values.size() - 1) / 2);
        boolean write = directive.equals(SentinelConf.CONFIG_WRITE);
        shared.put(directive.name(), write ? Math.max(1, median) + "ms" : median);
        long slack = directive.equals(SentinelConf.FAILOVER_TIMEOUT) ? 1000 : write ? 2 + median / 2 : 0;
        for (InferredSetting setting : incident.settings()) {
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
                .map(InferredSetting::value)
                .sorted()
                .toList();
    }
}
