package org.sentinelsim.live.serve;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.Run;
import org.sentinelsim.cli.Serving;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.live.LiveRun;
import org.sentinelsim.scenario.Scenario;

/** Keeps a live run in step with the wall clock, and moves bytes between it and real sockets, all on one thread. */
public final class LoopbackServer implements Serving {
    /** A run keeps all that its clients send. */
    private static final int MOST_COMMANDS = 1_000_000;

    private static final long MOST_BYTES = 256 << 20;

    /** The most that is simulated between two looks at the sockets, if the machine cannot keep up. */
    private static final long STRIDE = 100 * Time.MS;

    /** A selector cannot sleep for less, so the run goes ahead of the wall clock by up to this much. */
    private static final long NAP = Time.MS;

    private final Selector selector = Selector.open();
    private volatile boolean stopped;
    private @Nullable Gateways gateways;

    public LoopbackServer() throws IOException {}

    @Override
    public Endpoints listen(Scenario scenario, long seed, String client, int firstPort) throws IOException {
        gateways = new Gateways(LiveRun.start(scenario, seed, List.of(client)), client, selector);
        return gateways.open(firstPort);
    }

    @Override
    public Run play(double speed, InputStream steps, Consumer<String> narrator) throws IOException {
        if (gateways == null) throw new IllegalStateException("it does not listen yet");
        LiveRun run = gateways.run;
        long end = run.scenario().end();
        TypedSteps operator = new TypedSteps(gateways, steps, narrator, this::stop, selector::wakeup);
        long start = System.nanoTime();
        while (!stopped && run.now() < end) {
            long elapsed = (System.nanoTime() - start) / 1000;
            long due = Math.min(end, (long) ((double) elapsed * speed));
            run.runUntil(Math.min(due, run.now() + STRIDE));
            for (SelectionKey key : selector.selectedKeys()) gateways.onReady(key);
            selector.selectedKeys().clear();
            operator.takeSteps();
            long ahead = Math.min(Math.min(end, run.now() + STRIDE), (long) ((double) (elapsed + NAP) * speed));
            while (run.nextAt() <= ahead) run.runUntil(run.nextAt());
            gateways.flush();
            operator.narrate();
            if (run.commandCount() >= MOST_COMMANDS || run.bytesSent() >= MOST_BYTES) {
                narrator.accept("The run ends here, since it keeps all that clients send, and they have reached the"
                        + " limit of a million commands or 256 MB.");
                break;
            }
            long sleep = (long) ((double) Math.min(end, run.nextAt()) / speed - (double) elapsed) / Time.MS;
            if (sleep > 0) selector.select(sleep);
            else selector.selectNow();
        }
        close();
        return run.finish();
    }

    @Override
    public void stop() {
        stopped = true;
        selector.wakeup();
    }

    @Override
    public void close() throws IOException {
        if (!selector.isOpen()) return;
        for (SelectionKey key : selector.keys()) key.channel().close();
        selector.close();
    }
}
