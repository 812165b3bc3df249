package org.sentinelsim.logs;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.Field;
import org.sentinelsim.event.Subject;
import org.sentinelsim.kernel.Address;

/** Tells which master a server's log belongs to. The log never names it, but it names addresses that sentinels do. */
final class Servers {
    private final Map<Address, String> masterAt = new HashMap<>();
    private final Set<String> masters = new HashSet<>();

    Servers(List<List<Event>> logs) {
        for (List<Event> log : logs) {
            for (Event event : log) {
                Subject subject = event.subject();
                if (subject == null || subject.kind() == Subject.Kind.SENTINEL) continue;
                masters.add(subject.master());
                masterAt.put(subject.address(), subject.master());
                masterAt.put(subject.masterAddress(), subject.master());
            }
        }
    }

    @Nullable
    String masterOf(List<Event> log) {
        if (masters.size() == 1) return masters.iterator().next();
        for (Event event : log) {
            String master = event.type().fields().contains(Field.ADDRESS) ? masterAt.get(event.address(Field.ADDRESS)) : null;
            if (master != null) return master;
        }
        return null;
    }
}
