package org.sentinelsim.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.sentinelsim.audit.AuditFinding;
import org.sentinelsim.diagnosis.incident.Incident;
import org.sentinelsim.explain.ConfigFaults;
import org.sentinelsim.explain.Explanation;
import org.sentinelsim.file.Json;
import org.sentinelsim.file.OrderedMap;
import org.sentinelsim.logs.Logs;
import org.sentinelsim.problems.Problem;

/**
 * An explanation for programs.
 *
 * @param scenarios the file of each incident that has a replay
 */
record ExplainJson(Explanation explanation, Map<Incident, Path> scenarios) {
    /** Of thousands of incidents, each with its story, the file would outgrow the logs' own share of the heap. */
    private static final int DETAILED = 1000;

    String write() {
        List<Incident> incidents = explanation.incidents();
        List<OrderedMap> told = new ArrayList<>();
        for (Incident incident : incidents) told.add(incident(incident, incidents.size() - told.size() <= DETAILED));
        List<OrderedMap> problems = new ArrayList<>();
        explanation.configs().faults().forEach(fault -> problems.add(fault(fault)));
        explanation.problems().forEach(problem -> problems.add(problem(problem)));
        return Json.write(
                Json.result().with("incidents", told).with("problems", problems).with("notes", explanation.notes()));
    }

    private OrderedMap incident(Incident incident, boolean detailed) {
        String start =
                explanation.logs().timed() ? Logs.stamp(incident.evidence().origin()) : null;
        OrderedMap json = OrderedMap.of("master", incident.master())
                .with("start", start)
                .with("metrics", Json.metrics(incident.metrics(), null))
                .with("causes", incident.diagnosis().codes())
                .with("check", explanation.check(incident));
        Path scenario = scenarios.get(incident);
        if (scenario != null) json.put("scenario", String.valueOf(scenario.getFileName()));
        if (scenario != null || detailed) {
            json.put("settings", Json.each(incident.settings(), DiagnosisJson::setting));
            json.put("diagnosis", DiagnosisJson.of(incident.diagnosis()));
        }
        return json;
    }

    private OrderedMap problem(Problem problem) {
        return problem(problem.code(), problem.message(), problem.lines(), problem.check())
                .with("command", problem.command())
                .with("reading", problem.reading())
                .with("places", AuditFiles.json(explanation.configs().suspects(problem)));
    }

    private static OrderedMap fault(AuditFinding fault) {
        return problem(fault.code(), fault.message(), fault.places(), ConfigFaults.directives(fault))
                .with("places", AuditFiles.json(fault.places()))
                .with("fix", fault.fix() == null ? null : fault.fix().advice());
    }

    private static OrderedMap problem(String code, String message, List<?> lines, List<String> check) {
        return OrderedMap.of("code", code)
                .with("message", message)
                .with("lines", lines.stream().map(Object::toString).distinct().toList())
                .with("check", check);
    }
}
