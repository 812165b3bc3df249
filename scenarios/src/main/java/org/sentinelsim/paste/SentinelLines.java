package org.sentinelsim.paste;

import static org.sentinelsim.paste.PastedServer.word;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Subject;
import org.sentinelsim.kernel.Address;

/**
 * Writes a sentinel's answers as the lines of a sentinel.conf. Passwords are left out: no reply shows the one for the
 * servers or a sentinel's own {@code requirepass}, and a peer that refuses it is listed as down.
 */
final class SentinelLines {
    private static final List<String> OF_A_MASTER =
            List.of("down-after-milliseconds", "failover-timeout", "parallel-syncs", "config-epoch");

    private SentinelLines() {}

    static List<ReplyField> of(Answers answers, @Nullable Address address, ReplySources speakers) {
        Map<String, ReplyField> lines = shared(answers, speakers);
        long port = address == null ? answers.port() : address.port();
        lines.put("port", answers.info.getOrDefault("tcp_port", answers.first).as("port", String.valueOf(port)));
        ReplyField id = answers.id != null
                ? answers.id
                : speakers.entries(peer -> peer.is("sentinel") && peer.address().equals(address))
                        .map(peer -> peer.first)
                        .findFirst()
                        .orElse(null);
        if (id != null) put(lines, id, "myid", word(id.value()));
        putKnown(lines, answers, null);
        Stream.of("resolve-hostnames", "announce-hostnames", "announce-ip", "announce-port")
                .map(answers.config::get)
                .filter(field -> field != null && !field.value().matches("0?"))
                .forEach(field -> put(lines, field, field.name(), word(field.value())));
        return List.copyOf(lines.values());
    }

    /** The lines of a peer that this sentinel lists. It knows the same processes, and soon finds this sentinel too. */
    static List<ReplyField> ofListedPeer(Answers answers, ListedInstance peer, ReplySources speakers) {
        Map<String, ReplyField> lines = shared(answers, speakers);
        lines.put("port", peer.field("port"));
        put(lines, peer.first, "myid", word(peer.first.value()));
        putKnown(lines, answers, peer.address());
        return List.copyOf(lines.values());
    }

    private static void putKnown(Map<String, ReplyField> lines, Answers answers, @Nullable Address except) {
        Map<String, List<ListedInstance>> byMaster = byMaster(answers);
        byMaster.keySet()
                .retainAll(answers.watched().stream().map(MasterSummary::name).collect(Collectors.toSet()));
        byMaster.forEach((name, entries) -> {
            for (ListedInstance entry : entries) {
                if (entry.address().equals(except)) continue;
                String known = word(name) + " " + Subject.spaced(entry.address());
                if (entry.is("sentinel")) put(lines, entry.first, "known-sentinel " + known, word(entry.first.value()));
                else put(lines, entry.first, "known-replica " + known, "");
            }
        });
    }

    /** The lines that its peers have too. Of a peer that it only counts, no more is known. */
    static Map<String, ReplyField> shared(Answers answers, ReplySources speakers) {
        Map<String, ReplyField> lines = new LinkedHashMap<>();
        long epoch = 0;
        for (MasterSummary master : answers.watched()) {
            String name = word(master.name());
            Predicate<ListedInstance> named =
                    entry -> entry.isMaster() && entry.first.value().equals(master.name());
            // INFO shows no setting. Those of a peer are the best guess, and then Redis's defaults and a majority.
            ListedInstance entry = Stream.concat(answers.masters().filter(named), speakers.entries(named))
                    .findFirst()
                    .orElse(null);
            ReplyField quorum = entry != null
                    ? entry.field("quorum")
                    : master.place().as("quorum", String.valueOf(master.sentinels() / 2 + 1));
            put(lines, quorum, "monitor " + name, Subject.spaced(master.address()) + " " + quorum.wholeNumber());
            if (entry == null) continue;
            for (String setting : OF_A_MASTER) {
                ReplyField field = entry.field(setting);
                put(lines, field, setting + " " + name, String.valueOf(field.wholeNumber()));
            }
            epoch = Math.max(epoch, entry.field("config-epoch").wholeNumber());
        }
        put(lines, answers.first, "current-epoch", String.valueOf(epoch));
        // A sentinel shows a name in place of an address only with both of these on.
        if (Stream.concat(
                        answers.watched().stream().map(MasterSummary::address),
                        answers.listed.stream().map(ListedInstance::address))
                .anyMatch(address -> !Address.isIp(address.host()))) {
            put(lines, answers.first, "resolve-hostnames", "yes");
            put(lines, answers.first, "announce-hostnames", "yes");
        }
        return lines;
    }

    /**
     * The replicas and peers under the names of their masters. Without the command in the paste, a replica goes with the
     * master that it follows, and any other entry with the one before it.
     */
    static Map<String, List<ListedInstance>> byMaster(Answers answers) {
        Map<String, String> nameAt = new LinkedHashMap<>();
        answers.watched().forEach(master -> nameAt.put(Subject.spaced(master.address()), master.name()));
        Map<String, List<ListedInstance>> entries = new LinkedHashMap<>();
        String name = nameAt.values().stream().findFirst().orElse(null);
        for (ListedInstance entry : answers.listed) {
            if (entry.isMaster()) name = entry.first.value();
            else if (entry.askedOf != null) name = entry.askedOf;
            else name = nameAt.getOrDefault(entry.value("master-host") + " " + entry.value("master-port"), name);
            if (name != null && !entry.isMaster())
                entries.computeIfAbsent(name, key -> new ArrayList<>()).add(entry);
        }
        return entries;
    }

    private static void put(Map<String, ReplyField> lines, ReplyField place, String key, String value) {
        lines.put(key, place.as("sentinel", (key + " " + value).strip()));
    }
}
