package org.sentinelsim.catalog;

import static org.sentinelsim.catalog.Forms.lower;
import static org.sentinelsim.catalog.Forms.unless;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One process of one release, as it reads the lines of its config file in order. */
public final class Startup {
    /** The settings of the modules that Redis 8 ships with, which its image loads without a line in the file. */
    static final String OF_BUNDLED_MODULES = "(search|ts|bf|cf)-.+";

    public final Release release;
    final boolean sentinel;
    final boolean loadsModules;
    private final Set<String> users = new HashSet<>();

    /** The command names that renaming has taken away (false) or added (true). */
    private final Map<String, Boolean> renamed = new HashMap<>();

    boolean channelsOpenByDefault;

    /** @param loadsModules whether the file has a {@code loadmodule} line, which a sentinel passes over */
    public Startup(Release release, boolean sentinel, boolean loadsModules) {
        this.release = release;
        this.sentinel = sentinel;
        this.loadsModules = loadsModules && !sentinel;
        this.channelsOpenByDefault = release.isRedis6();
    }

    /** Why the process exits on this line, or null. The reason repeats none of the values. */
    public @Nullable String read(String directive, List<String> values) {
        List<String> form = release.form(directive);
        // Vector sets are a built-in module, which a sentinel does not load.
        if (form == null || (sentinel && directive.startsWith("vset-"))) return unknown(directive, values);
        Forms forms = new Forms(release, directive, form);
        if (!forms.fits(values.size())) return unknown(directive, values);
        String refusal = forms.refusal(values);
        if (refusal != null) return refusal;
        if (directive.equals("acl-pubsub-default"))
            channelsOpenByDefault = values.get(0).equalsIgnoreCase("allchannels");
        return switch (directive) {
            case "user" -> user(values.get(0), values.subList(1, values.size()));
            case "rename-command" -> rename(lower(values.get(0)), lower(values.get(1)));
            default -> null;
        };
    }

    /** A server looks for the module of each setting that it kept. A sentinel never does, and so starts. */
    private @Nullable String unknown(String directive, List<String> values) {
        boolean dotted = directive.contains(".") && !release.isRedis6();
        if (dotted) return unless(!values.isEmpty(), "Module config specified without value");
        if (values.isEmpty() || !release.keepsUnknownForModules()) return Forms.BAD_DIRECTIVE;
        return unless(
                sentinel || loadsModules || directive.matches(OF_BUNDLED_MODULES),
                "Module Configuration detected without loadmodule directive or no ApplyConfig call: aborting");
    }

    private @Nullable String user(String name, List<String> rules) {
        if (name.matches("(?s).*[\\s\\x00].*")) return "Spaces not allowed in ACL usernames";
        String refusal = !users.add(name) && !release.isRedis6()
                ? "Duplicate user found. A user can only be defined once in config files"
                : new AclRules(this).refusal(rules);
        return refusal == null ? null : "Error in user declaration: " + refusal;
    }

    private @Nullable String rename(String command, String newName) {
        if (!exists(command)) return "No such command in rename-command";
        renamed.put(command, false);
        if (newName.isEmpty()) return null;
        if (exists(newName)) return "Target command name already exists";
        renamed.put(newName, true);
        return null;
    }

    private boolean exists(String command) {
        return renamed.getOrDefault(
                command,
                release.hasCommand(command, sentinel) && !command.contains("|") && !release.isAddedLate(command));
    }
}
