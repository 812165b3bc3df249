package org.sentinelsim.jqwik;

import net.jqwik.api.SampleReportingFormat;
import org.sentinelsim.Deployment;
import org.sentinelsim.file.YamlWriter;
import org.sentinelsim.scenario.Scenario;

/** Prints a failed property's scenario or deployment as a scenario file. jqwik finds this class by itself. */
public final class ScenarioFormat implements SampleReportingFormat {
    @Override
    public boolean appliesTo(Object value) {
        return value instanceof Scenario || value instanceof Deployment;
    }

    /** Not a string, which jqwik would put in quotes. */
    @Override
    @SuppressWarnings("UnnecessaryStringBuilder")
    public Object report(Object value) {
        Scenario scenario = value instanceof Deployment deployment ? deployment.scenario() : (Scenario) value;
        return new StringBuilder("# Save this as failed.yaml, then: sentinel-sim run failed.yaml\n")
                .append(YamlWriter.write(scenario));
    }
}
