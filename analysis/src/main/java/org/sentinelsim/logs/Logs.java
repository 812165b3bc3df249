package org.sentinelsim.logs;

import static java.util.Objects.requireNonNull;
import static org.sentinelsim.kernel.Lists.last;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.Run;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.file.InputException;
import org.sentinelsim.scenario.Engine;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.ScenarioException;

/**
 * Logs, merged into one record.
 *
 * @param evidence its times are those of the logs, in microseconds since 1970
 * @param nodes the same events by who logged them, with the complaints that the simulator has no event for
 * @param podLines what the scripts of Helm charts, and Kubernetes, said among them
 * @param timed whether the lines have times
 * @param engine the version that a start-up line gave, as in {@code redis-7.0}
 * @param notes what was skipped, assumed or corrected
 */
public record Logs(
        Evidence evidence,
        List<LoggedNode> nodes,
        List<PodLine> podLines,
        boolean timed,
        @Nullable String engine,
        List<String> notes) {
    private static final String STDIN = "stdin";

    /**
     * Reads files, compressed or not, the logs in folders, and {@code stdin} where a name is {@code -}.
     *
     * @throws InputException if one cannot be read, or none has a line of a sentinel or a server
     */
    public static Logs read(List<Path> paths, InputStream stdin) throws IOException {
        List<String> notes = new ArrayList<>();
        LogFiles files = LogFiles.at(paths);
        Scanner scanner = new Scanner(notes);
        for (Path file : files.logs()) {
            if (LogFiles.isStdin(file)) scanner.read(STDIN, stdin);
            else scanner.read(file);
        }
        String names = files.skipped().stream().map(Path::toString).collect(Collectors.joining(", "));
        String skipped = names.isEmpty()
                ? ""
                : "Skipped, as not named like a log: " + names + ". Pass a file by name to have it read.";
        Collection<List<LogEntry>> writers = Chronology.byWriter(scanner.finish(), notes);
        if (writers.isEmpty() && scanner.podLines.isEmpty()) throw nothingIn(paths, skipped);
        if (!skipped.isEmpty()) notes.add(skipped);
        if (!scanner.empty.isEmpty())
            notes.add("No line of a sentinel or a server is in " + String.join(", ", scanner.empty) + ".");
        boolean timed = writers.isEmpty() || writers.iterator().next().get(0).isTimed();
        if (!timed) notes.add("The lines have no times, so only counts and causes are given.");
        List<NodeLog> logs = NodeLog.of(writers, notes);
        writers.clear();
        List<LoggedNode> nodes = new ArrayList<>();
        while (!logs.isEmpty()) nodes.add(logs.remove(0).read(notes));
        return new Logs(merge(nodes, notes), nodes, List.copyOf(scanner.podLines), timed, scanner.engine, notes);
    }

    /** A simulated run's logs, read as a user's would be. */
    public static Logs of(Run run) {
        StringBuilder text = new StringBuilder();
        Function<String, List<String>> logs = run.logs();
        for (NodeSpec node : run.scenario().nodes())
            logs.apply(node.name())
                    .forEach(line ->
                            text.append(node.name()).append(" | ").append(line).append('\n'));
        try {
            return read(
                    List.of(Path.of("-")),
                    new ByteArrayInputStream(text.toString().getBytes(StandardCharsets.UTF_8)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static InputException nothingIn(List<Path> paths, String skipped) {
        List<String> names = paths.stream()
                .map(path -> LogFiles.isStdin(path) ? STDIN : path.toString())
                .toList();
        return new InputException((Words.list(names) + ": no Sentinel line was found, such as '+sdown master mymaster"
                        + " 10.0.0.1 6379', and no line of a server. Logs must be UTF-8, or UTF-16 with a byte order"
                        + " mark. " + skipped)
                .strip());
    }

    /** The events in the log of one known node, in the file's order, each at the time on its stamp. */
    public static List<Event> events(Path file, String node) {
        Scanner scanner = new Scanner(new ArrayList<>());
        scanner.read(file);
        return scanner.finish().stream()
                .filter(entry -> entry.isTimed() && entry.type() != null)
                .map(entry -> entry.event(node, entry.clock()))
                .toList();
    }

    /** The start that the names of all files share, up to a separator. */
    public String sharedFolder() {
        List<String> files = nodes.stream()
                .flatMap(node -> Stream.concat(
                        node.events().stream().map(event -> requireNonNull(event.source())),
                        node.symptomLines().stream().map(SymptomLine::source)))
                .map(Event.Source::file)
                .distinct()
                .sorted()
                .toList();
        if (files.isEmpty()) return "";
        String first = files.get(0);
        int mismatch = Arrays.mismatch(first.toCharArray(), last(files).toCharArray());
        return first.substring(
                0, first.lastIndexOf(File.separatorChar, mismatch < 0 ? first.length() : mismatch - 1) + 1);
    }

    /** The {@link #engine}, or null if the logs name none that is modelled. */
    public @Nullable Engine modelledEngine() {
        try {
            return engine == null ? null : Engine.TYPE.read(new org.sentinelsim.scenario.Entry(engine, List.of()));
        } catch (ScenarioException notModelled) {
            return null;
        }
    }

    /** A moment of the evidence as the logs would stamp it. */
    public static String stamp(long at) {
        return Stamp.print(at);
    }

    private static Evidence merge(List<LoggedNode> nodes, List<String> notes) {
        List<List<Event>> logs = nodes.stream()
                .map(LoggedNode::events)
                .filter(log -> !log.isEmpty())
                .toList();
        Map<String, Long> shifts = Clocks.shifts(logs, notes);
        nodes.forEach(node -> node.move(shifts.getOrDefault(node.name(), 0L), null));
        Zones.align(nodes, notes);
        ServerIdentities servers = new ServerIdentities(logs);
        List<Fact> addresses = servers.addresses(nodes);
        List<Event> events = new ArrayList<>();
        for (LoggedNode node : nodes) {
            if (!node.sentinel()) node.move(0, servers.masterOf(node));
            if (isMixed(node.events())) {
                notes.add(node.name() + " seems to mix several sentinels with nothing to tell them apart."
                        + " Pass their logs separately, or with a prefix such as kubectl's --prefix.");
            }
            events.addAll(node.events());
        }
        events.sort(Comparator.comparingLong(Event::at));
        if (events.isEmpty()) return new Evidence(events, addresses, null, 0, 0);
        return new Evidence(
                events, addresses, null, events.get(0).at(), last(events).at());
    }

    /** One process never enters the same epoch twice. */
    private static boolean isMixed(List<Event> log) {
        long epoch = -1;
        for (Event event : log) {
            if (event.type() == EventType.MONITOR) epoch = -1;
            if (event.type() != EventType.NEW_EPOCH) continue;
            if (event.number(Field.EPOCH) == epoch) return true;
            epoch = event.number(Field.EPOCH);
        }
        return false;
    }
}
