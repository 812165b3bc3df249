package org.sentinelsim.directive;

import java.util.Map;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Table;
import org.sentinelsim.scenario.ValueType;

/** The time-outs of the {@code JedisClientConfig}s of a {@code JedisSentinelPool}. */
public final class JedisOptions extends LibraryOptions {
    private static final ValueType<Long> MILLIS = span("ms", "0");

    public final Directive<Long> socketTimeout =
            replyLimit("socketTimeoutMillis", MILLIS, 2 * Time.SECOND, "How long it waits for a reply; 0 for ever");

    public final Directive<Long> connectionTimeout = derived(
            "connectionTimeoutMillis",
            MILLIS,
            settings -> settings.has(ClientConf.CONNECT_TIMEOUT) || settings.has(ClientConf.TIMEOUT)
                    ? settings.get(ClientConf.CONNECT_TIMEOUT)
                    : 2 * Time.SECOND,
            "How long it waits for a connection; 0 for ever");

    JedisOptions(Table table) {
        super(table, "Jedis", "7.5.3");
    }

    @Override
    public boolean takesBehaviours() {
        return true;
    }

    @Override
    public Map<String, Object> recommended() {
        return inOrder("socketTimeoutMillis", 1000, "connectionTimeoutMillis", 500);
    }

    @Override
    public String code(Map<String, Object> options) {
        StringBuilder code = new StringBuilder("DefaultJedisClientConfig.builder()");
        options.forEach((key, value) -> code.append("." + key + "(" + value + ")"));
        return code.toString();
    }
}
