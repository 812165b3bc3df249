package org.sentinelsim.testbed.driver;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.slots.KeySlot;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.exceptions.JedisMovedDataException;
import redis.clients.jedis.exceptions.JedisRedirectionException;

/** Asks a cluster's nodes for its key's master, writes there, and follows {@code MOVED} and {@code ASK}. */
final class ClusterClient extends OwnClient {
    private static final int MOST_REDIRECTIONS = 5;

    private final List<Address> nodes = new ArrayList<>();

    ClusterClient(ClientThread node) {
        super(node);
        node.site.instances().forEach(instance -> nodes.add(instance.address));
    }

    @Override
    public void write(String[] values) {
        try {
            BoundConnection open = link;
            write(open != null ? open : moveTo(ask()), false, values, MOST_REDIRECTIONS);
        } catch (JedisException e) {
            throw failed(e);
        }
    }

    private void write(BoundConnection to, boolean asking, String[] values, int redirections) {
        try {
            append(to, asking, values);
        } catch (JedisRedirectionException redirection) {
            if (redirections == 0) throw redirection;
            if (redirection instanceof JedisMovedDataException) {
                write(moveTo(targetOf(redirection)), false, values, redirections - 1);
                return;
            }
            try (BoundConnection once = dial(targetOf(redirection))) {
                write(once, true, values, redirections - 1);
            }
        }
    }

    static Address targetOf(JedisRedirectionException redirection) {
        return new Address(
                redirection.getTargetNode().getHost(),
                redirection.getTargetNode().getPort());
    }

    /** The node that answers is asked first next time. */
    private Address ask() {
        for (Address server : List.copyOf(nodes)) {
            Address owner = ask(server);
            if (owner == null) continue;
            nodes.remove(server);
            nodes.add(0, server);
            return owner;
        }
        throw new JedisConnectionException("no node names a master");
    }

    /** Each range of the reply is its first and last slot, and then its master. */
    private @Nullable Address ask(Address server) {
        int slot = KeySlot.of(node.ledger.key);
        try (BoundConnection question = dial(server)) {
            for (Object entry : (List<?>) question.call("CLUSTER", "SLOTS")) {
                List<?> range = (List<?>) entry;
                if (slot < (Long) range.get(0) || slot > (Long) range.get(1)) continue;
                List<String> master = BoundConnection.texts(range.get(2));
                return new Address(
                        master.get(0).isEmpty() ? server.host() : master.get(0), Integer.parseInt(master.get(1)));
            }
            return null;
        } catch (JedisException e) {
            return null;
        }
    }

    private BoundConnection moveTo(Address master) {
        disconnect();
        BoundConnection open = dial(master);
        link = open;
        return open;
    }

    private BoundConnection dial(Address to) {
        BoundConnection open = node.dial(to, settings.get(ClientConf.TIMEOUT));
        try {
            open.authenticate(settings.get(ClientConf.USERNAME), settings.get(ClientConf.PASSWORD));
            return open;
        } catch (JedisException e) {
            open.close();
            throw e;
        }
    }
}
