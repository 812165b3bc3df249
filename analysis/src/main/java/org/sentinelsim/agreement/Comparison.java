package org.sentinelsim.agreement;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.sentinelsim.file.InputException;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.stats.Figures;

/** Real trials beside simulated runs, with the agreement rule's verdict on each metric that the trials hold. */
public record Comparison(Runs real, Runs simulated, List<Verdict> verdicts) {

    /**
     * The verdict on one metric.
     *
     * @param client whose metric it is; empty if the whole run's
     * @param real what the trials show, in a few words
     * @param objections each test that it failed, with its figures
     */
    public record Verdict(String client, Metric metric, String real, String simulated, List<String> objections) {
        /** Its column in a recording. */
        public String key() {
            return TrialsCsv.column(client, metric);
        }

        public boolean agrees() {
            return objections.isEmpty();
        }

        /** Whether no run, real or simulated, has a value. */
        public boolean isEmpty() {
            return real.equals(NEVER) && simulated.equals(NEVER);
        }
    }

    /** The simulated runs that the rule asks for. */
    public static final int RUNS = 2_000;

    private static final String NEVER = "never";

    public static Comparison of(Runs real, Runs simulated) {
        List<Verdict> verdicts = new ArrayList<>();
        judge("", real, simulated, verdicts);
        real.clients().forEach((client, own) -> {
            if (!simulated.clients().containsKey(client))
                throw new InputException("the trials have columns for '" + client
                        + "', which is not one of several clients in the scenario");
            judge(client, own, simulated.of(client), verdicts);
        });
        return new Comparison(real, simulated, List.copyOf(verdicts));
    }

    private static void judge(String client, Runs real, Runs simulated, List<Verdict> verdicts) {
        for (Metric metric : real.metrics()) {
            verdicts.add(
                    Rule.isOutcome(metric)
                            ? outcome(client, metric, real.cells(metric), simulated.cells(metric))
                            : distribution(client, metric, real, simulated));
        }
    }

    private static Verdict outcome(String client, Metric metric, List<String> real, List<String> simulated) {
        SortedSet<String> values = new TreeSet<>(real);
        values.addAll(simulated);
        List<String> objections = new ArrayList<>();
        for (String value : values) {
            String what = TrialsCsv.column(client, metric) + "=" + value;
            double share = (double) Collections.frequency(simulated, value) / simulated.size();
            checkShare(what, Collections.frequency(real, value), real.size(), share, objections);
        }
        return new Verdict(client, metric, shares(real), shares(simulated), objections);
    }

    private static Verdict distribution(String client, Metric metric, Runs real, Runs simulated) {
        double[] seen = real.present(metric);
        double[] predicted = simulated.present(metric);
        List<String> objections = new ArrayList<>();
        double share = (double) predicted.length / simulated.size();
        checkShare(TrialsCsv.column(client, metric) + " present", seen.length, real.size(), share, objections);
        if (seen.length > 0 && predicted.length > 0) {
            double distance = Rule.distance(seen, predicted, Rule.slack(metric));
            double limit = Rule.limit(seen.length, predicted.length);
            if (distance > limit) {
                objections.add(format(
                        "%s: distance %.2f, over %.2f; median real %.0f, simulated %.0f",
                        TrialsCsv.column(client, metric), distance, limit, median(seen), median(predicted)));
            }
        }
        return new Verdict(
                client, metric, typical(seen, real.size()), typical(predicted, simulated.size()), objections);
    }

    private static void checkShare(String what, int hits, int trials, double simulated, List<String> objections) {
        if (Rule.shareAgrees(hits, trials, simulated)) return;
        objections.add(format("%s: real %d of %d, simulated %.1f%%", what, hits, trials, 100 * simulated));
    }

    private static String shares(List<String> written) {
        List<String> cells =
                written.stream().map(cell -> cell.isEmpty() ? NEVER : cell).toList();
        SortedSet<String> values = new TreeSet<>(cells);
        if (values.size() == 1) return values.first();
        StringJoiner text = new StringJoiner(", ");
        for (String value : values) {
            text.add(value + " in " + percent(Collections.frequency(cells, value), cells.size()));
        }
        return text.toString();
    }

    private static String typical(double[] sorted, int runs) {
        if (sorted.length == 0) return NEVER;
        String median = format("%.0f", median(sorted));
        return sorted.length == runs ? median : median + " in " + percent(sorted.length, runs);
    }

    private static String percent(int part, int whole) {
        return Figures.percent((double) part / whole);
    }

    private static double median(double[] sorted) {
        return sorted[sorted.length / 2];
    }

    private static String format(String template, Object... values) {
        return String.format(Locale.ROOT, template, values);
    }

    public boolean agrees() {
        return objections().isEmpty();
    }

    public List<String> objections() {
        return Stream.concat(
                        verdicts.stream().flatMap(verdict -> verdict.objections().stream()),
                        simulated.violations().stream())
                .toList();
    }

    /** How wrong the simulation could be, and still agree with this few trials. */
    public String resolution() {
        String unseen = format(
                "With %d real %s, an outcome that never occurred would still agree if %.0f%% of simulated runs had it",
                real.size(),
                real.size() == 1 ? "trial" : "trials",
                100 * Rule.shares(0, real.size()).getUpperBound());
        double limit = Rule.limit(real.size(), simulated.size());
        return limit >= 1
                ? unseen + ", and no difference in a time can show."
                : unseen
                        + format(
                                ", and a time disagrees only where the two curves are %.0f points apart.", 100 * limit);
    }
}
