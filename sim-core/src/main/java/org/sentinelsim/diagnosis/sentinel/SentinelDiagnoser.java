package org.sentinelsim.diagnosis.sentinel;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.sentinelsim.diagnosis.Diagnosis;
import org.sentinelsim.diagnosis.Moment;
import org.sentinelsim.diagnosis.common.RunDiagnoser;
import org.sentinelsim.diagnosis.common.RunDiagnoser.Judged;
import org.sentinelsim.diagnosis.words.StepWords;
import org.sentinelsim.diagnosis.words.Stopwatch;
import org.sentinelsim.diagnosis.words.WaveStory;
import org.sentinelsim.evidence.Evidence;
import org.sentinelsim.evidence.History;
import org.sentinelsim.evidence.MasterHistory;
import org.sentinelsim.evidence.Outage;
import org.sentinelsim.kernel.Time;

/** The diagnosis of all masters together. It stays a screenful however many there are. */
public final class SentinelDiagnoser {
    private SentinelDiagnoser() {}

    public static Diagnosis diagnose(Evidence evidence) {
        History history = evidence.history();
        Stopwatch clock = new Stopwatch(evidence.origin(), history.timed());
        List<Moment> steps = StepWords.moments(evidence, clock);
        List<Judged> all = new ArrayList<>();
        List<Judged> troubled = new ArrayList<>();
        List<Outage> outages = new ArrayList<>();
        for (MasterHistory master : history.masters().values()) {
            Scope scope = Scope.of(history, master, master.outages(), master.context(), evidence.origin(), List.of());
            Judged judged = new MasterDiagnoser(scope).judge(steps);
            all.add(judged);
            if (!master.outages().isEmpty() || saysAnything(judged.diagnosis())) troubled.add(judged);
            outages.addAll(master.outages());
        }
        Judged worst = troubled.stream()
                .max(Comparator.comparingLong(master -> delay(master, history)))
                .orElse(all.get(0));
        List<Moment> story = troubled.size() <= 1 ? worst.diagnosis().story() : WaveStory.of(outages, clock, steps);
        return RunDiagnoser.together(evidence, all, worst, all.size() == 1 || troubled.size() == 1, story);
    }

    private static boolean saysAnything(Diagnosis master) {
        return !master.findings().isEmpty()
                || master.gate() != null
                || !master.notes().isEmpty();
    }

    /** As the metrics rank them: a failover that never came is the worst, unless none was called for. */
    private static long delay(Judged master, History history) {
        if (master.diagnosis().isStuck()) return Time.NEVER;
        if (master.failover() != null) return master.failover().at();
        List<Outage> outages = requireNonNull(
                        history.masters().get(master.diagnosis().master()))
                .outages();
        return outages.stream().allMatch(Outage::isOnlyRestart) ? Time.LONG_AGO : Time.NEVER - 1;
    }
}
