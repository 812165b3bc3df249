package org.sentinelsim.testbed.driver;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.data.WriteGaps;
import org.sentinelsim.fact.Fact;
import org.sentinelsim.kernel.Time;
import redis.clients.jedis.exceptions.JedisException;

/** The writes to one master. Each appends its number to a list, so that any server can be asked which it holds. */
final class RealLedger {
    static final String KEY = "w";

    /** The bytes of an RPUSH to that list in the replication stream, apart from its key and value. */
    private static final int FRAMING = 27;

    private static final long PATIENCE = 30 * Time.SECOND;

    private static final class Request {
        final String client;
        final long issuedAt = WallClock.now();
        final int count;
        long ackedAt = Time.NEVER;

        Request(String client, int count) {
            this.client = client;
            this.count = count;
        }
    }

    /** What a client did, kept until time 0 is known. */
    private record Report(long at, ClientThread client, Outcome outcome) {}

    enum Outcome {
        STARTED,
        STOPPED,
        WROTE,
        FAILED
    }

    final String key;

    private final String master;
    /** By the number of their first write. */
    private final Map<Integer, Request> requests = new LinkedHashMap<>();

    private final List<Report> reports = new ArrayList<>();
    private int issued;

    RealLedger(String master, String key) {
        this.key = key;
        this.master = master;
    }

    /** The values of the next writes, padded so that each takes {@code size} bytes. */
    synchronized String[] issue(String client, int count, long size) {
        requests.put(issued, new Request(client, count));
        String[] values = new String[count];
        for (int i = 0; i < count; i++) {
            String number = Integer.toString(issued++);
            values[i] = "0".repeat((int) Math.max(0, size - FRAMING - key.length() - number.length())) + number;
        }
        return values;
    }

    synchronized void acknowledge(String[] values) {
        requireNonNull(requests.get(Integer.parseInt(values[0]))).ackedAt = WallClock.now();
    }

    synchronized void report(ClientThread client, Outcome outcome) {
        reports.add(new Report(WallClock.now(), client, outcome));
    }

    private List<Fact.Silence> silences(long zero, long end) {
        Map<ClientThread, WriteGaps> clients = new LinkedHashMap<>();
        for (Report report : reports) {
            if (report.at() > end) break;
            WriteGaps client = clients.computeIfAbsent(report.client(), ClientThread::silences);
            switch (report.outcome()) {
                case STARTED, STOPPED -> client.setRunning(report.outcome() == Outcome.STARTED, report.at() - zero);
                case WROTE -> client.acknowledge(report.at() - zero);
                case FAILED -> client.fail();
            }
        }
        return clients.values().stream().map(client -> client.close(end - zero)).toList();
    }

    /** Which server is the final master is for the logs to say, so every one is asked. */
    synchronized Result.Writes audit(TrialNodes site, long zero, long end) throws IOException {
        List<RealInstance> servers = site.instances().stream()
                .filter(instance -> site.environment.protocol.mayHold(instance.spec, master))
                .sorted(Comparator.comparing(instance -> !instance.isRunning()))
                .toList();
        for (RealInstance server : servers) server.resume();
        Map<String, List<Fact.Share>> shares = new LinkedHashMap<>();
        for (RealInstance server : servers) {
            int[] held = held(server, site);
            if (held != null) shares.put(server.spec.name(), shares(held, zero, end));
        }
        return new Result.Writes(master, silences(zero, end), shares);
    }

    private List<Fact.Share> shares(int[] held, long zero, long end) {
        Map<String, Fact.Share> shares = new LinkedHashMap<>();
        requests.forEach((first, request) -> {
            boolean acked = request.ackedAt >= zero && request.ackedAt <= end;
            for (int write = first; write < first + request.count; write++) {
                boolean twice = held[write] > 1 && request.ackedAt >= zero && request.issuedAt <= end;
                Fact.Share one =
                        new Fact.Share(request.client, acked ? 1 : 0, acked && held[write] == 0 ? 1 : 0, twice ? 1 : 0);
                shares.merge(request.client, one, Fact.Share::plus);
            }
        });
        return List.copyOf(shares.values());
    }

    /** How often it holds each write. */
    private int @Nullable [] held(RealInstance server, TrialNodes site) throws IOException {
        if (!server.isRunning()) server.startForInspection();
        for (long limit = WallClock.now() + PATIENCE; WallClock.now() < limit && server.isRunning(); ) {
            try {
                List<String> values = site.environment.protocol.read(site, server, key);
                if (values == null) return null;
                int[] held = new int[issued];
                values.forEach(value -> held[Integer.parseInt(value)]++);
                return held;
            } catch (JedisException startingOrLoading) {
                site.clock.sleep(50 * Time.MS);
            }
        }
        return null;
    }
}
