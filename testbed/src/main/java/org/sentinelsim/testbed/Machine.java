package org.sentinelsim.testbed;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.file.InputException;
import org.sentinelsim.testbed.driver.PacketDelay;

/**
 * What this machine lets this user do to a trial, found by trying.
 *
 * @param launcher the words before a command that give it a process group, and where possible a network namespace
 * @param chrt null if real-time priority is not allowed
 * @param ip null without a namespace
 * @param nft null if packets cannot be dropped
 * @param noFirewall why not
 * @param wires null if packets cannot be delayed
 * @param compiler null without a C compiler
 */
record Machine(
        List<String> launcher,
        @Nullable String chrt,
        @Nullable String ip,
        @Nullable String nft,
        String noFirewall,
        PacketDelay.@Nullable Programs wires,
        @Nullable String compiler) {
    static final String FOR_WIRES =
            "vde_switch and wirefilter (on Debian: apt install vde-switch vde-wirefilter), nft, and /dev/net/tun";

    static Machine probe(Programs programs) {
        String setsid = programs.find("setsid")
                .filter(found -> System.getProperty("os.name").equals("Linux"))
                .orElseThrow(() -> new InputException(
                        "real trials need Linux, with setsid from util-linux. verify --recording works anywhere"));
        String ip = programs.find("ip").orElse(null);
        List<String> namespace = ip == null ? List.of() : namespace(programs, ip);
        Optional<String> nft = programs.find("nft");
        String noFirewall = "";
        if (ip == null || nft.isEmpty()) {
            noFirewall = "the programs ip and nft (on Debian: apt install iproute2 nftables)";
        } else if (namespace.isEmpty()) {
            noFirewall = "a network namespace, and 'unshare --user --map-root-user --net' is refused here;"
                    + " allow unprivileged user namespaces, or run as root";
        } else if (!works(namespace, nft.get(), "add table ip probe")) {
            noFirewall = "the kernel's nf_tables module, which nft cannot use here (as root: modprobe nf_tables)";
        }
        return new Machine(
                Stream.concat(Stream.of(setsid), namespace.stream()).toList(),
                programs.find("chrt")
                        .filter(chrt -> works(namespace, chrt, "--rr", "10", setsid, "--version"))
                        .orElse(null),
                namespace.isEmpty() ? null : ip,
                noFirewall.isEmpty() ? nft.get() : null,
                noFirewall,
                ip != null && noFirewall.isEmpty() ? wires(programs, namespace, ip) : null,
                programs.find("cc").orElse(null));
    }

    private static PacketDelay.@Nullable Programs wires(Programs programs, List<String> namespace, String ip) {
        return programs.find("vde_switch")
                .flatMap(hub -> programs.find("wirefilter").map(filter -> new PacketDelay.Programs(hub, filter)))
                .filter(found -> works(namespace, ip, "tuntap", "add", "probe", "mode", "tap"))
                .orElse(null);
    }

    private static List<String> namespace(Programs programs, String ip) {
        return programs.find("unshare").stream()
                .flatMap(unshare ->
                        Stream.of(List.of(unshare, "--net"), List.of(unshare, "--user", "--map-root-user", "--net")))
                .filter(words -> works(words, ip, "link", "set", "lo", "up"))
                .findFirst()
                .orElse(List.of());
    }

    private static boolean works(List<String> launcher, String... command) {
        return Programs.output(launcher, command).isPresent();
    }
}
