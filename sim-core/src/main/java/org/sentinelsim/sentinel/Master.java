package org.sentinelsim.sentinel;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.directive.KnownSentinel;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Id;
import org.sentinelsim.event.Subject;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.runtime.RuleSchedule;
import org.sentinelsim.scenario.Settings;
import org.sentinelsim.sentinel.SavedConfig.Monitor;
import org.sentinelsim.view.NodeState;
import org.sentinelsim.wire.Command;
import org.sentinelsim.wire.Hello;
import org.sentinelsim.wire.Reply;

/** One monitored master with its replicas and its other sentinels, as one sentinel sees them. */
final class Master extends WatchedServer {
    final String name;

    /** What the scenario calls it, which is its name unless this sentinel's file has another. */
    final String group;

    final List<Replica> replicas = new ArrayList<>(4);
    final List<Peer> peers = new ArrayList<>(4);
    final ObjectiveDown objectiveDown = new ObjectiveDown(this);
    final Election election = new Election(this);
    final Failover failover = new Failover(this);
    /** The epoch of the failover that made this address the master's. The higher one wins among sentinels. */
    long configEpoch;

    /** The last hello about it, sent again while it holds: a busy peer can have millions of them waiting. */
    @Nullable
    Hello hello;

    final RuleSchedule.Inbox inbox = new RuleSchedule.Inbox();

    long pingPeriod;

    /** What it logs in to the servers with. */
    @Nullable
    Command auth;

    private Settings settings;
    private long downAfter;
    private @Nullable Map<String, String> renames;
    /** When a restart was noticed that has not been followed by a PONG; {@code NEVER} if none. */
    long rebootedAt = Time.NEVER;

    Master(Sentinel sentinel, String name, Endpoint endpoint, Settings settings) {
        super(sentinel, null, endpoint);
        this.name = name;
        this.group = settings.has(SentinelConf.MONITOR_NAME) ? sentinel.groupCalled(name) : name;
        this.settings = settings;
        configure(settings);
    }

    /** As read from the config file. */
    Master(Sentinel sentinel, Monitor saved) {
        this(
                sentinel,
                saved.name(),
                known(sentinel, saved.address()),
                saved.settings().on(sentinel.engine()));
        configEpoch = saved.configEpoch();
        election.voteEpoch = saved.voteEpoch();
        saved.replicas().forEach(address -> addReplica(known(sentinel, address)));
        saved.peers().forEach(peer -> addPeer(peer.id(), known(sentinel, peer.address())));
    }

    private static Endpoint known(Sentinel sentinel, Address address) {
        Endpoint endpoint = sentinel.lookUp(address);
        return endpoint != null ? endpoint : Endpoint.of(address);
    }

    /** The part of a tick that leads from SDOWN to a new master. */
    void driveFailover() {
        if (sentinel.tilt.isOn()) return;
        objectiveDown.check();
        election.standIfDue();
        failover.advance();
        objectiveDown.askPeersIfDue();
    }

    /** A master that replies is down all the same once it has for long been a replica, or been loading. */
    boolean isDownThoughReplying() {
        return (!reportsMaster && sentinel.isPast(SubjectiveDown.byRole(roleSince, downAfter)))
                || (rebootedAt != Time.NEVER
                        && sentinel.isPast(rebootedAt + settings.get(SentinelConf.REBOOT_DOWN_AFTER)));
    }

    @Override
    boolean wouldBlockOnHello() {
        return super.wouldBlockOnHello() || failover.awaitsHandover();
    }

    @Override
    void onReboot() {
        super.onReboot();
        if (settings.get(SentinelConf.REBOOT_DOWN_AFTER) > 0) rebootedAt = sentinel.clock();
    }

    /** Replicas are found in their master's INFO, and are never forgotten. */
    @Override
    void read(Reply.Info info) {
        for (Address listed : info.replicas()) {
            Endpoint found = sentinel.lookUpOrKeep(listed);
            if (found == null || hasReplicaAt(sentinel.announced(found))) continue;
            addReplica(found).announce(EventType.SLAVE);
            sentinel.rewriteConfig(this);
        }
    }

    private boolean hasReplicaAt(Address address) {
        for (Replica replica : replicas) {
            if (replica.name.equals(address)) return true;
        }
        return false;
    }

    /** Whether it is safe to point replicas at it. */
    boolean looksHealthy() {
        return reportsMaster && !sdown && !objectiveDown.odown && !sentinel.hasReached(lastInfo + 2 * Periods.INFO);
    }

    Replica addReplica(Endpoint at) {
        Replica replica = new Replica(this, at);
        sentinel.rng().scatter(replicas, replica);
        return replica;
    }

    Peer addPeer(Id id, Endpoint at) {
        Peer peer = new Peer(this, id, at);
        sentinel.rng().scatter(peers, peer);
        sentinel.oldNews.onMastersOrPeersChanged();
        return peer;
    }

    @Nullable
    Peer peer(Id id) {
        for (int i = 0; i < peers.size(); i++) {
            if (peers.get(i).id.equals(id)) return peers.get(i);
        }
        return null;
    }

    void forget(Peer peer) {
        peers.remove(peer);
        sentinel.oldNews.onMastersOrPeersChanged();
        sentinel.unlink(peer);
        sentinel.markUnsaved(this);
    }

    void forgetPeers() {
        List.copyOf(peers).forEach(this::forget);
    }

    /** Forgets the replicas and all that it believed of the master, any attempt and its cool-down included. */
    void reset() {
        dropServerConnections();
        for (Replica replica : replicas) sentinel.unlink(replica);
        replicas.clear();
        link.restartClocks();
        sdown = false;
        runId = null;
        reportsMaster = true;
        roleSince = sentinel.clock();
        rebootedAt = Time.NEVER;
        objectiveDown.odown = false;
        election.reset();
        failover.reset();
        sentinel.markUnsaved(this);
    }

    void dropServerConnections() {
        link.close();
        for (Replica replica : replicas) replica.link.close();
    }

    /** Watches the master at a new address from now on, and the old one as its replica. A host name must resolve. */
    void switchTo(Address logged, Address told) {
        sentinel.announce(EventType.SWITCH_MASTER, this, null, name, address(), logged);
        Endpoint promoted = sentinel.lookUp(told);
        if (promoted == null) return;
        List<Endpoint> others = new ArrayList<>(replicas.size() + 1);
        for (Replica replica : replicas) others.add(replica.endpoint);
        others.add(endpoint);
        reset();
        endpoint = promoted;
        sentinel.masters.onAddressChanged(this);
        for (Endpoint other : others) {
            if (other.isSameAs(promoted)) continue;
            Endpoint again = other.told().named() ? known(sentinel, other.told()) : other;
            if (!hasReplicaAt(sentinel.announced(again))) addReplica(again).announce(EventType.SLAVE);
        }
        sentinel.rewriteConfig();
        sentinel.note(new Fact.Switched(sentinel.now(), sentinel.name(), group, configEpoch));
    }

    /** What clients and peers are told: from the promotion on, the new master's address. */
    Address currentAddress() {
        Replica promoted = failover.promoted();
        return promoted != null ? promoted.address() : address();
    }

    /** The command under the name that {@code rename-command} gives it. */
    Command renamed(Command command) {
        return renames == null ? command : new Command.Renamed(renames, command);
    }

    void configure(Settings changed) {
        settings = changed;
        downAfter = changed.get(SentinelConf.DOWN_AFTER);
        pingPeriod = Math.min(downAfter, Periods.PING);
        String password = changed.get(SentinelConf.AUTH_PASS);
        auth = password.isEmpty() ? null : Command.auth(changed.get(SentinelConf.AUTH_USER), password);
        renames = changed.has(SentinelConf.RENAME_COMMAND) ? changed.get(SentinelConf.RENAME_COMMAND) : null;
    }

    Settings settings() {
        return settings;
    }

    long downAfter() {
        return downAfter;
    }

    long failoverTimeout() {
        return settings.get(SentinelConf.FAILOVER_TIMEOUT);
    }

    int quorum() {
        return settings.get(SentinelConf.QUORUM);
    }

    @Override
    Subject subject() {
        return Subject.master(name, address());
    }

    Monitor saved() {
        List<Address> knownReplicas = new ArrayList<>(replicas.size() + 1);
        Replica promoted = failover.promoted();
        for (Replica replica : replicas) knownReplicas.add(replica.equals(promoted) ? address() : replica.address());
        List<KnownSentinel> knownPeers = new ArrayList<>(peers.size());
        for (Peer peer : peers) knownPeers.add(new KnownSentinel(peer.id, peer.address()));
        return new Monitor(
                name, currentAddress(), settings, configEpoch, election.voteEpoch, knownReplicas, knownPeers);
    }

    List<Fact.KnownPeer> knownPeers() {
        List<Fact.KnownPeer> known = new ArrayList<>(peers.size());
        for (Peer peer : peers)
            known.add(new Fact.KnownPeer(peer.id, peer.address(), peer.sdown, peer.vote, peer.voteEpoch));
        return known;
    }

    NodeState.Watch view() {
        long clock = sentinel.node().clock();
        return new NodeState.Watch(
                group,
                currentAddress(),
                configEpoch,
                sdown,
                objectiveDown.odown,
                Time.toDuration(Math.max(0, clock - link.silentSince())),
                Time.toDuration(downAfter),
                Time.toDuration(Math.max(0, election.coolDownEnd() - clock)),
                failover.stateName(),
                election.vote,
                election.voteEpoch,
                replicas.stream().map(Instance::address).toList(),
                replicas.stream()
                        .filter(replica -> replica.sdown)
                        .map(Instance::address)
                        .toList(),
                knownPeers());
    }
}
