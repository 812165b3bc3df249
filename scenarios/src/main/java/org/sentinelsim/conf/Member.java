package org.sentinelsim.conf;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.Role;

/** A process of the deployment, as the files reveal it bit by bit. */
final class Member {
    final String name;
    final Role role;
    final Map<String, Object> settings = new LinkedHashMap<>();
    /** A sentinel's settings for each master that it watches. */
    final Map<String, Map<String, Object>> monitors = new LinkedHashMap<>();

    @Nullable
    Address address;

    @Nullable
    ConfFile file;
    /** The server that a replica follows. */
    @Nullable
    Member follows;
    /** Members with the same one share a host: the host's address, or else a member's name. */
    String place;

    Member(String name, Role role, @Nullable Address address) {
        this.name = name;
        this.role = role;
        this.address = address;
        this.place = address == null ? name : address.host();
    }

    /** Makes a file this member's own. */
    void claim(ConfFile own) {
        file = own;
        settings.putAll(own.settings());
    }

    static List<String> names(Collection<Member> members) {
        return members.stream().map(member -> member.name).toList();
    }

    /** As in "s1, s2 and s3". */
    static String list(Collection<Member> members) {
        return Words.list(names(members));
    }
}
