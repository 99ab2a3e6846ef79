package org.scmt.daemon.recovery.standby;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Note;
import org.scmt.api.recovery.StandbyCalls;
import org.scmt.daemon.base.config.Settings;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Refusal;

/** Handles the standby commands on the active master. */
public record StandbyActions(Pairing pairing, Database database, Leadership leadership, Supplier<ClusterState> state) {
    public void addTo(Router router) {
        router.add(
                StandbyCalls.MASTERS,
                Role.VIEWER,
                (request, call) -> leadership.masters().forEach(call::send));
        router.addChange(StandbyCalls.INVITE, "standby invite", this::invite, request -> "");
        router.addChange(
                StandbyCalls.SWITCH,
                "standby switch",
                (request, call) ->
                        call.send(new Note(leadership.handOver() + " takes over within seconds. See: scmt standby")),
                request -> "");
        router.addChange(StandbyCalls.END, "standby end", (request, call) -> end(false, call), request -> "");
        router.addChange(StandbyCalls.END_BY_FORCE, "standby end", (request, call) -> end(true, call), request -> "");
    }

    private void invite(Arguments.Nothing request, Call<StandbyCalls.Invited> call) {
        try {
            call.send(pairing.invite(database, whatStaysBehind(state.get())));
        } catch (IOException e) {
            throw Refusal.failed("Cannot begin the pair: " + e.getMessage());
        }
    }

    private static List<String> whatStaysBehind(ClusterState state) {
        List<String> warnings = new ArrayList<>();
        if (state.settings().sharedMode() == Settings.SharedMode.NFS) {
            warnings.add("/cluster: Each master has its own folder. After a takeover, the users' files are missing.");
        }
        for (StepOwner plugin : state.catalog().plugins()) {
            if (state.wants(plugin) && plugin.manifest().standbyWarning() != null) {
                warnings.add(plugin.name() + ": " + plugin.manifest().standbyWarning());
            }
        }
        return warnings;
    }

    private void end(boolean force, Call<Note> call) {
        try {
            pairing.end(database, force);
            call.send(new Note("This master is alone again. On the other one, run: apt purge scmt"));
        } catch (IOException e) {
            throw Refusal.failed("Cannot end the pair: " + e.getMessage());
        }
    }
}
