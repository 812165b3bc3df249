package org.sentinelsim.reader;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sentinelsim.directive.CommandName;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.Limits;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Option;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Roster;
import org.sentinelsim.scenario.Step;
import org.sentinelsim.scenario.Step.Alias;
import org.sentinelsim.scenario.Step.Targets;
import org.sentinelsim.scenario.ValueType;
import org.sentinelsim.scenario.Values;
import org.sentinelsim.scenario.Verb;

/** Reads the {@code timeline} section, whose steps may use any of {@code verbs}. */
record TimelineReader(Roster roster, long duration, List<Verb> verbs) {
    /** The steps after the first so many. */
    List<Step> read(Entry section, int skipped) {
        List<Entry> steps = section.items();
        if (steps.size() > Limits.STEPS) throw section.fail("the limit is " + Limits.STEPS + " steps");
        Set<String> keys = new LinkedHashSet<>();
        Option.TIMING.forEach(option -> keys.add(option.key()));
        for (Verb verb : verbs) {
            keys.add(verb.key());
            verb.options().forEach(option -> keys.add(option.key()));
        }
        return IntStream.range(skipped, steps.size())
                .mapToObj(i -> step(i + 1, steps.get(i), steps.get(i).fields(keys)))
                .toList();
    }

    static long moment(Entry entry, long duration) {
        long moment = Values.DURATION.read(entry);
        if (moment > duration)
            throw entry.fail(entry.text() + " is after the end; 'duration' is " + Time.format(duration));
        return moment;
    }

    private Step step(int number, Entry entry, Map<String, Entry> fields) {
        Verb verb = verbOf(entry, fields);
        Map<Option<?>, Object> options = options(entry, fields, verb);
        Entry object = entry.require(fields, verb.key());
        boolean sends = verb == Verb.COMMAND;
        Entry names = sends ? entry.require(fields, Option.NODE.key()) : object;
        List<String> words = sends ? CommandReader.read(object, roster.byName()) : List.of();
        Step step = new Step(number, verb, groups(verb, names, fields), options, sends ? object.text() : "", words);
        verb.check(step, entry, names);
        checkTargets(step, names);
        CommandName command = CommandName.of(words);
        if (command != null && step.namesOnly(node -> !command.isFor(node.role()))) {
            throw object.fail("is a command for a " + (command.isFor(Role.SENTINEL) ? "sentinel" : "server")
                    + ", but 'node' names none");
        }

        return step;
    }

    private Verb verbOf(Entry step, Map<String, Entry> fields) {
        List<Verb> used =
                verbs.stream().filter(verb -> fields.containsKey(verb.key())).toList();
        if (used.size() == 1) return used.get(0);
        throw step.fail((used.isEmpty() ? "a step needs one of: " : "a step does one thing, but this has: ")
                + (used.isEmpty() ? verbs : used).stream().map(Verb::key).collect(Collectors.joining(", ")));
    }

    private Map<Option<?>, Object> options(Entry step, Map<String, Entry> fields, Verb verb) {
        Map<Option<?>, Object> options = new LinkedHashMap<>();
        fields.forEach((key, entry) -> {
            if (key.equals(verb.key())) return;
            Option<?> option = Stream.concat(Option.TIMING.stream(), verb.options().stream())
                    .filter(taken -> taken.key().equals(key))
                    .findFirst()
                    .orElseThrow(() -> entry.fail("'" + key + "' does not go with '" + verb.key() + "'"));
            options.put(option, option.type().read(entry));
        });
        if (fields.containsKey("at") || !fields.containsKey("when")) moment(step.require(fields, "at"), duration);
        needs(fields, "after", "when");
        needs(fields, "times", "every", "when");
        if (fields.containsKey("when") && fields.containsKey("every")) throw step.fail("has both 'when' and 'every'");
        if (verb.stops()) List.of("lose", "engine").forEach(key -> needs(fields, key, "for"));
        return Collections.unmodifiableMap(options);
    }

    private static void needs(Map<String, Entry> fields, String key, String... oneOf) {
        Entry entry = fields.get(key);
        if (entry != null && Stream.of(oneOf).noneMatch(fields::containsKey))
            throw entry.fail("has no effect without '" + String.join("' or '", oneOf) + "'");
    }

    private List<Targets> groups(Verb verb, Entry names, Map<String, Entry> fields) {
        if (verb.takesAll() && names.value() instanceof String && names.word().equals("all")) return List.of();
        if (verb == Verb.HEAL) throw names.fail("write 'heal: all'; to end one fault, give it a 'for'");
        if (verb == Verb.PARTITION) return sides(names);
        Entry second = fields.getOrDefault(Option.TO.key(), fields.get(Option.POINTS_TO.key()));
        if (second != null) return List.of(targets(names), targets(second));
        return verb.options().contains(Option.TO) ? List.of(targets(names), Targets.OTHERS) : List.of(targets(names));
    }

    private List<Targets> sides(Entry partition) {
        if (partition.items().size() < 2) throw partition.fail("needs two or more groups, as in [[a], [b, c]]");
        Set<NodeSpec> placed = new HashSet<>();
        List<Targets> sides = new ArrayList<>();
        for (Entry side : partition.items()) {
            Targets targets = targets(side);
            for (NodeSpec node : targets.nodes()) {
                if (!placed.add(node)) throw side.fail("'" + node + "' is on two sides of the partition");
            }
            sides.add(targets);
        }
        return List.copyOf(sides);
    }

    private Targets targets(Entry list) {
        if (list.items().isEmpty()) throw list.fail("names no node");
        ValueType<Alias> alias = Values.choice(Alias.values());
        Map<Boolean, List<Entry>> isAlias = list.items().stream()
                .collect(Collectors.partitioningBy(
                        name -> !roster.knows(name.text()) && alias.choices().contains(name.word())));
        List<Entry> names = requireNonNull(isAlias.get(false));
        return new Targets(
                names.stream().map(Entry::text).toList(),
                names.stream()
                        .flatMap(name -> roster.select(name).stream())
                        .distinct()
                        .toList(),
                requireNonNull(isAlias.get(true)).stream().map(alias::read).toList());
    }

    private void checkTargets(Step step, Entry names) {
        if (step.uses(Alias.EVENT_NODE) && !step.has(Option.WHEN)) throw names.fail("event-node needs 'when'");
        if (step.verb() == Verb.ADD && !step.namesOnly(node -> true)) throw names.fail("must name the nodes to add");
    }
}
