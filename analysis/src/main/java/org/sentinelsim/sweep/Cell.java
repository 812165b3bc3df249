package org.sentinelsim.sweep;

import java.io.Serializable;
import java.util.List;
import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.scenario.Scenario;

/**
 * One point of a sweep's grid.
 *
 * @param labels its value on each of the sweep's axes
 */
public record Cell(List<String> labels, ScenarioFile file) implements Serializable {

    public Scenario scenario() {
        return file.scenario();
    }
}
