package org.scmt.sweep.run;

import org.scmt.api.base.Text;
import org.scmt.sweep.plan.Step;

/** The statement that ended a task. */
record Failure(Step step, int status, String detail) {
    String headline() {
        return "line " + step.line() + " failed with status " + status + ": '" + Text.line(step.text(), 1000) + "'";
    }

    String summary() {
        return headline() + (detail.isBlank() ? "" : " (" + Text.line(detail.strip(), 200) + ")");
    }

    String report() {
        return headline() + (detail.isEmpty() ? "" : "\n" + detail);
    }
}
