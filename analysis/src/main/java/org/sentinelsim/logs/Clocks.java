package org.sentinelsim.logs;

import static org.sentinelsim.kernel.Lists.findLast;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.Field;
import org.sentinelsim.kernel.Time;

/**
 * Finds clocks that disagree. A vote cannot come before its request or after its answer, and no sentinel switches
 * before the promotion; where the stamps say otherwise, the logs are shifted by as little as puts that right.
 */
final class Clocks {
    /** Stamps are cut to the millisecond. */
    private static final long TOLERANCE = 2 * Time.MS;

    private record Order(Event cause, Event effect) {}

    private final List<Order> orders = new ArrayList<>();
    private final Map<List<Object>, List<Event>> requests = new HashMap<>();
    private final Map<List<Object>, List<Event>> votes = new LinkedHashMap<>();
    private final Map<List<Object>, List<Event>> answers = new HashMap<>();
    private final Map<List<Object>, List<Event>> promotions = new HashMap<>();
    private final Map<List<Object>, List<Event>> switches = new LinkedHashMap<>();
    private final Map<String, Object> ids = new HashMap<>();

    private Clocks() {}

    /** What to add to the times of each node. Those that need nothing are left out. */
    static Map<String, Long> shifts(List<List<Event>> logs, List<String> notes) {
        Clocks clocks = new Clocks();
        logs.forEach(clocks::index);
        clocks.orderVotes();
        clocks.orderSwitches();
        List<String> sentinels = logs.stream()
                .map(log -> log.get(0))
                .filter(first -> first.role() == 'X')
                .map(Event::node)
                .toList();
        return clocks.solve(sentinels, notes);
    }

    private void index(List<Event> log) {
        boolean standing = false;
        for (Event event : log) {
            switch (event.type()) {
                case SENTINEL_ID -> ids.put(event.node(), event.value(Field.ID));
                case TRY_FAILOVER -> standing = true;
                case VOTE_FOR_LEADER -> {
                    if (standing) ids.put(event.node(), event.value(Field.CANDIDATE));
                    file(standing ? requests : votes, event, event.value(Field.CANDIDATE), event.value(Field.EPOCH));
                    standing = false;
                }
                case VOTED_FOR -> file(answers, event, event.value(Field.CANDIDATE), event.value(Field.EPOCH));
                case PROMOTED_SLAVE ->
                    file(
                            promotions,
                            event,
                            event.about().masterAddress(),
                            event.about().address());
                case SWITCH_MASTER -> file(switches, event, event.value(Field.FROM), event.value(Field.TO));
                default -> {}
            }
        }
    }

    private static void file(Map<List<Object>, List<Event>> index, Event event, Object first, Object second) {
        index.computeIfAbsent(List.of(first, second), key -> new ArrayList<>(1)).add(event);
    }

    private void orderVotes() {
        votes.forEach((key, cast) -> {
            List<Event> asked = requests.getOrDefault(key, List.of());
            if (asked.size() != 1 || !oneEach(cast)) return;
            List<Event> heard = answers.getOrDefault(key, List.of()).stream()
                    .filter(answer -> answer.node().equals(asked.get(0).node()))
                    .toList();
            for (Event vote : cast) {
                orders.add(new Order(asked.get(0), vote));
                Object voter = ids.get(vote.node());

                // If the voter's id is unknown but every vote was heard, the vote came no later than the last answer.
                Event answer = findLast(
                        heard,
                        line -> voter == null
                                ? heard.size() >= cast.size()
                                : line.value(Field.VOTER).equals(voter));
                if (answer != null) orders.add(new Order(vote, answer));
            }
        });
    }

    private void orderSwitches() {
        switches.forEach((key, switched) -> {
            List<Event> promoted = promotions.getOrDefault(key, List.of());
            if (promoted.size() != 1 || !oneEach(switched)) return;
            switched.forEach(event -> orders.add(new Order(promoted.get(0), event)));
        });
    }

    /** If a line comes twice in one log, there is no telling which of the two belongs to another log's line. */
    private static boolean oneEach(List<Event> events) {
        return events.stream().map(Event::node).distinct().count() == events.size();
    }

    private Map<String, Long> solve(List<String> sentinels, List<String> notes) {
        Map<String, Long> shifts = new HashMap<>();
        Order witness = relax(shifts);
        if (witness == null) return Map.of();
        String evidence = witness.effect().source() + " is stamped before its cause at "
                + witness.cause().source();
        int passes = 0;
        while (relax(shifts) != null) {
            if (++passes > Math.min(sentinels.size(), 50)) {
                notes.add("The clocks disagree, and not by a fixed amount: " + evidence
                        + ". Times between different logs are unreliable.");
                return Map.of();
            }
        }
        // The clock in the middle is taken to be right.
        long middle = sentinels.stream()
                .map(node -> shifts.getOrDefault(node, 0L))
                .sorted()
                .toList()
                .get(sentinels.size() / 2);
        Map<String, Long> centred = new HashMap<>();
        List<String> moves = new ArrayList<>();
        for (String node : sentinels) {
            long shift = shifts.getOrDefault(node, 0L) - middle;
            centred.put(node, shift);
            String amount = Words.duration(Math.abs(shift));
            if (shift != 0) moves.add(node + " " + amount + (shift > 0 ? " later" : " earlier"));
        }
        notes.add("The clocks disagree: " + evidence + ". To fit, the logs were moved: " + Words.list(moves)
                + ". Times between different logs are approximate.");
        return centred;
    }

    /** One pass that delays every effect which comes too early; returns the first such, or null. */
    private @Nullable Order relax(Map<String, Long> shifts) {
        Order first = null;
        for (Order order : orders) {
            long needed = order.cause().at()
                    + shifts.getOrDefault(order.cause().node(), 0L)
                    - order.effect().at();
            if (needed <= shifts.getOrDefault(order.effect().node(), 0L) + TOLERANCE) continue;
            shifts.put(order.effect().node(), needed);
            if (first == null) first = order;
        }
        return first;
    }
}
