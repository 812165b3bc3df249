package org.sentinelsim.reports.chart;

import java.awt.Color;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jfree.chart.LegendItem;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.XYPlot;
import org.sentinelsim.diagnosis.Phase;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.diagnosis.words.PhaseWords;

/** An outage as one bar, to scale, split into its phases. What follows the promotion runs side by side below it. */
final class PhaseBar {
    private PhaseBar() {}

    static Chart of(List<Phase> phases) {
        List<String> rows = phases.stream().map(PhaseBar::row).distinct().toList();
        return new Chart("Where the time went", 112 + 30 * Math.max(1, rows.size()), () -> {
            NumberAxis axis = Theme.numbers("", "0.### s");
            long start = phases.stream().mapToLong(Phase::fromMs).min().orElse(0);
            long end = phases.stream().mapToLong(Phase::toMs).max().orElse(0);
            axis.setRange(start / 1e3, (start + Math.max(1, end - start) * 1.01) / 1e3);
            axis.setLabel(null);
            XYPlot plot = Drawing.lanes(axis, rows, pen -> phases.forEach(phase -> draw(pen, phase, rows)));
            plot.setFixedLegendItems(legend(phases));
            return plot;
        });
    }

    private static String row(Phase phase) {
        return phase.kind().beforePromotion() ? "failover" : PhaseWords.title(phase.kind());
    }

    private static void draw(Pen pen, Phase phase, List<String> rows) {
        int row = rows.indexOf(row(phase));
        double from = phase.fromMs() / 1e3;
        double to = phase.toMs() / 1e3;
        Color colour = colour(phase.kind());
        String length = Words.millis(phase.ms());
        pen.box(from, to, row - 0.44, row + 0.44, colour);
        String name = PhaseWords.title(phase.kind());
        boolean fits = pen.label(from, to, row, Theme.inkOn(colour), name + " " + length, length);
        if (!fits && !phase.kind().beforePromotion()) pen.beside(length, from, to, row, Theme.INK);
    }

    private static LegendItemCollection legend(List<Phase> phases) {
        Map<Phase.Kind, Long> totals = new EnumMap<>(Phase.Kind.class);
        phases.forEach(phase -> totals.merge(phase.kind(), phase.ms(), Long::sum));
        LegendItemCollection legend = new LegendItemCollection();
        totals.forEach((kind, ms) ->
                legend.add(new LegendItem(PhaseWords.title(kind) + " " + Words.millis(ms), colour(kind))));
        return legend;
    }

    private static Color colour(Phase.Kind kind) {
        return switch (kind) {
            case DETECTION -> Theme.BLUE;
            case AGREEMENT -> Theme.YELLOW;
            case ELECTION -> Theme.RED;
            case COOL_DOWN -> Theme.blend(Color.WHITE, Theme.ORANGE, 0.55);
            case PROMOTION -> Theme.GREEN;
            case REPOINTING -> Theme.SKY;
            case CLIENT_RECOVERY -> Theme.PURPLE;
        };
    }
}
