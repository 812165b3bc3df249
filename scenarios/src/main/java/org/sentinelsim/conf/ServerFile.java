package org.sentinelsim.conf;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Directive.Trait;
import org.sentinelsim.scenario.ServerConf;

/** A redis.conf. */
final class ServerFile extends ConfFile {
    static final Set<String> REPLICAOF = Set.of("replicaof", "slaveof");

    @Nullable
    Address replicaOf;

    ServerFile(Path path, Context context) {
        super(path, context, 6379);
    }

    @Override
    boolean take(Line line) {
        String keyword = line.keyword();
        if (REPLICAOF.contains(keyword)) {
            List<String> words = line.expect(keyword, 2, line.arguments());
            replicaOf = String.join(" ", words).equalsIgnoreCase("no one") ? null : address(keyword, words, line);
            return true;
        }
        Directive<?> directive = ServerConf.TABLE.find(keyword);
        // A cluster's node never gets here, and on any other server these settings lie idle.
        if (directive == null || directive.is(Trait.SIMULATED) || keyword.startsWith("cluster-")) return false;
        noteDialect(keyword);
        directives.add(directive, line.arguments(), line);
        return true;
    }

    @Override
    Directive<String> announceIp() {
        return ServerConf.ANNOUNCE_IP;
    }

    @Override
    Directive<Integer> announcePort() {
        return ServerConf.ANNOUNCE_PORT;
    }
}
