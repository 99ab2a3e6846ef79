package org.scmt.api.monitoring;

import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Find;
import org.scmt.api.base.Note;
import org.scmt.invoked.Action;

/** The actions on alerts and silences. Names here are part of the protocol. */
public final class AlertCalls {
    /** With all, cleared alerts are included. */
    public record Alerts(boolean all) {}

    /** No rule means all rules, and no nodes means all nodes. The time is a duration such as 2h. */
    public record Silence(
            @Nullable String rule,
            @Nullable String nodes,
            @Nullable String time) {}

    public static final Action<Alerts, AlertInfo> ALERTS = new Action<>("alerts", Alerts.class, AlertInfo.class);
    public static final Action<Arguments.Nothing, AlertSetup> ALERT_SETUP =
            new Action<>("alert-setup", Arguments.Nothing.class, AlertSetup.class);
    public static final Action<Silence, Note> SILENCE = new Action<>("silence", Silence.class, Note.class);
    public static final Action<Silence, Note> UNSILENCE = new Action<>("unsilence", Silence.class, Note.class);
    public static final Action<Arguments.Nothing, Note> TEST_ALERTS =
            new Action<>("test-alerts", Arguments.Nothing.class, Note.class);

    public static final Action<Find, AlertInfo> FIND_CLEARED =
            new Action<>("find-cleared-alerts", Find.class, AlertInfo.class);

    private AlertCalls() {}
}
