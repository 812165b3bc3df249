package org.sentinelsim.reports;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.file.Bundled;
import org.sentinelsim.file.OrderedMap;
import org.sentinelsim.reports.page.Page;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.ScenarioException;

/**
 * The playground as one page: the files that its module built, around the same replay that a report has.
 *
 * @param above the markup before the replay, and {@code below} that after it
 */
public record PlaygroundPage(String style, String above, String below, String script, Map<String, Object> data) {
    /** The file whose presence shows that the module was built. */
    public static final String ENGINE = "engine.wasm";

    /**
     * Assembles the page.
     *
     * @param files the folder that the playground module built
     * @param first the scenario that the page opens with; null for a healthy deployment
     */
    public static byte[] html(Path files, @Nullable Scenario first) throws IOException {
        Map<String, Object> bundled = new LinkedHashMap<>();
        Bundled.names()
                .forEach(name -> bundled.put(name, Bundled.file(name).scenario().tree()));
        Map<String, Object> data = OrderedMap.of("bundled", bundled);
        if (first != null) data.put("first", portable(first));
        data.put("wasm", Base64.getEncoder().encodeToString(Files.readAllBytes(files.resolve(ENGINE))));
        data.put("worker", read(files, "runtime.js", "worker.js"));
        PlaygroundPage view = new PlaygroundPage(
                read(files, "playground.css"),
                read(files, "above.html"),
                read(files, "below.html"),
                read(
                        files,
                        "engine.js",
                        "share.js",
                        "deployment.js",
                        "seeds.js",
                        "faults.js",
                        "lessons.js",
                        "panels.js",
                        "playground.js"),
                data);
        return new Page().html("playground", view);
    }

    /** JavaScript moves keys that are numbers to the front, and the order of nodes is part of a scenario. */
    private static Map<String, Object> portable(Scenario scenario) {
        for (NodeSpec node : scenario.nodes()) {
            if (node.name().matches("\\d+")) {
                throw new ScenarioException(
                        "the playground cannot take a node whose name is a number, such as " + node);
            }
        }
        return scenario.tree();
    }

    private static String read(Path folder, String... names) throws IOException {
        StringBuilder text = new StringBuilder();
        for (String name : names)
            text.append(Files.readString(folder.resolve(name))).append('\n');
        return text.toString();
    }
}
