package org.sentinelsim.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.sentinelsim.audit.Audit;
import org.sentinelsim.conf.Assumption;
import org.sentinelsim.conf.Import;
import org.sentinelsim.file.InputException;
import org.sentinelsim.file.ScenarioFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "audit",
        description = "Puts a deployment through a standard set of faults, and reports what fails and how to fix it.")
final class AuditCommand implements Callable<Integer> {
    @Parameters(
            arity = "1..*",
            paramLabel = "INPUT",
            description = "Config files or folders of them; or one scenario, as *.yaml, *.json or a bundled name.")
    private List<String> inputs = new ArrayList<>();

    @Option(names = "--runs", paramLabel = "N", description = "Runs of each fault. Default: ${DEFAULT-VALUE}.")
    private int runs = Audit.RUNS;

    @Option(names = "--json", description = "Prints audit.json and nothing else.")
    private boolean json;

    @Mixin
    private final SetOption edits = new SetOption();

    @Mixin
    private final OutOption out = new OutOption();

    @Mixin
    private final ThreadsOption threads = new ThreadsOption();

    @Mixin
    private final Console console = new Console();

    @Override
    public Integer call() throws IOException {
        ScenarioFile file;
        List<Assumption> assumptions = List.of();
        List<String> remarks = List.of();
        if (inputs.stream().noneMatch(AuditCommand::isScenario)) {
            Import imported = Import.of(inputs.stream().map(Path::of).toList());
            file = edits.apply(ScenarioFile.parse("config", imported.text()));
            file.notes().forEach(note -> console.note("Note: " + note + "."));
            assumptions = imported.assumptions();
            remarks = imported.remarks();
        } else if (inputs.size() == 1) {
            file = edits.open(inputs.get(0), console);
        } else {
            throw new InputException("audit takes config files or one scenario, not both and not several scenarios");
        }
        Audit audit = new Audit(file.scenario(), assumptions, runs);
        var parallel = threads.parallel();
        OutputFolder folder = out.open(file.stem(), AuditOutput.FILES);
        AuditOutput output;
        try (Progress progress = new Progress("audit", audit.steps())) {
            output = new AuditOutput(audit.run(parallel, progress::step), remarks, assumptions);
        }
        output.write(folder);
        if (json) console.data(output.json());
        else console.say(output.text(folder.path()));
        console.note("Results are in " + folder.path());
        return output.hasError() ? Exit.FAILED : Exit.OK;
    }

    private static boolean isScenario(String input) {
        Path path = Path.of(input);
        return Files.exists(path)
                ? !Files.isDirectory(path) && input.matches("(?is).*\\.(ya?ml|json)")
                : input.matches("[\\w-]+");
    }
}
