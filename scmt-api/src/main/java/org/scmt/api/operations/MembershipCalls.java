package org.scmt.api.operations;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Note;
import org.scmt.api.nodes.GroupInfo;
import org.scmt.api.nodes.NodeInfo;
import org.scmt.invoked.Action;

/** The actions that list, admit, group and drain nodes. Names here are part of the protocol. */
public final class MembershipCalls {
    public record Lease(String mac, String ip) {}

    /** With a time such as 30m, any board may join for that long. */
    public record Approve(List<String> macs, @Nullable String anyFor) {}

    /** The board is a MAC, or the name that it has now. */
    public record Replace(String node, String board) {}

    /** Removing no nodes removes the group. */
    public record Group(String name, @Nullable String nodes, boolean endJobs) {}

    public static final Action<Lease, Note> REGISTER_DEVICE = new Action<>("register-device", Lease.class, Note.class);
    public static final Action<Arguments.Filter, NodeInfo> NODES =
            new Action<>("nodes", Arguments.Filter.class, NodeInfo.class);
    public static final Action<Approve, Note> APPROVE = new Action<>("approve", Approve.class, Note.class);
    public static final Action<Replace, Note> REPLACE_DEVICE =
            new Action<>("replace-device", Replace.class, Note.class);
    public static final Action<Arguments.Nothing, GroupInfo> GROUPS =
            new Action<>("groups", Arguments.Nothing.class, GroupInfo.class);
    public static final Action<Group, Note> ADD_TO_GROUP = new Action<>("add-to-group", Group.class, Note.class);
    public static final Action<Group, Note> REMOVE_FROM_GROUP =
            new Action<>("remove-from-group", Group.class, Note.class);
    public static final Action<Arguments.Chosen, Note> DRAIN =
            new Action<>("drain", Arguments.Chosen.class, Note.class);
    public static final Action<Arguments.Chosen, Note> RESUME =
            new Action<>("resume", Arguments.Chosen.class, Note.class);

    private MembershipCalls() {}
}
