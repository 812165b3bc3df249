package org.sentinelsim.testbed;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.sentinelsim.file.InputException;
import org.sentinelsim.scenario.Engine;
import org.sentinelsim.scenario.ScenarioException;

/** An installed {@code redis-server} or {@code valkey-server}. */
record ServerBinary(String program, Engine engine, String version) {
    /** Valkey 7.2 gives no name. */
    private static final Pattern VERSION =
            Pattern.compile("(Redis server|Valkey server|Server) v=(\\d+\\.\\d+\\.\\d+)");

    /** The servers that the user named, or else those on the search path; at least one. */
    static List<ServerBinary> find(List<Path> named, Programs programs) {
        List<ServerBinary> servers = (named.isEmpty()
                        ? Stream.of("redis-server", "valkey-server").flatMap(name -> programs.find(name).stream())
                        : named.stream().map(path -> locate(path, programs)))
                .map(ServerBinary::ask)
                .toList();
        if (!servers.isEmpty()) return servers;
        throw new InputException("found neither redis-server nor valkey-server on the PATH. Install one (on Debian:"
                + " apt install redis-server; from conda-forge: micromamba install redis-server), or name it with"
                + " --server PATH");
    }

    private static String locate(Path path, Programs programs) {
        String absolute = path.toAbsolutePath().toString();
        return path.getParent() == null ? programs.find(path.toString()).orElse(absolute) : absolute;
    }

    private static ServerBinary ask(String program) {
        return parse(program, Programs.output(List.of(program, "--version")).orElse(""));
    }

    static ServerBinary parse(String program, String answer) {
        Matcher parts = VERSION.matcher(answer);
        if (!parts.lookingAt()) {
            throw new InputException(program + ": is not a redis-server or valkey-server that runs here");
        }
        String product = parts.group(1).startsWith("Redis") ? "redis" : "valkey";
        try {
            return new ServerBinary(program, Engine.TYPE.parse(product + "-" + parts.group(2)), parts.group(2));
        } catch (ScenarioException e) {
            throw new InputException(program + ": " + e.problem());
        }
    }

    @Override
    public String toString() {
        return engine.product() + " " + version;
    }
}
