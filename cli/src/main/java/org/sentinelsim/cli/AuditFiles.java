package org.sentinelsim.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.sentinelsim.audit.Audit.Report;
import org.sentinelsim.audit.AuditFinding;
import org.sentinelsim.audit.AuditFinding.Demonstration;
import org.sentinelsim.audit.AuditFinding.Fix;
import org.sentinelsim.audit.ClientRow;
import org.sentinelsim.audit.FaultOutcome;
import org.sentinelsim.audit.Waivers.Waiver;
import org.sentinelsim.cli.Audited.Filed;
import org.sentinelsim.conf.Comments;
import org.sentinelsim.conf.Import;
import org.sentinelsim.conf.Place;
import org.sentinelsim.file.Json;
import org.sentinelsim.file.OrderedMap;
import org.sentinelsim.file.YamlWriter;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.scenario.Values;
import org.sentinelsim.stats.Sample;

/** An audit as JSON and SARIF, and the scenarios that replay its findings. */
record AuditFiles(List<Audited> deployments, List<Filed> findings, List<Waiver> unused) {
    static final List<String> FILES = List.of("audit.json", "audit.sarif", "findings/*.yaml");

    private static final List<Metric> COLUMNS = List.of(Metric.FAILOVER_MS, Metric.WRITE_OUTAGE_MS, Metric.WRITES_LOST);

    void write(OutputFolder folder) throws IOException {
        folder.write("audit.json", json());
        folder.write("audit.sarif", sarif());
        for (Filed filed : findings) {
            Demonstration evidence = filed.finding().evidence();
            Fix fix = filed.finding().fix();
            if (evidence != null)
                folder.write(filed.shown(), replay(filed.finding().messageInFull(), evidence));
            if (fix != null)
                folder.write(
                        filed.fixed(),
                        replay((fix.advice() + " " + fix.code().replace('\n', ' ')).strip(), fix.evidence()));
        }
    }

    private static String replay(String about, Demonstration shown) {
        return Comments.of(List.of(about, shown.text())) + YamlWriter.write(shown.scenario());
    }

    String sarif() {
        return new Sarif(findings, unused).json();
    }

    String json() {
        List<Object> faults = new ArrayList<>();
        List<Object> clients = new ArrayList<>();
        Set<String> assumptions = new LinkedHashSet<>();
        List<String> unmodelled = new ArrayList<>();
        for (Audited deployment : deployments) {
            Import imported = deployment.imported();
            if (imported != null) {
                imported.assumptions().forEach(assumption -> assumptions.add(assumption.text()));
                unmodelled.addAll(imported.unmodelled());
            }
            for (Report report : deployment.reports()) {
                report.table().forEach(outcome -> faults.add(json(deployment, report, outcome)));
                for (ClientRow row : report.libraries())
                    row.cells().forEach(cell -> clients.add(json(deployment, report, row, cell)));
            }
        }
        return Json.write(Json.result()
                .with("findings", Json.each(findings, AuditFiles::json))
                .with("faults", faults)
                .with("clients", clients)
                .with("assumptions", assumptions)
                .with("not_simulated", unmodelled)
                .with("unused_waivers", Json.each(unused, Waiver::code)));
    }

    private static OrderedMap json(Filed filed) {
        AuditFinding finding = filed.finding();
        Demonstration evidence = finding.evidence();
        Fix fix = finding.fix();
        return OrderedMap.of("code", finding.code())
                .with("severity", Values.wordFor(finding.severity()))
                .with("waived", filed.waiver() == null ? null : filed.waiver().reason())
                .with("message", filed.finding().messageInFull())
                .with("places", json(finding.places()))
                .with("deployment", filed.deployment().folder())
                .with("masters", filed.report().masters())
                .with("evidence", evidence == null ? null : evidence.text())
                .with("scenario", evidence == null ? null : filed.shown())
                .with("assumptions", finding.assumptions())
                .with("fix", fix == null ? null : json(fix).with("scenario", filed.fixed()));
    }

    private static OrderedMap json(Fix fix) {
        return OrderedMap.of("advice", fix.advice())
                .with("code", fix.code().isEmpty() ? null : fix.code())
                .with("edits", Json.each(fix.edits(), AuditFiles::json))
                .with("helped", true)
                .with("evidence", fix.evidence().text());
    }

    private static OrderedMap json(AuditFinding.Edit edit) {
        return json(edit.place()).with("action", Values.wordFor(edit.action())).with("text", edit.text());
    }

    static List<OrderedMap> json(List<Place> places) {
        return Json.each(places, place -> json(place).with("directive", place.directive()));
    }

    private static OrderedMap json(Place place) {
        return OrderedMap.of("file", place.file()).with("line", place.line());
    }

    private static OrderedMap json(Audited deployment, Report report, FaultOutcome outcome) {
        OrderedMap json = OrderedMap.of("deployment", deployment.folder())
                .with("masters", report.masters())
                .with("fault", outcome.fault())
                .with("runs", outcome.failedOver().runs())
                .with("failed_over", outcome.failedOver().hits())
                .with("writable", outcome.writable().hits())
                .with("healthy", outcome.healthy().hits());
        for (Metric metric : COLUMNS) json.put(metric.key(), json(outcome.sample(metric)));
        return json;
    }

    private static OrderedMap json(Audited deployment, Report report, ClientRow row, ClientRow.Cell cell) {
        OrderedMap json = OrderedMap.of("deployment", deployment.folder())
                .with("masters", report.masters())
                .with("client", row.client().name())
                .with("policy", Values.wordFor(row.client().policy()))
                .with("fix", row.fix())
                .with("fault", cell.fault())
                .with("runs", cell.stuck().runs())
                .with("writable", cell.stuck().runs() - cell.stuck().hits());
        for (Metric metric : List.of(Metric.WRITE_OUTAGE_MS, Metric.WRITES_LOST, Metric.WRITES_DUPLICATED))
            json.put(metric.key(), json(cell.sample(metric)));
        return json;
    }

    private static OrderedMap json(Sample sample) {
        return OrderedMap.of("median", Sample.whole(sample.quantile(0.5))).with("max", Sample.whole(sample.max()));
    }
}
