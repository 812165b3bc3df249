package org.sentinelsim.sentinel;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Id;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.wire.Hello;

/** Tells a hello that would change nothing, as nearly all do, without a search among a master's peers. */
final class OldNews {
    private static final int RECENT = 32;
    private static final Address NONE = new Address("0.0.0.0", -1);

    private final Sentinel sentinel;
    /** The address at which every master knows a peer; {@link #NONE} if there is no such address. */
    private final Map<Id, Address> knownAt = new HashMap<>();

    /** The last old hello of each sender, or of another that shares its place. Most come again as the same object. */
    private final @Nullable Hello[] recent = new Hello[RECENT];

    OldNews(Sentinel sentinel) {
        this.sentinel = sentinel;
    }

    /** Whether the hello needs no more work. A sender's host name is still looked up, as that may take time or fail. */
    boolean dismisses(Hello hello) {
        if (!includes(hello)) return false;
        if (hello.sentinel().named() && sentinel.masters.named(hello.master()) != null)
            sentinel.lookUp(hello.sentinel());
        return true;
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean includes(Hello hello) {
        int place = hello.sentinel().hashCode() & (RECENT - 1);
        if (recent[place] == hello) return true;
        if (!changesNothing(hello)) return false;
        recent[place] = hello;
        return true;
    }

    private boolean changesNothing(Hello hello) {
        if (!sentinel.takesShortcuts() || hello.currentEpoch() > sentinel.currentEpoch) return false;
        Master master = hello.configEpoch() == 0 ? null : sentinel.masters.named(hello.master());
        if (master != null && hello.configEpoch() > master.configEpoch) return false;
        Address known = knownAt.get(hello.id());
        if (known == null) {
            known = commonAddress(hello);
            knownAt.put(hello.id(), known);
        }
        return known.equals(hello.sentinel());
    }

    private Address commonAddress(Hello hello) {
        for (Master master : sentinel.masters.all()) {
            Peer peer = master.peer(hello.id());
            if (peer == null || !peer.endpoint.told().equals(hello.sentinel())) return NONE;
        }
        return hello.sentinel();
    }

    /** A peer moves only together with such a change. */
    void onMastersOrPeersChanged() {
        if (knownAt.isEmpty()) return;
        knownAt.clear();
        Arrays.fill(recent, null);
    }
}
