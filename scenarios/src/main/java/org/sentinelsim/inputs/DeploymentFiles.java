package org.sentinelsim.inputs;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.compose.ComposeFile;
import org.sentinelsim.conf.Import;
import org.sentinelsim.conf.Layout;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.file.InputException;
import org.sentinelsim.file.YamlValue;
import org.sentinelsim.manifest.Manifests;
import org.sentinelsim.manifest.ValuesFile;
import org.sentinelsim.scenario.Engine;

/** The files that describe a user's deployments: config files and pasted output, Helm values, manifests, or a Compose file. */
public final class DeploymentFiles {
    private static final String STDIN = "-";
    private static final List<String> OF_A_SCENARIO = List.of("duration", "timeline", "nodes", "kubernetes");
    private static final int FOLDER_ENTRIES = 20_000;

    private final List<Path> paths;
    private final List<YamlValue> documents = new ArrayList<>();

    /**
     * Parses what is YAML among some files and folders. Standard input is YAML, and is named {@code -}.
     *
     * @throws InputException if that fails, or YAML is mixed with other files
     */
    public DeploymentFiles(List<Path> paths, InputStream stdin) {
        this.paths = paths;
        List<Path> files = paths.stream().flatMap(DeploymentFiles::yamlOf).toList();
        if (!files.isEmpty()
                && paths.stream().anyMatch(path -> yamlOf(path).findAny().isEmpty()))
            throw new InputException(files.get(0) + ": give either config files or YAML, not both");
        for (Path file : files) {
            boolean piped = file.toString().equals(STDIN);
            try (InputStream in = piped ? stdin : Files.newInputStream(file)) {
                List<YamlValue> found = YamlValue.documents(piped ? Path.of("stdin") : file, in);
                if (found.isEmpty() && files.size() == 1)
                    throw InputException.at(piped ? "stdin" : file, 1, "is empty, or is no YAML with keys");
                documents.addAll(found);
            } catch (IOException e) {
                throw InputException.of(file, e);
            }
        }
    }

    /** A folder is one of config files if it holds any. Otherwise it stands for the YAML at its top. */
    private static Stream<Path> yamlOf(Path path) {
        if (!Files.isDirectory(path)) return Stream.of(path).filter(DeploymentFiles::isYaml);
        try (Stream<Path> tree = Files.walk(path.resolve("."));
                Stream<Path> top = Files.list(path)) {
            if (tree.limit(FOLDER_ENTRIES).anyMatch(file -> file.toString().matches("(?is).*\\.(conf|txt|out|info)")))
                return Stream.empty();
            return top.filter(file -> isYaml(file) && !file.toString().endsWith(".json")).sorted().toList().stream();
        } catch (IOException | UncheckedIOException unreadable) {
            // The reader of config files says what is wrong with the folder.
            return Stream.empty();
        }
    }

    public static boolean isYaml(Path file) {
        return file.toString().matches("(?is)-|.*\\.(ya?ml|json)") && !Layout.isTopology(file);
    }

    /** Whether any of it is a scenario, which is not imported. */
    public boolean hasScenario() {
        return documents.stream()
                .anyMatch(document -> !Manifests.is(document)
                        && document.entries().keySet().stream()
                                .anyMatch(key -> OF_A_SCENARIO.stream().anyMatch(key::equalsIgnoreCase)));
    }

    /**
     * One import for each deployment.
     *
     * @param engine the version that reads the files, if the user has named it
     * @throws InputException if a file cannot be used
     */
    public List<Import> all(@Nullable Engine engine) {
        if (documents.isEmpty()) return Import.all(paths, engine);
        if (hasScenario()) throw documents.get(0).fail("is a scenario already");
        List<YamlValue> objects = documents.stream().filter(Manifests::is).toList();
        if (!objects.isEmpty()) return Manifests.read(objects, engine);
        List<YamlValue> compose = documents.stream().filter(ComposeFile::is).toList();
        if (compose.size() > 1)
            throw compose.get(1).fail("is a second Compose file; give one, or the output of 'docker compose config'");
        return List.of(
                compose.isEmpty() ? ValuesFile.read(documents, engine) : ComposeFile.read(compose.get(0), engine));
    }

    /** The same, of files that must hold one deployment. */
    public Import one(@Nullable Engine engine) {
        List<Import> all = all(engine);
        if (all.size() == 1) return all.get(0);
        throw new InputException(paths.get(0) + ": holds " + all.size() + " deployments, in "
                + Words.list(all.stream().map(Import::folder).toList()) + "; give one at a time");
    }
}
