package org.sentinelsim.evidence;

import static org.sentinelsim.kernel.Lists.instancesOf;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Event;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.Part;
import org.sentinelsim.scenario.Scenario;

/**
 * All that is known of a run, simulated or real, or of a user's logs. Metrics, diagnosis and reports read only this. */
public final class Evidence {
    private final List<Event> events;
    private final List<Fact> facts;
    private final @Nullable Scenario scenario;
    private final long origin;
    private final long end;
    private @Nullable NodeNames names;
    private @Nullable List<Attempt> attempts;
    private @Nullable History history;

    public Evidence(List<Event> events, List<Fact> facts, @Nullable Scenario scenario, long origin, long end) {
        this.events = events;
        this.facts = facts;
        this.scenario = scenario;
        this.origin = origin;
        this.end = end;
    }

    /** In order of time. */
    public List<Event> events() {
        return events;
    }

    public List<Fact> facts() {
        return facts;
    }

    /** The deployment and its settings, if known. */
    public @Nullable Scenario scenario() {
        return scenario;
    }

    /** The parts of the scenario, if it is known. */
    public <P extends Part> List<P> parts(Class<P> type) {
        return scenario == null ? List.of() : scenario.parts(type);
    }

    /** The moment that times are measured from. */
    public long origin() {
        return origin;
    }

    /** The moment that the record stops. */
    public long end() {
        return end;
    }

    /** Every attempt at a failover, in the order in which they began. {@link #history} adds their votes and outages. */
    public synchronized List<Attempt> attempts() {
        if (attempts == null) attempts = Attempts.in(this);
        return attempts;
    }

    synchronized NodeNames names() {
        if (names == null) names = new NodeNames(this);
        return names;
    }

    /** What the events and facts add up to. It is built when it is first asked for. */
    public synchronized History history() {
        if (history == null) history = new History(this);
        return history;
    }

    public <F extends Fact> List<F> facts(Class<F> kind) {
        return instancesOf(facts, kind);
    }

    /** Shows every event and fact in order of time. On a tie the event goes first: it may have led to the fact. */
    public void replay(Consumer<Event> onEvent, Consumer<Fact> onFact) {
        int shown = 0;
        for (Fact fact : facts) {
            long at = fact.at();
            while (shown < events.size() && events.get(shown).at() <= at) onEvent.accept(events.get(shown++));
            onFact.accept(fact);
        }
        while (shown < events.size()) onEvent.accept(events.get(shown++));
    }

    /** The names of the masters: the scenario's, then any other that an event names. */
    public List<String> masters() {
        return List.copyOf(history().masters().keySet());
    }

    /** The name of the node that was last at an address, or else the address. */
    public String nameOf(Address address) {
        return names().of(address);
    }
}
