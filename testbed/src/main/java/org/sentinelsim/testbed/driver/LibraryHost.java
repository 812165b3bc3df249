package org.sentinelsim.testbed.driver;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.directive.LibraryOptions;
import org.sentinelsim.file.OrderedMap;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Settings;

/**
 * A program in another language that runs the clients of one library for all trials, since starting one for each would
 * load the machine. It takes a line of JSON for each order, and answers each write with "CLIENT ok" or "CLIENT failed".
 */
final class LibraryHost {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final String name;
    private final Process process;
    private final Writer orders;
    private final AtomicInteger clients = new AtomicInteger();
    private final Map<Integer, CompletableFuture<Boolean>> writing = new ConcurrentHashMap<>();

    LibraryHost(String name, List<String> command, TrialEnvironment environment) throws IOException {
        this.name = name;
        process = environment.start(new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT));
        orders = process.outputWriter(StandardCharsets.UTF_8);
        BufferedReader answers = process.inputReader(StandardCharsets.UTF_8);
        if (!"ready".equals(answers.readLine())) throw new IOException("the program for " + name + " did not start");
        Thread reader = new Thread(() -> answers.lines().forEach(this::onAnswer), name);
        reader.setDaemon(true);
        reader.start();
    }

    private void onAnswer(String line) {
        String[] words = line.split(" ", -1);
        CompletableFuture<Boolean> outcome = writing.remove(Integer.parseInt(words[0]));
        if (outcome != null) outcome.complete(words[1].equals("ok"));
    }

    /** A trial whose clients had no program would look like one long outage. */
    void checkAlive() throws IOException {
        if (!process.isAlive()) throw new IOException("the program for " + name + " ended");
    }

    RealClient open(LibraryOptions library, Settings settings, Whereabouts master) {
        int client = clients.incrementAndGet();
        Map<String, Object> opening = OrderedMap.of("name", master.masterName())
                .with(
                        "sentinels",
                        master.sentinels().stream().map(LibraryHost::endpoint).toList())
                .with("server", endpoint(master.server()))
                .with("username", settings.get(ClientConf.USERNAME))
                .with("password", settings.get(ClientConf.PASSWORD))
                .with("sentinelUsername", settings.get(ClientConf.SENTINEL_USER))
                .with("sentinelPassword", settings.get(ClientConf.SENTINEL_PASS))
                .with("never", Time.NEVER)
                .with("options", Libraries.changedOptions(library, settings));
        tell(client, "open", opening);
        return new RealClient() {
            @Override
            public void write(String[] values) {
                CompletableFuture<Boolean> outcome = new CompletableFuture<>();
                writing.put(client, outcome);
                tell(client, "write", values);
                if (!outcome.join()) throw new IllegalStateException("the write failed");
            }

            @Override
            public void close() {
                onAnswer(client + " failed");
                if (process.isAlive()) tell(client, "close", true);
            }
        };
    }

    private static Map<String, Object> endpoint(Address address) {
        return Map.of("host", address.host(), "port", address.port());
    }

    private synchronized void tell(int client, String order, Object argument) {
        try {
            orders.write(JSON.writeValueAsString(Map.of("client", client, order, argument)) + "\n");
            orders.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
