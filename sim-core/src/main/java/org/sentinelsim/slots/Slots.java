package org.sentinelsim.slots;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.ValueType;
import org.sentinelsim.scenario.Values;

/** A set of hash slots. Immutable. */
public final class Slots {
    public static final Slots NONE = new Slots(new BitSet());
    public static final Slots ALL = range(0, KeySlot.COUNT - 1);

    /** Slots and ranges of them, as in {@code 0-99, 4000}, in one text or a list; or {@code none}. */
    public static final ValueType<Slots> TYPE = new ValueType<>(ValueType.Shape.TEXTS, Slots::read);

    private final BitSet bits;
    private final int count;
    private final int first;

    private Slots(BitSet bits) {
        this.bits = bits;
        this.count = bits.cardinality();
        this.first = bits.nextSetBit(0);
    }

    public static Slots range(int first, int last) {
        BitSet bits = new BitSet();
        bits.set(first, last + 1);
        return new Slots(bits);
    }

    /** From ranges as a scenario writes them. */
    public static Slots parse(String ranges) {
        return read(new Entry(ranges, List.of()));
    }

    private static Slots read(Entry entry) {
        if (entry.items().isEmpty()) throw entry.fail("needs slots, as in 0-5460, or 'none'");
        ValueType<Integer> slot = Values.integer(0, KeySlot.COUNT - 1);
        BitSet bits = new BitSet();
        for (Entry item : entry.items()) {
            if (item.word().equals("none")) continue;
            for (String range : item.word().replaceAll(" ?- ?", "-").split("[,\\s]+", -1)) {
                if (!range.matches("\\d+(-\\d+)?"))
                    throw item.fail(Values.quoted(item) + " is not a slot or a range of slots, such as 0-5460");
                String[] ends = range.split("-", -1);
                int from = slot.read(item.with(ends[0]));
                int to = slot.read(item.with(ends[ends.length - 1]));
                if (from > to) throw item.fail("the range " + range + " ends before it starts");
                bits.set(from, to + 1);
            }
        }
        return new Slots(bits);
    }

    public int count() {
        return count;
    }

    public boolean isEmpty() {
        return count == 0;
    }

    /** The lowest; -1 if there is none. */
    public int first() {
        return first;
    }

    public boolean contains(int slot) {
        return bits.get(slot);
    }

    public boolean overlaps(Slots other) {
        return first < other.bits.length() && other.first < bits.length() && bits.intersects(other.bits);
    }

    public Slots plus(Slots other) {
        if (isEmpty() || other.isEmpty()) return isEmpty() ? other : this;
        return combine(other, BitSet::or);
    }

    public Slots minus(Slots other) {
        return overlaps(other) ? combine(other, BitSet::andNot) : this;
    }

    public Slots sharedWith(Slots other) {
        return overlaps(other) ? combine(other, BitSet::and) : NONE;
    }

    private Slots combine(Slots other, BiConsumer<BitSet, BitSet> operation) {
        BitSet result = new BitSet();
        result.or(bits);
        operation.accept(result, other.bits);
        return result.isEmpty() ? NONE : new Slots(result);
    }

    /** Each slot, from the lowest. */
    public List<Integer> list() {
        List<Integer> slots = new ArrayList<>(count);
        for (int slot = first; slot >= 0; slot = bits.nextSetBit(slot + 1)) slots.add(slot);
        return slots;
    }

    /** Cuts it into even parts, as {@code redis-cli --cluster create} does. */
    public List<Slots> dealInto(int parts) {
        List<Integer> slots = list();
        List<Slots> dealt = new ArrayList<>();
        for (int part = 1, next = 0; part <= parts; part++) {
            BitSet share = new BitSet();
            while (next < Math.round((double) count * part / parts)) share.set(slots.get(next++));
            dealt.add(new Slots(share));
        }
        return dealt;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof Slots that && count == that.count && bits.equals(that.bits));
    }

    @Override
    public int hashCode() {
        return 31 * first + count;
    }

    @Override
    public String toString() {
        List<String> ranges = new ArrayList<>();
        for (int from = first; from >= 0; from = bits.nextSetBit(bits.nextClearBit(from))) {
            int to = bits.nextClearBit(from) - 1;
            ranges.add(from == to ? Integer.toString(from) : from + "-" + to);
        }
        return isEmpty() ? "none" : String.join(",", ranges);
    }
}
