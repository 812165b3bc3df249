package org.sentinelsim.diagnosis.application;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.words.Stopwatch;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.event.Event;
import org.sentinelsim.evidence.History;
import org.sentinelsim.evidence.MasterHistory;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.OutsideCode;

/** One master or shard, as its clients see it. */
public interface Service {
    History history();

    MasterHistory master();

    Stopwatch clock();

    /** In order of time. */
    List<Event> promotions();

    /** Where a client that last wrote to one server should be writing at a moment. */
    String masterFor(String lastServer, long at);

    /** The nodes that would replace a server if they lost it. */
    List<String> judgesOf(String server);

    /** The longest that they may take to notice that it has failed. */
    long detection();

    /** What a client reported, in order of time. */
    default List<Fact.ClientState> statesOf(String client) {
        return master().facts(Fact.ClientState.class).stream()
                .filter(state -> state.client().equals(client))
                .toList();
    }

    default NodeSpec node(String name) {
        return requireNonNull(history().evidence().scenario()).requireNode(name);
    }

    /** Whether real code played a client, so that its settings say nothing. */
    default boolean isReal(NodeSpec client) {
        return OutsideCode.plays(history().evidence().scenario(), client.name());
    }

    /** Null if it is not known. */
    default @Nullable Long timeoutOf(NodeSpec client) {
        return isReal(client) ? null : ClientConf.timeoutOf(client.settings());
    }
}
