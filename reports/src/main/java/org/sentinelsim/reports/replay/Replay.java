package org.sentinelsim.reports.replay;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;
import org.sentinelsim.diagnosis.Diagnosis;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.diagnosis.words.PodStory;
import org.sentinelsim.diagnosis.words.ProxyStory;
import org.sentinelsim.diagnosis.words.Stopwatch;
import org.sentinelsim.directive.CacheSpec;
import org.sentinelsim.directive.DatabaseConf;
import org.sentinelsim.event.Event;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.evidence.Picture;
import org.sentinelsim.evidence.State;
import org.sentinelsim.evidence.States;
import org.sentinelsim.evidence.Steps;
import org.sentinelsim.fact.CacheUse;
import org.sentinelsim.fact.ClusterFact;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.fact.ProxyState;
import org.sentinelsim.file.OrderedMap;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Limits;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;

/** Runs a simulation again, and keeps what {@code replay.js} shows of one master and the nodes around it. */
public final class Replay {
    private static final int MOMENTS = 2_000;
    private static final int VALUES = 40_000;
    private static final int SAMPLES = 2_000;
    private static final int CUTS = 200;
    private static final int LONGEST_CAPTION = 160;

    private record Moment(long at, String node, String text) {}

    private final Run run;
    private final Evidence evidence;

    private final ShownNodes cast;
    private final Map<String, Beliefs> beliefs = new LinkedHashMap<>();
    private final List<Moment> moments = new ArrayList<>();
    private final List<Object> cuts = new ArrayList<>();
    private final Narration narration;
    private final Traffic traffic;
    private long end;

    public Replay(Run run, Diagnosis diagnosis) {
        this.run = run;

        evidence = run.evidence();
        cast = ShownNodes.of(evidence, diagnosis.master());
        narration = new Narration(run, diagnosis, cast);
        end = Limits.isTooBusyToReplay(run.scenario()) ? Math.min(Time.MS, evidence.end()) : evidence.end();
        findCuts();
        findMoments();
        traffic = new Traffic(cast.names(), scale());
        play();
        moments.removeIf(moment -> moment.at() > end);
    }

    private void findMoments() {
        for (Fact fact : evidence.facts()) {
            if (fact instanceof Fact.Played played) moments.add(new Moment(fact.at(), "", Captions.of(played)));
            if (fact instanceof ClusterFact.TimedOut mark && cast.roles().containsKey(mark.node())) {
                moments.add(new Moment(fact.at(), mark.node(), "marks " + mark.master() + " PFAIL"));
            }
            if (fact instanceof ProxyState proxy
                    && proxy.marked()
                    && cast.roles().containsKey(proxy.proxy()))
                moments.add(new Moment(fact.at(), proxy.proxy(), ProxyStory.of(proxy)));
            if (fact instanceof Fact.ClientState client && cast.roles().containsKey(client.client())) {
                moments.add(new Moment(fact.at(), client.client(), Captions.of(client)));
            }
        }
        for (PodStory pods : evidence.parts(PodStory.class)) {
            pods.moments(evidence, new Stopwatch(evidence.origin(), true))
                    .forEach(told -> moments.add(new Moment(
                            (Time.millis(evidence.origin()) + told.ms()) * Time.MS, "Kubernetes:", told.text())));
        }
        int enough = moments.size() + MOMENTS;
        for (Event event : evidence.events()) {
            if (moments.size() > enough) break;
            String caption = event.at() >= 0 && cast.shows(event) ? Captions.of(event, evidence, cast) : null;
            if (caption != null) moments.add(new Moment(event.at(), event.node(), caption));
        }
        moments.removeIf(moment -> moment.at() < 0 || moment.at() > end);
        moments.sort(Comparator.comparingLong(Moment::at));
        if (moments.size() > MOMENTS) {
            end = Math.min(end, moments.get(MOMENTS).at());
            moments.subList(MOMENTS, moments.size()).clear();
        }
    }

    private void findCuts() {
        for (Steps.Cut cut : evidence.history().steps().cuts()) {
            if (cuts.size() == CUTS) {
                end = Math.min(end, cut.from());
                return;
            }
            Fact.Played step = cut.step();
            long until = Math.min(cut.until(), evidence.end() + 1);
            List<List<Integer>> sides = step.groups().stream()
                    .map(group -> group.stream()
                            .map(cast.names()::indexOf)
                            .filter(index -> index >= 0)
                            .toList())
                    .toList();
            cuts.add(OrderedMap.of("from", step.at())
                    .with("to", until)
                    .with("verb", step.step().verb().key())
                    .with("sides", sides));
        }
    }

    private TimeScale scale() {
        return new TimeScale(0, end, moments.stream().map(Moment::at).toList());
    }

    /** Beliefs are read at every event, and often enough in between for the timers. */
    private void play() {
        TreeSet<Long> times = new TreeSet<>();
        for (long time = 0; time < end; time += Math.max(100 * Time.MS, end / SAMPLES)) times.add(time);
        times.add(end);
        moments.forEach(moment -> times.add(moment.at()));
        evidence.events().stream()
                .filter(event -> event.at() >= 0 && event.at() <= end && cast.shows(event))
                .limit(4L * MOMENTS)
                .forEach(event -> times.add(event.at()));
        cast.names().forEach(name -> beliefs.put(name, new Beliefs(evidence, cast)));
        Simulation simulation = Simulation.replay(run);
        simulation.trace(traffic);
        for (long time : times) {
            simulation.runUntil(Time.toDuration(time));
            beliefs.forEach((name, held) -> held.sample(time, simulation.view(name)));
            if (beliefs.values().stream().mapToInt(Beliefs::size).sum() > VALUES) {
                end = time;
                return;
            }
        }
    }

    /** Sentences on what the replay does not show. */
    public List<String> leftOut() {
        List<String> leftOut = new ArrayList<>();
        if (end <= evidence.origin() && end < evidence.end()) {
            leftOut.add("The replay, from the first step on.");
        } else if (end < evidence.end()) {
            leftOut.add("The replay after " + Words.duration(end - evidence.origin()) + ".");
        }
        if (traffic.leftOut() > 0) {
            leftOut.add(Words.count(traffic.leftOut(), "message") + " of the replay: those furthest from any event.");
        }
        return leftOut;
    }

    /** Maps, lists and scalars, ready to become JSON. Times are microseconds from time 0. */
    public Map<String, Object> tree() {
        List<Object> nodes = new ArrayList<>();
        Placement placement = new Placement(evidence, cast);
        beliefs.forEach((name, held) -> {
            NodeSpec node = requireNonNull(run.scenario().node(name));
            Map<String, Object> drawn = OrderedMap.of("name", name)
                    .with("kind", node.role().section())
                    .with("host", node.host())
                    .with("zone", node.zone())
                    .with("tracks", held.tracks());
            placement.podOf(name).ifPresent(pod -> {
                drawn.put("pod", pod);
                held.tracks().put("place", placement.track(pod));
            });
            if (node.role() == Role.CLIENT) held.tracks().put("failingSince", failures(name));
            nodes.add(drawn);
        });
        TimeScale scale = scale();
        List<Object> knots = new ArrayList<>();
        for (long time : scale.times()) knots.add(List.of(time, scale.place(time)));
        List<Object> captions = new ArrayList<>();
        for (Moment moment : moments) {
            String text = moment.text().substring(0, Math.min(moment.text().length(), LONGEST_CAPTION));
            captions.add(List.of(moment.at(), moment.node(), text));
        }
        List<Object> story = new ArrayList<>();
        for (Narration.Line line : narration.lines()) {
            if (line.at() <= end) story.add(List.of(line.at(), line.text(), line.kind()));
        }
        Map<String, Object> tree = OrderedMap.of("origin", evidence.origin())
                .with("end", end)
                .with("knots", knots)
                .with("nodes", nodes)
                .with("cluster", Picture.of(evidence).isOfCluster())
                .with("moments", captions)
                .with("messages", traffic.tree())
                .with("cuts", cuts)
                .with("hiddenNodes", cast.leftOut())
                .with("story", story)
                .with("orderedEpochs", narration.orderedEpochs())
                .with("outcome", narration.outcome());
        evidence.facts(CacheUse.class).forEach(use -> tree.put("cache", cache(use)));
        return tree;
    }

    /** Since when a client's writes have failed, in the form of a track of {@link Beliefs}. */
    private List<Object> failures(String client) {
        List<Object> track = new ArrayList<>();
        boolean failing = false;
        // A client's states are the same whichever master they are asked of.
        States states = evidence.history().masters().values().iterator().next().states();
        for (States.Change change : states.of(client)) {
            if (change.at() > end || failing == (change.state() == State.FAILING)) continue;
            failing = !failing;
            track.add(change.at());
            track.add(failing ? (Object) change.at() : "");
        }
        return track;
    }

    /** The counts of each stretch of time. */
    private Map<String, Object> cache(CacheUse use) {
        return OrderedMap.of("interval", use.interval())
                .with(
                        "capacity",
                        requireNonNull(CacheSpec.of(run.scenario())).database().get(DatabaseConf.CAPACITY))
                .with("reads", use.course(CacheUse.Count.READS))
                .with("hits", use.course(CacheUse.Count.HITS))
                .with("queries", use.course(CacheUse.Count.QUERIES))
                .with("refused", use.course(CacheUse.Count.REFUSED));
    }
}
