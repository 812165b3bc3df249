package org.sentinelsim.conf;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.conf.SentinelFile.Monitor;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.file.YamlValue;
import org.sentinelsim.scenario.Engine;
import org.sentinelsim.scenario.Scenario;

/**
 * The import of the directives that another program's file gives to Redis, such as a Compose file or a Helm chart's
 * values.
 */
public final class EmbeddedConfigs extends Context {
    /**
     * The lines of one process.
     *
     * @param label how a remark names them
     * @param file where a line belongs that they lack
     * @param hosts those that run it; empty if that is left to guess
     */
    public record ProcessLines(String label, Path file, boolean sentinel, List<ConfLine> lines, List<String> hosts) {}

    /** The settings of all servers or of all sentinels, as a scenario's section, and the lines behind each key. */
    public record Section(
            Map<String, Object> values, Function<String, List<Place>> places, List<Rejection> rejections) {}

    public EmbeddedConfigs() {
        super(new ConfReader(), List.of());
    }

    public static Place place(YamlValue value) {
        return new Place(value.file().toString(), value.line(), value.path(), value.isPresent());
    }

    /** The directives in a text. */
    public static List<ConfLine> lines(YamlValue text) {
        return text.lines().stream()
                .filter(line -> !line.text().isBlank() && !line.text().strip().startsWith("#"))
                .map(line -> ConfLine.of(text.file(), line.number(), line.text()))
                .toList();
    }

    /** The directives in a file, and in those that it includes. */
    public List<ConfLine> lines(Path file) {
        return reader.expand(file, reader.lines(file));
    }

    /** Any small file. */
    public String text(Path file) {
        return ConfLine.text(reader.content(file));
    }

    /**
     * The deployment of some processes, as if each had a config file.
     *
     * @param hosts the address and the names of each host; no other name resolves
     * @param engine null to guess it from the lines
     */
    public Import deployment(
            String folder, List<ProcessLines> processes, List<List<String>> hosts, @Nullable Engine engine) {
        List<Config> configs = processes.stream().map(this::config).toList();
        Layout layout = new Layout(List.of(), List.of(), reader);
        layout.aliases.addAll(hosts);
        hosts.forEach(layout.listed::addAll);
        this.engine = engine != null ? engine : VersionGuess.of(configs, this);
        return finish(folder, new Draft(configs, layout, this).finish(), origins);
    }

    /** A sentinel's section has the settings for the first master that it monitors. */
    public Section section(ProcessLines process, Engine engine) {
        this.engine = engine;
        ConfFile file = ConfFile.of(config(process), this);
        if (file instanceof ServerFile server && server.clustered != null)
            throw server.clustered.fail("cluster-enabled makes this a Redis Cluster, which Sentinel cannot fail over");
        Monitor monitor = file instanceof SentinelFile own
                ? own.monitors.values().iterator().next()
                : null;
        Map<String, Object> values = monitor == null ? new LinkedHashMap<>() : monitor.directives.values();
        values.putAll(file.directives.values());
        if (!file.rejections.isEmpty())
            values.put(
                    ServerConf.PROCESS.configError.name(),
                    file.rejections.get(0).reason());
        file.rejections.forEach(rejection -> remark(rejection.remark()));
        return new Section(
                values, key -> file.places(monitor == null ? "" : monitor.name, key), List.copyOf(file.rejections));
    }

    /** The import of a scenario that was put together from {@link #section}s. */
    public Import ofSections(String folder, Scenario scenario, Origins lines) {
        assumeUsualSurroundings();
        return finish(folder, scenario, lines);
    }

    private Config config(ProcessLines process) {
        return new Config(
                process.file(),
                process.sentinel(),
                reader.expand(process.file(), process.lines()),
                process.hosts(),
                null,
                process.label());
    }
}
