package org.scmt.daemon.batch.actions;

import java.util.Locale;
import java.util.Objects;
import org.scmt.api.base.Text;
import org.scmt.api.base.UserName;
import org.scmt.daemon.batch.jobs.Framework;
import org.scmt.daemon.batch.jobs.Frameworks;
import org.scmt.daemon.batch.submission.SubmissionValidator;
import org.scmt.daemon.rpc.access.Caller;
import org.scmt.invoked.Refusal;

/** A framework's name as a caller gives it: NAME for one of their own, or USER/NAME. */
record FrameworkName(String user, String name) {
    static FrameworkName parse(String typed, Caller caller) {
        int slash = typed.indexOf('/');
        String name = typed.substring(slash + 1).strip().toLowerCase(Locale.ROOT);
        if (!name.matches("[a-z0-9][a-z0-9._-]{0,31}")) {
            throw Refusal.badInput(Text.quote(typed)
                    + " is not a valid framework name. Use up to 32 of a-z, 0-9, dots, hyphens and underscores.");
        }
        String own = Objects.requireNonNullElse(caller.account(), "root");
        return new FrameworkName(slash < 0 ? own : UserName.parse(typed.substring(0, slash)), name);
    }

    Framework in(Frameworks frameworks) {
        return frameworks.get(user, name);
    }

    /** Refuses a caller who is neither the framework's user nor an admin. */
    static Framework owned(String typed, Caller caller, Frameworks frameworks) {
        Framework framework = parse(typed, caller).in(frameworks);
        SubmissionValidator.requireOwner(caller, framework.info(), "The framework " + framework.name());
        return framework;
    }
}
