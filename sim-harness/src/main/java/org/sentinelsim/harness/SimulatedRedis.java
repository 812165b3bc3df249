package org.sentinelsim.harness;

import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.Deployment;
import org.sentinelsim.Fault;
import org.sentinelsim.NodeView;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.fact.Exchange;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Trigger;

/**
 * The simulated deployment of the running test. A method with {@link SimulatedTest} or {@link Simulated} gets it as a
 * parameter, and {@link #run} gives it to any other code.
 *
 * <p>The test runs on the client node {@code app}. Its threads, sleeps, time-outs and sockets are simulated, so it builds
 * its Redis client as in production, from {@link #sentinels} and {@link #masterName}.
 */
public final class SimulatedRedis {
    static final SimulatedRedis INSTANCE = new SimulatedRedis();

    /** Code to run against a simulated deployment. */
    @FunctionalInterface
    public interface Body {
        void run(SimulatedRedis redis) throws Throwable;
    }

    /** Work for an application instance that gives no result. */
    @FunctionalInterface
    public interface Job {
        void run() throws Exception;
    }

    private SimulatedRedis() {}

    /** As {@link #run(Scenario, Body)}. */
    public static Trace run(Deployment deployment, Body body) {
        return run(deployment.scenario(), body);
    }

    /**
     * Runs code once against a scenario, with the scenario's seed.
     *
     * @throws AssertionError with the seed, the faults and the story, if the code throws or does not end
     */
    public static Trace run(Scenario scenario, Body body) {
        Outcome outcome = TestRun.of(scenario, scenario.seed(), body);
        if (outcome.failure() != null) throw FailureMessage.of(outcome, "run", "");
        return outcome.trace();
    }

    /** The name under which the sentinels know the master. */
    public String masterName() {
        return TestRun.current().live.masterName();
    }

    /** The sentinels' addresses, each as {@code host:port}. */
    public Set<String> sentinels() {
        Set<String> addresses = new LinkedHashSet<>();
        for (Address address : TestRun.current().live.sentinels()) addresses.add(address.toString());
        return Collections.unmodifiableSet(addresses);
    }

    /** The sentinels and the master's name in Lettuce's form, {@code redis-sentinel://host:port,host:port#name}. */
    public String uri() {
        return "redis-sentinel://" + String.join(",", sentinels()) + "#" + masterName();
    }

    /** Plays a fault now, or when its own {@code after} or {@code when} says. */
    public void inject(Fault fault) {
        TestRun.current().inject(fault);
    }

    /**
     * Starts a task on a new thread of an application instance, which is a client node of the deployment. The task, and
     * all threads that it starts, reach the network from that node's host and stop when a fault pauses or kills it.
     *
     * <p>A crash cancels the future. A task for an instance that is down waits for its restart. A failed assertion in
     * the task fails the test at once, and so does, at the end, an exception that nobody took from the future.
     */
    public <T> Future<T> on(String application, Callable<T> task) {
        return TestRun.current().instances.start(application, task);
    }

    /** As {@link #on(String, Callable)}. */
    public Future<@Nullable Void> on(String application, Job job) {
        return TestRun.current().instances.<@Nullable Void>start(application, () -> {
            job.run();
            return null;
        });
    }

    /** Sleeps until a node logs the next event of a type, and at most a millisecond longer. */
    public Event await(EventType type) throws InterruptedException {
        return await(event -> event.type() == type);
    }

    /** As {@link #await(EventType)}, for an event such as {@code "+sdown master"}. */
    public Event await(String event) throws InterruptedException {
        return await(Trigger.parse(event)::matches);
    }

    private Event await(Predicate<Event> wanted) throws InterruptedException {
        TestRun run = TestRun.current();
        List<Event> events = run.live.simulation().events();
        for (int next = events.size(); ; next++) {
            while (next == events.size())
                run.threads.sleep(Duration.ofNanos(900_000).toNanos());
            if (wanted.test(events.get(next))) return events.get(next);
        }
    }

    /** The simulated time since the test began. */
    public Duration elapsed() {
        return Time.toDuration(TestRun.current().threads.now());
    }

    /** Whether the scenario's duration has yet to pass. A generated one leaves time to recover from its last fault. */
    public boolean hasTimeLeft() {
        TestRun run = TestRun.current();
        return run.threads.now() < run.scenario.end();
    }

    /** A node as it is now, with its address and what it believes. */
    public NodeView view(String node) {
        return TestRun.current().live.simulation().view(node);
    }

    /** What the applications have sent so far, and the replies. */
    public List<Exchange> commands() {
        return List.copyOf(TestRun.current().live.commands());
    }

    /** Runs code with the real clock, threads and network, such as a call to a real database. No simulated time passes. */
    public <T> T outside(Callable<T> task) throws Exception {
        TestRun run = TestRun.current();
        run.scheduler.stepOut();
        try {
            return task.call();
        } finally {
            run.scheduler.stepIn();
        }
    }

    @Override
    public String toString() {
        return "the simulated deployment";
    }
}
