package org.scmt.api.operations;

import java.util.List;
import java.util.Map;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Note;
import org.scmt.invoked.Action;

/** The actions on the cluster's users. Names here are part of the protocol. */
public final class UserCalls {
    /** Each name with its public keys, one a line. With none, a user keeps those that they have. */
    public record AddUsers(Map<String, String> users) {}

    public record RemoveUsers(List<String> users, boolean purge) {}

    public static final Action<Arguments.Nothing, UserInfo> USERS =
            new Action<>("users", Arguments.Nothing.class, UserInfo.class);
    public static final Action<AddUsers, Note> ADD_USERS = new Action<>("add-users", AddUsers.class, Note.class);
    public static final Action<RemoveUsers, Note> REMOVE_USERS =
            new Action<>("remove-users", RemoveUsers.class, Note.class);

    private UserCalls() {}
}
