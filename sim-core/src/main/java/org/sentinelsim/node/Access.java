package org.sentinelsim.node;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.sentinelsim.scenario.AclUser;
import org.sentinelsim.scenario.CommandName;
import org.sentinelsim.scenario.Engine;
import org.sentinelsim.wire.Hello;

/** Who may run what on one process: its passwords, ACL users and renamed commands. Immutable. */
public final class Access {
    static final String DEFAULT = "default";
    private static final List<String> EVERYTHING = List.of("on", "nopass", "~*", "&*", "+@all");

    private final Map<String, Rights> users;
    final Map<String, String> renames;
    /** Whether nothing is guarded, which spares every check. */
    final boolean open;

    private record Rights(AclUser user, boolean free, Set<CommandName> commands) {}

    public Access(String requirepass, List<AclUser> acl, Map<String, String> renames, Engine engine) {
        this.renames = renames;
        this.open = requirepass.isEmpty() && acl.isEmpty() && renames.isEmpty();
        this.users = open ? Map.of() : new HashMap<>();
        if (open) return;
        AclUser usual = new AclUser(DEFAULT, EVERYTHING);
        users.put(DEFAULT, rights(usual.and(passwordRules(requirepass)), engine));
        // A user line starts from nothing, also for the default user, and so overrides requirepass.
        for (AclUser user : acl) users.put(user.name(), rights(user, engine));
    }

    /** What setting {@code requirepass} does to the default user. */
    public static List<String> passwordRules(String password) {
        return password.isEmpty() ? List.of("nopass") : List.of("resetpass", ">" + password);
    }

    /** The user lines after {@code ACL SETUSER}. */
    public static List<AclUser> setUser(String requirepass, List<AclUser> acl, AclUser change) {
        AclUser unlisted = change.name().equals(DEFAULT)
                ? new AclUser(DEFAULT, EVERYTHING).and(passwordRules(requirepass))
                : new AclUser(change.name(), List.of());
        List<AclUser> changed = new ArrayList<>(acl);
        AclUser before = acl.stream()
                .filter(user -> user.name().equals(change.name()))
                .findFirst()
                .orElse(unlisted);
        changed.remove(before);
        changed.add(before.and(change.rules()));
        return List.copyOf(changed);
    }

    private static Rights rights(AclUser user, Engine engine) {
        Set<CommandName> commands = EnumSet.noneOf(CommandName.class);
        for (CommandName command : CommandName.values()) {
            boolean reaches = switch (command) {
                case SET, GET -> user.mayTouchKeys();
                case PUBLISH, SUBSCRIBE -> user.mayUseChannel(Hello.CHANNEL, engine);
                default -> true;
            };
            if (command == CommandName.AUTH || (reaches && user.mayRun(command))) commands.add(command);
        }
        return new Rights(user, user.isEnabled() && user.needsNoPassword(), commands);
    }

    boolean allows(String name, CommandName command) {
        Rights rights = users.get(name);
        return rights != null && rights.commands().contains(command);
    }

    boolean isDefaultFree() {
        Rights rights = users.get(DEFAULT);
        return rights == null || rights.free();
    }

    boolean accepts(String name, String password) {
        Rights rights = users.get(name);
        if (rights == null) return open && name.equals(DEFAULT);
        return rights.free() || (rights.user().isEnabled() && rights.user().hasPassword(password));
    }
}
