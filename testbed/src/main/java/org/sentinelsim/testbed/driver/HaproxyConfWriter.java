package org.sentinelsim.testbed.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sentinelsim.directive.HaproxyConf;
import org.sentinelsim.directive.HaproxySpec;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Values;

/** Writes the haproxy.cfg of a node. It holds only what the scenario gives, so that the real defaults are tested too. */
record HaproxyConfWriter(HaproxySpec proxy, Function<String, Address> addresses, StringBuilder text) {
    private static final List<Directive<?>> OF_A_SERVER_LINE = List.of(
            HaproxyConf.INTER,
            HaproxyConf.FASTINTER,
            HaproxyConf.DOWNINTER,
            HaproxyConf.RISE,
            HaproxyConf.FALL,
            HaproxyConf.ON_MARKED_DOWN,
            HaproxyConf.ON_MARKED_UP);

    /** {@code addresses} gives a node's address in the trial, by its name. */
    static String of(HaproxySpec proxy, Function<String, Address> addresses) {
        HaproxyConfWriter file = new HaproxyConfWriter(proxy, addresses, new StringBuilder());
        file.write();
        return file.text.toString();
    }

    private void write() {
        Address own = addresses.apply(proxy.node().name());
        line("global");
        line("nbthread", 1);
        line("maxconn", 200);
        line("spread-checks", proxy.get(HaproxyConf.SPREAD_CHECKS));
        line("defaults");
        line("mode", "tcp");
        // The firewall knows it by this address.
        line("source", own.host());
        for (Directive<?> directive : HaproxyConf.TABLE.directives()) {
            if (directive.name().startsWith("timeout-") && !proxy.get(directive).equals(0L))
                line(directive.name().replace('-', ' '), valueOf(directive));
        }
        if (!proxy.sentinels().isEmpty()) proxy.servers().forEach(this::sentinelChecks);
        line("listen", "redis");
        line("bind", own);
        // HAProxy 3.3 changed this default.
        line("balance", valueOf(HaproxyConf.BALANCE));
        if (isGiven(HaproxyConf.RETRIES)) line("retries", proxy.get(HaproxyConf.RETRIES));
        if (proxy.get(HaproxyConf.REDISPATCH)) line("option", "redispatch");
        roleCheck();
        proxy.servers().forEach(this::server);
    }

    private void roleCheck() {
        beginCheck(proxy.get(HaproxyConf.USERNAME), proxy.get(HaproxyConf.PASSWORD));
        for (HaproxyConf.Probe probe : proxy.get(HaproxyConf.CHECK)) {
            switch (probe) {
                case CONNECT -> {}
                case PING -> exchange("PING", "+PONG");
                case ROLE -> exchange("info replication", "role:master");
                case QUIT -> exchange("QUIT", "+OK");
            }
        }
    }

    private void server(NodeSpec server) {
        if (!proxy.sentinels().isEmpty())
            line(
                    "use-server",
                    server,
                    "if { nbsrv(names-" + server + ") ge",
                    proxy.get(HaproxyConf.ASK_SENTINELS),
                    "}");
        List<Object> words = new ArrayList<>(List.of("server", server, addresses.apply(server.name())));
        if (!proxy.get(HaproxyConf.CHECK).isEmpty()) words.add("check");
        if (proxy.isBackup(server)) words.add("backup");
        for (Directive<?> option : OF_A_SERVER_LINE) {
            if (isGiven(option) && !valueOf(option).equals("none")) words.addAll(List.of(option, valueOf(option)));
        }
        line(words.toArray());
    }

    private void sentinelChecks(NodeSpec server) {
        line("backend", "names-" + server);
        beginCheck("", proxy.get(HaproxyConf.SENTINEL_PASSWORD));
        exchange("PING", "+PONG");
        // The end of the line keeps one address from matching another that begins with it.
        exchange(
                "SENTINEL get-master-addr-by-name " + server.masterName(),
                addresses.apply(server.name()).host() + "\r");
        for (NodeSpec sentinel : proxy.sentinels())
            line(
                    "server",
                    sentinel,
                    addresses.apply(sentinel.name()),
                    "check inter",
                    valueOf(HaproxyConf.SENTINEL_INTER),
                    "rise",
                    valueOf(HaproxyConf.SENTINEL_RISE),
                    "fall",
                    valueOf(HaproxyConf.SENTINEL_FALL));
    }

    private void beginCheck(String user, String password) {
        line("option", "tcp-check");
        line("tcp-check", "connect");
        if (!password.isEmpty())
            exchange("AUTH " + (user.isEmpty() ? "" : ConfWriter.quoted(user) + " ") + password, "+OK");
    }

    /** In hexadecimal, a user's text stays one word. */
    private void exchange(String command, String expected) {
        line("tcp-check", "send-binary", HexFormat.of().formatHex((command + "\r\n").getBytes(UTF_8)));
        line("tcp-check", "expect", "binary", HexFormat.of().formatHex(expected.getBytes(UTF_8)));
    }

    private boolean isGiven(Directive<?> directive) {
        return proxy.node().settings().has(directive);
    }

    private String valueOf(Directive<?> directive) {
        Object value = proxy.get(directive);
        if (value instanceof Long time) return Math.max(1, Time.millis(time)) + "ms";
        return value instanceof Enum<?> choice ? Values.wordFor(choice) : value.toString();
    }

    private void line(Object... words) {
        text.append(Stream.of(words).map(Object::toString).collect(Collectors.joining(" ")))
                .append('\n');
    }
}
