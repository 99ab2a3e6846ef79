package org.scmt.daemon.master.users;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.UserName;
import org.scmt.daemon.remote.shell.CommandShells;
import org.scmt.daemon.rpc.access.Caller;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.invoked.Refusal;

/** Chooses the account that a caller's work runs as. */
public final class RunAs {
    private RunAs() {}

    /** A user's token can run commands only as that user. The result has a form that bootstrap/commands.sh takes. */
    public static String account(@Nullable String asked, Caller caller, Users users) {
        String name = asked == null ? caller.account() : UserName.parse(asked);
        if (caller.role() == Role.ADMIN) {
            return name == null
                    ? CommandShells.ROOT
                    : users.present(name).map(RunAs::exactly).orElse(name);
        }
        User own = Optional.ofNullable(caller.account())
                .flatMap(users::present)
                .orElseThrow(() -> new Refusal(
                        Refusal.Code.DENIED,
                        "This token has no account to run things as. Ask an admin for: scmt user add NAME"));
        if (!own.name().equals(name)) {
            throw new Refusal(
                    Refusal.Code.DENIED, "This token runs things as " + own.name() + " only, and not as " + name + ".");
        }
        return exactly(own) + ":login";
    }

    private static String exactly(User user) {
        return user.name() + ":" + user.uid();
    }
}
