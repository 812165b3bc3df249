package org.sentinelsim.logs;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Phase;
import org.sentinelsim.diagnosis.incident.Incident;
import org.sentinelsim.metrics.Metric;

/** Logs to test with, as the lines of each node, and what is made of them. */
public final class Samples {
    public static final Path RECORDINGS = Path.of("..", "recordings");

    /** The election collision: a split vote, and a promotion two minutes later. */
    public static final Path COLLISION = RECORDINGS.resolve("pair-equal/logs/rounds-2-failovers-1");

    public static final Path TWO_OUTAGES = RECORDINGS.resolve("stale-master-promoted/logs/rounds-3-failovers-2");

    /** What must not depend on the form of the logs. */
    record Summary(String master, String metrics, List<String> causes, List<Long> phases) {}

    private Samples() {}

    static Map<String, List<String>> lines(Path folder) throws IOException {
        Map<String, List<String>> logs = new TreeMap<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.log")) {
            for (Path file : files)
                logs.put(file.getFileName().toString().replace(".log", ""), Files.readAllLines(file));
        }
        return logs;
    }

    public static Logs read(Path... paths) throws IOException {
        return Logs.read(List.of(paths), InputStream.nullInputStream());
    }

    public static Logs read(byte[] bytes) throws IOException {
        return Logs.read(List.of(Path.of("-")), new ByteArrayInputStream(bytes));
    }

    public static Logs read(String text) throws IOException {
        return read(text.getBytes(StandardCharsets.UTF_8));
    }

    public static List<Incident> incidents(Logs logs) {
        return Incident.of(logs.evidence(), null);
    }

    static List<Summary> summary(Logs logs) {
        return incidents(logs).stream()
                .map(incident -> new Summary(
                        incident.master(),
                        incident.metrics().toString(),
                        incident.diagnosis().codes(),
                        incident.diagnosis().phases().stream().map(Phase::ms).toList()))
                .toList();
    }

    static long sum(List<Incident> incidents, Metric metric) {
        return incidents.stream()
                .mapToLong(incident -> (long) incident.metrics().number(metric))
                .sum();
    }

    static Set<Cause> causes(List<Incident> incidents) {
        Set<Cause> causes = EnumSet.noneOf(Cause.class);
        incidents.forEach(incident -> causes.addAll(incident.diagnosis().causes()));
        return causes;
    }
}
