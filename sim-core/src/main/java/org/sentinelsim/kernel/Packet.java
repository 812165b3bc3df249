package org.sentinelsim.kernel;

/** A message, or one of TCP's own signals, on its way from one socket to its peer. */
final class Packet extends Task {
    enum Signal implements Message {
        FIN,
        RST,
        /** A retransmission of data that did arrive, but whose acknowledgement did not. */
        DUPLICATE;

        @Override
        public String label() {
            return name();
        }
    }

    private final Socket to;
    final Message message;

    Packet(Socket to, Message message) {
        this.to = to;
        this.message = message;
    }

    Socket from() {
        return to.peer();
    }

    @Override
    void run() {
        to.arrive(message);
    }
}
