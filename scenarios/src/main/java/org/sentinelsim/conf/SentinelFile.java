package org.sentinelsim.conf;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Directive.Trait;
import org.sentinelsim.scenario.Nearest;
import org.sentinelsim.scenario.SentinelConf;
import org.sentinelsim.scenario.ServerConf;
import org.sentinelsim.scenario.Values;

/** A sentinel.conf. */
final class SentinelFile extends ConfFile {
    /** The statements that are no settings, but what a sentinel watches and has learned. */
    private static final List<String> STATE = List.of(
            "monitor",
            "known-replica",
            "known-slave",
            "known-sentinel",
            "config-epoch",
            "leader-epoch",
            "current-epoch");

    /** One master as this sentinel last saw it. */
    static final class Monitor {
        final Address master;
        final Directives directives;
        final List<Address> replicas = new ArrayList<>();
        /** The id at each address; empty if the file has none. */
        final Map<Address, String> peers = new LinkedHashMap<>();

        long configEpoch;

        Monitor(Address master, Directives directives) {
            this.master = master;
            this.directives = directives;
        }
    }

    final Map<String, Monitor> monitors = new LinkedHashMap<>();
    /** Whether a running sentinel wrote it, so that it lists every replica and peer that was ever found. */
    boolean rewritten;

    SentinelFile(Path path, Context context) {
        super(path, context, 26379);
    }

    static boolean isMonitor(Line line) {
        return line.keyword().equals("sentinel") && line.bytes().matches("(?is)\\S+\\s+[\"']?monitor\\b.*");
    }

    /** A line may refer to a master that is monitored further down. */
    static List<Line> monitorsFirst(List<Line> lines) {
        return lines.stream()
                .sorted(Comparator.comparing(line -> !isMonitor(line)))
                .toList();
    }

    @Override
    boolean take(Line line) {
        if (!line.keyword().equals("sentinel")) {
            Directive<?> directive = SentinelConf.TABLE.find(line.keyword());
            if (directive == null || !isBare(directive)) return false;
            directives.add(directive, line.arguments(), line);
            return true;
        }
        List<String> words = line.arguments();
        if (words.isEmpty()) return false;
        String statement = words.get(0).toLowerCase(Locale.ROOT);
        words = words.subList(1, words.size());
        if (STATE.contains(statement)) return state(statement, words, line);
        Directive<?> directive = SentinelConf.TABLE.find(statement);
        if (directive == null || !isStatement(directive)) throw line.fail(unknown(statement));
        noteDialect(statement);
        if (!directive.is(Trait.PER_MASTER)) directives.add(directive, words, line);
        else monitor(statement, words, line).directives.add(directive, words.subList(1, words.size()), line);
        return true;
    }

    /** What a sentinel has in common with a server stands without the word {@code sentinel}. */
    private static boolean isBare(Directive<?> directive) {
        return !directive.is(Trait.PER_MASTER) && ServerConf.TABLE.find(directive.name()) != null;
    }

    private static boolean isStatement(Directive<?> directive) {
        return !isBare(directive) && !directive.is(Trait.SIMULATED) && !directive.equals(SentinelConf.QUORUM);
    }

    private static String unknown(String statement) {
        Stream<String> settings = SentinelConf.TABLE.directives().stream()
                .filter(SentinelFile::isStatement)
                .map(Directive::name);
        return "unknown statement after 'sentinel'"
                + Nearest.hint(
                        statement, Stream.concat(STATE.stream(), settings).toList());
    }

    private boolean state(String statement, List<String> words, Line line) {
        switch (statement) {
            case "monitor" -> watch(line.expect(statement, 4, words), line);
            case "known-replica", "known-slave" -> {
                Address replica =
                        address(statement, line.expect(statement, 3, words).subList(1, 3), line);
                monitor(statement, words, line).replicas.add(replica);
            }
            case "known-sentinel" -> {
                Address peer = address(
                        statement,
                        line.expect(statement, words.size() > 3 ? 4 : 3, words).subList(1, 3),
                        line);
                monitor(statement, words, line).peers.put(peer, words.size() > 3 ? words.get(3) : "");
            }
            case "config-epoch" ->
                monitor(statement, words, line).configEpoch = line.read(
                        statement,
                        Values.whole(0, Long.MAX_VALUE),
                        line.expect(statement, 2, words).get(1));
            default -> {
                rewritten = true;
                return false;
            }
        }
        return true;
    }

    private void watch(List<String> words, Line line) {
        if (line.hasPlaceholder()) throw line.unfilled();
        String name = Line.text(words.get(0));
        if (!name.matches("[^\\s,\\p{Cntrl}]{1,200}"))
            throw line.fail("a master's name has 1 to 200 characters, and no spaces or commas");
        Monitor monitor = new Monitor(address("monitor", words.subList(1, 3), line), new Directives(context));
        monitor.directives.add(SentinelConf.QUORUM, words.subList(3, 4), line);
        if (monitors.put(name, monitor) != null) throw line.fail("'" + name + "' is monitored a second time");
    }

    private Monitor monitor(String statement, List<String> words, Line line) {
        Monitor monitor = words.isEmpty() ? null : monitors.get(Line.text(words.get(0)));
        if (monitor != null) return monitor;
        throw line.fail("'" + statement + "' must be followed by a name that 'sentinel monitor' gives a master");
    }

    String id() {
        return (String) directives.values().getOrDefault(SentinelConf.MYID.name(), "");
    }

    boolean resolvesHostnames() {
        return "yes".equals(directives.values().get(SentinelConf.RESOLVE_HOSTNAMES.name()));
    }

    boolean knowsPeer(Address address) {
        return monitors.values().stream().anyMatch(monitor -> monitor.peers.containsKey(address));
    }

    @Override
    Directive<String> announceIp() {
        return SentinelConf.ANNOUNCE_IP;
    }

    @Override
    Directive<Integer> announcePort() {
        return SentinelConf.ANNOUNCE_PORT;
    }
}
