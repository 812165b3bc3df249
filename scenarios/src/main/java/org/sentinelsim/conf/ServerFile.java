package org.sentinelsim.conf;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Values;

/** A redis.conf. */
final class ServerFile extends ConfFile {
    static final Set<String> REPLICAOF = Set.of("replicaof", "slaveof");

    /** About what a server with a few connections and no data uses. */
    private static final long EMPTY_SERVER_BYTES = 1 << 20;

    @Nullable
    Address replicaOf;

    /** The line that makes it a node of a Redis Cluster, if one does. */
    @Nullable
    ConfLine clustered;

    ServerFile(Config config, Context context) {
        super(config, context);
        read(config.lines());
    }

    @Override
    @Nullable
    String take(ConfLine line) {
        String keyword = line.keyword();
        if (keyword.equals("sentinel")) return "sentinel directive while not in sentinel mode";
        Directive<?> directive = ServerConf.TABLE.find(keyword);
        if (REPLICAOF.contains(keyword)) {
            List<String> words = line.expect(keyword, 2, line.arguments());
            replicaOf = String.join(" ", words).equalsIgnoreCase("no one") ? null : address(keyword, words, line);
            directives.noteLine(ServerConf.REPLICAOF_ADDRESS.name(), "", line.place());
        } else if (keyword.equals("cluster-enabled")) {
            clustered = line.argument().equalsIgnoreCase("yes") ? line : null;
        } else if (keyword.equals("maxmemory")) {
            limitMemory(line);
        } else if (directive == null || keyword.startsWith("cluster-")) {
            context.passOver(line);
        } else {
            directives.add(directive, line.arguments(), line);
        }
        return null;
    }

    private void limitMemory(ConfLine line) {
        long limit = line.argument().matches("(?i)\\d{1,7}[km]?b?")
                ? line.read("maxmemory", Values.size(0), line.argument())
                : 0;
        boolean tooLow = limit > 0 && limit <= EMPTY_SERVER_BYTES;
        directives.put(ServerConf.OUT_OF_MEMORY, tooLow ? "yes" : null, line);
        if (!tooLow) context.passOver(line);
    }

    @Override
    List<Place> places(String master, String key) {
        boolean lacksReplicaOf = key.equals(ServerConf.REPLICAOF_ADDRESS.name())
                && directives.places(key).isEmpty();
        return lacksReplicaOf ? List.of(missing("replicaof")) : super.places(master, key);
    }
}
