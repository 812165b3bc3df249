package org.sentinelsim.cli;

import java.math.BigDecimal;
import org.sentinelsim.diagnosis.Cause;
import org.sentinelsim.diagnosis.Claim;
import org.sentinelsim.diagnosis.Cure;
import org.sentinelsim.diagnosis.Diagnosis;
import org.sentinelsim.diagnosis.ElectionSummary;
import org.sentinelsim.diagnosis.Finding;
import org.sentinelsim.diagnosis.Gate;
import org.sentinelsim.diagnosis.Impact;
import org.sentinelsim.diagnosis.InferredSetting;
import org.sentinelsim.diagnosis.Phase;
import org.sentinelsim.diagnosis.words.Headline;
import org.sentinelsim.file.Json;
import org.sentinelsim.file.OrderedMap;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.scenario.Values;

/** A diagnosis for programs. */
final class DiagnosisJson {
    private DiagnosisJson() {}

    /** All but the codes of the causes, which stand beside the metrics. */
    static OrderedMap of(Diagnosis diagnosis) {
        OrderedMap json = OrderedMap.of("headline", diagnosis.headline())
                .with("next_step", diagnosis.nextStep().isEmpty() ? null : diagnosis.nextStep())
                .with("clients", Json.each(diagnosis.impact().clients(), DiagnosisJson::client));
        if (diagnosis.detectionMs() != null) json.put("detection_ms", diagnosis.detectionMs());
        return json.with("story", Json.each(diagnosis.story(), moment -> claim("ms", moment.ms(), moment)))
                .with("phases", Json.each(diagnosis.phases(), DiagnosisJson::phase))
                .with("elections", Json.each(diagnosis.elections(), DiagnosisJson::election))
                .with("findings", Json.each(diagnosis.findings(), DiagnosisJson::finding))
                .with("gate", diagnosis.gate() == null ? null : gate(diagnosis.gate()))
                .with(
                        "notes",
                        Json.each(
                                diagnosis.notes(),
                                note -> claim("topic", note.topic().key(), note)));
    }

    static OrderedMap setting(InferredSetting setting) {
        return claim("name", setting.name(), setting)
                .with("sentinel", setting.sentinel())
                .with("value", setting.value())
                .with("exact", setting.exact());
    }

    private static OrderedMap phase(Phase phase) {
        return OrderedMap.of("phase", phase.kind().key())
                .with("from_ms", phase.fromMs())
                .with("ms", phase.ms())
                .with("setting", phase.setting());
    }

    private static OrderedMap finding(Finding finding) {
        OrderedMap json = claim("cause", finding.cause().code(), finding).with("advice", finding.advice());
        if (finding.cure() != null) json.put("cure", cure(finding.cure()));
        return json;
    }

    private static OrderedMap cure(Cure cure) {
        return OrderedMap.of("action", cure.action())
                .with("set", cure.set())
                .with("runs", cure.runs())
                .with("before", harm(cure.before()))
                .with("after", harm(cure.after()));
    }

    private static OrderedMap harm(Cure.Harm harm) {
        return OrderedMap.of("outage_ms", Math.round(harm.outageMs()))
                .with("still_out", BigDecimal.valueOf(Math.round(harm.stillOut() * 100), 2))
                .with("writes_lost", Math.round(harm.writesLost()))
                .with("reads_refused", Math.round(harm.readsRefused()))
                .with("with_cause", BigDecimal.valueOf(Math.round(harm.withCause() * 100), 2));
    }

    private static OrderedMap client(Impact.Client client) {
        return OrderedMap.of("client", client.name())
                .with(Metric.WRITE_OUTAGE_MS.key(), client.outageMs())
                .with(Metric.WRITES_RESUMED.key(), client.resumed())
                .with(Metric.WRITES_ACKED.key(), client.writes().acked())
                .with(Metric.WRITES_LOST.key(), client.writes().lost())
                .with(
                        Metric.WRITES_DUPLICATED.key(),
                        client.policy() == null ? null : client.writes().duplicated())
                .with("policy", client.policy() == null ? null : Values.wordFor(client.policy()))
                .with("causes", Json.each(client.causes(), Cause::code))
                .with("text", "Its writes " + Headline.account(client));
    }

    private static OrderedMap election(ElectionSummary election) {
        return OrderedMap.of("epoch", election.epoch())
                .with("ms", election.ms())
                .with("candidates", election.candidates())
                .with("votes", election.votes())
                .with("winner", election.winner())
                .with("counted_in", election.countedIn());
    }

    private static OrderedMap gate(Gate gate) {
        return claim("gate", gate.kind().key(), gate)
                .with("waiting", gate.waiting().key());
    }

    private static OrderedMap claim(String key, Object value, Claim claim) {
        OrderedMap json = OrderedMap.of(key, value).with("text", claim.text());
        if (!claim.sources().isEmpty()) json.put("lines", Json.each(claim.sources(), Object::toString));
        return json;
    }
}
