package org.sentinelsim.conf;

import java.nio.file.Path;

/**
 * A line of a user's file.
 *
 * @param line where the directive stands; if it is missing, the line below which it belongs
 * @param present whether the file has the directive
 */
public record Place(String file, int line, String directive, boolean present) {
    static Place at(Path file, int line, String directive) {
        return new Place(file.toString(), line, directive, true);
    }

    /** As in "redis.conf:7 (bind)" or "redis.conf (has no bind line)". */
    public String described() {
        return present ? this + " (" + directive + ")" : file + " (has no " + directive + " line)";
    }

    @Override
    public String toString() {
        return file + ":" + line;
    }
}
