package org.sentinelsim.reports.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Rectangle2D;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.Axis;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.axis.NumberTickUnitSource;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.title.TextTitle;
import org.jfree.chart.ui.HorizontalAlignment;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.util.ShapeUtils;

/** The look of every chart. The colours are Okabe and Ito's, which colour-blind readers can tell apart. */
final class Theme {
    static final Color INK = new Color(0x1c2430);
    static final Color MUTED = new Color(0x5b6675);
    static final Color GRID = new Color(0xe3e7ec);
    static final Color GREY = new Color(0x9aa4b1);
    static final Color BLUE = new Color(0x0072b2);
    static final Color RED = new Color(0xd55e00);
    static final Color GREEN = new Color(0x009e73);
    static final Color ORANGE = new Color(0xe69f00);
    static final Color PURPLE = new Color(0xcc79a7);
    static final Color SKY = new Color(0x56b4e9);
    static final Color YELLOW = new Color(0xf0e442);

    /** The first three have the same letter widths. */
    static final String FONT_STACK = "'Liberation Sans',Arial,Helvetica,sans-serif";

    static final Font TEXT = new Font("Liberation Sans", Font.PLAIN, 13);
    static final Font SMALL = TEXT.deriveFont(12f);
    static final Font BOLD = TEXT.deriveFont(Font.BOLD);

    static final List<Color> COLOURS = List.of(BLUE, RED, GREEN, PURPLE, ORANGE, INK, SKY);
    private static final float[][] DASHES = {{9, 4}, {2, 3}, {10, 3, 2, 3}, {5, 5}};

    private Theme() {}

    static Color colour(int series) {
        return COLOURS.get(series % COLOURS.size());
    }

    /** A series differs from its neighbours in dashes as well as in colour. */
    static Stroke stroke(int series) {
        int pattern = series % (DASHES.length + 1);
        return pattern == 0 ? solid(2.2) : dashed(2.2, DASHES[pattern - 1]);
    }

    static Shape marker(int series) {
        return switch (series % 4) {
            case 0 -> new Ellipse2D.Double(-3.5, -3.5, 7, 7);
            case 1 -> new Rectangle2D.Double(-3, -3, 6, 6);
            case 2 -> ShapeUtils.createUpTriangle(4);
            default -> ShapeUtils.createDiamond(4.5f);
        };
    }

    static Stroke solid(double width) {
        return new BasicStroke((float) width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND);
    }

    static Stroke dashed(double width, float... dashes) {
        return new BasicStroke((float) width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, dashes, 0);
    }

    /** The colour a share of the way from one to another. */
    static Color blend(Color from, Color to, double share) {
        return new Color(
                (int) (from.getRed() + share * (to.getRed() - from.getRed())),
                (int) (from.getGreen() + share * (to.getGreen() - from.getGreen())),
                (int) (from.getBlue() + share * (to.getBlue() - from.getBlue())));
    }

    static Color pale(Color colour) {
        return blend(Color.WHITE, colour, 0.25);
    }

    /** The colour of text on a background. */
    static Color inkOn(Color background) {
        double brightness = 0.299 * background.getRed() + 0.587 * background.getGreen() + 0.114 * background.getBlue();
        return brightness < 130 ? Color.WHITE : INK;
    }

    static NumberAxis numbers(String label, String pattern) {
        NumberAxis axis = styled(new NumberAxis(label));
        axis.setStandardTickUnits(new NumberTickUnitSource(
                false, new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.ROOT))));
        return axis;
    }

    static NumberAxis numbers(String label) {
        return numbers(label, "0.###");
    }

    static LogAxis logarithmic(String label, String pattern) {
        LogAxis axis = styled(new LogAxis(label));
        axis.setTickUnit(new NumberTickUnit(1));
        axis.setNumberFormatOverride(new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.ROOT)));
        return axis;
    }

    static NumberAxis shares(String label) {
        NumberAxis axis = numbers(label, "0.##%");
        axis.setRange(-0.02, 1.02);
        return axis;
    }

    static <A extends Axis> A styled(A axis) {
        axis.setLabelFont(TEXT);
        axis.setLabelPaint(MUTED);
        axis.setTickLabelFont(SMALL);
        axis.setTickLabelPaint(INK);
        axis.setAxisLinePaint(GREY);
        axis.setTickMarkPaint(GREY);
        return axis;
    }

    static XYPlot plot(ValueAxis x, ValueAxis y) {
        XYPlot plot = new XYPlot(null, x, y, new XYLineAndShapeRenderer());
        plot.setOutlineVisible(false);
        plot.setDomainGridlinePaint(GRID);
        plot.setRangeGridlinePaint(GRID);
        plot.setDomainGridlineStroke(solid(1));
        plot.setRangeGridlineStroke(solid(1));
        return plot;
    }

    static JFreeChart frame(String title, Plot plot) {
        JFreeChart chart = new JFreeChart(null, TEXT, plot, true);
        TextTitle heading = new TextTitle(title, BOLD.deriveFont(15f));
        heading.setPaint(INK);
        heading.setHorizontalAlignment(HorizontalAlignment.LEFT);
        heading.setTextAlignment(HorizontalAlignment.LEFT);
        heading.setMaximumLinesToDisplay(2);
        heading.setPadding(0, 4, 6, 0);
        chart.setTitle(heading);
        chart.setBackgroundPaint(Color.WHITE);
        chart.setPadding(new RectangleInsets(8, 4, 4, 16));
        chart.getLegend().setItemFont(SMALL);
        chart.getLegend().setItemPaint(INK);
        chart.getLegend().setItemLabelPadding(new RectangleInsets(2, 4, 2, 14));
        return chart;
    }
}
