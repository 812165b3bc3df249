package org.sentinelsim.problems;

import java.util.List;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.logs.LoggedNode;

/** What a server's log shows of its place in the deployment, and what a restart did to its data. */
record ServerRules(LogSummaries summaries, ProblemCollector findings) {
    /** More orders than a run of failovers gives in {@link #TUG}. */
    private static final int ORDERS = 5;

    private static final long TUG = 2 * Time.MINUTE;

    void apply() {
        for (LoggedNode server : summaries.servers) {
            alone(server);
            tugOfWar(server);
            restarts(server);
        }
        summaries.watches.forEach(this::reboots);
        if (summaries.watches.isEmpty()) summaries.allAttempts.forEach(this::newHistory);
    }

    private void alone(LoggedNode server) {
        List<Event> ready = server.all(EventType.READY);
        if (ready.isEmpty()
                || summaries.servers.size() < 2
                || summaries.since(ready.get(0).at()) < MonitorLog.DISCOVERY) return;
        boolean linked = server.events().stream()
                .anyMatch(event -> event.role() == 'S'
                        || event.type() == EventType.CONNECTING
                        || event.type() == EventType.ASKS_FOR_SYNC);
        Address address = summaries.addressOf(server);
        // Without its address it may be the master itself, unless another log is plainly the master's.
        boolean mayBeMaster = address == null
                ? summaries.logs.evidence().masters().size() > 1
                        || summaries.servers.stream().noneMatch(ServerRules::servedFromItsStart)
                : summaries.monitored.contains(address)
                        || !summaries.syncAttemptsOf(address).isEmpty()
                        || isNamedOrMoved(address);
        if (!linked && !mayBeMaster)
            findings.add(ProblemKind.NEVER_REPLICA, server).cite(ready.get(0));
    }

    private static boolean servedFromItsStart(LoggedNode server) {
        return server.all(EventType.ASKS_FOR_SYNC, EventType.CONNECTING, EventType.MASTER_MODE).stream()
                .limit(1)
                .anyMatch(first -> first.type() == EventType.ASKS_FOR_SYNC && first.role() != 'S');
    }

    /** Whether the master is known by a name, a loopback address or a wrong port, while no replica shows that it is another server. */
    private boolean isNamedOrMoved(Address address) {
        return summaries.allAttempts.stream().noneMatch(attempts -> attempts.synced)
                && (!summaries.allAttempts.isEmpty()
                        || summaries.monitored.stream()
                                .allMatch(master -> master.named()
                                        || LogSummaries.isLoopback(master.host())
                                        || master.host().equals(address.host())));
    }

    private void tugOfWar(LoggedNode server) {
        List<Event> orders = server.all(EventType.REPLICAOF_ENABLED);
        for (int i = ORDERS - 1; i < orders.size(); i++) {
            long time = orders.get(i).at() - orders.get(i - ORDERS + 1).at();
            if (time > TUG) continue;
            findings.add(ProblemKind.TUG_OF_WAR, server)
                    .text(server.name())
                    .count(ORDERS)
                    .duration(time)
                    .cite(orders.subList(i - ORDERS + 1, i + 1));
            return;
        }
    }

    /** A master that has lost its history turns down its replicas' partial syncs. */
    private void restarts(LoggedNode server) {
        Event boot = null;
        Event loaded = null;
        Event shutdown = null;
        Event previous = null;
        boolean ranBefore = false;
        for (Event event : server.events()) {
            switch (event.type()) {
                case SHUTDOWN -> previous = event;
                case SERVER_INITIALIZED -> {
                    boot = ranBefore || isSeenAsReboot(event) ? event : null;
                    loaded = null;
                    shutdown = previous;
                    previous = null;
                }
                case READY, MASTER_LOST, REPLICA_LOST, SAVED -> ranBefore = true;
                case DB_LOADED -> loaded = event;
                case CONNECTING, MASTER_MODE, REPLICA_SYNCED -> boot = null;
                case PSYNC_ID_MISMATCH -> {
                    if (boot == null || event.at() - boot.at() > Time.MINUTE) continue;
                    boolean snapshot = loaded != null
                            && loaded.value(Field.TEXT).toString().startsWith("disk");
                    if (loaded == null || (snapshot && shutdown == null)) {
                        findings.add(snapshot ? ProblemKind.CAME_BACK_OLDER : ProblemKind.CAME_BACK_EMPTY, server)
                                .at(summaries.addressOf(server))
                                .cite(boot, loaded, event);
                    }
                    boot = null;
                }
                default -> {}
            }
        }
    }

    /** Where the master's own log is missing, a sentinel's {@code +reboot} is all that shows. */
    private void reboots(MonitorLog watch) {
        List<Event> switches = watch.all(EventType.SWITCH_MASTER);
        int next = 0;
        for (Event reboot : watch.all(EventType.REBOOT)) {
            while (next < switches.size() && switches.get(next).at() < reboot.at()) next++;
            boolean replaced = next < switches.size() && switches.get(next).at() - reboot.at() < Time.MINUTE;
            if (!reboot.isOfMaster(EventType.REBOOT) || replaced || hasBootBefore(reboot)) continue;
            findings.add(ProblemKind.RESTARTED, watch)
                    .at(reboot.about().address())
                    .cite(reboot);
            return;
        }
    }

    private boolean isSeenAsReboot(Event boot) {
        return summaries.watches.stream()
                .flatMap(watch -> watch.all(EventType.REBOOT).stream())
                .anyMatch(reboot -> Math.abs(reboot.at() - boot.at()) < MonitorLog.DISCOVERY);
    }

    private boolean hasBootBefore(Event reboot) {
        return summaries.servers.stream()
                .flatMap(server -> server.all(EventType.READY).stream())
                .anyMatch(ready -> ready.role() != 'S' && Math.abs(reboot.at() - ready.at()) < MonitorLog.DISCOVERY);
    }

    /** A replica that finds another history at its master's address sees a restart. */
    private void newHistory(SyncAttempts attempts) {
        List<Event> asked = attempts.all(EventType.TRYING_PSYNC);
        List<Event> full = attempts.all(EventType.FULL_RESYNC);
        if (attempts.lost == null || asked.isEmpty() || full.isEmpty() || hasBootBefore(asked.get(0))) return;
        if (!asked.get(0).value(Field.ID).equals(full.get(0).value(Field.ID)))
            findings.add(ProblemKind.RESTARTED, attempts.replica)
                    .at(attempts.master)
                    .cite(attempts.lost, asked.get(0), full.get(0));
    }
}
