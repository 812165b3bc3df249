package org.sentinelsim.manifest;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.conf.EmbeddedConfigs.Section;
import org.sentinelsim.conf.Origins;
import org.sentinelsim.conf.Place;
import org.sentinelsim.conf.Rejection;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;

/**
 * The lines of values or manifests behind an import.
 *
 * @param places those of the keys of the {@code kubernetes} section
 * @param top stands in for a key that the file lacks
 */
record PodOrigins(ValuesKeys keys, Map<String, Place> places, Place top, Section server, Section sentinel)
        implements Origins {
    @Override
    public List<Place> of(NodeSpec node, String master, String key) {
        if (!node.role().isRedis()) return List.of(places.getOrDefault(PodDraft.PROXY, top));
        return sectionOf(node).places().apply(key).stream()
                .filter(Place::present)
                .toList();
    }

    @Override
    public List<Rejection> rejections(NodeSpec node) {
        return sectionOf(node).rejections();
    }

    private Section sectionOf(NodeSpec node) {
        return node.role() == Role.SENTINEL ? sentinel : server;
    }

    @Override
    public Optional<Instruction> instruction(String path, @Nullable Object value) {
        String key = path.substring(path.indexOf('.') + 1);
        Place place = path.startsWith("kubernetes.")
                ? places.getOrDefault(key, top)
                : (path.startsWith("server.") ? server : sentinel)
                        .places().apply(key).stream()
                                .filter(Place::present)
                                .reduce((earlier, later) -> later)
                                .orElse(top);
        return keys.instruction(path, value, place);
    }
}
