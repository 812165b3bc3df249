package org.sentinelsim.data;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.fact.Fact;

/** One client's part of a ledger. All its requests hold the same number of writes. */
public final class ClientLedger {
    /** Requests whose last writes are evenly spaced in their term, as they are while the clients take turns. */
    private static final class Series {
        long last;
        long step;
        long length = 1;

        Series(long last) {
            this.last = last;
        }

        boolean extendTo(long next) {
            if (next <= last || (length > 1 && next - last != step)) return false;
            step = next - last;
            last = next;
            length++;
            return true;
        }

        long countAbove(long number) {
            if (last <= number) return 0;
            return length == 1 ? 1 : Math.min(length, (last - number - 1) / step + 1);
        }
    }

    final List<Copies> repeated = new ArrayList<>();

    final String client;
    private final long writesPerRequest;
    private final Map<Term, List<Series>> acked = new LinkedHashMap<>();
    private @Nullable Series growing;
    private @Nullable Term growingIn;

    ClientLedger(String client, long writesPerRequest) {
        this.client = client;
        this.writesPerRequest = writesPerRequest;
    }

    /** For a new request that may be sent twice. */
    public Copies newCopies() {
        return new Copies(this);
    }

    void acknowledge(Term term, long lastWrite) {
        if (growing != null && term.equals(growingIn) && growing.extendTo(lastWrite)) return;
        growing = new Series(lastWrite);
        growingIn = term;
        acked.computeIfAbsent(term, unseen -> new ArrayList<>()).add(growing);
    }

    Fact.Share close(Dataset kept, Lineage lineage) {
        long requests = 0;
        long lost = 0;
        for (Map.Entry<Term, List<Series>> ofTerm : acked.entrySet()) {
            for (Series series : ofTerm.getValue()) {
                requests += series.length;
                lost += series.countAbove(lineage.lastWriteOf(ofTerm.getKey()));
            }
        }
        long twice = repeated.stream().filter(copies -> copies.isTwiceIn(kept)).count();
        return new Fact.Share(client, requests * writesPerRequest, lost * writesPerRequest, twice * writesPerRequest);
    }
}
