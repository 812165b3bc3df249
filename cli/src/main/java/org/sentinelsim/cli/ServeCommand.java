package org.sentinelsim.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.Run;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.fact.Exchange;
import org.sentinelsim.file.InputException;
import org.sentinelsim.file.Json;
import org.sentinelsim.file.OrderedMap;
import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Offers a simulated deployment on loopback ports, for redis-cli and clients in any language.",
        footer = "%nEach line of standard input is a step, as in 'crash: current-master' or 'pause: s1, for: 5s'."
                + " 'quit' or Ctrl-C ends the run early, and still writes the report.")
final class ServeCommand extends SingleRunCommand {
    private static final double SLOWEST = 0.01;
    private static final double FASTEST = 1000;

    @Option(names = "--speed", paramLabel = "FACTOR", description = "Simulated seconds in a real second. Default: 1.")
    private double speed = 1;

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The first sentinel's port; the other nodes get those after it. Default: free ones.")
    private int port;

    @Option(
            names = "--as",
            paramLabel = "NODE",
            description = "The client node that connections come from. Default: the first, or a new one called app.")
    private @Nullable String client;

    @Option(names = "--json", description = "Prints the addresses as one line of JSON when ready, and nothing else.")
    private boolean json;

    @Override
    public Integer call() throws IOException, URISyntaxException {
        if (!(speed >= SLOWEST && speed <= FASTEST)) throw new InputException("--speed must be from 0.01 to 1000");
        if (port < 0 || port > 65_535) throw new InputException("--port must be from 1 to 65535");
        ScenarioFile file = set.open(source, console);
        Scenario scenario = file.scenario();
        List<NodeSpec> clients = scenario.nodes(Role.CLIENT);
        String name = client != null
                ? client
                : clients.isEmpty() ? "app" : clients.get(0).name();
        if (client != null && !clients.isEmpty()) scenario.requireNode(name);
        CompletableFuture<Boolean> written = new CompletableFuture<>();
        try (Serving serving = load();
                Interruption ignored = new Interruption(() -> {
                    serving.stop();
                    written.join();
                })) {
            Serving.Endpoints endpoints = serving.listen(scenario, seed(file), name, port);
            OutputFolder folder = openFolder(file, List.of(name));
            announce(endpoints, scenario, name);
            Run run = serving.play(speed, System.in, console::note);
            try (Writer log = new OutputStreamWriter(new BufferedOutputStream(folder.stream(logOf(name))), UTF_8)) {
                for (Exchange exchange : Exchange.All.in(run.evidence().facts())) log.write(exchange + "\n");
            }
            return publish(run, List.of(), folder, "", json ? Told.NOTHING : Told.STORY);
        } finally {
            written.complete(true);
        }
    }

    private void announce(Serving.Endpoints endpoints, Scenario scenario, String name) {
        if (json) {
            console.data(Json.line(OrderedMap.of("master_name", endpoints.masterName())
                    .with("sentinels", endpoints.sentinels())
                    .with("nodes", endpoints.nodes())));
            return;
        }
        Columns nodes = new Columns(3);
        endpoints
                .nodes()
                .forEach((node, address) -> nodes.add(
                        "  " + node, address, scenario.requireNode(node).role().name()));
        console.say("Serving " + endpoints.masterName() + " (" + scenario.engine() + ", simulated):\n\n"
                + nodes
                + "\n"
                + Console.wrap("Your connections come from the node " + name + ". The run lasts "
                        + Words.duration(scenario.end()) + "; --set duration=TIME changes that. To add a fault,"
                        + " type a step such as 'crash: current-master'. To end now, type 'quit' or press Ctrl-C.")
                + "\n\n");
    }

    private static Serving load() throws IOException, URISyntaxException {
        // One of its libraries would complain on standard error that it has nowhere to log.
        System.setProperty("slf4j.internal.verbosity", "ERROR");
        Path jar = Main.companion("sentinelsim.live", "sentinel-sim-live.jar");
        ClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, Serving.class.getClassLoader());
        return ServiceLoader.load(Serving.class, loader)
                .findFirst()
                .orElseThrow(() -> new InputException(
                        "serve needs " + jar + ", which is missing. In a checkout, ./sentinel-sim serve builds it"));
    }
}
