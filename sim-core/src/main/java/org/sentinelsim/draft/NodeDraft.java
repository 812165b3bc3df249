package org.sentinelsim.draft;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.Limits;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.ScenarioException;
import org.sentinelsim.scenario.Table;
import org.sentinelsim.scenario.ValueType;
import org.sentinelsim.scenario.Values;

/**
 * One node of the {@code nodes} section, before what it refers to is resolved.
 *
 * @param group the key that it stands under, which differs from its name if that entry has a {@code count}
 * @param ordinal its place in that group, from 0
 */
public record NodeDraft(
        int index,
        String name,
        String group,
        int ordinal,
        Role role,
        Table table,
        Entry entry,
        Map<String, Entry> fields) {
    /** Names become file names, and parts of dotted paths. */
    static final ValueType<String> NAME = Values.matching(
            "[A-Za-z0-9][A-Za-z0-9_-]{0,62}", "a valid name: use up to 63 letters from A to Z, digits, '-' and '_'");

    static List<NodeDraft> readAll(Entry section, List<Role> roles, Function<Role, Table> tables) {
        List<NodeDraft> drafts = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        section.named().forEach((group, entry) -> {
            NAME.read(entry.with(group));
            Role role = roleOf(entry, roles, tables);
            List<String> keys = new ArrayList<>(role.keys());
            keys.addAll(tables.apply(role).keys());
            Map<String, Entry> fields = entry.fields(keys);
            Entry counted = fields.get("count");
            int count = Values.integer(0, Limits.NODES).readOr(counted, 1);
            if (drafts.size() + count > Limits.NODES) throw entry.fail("the limit is " + Limits.NODES + " nodes");
            for (int i = 0; i < count; i++) {
                String name = counted == null ? group : group + (i + 1);
                if (!taken.add(name.toLowerCase(Locale.ROOT)))
                    throw entry.fail("there is already a node named '" + name + "'");
                drafts.add(new NodeDraft(drafts.size(), name, group, i, role, tables.apply(role), entry, fields));
            }
        });
        return drafts;
    }

    private static Role roleOf(Entry node, List<Role> roles, Function<Role, Table> tables) {
        for (Map.Entry<String, Entry> field : node.named().entrySet()) {
            if (field.getKey().equalsIgnoreCase("role"))
                return Values.choice(roles, Role::name).read(field.getValue());
        }
        Set<String> anyKey = new LinkedHashSet<>();
        for (Role role : roles) {
            anyKey.addAll(role.keys());
            anyKey.addAll(tables.apply(role).keys());
        }
        throw node.fields(anyKey).isEmpty()
                ? node.fail("needs a role, as in {role: sentinel}")
                : node.fail("'role' is missing");
    }

    /** This node's value of a key. The nodes of a counted entry take turns with the items of a list. */
    public @Nullable Entry own(String key) {
        Entry entry = fields.get(key);
        return entry == null ? null : turn(entry);
    }

    /** This node's values of some settings. One that takes a list anyway is the same for all. */
    public Map<String, Entry> own(Map<String, Entry> settings) {
        Map<String, Entry> own = new LinkedHashMap<>();
        settings.forEach((key, entry) -> {
            Directive<?> directive = table.find(key);
            if (directive != null)
                own.put(key, directive.type().shape() == ValueType.Shape.TEXTS ? entry : turn(entry));
        });
        return own;
    }

    private Entry turn(Entry entry) {
        if (!fields.containsKey("count") || entry.items().isEmpty()) return entry;
        return entry.items().get(ordinal % entry.items().size());
    }

    public <T> T read(String key, ValueType<T> type, T fallback) {
        return type.readOr(own(key), fallback);
    }

    public ScenarioException fail(String key, String problem) {
        return fields.getOrDefault(key, entry).fail(problem);
    }

    String host() {
        return read("host", NAME, name);
    }
}
