package org.sentinelsim.conf;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.Engine;
import org.sentinelsim.scenario.Scenario;

/** What the steps of the import of one deployment share, and what they have to say of it. */
class Context {
    final ConfReader reader;
    final Tokens tokens = new Tokens();

    /** Files that describe no node, each with the reason. */
    final List<String> skipped;

    final List<String> remarks = new ArrayList<>();
    final FileOrigins origins = new FileOrigins(new LinkedHashMap<>(), new LinkedHashMap<>());

    Engine engine = Engine.DEFAULT;

    /** The replicas and peers that a running sentinel lists as down. None of them is assumed to be alive. */
    final Set<Address> gone = new HashSet<>();

    /** Whether the size of the data is known. */
    boolean hasData;

    /** Directives that are known to have no effect on a failover. */
    int ignored;

    /** The lines that may matter and are not simulated, by directive and what they may do. */
    private final Map<List<String>, List<Place>> unmodelled = new LinkedHashMap<>();

    private final Set<ConfigWarning> doubts = new LinkedHashSet<>();

    /** Members get their names last, so what is said about them waits. */
    private final List<Supplier<Assumption>> assumptions = new ArrayList<>();

    Context(ConfReader reader, List<String> skipped) {
        this.reader = reader;
        this.skipped = new ArrayList<>(skipped);
    }

    public void remark(String sentence) {
        remarks.add(sentence);
    }

    public void doubt(String code, boolean grave, String message, List<Place> places) {
        doubts.add(new ConfigWarning(code, grave, message, places));
    }

    public void assume(Topic topic, String text) {
        assume(new Assumption(topic, List.of(), text));
    }

    void assume(Assumption assumption) {
        assumptions.add(() -> assumption);
    }

    /** Assumes nothing if there are no such members. Their names take the place of {@code %s}. */
    void assume(Topic topic, List<Member> about, String text) {
        if (!about.isEmpty()) assume(topic, about, names -> text.replace("%s", names));
    }

    void assume(Topic topic, List<Member> about, UnaryOperator<String> textWithTheirNames) {
        assumptions.add(() ->
                new Assumption(topic, Member.names(about), textWithTheirNames.apply(Words.list(Member.names(about)))));
    }

    /** What no config file says. */
    void assumeUsualSurroundings() {
        assume(
                Topic.CLIENT,
                "one client for each master, on a host of its own, has the right password and writes ten times a second");
        assume(Topic.CONFIG_WRITE, "a rewrite of sentinel.conf blocks for 5 ms ('config-write')");
        assume(
                Topic.OTHER,
                "the network is a LAN ('network.latency')"
                        + (hasData ? "" : " and there is little data ('data-size')"));
    }

    /** Counts a line that the simulation has no setting for, or names it if it may matter. */
    void passOver(ConfLine line) {
        Catalog.unmodelledEffect(engine, line)
                .ifPresentOrElse(effect -> notSimulated(line.place(), effect), () -> ignored++);
    }

    public void notSimulated(Place place, String effect) {
        unmodelled
                .computeIfAbsent(List.of(place.directive(), effect), unseen -> new ArrayList<>())
                .add(place);
    }

    Import finish(String folder, Scenario scenario, Origins lines) {
        return new Import(
                folder,
                scenario,
                assumptions.stream().map(Supplier::get).distinct().toList(),
                remarks.stream().distinct().toList(),
                unmodelled(),
                List.copyOf(doubts),
                lines);
    }

    private List<String> unmodelled() {
        List<String> sentences = new ArrayList<>();
        unmodelled.forEach((about, lines) -> sentences.add("'" + about.get(0) + "' at " + lines.get(0)
                + (lines.size() > 1 ? " and on " + Words.count(lines.size() - 1, "more line") : "") + ". "
                + about.get(1)));
        return sentences;
    }
}
