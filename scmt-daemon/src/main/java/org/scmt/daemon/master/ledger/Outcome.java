package org.scmt.daemon.master.ledger;

import java.util.List;

/** What planning needs to know of a step's latest run. Only a failure keeps its last lines. */
public record Outcome(String digest, int exit, List<String> lastLines) {
    /** Returns a copy whose digest matches nothing, so the step is pending again. */
    Outcome voided() {
        return new Outcome("", exit, lastLines);
    }

    public boolean isVoid() {
        return digest.isEmpty();
    }
}
