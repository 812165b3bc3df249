package org.sentinelsim.reports.chart;

import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.TextAnchor;

/** An axis whose ticks are given. A tick whose name would touch an earlier one's is left out. */
final class NamedAxis extends NumberAxis {
    private static final long serialVersionUID = 1;
    private static final int LONGEST_NAME = 32;

    private final transient Map<Double, String> names;

    NamedAxis(String label, Map<Double, String> names, double from, double to) {
        super(label.isEmpty() ? null : label);
        this.names = names;
        setRange(from, to);
        Theme.styled(this);
    }

    /** Names at 0, 1, 2 and so on. */
    static NamedAxis of(String label, List<String> names) {
        Map<Double, String> placed = new LinkedHashMap<>();
        for (String name : names) placed.put((double) placed.size(), Numbers.shortened(name, LONGEST_NAME));
        return new NamedAxis(label, placed, -0.5, Math.max(1, names.size()) - 0.5);
    }

    @Override
    public List<NumberTick> refreshTicks(Graphics2D graphics, AxisState state, Rectangle2D area, RectangleEdge edge) {
        boolean horizontal = RectangleEdge.isTopOrBottom(edge);
        TextAnchor anchor = horizontal ? TextAnchor.TOP_CENTER : TextAnchor.CENTER_RIGHT;
        List<NumberTick> ticks = new ArrayList<>();
        List<Rectangle2D> taken = new ArrayList<>();
        names.forEach((value, name) -> {
            double size =
                    horizontal ? graphics.getFontMetrics(getTickLabelFont()).stringWidth(name) + 10 : 13;
            Rectangle2D room = new Rectangle2D.Double(valueToJava2D(value, area, edge) - size / 2, 0, size, 1);
            if (taken.stream().anyMatch(room::intersects)) return;
            taken.add(room);
            ticks.add(new NumberTick(value, name, anchor, anchor, 0));
        });
        return ticks;
    }
}
