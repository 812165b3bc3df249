package org.sentinelsim.testbed.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Time;
import redis.clients.jedis.Connection;
import redis.clients.jedis.exceptions.JedisConnectionException;

/** A Jedis connection that leaves from a given address, by which the firewall tells clients apart. */
final class BoundConnection implements AutoCloseable {
    private final Socket socket;
    private final Connection connection;

    /** To a server's Unix socket. */
    BoundConnection(Path file, long timeout) {
        try {
            socket = new SocketFile(file, (int) Time.millis(timeout));
        } catch (IOException e) {
            throw new JedisConnectionException("cannot connect to " + file + ": " + e.getMessage(), e);
        }
        connection = new Connection(() -> socket);
    }

    /** With TLS, unless {@code tls} is null. */
    BoundConnection(String from, Address to, long connectTimeout, long timeout, @Nullable SSLSocketFactory tls) {
        socket = new Socket();
        try {
            socket.setTcpNoDelay(true);
            socket.setSoTimeout((int) Time.millis(timeout));
            socket.bind(new InetSocketAddress(from, 0));
            socket.connect(new InetSocketAddress(to.host(), to.port()), (int) Math.max(1, Time.millis(connectTimeout)));
            Socket wrapped = tls == null ? socket : tls.createSocket(socket, to.host(), to.port(), true);
            connection = new Connection(() -> wrapped);
            connection.connect();
        } catch (IOException e) {
            close();
            throw new JedisConnectionException("cannot connect to " + to + ": " + e.getMessage(), e);
        }
    }

    /** Queues a command; it leaves when a reply is read. */
    void send(List<String> words) {
        connection.sendCommand(
                () -> words.get(0).getBytes(UTF_8),
                words.subList(1, words.size()).toArray(String[]::new));
    }

    /** The next replies; an error is among them as an exception. */
    List<Object> replies(int count) {
        return connection.getMany(count);
    }

    Object reply() {
        return connection.getOne();
    }

    Object call(String... words) {
        send(List.of(words));
        return reply();
    }

    /** Does nothing without a password. */
    void authenticate(String user, String password) {
        if (password.isEmpty()) return;
        if (user.isEmpty()) call("AUTH", password);
        else call("AUTH", user, password);
    }

    static String text(Object reply) {
        return reply instanceof byte[] bytes ? new String(bytes, UTF_8) : String.valueOf(reply);
    }

    /** The items of an array reply as text; none for a null reply. */
    static List<String> texts(Object reply) {
        if (!(reply instanceof List<?> items)) return List.of();
        return items.stream().map(BoundConnection::text).toList();
    }

    /** Any thread may call this, to end a wait for a reply. */
    @Override
    public void close() {
        try {
            socket.close();
        } catch (IOException e) {
            throw new JedisConnectionException(e);
        }
    }
}
