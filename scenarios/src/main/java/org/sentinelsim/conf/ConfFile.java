package org.sentinelsim.conf;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.directive.Listening;
import org.sentinelsim.directive.ProcessConf;
import org.sentinelsim.directive.SentinelConf;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Values;

/** What one process's config says. This much is the same for a server and a sentinel. */
abstract class ConfFile {
    private static final String BOUND = "-?(\\*|::\\*|[\\w.:%-]{1,253})";

    final Config config;
    final Path path;
    final Context context;
    final DirectiveMap directives;
    final List<Rejection> rejections = new ArrayList<>();

    private final ProcessConf conf;
    private @Nullable ConfLine aclFile;

    ConfFile(Config config, Context context) {
        this.config = config;
        this.path = config.path();
        this.context = context;
        this.directives = new DirectiveMap(context);
        this.conf = config.sentinel() ? SentinelConf.PROCESS : ServerConf.PROCESS;
    }

    static ConfFile of(Config config, Context context) {
        return config.sentinel() ? new SentinelFile(config, context) : new ServerFile(config, context);
    }

    /** Takes a line that {@link Catalog} knows no objection to, or returns why its kind of process refuses it. */
    abstract @Nullable String take(ConfLine line);

    final void read(List<ConfLine> lines) {
        Map<ConfLine, String> refused = refusals(lines);
        for (ConfLine line : lines) {
            if (line.keyword().equals("bind") && line.hasPlaceholder()) throw line.unfilled();
            String reason = refused.containsKey(line) ? refused.get(line) : accept(line);
            if (reason == null) continue;
            if (config.isPasted(line.file()))
                context.notSimulated(
                        line.place(), "The process runs with it, but " + context.engine + " does not take it.");
            else reject(line, reason);
        }
        if (aclFile != null) readUsers(aclFile);
        checkTls(lines.stream().filter(line -> !refused.containsKey(line)).toList());
    }

    /** These lines are checked only once TLS is on, which even outside a cluster {@code tls-cluster} does. */
    private void checkTls(List<ConfLine> lines) {
        Function<String, Optional<ConfLine>> last = keyword ->
                lines.stream().filter(line -> line.keyword().equals(keyword)).reduce((earlier, later) -> later);
        Optional<ConfLine> cluster =
                last.apply("tls-cluster").filter(line -> line.argument().equalsIgnoreCase("yes"));
        if (Stream.of(conf.tlsCertificate, conf.tlsKey, conf.tlsAuthority)
                .anyMatch(file -> text(file).isEmpty()))
            cluster.ifPresent(line -> refuse(line, "Failed to configure TLS."));
        if (cluster.isEmpty() && tlsPort() == 0 && !text(conf.tlsReplication).equals("yes")) return;
        last.apply("tls-protocols")
                .filter(line -> !line.argument().matches("(?i)(TLSv1(\\.[123])?( (?=.)|$))*"))
                .ifPresent(line -> refuse(line, "Invalid tls-protocols specified."));
    }

    /** Returns why the line is refused, in which case it has changed nothing; else null. */
    private @Nullable String accept(ConfLine line) {
        if (line.keyword().equals("bind")
                && !line.arguments().stream().allMatch(word -> word.isEmpty() || word.matches(BOUND)))
            return "Could not create server TCP listening socket: Name or service not known";
        if (line.keyword().equals(conf.tlsCertificate.name()))
            context.notSimulated(
                    line.place(),
                    "With TLS in use, the process exits at start-up unless it can read its certificate, key and authority. A relative path starts at 'dir'.");
        if (!line.keyword().equals("aclfile")) return take(line);
        aclFile = line.argument().isEmpty() ? null : line;
        return null;
    }

    private void reject(ConfLine line, String reason) {
        if (line.hasPlaceholder()) throw line.unfilled();
        for (Correction meant : Correction.of(line, context.engine)) {
            if (!refusals(List.of(meant.line())).isEmpty() || accept(meant.line()) != null) continue;
            rejections.add(new Rejection(line.place(), reason, meant.advice()));
            return;
        }
        refuse(line, reason);
    }

    final void refuse(ConfLine line, String reason) {
        rejections.add(new Rejection(line.place(), reason, "Remove the line."));
    }

    private Map<ConfLine, String> refusals(List<ConfLine> lines) {
        return Catalog.refusals(context.engine, config.sentinel(), lines);
    }

    /** An ACL file replaces all users. If it lacks the default user, that one has no password, whatever requirepass says. */
    private void readUsers(ConfLine naming) {
        List<Path> files = ConfReader.named(naming);
        if (files.isEmpty()) throw naming.fail("cannot find the aclfile; copy it into this file's folder");
        if (directives.hasUsers()) {
            String reason =
                    "Configuring Redis with users defined in redis.conf and at the same setting an ACL file path is invalid";
            rejections.add(
                    new Rejection(naming.place(), reason, "Remove the line, or move the 'user' lines into that file."));
            return;
        }
        List<ConfLine> users = context.reader.lines(files.get(0));
        if (users.stream().noneMatch(user -> user.bytes().matches("(?s)\\S+\\s+default\\b(?![-_.]).*"))) {
            directives.openDefaultUser(new Place(
                    files.get(0).toString(),
                    users.isEmpty() ? 1 : users.get(users.size() - 1).number(),
                    "user",
                    false));
            if (!text(ServerConf.REQUIREPASS).isEmpty())
                context.doubt(
                        "requirepass-ignored",
                        false,
                        "The ACL file has no default user, so Redis ignores requirepass and lets anybody in without a password.",
                        List.of(
                                naming.place(),
                                places("", ServerConf.REQUIREPASS.name()).get(0)));
        }
        Map<ConfLine, String> refused = refusals(users);
        for (ConfLine user : users) {
            String reason = user.keyword().equals("user") ? refused.get(user) : "line should start with user keyword";
            if (reason == null) directives.add(ServerConf.USERS, user.arguments(), user);
            else refuse(user, reason);
        }
    }

    final int port() {
        return (int) directives.number(conf.port, conf.usualPort());
    }

    final int tlsPort() {
        return (int) directives.number(conf.tlsPort, 0);
    }

    /** Empty unless it announces another address than its own. */
    final String announcedHost() {
        return text(config.sentinel() ? SentinelConf.ANNOUNCE_IP : ServerConf.ANNOUNCE_IP);
    }

    final int announcedPort() {
        return (int) directives.number(config.sentinel() ? SentinelConf.ANNOUNCE_PORT : ServerConf.ANNOUNCE_PORT, 0);
    }

    final boolean namesItsHost() {
        return !announcedHost().isEmpty() || !boundHosts().isEmpty();
    }

    final String text(Directive<?> directive) {
        return String.valueOf(directives.values().getOrDefault(directive.name(), ""));
    }

    /** The particular addresses and names that it binds, loopback apart. */
    final List<String> boundHosts() {
        return Stream.of(text(conf.bind).split(" ", -1))
                .map(word -> word.replaceFirst("^-", ""))
                .filter(host -> !host.isEmpty() && !Listening.isWildcard(host) && !Hosts.isLocal(host))
                .toList();
    }

    /** The lines that set a key of its node, or the end of the file if it has none. */
    List<Place> places(String master, String key) {
        if (key.equals(conf.configError.name()))
            return rejections.stream().map(Rejection::place).toList();
        return directives.places(key).orElseGet(() -> List.of(missing(key)));
    }

    final Place missing(String directive) {
        int last = config.lines().stream()
                .filter(line -> line.file().equals(path))
                .mapToInt(ConfLine::number)
                .max()
                .orElse(1);
        return new Place(path.toString(), last, directive, false);
    }

    /** Reads a host and a port. */
    static Address address(String directive, List<String> words, ConfLine line) {
        if (line.hasPlaceholder()) throw line.unfilled();
        String host =
                line.read(directive, Values.HOST, ConfLine.text(words.get(0))).toLowerCase(Locale.ROOT);
        Address address = new Address(host, line.read(directive, Values.integer(0, 65_535), atoi(words.get(1))));
        if (!address.named() && !Address.isIp(host))
            throw line.fail(directive + ": needs an IP address or a host name");
        return address;
    }

    /** A number as C's atoi reads it: the leading digits, or 0. */
    static long atoi(String word) {
        String digits = word.strip().replaceFirst("(?s)^([+-]?\\d{0,18}).*", "$1");
        return digits.matches("[+-]?") ? 0 : Long.parseLong(digits);
    }
}
