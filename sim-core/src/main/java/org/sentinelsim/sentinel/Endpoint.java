package org.sentinelsim.sentinel;

import org.sentinelsim.kernel.Address;

/**
 * An instance's address as the sentinel was told it, and the IP address that this stood for when last looked up. The
 * two are the same unless it was told a host name that it could resolve.
 */
record Endpoint(Address told, Address ip) {
    static Endpoint of(Address ip) {
        return new Endpoint(ip, ip);
    }

    boolean isSameAs(Endpoint other) {
        return ip.equals(other.ip) || told.equals(other.told);
    }
}
