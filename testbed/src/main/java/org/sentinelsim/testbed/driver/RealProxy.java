package org.sentinelsim.testbed.driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.sentinelsim.directive.HaproxyConf;
import org.sentinelsim.directive.HaproxySpec;
import org.sentinelsim.kernel.Address;

/** A real HAProxy. What it prints is its log. */
final class RealProxy extends RealProcess {
    final HaproxySpec spec;

    private final Path conf;
    private final Path log;

    RealProxy(TrialEnvironment environment, HaproxySpec spec, Path trialFolder, Address address) {
        super(environment, address);
        this.spec = spec;

        conf = trialFolder.resolve(spec.node() + ".cfg");
        log = trialFolder.resolve(spec.node() + ".txt");
    }

    void install(Function<String, Address> addresses) throws IOException {
        Files.writeString(conf, HaproxyConfWriter.of(spec, addresses));
    }

    @Override
    public void start() throws IOException {
        awaitExit();
        process =
                environment.start(new ProcessBuilder(environment.server(HaproxyConf.ROLE), "-db", "-f", conf.toString())
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile())));
    }

    void checkRunning() throws IOException {
        if (!isRunning())
            throw new IOException(spec.node() + " ended by itself: " + String.join(" / ", Files.readAllLines(log)));
    }
}
