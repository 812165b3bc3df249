package org.sentinelsim.directive;

import java.util.List;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.ValueType;
import org.sentinelsim.scenario.Values;

/** A replica is dropped at {@code hard} unsent bytes, or after {@code softFor} at {@code soft}. 0 is no limit. */
public record BufferLimit(long hard, long soft, long softFor) {
    static final ValueType<BufferLimit> TYPE = new ValueType<>(ValueType.Shape.TEXT, BufferLimit::read);

    private static BufferLimit read(Entry entry) {
        String[] words = entry.word().split("\\s+", -1);
        if (words.length != 4 || !List.of("replica", "slave").contains(words[0])) {
            throw entry.fail("only the replica class is modelled; write it as \"replica 256mb 64mb 60\"");
        }
        return new BufferLimit(
                Values.size(0).read(entry.with(words[1])),
                Values.size(0).read(entry.with(words[2])),
                Values.countOf(Time.SECOND, 0).read(entry.with(words[3])));
    }
}
