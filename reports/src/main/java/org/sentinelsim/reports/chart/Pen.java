package org.sentinelsim.reports.chart;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.geom.AffineTransform;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.util.ShapeUtils;

/** Draws in the units of a plot's axes. It writes no text over other text, or over the plot's edge. */
final class Pen {
    private static final double LINE_HEIGHT = 12;

    private final Graphics2D graphics;
    private final Rectangle2D area;
    private final ValueAxis xAxis;
    private final ValueAxis yAxis;
    private final List<Rectangle2D> taken = new ArrayList<>();

    Pen(Graphics2D graphics, Rectangle2D area, ValueAxis xAxis, ValueAxis yAxis) {
        this.graphics = graphics;
        this.area = area;
        this.xAxis = xAxis;
        this.yAxis = yAxis;
        graphics.setFont(Theme.SMALL);
    }

    /** A filled box that is wide enough to be seen. */
    void box(double from, double to, double y1, double y2, Color colour) {
        graphics.setPaint(colour);
        graphics.fill(new Rectangle2D.Double(
                x(from), Math.min(y(y1), y(y2)), Math.max(1.5, x(to) - x(from) - 1), Math.abs(y(y2) - y(y1))));
    }

    void line(double x1, double y1, double x2, double y2, Color colour, Stroke stroke) {
        graphics.setPaint(colour);
        graphics.setStroke(stroke);
        graphics.draw(new Line2D.Double(x(x1), y(y1), x(x2), y(y2)));
    }

    void arrow(double x1, double y1, double x2, double y2, Color colour, Stroke stroke) {
        line(x1, y1, x2, y2, colour, stroke);
        Path2D head = new Path2D.Double();
        head.moveTo(0, 0);
        head.lineTo(-10, -4);
        head.lineTo(-10, 4);
        head.closePath();
        AffineTransform place = AffineTransform.getTranslateInstance(x(x2), y(y2));
        place.rotate(x(x2) - x(x1), y(y2) - y(y1));
        graphics.fill(place.createTransformedShape(head));
    }

    /** A shape around a point, moved down by some pixels. */
    void mark(Shape shape, double x, double y, double down, Color colour) {
        Shape placed = ShapeUtils.createTranslatedShape(shape, x(x), y(y) + down);
        graphics.setPaint(colour);
        graphics.fill(placed);
        taken.add(placed.getBounds2D());
    }

    /** Writes the first wording that fits between two values, in the middle. */
    boolean label(double from, double to, double y, Color colour, String... wordings) {
        for (String text : wordings) {
            if (width(text) + 6 <= x(to) - x(from) && write(text, (x(from) + x(to) - width(text)) / 2, y(y), colour)) {
                return true;
            }
        }
        return false;
    }

    /** Writes beside a point, some pixels away: on its right if there is room, or else on its left. */
    boolean note(String text, double x, double y, double aside, double down, Color colour) {
        return write(text, x(x) + aside, y(y) + down, colour)
                || write(text, x(x) - aside - width(text), y(y) + down, colour);
    }

    /** Writes beside a stretch: after it if there is room, or else before it. */
    void beside(String text, double from, double to, double y, Color colour) {
        if (!write(text, x(to) + 6, y(y), colour)) write(text, x(from) - 6 - width(text), y(y), colour);
    }

    private boolean write(String text, double left, double middle, Color colour) {
        Rectangle2D room = new Rectangle2D.Double(left - 1, middle - LINE_HEIGHT / 2, width(text) + 2, LINE_HEIGHT);
        if (!area.contains(room) || taken.stream().anyMatch(room::intersects)) return false;
        taken.add(room);
        graphics.setPaint(colour);
        graphics.drawString(text, (float) left, (float) (middle + 4));
        return true;
    }

    private double width(String text) {
        return graphics.getFontMetrics().getStringBounds(text, graphics).getWidth();
    }

    private double x(double value) {
        return xAxis.valueToJava2D(value, area, RectangleEdge.BOTTOM);
    }

    private double y(double value) {
        return yAxis.valueToJava2D(value, area, RectangleEdge.LEFT);
    }
}
