package org.sentinelsim.paste;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Subject;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.paste.PastedProcess.Knowledge;

/** A server, and all that is said of it, as the lines of a redis.conf. */
final class PastedServer {
    /** A process that runs has found its files and modules, so these lines could only raise false doubts. */
    private static final String SETTLED_AT_START =
            "dir|logfile|aclfile|unixsocketgroup|locale-collate|activedefrag|watchdog-period";

    /** CONFIG GET gives these as lists. */
    private static final String LISTS = "bind|rdma-bind|replicaof|slaveof|oom-score-adj-values|shutdown-on-.*"
            + "|latency-tracking-info-percentiles|cluster-slot-stats-enabled";

    private static final List<List<String>> FROM_INFO = List.of(
            List.of("tcp_port", "port"),
            List.of("slave_priority", "replica-priority"),
            List.of("maxclients", "maxclients"),
            List.of("maxmemory", "maxmemory"),
            List.of("maxmemory_policy", "maxmemory-policy"),
            List.of("repl_backlog_size", "repl-backlog-size"));
    private static final List<List<String>> FLAGS_FROM_INFO = List.of(
            List.of("aof_enabled", "appendonly"),
            List.of("slave_read_only", "replica-read-only"),
            List.of("replica_announced", "replica-announced"),
            List.of("cluster_enabled", "cluster-enabled"));

    /** By each directive's newest name, since CONFIG GET repeats it under the older ones. */
    private final Map<String, List<ReplyField>> lines = new LinkedHashMap<>();

    private final ReplyField firstMention;
    private final @Nullable Address address;
    private @Nullable Answers own;
    private boolean hasRole;
    /** Whether it is a replica whose link is up. */
    private boolean linked;

    PastedServer(ReplyField firstMention, @Nullable Address address) {
        this.firstMention = firstMention;
        this.address = address;
    }

    PastedProcess process() {
        List<ReplyField> all = lines.values().stream().flatMap(List::stream).toList();
        boolean master = hasRole && !lines.containsKey("replicaof");
        return own == null
                ? new PastedProcess(false, firstMention, address, null, all, Knowledge.SECOND_HAND, master, linked, 0)
                : new PastedProcess(
                        false, own.first, address, own.version(), all, knowledge(own), master, linked, dataBytes(own));
    }

    /** Nobody asks for all of these but with a star. */
    private static Knowledge knowledge(Answers server) {
        return server.config.keySet().containsAll(List.of("requirepass", "save", "repl-timeout", "lfu-log-factor"))
                ? Knowledge.WHOLE
                : Knowledge.PARTIAL;
    }

    private static long dataBytes(Answers server) {
        boolean hasKeys = server.info.keySet().stream().anyMatch(name -> name.matches("db\\d+"));
        ReplyField dataset = server.info.get("used_memory_dataset");
        return dataset == null || !hasKeys || !dataset.value().matches("\\d{1,15}") ? 0 : dataset.wholeNumber();
    }

    /** What a sentinel says of the server. */
    void add(ListedInstance entry) {
        listensAt(entry.field("port"), entry.address());
        // Until it has had an INFO from a replica, a sentinel shows placeholders.
        if (entry.value("runid").isEmpty()) return;
        hasRole |= entry.value("role-reported").equals("master");
        if (entry.isMaster()) return;
        linked = entry.value("master-link-status").equals("ok");
        if (entry.value("role-reported").equals("slave")
                && entry.value("master-host").matches(Addresses.HOST))
            follows(entry.field("master-host"), Addresses.of(entry.field("master-host"), entry.field("master-port")));
        setting(entry.field("slave-priority"));
        if (entry.fields.containsKey("replica-announced")) flag(entry.field("replica-announced"), "replica-announced");
    }

    /** What the server says itself. */
    PastedServer add(Answers answers) {
        own = answers;
        for (List<String> pair : FROM_INFO) {
            ReplyField field = answers.info.get(pair.get(0));
            if (field != null) setting(field.as(pair.get(1), field.value()));
        }
        for (List<String> pair : FLAGS_FROM_INFO) {
            ReplyField field = answers.info.get(pair.get(0));
            if (field != null) flag(field, pair.get(1));
        }
        ReplyField host = answers.info.get("master_host");
        ReplyField port = answers.info.get("master_port");
        if (host != null && port != null) follows(host, Addresses.of(host, port));
        else if (answers.info("role").equals("master")) lines.remove("replicaof");
        if (answers.info.containsKey("role"))
            linked = answers.info("master_link_status").equals("up");
        hasRole |= answers.info.containsKey("role")
                || answers.config.containsKey("slaveof")
                || answers.config.containsKey("replicaof");
        answers.config.values().forEach(this::setting);
        answers.users.forEach((name, user) -> lines.put(
                "user " + name,
                List.of(user.as(
                        "user",
                        Stream.of(user.value().split(" +", -1))
                                .map(PastedServer::word)
                                .collect(Collectors.joining(" "))))));
        if (address != null) isReachedAt(address);
        return this;
    }

    PastedServer listensAt(ReplyField place, Address address) {
        put(place, "port", String.valueOf(address.port()));
        return this;
    }

    void follows(ReplyField place, Address master) {
        put(place, "replicaof", Subject.spaced(master));
    }

    /** Behind a container's or a router's translation, the simulation knows only the outer address. */
    private void isReachedAt(Address address) {
        String outer = String.valueOf(address.port());
        String main = value("port").equals("0") ? "tls-port" : "port";
        if (lines.containsKey(main) && !value("tls-port").equals(outer))
            put(lines.get(main).get(0), main, outer);
        List<String> bound = List.of(value("bind").replace("-", "").split(" ", -1));
        if (!bound.contains(address.host().replace("-", "")) && !bound.stream().allMatch(Addresses::isLocal))
            lines.remove("bind");
    }

    /** Whether this one is only listed, and could be the other, which answered. */
    boolean mayBe(PastedServer other) {
        String port = value("port");
        return own == null
                && (other.value("port").isEmpty()
                        || port.equals(other.value("port"))
                        || port.equals(other.value("tls-port")))
                && (!other.hasRole || value("replicaof").equals(other.value("replicaof")))
                && (value("replica-priority").isEmpty()
                        || other.value("replica-priority").isEmpty()
                        || value("replica-priority").equals(other.value("replica-priority")));
    }

    /** Empty if there is no such line. */
    String value(String directive) {
        return lines.containsKey(directive) ? lines.get(directive).get(0).value() : "";
    }

    private void flag(ReplyField field, String directive) {
        put(field, directive, field.value().equals("0") ? "no" : "yes");
    }

    private void setting(ReplyField field) {
        String name = field.name()
                .replace("slaveof", "replicaof")
                .replace("slave", "replica")
                .replaceFirst("^primary(auth|user)", "master$1");
        String value = field.value();
        if (value.isEmpty() && name.matches("(tls-)?port"))
            throw field.fail("'" + name + "' has no value on the next line; add no blank lines to a reply");
        if (name.matches(SETTLED_AT_START)) return;
        if (value.isEmpty() && !name.matches("save|requirepass|master(auth|user)")) lines.remove(name);
        else if (name.equals("save") && !value.isEmpty()) lines.put(name, groups(field, 2));
        else if (name.equals("client-output-buffer-limit")) lines.put(name, groups(field, 4));
        else put(field, name, name.matches(LISTS) ? value : word(value));
    }

    /** Redis 6.2 takes only one rule to a line. */
    private static List<ReplyField> groups(ReplyField field, int size) {
        List<String> words = List.of(field.value().split(" +", -1));
        List<ReplyField> groups = new ArrayList<>();
        for (int i = 0; i < words.size(); i += size)
            groups.add(field.as(field.name(), String.join(" ", words.subList(i, Math.min(i + size, words.size())))));
        return groups;
    }

    private void put(ReplyField place, String directive, String rest) {
        lines.put(directive, List.of(place.as(directive, rest)));
    }

    /** A field's value as one word of a config line. */
    static String word(String value) {
        return value.matches("[^\\s\"'\\\\]+") ? value : '"' + value + '"';
    }
}
