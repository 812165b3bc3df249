package org.sentinelsim.testbed.driver;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.data.WriteGaps;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.directive.LibraryOptions;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Settings;

/** A client node: a thread that writes, one request at a time, through the {@link RealClient} of its policy. */
final class ClientThread implements ControlledNode {
    final TrialNodes site;
    final NodeSpec spec;
    final Settings settings;
    final RealLedger ledger;
    private final String ip;
    private volatile @Nullable RealClient running;
    private volatile boolean paused;

    ClientThread(TrialNodes site, NodeSpec spec, String ip, RealLedger ledger) {
        this.site = site;
        this.spec = spec;
        this.ledger = ledger;
        settings = spec.settings();
        this.ip = Libraries.isUsedBy(spec) ? site.libraryIp() : ip;
    }

    @Override
    public String ip() {
        return ip;
    }

    @Override
    public void start() {
        RealClient client = site.environment.protocol.client(this);
        running = client;
        paused = false;
        ledger.report(this, RealLedger.Outcome.STARTED);
        new Thread(() -> run(client), spec.name()).start();
    }

    RealClient clientOfSentinels() {
        List<Address> sentinels = site.instances(site.scenario.nodes(Role.SENTINEL)).stream()
                .filter(sentinel -> settings.get(ClientConf.USE_SENTINELS)
                        && sentinel.spec.monitors().containsKey(spec.masterName()))
                .map(sentinel -> sentinel.address)
                .toList();
        String via = settings.get(ClientConf.VIA);
        String server = via.isEmpty()
                ? requireNonNull(site.scenario.masters().get(spec.masterName())).name()
                : via;
        String name = settings.get(ClientConf.MONITOR_NAME);
        Whereabouts master =
                new Whereabouts(name.isEmpty() ? spec.masterName() : name, sentinels, site.addressOf(server));
        LibraryOptions library = ClientConf.libraryOf(settings);
        if (library == null) return new PlainClient(this, master);
        return switch (settings.get(ClientConf.POLICY)) {
            case JEDIS -> new JedisClient(settings, master);
            case LETTUCE -> new LettuceClient(settings, master);
            case REDISSON -> new RedissonApplication(settings, master);
            default -> site.environment.hostOf(library).open(library, settings, master);
        };
    }

    BoundConnection dial(Address to, long timeout) {
        boolean secure = settings.has(ClientConf.TLS)
                ? settings.get(ClientConf.TLS)
                : site.instances().stream().anyMatch(instance -> instance.speaksTlsAt(to));
        boolean showsCertificate = !settings.has(ClientConf.TLS) || settings.get(ClientConf.TLS_CERTIFICATE);
        return new BoundConnection(
                ip,
                to,
                settings.get(ClientConf.CONNECT_TIMEOUT),
                timeout,
                secure ? site.environment.tls(showsCertificate) : null);
    }

    private void run(RealClient client) {
        try (client) {
            while (isAlive(client)) {
                String[] values = ledger.issue(
                        spec.name(), settings.get(ClientConf.WRITES_PER_REQUEST), settings.get(ClientConf.WRITE_SIZE));
                try {
                    client.write(values);
                    if (!isAlive(client)) return;
                    ledger.acknowledge(values);
                    ledger.report(this, RealLedger.Outcome.WROTE);
                    site.clock.sleep(settings.get(ClientConf.WRITE_EVERY));
                } catch (RuntimeException failed) {
                    if (isAlive(client)) ledger.report(this, RealLedger.Outcome.FAILED);
                    site.clock.sleep(settings.get(ClientConf.RETRY_AFTER) + settings.get(ClientConf.TIMER_SLACK));
                }
            }
        }
    }

    WriteGaps silences() {
        return new WriteGaps(spec.name(), settings.get(ClientConf.WRITE_EVERY));
    }

    /** Waits out a pause first. */
    private boolean isAlive(RealClient client) {
        while (paused && client.equals(running)) site.clock.sleep(2 * Time.MS);
        return client.equals(running);
    }

    @Override
    public void kill() {
        RealClient client = running;
        running = null;
        ledger.report(this, RealLedger.Outcome.STOPPED);
        if (client != null) client.close();
    }

    @Override
    public void shutDown() {
        kill();
    }

    @Override
    public void pause() {
        paused = true;
        ledger.report(this, RealLedger.Outcome.STOPPED);
    }

    @Override
    public void resume() {
        paused = false;
        if (running != null) ledger.report(this, RealLedger.Outcome.STARTED);
    }
}
