package org.scmt.api.operations;

import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Note;
import org.scmt.api.master.Progress;
import org.scmt.api.nodes.Health;
import org.scmt.invoked.Action;

/** The actions on the nodes' power. Names here are part of the protocol. */
public final class PowerCalls {
    /**
     * Nodes to switch.
     *
     * @param now whether running jobs are not waited for
     * @param detach whether the answer ends as soon as the work has begun
     */
    public record Switch(String nodes, boolean now, boolean detach) {}

    /** No nodes means all. With fresh, an admin has the devices asked now; otherwise their latest answer counts. */
    public record Status(@Nullable String nodes, boolean fresh) {}

    /**
     * A host's power. All after its health is null if its outlet is not known.
     *
     * @param state on, off, or unused for a port that is on and feeds nothing. Null if the device does not say.
     * @param watts of the whole outlet
     * @param sharedWith the other hosts on that outlet
     */
    public record HostPower(
            String node,
            Health health,
            @Nullable String device,
            @Nullable String outlet,
            @Nullable String state,
            @Nullable Double watts,
            @Nullable String sharedWith,
            @Nullable String error) {}

    /** The watts are the device's own total, or else the sum of its outlets that feed the cluster. */
    public record DevicePower(
            String name,
            String driver,
            @Nullable Double watts,
            @Nullable String error) {}

    /** Says that one outlet feeds all these hosts. */
    public record Connect(String nodes, String device, String outlet) {}

    public static final Action<Switch, Progress> ON = new Action<>("power-on", Switch.class, Progress.class);
    public static final Action<Switch, Progress> OFF = new Action<>("power-off", Switch.class, Progress.class);
    public static final Action<Switch, Progress> CYCLE = new Action<>("power-cycle", Switch.class, Progress.class);
    public static final Action<Status, HostPower> STATUS = new Action<>("power-status", Status.class, HostPower.class);
    public static final Action<Arguments.Nothing, DevicePower> DEVICES =
            new Action<>("power-devices", Arguments.Nothing.class, DevicePower.class);
    public static final Action<Connect, Note> CONNECT = new Action<>("power-connect", Connect.class, Note.class);
    public static final Action<Arguments.Chosen, Note> DISCONNECT =
            new Action<>("power-disconnect", Arguments.Chosen.class, Note.class);

    private PowerCalls() {}
}
