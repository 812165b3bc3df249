package org.sentinelsim.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code --out}, as a mixin. */
public final class OutOption {
    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init")
    private CommandSpec command;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Where results go. Earlier results there are replaced, other files never."
                    + " Default: a new folder under out/.")
    private @Nullable Path folder;

    /** The folder that the user named, if any. */
    public @Nullable Path given() {
        return folder;
    }

    /**
     * Makes the folder ready. Call it once the input has been checked, since it removes earlier results, other than
     * those that the command was given to read.
     *
     * @param subject what a new folder is named after
     * @param planned names or globs of the files to come, so that a clash is refused before anything is touched
     */
    public OutputFolder open(String subject, List<String> planned) throws IOException {
        if (folder == null) return OutputFolder.create(Path.of("out"), command.name() + "-" + subject);
        List<Path> inputs = command.positionalParameters().stream()
                .flatMap(parameter -> parameter.originalStringValues().stream())
                .map(Path::of)
                .toList();
        return OutputFolder.replace(folder, planned, inputs);
    }
}
