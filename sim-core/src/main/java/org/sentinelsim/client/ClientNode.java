package org.sentinelsim.client;

/** A node that runs a client. */
public final class ClientNode extends Installation {
    final Ledger ledger;
    final Network network;
    /** The sentinels in its configuration. With none it goes straight to {@code firstMaster}. */
    final List<Address> sentinels;
    final Address firstMaster;

    public ClientNode(NodeSpec spec, Node node, Journal journal, long seed, Ledger ledger, Network network,
            List<Address> sentinels, Address firstMaster) {
        super(spec, node, journal, seed);
        this.ledger = ledger;
        this.network = network;
        this.sentinels = sentinels;
        this.firstMaster = firstMaster;
    }

    @Override
    protected Client create() {
        return new Client(this);
    }

    /** Starts a client that has been writing to this server for long. */
    public void settle(Process master) {
        Client client = install(create());
        client.submit(() -> client.settle(master));
    }
}
