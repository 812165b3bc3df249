package org.sentinelsim.compose;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.sentinelsim.compose.ComposeService.Mount;
import org.sentinelsim.conf.ConfLine;
import org.sentinelsim.conf.EmbeddedConfigs;
import org.sentinelsim.file.YamlValue;

/** The config files in a container: those that are mounted, and those that its start script writes. */
final class ContainerFiles {
    /** Where the images of Redis and Valkey start. */
    private static final String WORKING_FOLDER = "/data/";

    private final ComposeService service;
    private final YamlValue declaredConfigs;
    private final EmbeddedConfigs configs;
    private final Map<String, List<ConfLine>> written = new HashMap<>();

    /** @param declaredConfigs the Compose file's top-level {@code configs} */
    ContainerFiles(ComposeService service, YamlValue declaredConfigs, EmbeddedConfigs configs) {
        this.service = service;
        this.declaredConfigs = declaredConfigs;
        this.configs = configs;
    }

    /** Empty if nothing puts the file there. */
    Optional<List<ConfLine>> lines(String path) {
        return Optional.ofNullable(written.get(absolute(path)))
                .or(() -> declared(path).map(this::linesOfDeclared))
                .or(() -> mounted(path).map(configs::lines));
    }

    List<ConfLine> require(String path) {
        return lines(path)
                .orElseThrow(() -> mount(path)
                        .map(mount -> mount.place()
                                .fail("cannot find " + source(mount, path) + ", which " + service.name() + " reads"))
                        .orElseGet(() -> service.commandPlace()
                                .fail("no volume or config of the service gives the config file that this names."
                                        + " If it is built into the image, give the config files themselves")));
    }

    void write(String path, List<ConfLine> lines, boolean append) {
        List<ConfLine> all = new ArrayList<>(append ? lines(path).orElse(List.of()) : List.of());
        all.addAll(lines);
        written.put(absolute(path), all);
    }

    boolean isReadOnly(String path) {
        return mount(path).filter(Mount::readOnly).isPresent();
    }

    /** The file of the machine that a path in the container leads to. */
    Optional<Path> mounted(String path) {
        return mount(path).map(mount -> source(mount, path)).filter(Files::isRegularFile);
    }

    private Optional<Mount> mount(String path) {
        return service.mounts().stream()
                .filter(mount -> (absolute(path) + "/").startsWith(mount.target() + "/"))
                .max(Comparator.comparingInt(mount -> mount.target().length()));
    }

    private Path source(Mount mount, String path) {
        return service.beside(
                mount.source() + absolute(path).substring(mount.target().length()));
    }

    private Optional<YamlValue> declared(String path) {
        for (YamlValue use : service.yaml().get("configs").items()) {
            String source = use.text(use.get("source").text());
            if (use.get("target").text("/" + source).equals(absolute(path)))
                return Optional.of(declaredConfigs.child(source));
        }
        return Optional.empty();
    }

    private List<ConfLine> linesOfDeclared(YamlValue config) {
        if (config.get("file").isSet()) return configs.lines(service.beside(service.text(config.get("file"))));
        if (!config.get("content").isSet()) throw config.fail("has neither 'file' nor 'content', so it cannot be read");
        return EmbeddedConfigs.lines(config.get("content")).stream()
                .map(line -> line.with(service.variables().fill(line.bytes())))
                .toList();
    }

    private static String absolute(String path) {
        return path.startsWith("/") ? path : WORKING_FOLDER + path.replaceFirst("^\\./", "");
    }
}
