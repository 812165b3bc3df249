package org.sentinelsim.conf;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.haproxy.CfgLine;
import org.sentinelsim.haproxy.RedisBackend;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Settings;

/** The config files behind the nodes of an import. */
record FileOrigins(Map<String, Member> members, Map<String, RedisBackend> proxies) implements Origins {

    @Override
    public List<Place> of(NodeSpec node, String master, String key) {
        RedisBackend backend = proxies.get(node.name());
        if (backend != null) {
            boolean ofCheck = key.matches("check|password|username");
            CfgLine line = ofCheck
                    ? backend.head()
                    : backend.servers().get(backend.servers().size() - 1).line();
            return List.of(Place.at(line.file(), line.number(), ofCheck ? "tcp-check" : "server"));
        }
        ConfFile file = fileOf(node);
        if (file == null) return List.of();
        Settings watch = node.monitors().get(master);
        boolean renamed = watch != null && watch.has(SentinelConf.MONITOR_NAME);
        return file.places(renamed ? requireNonNull(watch).get(SentinelConf.MONITOR_NAME) : master, key);
    }

    @Override
    public List<Rejection> rejections(NodeSpec node) {
        ConfFile file = fileOf(node);
        return file == null ? List.of() : List.copyOf(file.rejections);
    }

    @Override
    public boolean isPasted(Place place) {
        return members.values().stream()
                .anyMatch(member -> member.origin != null && member.origin.config.isPasted(Path.of(place.file())));
    }

    private @Nullable ConfFile fileOf(NodeSpec node) {
        Member member = members.get(node.name());
        return member == null ? null : member.origin;
    }
}
