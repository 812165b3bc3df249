package org.sentinelsim.cli;

import java.nio.file.Path;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.file.Shell;
import org.sentinelsim.forecast.Amounts;
import org.sentinelsim.forecast.ForecastResult;
import org.sentinelsim.forecast.Outlook;

/** A forecast for the terminal. */
final class ForecastText {
    private ForecastText() {}

    static String of(ForecastResult result, Path folder) {
        StringBuilder text = new StringBuilder(Words.wrap("", "", result.headline()));
        for (Outlook outlook : result.outlooks()) {
            text.append('\n');
            if (result.outlooks().size() > 1)
                text.append("With ").append(result.name(outlook)).append(":\n");
            Columns figures = new Columns(2);
            for (ForecastResult.Figure figure : result.figures())
                figures.add(
                        "  " + figure.label(), Amounts.withInterval(figure.of().apply(outlook), figure.words()));
            text.append(figures);
            if (!outlook.costliest().isEmpty()) text.append('\n').append(costliest(result, outlook));
        }
        text.append('\n');
        result.notes().forEach(note -> text.append(Words.wrap("", "", note)));
        Outlook first = result.outlooks().get(0);
        if (!first.costliest().isEmpty())
            text.append("To see the costliest: " + Shell.run(folder.resolve(result.fileName(first, 0))) + "\n");
        return text.toString();
    }

    private static Columns costliest(ForecastResult result, Outlook outlook) {
        Columns table = new Columns(2).add("  What costs most in a year", "Replay", "Without writes", "Writes lost");
        for (int rank = 0; rank < outlook.costliest().size(); rank++) {
            Outlook.Combination faults = outlook.costliest().get(rank);
            table.add(
                    "  " + String.join(" + ", faults.faults()),
                    result.fileName(outlook, rank),
                    Amounts.time(faults.downtime()),
                    Amounts.number(faults.writesLost()));
        }
        return table;
    }
}
