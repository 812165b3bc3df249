package org.sentinelsim.cache;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.directive.CacheConf;
import org.sentinelsim.directive.CacheSpec;
import org.sentinelsim.directive.DatabaseConf;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.fact.CacheUse;
import org.sentinelsim.fact.CacheUse.Count;
import org.sentinelsim.fact.CacheUse.Layout;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Values;

/** What a run did to a cache and its database, in plain words. */
public record CacheStory(CacheUse use, CacheSpec spec, long origin) {

    private static final int LAYOUTS = 5;

    /** Its paragraphs; none for a run without a cache. */
    public static List<String> of(Evidence evidence) {
        CacheSpec spec = CacheSpec.of(evidence.scenario());
        List<String> paragraphs = new ArrayList<>();
        if (spec == null) return paragraphs;
        for (CacheUse use : evidence.facts(CacheUse.class)) {
            CacheStory story = new CacheStory(use, spec, evidence.origin());
            paragraphs.add("Cache: " + story.reads());
            paragraphs.add("Database: " + story.load());

            if (spec.clients().size() > 1) paragraphs.add("Shards: " + story.shards());
        }
        return paragraphs;
    }

    /** What was the matter with the reads that were counted under a kind of miss. */
    public static String reason(Count miss) {
        return switch (miss) {
            case EXPIRED -> "key expired or never loaded";
            case LOADING -> "key already being loaded";
            case ABSENT -> "key exists nowhere";
            case MOVED -> "key moved to another shard";
            case LOST -> "key lost by its shard";
            default -> "Redis unreachable";
        };
    }

    private String reads() {
        String text = Words.grouped(use.total(Count.READS)) + " reads";
        if (use.total(Count.FILTERED) > 0)
            text += ", of which the Bloom filter stopped " + Words.grouped(use.total(Count.FILTERED));
        if (use.hitRate().isEmpty()) return text + ".";
        text += "; the hit rate was " + percent(use.hitRate().getAsDouble()) + ".";
        List<String> misses = Count.MISSES.stream()
                .filter(miss -> use.total(miss) > 0)
                .sorted(Comparator.comparingLong(miss -> -use.total(miss)))
                .map(miss -> Words.grouped(use.total(miss)) + " (" + reason(miss) + ")")
                .toList();
        if (!misses.isEmpty()) text += " Misses: " + String.join(", ", misses) + ".";
        if (use.total(Count.ANSWERED) == 0) return text;
        return text + " Of the answered reads, 99% took at most " + latency(use.p99()) + ".";
    }

    private String load() {
        String text = Words.grouped(use.peakQueries()) + " queries in its busiest second, for a capacity of "
                + Words.grouped(spec.database().get(DatabaseConf.CAPACITY)) + ". ";
        int[] overloaded = use.overloaded();
        if (overloaded.length == 0) return text + "No read was refused.";
        long refused = use.total(Count.REFUSED);
        return text + "Reads refused: " + Words.grouped(refused) + " ("
                + percent((double) refused / (double) use.total(Count.READS))
                + "), between " + moment(overloaded[0] * use.interval()) + " and "
                + moment(Math.min(use.at(), (overloaded[overloaded.length - 1] + 1) * use.interval())) + ".";
    }

    private String shards() {
        List<Layout> layouts = use.layouts();
        StringBuilder text = new StringBuilder("with sharding by "
                + Values.wordFor(spec.settings().get(CacheConf.SHARDING)) + ", " + spread(layouts.get(0)));
        for (Layout layout : layouts.subList(1, Math.min(LAYOUTS, layouts.size()))) {
            text.append(" At " + moment(layout.at()) + ", " + percent((double) layout.moved() / layout.allKeys())
                    + " of the keys move; then " + spread(layout));
        }
        if (layouts.size() > LAYOUTS)
            text.append(" That is followed by " + Words.count(layouts.size() - LAYOUTS, "more change") + ".");
        return text.toString();
    }

    private static String spread(Layout layout) {
        if (layout.keys().size() == 1) return "one shard has all keys.";
        return layout.keys().size() + " shards have from "
                + Words.grouped(Collections.min(layout.keys().values())) + " to "
                + Words.grouped(Collections.max(layout.keys().values())) + " keys (a skew of " + percent(layout.skew())
                + ").";
    }

    private String moment(long at) {
        return Words.duration(at - origin);
    }

    private static String latency(long micros) {
        return micros >= 10 * Time.MS ? Words.duration(micros) : decimal(micros, 3) + " ms";
    }

    private static String percent(double share) {
        return decimal(Math.round(share * 1e4), 2) + "%";
    }

    private static String decimal(long digits, int places) {
        return BigDecimal.valueOf(digits, places).stripTrailingZeros().toPlainString();
    }
}
