package org.sentinelsim.reports.page;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sentinelsim.cache.CacheStory;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Diagnosis;
import org.sentinelsim.diagnosis.ElectionSummary;
import org.sentinelsim.diagnosis.Impact;
import org.sentinelsim.diagnosis.Phase;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.diagnosis.incident.Incident;
import org.sentinelsim.diagnosis.words.Headline;
import org.sentinelsim.diagnosis.words.PhaseWords;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.evidence.Picture;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.logs.Logs;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.metrics.Metrics;
import org.sentinelsim.reports.chart.Numbers;
import org.sentinelsim.reports.chart.RunCharts;
import org.sentinelsim.reports.chart.TimeLabels;
import org.sentinelsim.reports.page.TextTable.Cell;
import org.sentinelsim.reports.page.TextTable.Link;
import org.sentinelsim.stats.MetricLabels;
import org.sentinelsim.stats.Sample;

/**
 * The part of a page that tells of one run or one incident.
 *
 * @param prefix starts the names of its anchors and charts
 * @param sharedBy how many accounts share the page, and so its limits
 */
public record Account(Page page, Incident incident, RunCharts charts, LogListing lines, String prefix, int sharedBy) {
    private static final int LOG_LINES = 4_000;
    private static final int LONGEST_LINE = 240;
    private static final int ROWS = 200;
    private static final int DIAGRAMS = 8;

    private static final Set<EventType> ABOUT_ANY_NODE =
            EnumSet.of(EventType.SDOWN, EventType.SDOWN_OVER, EventType.REBOOT);

    /** The lines at which a phase begins or ends. */
    private static final Set<EventType> MILESTONES = EnumSet.of(
            EventType.SDOWN,
            EventType.SDOWN_OVER,
            EventType.REBOOT,
            EventType.ODOWN,
            EventType.USER_FAILOVER,
            EventType.TRY_FAILOVER,
            EventType.ELECTED_LEADER,
            EventType.PROMOTED_SLAVE,
            EventType.SWITCH_MASTER);

    /** The account of an incident in a longer history, or of a whole run. Its lines leave out {@code folder}. */
    public static Account of(
            Page page, Incident incident, RunCharts charts, String folder, String prefix, int sharedBy) {
        charts.leftOut().forEach(page::leaveOut);
        TimeLabels dial = TimeLabels.of(incident.evidence());
        boolean timed = isTimed(incident.evidence());
        LogListing lines = new LogListing(
                prefix, folder, at -> timed ? Cell.of(dial.name(at), (double) dial.ms(at)) : Cell.of("–"));
        return new Account(page, incident, charts, lines, prefix, sharedBy);
    }

    private TimeLabels dial() {
        return TimeLabels.of(evidence());
    }

    public Diagnosis diagnosis() {
        return incident.diagnosis();
    }

    private Evidence evidence() {
        return incident.evidence();
    }

    /** Pasted lines may have lost their times. What needs those is then not shown. */
    public boolean timed() {
        return isTimed(evidence());
    }

    private static boolean isTimed(Evidence evidence) {
        return evidence.events().isEmpty() || evidence.events().get(0).clock() != Time.LONG_AGO;
    }

    public boolean isCluster() {
        return Picture.of(evidence()).isOfCluster();
    }

    /** What became of a cache and its database; nothing if the run has none. */
    public List<String> cacheStory() {
        return CacheStory.of(evidence());
    }

    /** Whether the run is only about its cache, as no master was in trouble. */
    public boolean isOnlyOfCache() {
        return incident.metrics().get(Metric.HIT_RATE) != null
                && diagnosis().phases().isEmpty()
                && diagnosis().causes().stream().allMatch(Cause.DATABASE_OVERLOAD::equals);
    }

    public List<Tile> tiles() {
        return new Tiles(incident, timed()).all(isOnlyOfCache());
    }

    /** The date and time at which an incident in logs began; empty for a run, and for lines without times. */
    public String start() {
        return timed() && dial().hasClock() ? Logs.stamp(evidence().origin()) : "";
    }

    /** The lines behind the headline and the tiles: where the trouble began, and what came of it. */
    public List<Link> headlineLines() {
        List<Event> turns = milestones().toList();
        Stream<Event> outcome = turns.stream()
                .filter(line -> line.type() == EventType.PROMOTED_SLAVE || line.type() == EventType.SWITCH_MASTER)
                .limit(2);
        return lines.cite(Stream.of(
                        turns.stream().limit(1), outcome, turns.stream().skip(Math.max(0, turns.size() - 1)))
                .flatMap(part -> part)
                .toList());
    }

    private Stream<Event> milestones() {
        return evidence().events().stream()
                .filter(line -> MILESTONES.contains(line.type()) || line.type().isAbort())
                .filter(line -> !ABOUT_ANY_NODE.contains(line.type()) || line.isOfMaster(line.type()));
    }

    public TextTable phases() {
        TextTable table = TextTable.of("From", "Length", "Phase", "Decided by");
        for (Phase phase : first(diagnosis().phases(), "phases")) {
            List<Event> ends = milestones()
                    .filter(line -> dial().ms(line.at()) == phase.fromMs() || dial().ms(line.at()) == phase.toMs())
                    .toList();
            table.add(
                    moment(phase.fromMs()),
                    Cell.of(Words.millis(phase.ms()), (double) phase.ms()),
                    PhaseWords.title(phase.kind()),
                    Cell.of(phase.setting()).citing(lines.cite(ends)));
        }
        return table;
    }

    public TextTable story() {
        TextTable table = TextTable.of("Time", "What happened");
        diagnosis()
                .story()
                .forEach(line ->
                        table.add(moment(line.ms()), Cell.of(line.text()).citing(lines.cite(line.events()))));
        return table;
    }

    public TextTable votes() {
        TextTable table = TextTable.of("Epoch", "Time", "Who voted for whom", "Outcome");
        for (ElectionSummary election : first(diagnosis().elections(), "elections")) {
            Map<String, List<String>> voters = new LinkedHashMap<>();
            election.candidates().forEach(candidate -> voters.put(candidate, new ArrayList<>()));
            election.votes()
                    .forEach((voter, candidate) -> voters.computeIfAbsent(candidate, key -> new ArrayList<>())
                            .add(voter));
            String ballots = voters.entrySet().stream()
                    .map(entry -> entry.getKey() + " got "
                            + Words.count(entry.getValue().size(), "vote") + ": "
                            + Numbers.shortened(
                                    entry.getValue().stream()
                                            .sorted(Words.BY_NAME)
                                            .collect(Collectors.joining(", ")),
                                    LONGEST_LINE))
                    .collect(Collectors.joining("\n"));
            table.add(
                    Cell.of(Long.toString(election.epoch()), (double) election.epoch()),
                    moment(election.ms()),
                    Cell.of(ballots).citing(lines.cite(charts.linesOf(election))),
                    outcome(election));
        }
        return table;
    }

    private String outcome(ElectionSummary election) {
        if (election.winner() == null)
            return "✗ nobody elected"
                    + (charts.wasOvertaken(election) ? ": a later epoch began, and these votes no longer counted" : "");
        return "✓ " + election.winner() + " elected"
                + (election.countedIn() == election.epoch()
                        ? ""
                        : ", after asking again in epoch " + election.countedIn());
    }

    /** Empty unless there are several. */
    public TextTable clients() {
        TextTable table = TextTable.of("Client", "Longest wait", "Acknowledged", "Lost", "Applied twice", "Its writes");
        List<Impact.Client> clients = diagnosis().impact().clients();
        if (clients.size() < 2) return table;
        for (Impact.Client client : first(clients, "clients")) {
            table.add(
                    client.title(),
                    Cell.of(Words.millis(client.outageMs()), (double) client.outageMs()),
                    count(client.writes().acked()),
                    count(client.writes().lost()),
                    client.policy() == null
                            ? "not known"
                            : count(client.writes().duplicated()),
                    Headline.account(client));
        }
        return table;
    }

    private static Cell count(long writes) {
        return Cell.of(Words.grouped(writes), (double) writes);
    }

    public List<ElectionSummary> drawnElections() {
        List<ElectionSummary> all = timed() ? diagnosis().elections() : List.of();
        return page.first(Math.max(2, DIAGRAMS / sharedBy), all, "election diagrams");
    }

    /** The replicas as the last leader saw them. */
    public TextTable contenders() {
        TextTable table = TextTable.of("Replica", "Priority", "Offset", "Run id", "Verdict");
        List<Fact.Selection> selections = evidence().facts(Fact.Selection.class).stream()
                .filter(selection -> selection.master().equals(incident.master()))
                .toList();
        if (selections.isEmpty()) return table;
        for (Fact.Contender replica :
                first(selections.get(selections.size() - 1).replicas(), "replicas")) {
            Fact.Unfit unfit = replica.unfit();
            table.add(
                    evidence().history().names().of(replica.address()),
                    Cell.of(Integer.toString(replica.priority()), replica.priority()),
                    Cell.of(Numbers.plain((double) replica.offset()), (double) replica.offset()),
                    replica.runId() == null
                            ? "not known"
                            : replica.runId().toString().substring(0, 8),
                    unfit != null
                            ? "✗ unfit: "
                                    + unfit.name().toLowerCase(Locale.ROOT).replace('_', ' ')
                            : table.rows().isEmpty() ? "✓ chosen" : "fit, but ranked lower");
        }
        return table;
    }

    public TextTable settings() {
        TextTable table = TextTable.of("Setting", "Sentinel", "Value");
        first(incident.settings(), "settings")
                .forEach(setting -> table.add(
                        setting.name(),
                        setting.sentinel(),
                        Cell.of(setting.amount()).citing(lines.cite(setting.events()))));
        return table;
    }

    public TextTable metrics() {
        TextTable table = TextTable.of("Metric", "Name in result.json", "Value");
        for (Metric metric : Metric.of(evidence().scenario())) {
            if (metric.kind() == Metric.Kind.TIME && !timed()) continue;
            Object value = incident.metrics().get(metric);
            table.add(MetricLabels.of(metric), metric.key(), value != null ? value : "–");
        }
        return table;
    }

    public TextTable masters() {
        TextTable table = TextTable.of("Master", "Failover", "Causes", "What happened");
        Map<String, Metrics> metrics = incident.metrics().masters();
        for (Diagnosis each : first(List.copyOf(diagnosis().masters().values()), "masters")) {
            Metrics own = metrics.getOrDefault(each.master(), incident.metrics());
            table.add(
                    each.master(),
                    Cell.of(new Tiles(incident, timed()).failover(own, each), Sample.valueOf(own, Metric.FAILOVER_MS)),
                    String.join(", ", each.codes()),
                    each.headline());
        }
        return table;
    }

    /**
     * The listing, which comes after every claim that links to it. If the lines are too many, those about other
     * masters go first, then those from before the trouble.
     */
    public TextTable logs() {
        int limit = LOG_LINES / sharedBy;
        List<Event> shown = evidence().events();
        if (shown.size() > limit) {
            shown = shown.stream()
                    .filter(event -> event.master() == null || event.master().equals(incident.master()))
                    .filter(event -> event.at() >= evidence().origin())
                    .limit(limit)
                    .toList();
            page.leaveOut((evidence().events().size() - shown.size()) + " of "
                    + evidence().events().size() + " log lines.");
        }
        return lines.list(shown);
    }

    /** The lines that a claim rests on. */
    public TextTable cited(List<Event> events) {
        return lines.quote(page.first(Math.max(4, 40 / sharedBy), events, "lines that one claim rests on").stream()
                .map(LogListing.Line::of)
                .toList());
    }

    /** The sentinels that logged something, or else the servers that did. */
    public List<String> loggers(boolean sentinels) {
        return evidence().events().stream()
                .filter(event -> (event.role() == 'X') == sentinels)
                .map(Event::node)
                .distinct()
                .sorted(Words.BY_NAME)
                .toList();
    }

    private <T> List<T> first(List<T> items, String what) {
        return page.first(ROWS / sharedBy, items, what);
    }

    private Cell moment(long ms) {
        if (!timed()) return Cell.of("–");
        return new Cell(dial().name(dial().at(ms)), dial().hasClock() ? Numbers.moment(ms) : "", (double) ms);
    }
}
