package org.sentinelsim.file;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A YAML or JSON text as maps, lists and strings.
 *
 * @param lines where each key or item stands, by its path
 */
record Document(@Nullable Object tree, Map<List<String>, Integer> lines) implements Serializable {

    /** The line of a path, or of as much of it as the text holds. */
    int line(List<String> path) {
        Integer line = lines.get(path);
        return line != null ? line : path.isEmpty() ? 1 : line(path.subList(0, path.size() - 1));
    }
}
