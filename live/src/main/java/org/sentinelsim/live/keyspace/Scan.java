package org.sentinelsim.live.keyspace;

import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.sentinelsim.directive.Glob;
import org.sentinelsim.live.resp.ErrorReply;
import org.sentinelsim.live.resp.Numerals;
import org.sentinelsim.live.resp.Resp;

/** SCAN and its kin. A cursor counts buckets of a hash, so that no element that stays throughout is missed. */
final class Scan {
    private static final int BUCKETS = 16;

    /** Redis answers for a collection of up to so many elements in one go. */
    private static final int SMALL = 128;

    private final KeyTable table;
    private final Invocation command;
    private Predicate<String> wanted = name -> true;
    private long count = 10;
    private long cursor;

    Scan(KeyTable table, Invocation command) {
        this.table = table;
        this.command = command;
        this.cursor = Numerals.integer(command.word(command.name().equals("scan") ? 1 : 2), "ERR invalid cursor");
    }

    Resp ofKeys() {
        readOptions(2);
        return reply(next(table.keys(), count));
    }

    /** @param told what the reply holds for a member */
    Resp of(List<String> members, Function<String, List<Resp>> told) {
        if (!members.isEmpty()) readOptions(3);
        return reply(next(members, SMALL).stream()
                .flatMap(name -> told.apply(name).stream())
                .map(Resp::text)
                .toList());
    }

    private void readOptions(int first) {
        for (int i = first; i < command.size(); i += 2) {
            String option = command.keyword(i);
            String value = command.word(i + 1);
            if (option.equals("count")) count = command.integer(i + 1);
            else if (option.equals("match")) wanted = wanted.and(name -> Glob.matches(value, name));
            else if (option.equals("type") && command.name().equals("scan"))
                wanted = wanted.and(
                        key -> table.keyspace.typeOf(table.number, key).equalsIgnoreCase(value));
            else throw ErrorReply.syntax();
            if (count < 1) throw ErrorReply.syntax();
        }
    }

    private List<String> next(Collection<String> names, long atOnce) {
        long from = cursor;
        long to = names.size() <= atOnce ? BUCKETS : from + 1 + Math.min(count, names.size()) * BUCKETS / names.size();
        cursor = to >= BUCKETS || from < 0 ? 0 : to;
        return names.stream()
                .filter(name -> bucket(name) >= from && bucket(name) < to)
                .filter(wanted)
                .toList();
    }

    private static int bucket(String name) {
        return Math.floorMod(name.hashCode(), BUCKETS);
    }

    private Resp reply(List<String> found) {
        return Resp.array(Resp.bulk(Long.toString(cursor)), Resp.bulks(found));
    }
}
