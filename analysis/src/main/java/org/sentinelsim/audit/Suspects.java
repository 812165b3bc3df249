package org.sentinelsim.audit;

import java.util.List;
import org.sentinelsim.audit.AuditFinding.Severity;

/** Collects what the checks find in one setup. */
record Suspects(MasterSetup setup, List<Suspect> all) {
    Suspect add(String code, Severity severity, String message) {
        Suspect suspect = new Suspect(code, severity, message);
        all.add(suspect);
        return suspect;
    }

    /** A line that may keep nodes from working together at all. Whether it does is left wholly to the runs. */
    Suspect ofWiring(String code, String message) {
        return add(code, Severity.WARNING, message)
                .causing(Harm.NO_WRITES, Drill.NONE, Drill.killMaster(setup))
                .causing(Harm.UNHEALTHY, Drill.NONE)
                .causing(Harm.NO_WRITES, Drill.lose(setup, setup.master().host()))
                .causing(Harm.UNHEALTHY, Drill.comeBack(setup));
    }
}
