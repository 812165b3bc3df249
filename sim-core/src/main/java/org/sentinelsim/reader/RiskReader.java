package org.sentinelsim.reader;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.FaultRisk;
import org.sentinelsim.scenario.Limits;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Option;
import org.sentinelsim.scenario.Step;
import org.sentinelsim.scenario.Values;
import org.sentinelsim.scenario.Verb;

/** Reads the {@code risks} section: steps that have a rate in place of a time. */
record RiskReader(TimelineReader steps) {
    private static final String RATE = "per-year";
    private static final double HIGHEST_RATE = 1e7;

    List<FaultRisk> read(Entry section) {
        List<FaultRisk> risks = new ArrayList<>();
        for (Entry entry : section.items()) {
            Map<String, Object> written = new LinkedHashMap<>();
            entry.named().forEach((key, value) -> written.put(key.toLowerCase(Locale.ROOT), value.value()));
            written.remove(RATE);
            for (Option<?> timing : Option.TIMING) {
                if (written.containsKey(timing.key()))
                    throw entry.get(timing.key())
                            .fail("a risk strikes by chance; give it '" + RATE + "' in place of '" + timing.key()
                                    + "'");
            }
            Step whole = step(written, entry);
            if (entry.get(RATE).value() == null)
                throw entry.fail("'" + RATE + "' is missing: how often a year does this happen?");
            if (whole.verb() == Verb.ADD) throw entry.fail("'add' cannot happen by chance");
            double rate = rate(entry.get(RATE));
            String key = whole.verb() == Verb.COMMAND
                    ? Option.NODE.key()
                    : whole.verb().key();
            for (Object target : targets(whole, entry.get(key))) {
                Map<String, Object> one = new LinkedHashMap<>(written);
                one.put(key, target);
                String label = whole.verb() == Verb.COMMAND
                        ? whole.command() + " to " + target
                        : key + ": " + target + (one.containsKey("to") ? " to " + one.get("to") : "");
                risks.add(new FaultRisk(label, rate, one, step(one, entry)));
            }
            if (risks.size() > Limits.STEPS)
                throw section.fail("the limit is " + Limits.STEPS + " risks, counting each target");
        }
        return risks;
    }

    private Step step(Map<String, Object> written, Entry where) {
        Map<String, Object> timed = new LinkedHashMap<>(written);
        timed.put(Option.AT.key(), "0s");
        return steps.read(where.with(timed), 0).get(0);
    }

    private static double rate(Entry entry) {
        double rate =
                entry.word().matches("(\\d+\\.?\\d*|\\.\\d+)(e[+-]?\\d{1,2})?") ? Double.parseDouble(entry.word()) : -1;
        if (rate < 0 || rate > HIGHEST_RATE)
            throw entry.fail(Values.quoted(entry) + " is not a number of times from 0 to 10 million, such as 2 or 0.5");
        return rate;
    }

    /** A host or a zone fails as one, but the nodes of a counted entry fail each by itself. */
    private List<Object> targets(Step step, Entry names) {
        if (step.verb() == Verb.PARTITION || step.groups().isEmpty()) return List.of(requireNonNull(names.value()));
        Set<Object> targets = new LinkedHashSet<>();
        for (Entry name : names.items()) {
            List<NodeSpec> counted = steps.roster().groups().getOrDefault(name.text(), List.of());
            boolean place = counted.stream()
                    .anyMatch(node ->
                            node.host().equals(name.text()) || node.zone().equals(name.text()));
            if (counted.isEmpty() || place) targets.add(name.text());
            else counted.forEach(node -> targets.add(node.name()));
        }
        return List.copyOf(targets);
    }
}
