package org.sentinelsim.problems;

import static org.sentinelsim.kernel.Lists.groupBy;
import static org.sentinelsim.kernel.Lists.last;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.sentinelsim.event.Event;
import org.sentinelsim.event.EventType;
import org.sentinelsim.event.Field;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.logs.DirectiveNames;
import org.sentinelsim.logs.LogSymptom;
import org.sentinelsim.logs.LoggedNode;
import org.sentinelsim.logs.SymptomLine;

/** What a process says about itself: that it cannot start, resolve a name, finish a handshake or write a file. */
record ProcessRules(ProblemCollector findings, LogSummaries summaries, LoggedNode node) {
    /** The longest that the replacement of a pod usually takes. */
    private static final long POD_AWAY = 30 * Time.SECOND;

    static void apply(LogSummaries summaries, ProblemCollector findings) {
        for (LoggedNode node : summaries.logs.nodes()) {
            ProcessRules rules = new ProcessRules(findings, summaries, node);
            if (rules.startUp()) continue;
            rules.names();
            rules.handshakes();
            rules.troubles();
        }
    }

    /** Only the last start counts. Returns whether it failed. */
    private boolean startUp() {
        long running = node.events().stream()
                .filter(event -> event.type() == EventType.READY || (event.master() != null && node.sentinel()))
                .mapToLong(Event::at)
                .max()
                .orElse(Long.MIN_VALUE);
        // A config error has no time of its own, and one with the time of the next line came before that line.
        List<SymptomLine> last = node.symptomLines().stream()
                .filter(symptomLine -> symptomLine.symptom().isOfStartUp() && symptomLine.at() >= running)
                .filter(symptomLine -> symptomLine.at() > running || isLast(symptomLine))
                .toList();
        if (last.isEmpty()) return false;
        SymptomLine end = last.get(last.size() - 1);
        // The line before the last gives the reason, if the last has none.
        boolean vague = List.of(LogSymptom.TLS_FAILED, LogSymptom.LISTEN_FAILED, LogSymptom.UNKNOWN_SETTING)
                .contains(end.symptom());
        SymptomLine reason = vague && last.size() > 1 ? last.get(last.size() - 2) : end;
        if (!end.symptom().isFatal() && !isLast(end)) return false;
        findings.add(kind(reason.symptom()), node)
                .text(reason.text().replaceFirst("^Warning: ", "").replaceFirst("([.!,] [Ee]xiting)?[.!]*$", ""))
                .suspect(suspects(reason))
                .quote(List.of(reason, end));
        return true;
    }

    private boolean isLast(SymptomLine symptomLine) {
        if (node.events().isEmpty()) return true;
        Event.Source last = last(node.events()).source();
        return last == null
                || !last.file().equals(symptomLine.source().file())
                || last.line() <= symptomLine.source().line();
    }

    private static ProblemKind kind(LogSymptom symptom) {
        return switch (symptom) {
            case CONFIG_ERROR -> ProblemKind.CONFIG_REJECTED;
            case CANNOT_BIND, LISTEN_FAILED -> ProblemKind.CANNOT_LISTEN;
            case BAD_DATA -> ProblemKind.DATA_UNREADABLE;
            case REJECTED_LINE, UNKNOWN_SETTING, NO_PORT, BAD_ACL, USERS_TWICE, TLS_FAILED, TLS_FILE_UNSET, NO_CA ->
                ProblemKind.SETTING_UNUSABLE;
            default -> ProblemKind.FILE_UNUSABLE;
        };
    }

    private static List<String> suspects(SymptomLine symptomLine) {
        String text = symptomLine.text();
        return switch (symptomLine.symptom()) {
            case CONFIG_ERROR, REJECTED_LINE -> rejected(symptomLine);
            case CONFIG_UNREADABLE -> List.of("include");
            case BAD_DIR -> List.of("dir");
            case NO_PORT -> List.of("port", "bind", "tls-port");
            case CANNOT_BIND -> text.contains("in use") ? List.of("port") : List.of();
            case BAD_SOCKET -> List.of("unixsocket");
            case BAD_ACL, USERS_TWICE -> List.of("aclfile", "user");
            case BAD_MODULE, UNKNOWN_SETTING -> List.of("loadmodule");
            case TLS_FILE_UNSET, NO_CERTIFICATE, NO_KEY ->
                List.of(
                        text.contains("key") ? "tls-key-file" : "tls-cert-file",
                        "tls-port",
                        "tls-replication",
                        "tls-cluster");
            case NO_CA -> List.of("tls-ca-cert-file", "tls-auth-clients", "tls-replication", "tls-port");
            case TLS_FAILED -> List.of("tls-cert-file", "tls-key-file", "tls-protocols", "tls-port");
            default -> List.of();
        };
    }

    /** The directive of the rejected line, and those that the reason points to. */
    private static List<String> rejected(SymptomLine error) {
        List<String> suspects = new ArrayList<>();
        String text = error.text();
        if (text.contains("resolve")) suspects.add("resolve-hostnames");
        if (!error.directive().isEmpty()) suspects.add(error.directive());
        DirectiveNames.meant(error.directive()).ifPresent(suspects::add);
        if (text.contains("No such master") || text.contains("No such primary")) suspects.add("monitor");
        if (text.contains("log file")) suspects.add("logfile");
        if (text.contains("Quorum")) suspects.add("quorum");
        if (text.contains("cluster mode")) suspects.addAll(List.of("cluster-enabled", "replicaof"));
        if (text.contains("user declaration")) suspects.addAll(List.of("user", "rename-command"));
        return suspects;
    }

    private void names() {
        groupBy(
                        node.all(EventType.RESOLVE_FAILED),
                        event -> event.value(Field.NAME).toString())
                .forEach((name, failures) -> {
                    if (!isPodBeingReplaced(name, failures))
                        findings.add(ProblemKind.NAME_UNRESOLVED, node)
                                .text(name)
                                .counting(failures);
                });
    }

    /** A pod's name is gone from DNS until its successor has an address. That does harm only if it stalls the sentinel. */
    private boolean isPodBeingReplaced(String name, List<Event> failures) {
        long since = failures.get(0).at();
        for (int i = 1; i < failures.size(); i++) {
            if (failures.get(i).at() - failures.get(i - 1).at() > POD_AWAY / 2)
                since = failures.get(i).at();
            if (failures.get(i).at() - since > POD_AWAY) return false;
        }
        return name.matches("[\\w-]+-\\d+\\.[\\w.-]+\\.svc\\b.*")
                && !summaries.isPaste()
                && node.all(EventType.TILT).isEmpty();
    }

    /** A probe that only opens the port and hangs up is no handshake. */
    private void handshakes() {
        Map<String, List<SymptomLine>> byReason = groupBy(
                node.showing(LogSymptom.ACCEPT_FAILED),
                line -> line.text().contains(": (null)") ? "no reason is logged" : tlsReason(line.text()));
        byReason.forEach((reason, failures) -> {
            if (reason.isEmpty() || reason.contains("unexpected eof")) return;
            if (failures.size() >= RepetitionRules.REPEATED || summaries.isPaste())
                findings.add(tlsKind(reason), node)
                        .at(summaries.addressOf(node))
                        .text(reason)
                        .count(failures.size())
                        .quote(failures);
        });
    }

    /** OpenSSL's reason, as in {@code error:0A00010B:SSL routines::wrong version number}; empty for other errors. */
    static String tlsReason(String error) {
        if (!error.contains("SSL routines")) return "";
        String own = error.replaceFirst(" \\((conn|addr).*", "");
        return own.substring(own.lastIndexOf(':') + 1);
    }

    static ProblemKind tlsKind(String reason) {
        if (reason.matches(".*(wrong version number|http request|unknown protocol|packet length too long).*"))
            return ProblemKind.PLAIN_TO_TLS;
        return reason.matches(".*(certificate|unknown ca).*") ? ProblemKind.TLS_UNTRUSTED : ProblemKind.TLS_FAILS;
    }

    private void troubles() {
        report(ProblemKind.CRASHED, node.showing(LogSymptom.CRASH));
        report(ProblemKind.CANNOT_SAVE, node.showing(LogSymptom.CANNOT_SAVE, LogSymptom.CANNOT_APPEND));
        report(ProblemKind.CANNOT_REWRITE, node.showing(LogSymptom.CANNOT_REWRITE, LogSymptom.STATE_NOT_SAVED));
        List<SymptomLine> dropped = node.showing(LogSymptom.BUFFER_OVERRUN);
        if (dropped.size() > 1)
            findings.add(ProblemKind.REPLICA_DROPPED, node)
                    .at(summaries.addressOf(node))
                    .count(dropped.size())
                    .quote(dropped);
        List<Event> timeouts = node.all(EventType.MASTER_TIMEOUT, EventType.REPLICA_TIMEOUT);
        if (RepetitionRules.isDense(timeouts))
            findings.add(ProblemKind.LINK_TIMES_OUT, node)
                    .at(summaries.addressOf(node))
                    .counting(timeouts);
        count(ProblemKind.TILT, node.all(EventType.TILT));
        count(ProblemKind.SCRIPT_FAILS, node.all(EventType.SCRIPT_ERROR, EventType.SCRIPT_TIMEOUT));
    }

    private void report(ProblemKind kind, List<SymptomLine> symptomLines) {
        if (symptomLines.isEmpty()) return;
        findings.add(kind, node)
                .at(kind == ProblemKind.CRASHED ? summaries.addressOf(node) : null)
                .text(symptomLines.get(0).text().replaceFirst("^WARNING: .*!!!: |^CONFIG REWRITE failed: ", ""))
                .quote(symptomLines);
    }

    private void count(ProblemKind kind, List<Event> events) {
        if (!events.isEmpty()) findings.add(kind, node).counting(events);
    }
}
