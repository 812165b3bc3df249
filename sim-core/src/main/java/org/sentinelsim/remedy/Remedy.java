package org.sentinelsim.remedy;

import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.ScenarioException;

/**
 * A change that has yet to be tried.
 *
 * @param set values by the paths that {@code --set} takes; null removes a key
 */
public record Remedy(String action, Map<String, @Nullable Object> set) {

    /** Empty if the scenario cannot have it, as when its engine lacks the directive. */
    public Optional<Scenario> applyTo(Scenario scenario) {
        try {
            return Optional.of(scenario.with(set));
        } catch (ScenarioException impossible) {
            return Optional.empty();
        }
    }
}
