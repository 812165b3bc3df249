package org.sentinelsim.conf;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.sentinelsim.file.InputException;
import org.sentinelsim.file.YamlWriter;
import org.sentinelsim.scenario.Scenario;

/**
 * A scenario made from config files. It holds no password, only tokens.
 *
 * @param remarks which file became which node, and what was left out
 */
public record Import(Scenario scenario, List<Assumption> assumptions, List<String> remarks) {

    /**
     * Reads any mix of sentinel.conf and redis.conf files, and of folders that hold them.
     *
     * @throws InputException if a file cannot be used
     */
    public static Import of(List<Path> paths) {
        Context context = new Context();
        return new Draft(ConfFiles.read(paths, context), context).finish();
    }

    /** The scenario's file, with a comment for each remark and assumption. */
    public String text() {
        return text(scenario);
    }

    /** The same comments, above a scenario that was derived from this one. */
    public String text(Scenario edited) {
        List<String> comments = new ArrayList<>(remarks);
        assumptions.forEach(assumption -> comments.add("Assumed: " + assumption.text() + "."));
        return Comments.of(comments) + YamlWriter.write(edited);
    }
}
