package org.sentinelsim.testbed.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sentinelsim.directive.AclUser;
import org.sentinelsim.directive.BufferLimit;
import org.sentinelsim.directive.KnownSentinel;
import org.sentinelsim.directive.ProcessConf;
import org.sentinelsim.directive.SaveRule;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.event.Id;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Directive.Trait;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Settings;

/** Writes a node's config file. It holds only what the scenario gives, so that the real defaults are tested too. */
record ConfWriter(ConfWriter.Surroundings trial, ProcessConf process, StringBuilder text) {
    /** The driver's own way in, whatever passwords the scenario sets. */
    static final String OPERATOR = "testbed-operator";

    /** The quorum is part of the monitor line, and no script or socket file that a user's file names is used. */
    private static final List<Directive<?>> LEFT_OUT = List.of(
            SentinelConf.QUORUM,
            SentinelConf.NOTIFICATION_SCRIPT,
            SentinelConf.RECONFIG_SCRIPT,
            SentinelConf.PROCESS.unixSocket,
            ServerConf.PROCESS.unixSocket);

    /** What a trial has in place of the addresses and files that a scenario names. */
    interface Surroundings {
        /** Where a node listens at the start. */
        Address addressOf(String node);

        /** The address of each peer that no longer exists. */
        Address deadPeer(int number);

        Address real(Address address);

        Certificate certificate();
    }

    static String of(Scenario scenario, NodeSpec node, Surroundings trial) {
        Settings settings = node.settings();
        ConfWriter file = new ConfWriter(trial, ProcessConf.of(settings), new StringBuilder());
        // A scenario's default, which a later line may change.
        file.line("protected-mode", "no");
        file.line("user", OPERATOR, "on", ">" + OPERATOR, "~*", "&*", "+@all");
        if (!settings.get(file.process.configError).isEmpty()) file.line("no-such-directive");
        if (node.role().isServer()) file.server(node);
        scenario.masters().forEach((name, master) -> {
            Settings monitor = node.monitors().get(name);
            if (monitor != null) file.monitor(name, master, monitor);
        });
        for (Directive<?> directive : node.settings().table().directives()) {
            if (directive.is(Trait.PER_MASTER)) continue;
            // What a server has too is written as for a server.
            boolean ofSentinel = node.role() == Role.SENTINEL
                    && ServerConf.TABLE.directives().stream()
                            .noneMatch(its -> its.name().equals(directive.name()));
            file.directive(settings, directive, ofSentinel ? List.of("sentinel", directive) : List.of(directive));
        }
        if (node.role().isServer()) FillerKeys.of(scenario, node).directives().forEach(file::line);
        return file.text.toString();
    }

    private void server(NodeSpec node) {
        Settings settings = node.settings();
        if (settings.get(ServerConf.OUT_OF_MEMORY)) line("maxmemory", 1);
        Optional<Address> master = settings.get(ServerConf.REPLICAOF_ADDRESS).map(trial::real);
        if (!settings.has(ServerConf.REPLICAOF_ADDRESS)
                && !node.replicaOf().isEmpty()
                && !settings.get(ServerConf.CLUSTER_ENABLED)) {
            master = Optional.of(trial.addressOf(node.replicaOf()));
        }
        master.ifPresent(address -> line("replicaof", address.host(), address.port()));
    }

    private void monitor(String name, NodeSpec master, Settings settings) {
        Address address = settings.get(SentinelConf.MONITOR_ADDRESS)
                .map(trial::real)
                .orElseGet(() -> trial.addressOf(master.name()));
        line("sentinel", "monitor", name, address.host(), address.port(), settings.get(SentinelConf.QUORUM));
        for (Directive<?> directive : SentinelConf.TABLE.directives()) {
            if (directive.is(Trait.PER_MASTER)) directive(settings, directive, List.of("sentinel", directive, name));
        }
        for (int i = 0; i < settings.get(SentinelConf.DEAD_PEERS); i++) {
            Address peer = trial.deadPeer(i);
            line("sentinel", "known-sentinel", name, peer.host(), peer.port(), new Id(0, 0, i + 1));
        }
    }

    private void directive(Settings settings, Directive<?> directive, List<?> start) {
        if (!settings.has(directive) || directive.is(Trait.SIMULATED) || LEFT_OUT.contains(directive)) return;
        List<List<?>> lines = directive == process.bind
                ? List.of(bind(settings.get(process.bind)))
                : arguments(directive, settings.get(directive));
        lines.forEach(arguments ->
                line(Stream.concat(start.stream(), arguments.stream()).toArray()));
    }

    private List<?> bind(List<String> hosts) {
        if (hosts.isEmpty()) return List.of("");
        return hosts.stream()
                .map(host -> host.startsWith("-") ? "-" + real(host.substring(1)) : real(host))
                .toList();
    }

    private String real(Object host) {
        return trial.real(new Address(host.toString(), 0)).host();
    }

    /** The arguments of each line that a value takes. */
    private List<List<?>> arguments(Directive<?> directive, Object value) {
        List<List<?>> lines = new ArrayList<>();
        if (value instanceof List<?> items) {
            if (directive == ServerConf.SAVE) lines.add(List.of(""));
            items.forEach(item -> lines.addAll(arguments(directive, item)));
        } else if (value instanceof Map<?, ?> renames) {
            renames.forEach((old, name) -> lines.add(List.of(old, name)));
        } else if (!value.equals("")) {
            lines.add(words(directive, value));
        }
        return lines;
    }

    private List<?> words(Directive<?> directive, Object value) {
        if (List.of(process.bindSource, ServerConf.ANNOUNCE_IP, SentinelConf.ANNOUNCE_IP)
                .contains(directive)) return List.of(real(value));
        if (List.of(process.tlsCertificate, process.tlsAuthority).contains(directive))
            return List.of(trial.certificate().certificateFile());
        if (directive == process.tlsKey) return List.of(trial.certificate().keyFile());
        if (value instanceof Address address) return List.of(real(address.host()), address.port());
        if (value instanceof KnownSentinel peer)
            return List.of(real(peer.address().host()), peer.address().port(), peer.id());
        if (value instanceof Boolean yes) return List.of(yes ? "yes" : "no");
        if (value instanceof Enum<?> choice) return List.of(choice.name().toLowerCase(Locale.ROOT));
        if (value instanceof SaveRule rule) return List.of(rule.seconds(), rule.changes());
        if (value instanceof BufferLimit limit) {
            return List.of("replica", limit.hard(), limit.soft(), limit.softFor() / Time.SECOND);
        }
        if (value instanceof AclUser user) return words(user);
        // What the directive makes of 1 is its unit.
        if (value instanceof Long amount)
            return List.of(amount / (Long) directive.type().parse(1));
        return List.of(value);
    }

    /** A hashed password has become a token like any other, which is no hash. */
    static List<String> words(AclUser user) {
        return Stream.concat(
                        Stream.of(user.name()),
                        user.rules().stream()
                                .map(rule -> rule.replaceFirst("^#", ">").replaceFirst("^!", "<")))
                .toList();
    }

    private void line(Object... words) {
        text.append(Stream.of(words).map(word -> quoted(word.toString())).collect(Collectors.joining(" ")));
        text.append('\n');
    }

    /** A user's text stays one argument, whatever it holds. */
    static String quoted(String word) {
        if (word.matches("[\\w.:>~&*+@|-]+")) return word;
        return '"' + HexFormat.of().withPrefix("\\x").formatHex(word.getBytes(UTF_8)) + '"';
    }
}
