package org.sentinelsim.problems;

import static java.util.Objects.requireNonNull;
import static org.sentinelsim.kernel.Lists.groupBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Event;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.logs.LoggedNode;
import org.sentinelsim.logs.PodLine;
import org.sentinelsim.logs.SymptomLine;

/** Collects what the rules find. What several logs show alike becomes one problem. */
final class ProblemCollector {
    private static final int LINES_PER_LOG = 4;

    private final List<Draft> drafts = new ArrayList<>();

    private final List<LoggedNode> nodes;

    ProblemCollector(List<LoggedNode> nodes) {
        this.nodes = nodes;
    }

    /** A problem as one log shows it. */
    static final class Draft {
        private final ProblemKind kind;
        private final LoggedNode node;
        private final Set<String> check = new LinkedHashSet<>();
        private final Set<Event.Source> lines = new LinkedHashSet<>();
        private List<Address> addresses = List.of();
        private @Nullable String master;
        private String text = "";
        private long count;
        private long duration;

        private Draft(ProblemKind kind, LoggedNode node) {
            this.kind = kind;
            this.node = node;
        }

        /** The same for the drafts of one problem. */
        private List<?> key() {
            return Arrays.asList(kind, kind.listsAddresses() ? null : addresses, master, text);
        }

        Draft at(@Nullable Address address) {
            addresses = address == null ? List.of() : List.of(address);
            return this;
        }

        Draft text(String value) {
            text = value;
            return this;
        }

        Draft count(long value) {
            count = value;
            return this;
        }

        Draft duration(long value) {
            duration = Math.max(0, value);
            return this;
        }

        /** Puts directives before those of the kind. */
        Draft suspect(List<String> directives) {
            check.addAll(directives);
            return this;
        }

        Draft cite(@Nullable Event... events) {
            for (Event event : events) {
                if (event != null) lines.add(requireNonNull(event.source()));
            }
            return this;
        }

        Draft cite(Collection<Event> events) {
            events.stream().limit(LINES_PER_LOG).forEach(this::cite);
            return this;
        }

        /** Cites lines, and counts them too. */
        Draft counting(List<Event> events) {
            return count(events.size()).cite(events);
        }

        Draft quote(List<SymptomLine> symptomLines) {
            symptomLines.stream().limit(LINES_PER_LOG).forEach(symptomLine -> lines.add(symptomLine.source()));
            return this;
        }
    }

    Draft add(ProblemKind kind, LoggedNode node) {
        Draft draft = new Draft(kind, node);
        drafts.add(draft);
        return draft;
    }

    /** A problem of the pod that some lines are of. */
    Draft add(ProblemKind kind, List<PodLine> lines) {
        String pod = lines.get(0).pod();
        Draft draft = add(kind, new LoggedNode(pod.isEmpty() ? "the pod" : pod, false, null, List.of(), List.of()));
        lines.stream().limit(LINES_PER_LOG).forEach(line -> draft.lines.add(line.source()));
        return draft;
    }

    Draft add(ProblemKind kind, MonitorLog watch) {
        Draft draft = add(kind, watch.node);
        draft.master = watch.master;
        return draft;
    }

    boolean has(ProblemKind... kinds) {
        List<ProblemKind> wanted = List.of(kinds);
        return drafts.stream().anyMatch(draft -> wanted.contains(draft.kind));
    }

    /** In the order of their kinds. */
    List<Problem> problems() {
        List<Draft> causes =
                drafts.stream().filter(draft -> draft.kind.isStated()).toList();
        List<Draft> told = new ArrayList<>(drafts);
        told.removeIf(draft -> draft.kind.isSilence() && causes.stream().anyMatch(cause -> accountsFor(cause, draft)));
        return groupBy(told, Draft::key).values().stream()
                .map(this::merge)
                .sorted(Comparator.comparing(Problem::kind))
                .toList();
    }

    /** No guess at why an address is silent is needed where a log says why. */
    private static boolean accountsFor(Draft cause, Draft silence) {
        if (silence.addresses.isEmpty()) return false;
        Address silent = silence.addresses.get(0);
        if (!cause.kind.code.equals(ProblemKind.CONFIG_REJECTED.code)) return cause.addresses.contains(silent);
        return silent.host().equals(cause.node.host())
                && cause.node.sentinel() == (silence.kind.harm == ProblemKind.Harm.PEERS);
    }

    /** A file's name makes a poor name for the only sentinel or server. */
    private String nameOf(LoggedNode node) {
        List<LoggedNode> alike = nodes.stream()
                .filter(other -> other.sentinel() == node.sentinel())
                .toList();
        boolean only = alike.size() == 1
                && nodes.stream().anyMatch(other -> other.name().equals(node.name()));
        return !only ? node.name() : node.sentinel() ? "the sentinel" : "the server";
    }

    /** Counts of lines add up; counts of what all the logs see alike do not. */
    private Problem merge(List<Draft> alike) {
        Draft first = alike.get(0);
        Set<String> check = new LinkedHashSet<>(first.check);
        check.addAll(first.kind.check());
        return new Problem(
                first.kind,
                alike.stream().map(draft -> nameOf(draft.node)).distinct().toList(),
                alike.stream()
                        .flatMap(draft -> draft.addresses.stream())
                        .distinct()
                        .toList(),
                first.master,
                first.text,
                first.kind == ProblemKind.QUORUM_TOO_HIGH || first.kind == ProblemKind.FAILOVERS_REPEAT
                        ? first.count
                        : alike.stream().mapToLong(draft -> draft.count).sum(),
                alike.stream().mapToLong(draft -> draft.duration).max().orElse(0),
                check.stream().limit(Problems.CHECKED).toList(),
                alike.stream().flatMap(draft -> draft.lines.stream()).distinct().toList());
    }
}
