package org.sentinelsim.conf;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.file.InputException;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Directive.Trait;
import org.sentinelsim.scenario.Feature;
import org.sentinelsim.scenario.ValueType;

/** A sentinel.conf. */
final class SentinelFile extends ConfFile {
    private static final String MONITOR = "monitor";
    private static final String UNRECOGNIZED = "Unrecognized sentinel configuration statement.";

    /** The keys of a scenario that the monitor line gives. */
    private static final List<Directive<?>> OF_MONITOR_LINE =
            List.of(SentinelConf.QUORUM, SentinelConf.MONITOR_NAME, SentinelConf.MONITOR_ADDRESS);

    /** One master as this sentinel last saw it. */
    static final class Monitor {
        final String name;
        final Address master;
        final DirectiveMap directives;
        final List<Address> replicas = new ArrayList<>();

        /** The address of each peer, by its id. */
        final Map<String, Address> peers = new LinkedHashMap<>();

        Monitor(String name, Address master, DirectiveMap directives) {
            this.name = name;
            this.master = master;
            this.directives = directives;
        }

        long configEpoch() {
            return directives.number(SentinelConf.CONFIG_EPOCH, 0);
        }
    }

    final Map<String, Monitor> monitors = new LinkedHashMap<>();

    /** Whether a running sentinel wrote it, so that it lists every replica and peer that was ever found. */
    boolean rewritten;

    SentinelFile(Config config, Context context) {
        super(config, context);
        // A line may refer to a master that is monitored further down.
        read(config.lines().stream()
                .sorted(Comparator.comparing(line -> !line.bytes().matches("(?is)(\\S+\\s+)?[\"']?mon.*")))
                .toList());
        if (!monitors.isEmpty()) return;
        throw rejections.isEmpty() || !rejections.get(0).place().directive().equals(MONITOR)
                ? new InputException(path + ": has no 'sentinel monitor' line, so this sentinel watches no master")
                : InputException.at(
                        path,
                        rejections.get(0).place().line(),
                        "Sentinel does not start on this line: "
                                + rejections.get(0).reason() + " It takes a name, a host, a port and a quorum");
    }

    /** All that may follow the word {@code sentinel}. */
    static List<String> statements() {
        return Stream.concat(
                        Stream.of(MONITOR),
                        SentinelConf.TABLE.directives().stream()
                                .filter(SentinelFile::isStatement)
                                .flatMap(directive -> directive.names().stream()))
                .toList();
    }

    /** What a sentinel has in common with a server stands without the word {@code sentinel}. */
    private static boolean isBare(Directive<?> directive) {
        return !directive.is(Trait.PER_MASTER) && ServerConf.TABLE.find(directive.name()) != null;
    }

    private static boolean isStatement(Directive<?> directive) {
        return !isBare(directive) && !directive.is(Trait.SIMULATED) && !directive.equals(SentinelConf.QUORUM);
    }

    @Override
    @Nullable
    String take(ConfLine line) {
        if (!line.keyword().equals("sentinel")) {
            takeBare(line);
            return null;
        }
        if (!line.hasClosedQuotes()) return "Unbalanced quotes in configuration line";
        if (line.arguments().isEmpty()) return null;
        List<String> words = line.arguments().subList(1, line.arguments().size());
        if (line.statement().equals(MONITOR)) return watch(words, line);
        Directive<?> directive = SentinelConf.TABLE.find(line.statement());
        boolean foreign = line.statement().startsWith("primary") && !context.engine.has(Feature.SAYS_PRIMARY);
        if (directive == null
                || foreign
                || !isStatement(directive)
                || !directive.existsIn(context.engine)
                || !fits(directive, words.size())) return UNRECOGNIZED;
        // Sentinel passes over a peer without an id.
        if (directive.equals(SentinelConf.KNOWN_SENTINELS) && words.size() == 3) return null;
        if (!directive.is(Trait.PER_MASTER)) return set(directives, directive, words, line);
        Monitor monitor = monitors.get(ConfLine.text(words.get(0)));
        if (monitor == null) return "No such master with specified name.";
        return setFor(monitor, directive, words.subList(1, words.size()), line);
    }

    private static boolean fits(Directive<?> directive, int count) {
        if (directive.equals(SentinelConf.KNOWN_SENTINELS)) return count == 3 || count == 4;
        if (directive.equals(SentinelConf.KNOWN_REPLICAS) || directive.equals(SentinelConf.RENAME_COMMAND))
            return count == 3;
        return count == (directive.is(Trait.PER_MASTER) ? 2 : 1);
    }

    private @Nullable String setFor(Monitor monitor, Directive<?> directive, List<String> values, ConfLine line) {
        if (directive.equals(SentinelConf.KNOWN_REPLICAS)) {
            Address replica = address(line.statement(), values, line);
            if (monitor.replicas.contains(replica)) return "Duplicate hostname and port for replica.";
            monitor.replicas.add(replica);
        } else if (directive.equals(SentinelConf.KNOWN_SENTINELS)) {
            String id = Tokens.asId(values.get(2));
            if (monitor.peers.containsKey(id)) return "Duplicate runid for sentinel.";
            monitor.peers.put(id, address(line.statement(), values, line));
        } else if (directive.equals(SentinelConf.RENAME_COMMAND) && monitor.directives.renames(values.get(0))) {
            return "Same command renamed multiple times with rename-command.";
        } else {
            return set(monitor.directives, directive, values, line);
        }
        monitor.directives.noteLine(directive.name(), line, line.place());
        return null;
    }

    private @Nullable String set(DirectiveMap into, Directive<?> directive, List<String> words, ConfLine line) {
        String objection = objectionToValue(directive, words.get(0));
        if (objection != null) return objection;
        rewritten |= directive.equals(SentinelConf.CURRENT_EPOCH) || directive.equals(SentinelConf.LEADER_EPOCH);
        if (directive.name().endsWith("-script"))
            context.notSimulated(
                    line.place(),
                    "The sentinel exits at start-up unless this file exists on its host and is executable.");
        List<String> values = new ArrayList<>(words);
        values.set(0, asRead(directive, values.get(0), line));
        into.add(directive, values, line);
        return null;
    }

    private static @Nullable String objectionToValue(Directive<?> directive, String word) {
        if (directive.type().shape() == ValueType.Shape.YES_NO && !word.matches("(?i)yes|no"))
            return "Please specify yes or no for the " + directive + " option.";
        if (directive.equals(SentinelConf.MYID) && word.length() != 40) return "Malformed Sentinel id in myid option.";
        boolean period = directive.equals(SentinelConf.DOWN_AFTER) || directive.equals(SentinelConf.FAILOVER_TIMEOUT);
        if (period && atoi(word) <= 0) return "negative or zero time parameter.";
        return directive.equals(SentinelConf.REBOOT_DOWN_AFTER) && atoi(word) < 0 ? "negative time parameter." : null;
    }

    private void takeBare(ConfLine line) {
        Directive<?> directive = SentinelConf.TABLE.find(line.keyword());
        if (directive != null && isBare(directive)) directives.add(directive, line.arguments(), line);
        else if (line.keyword().equals("rename-command")) doubtRename(line);
        // A sentinel holds no data and replicates none.
        else if (ServerConf.TABLE.find(line.keyword()) != null) context.ignored++;
        else context.passOver(line);
    }

    /** A sentinel's own commands keep their names in the simulation. Applications find no master without SENTINEL. */
    private void doubtRename(ConfLine line) {
        String command = line.arguments().get(0).toUpperCase(Locale.ROOT);
        if (!command.matches("SENTINEL|PING|PUBLISH|AUTH|SUBSCRIBE")) context.ignored++;
        else
            context.doubt(
                    "command-refused",
                    command.matches("SENTINEL|PING"),
                    "Peers and applications send " + command
                            + " to a sentinel, and this one has renamed or disabled it. The runs do not show that.",
                    List.of(line.place()));
    }

    /** Sentinel reads the digits at the start of a number and drops the rest, so that 5s is five milliseconds. */
    private String asRead(Directive<?> directive, String word, ConfLine line) {
        if (directive.equals(SentinelConf.MYID)) return Tokens.asId(word);
        if (directive.type().shape() != ValueType.Shape.INTEGER || word.matches("\\d+")) return word;
        if (line.hasPlaceholder()) throw line.unfilled();
        String read = Long.toString(Math.max(0, atoi(word)));
        context.doubt(
                "misread-number",
                false,
                "Sentinel reads only the digits at the start of a number and takes no unit, so this " + directive
                        + " is " + read + ".",
                List.of(line.place()));
        return read;
    }

    private @Nullable String watch(List<String> words, ConfLine line) {
        if (words.size() != 4) return UNRECOGNIZED;
        if (atoi(words.get(3)) <= 0) return "Quorum must be 1 or greater.";
        if (atoi(words.get(2)) < 0 || atoi(words.get(2)) > 65_535) return "Invalid port number.";
        String name = ConfLine.text(words.get(0));
        if (monitors.containsKey(name)) return "Duplicate master name.";
        Address master = address(MONITOR, words.subList(1, 3), line);
        if (!name.matches("[^\\s,\\p{Cntrl}]{1,200}"))
            throw line.fail("a master's name has 1 to 200 characters, and no spaces or commas");
        Monitor monitor = new Monitor(name, master, new DirectiveMap(context));
        monitor.directives.add(SentinelConf.QUORUM, List.of(asRead(SentinelConf.QUORUM, words.get(3), line)), line);
        monitors.put(name, monitor);
        return null;
    }

    /** Its id, or an empty text if the file has none. */
    String id() {
        return text(SentinelConf.MYID);
    }

    /** Here {@code master} is the name that this file has for it. */
    @Override
    List<Place> places(String master, String key) {
        Directive<?> directive = SentinelConf.TABLE.find(key);
        Monitor monitor = monitors.get(master);
        if (directive == null || !directive.is(Trait.PER_MASTER) || monitor == null) return super.places(master, key);
        return monitor.directives
                .places(OF_MONITOR_LINE.contains(directive) ? SentinelConf.QUORUM.name() : key)
                .orElseGet(() -> List.of(missing(key)));
    }
}
