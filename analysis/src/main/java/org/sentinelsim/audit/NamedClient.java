package org.sentinelsim.audit;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.directive.LibraryOptions;
import org.sentinelsim.scenario.ClientPolicy;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.ScenarioException;
import org.sentinelsim.scenario.ValueType;
import org.sentinelsim.scenario.Values;

/**
 * A client library that an audit compares with others.
 *
 * @param name its policy, or the name of its node in a scenario
 * @param options as a scenario writes them
 */
public record NamedClient(String name, ClientPolicy policy, Map<String, Object> options) {
    private static final ValueType<ClientPolicy> LIBRARY =
            Values.choice(List.copyOf(ClientConf.LIBRARIES.keySet()), Values::wordFor);

    /** Policies between commas, or a map of one {@code policy} and its options. */
    public static final ValueType<List<NamedClient>> LIST = new ValueType<>(ValueType.Shape.TEXT, NamedClient::read);

    /** Every library, with its defaults. */
    public static List<NamedClient> all() {
        return ClientConf.LIBRARIES.keySet().stream().map(NamedClient::plain).toList();
    }

    private static NamedClient plain(ClientPolicy policy) {
        return new NamedClient(Values.wordFor(policy), policy, Map.of());
    }

    private static List<NamedClient> read(Entry entry) {
        if (!(entry.value() instanceof Map)) {
            List<NamedClient> clients = new ArrayList<>();
            for (String word : entry.text().split(",", -1)) clients.add(plain(LIBRARY.read(entry.with(word))));
            return clients;
        }
        Map<String, Entry> fields = entry.fields(ClientConf.TABLE.keys());
        NamedClient client = plain(LIBRARY.read(entry.require(fields, "policy")));
        Map<String, Object> options = new LinkedHashMap<>();
        fields.forEach((key, value) -> {
            Directive<?> option = requireNonNull(ClientConf.TABLE.find(key));
            if (option == ClientConf.POLICY) return;
            if (!client.library().options().contains(option)
                    && !(option == ClientConf.TIMEOUT && client.library().hasPlainTimeout()))
                throw value.fail("'" + option + "' is not an option of "
                        + client.library().name() + " that can be given here");
            try {
                option.type().read(value);
            } catch (ScenarioException e) {
                throw value.fail(option + ": " + e.problem());
            }
            options.put(option.name(), value.value() == null ? "null" : value.value());
        });
        return List.of(new NamedClient(client.name(), client.policy(), options));
    }

    /** Whether a setting is a matter of the library, and not of the application or its credentials. */
    static boolean isOfLibrary(String key) {
        Directive<?> directive = ClientConf.TABLE.find(key);
        return directive != null
                && (List.of(ClientConf.POLICY, ClientConf.TIMEOUT, ClientConf.CONNECT_TIMEOUT)
                                .contains(directive)
                        || ClientConf.BEHAVIOURS.contains(directive)
                        || !ClientConf.ownersOf(directive).isEmpty());
    }

    public LibraryOptions library() {
        return requireNonNull(ClientConf.LIBRARIES.get(policy));
    }

    public NamedClient with(Map<String, Object> more) {
        Map<String, Object> all = new LinkedHashMap<>(options);
        all.putAll(more);
        return new NamedClient(name, policy, all);
    }

    /** A node's entry with this library in place of what it had. */
    Map<String, Object> inPlaceOf(Map<String, Object> client) {
        Map<String, Object> entry = new LinkedHashMap<>(client);
        entry.keySet().removeIf(NamedClient::isOfLibrary);
        entry.put(ClientConf.POLICY.name(), Values.wordFor(policy));
        entry.putAll(options);
        return entry;
    }
}
