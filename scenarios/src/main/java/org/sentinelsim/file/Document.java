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
        return lines.getOrDefault(path.subList(0, known(path)), 1);
    }

    private int known(List<String> path) {
        int length = path.size();
        while (length > 0 && !lines.containsKey(path.subList(0, length))) length--;
        return length;
    }
}
