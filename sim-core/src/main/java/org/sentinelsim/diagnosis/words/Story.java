package org.sentinelsim.diagnosis.words;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.sentinelsim.diagnosis.Moment;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.event.Event;
import org.sentinelsim.kernel.Time;

/** Gathers the lines of a story. What several nodes did at about the same time is one line. */
public final class Story {
    private static final int LINES = 24;
    private static final long TOGETHER = 2500 * Time.MS;

    /** A line whose nodes are further apart than this gives the time of the last one too. */
    static final long AT_ONCE = 500 * Time.MS;

    /** A line while it gathers the nodes that did the same. Its verb has two forms: "is|are". */
    private record Draft(long at, String verb, String rest, Map<String, Long> nodes, List<Event> events) {}

    private final Stopwatch clock;
    private final List<Moment> moments;
    private final List<Draft> drafts = new ArrayList<>();
    private final Map<String, Draft> open = new HashMap<>();

    Story(Stopwatch clock, List<Moment> steps) {
        this.clock = clock;
        this.moments = new ArrayList<>(steps);
    }

    void add(long at, String text, List<Event> events) {
        moments.add(new Moment(clock.ms(at), text, events));
    }

    void say(Event event, String verb, String rest) {
        draft(event.at(), event.node(), verb, rest).events().add(event);
    }

    void say(long at, String node, String verb, String rest) {
        draft(at, node, verb, rest);
    }

    /** The next node to do this gets a line of its own. */
    void close(String verb, String rest) {
        open.remove(verb + rest);
    }

    private Draft draft(long at, String node, String verb, String rest) {
        Draft draft = open.get(verb + rest);
        if (draft == null || at - draft.at() > TOGETHER || draft.nodes().containsKey(node)) {
            draft = new Draft(at, verb, rest, new HashMap<>(), new ArrayList<>());
            open.put(verb + rest, draft);
            drafts.add(draft);
        }
        draft.nodes().put(node, at);
        return draft;
    }

    /** In order of time, with the middle left out if it is too long. */
    List<Moment> finish() {
        for (Draft draft : drafts) {
            int bar = draft.verb().indexOf('|');
            String verb = draft.nodes().size() > 1
                    ? draft.verb().substring(bar + 1)
                    : draft.verb().substring(0, bar);
            long last = Collections.max(draft.nodes().values());
            String spread = last - draft.at() > AT_ONCE && clock.ms(last) >= 0
                    ? ", the last" + clock.when(last).at()
                    : "";
            add(draft.at(), Words.names(draft.nodes().keySet()) + " " + verb + draft.rest() + spread, draft.events());
        }
        moments.sort(Comparator.comparingLong(Moment::ms));
        return fit(moments, LINES).stream().map(Story::fromOrigin).toList();
    }

    private static Moment fromOrigin(Moment moment) {
        if (moment.ms() >= 0) return moment;
        return new Moment(
                0,
                moment.text().startsWith("...")
                        ? moment.text()
                        : Words.millis(-moment.ms()) + " earlier: " + moment.text(),
                moment.events());
    }

    /** The story in at most so many lines. Those from before {@code fromMs}, where the outage begins, go first. */
    public static List<Moment> fit(List<Moment> story, int lines, long fromMs) {
        List<Moment> before =
                story.stream().filter(moment -> moment.ms() < fromMs).toList();
        List<Moment> rest = story.subList(before.size(), story.size());
        List<Moment> kept = new ArrayList<>(fit(before, Math.max(3, lines - rest.size())));
        kept.addAll(fit(rest, lines - kept.size()));
        return kept;
    }

    /** The start and the end of a story, in at most so many lines. */
    private static List<Moment> fit(List<Moment> story, int lines) {
        if (story.size() <= lines) return story;
        int head = lines * 3 / 5;
        int tail = story.size() - (lines - head - 1);
        List<Moment> kept = new ArrayList<>(story.subList(0, head));
        kept.add(new Moment(
                story.get(head).ms(),
                "... more happens, up to "
                        + Words.millis(Math.max(0, story.get(tail - 1).ms())) + " ...",
                List.of(),
                List.copyOf(story.subList(head, tail))));
        kept.addAll(story.subList(tail, story.size()));
        return kept;
    }
}
