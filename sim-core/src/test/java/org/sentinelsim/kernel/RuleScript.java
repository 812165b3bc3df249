package org.sentinelsim.kernel;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.Deployment;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.world.World;

/**
 * Plays a text file of inputs on one process, and compares what it logs and sends with the rest of that file. No packet
 * travels and no other process runs: the file says what the others answer. The README beside the files has the syntax.
 */
public abstract class RuleScript {
    private static final long TICK = 100 * Time.MS;

    protected World world;

    /** What the output has in place of ids and addresses. */
    protected final Map<String, String> names = new LinkedHashMap<>();

    private final Map<String, Map<String, String>> states = new HashMap<>();
    private final Map<Socket, Queue<Message>> unanswered = new HashMap<>();
    private final Set<Socket> subscriptions = new HashSet<>();
    private final List<String> output = new ArrayList<>();
    private Process process;
    private String shown;
    private int eventsSeen;
    private long now;
    private long lastTick;

    protected abstract Deployment deployment();

    /** Readies the process under test, in {@link #world}. */
    protected abstract Process start(String node);

    protected abstract void tick(long sinceLastTick);

    /** Null if the message gets no answer. */
    protected abstract @Nullable Message answer(String node, Message message);

    /** An input that only this protocol has. */
    protected abstract void input(String node, String verb, List<String> words);

    protected abstract String describe(Message message);

    public static List<Path> files(String folder) throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/rules", folder))) {
            return files.sorted().toList();
        }
    }

    public final void check(Path file) throws IOException {
        List<String> expected = Files.readAllLines(file);
        for (String line : expected) {
            if (!line.startsWith(" ")) output.add(line);
            if (line.startsWith(">")) play(line.substring(1).strip());
        }
        if (Boolean.getBoolean("rewrite")) Files.write(file, output);
        else assertThat(String.join("\n", output)).as("%s", file).isEqualTo(String.join("\n", expected));
    }

    private void play(String line) {
        List<String> words = new ArrayList<>();
        Map<String, String> values = new LinkedHashMap<>();
        for (String word : line.split(" +", -1)) {
            String[] pair = word.split("=", 2);
            if (pair.length == 2) values.put(pair[0], pair[1]);
            else words.add(word);
        }
        switch (words.get(0)) {
            case "start" -> begin(words.get(1), values);
            case "show" -> shown = String.join("|", words.subList(1, words.size()));
            case "jump" -> advance(Long.parseLong(words.get(1)) * Time.MS);
            case "until" -> {
                while (now < Long.parseLong(words.get(1)) * Time.MS) {
                    advance(TICK);
                    handle(() -> tick(now - lastTick));
                    lastTick = now;
                }
            }
            default -> {
                state(words.get(0)).putAll(values);
                handle(() -> {
                    if (words.size() > 1) input(words.get(0), words.get(1), words.subList(2, words.size()));
                });
            }
        }
    }

    private void begin(String node, Map<String, String> settings) {
        Deployment deployment = deployment();
        for (Map.Entry<String, String> setting : settings.entrySet())
            deployment = deployment.set(setting.getKey(), setting.getValue());
        world = new World(deployment.scenario(), 1, World.Mode.WITHOUT_SHORTCUTS);
        names.clear();
        states.clear();
        for (NodeSpec spec : world.scenario.nodes()) {
            names.put(spec.address().toString(), spec.name());
            names.put(spec.address().host() + " " + spec.address().port(), spec.name());
        }
        shown = "none";
        now = 0;
        lastTick = 0;
        process = start(node);
        // A socket that is still connecting keeps what is written to it, and the clock never runs to end that.
        for (Socket socket : Arrays.copyOf(process.sockets, process.openSockets)) {
            if (!socket.isConnected()) continue;
            unanswered.put(socket, new ArrayDeque<>());
            socket.handshake = new Handshake(socket, socket.remote().address());
        }
        int lines = output.size();
        eventsSeen = 0;
        for (int i = 0; i < 3; i++) handle(() -> tick(0));
        output.subList(lines, output.size()).clear();
    }

    private void advance(long by) {
        now += by;
        process.node.jumpClock(by);
    }

    /** Runs a handler, and then the answers to what it sent, which take no time. */
    private void handle(Runnable handler) {
        process.submit(handler);
        for (boolean more = true; more; ) {
            printEvents();
            more = false;
            for (Socket socket : Arrays.copyOf(process.sockets, process.openSockets)) more |= serve(socket);
        }
    }

    private boolean serve(Socket socket) {
        String node = names.get(socket.handshake.address.toString());
        String link = state(node).getOrDefault("link", "up");
        boolean fresh = unanswered.putIfAbsent(socket, new ArrayDeque<>()) == null;
        if (fresh && shown.contains("connect")) print("connects to " + node);
        if (link.equals("refused")) {
            process.submit(socket::fail);
            return true;
        }
        if (fresh) process.submit(socket::connected);
        for (Message message : requireNonNullElse(socket.handshake.unsent, List.<Message>of())) {
            if (describe(message).matches("(" + shown + ").*")) print("to " + node + ": " + describe(message));
            if (message.label().equals("SUBSCRIBE")) subscriptions.add(socket);
            unanswered.get(socket).add(message);
        }
        socket.handshake.unsent = null;
        if (link.equals("silent")) return false;
        // Hellos keep a real subscription busy.
        if (subscriptions.contains(socket)) process.receive(socket, new Wire.Text("hello"));
        Message request = unanswered.get(socket).poll();
        Message answer = request == null ? null : answer(node, request);
        if (answer != null) process.receive(socket, answer);
        return request != null;
    }

    /** What the file has said of a node with {@code key=value}. */
    protected final Map<String, String> state(String node) {
        return states.computeIfAbsent(node, unused -> new HashMap<>());
    }

    protected final long number(String node, String key, long otherwise) {
        return state(node).containsKey(key) ? Long.parseLong(state(node).get(key)) : otherwise;
    }

    protected final Address address(String node) {
        return world.named(node).node().address();
    }

    private void printEvents() {
        while (eventsSeen < world.events().size()) {
            Event event = world.events().get(eventsSeen++);
            if (event.type() != EventType.CONFIG_SAVED || shown.contains("saves")) add(event.text());
        }
    }

    protected final void print(String line) {
        printEvents();
        add(line);
    }

    private void add(String line) {
        String text = line;
        for (Map.Entry<String, String> name : names.entrySet()) text = text.replace(name.getKey(), name.getValue());
        text = text.replaceAll("[0-9a-f]{40}", "ID")
                .replaceAll(" @ mymaster \\w+", "")
                .replaceAll("\\b([mrs]\\d) \\1\\b", "$1");
        output.add("  " + Time.millis(now) + " " + text);
    }
}
