package org.sentinelsim.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.sentinelsim.conf.Import;
import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.inputs.DeploymentFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = "Prints a scenario made from your config files, Helm values, manifests or Compose file.")
final class ImportCommand implements Runnable {
    @Parameters(
            arity = "1..*",
            paramLabel = "CONF",
            description =
                    "A config file, saved output of redis-cli, or a folder of them; or YAML, with - for standard input.")
    private List<Path> paths = new ArrayList<>();

    @Mixin
    private final SetOption edits = new SetOption();

    @Mixin
    private final Console console = new Console();

    @Override
    public void run() {
        Import imported = new DeploymentFiles(paths, System.in).one(edits.engine());
        console.data(imported.text(
                edits.apply(ScenarioFile.of("config", imported.scenario())).scenario()));
    }
}
