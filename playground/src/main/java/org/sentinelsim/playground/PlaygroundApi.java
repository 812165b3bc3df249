package org.sentinelsim.playground;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;
import org.sentinelsim.cache.CacheStory;
import org.sentinelsim.cure.Cures;
import org.sentinelsim.diagnosis.Cure;
import org.sentinelsim.diagnosis.Finding;
import org.sentinelsim.diagnosis.words.StepWords;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.file.OrderedMap;
import org.sentinelsim.reader.ScenarioReader;
import org.sentinelsim.reader.Trees;
import org.sentinelsim.reports.replay.Narration;
import org.sentinelsim.reports.replay.Replay;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.ScenarioException;
import org.sentinelsim.scenario.Step;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSObject;

/** What the page may ask. A scenario comes as its tree; if that is not valid, the answer has only an {@code error}. */
public final class PlaygroundApi {
    private PlaygroundApi() {}

    /** TeaVM wants an entry point, but the page calls the exports. */
    public static void main(String[] args) {}

    /** The tree with one value changed, as {@code --set} does it. Null removes the value. */
    @JSExport
    public static JSObject edit(JSObject tree, String path, @Nullable JSObject value) {
        return answer(() -> OrderedMap.of("tree", Trees.set(Js.readMap(tree), path, Js.read(value))));
    }

    /** One run from time 0, with all that the page shows of it. */
    @JSExport
    public static JSObject play(JSObject tree) {
        return answer(() -> {
            Scenario scenario = ScenarioReader.read(Js.readMap(tree));
            Run run = runByTheClock(tree);
            Replay replay = new Replay(run, run.diagnosis());
            List<Object> nodes = new ArrayList<>();
            for (NodeSpec node : scenario.nodes()) {
                nodes.add(OrderedMap.of("name", node.name())
                        .with("group", node.group())
                        .with("role", node.role().name().toLowerCase(Locale.ROOT))
                        .with("host", node.host())
                        .with("zone", node.zone()));
            }
            return OrderedMap.of("tree", scenario.tree())
                    .with("duration", scenario.end())
                    .with("nodes", nodes)
                    .with("steps", steps(run))
                    .with("digest", run.digest())
                    .with("cacheStory", CacheStory.of(run.evidence()))
                    .with("replay", replay.tree())
                    .with("leftOut", replay.leftOut());
        });
    }

    /** The page's clock counts from time 0, so the times in its sentences must too. */
    private static Run runByTheClock(JSObject tree) {
        Scenario scenario = ScenarioReader.read(Trees.set(Js.readMap(tree), "measure-from", "0s"));
        return Simulation.run(scenario, scenario.seed());
    }

    /** Each step of the timeline in words, with the times at which it is played. */
    private static List<Object> steps(Run run) {
        List<Object> steps = new ArrayList<>();
        List<Fact.Played> all = run.evidence().facts(Fact.Played.class);
        for (Step step : run.scenario().timeline()) {
            List<Fact.Played> played = all.stream()
                    .filter(each -> each.step().equals(step) && !each.undone())
                    .toList();
            steps.add(OrderedMap.of("text", played.isEmpty() ? step.verb().key() : StepWords.of(played.get(0)))
                    .with("times", played.stream().map(Fact.Played::at).toList()));
        }
        return steps;
    }

    /** The advice for each cause. It takes many runs, so the page asks only when the student does. */
    @JSExport
    public static JSObject advise(JSObject tree) {
        return answer(() -> {
            Run run = runByTheClock(tree);
            List<Object> advice = new ArrayList<>();
            for (Finding found : Cures.tryOn(run, run.diagnosis()).byUrgency()) {
                Cure cure = found.cure();
                advice.add(OrderedMap.of("cause", found.cause().code() + ": " + found.text())
                        .with("advice", found.advice())
                        .with("set", cure == null ? Map.of() : cure.set()));
            }
            return OrderedMap.of("advice", advice);
        });
    }

    /** The metrics of runs with consecutive seeds, and how long the failover took after its own fault. */
    @JSExport
    public static JSObject measure(JSObject tree, int firstSeed, int runs) {
        return answer(() -> {
            Scenario scenario = ScenarioReader.read(Js.readMap(tree));
            List<Object> rows = new ArrayList<>();
            for (int seed = firstSeed; seed < firstSeed + runs; seed++) {
                Run run = Simulation.run(scenario, seed);
                Map<String, Object> row = Narration.metrics(run);
                Long took = Narration.failoverMs(run, run.diagnosis());
                if (took != null) row.put("took_ms", took);
                rows.add(row);
            }
            return OrderedMap.of("rows", rows);
        });
    }

    private static JSObject answer(Supplier<Map<String, Object>> work) {
        try {
            return Js.writeMap(work.get());
        } catch (ScenarioException e) {
            return Js.writeMap(OrderedMap.of("error", String.valueOf(e.getMessage())));
        }
    }
}
