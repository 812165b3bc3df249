package org.sentinelsim.conf;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.catalog.Effects;
import org.sentinelsim.catalog.Release;
import org.sentinelsim.catalog.Startup;
import org.sentinelsim.scenario.Engine;

/**
 * Which lines a version takes in a config file, apart from those that begin with {@code sentinel}. A version that lies
 * between the known releases takes whatever one of its neighbours takes.
 */
final class Catalog {
    private static final Pattern CLOSED_QUOTES =
            Pattern.compile("(?:[^\"']++|\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\'?+)*+')*+", Pattern.DOTALL);

    private Catalog() {}

    /** One for each modelled version: oldest first, Redis before Valkey. */
    static List<Engine> engines() {
        return List.of(
                new Engine(false, 6, 2),
                new Engine(false, 7, 0),
                new Engine(false, 7, 2),
                new Engine(false, 7, 4),
                new Engine(false, 8, 0),
                new Engine(true, 7, 2),
                new Engine(true, 8, 0),
                new Engine(true, 9, 0));
    }

    static boolean knows(Engine engine, String keyword) {
        return Release.around(engine).stream()
                .anyMatch(release -> release.directives().contains(keyword.toLowerCase(Locale.ROOT)));
    }

    /** In alphabetical order. */
    static List<String> names(Engine engine) {
        return Release.around(engine).stream()
                .flatMap(release -> release.directives().stream())
                .distinct()
                .sorted()
                .toList();
    }

    /** Why a server exits at start-up if this is its only line. */
    static Optional<String> refusal(Engine engine, ConfLine line) {
        return refusals(engine, false, List.of(line)).values().stream().findFirst();
    }

    /**
     * The lines of one process on which it exits at start-up, in order, each with the server's own reason. No reason
     * repeats a value. A sentinel has fewer commands than a server, and a line may clash with an earlier one.
     */
    static Map<ConfLine, String> refusals(Engine engine, boolean sentinel, List<ConfLine> lines) {
        if (isNewerThanKnown(engine)) return Map.of();
        boolean loadsModules = lines.stream().anyMatch(line -> line.keyword().equals("loadmodule"));
        Map<ConfLine, String> refusals = new LinkedHashMap<>();
        List<Startup> startups = Release.around(engine).stream()
                .map(release -> new Startup(release, sentinel, loadsModules))
                .toList();
        for (ConfLine line : lines) {
            if (line.keyword().equals("sentinel")) continue;
            List<String> reasons = startups.stream()
                    .map(startup -> read(startup, line))
                    .filter(Objects::nonNull)
                    .toList();
            if (reasons.size() == startups.size()) refusals.put(line, reasons.get(reasons.size() - 1));
        }
        return refusals;
    }

    /** What an accepted line may do that matters to a failover; empty if it is known to do nothing of the kind. */
    static Optional<String> unmodelledEffect(Engine engine, ConfLine line) {
        if (!line.hasClosedQuotes()) return Optional.of("Text follows a closing quote, which only Valkey 9 allows.");
        if (isNewerThanKnown(engine)) {
            Engine newest = Release.around(engine).get(0).engine();
            Optional<String> refusal = refusal(newest, line);
            if (refusal.isPresent())
                return Optional.of("The newest known version, " + newest + ", refuses this line: " + refusal.get());
        }
        return knows(engine, line.keyword())
                ? Effects.of(line.keyword(), line.arguments())
                : Optional.of(Effects.ofUnknown(line.keyword()));
    }

    private static boolean isNewerThanKnown(Engine engine) {
        return Release.around(engine).stream().allMatch(release -> release.isBefore(engine));
    }

    private static @Nullable String read(Startup startup, ConfLine line) {
        if (line.hasClosedQuotes()) return startup.read(line.keyword(), line.arguments());
        return startup.release.joinsQuotedParts()
                        && CLOSED_QUOTES.matcher(line.bytes()).matches()
                ? null
                : "Unbalanced quotes in configuration line";
    }
}
