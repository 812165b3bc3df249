package org.sentinelsim.labs;

import java.util.stream.Collectors;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.reporting.ReportEntry;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.scenario.Scenario;

/** Runs jqwik properties in a notebook, where no build tool does. */
public final class Jqwik {
    private Jqwik() {}

    /** What jqwik reports on each property of a class. */
    public static String check(Class<?> properties) {
        StringBuilder report = new StringBuilder();
        TestExecutionListener listener = new TestExecutionListener() {
            @Override
            public void reportingEntryPublished(TestIdentifier test, ReportEntry entry) {
                entry.getKeyValuePairs().values().forEach(text -> report.append(withoutSettings(text)));
            }

            @Override
            public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                if (test.isTest()) report.append(test.getDisplayName() + ": " + result.getStatus() + "\n");
            }
        };
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(DiscoverySelectors.selectClass(properties))
                                .configurationParameter("jqwik.reporting.usejunitplatform", "true")
                                .build(),
                        listener);
        return report.toString();
    }

    /** The number of tries and the samples. The rest is a table of settings, and the sample again on one line. */
    private static String withoutSettings(String entry) {
        return entry.lines()
                .dropWhile(line -> !line.startsWith("tries"))
                .filter(line -> line.startsWith("tries") || !line.contains(" | "))
                .collect(Collectors.joining("\n", "", "\n"));
    }

    /** The first scenario in a report, which is the shrunk one. */
    public static Scenario counterexample(String report) {
        String file = report.lines()
                .dropWhile(line -> !line.contains("# Save this"))
                .takeWhile(line -> !line.isBlank())
                .collect(Collectors.joining("\n"));
        return ScenarioFile.parse("the report", file).scenario();
    }
}
