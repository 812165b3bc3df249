package org.sentinelsim.reports.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.file.Resources;
import org.sentinelsim.reports.chart.Chart;
import org.sentinelsim.reports.chart.Charts;

/** A page while it is written. It collects the charts that its template shows, and what had to be left out. */
public final class Page {
    /** With the limits on logs, tables and the replay, this keeps a page under 5 MB. */
    private static final int CHART_BYTES = 1_500_000;

    private static final String NO_FONTS = "The charts are missing, because Java finds no font on this machine."
            + " Install fontconfig and a font (on Debian or Ubuntu: apt-get install fontconfig fonts-liberation"
            + " libharfbuzz0b) and run the command again. All other results are complete.";

    private final Map<String, CompletableFuture<byte[]>> files = new LinkedHashMap<>();
    private final List<String> leftOut = new ArrayList<>();
    private int chartBytes;
    private int chartsLeftOut;

    /** Loaded once, by the first thread that needs it. */
    private static final class Fonts {
        static final boolean FOUND = rehearse();

        private static boolean rehearse() {
            System.setProperty("java.awt.headless", "true");
            try {
                Charts.bars("Rehearsal", "value", Map.of("bar", 1.0)).svg("rehearsal");
                return true;
            } catch (RuntimeException | LinkageError | InternalError e) {
                // Which of these AWT throws depends on whether fonts, fontconfig or FreeType is missing.
                return false;
            }
        }
    }

    /** Starts to load the drawing libraries in the background, which takes longer than most simulations. */
    public static void warmUp() {
        Thread loader = new Thread(new Page()::warnings, "chart-warm-up");
        loader.setDaemon(true);
        loader.start();
    }

    /** The chart as SVG, or nothing if it cannot be shown. It is also saved under its name. */
    public String draw(String name, Chart chart) {
        if (!Fonts.FOUND) return "";
        if (chartBytes > CHART_BYTES) {
            chartsLeftOut++;
            return "";
        }
        CompletableFuture<byte[]> png = CompletableFuture.supplyAsync(chart::png);
        String svg = chart.svg(name);
        chartBytes += svg.length();
        files.put("charts/" + name + ".svg", CompletableFuture.completedFuture(svg.getBytes(UTF_8)));
        files.put("charts/" + name + ".png", png);
        return svg;
    }

    /** The narrow form of a chart that was drawn. It is not saved. */
    public String drawNarrow(String name, Chart chart) {
        String svg = chart.narrow().svg(name + "-narrow");
        chartBytes += svg.length();
        return svg;
    }

    /** The first items of a list. If there are more, the page says so. */
    public <T> List<T> first(int limit, List<T> items, String what) {
        if (items.size() <= limit) return items;
        leaveOut("All but the first " + limit + " of " + items.size() + " " + what + ".");
        return items.subList(0, limit);
    }

    public void leaveOut(String what) {
        if (!leftOut.contains(what)) leftOut.add(what);
    }

    public List<String> leftOut() {
        List<String> all = new ArrayList<>(leftOut);
        if (chartsLeftOut > 0) all.add("The last " + Words.count(chartsLeftOut, "chart") + ".");
        return all;
    }

    public List<String> warnings() {
        return Fonts.FOUND ? List.of() : List.of(NO_FONTS);
    }

    /** Fills a template, whose parameters are {@code page} and {@code view}. */
    public Report render(String template, Object view) {
        Map<String, byte[]> written = new LinkedHashMap<>();
        written.put(Report.PAGE, html(template, view));
        files.forEach((name, bytes) -> written.put(name, bytes.join()));
        return new Report(written, warnings());
    }

    public byte[] html(String template, Object view) {
        StringOutput html = new StringOutput();
        TemplateEngine.createPrecompiled(
                        null, ContentType.Html, Page.class.getClassLoader(), "org.sentinelsim.reports.templates")
                .render(template + ".jte", Map.of("page", this, "view", view), html);
        return html.toString().getBytes(UTF_8);
    }

    /** A style sheet or script of ours. */
    public static String asset(String name) {
        return Resources.text(Page.class, name);
    }

    /** JSON that cannot end the script element that it stands in. */
    public static String json(Object tree) {
        try {
            return new ObjectMapper().writeValueAsString(tree).replace("<", "\\u003c");
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
