package org.sentinelsim.live.keyspace;

import static java.util.Objects.requireNonNullElse;
import static org.sentinelsim.live.keyspace.KeyTable.bytes;
import static org.sentinelsim.live.keyspace.KeyTable.slice;

import com.github.fppt.jedismock.datastructures.RMDataStructure;
import com.github.fppt.jedismock.datastructures.RMSet;
import com.github.fppt.jedismock.datastructures.RMZSet;
import com.github.fppt.jedismock.datastructures.Slice;
import com.github.fppt.jedismock.datastructures.ZSetEntry;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.live.resp.ErrorReply;
import org.sentinelsim.live.resp.Numerals;
import org.sentinelsim.live.resp.Resp;

/** Sorted sets, on the library's data structure. Its own commands round scores, and fail at the edges of ranges. */
record SortedSetCommands(KeyTable table, Invocation command) {
    private static final Set<String> ADD_OPTIONS = Set.of("nx", "xx", "gt", "lt", "ch", "incr");

    Resp run() {
        String key = command.word(1);
        return switch (command.name()) {
            case "zadd", "zincrby" -> add(key);
            case "zcard" -> Resp.integer(set(key).size());
            case "zscore" -> scoreOf(set(key), command.word(2));
            case "zmscore" ->
                Resp.array(command.from(2).stream()
                        .map(member -> scoreOf(set(key), member))
                        .toList());
            case "zrank", "zrevrank" -> rank(set(key), slice(command.word(2)));
            case "zrem" ->
                remove(key, command.from(2).stream().map(KeyTable::slice).toList());
            case "zcount", "zlexcount" ->
                Resp.integer(new ScoreRange(command).of(set(key)).size());
            case "zremrangebyrank", "zremrangebyscore", "zremrangebylex" ->
                remove(
                        key,
                        new ScoreRange(command)
                                .of(set(key)).stream().map(ZSetEntry::getValue).toList());
            case "zrangestore" -> store(key, new ScoreRange(command).of(set(command.word(2))));
            case "zunion", "zinter", "zdiff", "zintercard" -> combine(1);
            case "zunionstore", "zinterstore", "zdiffstore" -> combine(2);
            default -> {
                ScoreRange range = new ScoreRange(command);
                yield list(range.of(set(key)), range.withScores());
            }
        };
    }

    private RMZSet set(String key) {
        return requireNonNullElse(table.get(key, RMZSet.class), new RMZSet());
    }

    private Resp scoreOf(RMZSet set, String member) {
        Double score = set.getScore(slice(member));
        return score == null ? Resp.NIL : table.keyspace.score(score);
    }

    private Resp rank(RMZSet set, Slice member) {
        if (!set.hasMember(member)) return Resp.NIL;
        int rank = set.indexOf(set.getScore(member), member);
        return Resp.integer(command.name().equals("zrank") ? rank : set.size() - 1 - rank);
    }

    private Resp list(Collection<ZSetEntry> entries, boolean withScores) {
        List<Resp> items = new ArrayList<>();
        for (ZSetEntry entry : entries) {
            items.add(Resp.bulk(bytes(entry.getValue())));
            if (withScores) items.add(table.keyspace.score(entry.getScore()));
        }
        return Resp.array(items).as(withScores ? Resp.Type.PAIRS : Resp.Type.ARRAY);
    }

    private Resp add(String key) {
        Set<String> options = new HashSet<>(command.name().equals("zincrby") ? Set.of("incr") : Set.of());
        int first = 2;
        while (first < command.size() && ADD_OPTIONS.contains(command.keyword(first)))
            options.add(command.keyword(first++));
        int left = command.size() - first;
        if (left == 0 || left % 2 == 1) throw ErrorReply.syntax();
        if (options.contains("nx") && options.contains("xx"))
            throw new ErrorReply("ERR XX and NX options at the same time are not compatible");
        if (options.stream().filter(option -> option.matches("nx|gt|lt")).count() > 1)
            throw new ErrorReply("ERR GT, LT, and/or NX options at the same time are not compatible");
        if (options.contains("incr") && left > 2)
            throw new ErrorReply("ERR INCR option supports a single increment-element pair");
        return addScored(key, options, first);
    }

    private Resp addScored(String key, Set<String> options, int first) {
        List<Double> scores = new ArrayList<>();
        for (int i = first; i < command.size(); i += 2)
            scores.add(Numerals.real(command.word(i), Numerals.NOT_A_FLOAT));
        RMZSet set = requireNonNullElse(table.get(key, RMZSet.class), new RMZSet());
        boolean increases = options.contains("incr");
        int added = 0;
        int updated = 0;
        Resp result = Resp.NIL;
        for (int i = 0; i < scores.size(); i++) {
            Slice member = slice(command.word(first + 2 * i + 1));
            Double old = set.getScore(member);
            if (options.contains(old == null ? "xx" : "nx")) continue;
            double score = scores.get(i) + (increases && old != null ? old : 0);
            if (Double.isNaN(score)) throw new ErrorReply("ERR resulting score is not a number (NaN)");
            if (old != null && ((options.contains("gt") && score <= old) || (options.contains("lt") && score >= old)))
                continue;
            if (old == null) added++;
            else if (score != old) updated++;
            set.put(member, score);
            if (increases) result = table.keyspace.score(score);
        }
        if (added + updated > 0) {
            table.put(key, set);
            table.changed('z', increases ? "zincr" : "zadd", key);
        }
        return increases ? result : Resp.integer(options.contains("ch") ? added + updated : added);
    }

    private Resp remove(String key, List<Slice> members) {
        RMZSet set = set(key);
        int removed = 0;
        for (Slice member : members) removed += set.remove(member) ? 1 : 0;
        if (removed > 0) table.changed('z', command.name(), key);
        if (removed > 0 && set.isEmpty()) table.delete(key);
        return Resp.integer(removed);
    }

    private Resp store(String key, Collection<ZSetEntry> entries) {
        RMZSet result = new RMZSet();
        entries.forEach(entry -> result.put(entry.getValue(), entry.getScore()));
        if (!result.isEmpty()) {
            table.replace(key, result, KeyTable.NO_DEADLINE);
            table.changed('z', command.name(), key);
        } else if (table.has(key)) {
            table.delete(key);
        }
        return Resp.integer(result.size());
    }

    private Resp combine(int countPlace) {
        long count = command.integer(countPlace);
        if (count < 1) throw new ErrorReply("ERR at least 1 input key is needed for '" + command.name() + "' command");
        if (count >= command.size() - countPlace) throw ErrorReply.syntax();
        int end = countPlace + 1 + (int) count;
        List<RMZSet> inputs = command.words().subList(countPlace + 1, end).stream()
                .map(this::input)
                .toList();
        boolean counts = command.name().equals("zintercard");
        boolean weighs = !counts && !command.name().startsWith("zdiff");
        List<Double> weights = new ArrayList<>(Collections.nCopies(inputs.size(), 1.0));
        DoubleBinaryOperator aggregate = Double::sum;
        boolean withScores = false;
        long limit = 0;
        for (int i = end; i < command.size(); i++) {
            String option = command.keyword(i);
            if (weighs && option.equals("weights") && i + count < command.size()) {
                for (int input = 0; input < count; input++)
                    weights.set(input, Numerals.real(command.word(++i), "ERR weight value is not a float"));
            } else if (weighs && option.equals("aggregate")) {
                aggregate = aggregate(command.keyword(++i));
            } else if (counts && option.equals("limit") && i + 1 < command.size()) {
                limit = command.atLeast(++i, 0, "ERR LIMIT can't be negative");
            } else if (!counts && countPlace == 1 && option.equals("withscores")) {
                withScores = true;
            } else {
                throw ErrorReply.syntax();
            }
        }
        Set<ZSetEntry> result = merge(inputs, weights, aggregate).entries(false);
        if (counts) return Resp.integer(limit == 0 ? result.size() : Math.min(limit, result.size()));
        return countPlace == 1 ? list(result, withScores) : store(command.word(1), result);
    }

    private static DoubleBinaryOperator aggregate(String name) {
        return switch (name) {
            case "sum" -> Double::sum;
            case "min" -> Math::min;
            case "max" -> Math::max;
            default -> throw ErrorReply.syntax();
        };
    }

    /** The members of a plain set score 1. */
    private RMZSet input(String key) {
        RMDataStructure value = table.get(key);
        if (!(value instanceof RMSet plain)) return set(key);
        RMZSet scored = new RMZSet();
        plain.getStoredData().forEach(member -> scored.put(member, 1));
        return scored;
    }

    private RMZSet merge(List<RMZSet> inputs, List<Double> weights, DoubleBinaryOperator aggregate) {
        RMZSet merged = new RMZSet();
        for (int i = 0; i < inputs.size(); i++) {
            for (ZSetEntry entry : inputs.get(i).entries(false)) {
                Slice member = entry.getValue();
                if (isKept(member, inputs))
                    merged.put(member, fold(merged.getScore(member), entry.getScore() * weights.get(i), aggregate));
            }
        }
        return merged;
    }

    private boolean isKept(Slice member, List<RMZSet> inputs) {
        if (command.name().startsWith("zinter")) return inputs.stream().allMatch(input -> input.hasMember(member));
        return command.name().startsWith("zunion")
                || inputs.stream().skip(1).noneMatch(input -> input.hasMember(member));
    }

    /** Where infinities cancel, Redis takes 0. */
    private static double fold(@Nullable Double earlier, double weighted, DoubleBinaryOperator aggregate) {
        double own = Double.isNaN(weighted) ? 0 : weighted;
        double score = earlier == null ? own : aggregate.applyAsDouble(earlier, own);
        return Double.isNaN(score) ? 0 : score + 0;
    }
}
