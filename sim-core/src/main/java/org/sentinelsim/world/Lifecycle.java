package org.sentinelsim.world;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.node.Daemon;
import org.sentinelsim.node.Installation;
import org.sentinelsim.scenario.Settings;
import org.sentinelsim.scenario.StepConf;
import org.sentinelsim.scenario.StepConf.Belonging;

/** Stops and starts processes, and adds and removes nodes. */
final class Lifecycle {
    private final World world;
    private int addressesGiven;

    Lifecycle(World world) {
        this.world = world;
    }

    /** Returns what starts them again, but for any that another step has started since. */
    Runnable stop(List<Installation> targets, Consumer<Installation> how, Settings options) {
        List<@Nullable Daemon> stopped = new ArrayList<>();
        for (Installation home : targets) stopped.add(home.daemon());
        targets.forEach(how);
        return () -> restart(
                targets.stream()
                        .filter(home -> home.daemon() == null || stopped.contains(home.daemon()))
                        .toList(),
                options);
    }

    /** Nodes that shared an IP address and lose it together share the new one. */
    void restart(List<Installation> targets, Settings options) {
        List<Installation> present = targets.stream()
                .filter(home -> !world.absent.get(home.spec().index()))
                .toList();
        List<Belonging> lost = options.get(StepConf.LOSE);
        Map<String, String> newIps = new HashMap<>();
        for (Installation home : present) {
            home.kill();
            if (lost.contains(Belonging.DISK)) home.loseDisk();
            if (lost.contains(Belonging.ID)) home.loseId();
            if (options.has(StepConf.ENGINE)) home.upgrade(options.get(StepConf.ENGINE));
            if (lost.contains(Belonging.ADDRESS)) {
                Address old = home.node().address();
                home.node().moveTo(old.or(newIps.computeIfAbsent(old.host(), ip -> unusedIp()), 0));
            }
        }
        present.forEach(Installation::boot);
    }

    private String unusedIp() {
        int number = addressesGiven++;
        String ip = "10." + (1 + number / 62_500) + "." + number / 250 % 250 + "." + (1 + number % 250);
        return world.scenario.nodes().stream()
                        .anyMatch(node -> node.address().host().equals(ip))
                ? unusedIp()
                : ip;
    }

    void add(List<Installation> targets) {
        for (Installation home : targets) {
            if (!world.absent.get(home.spec().index())) continue;
            world.absent.clear(home.spec().index());
            home.join(world::currentMaster);
            home.boot();
        }
    }

    void remove(List<Installation> targets) {
        for (Installation home : targets) {
            world.absent.set(home.spec().index());
            home.kill();
            home.loseDisk();
        }
    }
}
