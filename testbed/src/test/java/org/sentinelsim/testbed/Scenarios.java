package org.sentinelsim.testbed;

import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.scenario.Scenario;

/** A master, a replica, a sentinel and a client, with more lines of a scenario file. */
public final class Scenarios {
    private Scenarios() {}

    public static Scenario with(String... lines) {
        String text = """
                duration: 10s
                nodes:
                  m1: {role: master}
                  r1: {role: replica}
                  s1: {role: sentinel}
                  app: {role: client}
                """;
        return ScenarioFile.parse("test", text + String.join("\n", lines)).scenario();
    }
}
