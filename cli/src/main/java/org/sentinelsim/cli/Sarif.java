package org.sentinelsim.cli;

import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.sentinelsim.audit.AuditFinding;
import org.sentinelsim.audit.AuditFinding.Demonstration;
import org.sentinelsim.audit.AuditFinding.Fix;
import org.sentinelsim.audit.Waivers.Waiver;
import org.sentinelsim.cli.Audited.Filed;
import org.sentinelsim.conf.Place;
import org.sentinelsim.file.Json;
import org.sentinelsim.file.OrderedMap;
import org.sentinelsim.scenario.Values;

/** An audit's findings in SARIF 2.1.0, which code scanning services read. It quotes no line of a user's file. */
record Sarif(List<Filed> findings, List<Waiver> unused) {
    private static final String SCHEMA =
            "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

    /** Code scanning services limit the locations of one result. */
    private static final int MOST_PLACES = 100;

    String json() {
        List<String> codes = findings.stream()
                .map(filed -> filed.finding().code())
                .distinct()
                .toList();
        OrderedMap driver = OrderedMap.of("name", "sentinel-sim")
                .with("version", Version.number())
                .with("rules", Json.each(codes, Sarif::rule));
        OrderedMap invocation = OrderedMap.of("executionSuccessful", true)
                .with("toolConfigurationNotifications", Json.each(unused, Sarif::notification));
        OrderedMap run = OrderedMap.of("tool", Map.of("driver", driver))
                .with("invocations", List.of(invocation))
                .with("results", Json.each(findings, filed -> result(filed, codes)));
        return Json.write(
                OrderedMap.of("$schema", SCHEMA).with("version", "2.1.0").with("runs", List.of(run)));
    }

    private static OrderedMap notification(Waiver waiver) {
        return OrderedMap.of("level", "warning").with("message", message("Note: " + AuditText.unused(waiver)));
    }

    private static OrderedMap rule(String code) {
        String title = code.substring(0, 1).toUpperCase(Locale.ROOT)
                + code.substring(1).replace('-', ' ');
        String description = "The audit of a Redis Sentinel deployment found '" + code + "'.";
        String help = "The message says what fails and, if a fix helped in the simulation, what to write instead."
                + " To accept the finding, give the audit --waive '" + code + "=REASON'.";
        return OrderedMap.of("id", code)
                .with("shortDescription", Map.of("text", title))
                .with("fullDescription", Map.of("text", description))
                .with("help", Map.of("text", help));
    }

    private static Object result(Filed filed, List<String> codes) {
        AuditFinding finding = filed.finding();
        Waiver waiver = filed.waiver();
        List<Place> places =
                finding.places().isEmpty() ? List.of(filed.deployment().start()) : finding.places();
        List<Object> locations = new ArrayList<>();
        places.stream().limit(MOST_PLACES).forEach(place -> locations.add(location(locations.size(), place)));
        List<Object> suppressions = new ArrayList<>();
        if (waiver != null) suppressions.add(OrderedMap.of("kind", "external").with("justification", waiver.reason()));
        return OrderedMap.of("ruleId", finding.code())
                .with("ruleIndex", codes.indexOf(finding.code()))
                .with("level", Values.wordFor(finding.severity()))
                .with("message", message(sentences(filed)))
                .with("locations", locations.subList(0, 1))
                .with("relatedLocations", locations.subList(1, locations.size()))
                .with("suppressions", suppressions);
    }

    private static String sentences(Filed filed) {
        Demonstration evidence = filed.finding().evidence();
        Fix fix = filed.finding().fix();
        Waiver waiver = filed.waiver();
        List<String> lines = new ArrayList<>(List.of(filed.finding().messageInFull()));
        if (waiver != null) lines.add("Waived: " + waiver.reason());
        if (evidence != null) lines.add("Evidence: " + evidence.text() + ".");
        if (fix != null) {
            lines.add("Fix: " + fix.advice());
            fix.edits().stream()
                    .limit(MOST_PLACES)
                    .forEach(edit -> lines.add(AuditText.edit(edit, filed.deployment())));
        }
        return String.join("\n", lines);
    }

    /** In a SARIF message, a single brace begins a placeholder, and a bracket may begin a link. */
    private static Object message(String plain) {
        return Map.of("text", plain.replace("{", "{{").replace("}", "}}").replace("](", "] ("));
    }

    private static OrderedMap location(int id, Place place) {
        OrderedMap physical = OrderedMap.of("artifactLocation", Map.of("uri", uri(place.file())))
                .with("region", Map.of("startLine", place.line()));
        return OrderedMap.of("id", id)
                .with("physicalLocation", physical)
                .with("message", message(place.present() ? place.directive() : "no " + place.directive() + " line"));
    }

    /** Relative to the working folder if the file lies in it, as a repository's files do. */
    private static String uri(String file) {
        URI uri = Path.of("")
                .toAbsolutePath()
                .toUri()
                .relativize(Path.of(file).toAbsolutePath().normalize().toUri());
        return uri.isAbsolute() ? uri.toASCIIString() : uri.toASCIIString().replace(":", "%3A");
    }
}
