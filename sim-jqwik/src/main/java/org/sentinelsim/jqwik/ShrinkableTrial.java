package org.sentinelsim.jqwik;

import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.ShrinkingDistance;
import org.sentinelsim.explore.Simplifier;
import org.sentinelsim.explore.Trial;

/** Shrinks the trial itself and not its seed, since a smaller seed is no simpler run. */
record ShrinkableTrial(Trial value, Function<Trial, Stream<Trial>> simplify) implements Shrinkable<Trial> {
    @Override
    public Stream<Shrinkable<Trial>> shrink() {
        return simplify.apply(value).map(simpler -> new ShrinkableTrial(simpler, simplify));
    }

    @Override
    public ShrinkingDistance distance() {
        return ShrinkingDistance.of(Simplifier.size(value));
    }
}
