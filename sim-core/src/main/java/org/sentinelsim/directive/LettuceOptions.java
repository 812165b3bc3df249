package org.sentinelsim.directive;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import org.sentinelsim.directive.Backoff.Growth;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.Table;
import org.sentinelsim.scenario.ValueType;
import org.sentinelsim.scenario.ValueType.Shape;

/** What Lettuce's {@code SocketOptions} and {@code ClientResources} say of a connection to a sentinel URI. */
public final class LettuceOptions extends LibraryOptions {
    private static final Map<String, String> CODE = Map.of(
            "timeout",
            "uri.setTimeout(%s)",
            "connectTimeout",
            "socketOptions.connectTimeout(%s)",
            "tcpUserTimeout",
            "socketOptions.tcpUserTimeout(TcpUserTimeoutOptions.builder().enable().tcpUserTimeout(%s).build())",
            "reconnectDelay",
            "clientResources.reconnectDelay(%s)");

    public final Directive<Long> connectTimeout = adopt(ClientConf.IOREDIS.connectTimeout);
    public final Directive<Long> tcpUserTimeout = derived(
            "tcpUserTimeout",
            span("", ""),
            settings -> Time.NEVER,
            "How long TCP waits for an acknowledgement before it closes the connection; needs Netty's epoll transport");
    public final Directive<Backoff> reconnectDelay = derived(
            "reconnectDelay",
            new ValueType<>(Shape.TEXT, LettuceOptions::readDelay),
            settings -> new Backoff(Growth.EXPONENTIAL, Time.MS / 2, settings.get(ClientConf.MAX_BACKOFF)),
            "The pause before a reconnect, as `Delay.constant(200ms)`; if not given, it doubles from 1 ms to max-backoff");

    LettuceOptions(Table table) {
        super(table, "Lettuce", "7.7.0");
    }

    @Override
    public boolean takesBehaviours() {
        return true;
    }

    @Override
    public Map<String, Object> recommended() {
        return inOrder(
                "tcpUserTimeout", "Duration.ofSeconds(2)",
                "connectTimeout", "Duration.ofSeconds(1)",
                "reconnectDelay", "Delay.constant(Duration.ofMillis(200))");
    }

    @Override
    public String code(Map<String, Object> options) {
        List<String> calls = new ArrayList<>();
        options.forEach(
                (key, value) -> calls.add(CODE.getOrDefault(key, key + "(%s)").replace("%s", value.toString())));
        return String.join(";\n", calls);
    }

    private static Backoff readDelay(Entry entry) {
        Matcher parts = expression(entry, "delay\\.constant\\((.+)\\)", "Delay.constant(DELAY)");
        return Backoff.constant(span(entry, parts.group(1), "", 0));
    }
}
