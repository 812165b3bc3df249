package org.sentinelsim.benchmarks;

import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import umontreal.ssj.simevents.Event;
import umontreal.ssj.simevents.Simulator;
import umontreal.ssj.simevents.eventlist.Henriksen;

/** The yardstick: SSJ with its best event list fires empty events, each of which schedules itself again. */
@State(Scope.Thread)
public class HoldModel {
    private static final int PENDING = 64;
    private static final int EVENTS = 100_000;

    private int left;

    @Benchmark
    @OperationsPerInvocation(EVENTS)
    public double events() {
        Simulator simulator = new Simulator(new Henriksen());
        SplittableRandom random = new SplittableRandom(1);
        simulator.init();
        left = EVENTS;
        for (int i = 0; i < PENDING; i++) {
            new Event(simulator) {
                @Override
                public void actions() {
                    if (--left == 0) simulator.stop();
                    else schedule(random.nextDouble());
                }
            }.schedule(random.nextDouble());
        }
        simulator.start();
        return simulator.time();
    }
}
