package org.sentinelsim.harness;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.Fault;
import org.sentinelsim.Run;
import org.sentinelsim.event.Id;
import org.sentinelsim.harness.agent.Agent;
import org.sentinelsim.harness.hook.Hooks;
import org.sentinelsim.harness.hook.Interceptor;
import org.sentinelsim.harness.net.SimulatedNetwork;
import org.sentinelsim.harness.thread.Blocking;
import org.sentinelsim.harness.thread.Scheduler;
import org.sentinelsim.harness.thread.Surroundings;
import org.sentinelsim.kernel.Rng;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.live.LiveRun;
import org.sentinelsim.scenario.Limits;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Scenario;

/** One run of a test: a deployment, the threads of its applications, and the network between them. */
final class TestRun implements Interceptor {
    /** A test that outlasts its scenario by this much is taken never to end. */
    private static final long OVERTIME = 10 * Time.MINUTE;

    /** Runs take turns, since they share the JVM's static pools. */
    private static final Semaphore TURN = new Semaphore(1);

    /**
     * Where the next run's {@code System.nanoTime} starts. It never goes back, because pools outlive a run. It is years
     * ahead of the real one, so that a timer left in such a pool never fires in real time.
     */
    private static long nextNanoOrigin = System.nanoTime() + TimeUnit.DAYS.toNanos(3650);

    final Scenario scenario;
    final LiveRun live;
    final Scheduler scheduler;
    final Blocking threads;
    final Instances instances;

    private final SimulatedNetwork network;
    private final long nanoOrigin = nextNanoOrigin;
    private @Nullable Throwable thrown;

    private TestRun(Scenario scenario, long seed) {
        this.scenario = scenario;
        List<String> applications = Instances.namesIn(scenario);
        live = LiveRun.start(scenario, seed, applications);
        scheduler = new Scheduler(new LiveSurroundings(), Math.min(scenario.end() + OVERTIME, Limits.DURATION));
        threads = new Blocking(scheduler);
        instances = new Instances(live, scheduler, applications, seed);
        network = new SimulatedNetwork(
                live,
                scheduler,
                threads,
                scenario.nodes().stream().map(NodeSpec::address).collect(Collectors.toUnmodifiableSet()));
    }

    /** Runs a body from start to end. */
    static Outcome of(Scenario scenario, long seed, SimulatedRedis.Body body) {
        TestRun run = open(scenario, seed);
        run.call(body);
        return run.close();
    }

    /** The caller must {@link #close} it, on the same thread. */
    static TestRun open(Scenario scenario, long seed) {
        Agent.require();
        if (Hooks.isSimulated()) throw new IllegalStateException("A simulated run cannot start another.");
        TURN.acquireUninterruptibly();
        try {
            TestRun run = new TestRun(scenario, seed);
            Hooks.interceptor = run;
            run.scheduler.open(run.instances.ofTest());
            return run;
        } catch (RuntimeException | Error e) {
            Hooks.interceptor = null;
            TURN.release();
            throw e;
        }
    }

    /** The run that the calling thread is part of. */
    static TestRun current() {
        if (Hooks.isSimulated() && Hooks.interceptor instanceof TestRun run) return run;
        throw new IllegalStateException("The thread \"" + Thread.currentThread().getName()
                + "\" is not simulated. SimulatedRedis works in a simulated test, in its @BeforeEach and @AfterEach"
                + " methods, and in the threads that they start.");
    }

    /** Runs part of the test on the simulated clock. The first thing that any part throws is kept for the outcome. */
    void call(SimulatedRedis.Body part) {
        scheduler.stepIn();
        try {
            part.run(SimulatedRedis.INSTANCE);
        } catch (Throwable e) {
            if (thrown == null) thrown = Objects.requireNonNullElse(scheduler.failure(), e);
        } finally {
            scheduler.stepOut();
        }
    }

    boolean hasFailed() {
        return thrown != null || scheduler.failure() != null;
    }

    Outcome close() {
        try {
            network.silence();
            Throwable failure = thrown != null ? thrown : scheduler.failure();
            if (failure == null) failure = instances.unseenFailure();
            Run run = live.finish();
            String digest = Id.hex(Rng.of(network.digest(), run.digest()).nextLong());
            return new Outcome(new Trace(run, List.copyOf(live.commands()), digest), failure, threads.intrusion());
        } finally {
            try {
                instances.stopAll();
                scheduler.close();
            } finally {
                nextNanoOrigin += (Math.max(0, scheduler.now()) + Time.SECOND) * 1000;
                // Threads that got out of hand must still be kept from dialling the simulated addresses.
                if (!scheduler.isAbandoned()) Hooks.interceptor = null;
                TURN.release();
            }
        }
    }

    void inject(Fault fault) {
        network.run(() -> {
            live.inject(fault);
            live.runUntil(live.now());
        });
        // The fault may have paused the caller.
        scheduler.giveWay();
    }

    @Override
    public Threads threads() {
        return threads;
    }

    @Override
    public Sockets sockets() {
        return network;
    }

    @Override
    public long nanoTime() {
        threads.readClock();
        return nanoOrigin + scheduler.now() * 1000;
    }

    @Override
    public long epochMicros() {
        threads.readClock();
        // The deployment's own clock stands still once the test is over.
        return live.application(scheduler.family().application).clock() + scheduler.now() - live.now();
    }

    @Override
    public void drawFor(String method) {
        threads.drawFor(method);
    }

    @Override
    public long draw() {
        return threads.draw();
    }

    @Override
    public long drawFrom(String stream) {
        return threads.drawFrom(stream);
    }

    private final class LiveSurroundings implements Surroundings {
        @Override
        public long advance(long until) {
            live.runUntil(until);
            // The deployment stops at its limit, and the test may still be unwinding then.
            return live.now() < Limits.DURATION ? live.now() : until;
        }

        @Override
        public void interrupt() {
            live.interrupt();
        }
    }
}
