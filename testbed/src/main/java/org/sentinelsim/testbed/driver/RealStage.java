package org.sentinelsim.testbed.driver;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOBiConsumer;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Event;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Option;
import org.sentinelsim.scenario.Option.Belonging;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Step;
import org.sentinelsim.scenario.Verb;
import org.sentinelsim.timeline.Player;
import org.sentinelsim.timeline.Stage;
import org.sentinelsim.wire.Argv;

/** A trial as a stage: does for real what each verb of the timeline says. */
final class RealStage implements Stage {
    private static final long POLL = 2 * Time.MS;

    private final TrialNodes site;
    private final TrialSchedule schedule;
    private final long zero;
    private final LogFollower logs;
    final Player player;

    RealStage(TrialNodes site, TrialSchedule schedule, long zero) {
        this.site = site;
        this.schedule = schedule;
        this.zero = zero;
        logs = new LogFollower(site);
        player = new Player(site.scenario, this, System.nanoTime());
        on(Verb.CRASH, all(ControlledNode::kill), this::restart);
        on(Verb.SHUTDOWN, all(ControlledNode::shutDown), this::restart);
        on(Verb.POWER_OFF, this::powerOff, this::restart);
        on(Verb.REMOVE, this::powerOff);
        on(Verb.RESTART, this::restart);
        on(Verb.ADD, this::restart);
        on(Verb.PAUSE, all(ControlledNode::pause), all(ControlledNode::resume));
        on(Verb.RESUME, all(ControlledNode::resume));
        for (Verb verb : List.of(Verb.PARTITION, Verb.CUT, Verb.DEGRADE)) player.on(verb, this::damage);
        on(Verb.HEAL, (step, nodes) -> changeNetwork(site.damages::clear));
        on(
                Verb.SLOW_DISK,
                instances((step, node) -> node.slowDisk(step.get(Option.CONFIG_WRITE))),
                instances((step, node) -> node.restoreDiskSpeed()));
        on(
                Verb.FULL_DISK,
                instances((step, node) -> node.setDiskFull(true)),
                instances((step, node) -> node.setDiskFull(false)));
        on(Verb.COMMAND, instances((step, node) -> new Operator(site).send(node, Argv.of(step.words()))));
        site.scenario.timeline().forEach(player::schedule);
        // Early, so that reading the start of the logs delays no step.
        if (site.scenario.timeline().stream().anyMatch(RealStage::dependsOnLogs))
            schedule.add(zero - Time.SECOND, this::watch);
    }

    private static boolean dependsOnLogs(Step step) {
        return step.has(Option.WHEN)
                || Stream.of(Step.Alias.values()).anyMatch(alias -> alias != Step.Alias.OTHERS && step.uses(alias));
    }

    private void watch() throws IOException {
        for (Event event : logs.news()) player.observe(event.movedTo(event.at() - zero));
        schedule.add(WallClock.now() + POLL, this::watch);
    }

    @Override
    public long now() {
        return WallClock.now() - zero;
    }

    @Override
    public void at(long time, Runnable task) {
        schedule.add(zero + time, task::run);
    }

    @Override
    public NodeSpec currentMaster(String masterName) {
        return requireNonNull(logs.masters.get(masterName));
    }

    @Override
    public @Nullable NodeSpec nodeAt(String caller, Address address) {
        return site.instanceAt(address).map(instance -> instance.spec).orElse(null);
    }

    private void on(Verb verb, IOBiConsumer<Step, List<NodeSpec>> action) {
        on(verb, action, (step, nodes) -> {});
    }

    private void on(Verb verb, IOBiConsumer<Step, List<NodeSpec>> action, IOBiConsumer<Step, List<NodeSpec>> undo) {
        player.on(verb, (step, nodes, groups) -> {
            unchecked(() -> action.accept(step, nodes));
            return () -> unchecked(() -> undo.accept(step, nodes));
        });
    }

    private static void unchecked(IORunnable task) {
        try {
            task.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    private IOBiConsumer<Step, List<NodeSpec>> all(IOConsumer<ControlledNode> action) {
        return (step, nodes) -> {
            for (NodeSpec node : nodes) action.accept(site.actor(node));
        };
    }

    /** For what only Redis can have done to it. */
    private IOBiConsumer<Step, List<NodeSpec>> instances(IOBiConsumer<Step, RealInstance> action) {
        return (step, nodes) -> {
            for (RealInstance node : site.instances(nodes)) action.accept(step, node);
        };
    }

    private void changeNetwork(Runnable change) {
        change.run();
        unchecked(site::updateNetwork);
    }

    /** They are silenced first, so that the resets of a dying process reach nobody. */
    private void powerOff(Step step, List<NodeSpec> nodes) {
        changeNetwork(() -> site.dark.addAll(nodes));
        nodes.forEach(node -> site.actor(node).kill());
    }

    private void restart(Step step, List<NodeSpec> nodes) throws IOException {
        nodes.forEach(node -> site.actor(node).kill());
        List<Belonging> lost = step.get(Option.LOSE);
        for (RealInstance instance : site.instances(nodes)) {
            instance.awaitExit();
            if (lost.contains(Belonging.DISK)) instance.loseDisk();
            if (lost.contains(Belonging.ID) && instance.spec.role() == Role.SENTINEL) instance.loseId();
            if (lost.contains(Belonging.ADDRESS)) site.move(instance);
            if (step.has(Option.ENGINE)) instance.engine = step.get(Option.ENGINE);
        }
        changeNetwork(() -> nodes.forEach(site.dark::remove));
        for (NodeSpec node : nodes) site.actor(node).start();
    }

    private Runnable damage(Step step, List<NodeSpec> nodes, List<List<NodeSpec>> groups) {
        boolean oneWay = step.verb() == Verb.CUT || step.get(Option.ONE_WAY);
        double loss = step.verb() == Verb.DEGRADE ? step.get(Option.LOSS) : 1;
        long delay = PacketDelay.imposed(step.get(Option.DELAY));
        List<TrialNodes.Damage> damages = new ArrayList<>();
        for (int from = 0; from < groups.size(); from++) {
            for (int to = oneWay ? from + 1 : 0; to < groups.size(); to++) {
                if (from != to) damages.add(new TrialNodes.Damage(groups.get(from), groups.get(to), loss, delay));
            }
        }
        changeNetwork(() -> site.damages.addAll(damages));

        return () -> changeNetwork(() -> site.damages.removeAll(damages));
    }
}
