package org.sentinelsim.problems;

import static java.util.Objects.requireNonNull;
import static org.sentinelsim.kernel.Lists.groupBy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.logs.LogSymptom;
import org.sentinelsim.logs.LoggedNode;
import org.sentinelsim.logs.Logs;

/** What each log says, in a form in which one can be held against another. */
final class LogSummaries {
    private static final int PASTE = 30;

    final Logs logs;
    final List<LoggedNode> servers = new ArrayList<>();
    final List<MonitorLog> watches = new ArrayList<>();
    final List<SyncAttempts> allAttempts = new ArrayList<>();

    /** Every address that some sentinel had for a master. */
    final Set<Address> monitored = new HashSet<>();

    /** The masters that a sentinel marked down after they had answered it. The rules fill it in. */
    final Set<Address> fell = new HashSet<>();

    /** For each id, the lines by which sentinels gave it as their own. */
    final Map<Object, List<Event>> ids = new HashMap<>();

    private final Map<String, LoggedNode> byName = new HashMap<>();
    private final Map<String, Address> addresses = new HashMap<>();
    private final Map<Address, LoggedNode> serverAt = new HashMap<>();
    private final Map<String, List<MonitorLog>> byMaster;
    private final Map<Address, List<SyncAttempts>> byTarget;
    private final boolean tls;

    LogSummaries(Logs logs) {
        this.logs = logs;
        for (LoggedNode node : logs.nodes()) {
            byName.put(node.name(), node);
            if (node.sentinel()) watches.addAll(MonitorLog.of(node));
            else servers.add(node);
            for (Event event : node.events()) {
                if (event.type() == EventType.SENTINEL_ID)
                    ids.computeIfAbsent(event.value(Field.ID), id -> new ArrayList<>())
                            .add(event);
                if (event.subject() != null) monitored.add(event.about().masterAddress());
                if (event.type() == EventType.SWITCH_MASTER)
                    monitored.addAll(List.of(event.address(Field.FROM), event.address(Field.TO)));
            }
        }
        byMaster = groupBy(watches, watch -> watch.master);
        for (LoggedNode server : servers) {
            allAttempts.addAll(SyncAttempts.of(server));
            String host = server.host();
            if (host != null && server.port() > 0) addresses.put(server.name(), new Address(host, server.port()));
        }
        byTarget = groupBy(
                allAttempts.stream().filter(attempts -> attempts.master != null).toList(),
                attempts -> requireNonNull(attempts.master));
        addresses.forEach((name, address) -> serverAt.put(address, node(name)));
        for (Fact.Named named : logs.evidence().facts(Fact.Named.class)) {
            if (!(named.alias() instanceof Address address)) continue;
            addresses.putIfAbsent(named.node(), address);
            serverAt.putIfAbsent(address, node(named.node()));
        }
        tls = logs.nodes().stream().anyMatch(LogSummaries::speaksTls);
    }

    LoggedNode node(String name) {
        return Objects.requireNonNull(byName.get(name));
    }

    @Nullable
    LoggedNode serverAt(@Nullable Address address) {
        return serverAt.get(address);
    }

    @Nullable
    Address addressOf(LoggedNode server) {
        return addresses.get(server.name());
    }

    /** What the other sentinels logged about the same master. */
    Stream<MonitorLog> besides(MonitorLog watch) {
        return byMaster.getOrDefault(watch.master, List.of()).stream().filter(other -> !other.equals(watch));
    }

    /**
     * As {@link MonitorLog#silence}, unless the sentinels marked the instance down at one moment rather than each as long
     * after learning of it: then it answered at first, and failed later.
     */
    long silence(MonitorLog watch, LoggedInstance instance) {
        long silence = watch.silence(instance);
        boolean failedLater = besides(watch).anyMatch(other -> {
            LoggedInstance same = other.find(instance);
            return same != null
                    && same.firstDown != null
                    && instance.firstDown != null
                    && Math.abs(same.firstDown.at() - instance.firstDown.at()) < MasterRules.TOGETHER
                    && Math.abs(other.silence(same) - silence) > MasterRules.TOGETHER / 3;
        });
        return failedLater ? -1 : silence;
    }

    List<SyncAttempts> syncAttemptsOf(@Nullable Address master) {
        return byTarget.getOrDefault(master, List.of());
    }

    /** Whether there are so few lines that someone has picked out those that matter. */
    boolean isPaste() {
        int lines = 0;
        for (LoggedNode node : logs.nodes())
            lines += node.events().size() + node.symptomLines().size();
        return lines < PASTE;
    }

    /** How long the logs go on after a moment. */
    long since(long at) {
        return logs.evidence().end() - at;
    }

    /** Whether a log shows that TLS is in use. */
    boolean usesTls() {
        return tls;
    }

    /** A failed TLS connection has no error text up to Redis 7.0. */
    private static boolean speaksTls(LoggedNode node) {
        return !node.showing(LogSymptom.SPEAKS_TLS).isEmpty()
                || node.all(EventType.SYNC_SOCKET_ERROR).stream()
                        .anyMatch(error -> error.value(Field.TEXT).equals("(null)"));
    }

    static boolean isLoopback(String host) {
        return new Address(host, 0).isLoopback() || host.equals("localhost");
    }
}
