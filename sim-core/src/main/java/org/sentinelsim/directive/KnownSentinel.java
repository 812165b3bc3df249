package org.sentinelsim.directive;

import org.sentinelsim.event.Id;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.scenario.ValueType;
import org.sentinelsim.scenario.Values;

/** A {@code known-sentinel} line of a sentinel.conf. */
public record KnownSentinel(Id id, Address address) {
    static final ValueType<KnownSentinel> TYPE = new ValueType<>(ValueType.Shape.TEXT, entry -> {
        String[] words = entry.word().split("\\s+", -1);
        if (words.length != 2 || !words[1].matches("[0-9a-f]{40}"))
            throw entry.fail("needs an address such as 10.0.0.5:26379, and then an id of 40 hexadecimal digits");
        return new KnownSentinel(Id.parse(words[1]), Values.ADDRESS.read(entry.with(words[0])));
    });
}
