package org.sentinelsim.paste;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.paste.Transcript.Item;
import org.sentinelsim.paste.Transcript.Kind;

/** What one process answered. It starts as a single reply, and takes in the others that came from the same process. */
final class Answers {
    private static final List<String> IDENTIFYING = List.of("run_id", "tcp_port", "role", "master_host", "master_port");

    final ReplyField first;

    /** Whom the command was sent to, ending in the address; empty if the paste has no prompts. */
    final String target;

    final Map<String, ReplyField> info = new LinkedHashMap<>();
    final Map<String, ReplyField> config = new LinkedHashMap<>();
    final Map<String, ReplyField> users = new LinkedHashMap<>();
    final List<ListedInstance> listed = new ArrayList<>();

    @Nullable
    ReplyField id;

    private @Nullable List<MasterSummary> watched;

    private Answers(ReplyField first, String target) {
        this.first = first;
        this.target = target;
    }

    /** One for each reply, and for each entry of a sentinel's list of masters. */
    static List<Answers> replies(List<Item> items) {
        List<Answers> replies = new ArrayList<>();
        String target = "";
        String[] command = {};
        Answers reply = null;
        for (Item item : items) {
            ReplyField field = item.field();
            if (item.kind() == Kind.COMMAND) {
                target = field.name();
                command = field.value().split(" ", -1);
                reply = null;
            } else if (item.kind() != Kind.ERROR) {
                if (reply == null || !reply.goesOnWith(item)) {
                    reply = new Answers(field, target);
                    replies.add(reply);
                }
                reply.add(item, command.length > 2 ? command[2] : null);
            }
        }
        return replies;
    }

    private boolean goesOnWith(Item item) {
        String name = item.field().name();
        return switch (item.kind()) {
            case INFO -> !info.isEmpty() && !info.containsKey(name) && !name.equals("redis_version");
            case USER -> !users.isEmpty() && !users.containsKey(userName(item.field()));
            case PAIR -> {
                if (listed.isEmpty()) yield !config.isEmpty() && !config.containsKey(name) && !name.equals("name");
                ListedInstance last = listed.get(listed.size() - 1);
                // A list of peers stays together, since it is the whole list that tells which sentinel gave it.
                if (name.equals("name"))
                    yield last.value("flags").contains("sentinel")
                            && item.field().value().matches("\\p{XDigit}{40}")
                            && listed.size() < Paste.MOST_ENTRIES
                            && listed.stream()
                                    .noneMatch(peer -> peer.first
                                            .value()
                                            .equals(item.field().value()));
                yield !last.fields.containsKey(name) && Transcript.ENTRY_FIELDS.contains(name);
            }
            default -> false;
        };
    }

    private void add(Item item, @Nullable String askedOf) {
        ReplyField field = item.field();
        switch (item.kind()) {
            case INFO -> info.put(field.name(), field);
            case USER -> users.put(userName(field), field);
            case ID -> id = field;
            default -> {
                if (field.name().equals("name")) listed.add(new ListedInstance(field, askedOf));
                Map<String, ReplyField> into = listed.isEmpty() ? config : listed.get(listed.size() - 1).fields;
                into.put(field.name(), field);
            }
        }
    }

    private static String userName(ReplyField user) {
        return user.value().split(" ", 2)[0];
    }

    /** Empty if INFO did not give it. */
    String info(String name) {
        ReplyField field = info.get(name);
        return field == null ? "" : field.value();
    }

    /** Empty if CONFIG GET did not give it. */
    String config(String name) {
        ReplyField field = config.get(name);
        return field == null ? "" : field.value();
    }

    boolean isSentinel() {
        return !listed.isEmpty()
                || id != null
                || info.containsKey("sentinel_masters")
                || mode().equals("sentinel")
                || config.keySet().stream().anyMatch(Transcript.SENTINEL_CONFIG::contains);
    }

    boolean isServer() {
        return !isSentinel()
                && (!mode().isEmpty()
                        || info.containsKey("role")
                        || config.keySet().stream().anyMatch(name -> !name.equals("loglevel")));
    }

    private String mode() {
        return info.containsKey("server_mode") ? info("server_mode") : info("redis_mode");
    }

    Stream<ListedInstance> masters() {
        return listed.stream().filter(ListedInstance::isMaster);
    }

    /** By SENTINEL MASTERS, or else by INFO. */
    List<MasterSummary> watched() {
        if (watched != null) return watched;
        Map<String, MasterSummary> byName = new LinkedHashMap<>();
        for (ReplyField field : info.values()) {
            MasterSummary master = MasterSummary.of(field);
            if (master != null) byName.put(master.name(), master);
        }
        masters().map(MasterSummary::of).forEach(master -> byName.put(master.name(), master));
        watched = List.copyOf(byName.values());
        return watched;
    }

    /** A sentinel's own, or the usual one. */
    long port() {
        String port = info.containsKey("tcp_port") ? info("tcp_port") : target.replaceFirst(".*:", "");
        return port.matches("\\d{1,5}") ? Long.parseLong(port) : 26379;
    }

    /** Such as redis-7.2; null without INFO. */
    @Nullable
    ReplyField version() {
        ReplyField valkey = info.get("valkey_version");
        ReplyField version = valkey != null ? valkey : info.get("redis_version");
        if (version == null) return null;
        String number = version.value().replaceFirst("^(\\d+\\.\\d+).*", "$1");
        return version.as(version.name(), (valkey != null ? "valkey-" : "redis-") + number);
    }

    Stream<ListedInstance> peers() {
        return listed.stream().filter(entry -> entry.is("sentinel"));
    }

    /** Whether the two cannot have come from one process. */
    boolean contradicts(Answers other) {
        return (isSentinel() && other.isServer())
                || (isServer() && other.isSentinel())
                || (id != null && other.id != null && !id.value().equals(other.id.value()))
                || IDENTIFYING.stream().anyMatch(name -> differ(info.get(name), other.info.get(name)))
                || other.config.values().stream().anyMatch(field -> differ(field, config.get(field.name())))
                || hasOtherPortThan(other)
                || other.hasOtherPortThan(this)
                || listsOtherPeersThan(other);
    }

    private static boolean differ(@Nullable ReplyField one, @Nullable ReplyField other) {
        return one != null && other != null && !one.value().equals(other.value());
    }

    private boolean hasOtherPortThan(Answers other) {
        return info.containsKey("tcp_port")
                && !other.config("port").matches("0?")
                && !info("tcp_port").equals(other.config("port"));
    }

    /** Each sentinel lists all but itself, so two of them list as many peers but not the same ones. */
    private boolean listsOtherPeersThan(Answers other) {
        Set<String> theirs =
                new TreeSet<>(other.peers().map(peer -> peer.first.value()).toList());
        if (theirs.isEmpty()) return false;
        String master = other.peers().findFirst().orElseThrow().askedOf;
        Set<String> mine = new TreeSet<>(peers().filter(peer -> Objects.equals(peer.askedOf, master))
                .map(peer -> peer.first.value())
                .toList());
        return (master != null
                        || masters()
                                        .map(entry -> entry.first.value())
                                        .distinct()
                                        .count()
                                <= 1)
                && !mine.isEmpty()
                && !mine.equals(theirs);
    }

    /** Whether both answer the same question, which nobody asks one process twice. */
    boolean repeats(Answers other) {
        return other.info.keySet().stream().anyMatch(info::containsKey)
                || other.config.keySet().stream().anyMatch(config::containsKey)
                || other.users.keySet().stream().anyMatch(users::containsKey)
                // SENTINEL MASTER may follow SENTINEL MASTERS, if an INFO marks where each sentinel begins.
                || (info.isEmpty()
                        && other.masters()
                                .anyMatch(theirs -> masters()
                                        .anyMatch(mine -> mine.first.value().equals(theirs.first.value()))));
    }

    void takeIn(Answers other) {
        info.putAll(other.info);
        config.putAll(other.config);
        users.putAll(other.users);
        listed.addAll(other.listed);
        if (listed.size() > Paste.MOST_ENTRIES)
            throw other.first.fail(
                    "too much to import; the limit is " + Paste.MOST_ENTRIES + " entries in one sentinel's replies");
        watched = null;
        if (other.id != null) id = other.id;
    }
}
