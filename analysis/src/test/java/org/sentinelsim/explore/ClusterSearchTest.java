package org.sentinelsim.explore;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.sentinelsim.file.Bundled;
import org.sentinelsim.sweep.Parallel;

class ClusterSearchTest {
    @Test
    void findsLostWritesAndNoFaultOfTheSimulatorsOwn() {
        FaultBudget everyKind = new FaultBudget(5, List.of(FaultKind.values()), true, true);
        Search search = new Search(Bundled.file("cluster-partition"), everyKind, List.of(), 1, 150L);
        List<Symptom.Kind> kinds = search.play(Parallel.onAllCores(), soFar -> false).sightings().stream()
                .map(sighting -> sighting.symptom().kind())
                .toList();
        assertThat(kinds).contains(Symptom.Kind.LOST_WRITES).noneMatch(Symptom.Kind::isBug);
    }
}
