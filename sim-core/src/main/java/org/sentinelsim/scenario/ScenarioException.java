package org.sentinelsim.scenario;

import java.util.List;

/** A scenario, or a part of one, is not valid. The path says where, so that a file's reader can name the line. */
public final class ScenarioException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient List<String> path;
    private final String problem;

    public ScenarioException(String problem) {
        this(List.of(), problem);
    }

    public ScenarioException(List<String> path, String problem) {
        super(path.isEmpty() ? problem : String.join(".", path) + ": " + problem);
        this.path = List.copyOf(path);
        this.problem = problem;
    }

    /** The keys, and positions in lists counted from 0, that lead from the root to the fault. */
    public List<String> path() {
        return path;
    }

    public String problem() {
        return problem;
    }
}
