package org.sentinelsim.testbed.driver;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.kernel.Address;

/** A node that runs as a process of its own. */
abstract class RealProcess implements ControlledNode {
    final TrialEnvironment environment;
    Address address;

    @Nullable
    Process process;

    RealProcess(TrialEnvironment environment, Address address) {
        this.environment = environment;
        this.address = address;
    }

    @Override
    public String ip() {
        return address.host();
    }

    boolean isRunning() {
        return process != null && process.isAlive();
    }

    void awaitExit() throws IOException {
        try {
            if (process != null) process.waitFor();
        } catch (InterruptedException e) {
            throw new IOException(e);
        }
    }

    @Override
    public void kill() {
        if (process != null) process.toHandle().destroyForcibly();
    }

    @Override
    public void shutDown() {
        if (process != null) process.toHandle().destroy();
    }

    @Override
    public void pause() throws IOException {
        signal("STOP");
    }

    @Override
    public void resume() throws IOException {
        signal("CONT");
    }

    /** Java has no call that stops or continues a process. */
    private void signal(String signal) throws IOException {
        if (process != null && process.isAlive())
            environment.shell.run("kill -" + signal + " " + process.pid() + " 2>/dev/null");
    }
}
