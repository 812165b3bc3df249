package org.sentinelsim.reports.chart;

import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;
import org.apache.batik.svggen.SVGIDGenerator;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.plot.Plot;
import org.w3c.dom.Element;

/**
 * A picture. It is drawn only when one of its forms is asked for, and only that needs a font on the machine. Its forms
 * are drawn side by side, so whatever makes its plot must change nothing.
 */
public record Chart(String title, int width, int height, Supplier<Plot> plotter) {
    static final int WIDTH = 960;
    private static final int PHONE_WIDTH = 380;
    private static final int PHONE_LEGEND_HEIGHT = 60;
    private static final int PHONE_LEGEND_LETTERS = 50;
    private static final double PIXELS_PER_POINT = 1.5;

    Chart(String title, int height, Supplier<Plot> plot) {
        this(title, WIDTH, height, plot);
    }

    Plot plot() {
        return plotter.get();
    }

    /** Whether {@link #narrow()} has room for each entry of the legend, which JFreeChart does not wrap. */
    public boolean fitsPhone() {
        LegendItemCollection legend = plot().getLegendItems();
        return IntStream.range(0, legend.getItemCount())
                .allMatch(i -> legend.get(i).getLabel().length() <= PHONE_LEGEND_LETTERS);
    }

    /** The same picture, laid out anew for a phone, where its title and legend take more lines. */
    public Chart narrow() {
        return new Chart(title, PHONE_WIDTH, height + PHONE_LEGEND_HEIGHT, plotter);
    }

    /** An image at the chart's own size, which a notebook displays. */
    public BufferedImage image() {
        return image(1);
    }

    /** A PNG file with enough pixels for a slide. */
    public byte[] png() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        // Given a plain stream, ImageIO would go through a temporary file.
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
            ImageIO.write(image(PIXELS_PER_POINT), "png", out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** An {@code svg} element, which also is a whole SVG file. Charts in one page need different names for their ids. */
    public String svg(String name) {
        try {
            SVGGraphics2D graphics = new SVGGraphics2D(context(name), false);
            graphics.setSVGCanvasSize(new Dimension(width, height));
            draw(graphics);
            Element root = graphics.getRoot();
            root.setAttributeNS(null, "viewBox", "0 0 " + width + " " + height);
            root.setAttributeNS(null, "role", "img");
            root.setAttributeNS(null, "aria-label", title);
            StringWriter file = new StringWriter();
            graphics.stream(root, file, false, false);
            return file.toString()
                    .substring(file.getBuffer().indexOf("<svg"))
                    .replace(" id=\"genericDefs\"", "")
                    .replaceAll("font-family=\"[^\"<>]*\"", "font-family=\"" + Theme.FONT_STACK + "\"")
                    // XML cannot hold these, even escaped.
                    .replaceAll("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F]", " ");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static SVGGeneratorContext context(String name) throws ParserConfigurationException {
        SVGGeneratorContext context = SVGGeneratorContext.createDefault(
                DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().newDocument());
        context.setComment(null);
        context.setPrecision(2);
        context.setIDGenerator(new SVGIDGenerator() {
            @Override
            public String generateID(String prefix) {
                return name + "-" + super.generateID(prefix);
            }
        });
        return context;
    }

    private BufferedImage image(double scale) {
        BufferedImage image =
                new BufferedImage((int) (width * scale), (int) (height * scale), BufferedImage.TYPE_3BYTE_BGR);
        Graphics2D graphics = image.createGraphics();
        graphics.scale(scale, scale);
        draw(graphics);
        graphics.dispose();
        return image;
    }

    private void draw(Graphics2D graphics) {
        JFreeChart chart = Theme.frame(title, plot());
        // Text then takes the same room at any scale, and in a browser.
        chart.getRenderingHints().put(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        chart.draw(graphics, new Rectangle2D.Double(0, 0, width, height));
    }
}
