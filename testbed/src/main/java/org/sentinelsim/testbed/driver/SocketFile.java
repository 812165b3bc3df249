package org.sentinelsim.testbed.driver;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import java.nio.channels.Channels;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;

/** A Unix socket in the form that Jedis takes. Java offers one only as a channel, which has no timeout. */
final class SocketFile extends Socket implements ByteChannel {
    private final SocketChannel channel;
    private final int timeoutMs;

    SocketFile(Path file, int timeoutMs) throws IOException {
        this.timeoutMs = timeoutMs;
        channel = SocketChannel.open(UnixDomainSocketAddress.of(file));
        channel.configureBlocking(false);
    }

    @Override
    public InputStream getInputStream() {
        return Channels.newInputStream(this);
    }

    @Override
    public OutputStream getOutputStream() {
        return Channels.newOutputStream(this);
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
        await(SelectionKey.OP_READ);
        return channel.read(into);
    }

    @Override
    public int write(ByteBuffer from) throws IOException {
        await(SelectionKey.OP_WRITE);
        return channel.write(from);
    }

    @Override
    public boolean isOpen() {
        return channel.isOpen();
    }

    private void await(int operation) throws IOException {
        try (Selector selector = Selector.open()) {
            channel.register(selector, operation);
            if (selector.select(timeoutMs) == 0) throw new SocketTimeoutException();
        }
    }

    @Override
    public boolean isConnected() {
        return channel.isOpen();
    }

    @Override
    public boolean isBound() {
        return channel.isOpen();
    }

    @Override
    public int getSoTimeout() {
        return timeoutMs;
    }

    @Override
    public synchronized void close() throws IOException {
        channel.close();
        super.close();
    }
}
