package org.sentinelsim.cluster;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.data.Dataset;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.event.EventType;
import org.sentinelsim.fact.ClusterFact;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Distribution;
import org.sentinelsim.kernel.Socket;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.kernel.Timer;
import org.sentinelsim.server.Disk;
import org.sentinelsim.server.Server;
import org.sentinelsim.view.NodeState;
import org.sentinelsim.wire.Argv;
import org.sentinelsim.wire.Command;
import org.sentinelsim.wire.Failure;
import org.sentinelsim.wire.Reply;

/** A server with {@code cluster-enabled}: its parts, the cron that drives them, and its changes of role. */
final class ClusterServer extends Server {
    private static final long TICK = 100 * Time.MS;
    private static final int TICKS_PER_PING = 10;

    final Cluster cluster;
    final Bus bus = new Bus(this);
    final NodeTable table;
    final SlotClaims claims;
    final Voter voter;
    final ClusterGossip gossip = new ClusterGossip(this);
    final FailureDetector detector = new FailureDetector(this);
    final Membership membership = new Membership(this);
    final ClusterState state = new ClusterState(this);
    final ClusterElection election = new ClusterElection(this);
    final ManualFailover manualFailover = new ManualFailover(this);
    final SlotMigration slotMigration = new SlotMigration(this);

    private final ReplicaMigration replicaMigration = new ReplicaMigration(this);
    private final ClusterNode installation;
    private final Timer timer = new Timer(this, this::tick);
    private final Consumer<ClusterPeer> reconnect = this::reconnect;
    private final Consumer<ClusterPeer> watch = detector::watch;
    private long ticks;
    private boolean syncDue;

    ClusterServer(ClusterNode home, Disk disk, boolean bringsFirstData, NodeId name) {
        super(home, disk, bringsFirstData);
        this.installation = home;
        this.cluster = home.cluster;
        this.table = new NodeTable(this, name);
        this.claims = new SlotClaims(this, table);
        this.voter = new Voter(this, table);
    }

    @Override
    protected void start() {
        super.start();
        cluster.endBursts();
        timer.set(Time.MS);
    }

    @Override
    protected void announce() {
        logStart("cluster");
        say(
                table.all.size() > 1 ? EventType.NODE_CONFIG_LOADED : EventType.NODE_CONFIG_MISSING,
                table.myself.name.id());
    }

    /** Takes up its work in a cluster that has been well for long. */
    void settle() {
        note(new ClusterFact.Named(now(), name(), table.myself.name.id()));
        bus.open();
        state.settle();
        ticks = rng().nextInt(TICKS_PER_PING);
        timer.set(rng().nextLong(TICK));
    }

    void tick() {
        // The event loop sleeps for whole milliseconds, rounded up, so a tick always comes a little late.
        timer.set(TICK + 1 + rng().nextLong(Time.MS));
        if (!runsCron()) return;
        bus.open();
        membership.expire();
        detector.suspects.clear();

        table.schedule.forEach(reconnect);
        if (++ticks % TICKS_PER_PING == 0) bus.pingRandomNode();
        table.schedule.watchEach(watch);
        manualFailover.tick();
        election.advance();
        replicaMigration.tick();
        if (!state.isOk()) state.reviewSoon();
        beforeSleep();
    }

    private void reconnect(ClusterPeer peer) {
        if (peer.health() == ClusterPeer.Health.PFAIL) detector.suspects.add(peer);
        if (peer.link == null && peer.address != null) bus.dial(peer, peer.address);
    }

    /** Ends each handler. What the handler sent leaves only after the sync, so no vote is ever forgotten. */
    void beforeSleep() {
        manualFailover.startIfCaughtUp();
        state.reviewIfDue();
        if (syncDue) sync();
    }

    /** The table has changed in a way that may bear on the cluster's state. */
    void changed() {
        state.reviewSoon();
        table.mayHaveOrphans = true;
        table.savedEpoch = table.currentEpoch;
    }

    void syncSoon() {
        syncDue = true;
    }

    /** Writes nodes.conf and waits for the disk. */
    void sync() {
        syncDue = false;
        table.savedEpoch = table.currentEpoch;
        Distribution slow = installation.slowDisk();
        block((slow != null ? slow : setting(ServerConf.CLUSTER_CONFIG_WRITE)).sample(rng()));
    }

    /** A replica takes its master's place. */
    void replace(ClusterPeer master) {
        table.myself.becomeMaster();
        becomeMaster();
        cluster.endBursts();
        claims.give(master.slots, table.myself);
        state.review();
        sync();
        bus.announceTo(table.all);
        manualFailover.reset();
    }

    void follow(ClusterPeer master, EventType why) {
        say(why, master.name.id());
        follow(master);
    }

    void follow(ClusterPeer master) {
        if (table.myself.isMaster) slotMigration.closeAll();
        table.myself.becomeReplica();
        table.myself.follow(master);
        becomeReplicaOf(addressOf(master));
        manualFailover.reset();
        changed();
    }

    /** A master that has no address is looked for where nothing listens. */
    static Address addressOf(ClusterPeer master) {
        return master.address != null ? master.address : new Address("0.0.0.0", 0);
    }

    @Override
    protected @Nullable Reply intercept(Command command) {
        if (command instanceof Command.Write write && write.target() instanceof KeyRouting keyed)
            return slotMigration.route(keyed);
        if (!(command instanceof OwnerOf question)) return null;
        ClusterPeer owner = table.ownerOf(question.slot());
        return new Reply.Addresses(owner == null ? List.of() : List.of(addressOf(owner)));
    }

    @Override
    protected void onWritten(Command.Write write, Dataset before) {
        if (write.target() instanceof KeyRouting keyed && !keyed.key().isIn(before))
            keyed.key().arrive(data(), keyed.brought());
    }

    @Override
    protected boolean isHandingOver() {
        return manualFailover.holdsWrites();
    }

    @Override
    protected Socket.Listener accept(Socket socket, int portOffset) {
        return portOffset == Bus.PORT_OFFSET ? bus : accept(socket);
    }

    @Override
    public Reply obey(Argv command) {
        boolean own = command.name().isOfCluster();
        if (own && !runsCron()) return isLoading() ? Failure.LOADING : Failure.BUSY;
        Reply reply = own ? new ClusterCommands(this, table).run(command) : super.obey(command);

        beforeSleep();
        return reply;
    }

    @Override
    public NodeState.Belief belief() {
        ClusterPeer myself = table.myself;
        return new NodeState.ClusterBelief(
                (NodeState.ServerBelief) super.belief(),
                myself.name.id(),
                table.currentEpoch,
                myself.configEpoch,
                table.lastVoteEpoch,
                election.isStanding(),
                myself.slots,
                state.isOk(),
                table.all.size(),
                nodesThatAre(ClusterPeer.Health.PFAIL),
                nodesThatAre(ClusterPeer.Health.FAIL));
    }

    private List<String> nodesThatAre(ClusterPeer.Health health) {
        return table.all.stream()
                .filter(peer -> peer.health() == health)
                .map(peer -> peer.name.node())
                .toList();
    }

    long nodeTimeout() {
        return setting(ServerConf.NODE_TIMEOUT);
    }

    void say(EventType type, Object... values) {
        log(type, installation.spec().masterName(), null, List.of(values));
    }
}
