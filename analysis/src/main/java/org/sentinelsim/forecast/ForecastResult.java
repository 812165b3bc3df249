package org.sentinelsim.forecast;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.file.Json;
import org.sentinelsim.file.OrderedMap;
import org.sentinelsim.file.YamlWriter;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.stats.Figures;
import org.sentinelsim.sweep.Axis;

/**
 * A finished forecast, as figures, files and words.
 *
 * @param lengths of the outages whose chance is asked for
 */
public record ForecastResult(Forecast plan, List<Outlook> outlooks, List<Long> lengths) {
    private static final int DIGITS = 6;

    public static final String FILE = "forecast.json";
    public static final String REPLAYS = "incidents/*.yaml";

    /** A figure that every outlook has, and how it is put into words. */
    public record Figure(String label, Function<Outlook, Estimate> of, DoubleFunction<String> words) {}

    public List<Figure> figures() {
        List<Figure> figures =
                new ArrayList<>(List.of(new Figure("Time without writes, a year", Outlook::downtime, Amounts::time)));
        if (occurs(Outlook::awaitingRepair))
            figures.add(new Figure("Of that, waiting for a person", Outlook::awaitingRepair, Amounts::time));
        figures.add(new Figure("Availability", Outlook::availability, Figures::percent));
        figures.add(new Figure("Writes lost, a year", Outlook::writesLost, Amounts::number));
        if (occurs(Outlook::lossesOfOlderData))
            figures.add(new Figure("Losses of older data too, a year", Outlook::lossesOfOlderData, Amounts::number));
        figures.add(new Figure("False failovers, a year", Outlook::falseFailovers, Amounts::number));
        for (long length : lengths)
            figures.add(new Figure(
                    "Chance of an outage over " + time(length) + " in a year",
                    outlook -> outlook.chanceOfOutage(length),
                    Figures::percent));
        return figures;
    }

    private boolean occurs(Function<Outlook, Estimate> figure) {
        return outlooks.stream().anyMatch(outlook -> figure.apply(outlook).mean() > 0);
    }

    private static String time(long length) {
        return length % Time.HOUR == 0
                ? length / Time.HOUR + " h"
                : length % Time.MINUTE == 0 ? length / Time.MINUTE + " min" : Words.duration(length);
    }

    /** The file's name or the varied values; empty if there is only one outlook. */
    public String name(Outlook outlook) {
        List<Axis> axes = plan.grid().axes();
        return IntStream.range(0, axes.size())
                .mapToObj(i -> (axes.get(i).path().equals(Axis.SCENARIO)
                                ? ""
                                : axes.get(i).path() + "=")
                        + outlook.cell().labels().get(i))
                .collect(Collectors.joining(", "));
    }

    public String headline() {
        Comparator<Outlook> byDowntime =
                Comparator.comparingDouble(outlook -> outlook.downtime().mean());
        Outlook best = Collections.min(outlooks, byDowntime);
        Outlook worst = Collections.max(outlooks, byDowntime);
        String least = Amounts.time(best.downtime().mean());
        if (worst.downtime().high() == 0) return "None of these risks stopped writes in any simulated incident.";
        if (outlooks.size() == 1)
            return "Expect " + least + " a year without writes, which is an availability of "
                    + Figures.percent(best.availability().mean()) + ".";
        if (best.downtime().high() >= worst.downtime().low())
            return "Expect " + least + " to " + Amounts.time(worst.downtime().mean())
                    + " a year without writes. These runs cannot tell the deployments apart.";
        return "The best is " + name(best) + ", with " + least + " a year without writes. The worst is " + name(worst)
                + ", with " + Amounts.time(worst.downtime().mean()) + ".";
    }

    /** What the figures mean, and what they rest on. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>(outlooks.stream()
                .flatMap(outlook -> outlook.assumptions().stream())
                .distinct()
                .toList());
        if (occurs(Outlook::awaitingRepair))
            notes.add("Some outages would not end by themselves. A person is taken to end them "
                    + time(plan.repairTime()) + " after the last fault; set that with --repair-time.");
        if (occurs(Outlook::lossesOfOlderData))
            notes.add(
                    "Some incidents also lose data from before they began, as when a master restarts empty. The count of lost writes leaves that data out.");
        if (figures().stream()
                .anyMatch(figure -> outlooks.stream().map(figure.of()).anyMatch(Estimate::isRough)))
            notes.add(
                    "A figure that is marked rough rests on very few incidents, and the truth may lie well above its interval. More --runs will show more of them.");
        notes.add("The figures are averages over many possible years, with 95% confidence intervals, from "
                + Words.count(outlooks.stream().mapToLong(Outlook::incidents).sum(), "simulated incident")
                + ". Faults are taken to strike independently of each other.");
        return notes;
    }

    /** Where the replay of an outlook's costly combination goes in the folder of results. */
    public String fileName(Outlook outlook, int rank) {
        return "incidents/" + (outlooks.size() > 1 ? (outlooks.indexOf(outlook) + 1) + "-" : "") + (rank + 1) + ".yaml";
    }

    /** The text of each file, by its name in the folder of results. */
    public Map<String, String> files() {
        Map<String, String> files = new LinkedHashMap<>(Map.of(FILE, json()));
        for (Outlook outlook : outlooks) {
            for (int rank = 0; rank < outlook.costliest().size(); rank++)
                files.put(
                        fileName(outlook, rank),
                        YamlWriter.write(outlook.costliest().get(rank).replay()));
        }
        return files;
    }

    /** The first deployment's figures stand at the top level. Those of several are also listed under {@code cells}. */
    public String json() {
        OrderedMap json = Json.result()
                .with("seed", plan.grid().firstSeed())
                .with("repair_time_s", plan.repairTime() / Time.SECOND);
        json.putAll(json(outlooks.get(0)));
        if (outlooks.size() > 1)
            json.put("cells", outlooks.stream().map(this::json).toList());
        return Json.write(json);
    }

    private OrderedMap json(Outlook outlook) {
        OrderedMap json = new OrderedMap();
        for (int i = 0; i < plan.grid().axes().size(); i++)
            json.put(plan.grid().axes().get(i).path(), outlook.cell().labels().get(i));
        OrderedMap chances = new OrderedMap();
        for (long length : lengths)
            chances.put(length / Time.SECOND + "s", json(outlook.chanceOfOutage(length), DIGITS));
        return json.with("runs", outlook.incidents())
                .with("downtime_s_per_year", json(outlook.downtime(), DIGITS))
                .with("awaiting_repair_s_per_year", json(outlook.awaitingRepair(), DIGITS))
                .with("availability", json(outlook.availability(), 2 * DIGITS))
                .with("writes_lost_per_year", json(outlook.writesLost(), DIGITS))
                .with("losses_of_older_data_per_year", json(outlook.lossesOfOlderData(), DIGITS))
                .with("false_failovers_per_year", json(outlook.falseFailovers(), DIGITS))
                .with("chance_of_outage_over", chances)
                .with(
                        "costliest",
                        IntStream.range(0, outlook.costliest().size())
                                .mapToObj(rank -> json(outlook, rank))
                                .toList())
                .with("assumptions", outlook.assumptions());
    }

    private OrderedMap json(Outlook outlook, int rank) {
        Outlook.Combination combination = outlook.costliest().get(rank);
        return OrderedMap.of("faults", combination.faults())
                .with("downtime_s_per_year", Amounts.rounded(combination.downtime(), DIGITS))
                .with("writes_lost_per_year", Amounts.rounded(combination.writesLost(), DIGITS))
                .with("file", fileName(outlook, rank));
    }

    private static OrderedMap json(Estimate estimate, int digits) {
        return OrderedMap.of("mean", Amounts.rounded(estimate.mean(), digits))
                .with("low", Amounts.rounded(estimate.low(), digits))
                .with("high", Amounts.rounded(estimate.high(), digits));
    }
}
