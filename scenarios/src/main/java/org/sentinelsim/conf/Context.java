package org.sentinelsim.conf;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.sentinelsim.conf.Assumption.Topic;

/** What the steps of one import share. */
final class Context {
    final ConfReader reader = new ConfReader();
    final Tokens tokens = new Tokens();
    /** Files that describe no node, each with the reason. */
    final List<String> skipped = new ArrayList<>();
    /** Directives that do not affect the simulation. Even their names stay unsaid: a stray line may be a password. */
    int ignored;
    /** Whether a directive was written under a name that only Valkey knows. */
    boolean valkey;

    private final Set<Assumption> assumptions = new LinkedHashSet<>();

    void assume(Topic topic, String text) {
        assume(topic, List.of(), text);
    }

    void assume(Topic topic, List<Member> about, String text) {
        assumptions.add(new Assumption(topic, Member.names(about), text));
    }

    List<Assumption> assumptions() {
        return List.copyOf(assumptions);
    }
}
