package org.sentinelsim.conf;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.sentinelsim.file.InputException;
import org.sentinelsim.scenario.ServerConf;

/** The config files of a deployment, told apart by what they hold rather than by their names. */
record ConfFiles(List<SentinelFile> sentinels, List<ServerFile> servers) {
    private static final int FOLDER_ENTRIES = 200_000;

    /** Hidden files are no configs: macOS puts a binary ._NAME beside each file that it archives. */
    private static final String CONF = "(?is)[^.].*\\.conf";
    /** Besides those of the tables, the directives that mark a file as Redis's. */
    private static final Set<String> MARKS = Set.of(
            "sentinel",
            "port",
            "tls-port",
            "bind",
            "protected-mode",
            "daemonize",
            "dbfilename",
            "maxmemory",
            "aclfile");

    /** A file that describes no node is refused if the user named it, and passed over if it lay in a folder. */
    private record Found(Path path, boolean named) {}

    static ConfFiles read(List<Path> paths, Context context) {
        Map<Found, List<Line>> contents = new LinkedHashMap<>();
        for (Found found : find(paths)) {
            List<Line> own = context.reader.lines(found.path());
            boolean ours = own.stream().anyMatch(ConfFiles::isRedis);
            contents.put(found, ours ? context.reader.expand(found.path(), own) : List.of());
        }
        ConfFiles files = new ConfFiles(new ArrayList<>(), new ArrayList<>());
        contents.forEach((found, lines) -> {
            if (context.reader.wasIncluded(found.path())) return;
            Optional<String> reason = whyNot(lines);
            if (reason.isEmpty()) files.add(found.path(), lines, context);
            else if (found.named()) throw new InputException(found.path() + ": " + reason.get());
            else context.skipped.add(found.path() + " " + reason.get());
        });
        if (files.sentinels.isEmpty() && files.servers.isEmpty()) {
            throw new InputException(paths.get(0) + ": found no config of Redis or Sentinel among the *.conf files"
                    + (context.skipped.isEmpty() ? "" : "; " + context.skipped.get(0)));
        }
        return files;
    }

    private void add(Path path, List<Line> lines, Context context) {
        if (lines.stream().anyMatch(SentinelFile::isMonitor)) {
            SentinelFile file = new SentinelFile(path, context);
            file.read(SentinelFile.monitorsFirst(lines));
            sentinels.add(file);
        } else {
            ServerFile file = new ServerFile(path, context);
            file.read(lines);
            servers.add(file);
        }
    }

    private static boolean isRedis(Line line) {
        String keyword = line.keyword();
        // Other products have 'user' and 'include' too, and 'port = 5432'.
        if (keyword.equals("user") || line.bytes().matches("(?s)\\S+\\s+=\\s.*")) return false;
        if (keyword.equals("include")) return !line.bytes().endsWith(";");
        return MARKS.contains(keyword)
                || ServerFile.REPLICAOF.contains(keyword)
                || ServerConf.TABLE.find(keyword) != null;
    }

    private static Optional<String> whyNot(List<Line> lines) {
        if (lines.isEmpty()) return Optional.of("holds no directive of Redis or Sentinel");
        if (lines.stream().anyMatch(SentinelFile::isMonitor)) return Optional.empty();
        boolean cluster = false;
        for (Line line : lines) {
            if (line.keyword().equals("sentinel")) return Optional.of("has no 'sentinel monitor' line");
            if (line.keyword().equals("cluster-enabled"))
                cluster = line.argument().equalsIgnoreCase("yes");
        }
        return cluster ? Optional.of("is of a Redis Cluster node, which Sentinel does not manage") : Optional.empty();
    }

    private static List<Found> find(List<Path> paths) {
        Map<Path, Found> found = new LinkedHashMap<>();
        for (Path path : paths) {
            boolean folder = Files.isDirectory(path);
            for (Path file : folder ? within(path) : List.of(path))
                found.putIfAbsent(ConfReader.identity(file), new Found(file, !folder));
        }
        return List.copyOf(found.values());
    }

    private static List<Path> within(Path folder) {
        // The dot makes the walk enter a folder that was named through a link.
        try (Stream<Path> tree = Files.walk(folder.resolve("."))) {
            List<Path> entries = tree.limit(FOLDER_ENTRIES + 1).toList();
            if (entries.size() > FOLDER_ENTRIES)
                throw new InputException(folder + ": holds more than " + FOLDER_ENTRIES + " files; name the configs");
            return entries.stream()
                    .filter(file -> String.valueOf(file.getFileName()).matches(CONF))
                    .filter(Files::isRegularFile)
                    .map(file -> folder.resolve(folder.resolve(".").relativize(file)))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw InputException.of(folder, e);
        } catch (UncheckedIOException e) {
            throw InputException.of(folder, requireNonNull(e.getCause()));
        }
    }
}
