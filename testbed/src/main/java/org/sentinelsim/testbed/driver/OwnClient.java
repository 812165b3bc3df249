package org.sentinelsim.testbed.driver;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Settings;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;

/** A client that is no library's: it does over Jedis connections what its settings say. */
abstract class OwnClient implements RealClient {
    final ClientThread node;
    final Settings settings;
    volatile @Nullable BoundConnection link;

    OwnClient(ClientThread node) {
        this.node = node;
        this.settings = node.settings;
    }

    /** Appends the values in one pipeline, and then waits for as many replicas as it should. */
    final void append(BoundConnection to, boolean asking, String[] values) {
        for (String value : values) {
            if (asking) to.send(List.of("ASKING"));
            to.send(List.of("RPUSH", node.ledger.key, value));
        }
        for (Object reply : to.replies(asking ? 2 * values.length : values.length)) {
            if (reply instanceof JedisDataException refusal) throw refusal;
        }
        int wanted = settings.get(ClientConf.WAIT_REPLICAS);
        long limit = Time.millis(settings.get(ClientConf.WAIT_TIMEOUT));
        if (wanted > 0 && (Long) to.call("WAIT", Integer.toString(wanted), Long.toString(limit)) < wanted)
            throw new JedisDataException("too few replicas");
    }

    /** Drops its connection, unless it keeps one on which a server has answered with an error. */
    final JedisException failed(JedisException e) {
        if (e instanceof JedisConnectionException || !settings.get(ClientConf.KEEP_ON_ERROR)) disconnect();
        return e;
    }

    final void disconnect() {
        BoundConnection open = link;
        link = null;
        if (open != null) open.close();
    }

    @Override
    public void close() {
        disconnect();
    }
}
