package org.scmt.daemon.federation;

import java.util.function.Supplier;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Note;
import org.scmt.api.base.Text;
import org.scmt.api.federation.ClusterCalls;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.daemon.rpc.router.Router;

/** The handlers for observing other clusters, and for answering this cluster's observers. */
public record ClusterActions(Federation federation, String ownName, Supplier<ClusterView> own) {
    public void addTo(Router router) {
        router.addChange(ClusterCalls.ADD, "cluster add", this::add, ClusterCalls.Add::toString);
        router.addChange(ClusterCalls.REMOVE, "cluster remove", this::remove, ClusterCalls.Remove::name);
        router.add(ClusterCalls.CLUSTERS, Role.VIEWER, this::list);
        router.add(ClusterCalls.OBSERVE, Role.OBSERVER, this::observe);
    }

    private void add(ClusterCalls.Add request, Call<Note> call) {
        String certificate = federation.add(request, ownName);
        ClusterView view = federation.named(request.name());
        String observing =
                "Observing " + view.path() + ", with " + Text.count(view.nodes().size(), "node") + ".";
        String pinned =
                "\nIts certificate is now pinned. 'scmt certificate' on that master must print:\n" + certificate;
        call.send(new Note(request.certificate() == null ? observing + pinned : observing));
    }

    private void remove(ClusterCalls.Remove request, Call<Note> call) {
        federation.remove(request.name());
        call.send(new Note("It is no longer observed. Revoke its token on its own master."));
    }

    private void list(Arguments.Nothing request, Call<ClusterCalls.ClusterInfo> call) {
        call.send(own.get().summary(ownName));
        federation.views().forEach(view -> call.send(view.summary(view.path())));
    }

    private void observe(ClusterCalls.Observe request, Call<ClusterCalls.Observation> call) {
        if (request.fresh()) {
            federation.refresh(request.trail());
        }
        own.get().tell(call::send);
        federation.views().forEach(view -> view.tell(call::send));
    }
}
