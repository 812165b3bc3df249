package org.sentinelsim.kinds;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.sentinelsim.diagnosis.Words;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.directive.LibraryOptions;
import org.sentinelsim.draft.Kind;
import org.sentinelsim.draft.NodeDraft;
import org.sentinelsim.draft.ScenarioDraft;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.ClientPolicy;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Entry;
import org.sentinelsim.scenario.Nearest;
import org.sentinelsim.scenario.NodeSpec;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Settings;
import org.sentinelsim.scenario.Table;
import org.sentinelsim.scenario.Values;
import org.sentinelsim.scenario.Workload;

/** Applications that write to a master. */
final class ClientKind implements Kind {
    @Override
    public List<Role> roles() {
        return List.of(Role.CLIENT);
    }

    @Override
    public Map<String, Table> sections() {
        return Map.of("client", ClientConf.TABLE);
    }

    @Override
    public void resolve(ScenarioDraft draft) {
        Set<String> masters = draft.masters().keySet();
        for (NodeDraft client : draft.drafts(Role.CLIENT)) {
            NodeSpec node = draft.node(client);
            if (node.masterName().isEmpty()) draft.replace(node.withMaster(writtenTo(client, masters), ""));
        }
    }

    private static String writtenTo(NodeDraft client, Set<String> masters) {
        if (client.own("master-name") != null || !client.fields().containsKey("count"))
            return ServerKind.masterOf(client, masters);
        return List.copyOf(masters).get(client.ordinal() % masters.size());
    }

    @Override
    public void complete(ScenarioDraft draft, Scenario scenario) {
        checkSettings(draft, scenario);
        double messages = 0;
        for (NodeSpec client : scenario.nodes(Role.CLIENT)) {
            Settings settings = client.settings();
            messages += 5.0
                    * Time.SECOND
                    / (double) Math.min(settings.get(ClientConf.WRITE_EVERY), settings.get(ClientConf.RETRY_AFTER));
        }
        draft.add(Workload.perSecond(messages, scenario));
    }

    /** An option in the section for all clients is for those that have it, so there must be one. */
    private static void checkSettings(ScenarioDraft draft, Scenario scenario) {
        List<NodeSpec> clients = scenario.nodes(Role.CLIENT);
        if (clients.isEmpty()) return;
        Map<String, Entry> shared = draft.shared(Role.CLIENT);
        shared.forEach((key, entry) -> checkEffect(key, entry, clients));
        for (NodeDraft client : draft.drafts(Role.CLIENT)) {
            Map<String, Entry> given = new LinkedHashMap<>(client.own(client.fields()));
            given.forEach((key, entry) -> checkEffect(key, entry, List.of(draft.node(client))));
            shared.forEach(given::putIfAbsent);
            checkValues(draft.node(client).settings(), given, scenario);
        }
    }

    private static void checkEffect(String key, Entry entry, List<NodeSpec> clients) {
        Directive<?> directive = requireNonNull(ClientConf.TABLE.find(key));
        if (clients.stream().anyMatch(client -> ClientConf.takes(client.settings(), directive))) return;
        String policies = clients.stream()
                .map(client -> Values.wordFor(client.settings().get(ClientConf.POLICY)))
                .distinct()
                .collect(Collectors.joining(" or "));
        List<String> owners = ClientConf.ownersOf(directive).stream()
                .map(LibraryOptions::name)
                .toList();
        throw entry.fail(
                owners.isEmpty()
                        ? "'" + directive + "' cannot be set with policy " + policies
                                + ", because the library decides it"
                        : "'" + directive + "' is an option of " + Words.list(owners) + ", but the policy is "
                                + policies);
    }

    private static void checkValues(Settings client, Map<String, Entry> given, Scenario scenario) {
        Entry timeout = given.get(ClientConf.TIMEOUT.name());
        // Only Redisson has an option of this name that counts milliseconds.
        if (timeout != null
                && client.get(ClientConf.POLICY) != ClientPolicy.REDISSON
                && timeout.word().matches("[\\d.]+")) Values.DURATION.read(timeout);
        Entry via = given.get(ClientConf.VIA.name());
        if (via == null || via.text().isEmpty()) return;
        List<String> targets = scenario.nodes().stream()
                .filter(node -> node.role() != Role.CLIENT && node.role() != Role.SENTINEL)
                .map(NodeSpec::name)
                .toList();
        if (!targets.contains(via.text())) throw via.fail(Nearest.unknown("proxy or server", via.text(), targets));
        if (client.get(ClientConf.USE_SENTINELS))
            throw via.fail("a client with 'via' asks no sentinel, so it cannot have 'use-sentinels: yes'");
    }
}
