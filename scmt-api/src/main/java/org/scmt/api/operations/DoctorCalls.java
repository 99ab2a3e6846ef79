package org.scmt.api.operations;

import org.scmt.api.base.Arguments;
import org.scmt.invoked.Action;

/** The actions of scmt doctor. Names here are part of the protocol. */
public final class DoctorCalls {
    /** One text file of a bug report. Its name has slashes for folders. */
    public record ReportFile(String name, String text) {}

    public static final Action<Arguments.Nodes, Finding> DOCTOR =
            new Action<>("doctor", Arguments.Nodes.class, Finding.class);
    public static final Action<Arguments.Nodes, ReportFile> BUG_REPORT =
            new Action<>("bug-report", Arguments.Nodes.class, ReportFile.class);

    private DoctorCalls() {}
}
