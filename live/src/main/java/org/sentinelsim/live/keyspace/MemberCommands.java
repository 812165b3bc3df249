package org.sentinelsim.live.keyspace;

import static java.util.Objects.requireNonNullElse;
import static org.sentinelsim.live.keyspace.KeyTable.bytes;
import static org.sentinelsim.live.keyspace.KeyTable.slice;

import com.github.fppt.jedismock.datastructures.RMDataStructure;
import com.github.fppt.jedismock.datastructures.RMHash;
import com.github.fppt.jedismock.datastructures.RMList;
import com.github.fppt.jedismock.datastructures.RMSet;
import com.github.fppt.jedismock.datastructures.RMZSet;
import com.github.fppt.jedismock.datastructures.Slice;
import com.github.fppt.jedismock.datastructures.ZSetEntry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.live.resp.ErrorReply;
import org.sentinelsim.live.resp.Numerals;
import org.sentinelsim.live.resp.Resp;

/** The commands on members that count, search or choose at random, where the library's are not Redis's or not seeded. */
record MemberCommands(KeyTable table, Invocation command) {
    private static final int MOST_DRAWS = 1 << 20;

    /** Null for a command that is left to the library. */
    @Nullable
    Resp run() {
        String key = command.word(1);
        return switch (command.name()) {
            case "hincrby" -> {
                long by = command.integer(3);
                long sum = StringCommands.sum(field(key), by, "ERR hash value is not an integer");
                setField(key, Long.toString(sum));
                yield Resp.integer(sum);
            }
            case "hincrbyfloat" -> increaseField(key);
            case "hscan", "sscan", "zscan" ->
                new Scan(table, command).of(names(members(key)), member -> withValue(key, member));
            case "hrandfield", "srandmember", "zrandmember" -> sample(key);
            case "smove" -> table.has(key) ? null : Resp.flag(false);
            case "lpos" -> positions(key);
            case "spop" -> popAtRandom(key);
            default -> null;
        };
    }

    private @Nullable String field(String key) {
        RMHash hash = table.get(key, RMHash.class);
        Slice value = hash == null ? null : hash.get(slice(command.word(2)));
        return value == null ? null : bytes(value);
    }

    private void setField(String key, String value) {
        CollectionLibrary.putField(table, key, slice(command.word(2)), slice(value));
        table.changed('h', command.name(), key);
    }

    private Resp increaseField(String key) {
        if (!Double.isFinite(Numerals.real(command.word(3), Numerals.NOT_A_FLOAT)))
            throw new ErrorReply("ERR value is NaN or Infinity");
        String old = requireNonNullElse(field(key), "0");
        Numerals.real(old, "ERR hash value is not a float");
        String sum = Numerals.extendedSum(old, command.word(3));
        setField(key, sum);
        return Resp.bulk(sum);
    }

    private Resp positions(String key) {
        long rank = 1;
        long count = -1;
        long farthest = 0;
        for (int i = 3; i < command.size(); i += 2) {
            switch (command.keyword(i)) {
                case "rank" -> rank = command.integer(i + 1);
                case "count" -> count = command.atLeast(i + 1, 0, "ERR COUNT can't be negative");
                case "maxlen" -> farthest = command.atLeast(i + 1, 0, "ERR MAXLEN can't be negative");
                default -> throw ErrorReply.syntax();
            }
            if (rank == 0) {
                throw new ErrorReply("ERR RANK can't be zero: use 1 to start from the first match, 2 from the second"
                        + " ... or use negative to start from the end of the list");
            }
        }
        List<Slice> list =
                requireNonNullElse(table.get(key, RMList.class), new RMList()).getStoredData();
        Slice wanted = slice(command.word(2));
        boolean backwards = rank < 0;
        List<Resp> found = IntStream.range(0, list.size())
                .limit(farthest == 0 ? list.size() : farthest)
                .map(step -> backwards ? list.size() - 1 - step : step)
                .filter(index -> list.get(index).equals(wanted))
                .skip(backwards ? -(rank + 1) : rank - 1)
                .limit(count == 0 ? list.size() : Math.abs(count))
                .mapToObj(Resp::integer)
                .toList();
        return count >= 0 ? Resp.array(found) : found.isEmpty() ? Resp.NIL : found.get(0);
    }

    /** A list of their own. */
    private List<Slice> members(String key) {
        if (command.signature().is("@hash"))
            return new ArrayList<>(CollectionLibrary.fields(table, key).keySet());
        if (command.signature().is("@set"))
            return new ArrayList<>(
                    requireNonNullElse(table.get(key, RMSet.class), new RMSet()).getStoredData());
        return requireNonNullElse(table.get(key, RMZSet.class), new RMZSet()).entries(false).stream()
                .map(ZSetEntry::getValue)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static List<String> names(List<Slice> members) {
        return members.stream().map(KeyTable::bytes).toList();
    }

    /** A member, and then its value or score if it has one. */
    private List<Resp> withValue(String key, String member) {
        RMDataStructure held = table.get(key);
        if (held instanceof RMHash hash) return List.of(Resp.bulk(member), Resp.bulk(bytes(hash.get(slice(member)))));
        if (held instanceof RMZSet set)
            return List.of(Resp.bulk(member), table.keyspace.score(set.getScore(slice(member))));
        return List.of(Resp.bulk(member));
    }

    /** A negative count allows repeats. */
    private List<String> draw(List<Slice> pool, long count) {
        if (count < -MOST_DRAWS) throw new ErrorReply("ERR value is out of range");
        if (count >= pool.size() || pool.isEmpty()) return names(pool);
        List<String> drawn = new ArrayList<>();
        while (drawn.size() < Math.abs(count)) {
            int used = count < 0 ? 0 : drawn.size();
            Collections.swap(pool, used, used + table.keyspace.rng.nextInt(pool.size() - used));
            drawn.add(bytes(pool.get(used)));
        }
        return drawn;
    }

    private Resp sample(String key) {
        boolean ofSet = command.signature().is("@set");
        if (ofSet && command.size() > 3) throw ErrorReply.syntax();
        long count = command.size() == 2 ? 1 : command.integer(2);
        boolean paired = command.size() > 3;
        String option = command.signature().is("@hash") ? "withvalues" : "withscores";
        if (paired && (command.size() > 4 || !command.keyword(3).equals(option))) throw ErrorReply.syntax();
        List<Resp> reply = new ArrayList<>();
        for (String member : draw(members(key), count))
            reply.addAll(paired ? withValue(key, member) : List.of(Resp.bulk(member)));
        if (command.size() == 2) return reply.isEmpty() ? Resp.NIL : reply.get(0);
        return Resp.array(reply).as(paired ? Resp.Type.PAIRS : Resp.Type.ARRAY);
    }

    private Resp popAtRandom(String key) {
        if (command.size() > 3) throw ErrorReply.syntax();
        long count = command.size() == 2 ? 1 : command.atLeast(2, 0, "ERR value is out of range, must be positive");
        List<String> drawn = draw(members(key), count);
        RMSet set = table.get(key, RMSet.class);
        if (set != null && !drawn.isEmpty()) {
            drawn.forEach(member -> set.getStoredData().remove(slice(member)));
            List<String> removal = new ArrayList<>(List.of("srem", key));
            removal.addAll(drawn);
            table.keyspace.replicateAs(CommandTable.call(removal.toArray(String[]::new)));
            table.changed('s', "spop", key);
            if (set.getStoredData().isEmpty()) table.delete(key);
        }
        if (command.size() == 2) return drawn.isEmpty() ? Resp.NIL : Resp.bulk(drawn.get(0));
        return Resp.bulks(drawn).as(Resp.Type.SET);
    }
}
