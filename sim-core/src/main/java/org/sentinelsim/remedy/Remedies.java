package org.sentinelsim.remedy;

import static org.sentinelsim.scenario.Role.CLIENT;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.diagnosis.Finding;
import org.sentinelsim.diagnosis.Impact;
import org.sentinelsim.diagnosis.words.Actions;
import org.sentinelsim.directive.ClientConf;
import org.sentinelsim.directive.LibraryOptions;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Part;
import org.sentinelsim.scenario.Role;
import org.sentinelsim.scenario.Scenario;
import org.sentinelsim.scenario.Settings;

/** The changes that may cure a cause, with values for one deployment. The cheapest and safest come first. */
public abstract class Remedies {
    /** Makes the remedies of one kind for a deployment. */
    public interface Source extends Part {
        Remedies on(Scenario scenario);
    }

    final Scenario scenario;
    final ScenarioEdits edits;
    final List<Remedy> remedies = new ArrayList<>();
    private Impact impact = Impact.NOT_KNOWN;

    Remedies(Scenario scenario) {
        this.scenario = scenario;
        this.edits = new ScenarioEdits(scenario);
    }

    public static List<Remedy> of(Finding finding, Impact impact, Scenario scenario) {
        List<Remedy> all = new ArrayList<>();
        for (Source source : scenario.parts(Source.class)) {
            Remedies found = source.on(scenario);
            found.impact = impact;
            found.suggest(finding);
            all.addAll(found.remedies);
        }
        return all;
    }

    abstract void suggest(Finding finding);

    /** An empty change is no remedy. */
    final void offer(String action, Map<String, ? extends @Nullable Object> set) {
        if (!set.isEmpty()) remedies.add(new Remedy(action, new LinkedHashMap<>(set)));
    }

    /** Sets several values together. */
    final void set(Role role, List<Map.Entry<Directive<?>, Object>> values) {
        edits.set(role, values).ifPresent(remedies::add);
    }

    /** A longer wait before a master counts as down. */
    final void waitLonger(Role role, Directive<?> directive, long ms) {
        edits.set(role, directive, ms)
                .ifPresent(remedy -> offer(Actions.slowerDetection(remedy.action()), remedy.set()));
    }

    final void set(Role role, Directive<?> directive, Object value) {
        edits.set(role, directive, value).ifPresent(remedies::add);
    }

    /** Makes the clients leave a master when they hear that it has been replaced. */
    final void subscribeClients() {
        tuneLibraries();
        if (hasPlainClient()) subscribePlainClients();
    }

    private void subscribePlainClients() {
        edits.set(CLIENT, ClientConf.SUBSCRIBE, "yes").ifPresent(remedy -> offer(Actions.SUBSCRIBE, remedy.set()));
    }

    private boolean hasPlainClient() {
        return edits.nodes(CLIENT).stream().anyMatch(client -> ClientConf.libraryOf(client.settings()) == null);
    }

    /** Each library's first recommended option, and then all of them. Where only some clients suffered, only theirs. */
    private void tuneLibraries() {
        List<String> harmed = impact.clients().stream()
                .filter(client -> !client.causes().isEmpty())
                .map(Impact.Client::name)
                .toList();
        for (int most : List.of(1, Integer.MAX_VALUE)) {
            Map<String, @Nullable Object> set = new LinkedHashMap<>();
            Set<String> actions = new LinkedHashSet<>();
            edits.groups(CLIENT).forEach((key, clients) -> {
                if (!harmed.isEmpty() && clients.stream().noneMatch(client -> harmed.contains(client.name()))) return;
                Settings settings = clients.get(0).settings();
                LibraryOptions library = ClientConf.libraryOf(settings);
                Map<String, Object> options = library == null ? Map.of() : library.missingFrom(settings, most);
                if (library == null || options.isEmpty()) return;
                options.forEach((option, value) -> set.put("nodes." + key + "." + option, value));
                actions.add(Actions.configure(library, options));
            });
            offer(String.join("\n", actions), set);
        }
    }

    final void teachClients() {
        set(CLIENT, ClientConf.USE_SENTINELS, "yes");
        tuneLibraries();
        if (!hasPlainClient()) return;
        set(CLIENT, ClientConf.KEEP_ON_ERROR, "no");
        boolean patient =
                edits.values(CLIENT, ClientConf.TIMEOUT).stream().anyMatch(timeout -> timeout > 2 * Time.SECOND);
        if (!patient) set(CLIENT, ClientConf.KEEP_ON_TIMEOUT, "no");
        else set(CLIENT, List.of(Map.entry(ClientConf.TIMEOUT, "2s"), Map.entry(ClientConf.KEEP_ON_TIMEOUT, "no")));
        if (edits.values(CLIENT, ClientConf.MAX_BACKOFF).stream().anyMatch(longest -> longest > Time.SECOND))
            set(CLIENT, ClientConf.MAX_BACKOFF, "1s");
        subscribePlainClients();
    }
}
