package org.sentinelsim.testbed.driver;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.directive.Listening;
import org.sentinelsim.directive.ProcessConf;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Distribution;
import org.sentinelsim.kernel.Rng;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Engine;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import redis.clients.jedis.exceptions.JedisException;

/** A real server or sentinel: its folder, which is its disk, and the process that runs there, if any. */
final class RealInstance extends RealProcess {
    /** An address that no step ever cuts off. */
    private static final String OPERATOR_IP = "127.0.0.2";

    private static final int CONFIG_WRITES = 64;

    final NodeSpec spec;
    final Path log;
    final List<Result.Boot> boots = new ArrayList<>();

    private final @Nullable Namespaces hosts;
    private final Path disk;
    private final Path conf;
    private String firstConf = "";

    Engine engine;

    RealInstance(
            TrialEnvironment environment,
            @Nullable Namespaces hosts,
            NodeSpec spec,
            Path trialFolder,
            Address address) {
        super(environment, address);
        this.hosts = hosts;
        this.spec = spec;

        engine = spec.engine();
        log = trialFolder.resolve(spec.name() + ".log");
        disk = trialFolder.resolve(spec.name());
        conf = disk.resolve("node.conf");
    }

    /** Makes its disk as it was at first. */
    void install(String confText) throws IOException {
        firstConf = confText;
        Folders.delete(disk);
        Files.createDirectories(disk);
        Files.writeString(conf, firstConf);
        restoreDiskSpeed();
    }

    void loseDisk() throws IOException {
        install(firstConf);
    }

    /** Makes it as if it had never run. */
    void erase() throws IOException {
        kill();
        awaitExit();
        loseDisk();
        Files.delete(log);
        boots.clear();
    }

    Path nodesConf() {
        return disk.resolve("nodes.conf");
    }

    void loseId() throws IOException {
        Files.deleteIfExists(nodesConf());
        Files.writeString(conf, Files.readString(conf).replaceAll("(?m)^sentinel myid .*$", ""));
    }

    void slowDisk(Distribution configWrite) throws IOException {
        Rng rng = Rng.of(WallClock.now(), spec.name());
        StringJoiner durations = new StringJoiner("\n");
        for (int i = 0; i < CONFIG_WRITES; i++) durations.add(Long.toString(configWrite.sample(rng)));
        Files.writeString(disk.resolve("config-write"), durations.toString());
    }

    void restoreDiskSpeed() throws IOException {
        boolean sentinel = spec.role() == Role.SENTINEL;
        slowDisk(sentinel ? spec.settings().get(SentinelConf.CONFIG_WRITE) : new Distribution.Constant(0));
    }

    void setDiskFull(boolean full) throws IOException {
        if (full) Files.writeString(disk.resolve("full"), "");
        else Files.deleteIfExists(disk.resolve("full"));
    }

    @Override
    public void start() throws IOException {
        boolean forgets = spec.role().isServer() && !spec.settings().get(ServerConf.PROCESS.configWritable);
        if (forgets) Files.writeString(conf, firstConf);
        launch("--logfile", "../" + log.getFileName());
        boots.add(new Result.Boot(WallClock.now(), spec.name(), address.host(), address.port()));
    }

    /** Starts a server on its own, after the trial, to see what its disk holds. */
    void startForInspection() throws IOException {
        setDiskFull(false);
        Files.writeString(conf, Files.readString(conf).replaceAll("(?m)^(replicaof|key-load-delay) .*$", ""));
        launch("--logfile", "/dev/null");
    }

    private void launch(String... options) throws IOException {
        List<String> command = new ArrayList<>(hosts == null ? List.of() : hosts.launcher(ip()));
        command.addAll(List.of(environment.server(engine), conf.toString()));
        command.addAll(hosts == null ? onLoopback() : onItsHost());
        command.addAll(List.of(options));
        if (spec.role() == Role.SENTINEL) command.add("--sentinel");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(disk.toFile())
                .redirectErrorStream(true)
                .redirectOutput(Redirect.to(disk.resolve("console").toFile()));
        builder.environment().put("TZ", "UTC");
        builder.environment().put("LC_ALL", "C");
        builder.environment().put("LOG_FILE", log.toString());
        if (environment.plan.slowDisk() != null) builder.environment().put("LD_PRELOAD", environment.plan.slowDisk());
        process = environment.start(builder);
    }

    private List<String> onLoopback() {
        List<String> options = new ArrayList<>(List.of("--bind", ip(), "--port", Integer.toString(address.port())));
        // Before 7.0, connections leave from the first bound address anyway.
        if (engine.major() >= 7) options.addAll(List.of("--bind-source-addr", ip()));
        return options;
    }

    /** The driver comes in through a socket file, which must not keep up a process that would listen nowhere. */
    private List<String> onItsHost() {
        Listening listening = new Listening(spec.settings(), spec.address());
        List<String> options = new ArrayList<>(List.of("--port", Integer.toString(listening.plainPort())));
        boolean listens = listening.plainPort() + listening.tlsPort() > 0
                && !listening.hosts().isEmpty();
        if (listens
                || !spec.settings()
                        .get(ProcessConf.of(spec.settings()).unixSocket)
                        .isEmpty()) {
            options.addAll(List.of("--unixsocket", socketFile().toString()));
        }
        return options;
    }

    private Path socketFile() {
        return disk.resolveSibling(spec.index() + ".sock");
    }

    boolean speaksTlsAt(Address dialled) {
        return dialled.host().equals(ip())
                && dialled.port() == new Listening(spec.settings(), spec.address()).tlsPort();
    }

    /** Whether it takes the driver's connection and password. */
    boolean admits() {
        return opens(this::operator);
    }

    boolean listens() {
        return opens(() -> dial(Time.SECOND));
    }

    private static boolean opens(Supplier<BoundConnection> link) {
        try {
            link.get().close();
            return true;
        } catch (JedisException refused) {
            return false;
        }
    }

    /** The last words of a process that ended by itself. */
    String complaint() throws IOException {
        List<String> lines = Stream.concat(
                        Files.exists(log) ? Files.readAllLines(log).stream() : Stream.empty(),
                        Files.readAllLines(disk.resolve("console")).stream())
                .toList();
        return String.join(" / ", lines.subList(Math.max(0, lines.size() - 3), lines.size()));
    }

    /** A connection with every right. The reply to its AUTH is the first to be read. */
    BoundConnection dial(long timeout) {
        return dial(OPERATOR_IP, timeout);
    }

    private BoundConnection dial(String from, long timeout) {
        BoundConnection link = hosts == null
                ? new BoundConnection(from, address, Time.SECOND, timeout, null)
                : new BoundConnection(socketFile(), timeout);
        link.send(List.of("AUTH", ConfWriter.OPERATOR, ConfWriter.OPERATOR));
        return link;
    }

    /** Runs one command on a connection of its own. */
    Object call(Object... words) {
        try (BoundConnection link = operator()) {
            return link.call(Stream.of(words).map(Object::toString).toArray(String[]::new));
        }
    }

    /** As {@link #dial}, ready for commands. */
    BoundConnection operator() {
        return operatorAt(OPERATOR_IP);
    }

    /** The same from a node's address, with that node's latency. */
    BoundConnection operatorAt(String from) {
        BoundConnection link = dial(from, 5 * Time.SECOND);
        try {
            link.reply();
            return link;
        } catch (RuntimeException e) {
            link.close();
            throw e;
        }
    }
}
