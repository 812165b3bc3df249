package org.sentinelsim.testbed;

import static org.sentinelsim.testbed.Programs.with;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.directive.LibraryOptions;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.testbed.driver.Libraries;

/**
 * A client library of another language, as it is installed here.
 *
 * @param launcher the command of its language, with the environment in which that finds the library
 * @param script the program that runs clients with it
 */
record InstalledLibrary(LibraryOptions options, String version, List<String> launcher, String script) {
    /** Names a folder that {@code .ci/clients} has filled. What it lacks is looked for in the usual places. */
    static final String FOLDER = "SENTINEL_SIM_CLIENTS";

    private static final String GO_PACKAGE = "github.com/redis/go-redis";
    private static final int BUILD_SECONDS = 600;

    /** Those that a scenario's clients need. */
    static List<InstalledLibrary> findAll(Scenario scenario, Programs programs) {
        List<InstalledLibrary> found = new ArrayList<>();
        for (NodeSpec client : scenario.nodes(Role.CLIENT)) {
            LibraryOptions library = ClientConf.libraryOf(client.settings());
            if (library == null || !Libraries.isHosted(library)) continue;
            if (found.stream().anyMatch(other -> other.options().equals(library))) continue;
            found.add(find(library, programs)
                    .orElseThrow(() -> Playable.refusal(
                            library.name() + " is not installed. .ci/clients installs it; see docs/verify.md",
                            "nodes",
                            client.name())));
        }
        return found;
    }

    private static Optional<InstalledLibrary> find(LibraryOptions library, Programs programs) {
        Path home = Path.of(System.getProperty("user.home"), ".cache", "sentinel-sim", "clients");
        Path folder =
                Path.of(System.getenv().getOrDefault(FOLDER, home.toString())).toAbsolutePath();
        Programs all = new Programs(Stream.concat(
                        Stream.of(folder.resolve("python/bin"), folder.resolve("node/bin"), folder.resolve("go/bin")),
                        programs.folders().stream())
                .toList());
        if (library.equals(ClientConf.REDIS_PY)) {
            return all.find("python3")
                    .flatMap(python -> probe(
                            library, List.of(python), "clients.py", "-c", "import redis; print(redis.__version__)"));
        }
        if (library.equals(ClientConf.IOREDIS)) {
            String path = searchPath("NODE_PATH", folder.resolve("node_modules"));
            return all.find("node")
                    .flatMap(node -> probe(
                            library,
                            List.of("env", path, node),
                            "clients.js",
                            "-p",
                            "require('ioredis/package.json').version"));
        }
        String path = searchPath("GOPATH", folder.resolve("gocode"), Path.of("/usr/share/gocode"));
        // Without modules Go builds from the sources that are there, and downloads nothing.
        return all.find("go").flatMap(go -> probeGo(List.of("env", path, "GO111MODULE=off", "CGO_ENABLED=0", go)));
    }

    private static String searchPath(String variable, Path... first) {
        return Stream.concat(Stream.of(first).map(Path::toString), Stream.ofNullable(System.getenv(variable)))
                .collect(Collectors.joining(File.pathSeparator, variable + "=", ""));
    }

    private static Optional<InstalledLibrary> probe(
            LibraryOptions library, List<String> launcher, String script, String... question) {
        return Programs.output(launcher, question)
                .map(version -> new InstalledLibrary(library, version.strip(), launcher, script));
    }

    private static Optional<InstalledLibrary> probeGo(List<String> launcher) {
        return Programs.output(launcher, "list", "-f", "{{.Dir}}", GO_PACKAGE)
                .flatMap(source -> Programs.output(
                        List.of("grep", "-oE", "[0-9]+[.][0-9]+[.][0-9]+", source.strip() + "/version.go")))
                .map(version -> new InstalledLibrary(ClientConf.GO_REDIS, version.strip(), launcher, "clients.go"));
    }

    String name() {
        return options.name();
    }

    String note() {
        return "The clients ran " + name() + " " + version
                + (version.equals(options.version()) ? "." : ", but " + options.version() + " is what is simulated.");
    }

    /** Puts its program into a folder, and returns the command that starts it. */
    List<String> prepare(Path folder) throws IOException {
        Path source = Programs.unpack(script, folder);
        if (!options.equals(ClientConf.GO_REDIS)) return with(launcher, source.toString());
        String program = folder.resolve("clients").toString();
        if (Programs.output(with(launcher, "build", "-o", program, source.toString()), BUILD_SECONDS)
                .isEmpty()) throw new IOException("go could not build a client with go-redis " + version);
        // The size of its pool goes by the number of CPUs.
        return List.of("env", "GOMAXPROCS=2", program);
    }
}
