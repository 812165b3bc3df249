package org.sentinelsim.paste;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.event.Subject;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.paste.PastedProcess.Knowledge;

/** Counts each process once, whether it answered itself, is listed by another, or is only counted by one. */
final class ProcessCensus {
    private static final Pattern REPLICA = Pattern.compile("ip=([^,]+),port=(\\d+),.*");

    private final ReplySources speakers;
    private final List<Answers> sentinels;
    private final Map<Address, PastedServer> servers = new LinkedHashMap<>();
    private final List<PastedServer> unplaced = new ArrayList<>();

    // The names of the masters for which some sentinel gave these lists.
    private final Set<String> withListedReplicas = new HashSet<>();
    private final Set<String> withListedPeers = new HashSet<>();

    ProcessCensus(ReplySources speakers) {
        this.speakers = speakers;
        sentinels = speakers.all().stream().filter(Answers::isSentinel).toList();
        List<Answers> answering =
                speakers.all().stream().filter(Answers::isServer).toList();
        for (Answers sentinel : sentinels) {
            SentinelLines.byMaster(sentinel)
                    .forEach((name, entries) -> entries.forEach(
                            entry -> (entry.is("sentinel") ? withListedPeers : withListedReplicas).add(name)));
            for (ListedInstance entry : sentinel.listed) {
                if (!entry.is("sentinel") && (entry.isMaster() || !entry.isDown()))
                    at(entry.address(), entry.first).add(entry);
            }
            sentinel.watched()
                    .forEach(
                            master -> at(master.address(), master.place()).listensAt(master.place(), master.address()));
        }
        answering.forEach(this::addOwnReplicas);
        answering.stream()
                .sorted(Comparator.comparing(answers -> speakers.address(answers) == null))
                .forEach(this::addAnswering);
        sentinels.forEach(sentinel -> sentinel.watched().forEach(this::addCountedReplicas));
    }

    private PastedServer at(Address address, ReplyField place) {
        if (servers.size() > Paste.MOST_PROCESSES) throw ReplySources.tooMany(place);
        return servers.computeIfAbsent(address, unseen -> new PastedServer(place, address));
    }

    /** Those in a server's INFO, which a sentinel would find there too. */
    private void addOwnReplicas(Answers server) {
        Address master = speakers.address(server);
        if (master == null) return;
        server.info.forEach((name, field) -> {
            Matcher replica = REPLICA.matcher(field.value());
            if (!name.matches("slave\\d+") || !replica.matches()) return;
            Address address = Addresses.of(field.as("ip", replica.group(1)), field.as("port", replica.group(2)));
            if (!servers.containsKey(address) && !speakers.isListed(address))
                at(address, field).listensAt(field, address).follows(field, master);
        });
    }

    private void addAnswering(Answers answers) {
        Address address = speakers.address(answers);
        if (address != null) at(address, answers.first).add(answers);
        else addToLikeliest(answers);
    }

    /** A server that does not say where it is, is taken for a listed one that has not answered and is most like it. */
    private void addToLikeliest(Answers answers) {
        PastedServer own = new PastedServer(answers.first, null).add(answers);
        servers.values().stream()
                .filter(listed -> listed.mayBe(own))
                .findFirst()
                .ifPresentOrElse(listed -> listed.add(answers), () -> unplaced.add(own));
    }

    /** Without a list of them, a sentinel's count is all that tells of the replicas. */
    private void addCountedReplicas(MasterSummary master) {
        if (withListedReplicas.contains(master.name())) return;
        String follows = Subject.spaced(master.address());
        long known = all().stream()
                .filter(server -> server.value("replicaof").equals(follows))
                .count();
        for (long i = known; i < master.replicas(); i++) {
            if (unplaced.size() > Paste.MOST_PROCESSES) throw ReplySources.tooMany(master.place());
            PastedServer replica = new PastedServer(master.place(), null);
            replica.follows(master.place(), master.address());
            if (!Addresses.isLocal(master.address().host())) replica.listensAt(master.place(), master.address());
            else
                replica.listensAt(
                        master.place(), new Address("", master.address().port() + 1 + (int) i));
            unplaced.add(replica);
        }
    }

    private List<PastedServer> all() {
        List<PastedServer> all = new ArrayList<>(servers.values());
        all.addAll(unplaced);
        return all;
    }

    List<PastedProcess> processes() {
        List<PastedProcess> processes =
                new ArrayList<>(all().stream().map(PastedServer::process).toList());
        List<Answers> watching = sentinels.stream()
                .filter(sentinel -> !sentinel.watched().isEmpty())
                .toList();
        for (Answers sentinel : watching) {
            Knowledge knowledge = sentinel.masters().findAny().isPresent() ? Knowledge.WHOLE : Knowledge.PARTIAL;
            Address address = speakers.address(sentinel);
            List<ReplyField> lines = SentinelLines.of(sentinel, address, speakers);
            processes.add(new PastedProcess(
                    true, sentinel.first, address, sentinel.version(), lines, knowledge, false, false, 0));
        }
        addListedPeers(watching, processes);
        watching.forEach(sentinel -> addCountedPeers(sentinel, processes));
        return processes;
    }

    /** A sentinel that answered from nowhere and gave no list of its own may be any of those that the others list. */
    private void addListedPeers(List<Answers> watching, List<PastedProcess> processes) {
        Set<@Nullable Address> known =
                watching.stream().map(speakers::address).collect(Collectors.toCollection(HashSet::new));
        long unplacedPeers = watching.stream()
                .filter(sentinel -> speakers.address(sentinel) == null
                        && sentinel.peers().findAny().isEmpty())
                .count();
        for (Answers sentinel : watching) {
            for (ListedInstance peer :
                    sentinel.peers().filter(listed -> !listed.isDown()).toList()) {
                if (!known.add(peer.address()) || unplacedPeers-- > 0) continue;
                if (processes.size() > 2 * Paste.MOST_PROCESSES) throw ReplySources.tooMany(peer.first);
                processes.add(
                        secondHand(peer.first, peer.address(), SentinelLines.ofListedPeer(sentinel, peer, speakers)));
            }
        }
    }

    private static PastedProcess secondHand(
            ReplyField place, @Nullable Address address, List<ReplyField> sentinelLines) {
        return new PastedProcess(true, place, address, null, sentinelLines, Knowledge.SECOND_HAND, false, false, 0);
    }

    /** Without a list of them, a sentinel's count is all that tells of its peers. */
    private void addCountedPeers(Answers sentinel, List<PastedProcess> processes) {
        for (MasterSummary master : sentinel.watched()) {
            if (withListedPeers.contains(master.name())) continue;
            String monitor = "monitor " + PastedServer.word(master.name()) + " ";
            long known = processes.stream()
                    .filter(process -> process.lines().stream()
                            .anyMatch(line -> line.value().startsWith(monitor)))
                    .count();
            for (long i = known; i < master.sentinels(); i++) {
                if (processes.size() > 2 * Paste.MOST_PROCESSES) throw ReplySources.tooMany(master.place());
                List<ReplyField> lines =
                        new ArrayList<>(SentinelLines.shared(sentinel, speakers).values());
                if (Addresses.isLocal(master.address().host()))
                    lines.add(master.place().as("port", String.valueOf(sentinel.port() + i)));
                processes.add(secondHand(master.place(), null, lines));
            }
        }
    }
}
