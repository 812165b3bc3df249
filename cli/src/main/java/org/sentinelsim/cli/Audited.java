package org.sentinelsim.cli;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.audit.Audit.Report;
import org.sentinelsim.audit.AuditFinding;
import org.sentinelsim.audit.AuditFinding.Severity;
import org.sentinelsim.audit.Waivers;
import org.sentinelsim.audit.Waivers.Waiver;
import org.sentinelsim.conf.Import;
import org.sentinelsim.conf.Place;

/**
 * The result of auditing one deployment.
 *
 * @param folder where its files are; empty if it is the only one
 * @param imported null for a scenario
 * @param start stands in for the place of a finding that has none
 */
record Audited(
        String folder, List<Report> reports, @Nullable Import imported, Place start) {
    /** A finding, and the start of the names of its files. */
    record Filed(
            Audited deployment,
            Report report,
            AuditFinding finding,
            String stem,
            @Nullable Waiver waiver) {
        String shown() {
            return stem + ".yaml";
        }

        String fixed() {
            return stem + "-fixed.yaml";
        }
    }

    static List<Filed> findings(List<Audited> deployments, Waivers waivers) {
        List<Filed> findings = new ArrayList<>();
        Map<String, Integer> seen = new HashMap<>();
        for (Audited deployment : deployments) {
            for (Report report : deployment.reports()) {
                for (AuditFinding finding : report.findings()) {
                    int number = seen.merge(finding.code(), 1, Integer::sum);
                    findings.add(new Filed(
                            deployment,
                            report,
                            finding,
                            "findings/" + finding.code() + (number > 1 ? "-" + number : ""),
                            waivers.of(finding)));
                }
            }
        }
        return findings;
    }

    /** Waived findings do not count. */
    static long count(List<Filed> findings, Severity severity) {
        return findings.stream()
                .filter(filed -> filed.finding().severity() == severity && filed.waiver() == null)
                .count();
    }
}
