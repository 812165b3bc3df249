package org.sentinelsim.compose;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.conf.Assumption.Topic;
import org.sentinelsim.conf.ConfLine;
import org.sentinelsim.conf.EmbeddedConfigs;
import org.sentinelsim.conf.EmbeddedConfigs.ProcessLines;
import org.sentinelsim.conf.Import;
import org.sentinelsim.conf.Origins;
import org.sentinelsim.conf.Place;
import org.sentinelsim.conf.Rejection;
import org.sentinelsim.container.Image;
import org.sentinelsim.container.ServerCommand;
import org.sentinelsim.container.Versions;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.file.InputException;
import org.sentinelsim.file.YamlValue;
import org.sentinelsim.scenario.Engine;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;

/** Reads a Compose file: each server and sentinel that its services start, on a host for each container. */
public final class ComposeFile {
    /** A service with such a name is a part of the deployment, which would be another without it. */
    private static final String OF_THE_DEPLOYMENT =
            "(?i)((redis|valkey)[-_]?)?(sentinel|slave|replica)[-_]?(\\d*|[a-z])|(redis|valkey)([-_]?(master|primary))?[-_]?\\d*";

    /** The program where a command begins, since a service may have the same name. */
    private static final Pattern STARTS_REDIS =
            Pattern.compile("(?:^|[;&\\n]|\\s-[a-z]*c|exec)\\s*+(?:\\S*/)?(?:redis|valkey)-(?:server|sentinel)(?!\\S)");

    private final YamlValue root;
    private final EmbeddedConfigs configs = new EmbeddedConfigs();
    private final List<ComposeProcess> processes = new ArrayList<>();
    private final List<ComposeService> others = new ArrayList<>();

    private ComposeFile(YamlValue root) {
        this.root = root;
    }

    public static boolean is(YamlValue document) {
        return document.get("services").entries().values().stream()
                .anyMatch(service -> service.get("image").isSet()
                        || service.get("build").isSet()
                        || service.get("extends").isSet());
    }

    /**
     * Imports its one deployment.
     *
     * @param engine the version that the user has named
     * @throws InputException if what a service starts cannot be told
     */
    public static Import read(YamlValue document, @Nullable Engine engine) {
        ComposeFile file = new ComposeFile(document);
        Variables variables = new Variables(Variables.in(document.file().resolveSibling(".env"), file.configs));
        refuseReference(document.get("include"));
        document.get("services").entries().forEach((name, yaml) -> file.add(new ComposeService(name, yaml, variables)));
        file.refuseWhatIsMissing();
        return file.finish(engine);
    }

    private static void refuseReference(YamlValue reference) {
        if (reference.isSet()) throw reference.fail("is not followed; give the output of 'docker compose config'");
    }

    private void add(ComposeService service) {
        refuseReference(service.yaml().get("extends"));
        if (service.containers() == 0) return;
        ContainerFiles files = new ContainerFiles(service, root.get("configs"), configs);
        List<String> command = command(service);
        String text = String.join(" ", command);
        int before = processes.size();
        if (BitnamiImage.starts(service)) {
            processes.add(new ComposeProcess(
                    service, service.image().isSentinel(), BitnamiImage.lines(service, files, configs), false));
        } else if (STARTS_REDIS.matcher(text).find() || (!command.isEmpty() && isNeeded(service))) {
            Map<String, String> environment = new HashMap<>();
            service.environment(configs).forEach((name, setting) -> environment.put(name, setting.value()));
            new StartScript(
                            files,
                            new Variables(environment),
                            service.commandPlace(),
                            configs,
                            started -> processes.add(process(service, started, files)))
                    .follow(command);
        }
        if (processes.size() == before) others.add(service);
    }

    /** The official images put the server's name before options, or before a config file. */
    private static List<String> command(ComposeService service) {
        List<String> command = new ArrayList<>(service.command());
        if (service.image().isOfficial()
                && (command.isEmpty()
                        ? !service.yaml().get("build").isSet()
                        : command.get(0).matches("(?s)-.*|.*\\.conf"))) command.add(0, "redis-server");
        return command;
    }

    private static boolean isNeeded(ComposeService service) {
        return service.image().isSentinel()
                || (service.name().matches(OF_THE_DEPLOYMENT)
                        && (service.image().isRedis()
                                || service.yaml().get("build").isSet()
                                || service.name().matches("(?i).*(redis|valkey|sentinel).*")));
    }

    private static ComposeProcess process(ComposeService service, ServerCommand command, ContainerFiles files) {
        YamlValue place = service.commandPlace();
        List<ConfLine> lines = new ArrayList<>();
        if (!command.sentinel()
                && (service.image().isOfficial() || service.yaml().get("build").isSet()))
            lines.add(ConfLine.of(place.file(), place.line(), "protected-mode no"));
        if (!command.file().isEmpty()) lines.addAll(files.require(command.file()));
        else if (command.sentinel()) throw place.fail("a sentinel exits at once unless it is given a config file");
        lines.addAll(command.options());
        return new ComposeProcess(
                service, command.sentinel(), lines, command.sentinel() && files.isReadOnly(command.file()));
    }

    private void refuseWhatIsMissing() {
        for (ComposeService service : others) {
            boolean named = processes.stream()
                    .flatMap(process -> process.lines().stream())
                    .flatMap(line -> ComposeProcess.target(line).stream())
                    .anyMatch(address -> service.names().contains(address.host()));
            if (named || isNeeded(service))
                throw service.yaml()
                        .fail((service.yaml().get("build").isSet()
                                        ? "is built from a Dockerfile"
                                        : "has an image that is not recognised")
                                + ", so what it starts is not known. Copy the config files out of the running"
                                + " containers, and give those");
        }
        if (processes.stream().noneMatch(ComposeProcess::sentinel))
            throw root.get("services").fail("no service is seen to start a sentinel");
    }

    private Import finish(@Nullable Engine stated) {
        List<ComposeService> services =
                processes.stream().map(ComposeProcess::service).distinct().toList();
        DockerNetwork network = new DockerNetwork(services);
        List<ProcessLines> lines = processes.stream()
                .map(process -> new ProcessLines(
                        "the service " + process.service().name() + " at "
                                + EmbeddedConfigs.place(process.service().yaml()),
                        process.lines().isEmpty()
                                ? root.file()
                                : process.lines()
                                        .get(process.lines().size() - 1)
                                        .file(),
                        process.sentinel(),
                        network.translated(process),
                        network.addresses(process.service())))
                .toList();
        List<Image> images = services.stream().map(ComposeService::image).toList();
        Engine engine = Versions.choose(images, stated, configs);
        note(network);
        Import read = configs.deployment(root.file().toString(), lines, network.hosts, engine);
        Scenario scenario = read.scenario();
        Map<String, Origins.Publication> publications = new HashMap<>();
        for (NodeSpec node : read.scenario().nodes()) {
            for (ComposeProcess process : processes) {
                if (!is(node, process, network)) continue;
                network.publication(process).ifPresent(publication -> publications.put(node.name(), publication));
                if (process.readOnly()) scenario = scenario.with("nodes." + node.name() + ".config-writable", "no");
            }
        }
        return read.with(scenario, new ComposeOrigins(read.origins(), publications));
    }

    private static boolean is(NodeSpec node, ComposeProcess process, DockerNetwork network) {
        return node.role() != Role.CLIENT
                && (node.role() == Role.SENTINEL) == process.sentinel()
                && node.address().port() == process.port()
                && network.addresses(process.service()).contains(node.address().host());
    }

    private void note(DockerNetwork network) {
        if (!others.isEmpty())
            configs.remark("Left out, as starting no server or sentinel: "
                    + Words.list(others.stream().map(ComposeService::name).toList()) + ".");
        configs.assume(
                Topic.OTHER,
                "each container fails by itself and all reach each other, though the machine would take them all with it");
        if (!network.machineNames.isEmpty())
            configs.assume(
                    Topic.OTHER,
                    Words.list(network.machineNames)
                            + " is the machine that runs the containers, so each of its published"
                            + " ports stands for the container that it leads to");
        List<ComposeProcess> sentinels =
                processes.stream().filter(ComposeProcess::sentinel).toList();
        sentinels.stream()
                .flatMap(sentinel -> sentinel.line("monitor").stream())
                .filter(line -> ComposeProcess.target(line)
                        .filter(master -> network.isContainerName(master.host()))
                        .isPresent())
                .findFirst()
                .ifPresent(line -> configs.notSimulated(
                        line.place(),
                        "Docker forgets a container's name while it is stopped. If the look-up then waits for an outer"
                                + " name server, it stalls the sentinel, which enters TILT and does not fail over."));
        doubtCallsFromOutside(sentinels, network);
    }

    /** A sentinel's port is published for an application outside the network, which then needs the servers' too. */
    private void doubtCallsFromOutside(List<ComposeProcess> sentinels, DockerNetwork network) {
        Optional<ComposeProcess> published = sentinels.stream()
                .filter(sentinel -> network.publishedPort(sentinel).isPresent())
                .findFirst();
        List<String> hidden = processes.stream()
                .filter(process -> !process.sentinel() && !network.usesTheMachinesNetwork(process.service()))
                .filter(process -> network.publication(process).isEmpty())
                .filter(process -> process.line("replicaof|slaveof").isPresent() || network.machineNames.isEmpty())
                .map(process -> process.service().name())
                .collect(Collectors.toList());
        if (published.isEmpty() || hidden.isEmpty()) return;
        configs.doubt(
                "inner-address",
                false,
                "A sentinel's port is published, but the sentinels know " + Words.list(hidden) + " by "
                        + (hidden.size() == 1 ? "its container's address" : "their containers' addresses")
                        + ", and give that to whoever asks. An application outside Docker's network cannot use it, unless"
                        + " it runs on the same Linux machine and is given an IP address. The simulated application is inside.",
                List.of(EmbeddedConfigs.place(published.get().service().yaml().get("ports"))));
    }

    private record ComposeOrigins(Origins lines, Map<String, Publication> publications) implements Origins {
        @Override
        public List<Place> of(NodeSpec node, String master, String key) {
            return lines.of(node, master, key);
        }

        @Override
        public boolean areContainers() {
            return true;
        }

        @Override
        public List<Rejection> rejections(NodeSpec node) {
            return lines.rejections(node);
        }

        @Override
        public Optional<Publication> publication(NodeSpec node) {
            return Optional.ofNullable(publications.get(node.name()));
        }
    }
}
