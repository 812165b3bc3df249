package org.sentinelsim.cli;

import java.util.StringJoiner;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.stats.Figures;
import org.sentinelsim.tune.Tuning;

/** The answer of {@code tune} for the terminal. */
final class TuneText {
    private TuneText() {}

    static String of(Tuning tuning) {
        StringJoiner text = new StringJoiner("\n");
        text.add(Console.wrap(tuning.verdict()) + "\n");
        text.add(figures(tuning));
        tuning.warnings().forEach(warning -> text.add(Console.wrap(warning) + "\n"));
        tuning.pastes()
                .forEach(paste -> text.add("# " + paste.file() + "\n" + String.join("\n", paste.lines()) + "\n"));
        if (!tuning.pastes().isEmpty()) {
            text.add("A running sentinel rewrites its file: stop it before you edit, or use SENTINEL SET.\n");
        }
        text.add(curve(tuning));
        tuning.method().forEach(line -> text.add(Console.wrap(line)));
        return text.toString();
    }

    private static String figures(Tuning tuning) {
        Columns table = new Columns(1).add("", "before", "after", "goal");
        for (Tuning.Figure figure : tuning.figures()) {
            String status = switch (figure.status()) {
                case MET -> "met";
                case MISSED -> "MISSED";
                case NO_GOAL -> "";
            };
            table.add(figure.name(), figure.before(), figure.after(), status);
        }
        return table.toString();
    }

    private static String curve(Tuning tuning) {
        Columns table = new Columns(0)
                .add(
                        "down-after-milliseconds",
                        "p99 failover",
                        "false failovers in a stall of " + Words.millis(tuning.stallMs()));
        for (Tuning.Point point : tuning.curve()) {
            table.add(
                    (point.chosen() ? "-> " : "") + point.downAfterMs(),
                    Figures.of(Metric.FAILOVER_MS, point.failoverMs()),
                    Figures.percent(point.falseFailovers().share()));
        }
        return table.toString();
    }
}
