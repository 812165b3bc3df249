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

    final Socket from;
    final Message message;

    Packet(Socket from, Message message) {
        this.from = from;
        this.message = message;
    }

    @Override
    void run() {
        from.peer().arrive(message);
    }
}
