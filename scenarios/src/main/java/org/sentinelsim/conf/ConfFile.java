package org.sentinelsim.conf;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.ServerConf;
import org.sentinelsim.scenario.Values;

/** What one process's config says. This much is the same for a server and a sentinel. */
abstract class ConfFile {
    private static final String IP = "\\d{1,3}(\\.\\d{1,3}){3}|[0-9a-f.]*:[0-9a-f:.]*";

    final Path path;
    final Context context;
    final Directives directives;
    private int port;
    private int tlsPort;
    private List<String> binds = List.of();

    ConfFile(Path path, Context context, int usualPort) {
        this.path = path;
        this.context = context;
        this.directives = new Directives(context);
        this.port = usualPort;
    }

    /** Takes a line that is particular to its kind of process, and says whether it matters. */
    abstract boolean take(Line line);

    /** The directive by which it announces another address than its own. */
    abstract Directive<String> announceIp();

    abstract Directive<Integer> announcePort();

    final void read(List<Line> lines) {
        for (Line line : lines) {
            switch (line.keyword()) {
                case "port" -> port = line.read("port", Values.integer(0, 65_535), line.argument());
                case "tls-port" -> tlsPort = line.read("tls-port", Values.integer(0, 65_535), line.argument());
                case "bind" -> {
                    if (line.hasPlaceholder()) throw line.unfilled();
                    binds = line.arguments();
                }
                case "aclfile" -> aclFile(line);
                default -> context.ignored += take(line) ? 0 : 1;
            }
        }
    }

    private void aclFile(Line line) {
        if (line.argument().isEmpty()) return;
        List<Path> files = ConfReader.named(line);
        if (files.isEmpty()) context.assume(Topic.CREDENTIALS, "the aclfile of " + path + ", not found, has no users");
        for (Path file : files) {
            for (Line user : context.reader.lines(file)) {
                if (!user.keyword().equals("user")) throw user.fail("each line of an aclfile starts with 'user'");
                directives.add(ServerConf.USERS, user.arguments(), user);
            }
        }
    }

    /** The port that others know it by. */
    final int port() {
        long announced = (Long) directives.values().getOrDefault(announcePort().name(), 0L);
        return announced != 0 ? (int) announced : port != 0 ? port : tlsPort;
    }

    /** The addresses that others may know it by, the likeliest first. */
    final List<Address> addresses() {
        if (port() == 0) return List.of();
        String announced =
                (String) directives.values().getOrDefault(announceIp().name(), "");
        if (!announced.isEmpty()) return List.of(address(announced, port()));
        List<Address> addresses = new ArrayList<>();
        for (String bind : binds) {
            String ip = bind.replaceFirst("^-", "").toLowerCase(Locale.ROOT);
            if (ip.matches(IP) && !ip.matches("0\\.0\\.0\\.0|::0?") && !isLoopback(ip))
                addresses.add(new Address(ip, port()));
        }
        return addresses;
    }

    final boolean bindsOnlyLoopback() {
        return !binds.isEmpty() && binds.stream().allMatch(bind -> isLoopback(bind.replaceFirst("^-", "")));
    }

    /** Its settings, but for the address that it announces: that becomes the node's own. */
    final Map<String, Object> settings() {
        Map<String, Object> settings = directives.values();
        settings.remove(announceIp().name());
        settings.remove(announcePort().name());
        return settings;
    }

    final @Nullable Path folder() {
        return path.toAbsolutePath().getParent();
    }

    /** Reads a host and a port. */
    static Address address(String directive, List<String> words, Line line) {
        String host = line.read(directive, Values.HOST, Line.text(words.get(0)));
        Address address = address(host, line.read(directive, Values.integer(1, 65_535), words.get(1)));
        if (!address.named() && !address.host().matches(IP))
            throw line.fail(directive + ": needs an IP address or a host name");
        return address;
    }

    private static Address address(String host, int port) {
        return new Address(host.equalsIgnoreCase("localhost") ? "127.0.0.1" : host.toLowerCase(Locale.ROOT), port);
    }

    static boolean isLoopback(String host) {
        return host.matches("127\\.[\\d.]+|::1");
    }

    /** Valkey calls a master a primary, and takes its directives under both names. */
    final void noteDialect(String keyword) {
        context.valkey |= keyword.startsWith("primary");
    }
}
