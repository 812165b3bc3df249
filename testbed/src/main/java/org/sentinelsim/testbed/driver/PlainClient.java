package org.sentinelsim.testbed.driver;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Time;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;

/** Finds its master through the sentinels, or always goes to one server. */
final class PlainClient extends OwnClient {
    private static final long RESUBSCRIBE = 5 * Time.SECOND;

    private final String masterName;

    private final List<Address> sentinels;

    private final Set<BoundConnection> subscriptions = ConcurrentHashMap.newKeySet();
    private @Nullable Address master;
    private volatile @Nullable Address announced;

    private volatile boolean closed;

    PlainClient(ClientThread node, Whereabouts whereabouts) {
        super(node);
        masterName = whereabouts.masterName();
        master = whereabouts.sentinels().isEmpty() ? whereabouts.server() : null;

        this.sentinels = new ArrayList<>(whereabouts.sentinels());

        if (settings.get(ClientConf.SUBSCRIBE)) {
            for (Address sentinel : sentinels) new Thread(() -> listen(sentinel), node.spec.name()).start();
        }
    }

    @Override
    public void write(String[] values) {
        Address news = announced;
        announced = null;
        BoundConnection open = link;
        if (news != null && !news.equals(master)) open = connect(news);
        else if (open == null)
            open = connect(
                    master != null && (sentinels.isEmpty() || !settings.get(ClientConf.ASK_ON_RECONNECT))
                            ? master
                            : ask());
        try {
            append(open, false, values);
        } catch (JedisException e) {
            throw failed(e);
        }
    }

    private BoundConnection connect(Address target) {
        disconnect();
        master = target;
        BoundConnection open = node.dial(target, settings.get(ClientConf.TIMEOUT));
        link = open;
        try {
            open.authenticate(settings.get(ClientConf.USERNAME), settings.get(ClientConf.PASSWORD));
            if (settings.get(ClientConf.CHECK_ROLE)
                    && !BoundConnection.texts(open.call("ROLE")).get(0).equals("master")) {
                throw new JedisDataException("not a master");
            }
            return open;
        } catch (JedisException e) {
            disconnect();
            throw e;
        }
    }

    private Address ask() {
        for (Address sentinel : List.copyOf(sentinels)) {
            List<String> answer = ask(sentinel);
            if (answer.isEmpty()) continue;
            if (settings.get(ClientConf.REMEMBER_SENTINEL)) {
                sentinels.remove(sentinel);
                sentinels.add(0, sentinel);
            }
            return addressIn(answer);
        }
        throw new JedisConnectionException("no sentinel answers");
    }

    private List<String> ask(Address sentinel) {
        try (BoundConnection question = node.dial(sentinel, settings.get(ClientConf.TIMEOUT))) {
            question.authenticate(settings.get(ClientConf.SENTINEL_USER), settings.get(ClientConf.SENTINEL_PASS));
            return BoundConnection.texts(question.call("SENTINEL", "GET-MASTER-ADDR-BY-NAME", masterName));
        } catch (JedisException e) {
            return List.of();
        }
    }

    private void listen(Address sentinel) {
        while (!closed) {
            try (BoundConnection subscription = node.dial(sentinel, 0)) {
                subscriptions.add(subscription);
                subscription.authenticate(
                        settings.get(ClientConf.SENTINEL_USER), settings.get(ClientConf.SENTINEL_PASS));
                List<String> missed =
                        BoundConnection.texts(subscription.call("SENTINEL", "GET-MASTER-ADDR-BY-NAME", masterName));
                if (!missed.isEmpty()) announced = addressIn(missed);
                subscription.call("SUBSCRIBE", "+switch-master");
                while (!closed) {
                    // The master's name, its old address and its new one.
                    List<String> words = List.of(
                            BoundConnection.texts(subscription.reply()).get(2).split(" ", -1));
                    if (words.get(0).equals(masterName)) announced = addressIn(words.subList(3, 5));
                }
            } catch (JedisException e) {
                node.site.clock.sleep(RESUBSCRIBE);
            }
        }
    }

    private static Address addressIn(List<String> words) {
        return new Address(words.get(0), Integer.parseInt(words.get(1)));
    }

    @Override
    public void close() {
        closed = true;
        subscriptions.forEach(BoundConnection::close);
        disconnect();
    }
}
