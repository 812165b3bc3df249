package org.sentinelsim.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.audit.Audit;
import org.sentinelsim.audit.NamedClient;
import org.sentinelsim.audit.Source;
import org.sentinelsim.audit.Waivers;
import org.sentinelsim.audit.Waivers.Waiver;
import org.sentinelsim.conf.Import;
import org.sentinelsim.conf.Place;
import org.sentinelsim.file.Assignment;
import org.sentinelsim.file.InputException;
import org.sentinelsim.file.ScenarioFile;
import org.sentinelsim.inputs.DeploymentFiles;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "audit",
        description = "Puts a deployment through a standard set of faults, and reports what fails and how to fix it.")
final class AuditCommand extends ParallelCommand {
    private static final int MOST_CLIENTS = 24;

    @Parameters(
            arity = "1..*",
            paramLabel = "INPUT",
            description =
                    "Config files, saved output of redis-cli, or folders of them; Helm values, Kubernetes manifests (- for standard input) or a Compose file; or one scenario, as a file or a bundled name.")
    private List<String> inputs = new ArrayList<>();

    @Option(names = "--runs", paramLabel = "N", description = "Runs of each fault. Default: ${DEFAULT-VALUE}.")
    private int runs = Audit.RUNS;

    @Option(
            names = "--client",
            paramLabel = "LIBRARY",
            description =
                    "Checks the application's library too: jedis, lettuce, redis-py, ioredis, go-redis or redisson,"
                            + " or with its options, as in '{policy: redis-py, socket_timeout: 1}'. Repeatable.")
    private List<String> clients = new ArrayList<>();

    @Option(names = "--json", description = "Prints audit.json and nothing else.")
    private boolean json;

    @Option(names = "--sarif", description = "Prints audit.sarif, for code scanning, and nothing else.")
    private boolean sarif;

    @Mixin
    private final GateOptions gate = new GateOptions();

    /** One deployment, checked and ready to run. */
    private record Planned(
            String folder,
            String stem,
            Audit audit,
            @Nullable Import imported,
            Place start) {}

    @Override
    public Integer call() throws IOException {
        if (json && sarif)
            throw new InputException("give --json or --sarif, not both; both files are in the results folder");
        Waivers waivers = gate.waivers();
        List<Planned> plans = plan();
        var parallel = parallel();
        OutputFolder folder = openFolder(plans.get(0).stem(), AuditFiles.FILES);
        List<Audited> deployments = new ArrayList<>();
        try (Progress progress = new Progress(
                "audit", plans.stream().mapToLong(plan -> plan.audit().steps()).sum())) {
            plans.forEach(plan -> deployments.add(new Audited(
                    plan.folder(), plan.audit().run(parallel, progress::step), plan.imported(), plan.start())));
        }
        List<Audited.Filed> findings = Audited.findings(deployments, waivers);
        List<Waiver> unused =
                waivers.unused(findings.stream().map(Audited.Filed::finding).toList());
        AuditFiles files = new AuditFiles(deployments, findings, unused);
        files.write(folder);
        if (json) console.data(files.json());
        else if (sarif) console.data(files.sarif());
        else console.say(new AuditText(deployments, findings, folder.path()).text());
        unused.forEach(waiver -> console.note("Note: " + AuditText.unused(waiver)));
        console.note("\nResults: " + folder.path());
        return gate.fails(findings) ? Exit.FAILED : Exit.OK;
    }

    private List<Planned> plan() {
        List<NamedClient> named = clients.stream()
                .flatMap(text -> new Assignment("--client", "LIBRARY", text).read(NamedClient.LIST).stream())
                .distinct()
                .toList();
        if (named.size() > MOST_CLIENTS)
            throw new InputException("--client names more than " + MOST_CLIENTS + " clients");
        DeploymentFiles files =
                new DeploymentFiles(inputs.stream().map(Path::of).toList(), System.in);
        if (files.hasScenario() || inputs.stream().anyMatch(AuditCommand::isBundled)) {
            if (inputs.size() > 1)
                throw new InputException(
                        "audit takes config files or one scenario, not both and not several scenarios");
            ScenarioFile file = set.open(inputs.get(0), console);
            return List.of(new Planned(
                    "",
                    file.stem(),
                    new Audit(file.scenario(), Source.of(file), runs).withClients(named),
                    null,
                    new Place(file.source(), 1, "nodes", true)));
        }
        List<Import> imports = files.all(set.engine());
        List<Planned> plans = new ArrayList<>();
        for (Import imported : imports) {
            ScenarioFile file = set.apply(ScenarioFile.parse("config", imported.text()));
            file.notes().forEach(note -> console.note("Note: " + note + "."));
            plans.add(new Planned(
                    imports.size() > 1 ? imported.folder() : "",
                    file.stem(),
                    new Audit(file.scenario(), Source.of(imported), runs).withClients(named),
                    imported,
                    start(imported)));
        }
        return plans;
    }

    /** The first monitor line, or else a line of a server's file. */
    private static Place start(Import imported) {
        Scenario scenario = imported.scenario();
        String master = scenario.masters().keySet().iterator().next();
        return Stream.of(Role.SENTINEL, Role.MASTER, Role.REPLICA)
                .flatMap(role -> scenario.nodes(role).stream())
                .flatMap(node ->
                        imported.origins().of(node, master, node.role() == Role.SENTINEL ? "quorum" : "port").stream())
                .findFirst()
                .orElse(new Place(imported.folder(), 1, "", true));
    }

    private static boolean isBundled(String input) {
        return !Files.exists(Path.of(input)) && input.matches("\\w[\\w-]*");
    }
}
