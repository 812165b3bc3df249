package org.sentinelsim.container;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.conf.EmbeddedConfigs;
import org.sentinelsim.scenario.Engine;

/** Chooses the engine for a deployment's images. */
public final class Versions {

    private Versions() {}

    /** A version that the user has stated wins over the tags. */
    public static Engine choose(List<Image> images, @Nullable Engine stated, EmbeddedConfigs configs) {
        if (stated != null) return stated;
        List<Engine> tagged = images.stream()
                .flatMap(image -> image.version().stream())
                .distinct()
                .toList();
        boolean valkey = images.stream().anyMatch(Image::isValkey);
        Engine recent = new Engine(valkey, 8, 0);
        if (tagged.isEmpty()) return assume(recent, "since no image's tag gives one", configs);
        Engine first = tagged.get(0);
        if (!first.isModelled())
            return assume(
                    first.major() < 7 ? Engine.REDIS_6_2 : recent, "since " + first + " is not modelled", configs);
        return tagged.size() > 1 ? assume(first, "though the images differ", configs) : first;
    }

    private static Engine assume(Engine engine, String reason, EmbeddedConfigs configs) {
        configs.assume(Topic.OTHER, "the version is " + engine + ", " + reason + "; 'engine' sets another");
        return engine;
    }
}
