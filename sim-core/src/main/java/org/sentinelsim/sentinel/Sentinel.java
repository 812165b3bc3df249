package org.sentinelsim.sentinel;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.directive.Listening;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Id;
import org.sentinelsim.event.Subject;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Distribution;
import org.sentinelsim.kernel.Socket;
import org.sentinelsim.node.Daemon;
import org.sentinelsim.node.Installation;
import org.sentinelsim.scenario.Feature;
import org.sentinelsim.scenario.Settings;
import org.sentinelsim.view.NodeState;
import org.sentinelsim.wire.Argv;
import org.sentinelsim.wire.Reply;

/** One sentinel process: its id, its epoch, the masters that it watches, and the tick that drives them. */
public final class Sentinel extends Daemon {

    final Id id;
    final Masters masters = new Masters();
    final OldNews oldNews = new OldNews(this);
    final Tilt tilt = new Tilt(this);
    final Scripts scripts = new Scripts(this);
    final RequestHandler requests;
    final SentinelTimer timer;
    /** One counter for all its masters. */
    long currentEpoch;

    private final SentinelNode home;
    final Rules rules;
    private final SavedConfig config;
    private final List<Master> unsaved = new ArrayList<>();

    /** All masters share the link to a peer, while each server has its own. */
    private final Map<Id, InstanceLink> peerLinks = new HashMap<>();

    private Settings settings;
    private Address ownAddress;

    /** The host that it calls from; empty if it leaves that to the kernel. */
    private String source;

    Sentinel(SentinelNode home, SavedConfig config) {
        super(home);
        this.home = home;
        this.rules = home.rules;
        this.config = config;
        this.settings = config.settings.on(engine());
        this.ownAddress = addressToldTo(node().address());
        this.source = new Listening(settings, node().address()).source();
        this.id = config.id != null ? config.id : Id.random(rng());
        this.currentEpoch = config.currentEpoch;
        this.timer = new SentinelTimer(this);
        this.requests = new RequestHandler(this, settings);
        note(new Fact.Booted(now(), name(), engine(), node().address(), id, config.rewritten, currentEpoch));
    }

    @Override
    protected void start() {
        logStart("sentinel");
        config.monitors.values().forEach(saved -> masters.add(new Master(this, saved), rng()));
        if (config.id == null) rewriteConfig();
        announce(EventType.SENTINEL_ID, null, null, id);
        for (Master master : masters.all()) master.announce(EventType.MONITOR, (long) master.quorum());
        timer.ticker.start();
    }

    InstanceLink linkTo(Id peer) {
        return peerLinks.computeIfAbsent(peer, id -> new InstanceLink(this, id));
    }

    /** The last instance to leave a link closes it. */
    void unlink(Instance instance) {
        timer.onInstancesChanged();
        if (--instance.link.users > 0) return;
        instance.link.close();
        if (instance instanceof Peer peer) peerLinks.remove(peer.id);
    }

    /** Takes over a higher epoch that a peer mentioned. */
    void learnEpoch(long epoch, Master about) {
        if (epoch <= currentEpoch) return;
        currentEpoch = epoch;
        rewriteConfig();
        announce(EventType.NEW_EPOCH, about, null, epoch);
    }

    /** Rewrites sentinel.conf, and waits for the disk. This is the window in which candidates collide. */
    void rewriteConfig() {
        if (home.isDiskFull()) {
            log(EventType.CONFIG_NOT_SAVED, null, null, List.of(Installation.NO_SPACE));
            return;
        }
        Distribution slow = home.slowDisk();
        block((slow != null ? slow : settings.get(SentinelConf.CONFIG_WRITE)).sample(rng()));
        save();
        if (engine().has(Feature.LOGS_CONFIG_SAVE)) log(EventType.CONFIG_SAVED, null, null, List.of());
    }

    void rewriteConfig(Master changed) {
        markUnsaved(changed);
        rewriteConfig();
    }

    /** Notes that a master has changed, so that the next rewrite saves it. Redis writes all masters, to the same effect. */
    void markUnsaved(Master master) {
        if (unsaved.isEmpty() || !unsaved.get(unsaved.size() - 1).equals(master)) unsaved.add(master);
    }

    void save() {
        long epoch = currentEpoch;
        Settings current = settings;
        List<SavedConfig.Monitor> changed = new ArrayList<>(unsaved.size());
        List<String> removed = new ArrayList<>(0);
        for (Master master : unsaved) {
            if (masters.named(master.name) != null) changed.add(master.saved());
            else removed.add(master.name);
        }
        unsaved.clear();
        afterwards(() -> {
            for (SavedConfig.Monitor saved : changed) config.monitors.put(saved.name(), saved);
            for (String name : removed) config.monitors.remove(name);
            config.id = id;
            config.currentEpoch = epoch;
            config.settings = current;
            config.rewritten = true;
        });
    }

    /** Logs an event, publishes it, and tells the master's notification script. */
    void announce(EventType type, @Nullable Master about, @Nullable Subject subject, Object... values) {
        Event event = log(type, about == null ? null : about.group, subject, List.of(values));

        requests.publish(event);
        if (about != null) scripts.notifyOf(event, about);
    }

    String groupCalled(String monitorName) {
        return home.spec().monitors().entrySet().stream()
                .filter(monitor ->
                        monitor.getValue().get(SentinelConf.MONITOR_NAME).equals(monitorName))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(monitorName);
    }

    /** Looks a host name up if it may, which blocks. */
    @Nullable
    Endpoint lookUp(Address address) {
        if (!address.named()) return Endpoint.of(address);
        Address ip = settings.get(SentinelConf.RESOLVE_HOSTNAMES) ? resolve(address, rng()) : null;
        if (ip == null) announce(EventType.RESOLVE_FAILED, null, null, address.host());
        return ip == null ? null : new Endpoint(address, ip);
    }

    /** As {@link #lookUp}, but a name that does not resolve now is kept, to be tried again on each reconnect. */
    @Nullable
    Endpoint lookUpOrKeep(Address address) {
        Endpoint endpoint = lookUp(address);
        return endpoint == null && settings.get(SentinelConf.RESOLVE_HOSTNAMES) ? Endpoint.of(address) : endpoint;
    }

    /** What it tells others, and logs, as an endpoint's address. */
    Address announced(Endpoint endpoint) {
        return endpoint.told().named() && settings.get(SentinelConf.ANNOUNCE_HOSTNAMES)
                ? endpoint.told()
                : endpoint.ip();
    }

    /** Where its hellos say that it can be reached. */
    Address ownAddress() {
        return ownAddress;
    }

    /** A hello carries the local address of its connection, so one sent to a loopback address announces loopback too. */
    Address addressToldTo(Address called) {
        return addressSeenFrom(called)
                .or(settings.get(SentinelConf.ANNOUNCE_IP), settings.get(SentinelConf.ANNOUNCE_PORT));
    }

    /**
     * Connects from its source address. A loopback source reaches only its own host, and one that the host lacks
     * reaches nothing.
     */
    Socket call(Address ip, Socket.Listener listener) {
        if (source.isEmpty()) return connect(ip, listener);
        Address own = node().address();
        Address from = node().network().dns().resolve(own.or(source, 0));
        boolean local = ip.isLoopback() || ip.host().equals(own.host());
        boolean routed = own.equals(from) || (from != null && from.isLoopback() && local);
        return connect(routed ? ip : new Address(ip.host(), 0), listener);
    }

    @Override
    protected Settings settings() {
        return settings;
    }

    void configure(Settings changed) {
        settings = changed;
        ownAddress = addressToldTo(node().address());
        source = new Listening(settings, node().address()).source();
        requests.guardWith(changed);
    }

    @Override
    protected Socket.Listener accept(Socket socket) {
        return requests.accept(socket);
    }

    @Override
    public Reply obey(Argv command) {
        return new SentinelCommands(this).run(command);
    }

    @Override
    public void shutDown() {
        log(EventType.SHUTDOWN, null, null, List.of());
        exit();
    }

    @Override
    protected char roleLetter() {
        return 'X';
    }

    @Override
    public NodeState.Belief belief() {
        return new NodeState.SentinelBelief(
                id,
                currentEpoch,
                tilt.isOn(),
                masters.all().stream()
                        .map(Master::view)
                        .sorted(Comparator.comparing(NodeState.Watch::master))
                        .toList());
    }
}
