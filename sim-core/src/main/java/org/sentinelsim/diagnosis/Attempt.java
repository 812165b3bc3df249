package org.sentinelsim.diagnosis;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;

/** One sentinel's attempt at a failover. */
final class Attempt {
    final Outage outage;
    final Watch watch;

    /** Its {@code +try-failover}, or the first line that a cut log has of it. */
    final Event start;

    final long epoch;
    final @Nullable Event order;

    /** The votes of its epoch that the candidate knows of, its own too, by the voter's id. */
    final Map<String, Event> votes = new LinkedHashMap<>();

    /** Whether the sentinel was also standing for another master. A vote does not say which one it is for. */
    boolean crowded;

    /** The candidate's id, as its own vote shows it. */
    String id = "";

    /** The first {@code +new-epoch} while it waited for votes. */
    @Nullable
    Event raise;

    @Nullable
    Event elected;

    @Nullable
    Event selected;

    @Nullable
    Event promoted;

    /** An abort, the end of the failover, or the switch or restart that cancelled it. */
    @Nullable
    Event end;

    Event last;
    private @Nullable Electorate counted;

    Attempt(Outage outage, Watch watch, Event start, long epoch, @Nullable Event order) {
        this.outage = outage;
        this.watch = watch;
        this.start = start;
        this.epoch = epoch;
        this.order = order;
        this.last = start;
    }

    String node() {
        return start.node();
    }

    boolean isStanding() {
        return elected == null && end == null;
    }

    boolean endedBy(EventType type) {
        return end != null && end.type() == type;
    }

    /** Keeps the electorate as it is now. */
    void count() {
        counted = electorate();
    }

    void finish(Event event) {
        count();
        end = event;
    }

    /** As it was when the attempt ended, or else at the end of the evidence. */
    Electorate electorate() {
        return counted != null ? counted : watch.electorate(votes.keySet());
    }

    /** The number of votes for each candidate's id. */
    Map<String, Integer> tally() {
        Map<String, Integer> tally = new LinkedHashMap<>();
        votes.values().forEach(vote -> tally.merge(vote.value(Field.CANDIDATE).toString(), 1, Integer::sum));
        return tally;
    }

    /** How it went, without names and times. */
    List<Object> course() {
        Electorate electorate = electorate();
        return List.of(
                end == null ? "" : end.type(),
                elected != null,
                raise != null,
                votes.size(),
                tally().size(),
                electorate.up(),
                electorate.known());
    }
}
