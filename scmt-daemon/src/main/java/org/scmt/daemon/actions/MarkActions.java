package org.scmt.daemon.actions;

import java.util.List;
import java.util.Objects;
import org.scmt.api.Actions;
import org.scmt.api.Note;
import org.scmt.api.nodeset.NodeSets;
import org.scmt.daemon.access.Role;
import org.scmt.daemon.devices.Device;
import org.scmt.daemon.devices.Devices;
import org.scmt.daemon.events.EventLog;
import org.scmt.daemon.master.Overview;
import org.scmt.daemon.master.Reconciler;
import org.scmt.daemon.plugins.Shelf;
import org.scmt.daemon.reports.Groups;
import org.scmt.daemon.reports.Selection;
import org.scmt.daemon.upkeep.Upkeep;
import org.scmt.invoked.Refusal;

/** Groups, and draining. */
public record MarkActions(Devices devices, Upkeep upkeep, Reconciler reconciler, Shelf shelf, EventLog events) {
    public void addTo(Router router) {
        router.add(
                Actions.GROUPS,
                Role.VIEWER,
                (request, call) -> Groups.of(reconciler.overview()).all().forEach(call::send));
        router.addChange(
                Actions.ADD_TO_GROUP, "group add", (request, call) -> group(request, true, call), MarkActions::summary);
        router.addChange(
                Actions.REMOVE_FROM_GROUP,
                "group remove",
                (request, call) -> group(request, false, call),
                MarkActions::summary);
        router.addChange(Actions.DRAIN, (request, call) -> drain(request, true, call), Actions.Chosen::nodes);
        router.addChange(Actions.RESUME, (request, call) -> drain(request, false, call), Actions.Chosen::nodes);
    }

    private static String summary(Actions.Group request) {
        return request.name() + (request.nodes() == null ? "" : " " + request.nodes());
    }

    private void group(Actions.Group request, boolean belong, Call<Note> call) {
        Overview overview = reconciler.overview();
        Groups groups = Groups.of(overview);
        String name = groups.ownName(request.name());
        if (belong && request.nodes() == null) {
            throw Refusal.badInput("Name the nodes, as in: scmt group add " + name + " node-[1-4]");
        }
        List<String> before = belong ? List.of() : groups.get(name).nodes();
        String nodes = Objects.requireNonNullElse(request.nodes(), NodeSets.fold(before));
        devices.mark(Selection.parse(nodes, overview).nodesOnly(), marks -> marks.withGroup(name, belong));
        call.send(new Note(Groups.of(reconciler.overview()).all().stream()
                .filter(group -> group.name().equals(name))
                .map(group -> "@" + name + " is " + NodeSets.fold(group.nodes()) + ".")
                .findAny()
                .orElse("@" + name + " is gone.")));
    }

    private void drain(Actions.Chosen request, boolean drained, Call<Note> call) {
        // A step that was saved a moment ago is to hear of this.
        shelf.rescan();
        Overview overview = reconciler.overview();
        List<Device> nodes = Selection.parse(request.nodes(), overview).nodesOnly();
        if (!drained) {
            upkeep.callOff(nodes.stream().map(Device::mac).toList(), kind -> true).stream()
                    .map(chore -> chore.command().kind().word())
                    .distinct()
                    .forEach(command -> call.send(new Note("Called off the " + command + " that was waiting.")));
        }
        devices.mark(nodes, marks -> marks.withDrained(drained));
        nodes.stream()
                .filter(node -> node.marks().drained() != drained)
                .forEach(node -> events.add(
                        drained ? EventLog.Kind.DRAINED : EventLog.Kind.RESUMED,
                        node.label(overview.plan()),
                        drained ? "It gets no new work." : "It takes work again."));
        String names = NodeSets.fold(
                nodes.stream().map(node -> node.label(overview.plan())).toList());
        call.send(new Note(
                drained ? "Drained " + names + ". To undo that: scmt resume " + names : "Resumed " + names + "."));
    }
}
