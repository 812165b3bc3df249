package org.sentinelsim.cli;

import java.util.ArrayList;
import java.util.List;
import org.sentinelsim.explore.FaultBudget;
import org.sentinelsim.explore.FaultKind;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.Values;
import picocli.CommandLine.Option;

/** The fault budget of {@code explore}, as a mixin. */
final class BudgetOptions {
    @Option(
            names = "--max-faults",
            paramLabel = "N",
            description = "Faults in one timeline. Default: ${DEFAULT-VALUE}.")
    private int faults = FaultBudget.DEFAULT.faults();

    @Option(
            names = "--faults",
            paramLabel = "KIND",
            split = ",",
            description = "Kinds of fault, as in crash,partition; also 'usual' (the default) and 'all'.")
    private List<String> kinds = new ArrayList<>();

    @Option(names = "--overwhelm", description = "Lets more nodes fail together than the deployment should survive.")
    private boolean overwhelm;

    FaultBudget budget() {
        List<FaultKind> chosen = new ArrayList<>(kinds.isEmpty() ? FaultKind.usual() : List.of());
        for (String kind : kinds) {
            Entry entry = new Entry(kind, List.of("--faults"));
            chosen.addAll(
                    switch (entry.word()) {
                        case "all" -> List.of(FaultKind.values());
                        case "usual" -> FaultKind.usual();
                        default -> List.of(Values.choice(FaultKind.values()).read(entry));
                    });
        }
        return new FaultBudget(faults, chosen, !overwhelm, true);
    }
}
