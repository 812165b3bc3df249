package org.sentinelsim.reports.chart;

import java.awt.Color;
import java.awt.Stroke;
import java.awt.geom.Line2D;
import java.util.List;
import org.jfree.chart.LegendItem;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.util.ShapeUtils;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.reports.chart.Ballot.Arrow;
import org.sentinelsim.reports.chart.Ballot.Kind;
import org.sentinelsim.reports.chart.Wiretap.Heard;

/** The message diagram of one election: a line for each sentinel, and arrows in the colour of their candidate. */
final class ElectionChart {
    /** With more arrows than this, refusals are left out and requests are drawn thin. */
    private static final int CROWD = 40;

    private final Ballot ballot;
    private final List<String> sentinels;
    private final List<String> candidates;
    private final Heard heard;
    private final boolean crowded;
    private final long from;
    private final long span;

    ElectionChart(Ballot ballot, List<String> sentinels, @Nullable Wiretap wiretap) {
        this.ballot = ballot;
        this.sentinels = sentinels;
        candidates = List.copyOf(ballot.stands.keySet());
        from = ballot.from();
        span = ballot.to() - from;
        heard = wiretap == null
                ? new Heard(ballot.arrowsFromLogs(), List.of())
                : wiretap.listen(ballot, sentinels, from + span * 11 / 10);
        crowded = heard.arrows().size() > CROWD;
    }

    Chart chart(long origin) {
        String title = "Epoch " + ballot.epoch + ", at " + Numbers.moment(Time.millis(from) - Time.millis(origin)) + ": "
                + Words.list(candidates) + (candidates.size() == 1 ? " stands" : " stand") + " for election";
        int lane = sentinels.size() <= 3 ? 84 : sentinels.size() <= 7 ? 56 : 32;
        return new Chart(title, 140 + lane * sentinels.size(), this::plot);
    }

    private XYPlot plot() {
        NumberAxis axis = Theme.numbers("time since the first candidate stood", "0.### ms");
        axis.setRange(x(from - span / 20), x(from + span * 3 / 2));
        XYPlot plot = Sketch.lanes(axis, sentinels, this::draw);
        plot.setDomainGridlinesVisible(false);
        plot.setFixedLegendItems(legend());
        return plot;
    }

    private void draw(Pen pen) {
        double end = x(from + span * 11 / 10);
        double thickness = sentinels.size() <= 3 ? 0.09 : 0.16;
        for (int lane = 0; lane < sentinels.size(); lane++) {
            pen.line(x(from - span), lane, end, lane, Theme.GREY, Theme.solid(1));
        }
        for (Wiretap.Blocked block : heard.blocked()) {
            int lane = sentinels.indexOf(block.node());
            pen.box(x(block.from()), x(block.to()), lane - thickness, lane + thickness, Theme.pale(Theme.INK));
        }
        heard.arrows().forEach(arrow -> drawArrow(pen, arrow, end));
        ballot.stands.forEach((node, stand) -> mark(pen, stand, true, colour(node)));
        ballot.votes.forEach((node, vote) -> mark(pen, vote, false, colour(ballot.candidateOf(vote))));
        for (int lane = 0; lane < sentinels.size(); lane++) {
            String node = sentinels.get(lane);
            pen.note(summary(node), end, lane, 10, 0, Theme.INK);
            Event stand = ballot.stands.get(node);
            double outward = lane > 0 && lane == sentinels.size() - 1 ? 16 : -14;
            if (stand != null) pen.note("stands", x(stand.at()), lane, -18, outward, colour(node));
        }
    }

    private void mark(Pen pen, Event event, boolean stands, Color colour) {
        if (event.at() > ballot.to()) return;
        pen.mark(
                stands ? ShapeUtils.createDiamond(7) : Theme.marker(0),
                x(event.at()),
                sentinels.indexOf(event.node()),
                0,
                colour);
    }

    private void drawArrow(Pen pen, Arrow arrow, double end) {
        int start = sentinels.indexOf(arrow.from());
        int finish = sentinels.indexOf(arrow.to());
        if (start < 0 || finish < 0 || x(arrow.read()) > end || (crowded && arrow.kind() == Kind.REFUSED)) return;
        Color colour = colour(arrow.candidate());
        if (arrow.kind() == Kind.LOST_REQUEST) {
            double stop = finish - 0.3 * Math.signum((double) finish - start);
            pen.line(x(arrow.decided()), start, x(arrow.read()), stop, colour, stroke(arrow.kind()));
            pen.mark(ShapeUtils.createDiagonalCross(4, 0.8f), x(arrow.read()), stop, 0, colour);
        } else {
            pen.arrow(x(arrow.decided()), start, x(arrow.read()), finish, colour, stroke(arrow.kind()));
        }
    }

    private String summary(String node) {
        Event vote = ballot.votes.get(node);
        Event outcome = ballot.outcomes.get(node);
        String candidate = vote == null ? "" : ballot.candidateOf(vote);
        String voted = vote == null
                ? "no vote"
                : "votes for " + (candidate.equals(node) ? "itself" : Numbers.shortened(candidate, 20));
        if (outcome == null || outcome.type() == EventType.SWITCH_MASTER) return voted;
        return voted + (outcome.type() == EventType.ELECTED_LEADER ? ", is elected at " : ", gives up at ")
                + Words.millis(Time.millis(outcome.at() - from));
    }

    private Color colour(String candidate) {
        return candidates.contains(candidate) ? Theme.colour(candidates.indexOf(candidate)) : Theme.MUTED;
    }

    private Stroke stroke(Kind kind) {
        return switch (kind) {
            case REQUEST, LOST_REQUEST -> Theme.solid(crowded ? 0.8 : 2.2);
            case GRANTED -> Theme.dashed(1.6, 7, 3);
            case REFUSED -> Theme.dashed(1.4, 1.5f, 3);
        };
    }

    private LegendItemCollection legend() {
        LegendItemCollection legend = new LegendItemCollection();
        legend.add(entry("vote request, from decided to read", Kind.REQUEST));
        legend.add(entry("answer: yes", Kind.GRANTED));
        if (!crowded) legend.add(entry("answer: already voted", Kind.REFUSED));
        legend.add(new LegendItem("vote cast", null, null, null, Theme.marker(0), Theme.INK));
        if (!heard.blocked().isEmpty()) legend.add(new LegendItem("blocked: writes sentinel.conf", Theme.pale(Theme.INK)));
        return legend;
    }

    private LegendItem entry(String text, Kind kind) {
        return new LegendItem(text, null, null, null, new Line2D.Double(-12, 0, 12, 0), stroke(kind), Theme.INK);
    }

    private double x(long time) {
        return (double) (time - from) / Time.MS;
    }
}
