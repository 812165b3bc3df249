package org.sentinelsim.directive;

import static org.sentinelsim.scenario.Directive.Trait.FIXED;
import static org.sentinelsim.scenario.Directive.Trait.SIMULATED;
import static org.sentinelsim.scenario.Values.HOST;
import static org.sentinelsim.scenario.Values.TEXT;
import static org.sentinelsim.scenario.Values.YES_NO;
import static org.sentinelsim.scenario.Values.atLeast;
import static org.sentinelsim.scenario.Values.choice;
import static org.sentinelsim.scenario.Values.integer;

import java.util.List;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Directive.Trait;
import org.sentinelsim.scenario.Feature;
import org.sentinelsim.scenario.Settings;
import org.sentinelsim.scenario.Table;
import org.sentinelsim.scenario.ValueType;

/** The directives that servers and sentinels have alike: whether the process starts, and who may connect to it. */
public final class ProcessConf {
    public enum ClientCertificates {
        YES,
        NO,
        OPTIONAL
    }

    public enum Channels {
        ALLCHANNELS,
        RESETCHANNELS
    }

    private static final ValueType<List<String>> WORDS =
            TEXT.map(text -> text.isBlank() ? List.of() : List.of(text.strip().split("\\s+", -1)));

    /** YAML reads a bare yes or no as true or false. */
    private static final ValueType<ClientCertificates> CERTIFICATES = new ValueType<>(
            ValueType.Shape.CHOICE,
            choice(ClientCertificates.values()).choices(),
            entry -> entry.word().matches("true|false")
                    ? YES_NO.read(entry) ? ClientCertificates.YES : ClientCertificates.NO
                    : choice(ClientCertificates.values()).read(entry));

    public final Directive<Integer> port;
    public final Directive<List<String>> bind;
    public final Directive<String> bindSource;
    public final Directive<String> unixSocket;
    public final Directive<Boolean> protectedMode;
    public final Directive<Integer> maxClients;
    public final Directive<Integer> tlsPort;
    public final Directive<Boolean> tlsReplication;
    public final Directive<ClientCertificates> tlsAuthClients;
    public final Directive<String> tlsCertificate;
    public final Directive<String> tlsKey;
    public final Directive<String> tlsAuthority;
    public final Directive<Channels> aclChannels;
    public final Directive<Boolean> configWritable;
    public final Directive<String> configError;

    private final int usualPort;

    /** @param live the traits of the directives that CONFIG SET can change on a server */
    ProcessConf(Table table, int usualPort, Trait... live) {
        this.usualPort = usualPort;
        port = table.row(
                "port",
                integer(0, 65_535),
                usualPort,
                "The port without TLS; 0 for none, and if not given that of its address",
                FIXED);
        bind = table.row(
                "bind", WORDS, "* -::*", "The addresses that it listens at; a '-' in front makes one optional", FIXED);
        bindSource = table.row("bind-source-addr", HOST, "", "The address from which it opens connections", FIXED)
                .onlyWith(Feature.OWN_SOURCE_ADDRESS);
        unixSocket =
                table.row("unixsocket", TEXT, "", "A socket file, with which it starts even without a port", FIXED);
        protectedMode = table.row(
                "protected-mode",
                YES_NO,
                false,
                "Whether, without a password, it refuses all but loopback; a redis.conf without the line means yes",
                live);
        maxClients = table.row(
                "maxclients",
                atLeast(1),
                10_000,
                "The connections that it takes, those of sentinels and replicas included",
                live);
        tlsPort = table.row("tls-port", integer(0, 65_535), 0, "The port with TLS; 0 for none", FIXED);
        tlsReplication =
                table.row("tls-replication", YES_NO, false, "Whether the connections that it opens use TLS", live);
        tlsAuthClients = table.row(
                "tls-auth-clients", CERTIFICATES, "yes", "Whether a caller at the TLS port needs a certificate", live);
        tlsCertificate =
                table.row("tls-cert-file", TEXT, "", "Its certificate, which TLS needs; the file is never read", FIXED);
        tlsKey = table.row("tls-key-file", TEXT, "", "The key of that certificate, which TLS needs too", FIXED);
        tlsAuthority = table.row(
                "tls-ca-cert-file tls-ca-cert-dir",
                TEXT,
                "",
                "The authority, which TLS needs to check a peer's certificate",
                FIXED);
        aclChannels = table.derived(
                "acl-pubsub-default",
                choice(Channels.values()),
                settings -> settings.engine().has(Feature.CHANNELS_CLOSED_BY_DEFAULT)
                        ? Channels.RESETCHANNELS
                        : Channels.ALLCHANNELS,
                "The channels of an ACL user whose rules name none",
                FIXED);
        configWritable = table.row(
                "config-writable",
                YES_NO,
                true,
                "Whether it may write its config file; if not, a server forgets a change of role and a sentinel does not start",
                SIMULATED);
        configError = table.row(
                "config-error", TEXT, "", "Why it refuses a line of its config file, and so does not start", SIMULATED);
    }

    /** Those of a server or of a sentinel, whichever the settings belong to. */
    public static ProcessConf of(Settings settings) {
        return settings.table().equals(SentinelConf.TABLE) ? SentinelConf.PROCESS : ServerConf.PROCESS;
    }

    public int usualPort() {
        return usualPort;
    }

    /** The port without TLS of a node at this address. */
    public int plainPort(Settings settings, Address address) {
        return settings.has(port) || address.port() == settings.get(tlsPort) ? settings.get(port) : address.port();
    }

    /** The port that it tells others of, unless it announces another. */
    public int toldPort(Settings settings, Address address) {
        boolean secure = settings.get(tlsReplication) && settings.get(tlsPort) != 0;
        return secure ? settings.get(tlsPort) : plainPort(settings, address);
    }

    /** The port of the address of a node that is given none. */
    public int firstPort(Settings settings) {
        int told = toldPort(settings, new Address("", usualPort));
        return told != 0 ? told : settings.get(tlsPort) != 0 ? settings.get(tlsPort) : usualPort;
    }
}
