package org.sentinelsim.diagnosis.incident;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.Field;
import org.sentinelsim.event.Subject;
import org.sentinelsim.evidence.Attempt;
import org.sentinelsim.evidence.Electorate;
import org.sentinelsim.evidence.NodeNames;
import org.sentinelsim.evidence.Outage;
import org.sentinelsim.kernel.Address;

/**
 * Who was there during an outage, as far as the events show. Each figure is a lower bound.
 *
 * @param sentinels the names of all that are known, dead ones too
 * @param unreachable those of them that the best connected one had marked down
 */
public record Participants(List<String> sentinels, List<String> unreachable, int replicas, int replicasDown) {

    static Participants of(Outage outage, List<Event> events, NodeNames names) {
        Stream<Electorate> electorates = outage.attempts().isEmpty()
                ? outage.sentinels().stream().map(outage::lastElectorate)
                : outage.attempts().stream().map(Attempt::electorate);
        Electorate best =
                electorates.max(Comparator.comparingInt(Electorate::up)).orElseThrow();
        List<String> unreachable = best.down().stream().map(names::ofSubject).toList();
        Set<String> sentinels = new TreeSet<>(outage.sentinels());
        sentinels.addAll(unreachable);
        for (Event vote : outage.votes()) sentinels.add(names.ofId(vote.value(Field.CANDIDATE)));
        for (int i = 1; sentinels.size() < best.known(); i++) sentinels.add("peer " + i);
        Set<Address> replicas = new HashSet<>(outage.replicas().keySet());
        int down = Collections.frequency(outage.replicas().values(), true);
        for (Event event : events) {
            if (event.isAbout(Subject.Kind.SLAVE)) replicas.add(event.about().address());
        }
        if (outage.successor() != null) replicas.add(outage.successor());
        replicas.remove(outage.address());
        return new Participants(List.copyOf(sentinels), unreachable, replicas.size(), down);
    }
}
