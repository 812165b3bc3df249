package org.sentinelsim.conf;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.sentinelsim.file.InputException;
import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.inputs.DeploymentFiles;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Settings;

/** A folder of config files to import. */
record Folder(Path path) {
    static final String MONITOR = "sentinel monitor shop 192.0.2.1 6379 2\n";

    Folder with(String name, String text) {
        return with(name, text.getBytes(StandardCharsets.UTF_8));
    }

    Folder with(String name, byte[] bytes) {
        try {
            Files.createDirectories(path.resolve(name).getParent());
            Files.write(path.resolve(name), bytes);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Import read() {
        return new DeploymentFiles(List.of(path), InputStream.nullInputStream()).one(null);
    }

    /** The scenario as a user gets it: read back from the printed text. */
    Scenario scenario() {
        return ScenarioFile.parse("imported", read().text()).scenario();
    }

    NodeSpec node(String name) {
        return requireNonNull(scenario().node(name));
    }

    /** The first sentinel's settings for the master of {@link #MONITOR}. */
    Settings watch() {
        return node("s1").monitors().get("shop");
    }

    /** The scenario's text, or the message with which the files are refused. */
    String output() {
        try {
            return read().text();
        } catch (InputException e) {
            return e.getMessage();
        }
    }
}
