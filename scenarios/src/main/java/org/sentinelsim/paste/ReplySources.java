package org.sentinelsim.paste;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.file.InputException;
import org.sentinelsim.kernel.Address;

/** Works out which replies came from one process, and where that process is. */
final class ReplySources {
    /** Files whose names differ only in such words hold replies of one process. */
    private static final String COMMAND_WORDS =
            "sentinel[-_ .]?master(?!s)|masters|replicas|slaves|sentinels?|replication|info|config|get|acl|list|myid|[-_ .]";

    private final List<Answers> all = new ArrayList<>();
    private final Map<Answers, Optional<Address>> addresses = new HashMap<>();

    List<Answers> all() {
        return all;
    }

    /** Takes the replies of one file. */
    void add(List<Answers> replies) {
        List<Answers> runs = new ArrayList<>();
        for (Answers reply : replies) {
            Answers last = runs.isEmpty() ? null : runs.get(runs.size() - 1);
            boolean same = last != null
                    && last.target.equals(reply.target)
                    && !last.contradicts(reply)
                    && !(reply.target.isEmpty() && last.repeats(reply));
            if (last != null && same) last.takeIn(reply);
            else runs.add(reply);
            if (runs.size() > Paste.MOST_PROCESSES) throw tooMany(reply.first);
        }
        for (Answers run : runs) {
            Optional<Answers> earlier =
                    all.stream().filter(other -> areOne(other, run)).findFirst();
            if (earlier.isPresent()) earlier.get().takeIn(run);
            else all.add(run);
            if (all.size() > Paste.MOST_PROCESSES) throw tooMany(run.first);
        }
    }

    static InputException tooMany(ReplyField place) {
        return place.fail("too much to import; the limit is " + Paste.MOST_PROCESSES + " pasted processes");
    }

    private static boolean areOne(Answers one, Answers other) {
        if (!one.info("run_id").isEmpty() && one.info("run_id").equals(other.info("run_id"))) return true;
        if (!one.target.equals(other.target)) return false;
        Path file = one.first.file();
        Path otherFile = other.first.file();
        boolean together = one.target.isEmpty()
                ? !file.equals(otherFile) && subject(file).equals(subject(otherFile)) && !one.repeats(other)
                : asked(one) != null || subject(file).equals(subject(otherFile));
        return together && !one.contradicts(other);
    }

    private static String subject(Path file) {
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        return file.getParent() + "/" + name.replaceAll(COMMAND_WORDS, "");
    }

    /** The address that the other processes know it by, once all files are in. */
    @Nullable
    Address address(Answers answers) {
        return addresses
                .computeIfAbsent(answers, unseen -> Optional.ofNullable(locate(answers)))
                .orElse(null);
    }

    private @Nullable Address locate(Answers answers) {
        Address listed = answers.isSentinel() ? sentinelAsListed(answers) : serverAsListed(answers);
        if (listed != null) return listed;
        Address asked = asked(answers);
        String port = first(
                answers.info("tcp_port"),
                answers.config("port"),
                answers.config("tls-port"),
                asked == null ? "" : String.valueOf(asked.port()));
        String host = first(
                asked == null || isAlias(asked.host()) ? "" : asked.host(),
                onlyBound(answers),
                answers.config("replica-announce-ip"),
                answers.config("announce-ip"));
        if (host.matches(Addresses.HOST) && port.matches("\\d{1,5}")) return new Address(host, Integer.parseInt(port));
        return answers.isSentinel() ? sentinelByElimination(answers) : serverByElimination(answers);
    }

    /** A name by which the user reached a process, where the processes know each other by other names or addresses. */
    private boolean isAlias(String host) {
        if (Address.isIp(host)) return false;
        List<String> known = Stream.concat(
                        listed(entry -> true).map(Address::host),
                        all.stream().map(answers -> answers.info("master_host")).filter(master -> !master.isEmpty()))
                .toList();
        return !known.isEmpty()
                && known.stream().allMatch(other -> Address.isIp(other) || other.startsWith(host + "."));
    }

    boolean isListed(Address address) {
        return listed(entry -> true).anyMatch(address::equals);
    }

    boolean isListedAsUp(Address address) {
        return listed(entry -> !entry.isDown()).anyMatch(address::equals);
    }

    /** Those of all sentinels' lists. */
    Stream<ListedInstance> entries(Predicate<ListedInstance> which) {
        return all.stream().flatMap(answers -> answers.listed.stream()).filter(which);
    }

    private @Nullable Address serverAsListed(Answers server) {
        String id = server.info("run_id");
        return only(listed(entry -> !id.isEmpty() && entry.value("runid").equals(id)));
    }

    private @Nullable Address sentinelAsListed(Answers sentinel) {
        ReplyField id = sentinel.id;
        return only(listed(entry -> id != null && entry.first.value().equals(id.value())));
    }

    /** A sentinel is the one peer that the others list and it does not. */
    private @Nullable Address sentinelByElimination(Answers sentinel) {
        List<Address> peers = sentinel.peers().map(ListedInstance::address).toList();
        return peers.isEmpty()
                ? null
                : only(listed(entry -> entry.is("sentinel")).filter(address -> !peers.contains(address)));
    }

    /** A master is the one that the sentinels watch, or else the one that the replicas follow. */
    private @Nullable Address serverByElimination(Answers server) {
        if (!server.info("role").equals("master")) return null;
        if (all.stream().filter(other -> other.info("role").equals("master")).count() > 1) return null;
        Address watched =
                only(all.stream().flatMap(other -> other.watched().stream()).map(MasterSummary::address));
        return watched != null
                ? watched
                : only(all.stream()
                        .filter(other -> other.info("master_port").matches("\\d{1,5}"))
                        .map(other ->
                                new Address(other.info("master_host"), Integer.parseInt(other.info("master_port"))))
                        .filter(master -> master.host().matches(Addresses.HOST)));
    }

    private Stream<Address> listed(Predicate<ListedInstance> which) {
        return entries(which).map(ListedInstance::address);
    }

    /** The address in the prompt or on the command line, unless it is one that every host has. */
    private static @Nullable Address asked(Answers answers) {
        String address = answers.target.substring(answers.target.lastIndexOf(' ') + 1);
        if (!address.matches("\\[?" + Addresses.HOST + "\\]?:\\d{1,5}")) return null;
        int colon = address.lastIndexOf(':');
        String host = address.substring(0, colon).replaceAll("[\\[\\]]", "");
        return Addresses.isLocal(host) ? null : new Address(host, Integer.parseInt(address.substring(colon + 1)));
    }

    private static String onlyBound(Answers answers) {
        String host = only(Stream.of(answers.config("bind").split(" ", -1))
                .map(bound -> bound.replaceFirst("^-", ""))
                .filter(bound -> !Addresses.isLocal(bound)));
        return host == null ? "" : host;
    }

    private static String first(String... values) {
        return Stream.of(values)
                .filter(value -> !value.matches("0?"))
                .findFirst()
                .orElse("");
    }

    private static <T> @Nullable T only(Stream<T> candidates) {
        List<T> distinct = candidates.distinct().limit(2).toList();
        return distinct.size() == 1 ? distinct.get(0) : null;
    }
}
