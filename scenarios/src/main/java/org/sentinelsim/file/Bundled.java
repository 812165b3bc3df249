package org.sentinelsim.file;

import java.util.List;
import org.sentinelsim.scenario.Nearest;

/** The scenarios that come with the program. */
public final class Bundled {
    private Bundled() {}

    /** In the order in which they are best read. */
    public static List<String> names() {
        return resource("index.txt").lines().filter(line -> !line.isBlank()).toList();
    }

    /** A scenario's file, comments included. */
    public static String text(String name) {
        List<String> names = names();
        if (!names.contains(name)) throw new InputException(Nearest.unknown("bundled scenario", name, names));
        return resource(name + ".yaml");
    }

    /** A scenario's {@code name}. Only that line is parsed, as building every scenario would double the time to list them. */
    public static String title(String name) {
        String line = resource(name + ".yaml")
                .lines()
                .filter(text -> text.startsWith("name:"))
                .findFirst()
                .orElseThrow();
        return String.valueOf(
                YamlReader.read(line.substring("name:".length()), (at, problem) -> InputException.at(name, at, problem))
                        .tree());
    }

    public static ScenarioFile file(String name) {
        return ScenarioFile.parse(name, text(name));
    }

    private static String resource(String name) {
        return Resources.text(Bundled.class, "/bundled/" + name);
    }
}
