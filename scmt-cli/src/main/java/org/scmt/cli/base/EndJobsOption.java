package org.scmt.cli.base;

import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.scmt.api.base.Note;
import org.scmt.invoked.Action;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Option;

/** The option --yes of a command that may take a plugin from a node, and so end the jobs there. */
public final class EndJobsOption {
    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask, even if it ends jobs.")
    boolean yes;

    /**
     * Calls the action. If the daemon refuses because jobs would end, asks the user and calls it again.
     *
     * @param request makes the request for a value of endJobs
     * @return false if the user has declined
     */
    public <A extends Record> boolean call(
            Context context, Action<A, Note> action, Function<Boolean, A> request, Consumer<Note> notes)
            throws IOException {
        try {
            context.call(action, request.apply(yes), notes);
            return true;
        } catch (Refusal refusal) {
            if (refusal.code() != Refusal.Code.ENDS_JOBS) {
                throw refusal;
            }
            context.screen().tell(refusal.getMessage().lines().findFirst().orElse(""));
        }
        boolean agreed = context.screen().confirm("Do it anyway?");
        if (agreed) {
            context.call(action, request.apply(true), notes);
        }
        return agreed;
    }
}
