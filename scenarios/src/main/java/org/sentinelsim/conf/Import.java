package org.sentinelsim.conf;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.file.InputException;
import org.sentinelsim.file.YamlWriter;
import org.sentinelsim.scenario.Engine;
import org.sentinelsim.scenario.Scenario;

/**
 * A scenario that does what one deployment's config files say. It holds no password, only tokens.
 *
 * @param folder the folder that holds all of those files
 * @param remarks which file became which node, and what was left out
 * @param unmodelled the directives that may matter and are not simulated, each with what it may do
 */
public record Import(
        String folder,
        Scenario scenario,
        List<Assumption> assumptions,
        List<String> remarks,
        List<String> unmodelled,
        List<ConfigWarning> doubts,
        Origins origins) {
    /** How the addresses begin that are given to hosts whose own are not known. */
    public static final String MADE_UP_ADDRESSES = "198.18.";

    /**
     * Reads any mix of sentinel.conf and redis.conf files, and of folders that hold them: one import for each deployment.
     *
     * @param engine the version that reads the files, if the user has named it
     * @throws InputException if a file cannot be used
     */
    public static List<Import> all(List<Path> paths, @Nullable Engine engine) {
        ConfReader reader = new ConfReader();
        ConfFiles files = ConfFiles.read(paths, reader);
        Engine stated = engine != null ? engine : files.layout().engine;
        if (files.configs().isEmpty())
            return List.of(Proxies.alone(files.proxies(), stated != null ? stated : Engine.DEFAULT));
        List<List<Config>> deployments = Deployments.of(files.configs());
        List<Import> imports = new ArrayList<>();
        for (List<Config> configs : deployments) {
            Context context = new Context(reader, imports.isEmpty() ? files.skipped() : List.of());
            context.engine = stated != null ? stated : VersionGuess.of(configs, context);
            Scenario bare = new Draft(configs, files.layout(), context).finish();
            Scenario scenario = Proxies.add(bare, files.proxies(), context, deployments.size() == 1);
            imports.add(context.finish(folderOf(configs), scenario, context.origins));
        }
        return imports;
    }

    /** As the user would write it. */
    private static String folderOf(List<Config> configs) {
        Path common = Deployments.commonFolder(configs);
        Path shown = configs.get(0).path().getParent();
        while (shown != null && !shown.toAbsolutePath().normalize().equals(common)) shown = shown.getParent();
        return shown == null ? "." : shown.toString();
    }

    /** The same files, with more known of them. */
    public Import with(Scenario other, Origins others) {
        return new Import(folder, other, assumptions, remarks, unmodelled, doubts, others);
    }

    /** The scenario's file, with a comment for each remark and assumption. */
    public String text() {
        return text(scenario);
    }

    /** The same comments, above a scenario that was derived from this one. */
    public String text(Scenario edited) {
        List<String> comments = new ArrayList<>(remarks);
        unmodelled.forEach(directive -> comments.add("Not simulated: " + directive));
        doubts.forEach(doubt -> comments.add("See " + doubt.places().get(0) + ". " + doubt.message()));
        assumptions.forEach(assumption -> comments.add("Assumed: " + assumption.text() + "."));
        return Comments.of(comments) + YamlWriter.write(edited);
    }
}
