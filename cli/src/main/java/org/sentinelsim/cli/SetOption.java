package org.sentinelsim.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.file.Assignment;
import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.scenario.Engine;
import picocli.CommandLine.Option;

/** {@code --set}, as a mixin. */
public final class SetOption {
    /** The help for a SCENARIO parameter. */
    public static final String SCENARIO = "A scenario file, or the name of a bundled one (see list).";

    @Option(
            names = "--set",
            order = FolderCommand.SHARED,
            paramLabel = "PATH=VALUE",
            description = "Changes a value as if the file had been edited, as in sentinel.quorum=3. Repeatable.")
    private List<String> typed = new ArrayList<>();

    boolean given() {
        return !typed.isEmpty();
    }

    /** The file with the edits. They are not checked until its scenario is asked for. */
    public ScenarioFile apply(ScenarioFile file) {
        return file.with(edits());
    }

    List<Assignment> edits() {
        return typed.stream().map(text -> Assignment.parse("--set", text)).toList();
    }

    /** The version that an edit names. Config files must be read as that version reads them. */
    public @Nullable Engine engine() {
        Engine engine = null;
        for (Assignment edit : edits()) {
            if (edit.path().equalsIgnoreCase("engine")) engine = edit.read(Engine.TYPE);
        }
        return engine;
    }

    /** Opens, edits and checks a scenario, and says where a node's own value wins over an edit. */
    public ScenarioFile open(String pathOrName, Console console) {
        ScenarioFile file = apply(ScenarioFile.open(pathOrName));
        file.scenario();
        file.notes().forEach(note -> console.note("Note: " + note + "."));
        return file;
    }
}
