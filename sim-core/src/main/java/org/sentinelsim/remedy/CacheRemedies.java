package org.sentinelsim.remedy;

import static java.util.Objects.requireNonNull;
import static org.sentinelsim.scenario.Role.MASTER;

import java.util.Map;
import org.sentinelsim.diagnosis.Finding;
import org.sentinelsim.diagnosis.words.Actions;
import org.sentinelsim.diagnosis.words.ClientReason;
import org.sentinelsim.directive.CacheConf;
import org.sentinelsim.directive.CacheSpec;
import org.sentinelsim.directive.DatabaseConf;
import org.sentinelsim.directive.ServerConf;
import org.sentinelsim.fact.CacheUse;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Scenario;

/** What may keep the misses of a cache from overloading its database. */
public final class CacheRemedies extends Remedies {
    public CacheRemedies(Scenario scenario) {
        super(scenario);
    }

    @Override
    void suggest(Finding finding) {
        if (finding.reason() instanceof ClientReason.Overload overload)
            overload.misses().forEach(this::ofCache);
    }

    private void ofCache(CacheUse.Count miss) {
        CacheSpec cache = requireNonNull(CacheSpec.of(scenario));
        switch (miss) {
            case EXPIRED -> setCache(CacheConf.TTL_JITTER, "50%");
            case LOADING -> setCache(CacheConf.LOCK, "yes");
            case ABSENT -> setCache(CacheConf.BLOOM_FALSE_POSITIVES, "1%");
            case MOVED -> setCache(CacheConf.SHARDING, "ring");
            case LOST -> set(MASTER, ServerConf.APPENDONLY, "yes");
            default -> {
                int reads = cache.settings().get(CacheConf.READS_PER_SECOND);
                String capacity = DatabaseConf.CAPACITY.name();
                if (cache.database().get(DatabaseConf.CAPACITY) < reads)
                    offer(Actions.setSection("database", capacity, reads), Map.of("database." + capacity, reads));
            }
        }
    }

    private void setCache(Directive<?> directive, String value) {
        Object now = requireNonNull(CacheSpec.of(scenario)).settings().get(directive);
        if (!now.equals(directive.type().parse(value)))
            offer(Actions.setSection("cache", directive.name(), value), Map.of("cache." + directive.name(), value));
    }
}
