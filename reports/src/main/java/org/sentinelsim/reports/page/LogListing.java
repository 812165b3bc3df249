package org.sentinelsim.reports.page;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Event;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.reports.chart.Numbers;
import org.sentinelsim.reports.page.TextTable.Cell;
import org.sentinelsim.reports.page.TextTable.Link;
import org.sentinelsim.reports.page.TextTable.Row;

/** A listing of log lines, which the claims above it link to. A line that is cited is always listed. */
public final class LogListing {
    private static final int LONGEST_LINE = 240;
    private static final int LONGEST_FILE = 60;
    private static final int LINKS = 8;

    /** A replica without a master logs the same few lines every second. */
    private static final long REPEAT = 5 * Time.SECOND;

    /** One line, whether or not the simulator has an event for it. */
    public record Line(long at, String node, String text, Event.@Nullable Source source) {
        public static Line of(Event event) {
            return new Line(event.at(), event.node(), event.text(), event.source());
        }
    }

    private final String prefix;
    private final String folder;
    private final LongFunction<Cell> time;
    private final Map<Line, String> cited = new LinkedHashMap<>();

    /**
     * Starts an empty listing.
     *
     * @param prefix starts its anchors
     * @param folder the start that the names of all files share, which is left out
     */
    public LogListing(String prefix, String folder, LongFunction<Cell> time) {
        this.prefix = prefix;
        this.folder = folder;
        this.time = time;
    }

    /** Links to those lines that were read from a file, which is named once: of many, the first ones and the last. */
    public List<Link> cite(List<Event> events) {
        List<Line> read = events.stream()
                .filter(event -> event.source() != null)
                .map(Line::of)
                .distinct()
                .toList();
        Map<String, List<Link>> byFile = new LinkedHashMap<>();
        for (int i = 0; i < Math.min(LINKS, read.size()); i++) {
            Line line = read.get(i == LINKS - 1 ? read.size() - 1 : i);
            Event.Source source = requireNonNull(line.source());
            List<Link> links = byFile.computeIfAbsent(source.file(), file -> new ArrayList<>());
            String anchor = cited.computeIfAbsent(line, first -> prefix + "line-" + (cited.size() + 1));
            links.add(new Link(links.isEmpty() ? where(line) : ":" + source.line(), where(line), anchor));
        }
        return byFile.values().stream().flatMap(List::stream).toList();
    }

    /** Just these lines, to stand beside a claim. */
    public TextTable quote(Collection<Line> lines) {
        TextTable table = TextTable.of("Time", "Node", "Line");
        lines.forEach(line -> table.rows().add(row(line, "", false)));
        return table;
    }

    /** These lines and all that were cited so far, in order of time. Repeats are marked, for the page to fold away. */
    public TextTable list(List<Event> events) {
        Set<Line> missing = new LinkedHashSet<>(cited.keySet());
        List<Line> all = events.stream().map(Line::of).collect(Collectors.toCollection(ArrayList::new));
        all.forEach(missing::remove);
        all.addAll(missing);
        all.sort(Comparator.comparingLong(Line::at));
        TextTable table = TextTable.of("Time", "Node", "Line");
        Map<List<String>, Long> seen = new HashMap<>();
        for (Line line : all) {
            Long before = seen.put(List.of(line.node(), line.text()), line.at());
            String anchor = cited.getOrDefault(line, "");
            table.rows().add(row(line, anchor, anchor.isEmpty() && before != null && line.at() - before < REPEAT));
        }
        return table;
    }

    private Row row(Line line, String anchor, boolean repeat) {
        Cell text = new Cell(Numbers.shortened(line.text(), LONGEST_LINE), where(line), null);
        return new Row(List.of(time.apply(line.at()), Cell.of(line.node()), text), anchor, repeat);
    }

    private String where(Line line) {
        Event.Source source = line.source();
        if (source == null) return "";
        String file = source.file().startsWith(folder) ? source.file().substring(folder.length()) : source.file();
        return Numbers.shortened(file, LONGEST_FILE) + ":" + source.line();
    }
}
