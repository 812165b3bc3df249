package org.sentinelsim.conf;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.Engine;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.ScenarioException;
import org.sentinelsim.scenario.ValueType;
import org.sentinelsim.scenario.Values;

/** What the user says of the hosts outside the configs: by the names of folders, a hosts file, or a topology.yaml. */
public final class Layout {
    private static final String TOPOLOGY = "topology\\.ya?ml";
    private static final String HOSTS = "hosts";
    private static final ValueType<String> ZONE =
            Values.matching("[A-Za-z0-9][A-Za-z0-9_-]{0,62}", "a zone's name: use letters, digits, '-' and '_'");

    /** The addresses and names of one host, in each list. */
    final List<List<String>> aliases = new ArrayList<>();

    final Map<String, String> zones = new HashMap<>();

    /** For each host, the port at which others reach each port of a process. */
    final Map<String, Map<Integer, Integer>> forwarded = new HashMap<>();

    /** The addresses and names that a hosts file gives. */
    final Set<String> listed = new HashSet<>();

    @Nullable
    Engine engine;

    private final Map<Path, List<String>> hostsOfFile = new HashMap<>();
    private final List<Path> roots = new ArrayList<>();

    Layout(List<Path> given, List<Path> found, ConfReader reader) {
        Set<Path> files = new LinkedHashSet<>(found);
        for (Path path : given) {
            Path absolute = path.toAbsolutePath().normalize();
            roots.add(Files.isDirectory(path) ? absolute : requireNonNull(absolute.getParent()));
            if (Files.isDirectory(path) && Files.isRegularFile(absolute.resolveSibling(HOSTS)))
                files.add(absolute.resolveSibling(HOSTS));
        }
        for (Path file : files) {
            if (isTopology(file)) readTopology(file);
            else if (reads(file)) reader.lines(file).forEach(this::readHostsLine);
        }
    }

    public static boolean isTopology(Path file) {
        return String.valueOf(file.getFileName()).matches(TOPOLOGY);
    }

    static boolean reads(Path file) {
        return isTopology(file) || String.valueOf(file.getFileName()).equals(HOSTS);
    }

    static boolean isInAddressFolder(Path file) {
        Path folder = file.getParent();
        return folder != null && isAddress(String.valueOf(folder.getFileName()));
    }

    /** A folder called after a port, a version or a mere number is none. */
    private static boolean isAddress(String folder) {
        return folder.matches("\\d+(\\.\\d+){3}|\\p{XDigit}*(:[\\p{XDigit}.]*){2,}");
    }

    /** An inventory of Ansible has the same file name. Its lines do not have this form, and are passed over. */
    private void readHostsLine(ConfLine line) {
        List<String> words = List.of(line.bytes()
                .replaceFirst("(?s)#.*", "")
                .strip()
                .toLowerCase(Locale.ROOT)
                .split("\\s+", -1));
        boolean entry = words.size() > 1
                && Address.isIp(words.get(0))
                && words.stream().allMatch(word -> word.matches("[\\w.:-]+"));
        if (!entry || new Address(words.get(0), 0).isLoopback()) return;
        aliases.add(words);
        listed.addAll(words);
    }

    private void readTopology(Path file) {
        ScenarioFile text = ScenarioFile.read(file);
        try {
            Map<String, Entry> fields = text.root().fields(List.of("engine", HOSTS));
            if (fields.containsKey("engine"))
                engine = Engine.TYPE.read(text.root().get("engine"));
            text.root().get(HOSTS).named().forEach((host, entry) -> readHost(file, host, entry));
        } catch (ScenarioException e) {
            throw text.locate(e);
        }
    }

    private void readHost(Path topology, String name, Entry entry) {
        String host = Values.HOST.read(entry.with(name)).toLowerCase(Locale.ROOT);
        List<String> names = new ArrayList<>(List.of(host));
        aliases.add(names);
        entry.fields(List.of("files", "zone", "also", "forwarded-ports")).forEach((key, value) -> {
            switch (key) {
                case "zone" -> zones.put(host, ZONE.read(value));
                case "also" ->
                    value.items()
                            .forEach(alias -> names.add(Values.HOST.read(alias).toLowerCase(Locale.ROOT)));
                case "files" ->
                    value.items()
                            .forEach(item -> hostsOfFile
                                    .computeIfAbsent(existing(topology, item), file -> new ArrayList<>())
                                    .add(host));
                default ->
                    value.named()
                            .forEach((outer, inner) -> forwarded
                                    .computeIfAbsent(host, unseen -> new HashMap<>())
                                    .put(port(inner), port(inner.with(outer))));
            }
        });
    }

    private static int port(Entry entry) {
        return Values.integer(1, 65_535).read(entry);
    }

    private static Path existing(Path topology, Entry name) {
        Path file = topology.resolveSibling(name.text().replace("\0", ""))
                .toAbsolutePath()
                .normalize();
        if (!Files.exists(file)) throw name.fail("no such file or folder beside " + topology.getFileName());
        return file;
    }

    /** The configs, each with the hosts that are stated for it. */
    List<Config> place(List<Config> configs) {
        Set<String> known = new LinkedHashSet<>();
        aliases.forEach(known::addAll);
        configs.forEach(config -> known.addAll(config.mentions()));
        return configs.stream()
                .map(config -> config.hosts().isEmpty() ? config.on(hostsOf(config, known)) : config)
                .toList();
    }

    /** The nearest folder above the file decides, up to the one that was given. */
    private List<String> hostsOf(Config config, Set<String> known) {
        for (Path path = config.path().toAbsolutePath().normalize();
                path != null && roots.stream().anyMatch(path::startsWith);
                path = path.getParent()) {
            List<String> stated = hostsOfFile.get(path);
            if (stated != null) return stated;
            String host = Files.isDirectory(path)
                    ? hostCalled(String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT), known)
                    : null;
            if (host != null) return List.of(host);
        }
        return List.of();
    }

    private static @Nullable String hostCalled(String folder, Set<String> known) {
        if (isAddress(folder)) return folder;
        // Folders such as /etc/redis are called after the program, as a container of it often is too.
        if (folder.matches("redis|valkey|sentinel|redis-sentinel")) return null;
        if (known.contains(folder)) return folder;
        List<String> longer = known.stream()
                .filter(name -> !Address.isIp(name) && name.startsWith(folder + "."))
                .toList();
        return longer.size() == 1 ? longer.get(0) : null;
    }
}
