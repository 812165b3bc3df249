package org.sentinelsim.conf;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.NodeSpec;

/** Where the settings of a scenario's nodes were written. */
public interface Origins {
    /** The lines that set a key for a node, or the place where one is missing; none if the node has no file. */
    List<Place> of(NodeSpec node, String master, String key);

    /** Whether these are Redis's own files, and not a scenario. */
    default boolean areConfigs() {
        return true;
    }

    /** The lines on which a process refuses to start. */
    default List<Rejection> rejections(NodeSpec node) {
        return List.of();
    }

    /** Whether a place is in pasted output, where editing a line changes nothing. */
    default boolean isPasted(Place place) {
        return false;
    }

    /** Whether a place is in another program's file, which has its own way to write a directive. */
    static boolean isEmbedded(Place place) {
        return place.file().matches("(?is).*\\.(ya?ml|json|sh)");
    }

    /**
     * How others come to know a container that is reached through a port of its machine.
     *
     * @param known the address that they get for it
     * @param right the address that leads to it; null if its port is not published
     */
    record Publication(Address known, @Nullable Address right) {}

    /** Whether a Compose file says where each process runs, so that no topology.yaml can. */
    default boolean areContainers() {
        return false;
    }

    default Optional<Publication> publication(NodeSpec node) {
        return Optional.empty();
    }

    /** What to write in a user's file, as a sentence without its full stop. */
    record Instruction(Place place, String text) {}

    /**
     * How to change a setting that all pods share; empty if the file has no key for it.
     *
     * @param path dotted, as in {@code kubernetes.grace-period}
     * @param value null for the default
     */
    default Optional<Instruction> instruction(String path, @Nullable Object value) {
        return Optional.empty();
    }

    /** The name of the scenario's entry that a node comes from, and all the nodes of that entry. */
    default Map.Entry<String, List<String>> entryOf(String node) {
        return Map.entry(node, List.of(node));
    }

    /** The origins of a scenario that the user wrote. */
    static Origins of(ScenarioFile file) {
        return new Origins() {
            @Override
            public List<Place> of(NodeSpec node, String master, String key) {
                List<String> entry = List.of("nodes", entryOf(node.name()).getKey());
                OptionalInt own =
                        file.line(Stream.concat(entry.stream(), Stream.of(key)).toList());
                OptionalInt line =
                        own.isPresent() ? own : file.line(List.of(node.role().section(), key));
                return List.of(
                        new Place(file.source(), line.orElse(file.line(entry).orElse(1)), key, line.isPresent()));
            }

            @Override
            public Map.Entry<String, List<String>> entryOf(String name) {
                NodeSpec node = file.scenario().node(name);
                if (node == null) return Origins.super.entryOf(name);
                return Map.entry(
                        node.group(),
                        file.scenario().nodes().stream()
                                .filter(other -> other.group().equals(node.group()))
                                .map(NodeSpec::name)
                                .toList());
            }

            @Override
            public Optional<Instruction> instruction(String path, @Nullable Object value) {
                List<String> keys = List.of(path.split("\\.", -1));
                OptionalInt line = file.line(keys);
                Place place = new Place(
                        file.source(),
                        line.orElse(file.line(keys.subList(0, keys.size() - 1))
                                .orElse(file.line(keys.subList(0, 1)).orElse(1))),
                        path,
                        line.isPresent());
                return Optional.of(
                        new Instruction(place, value == null ? "remove " + path : "set " + path + ": " + value));
            }

            @Override
            public boolean areConfigs() {
                return false;
            }
        };
    }
}
