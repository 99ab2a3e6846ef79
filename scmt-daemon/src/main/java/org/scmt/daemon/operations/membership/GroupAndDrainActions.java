package org.scmt.daemon.operations.membership;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Note;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.operations.MembershipCalls;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.master.actions.UninstallLosses;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.plugins.PluginScanner;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.master.reports.Groups;
import org.scmt.daemon.master.reports.ScopeEffects;
import org.scmt.daemon.master.reports.Selection;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.daemon.nodes.devices.Devices;
import org.scmt.daemon.nodes.devices.GroupRule;
import org.scmt.daemon.operations.upkeep.Upkeep;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Refusal;

/** Handles the requests for node groups and draining. */
public record GroupAndDrainActions(
        Devices devices,
        Upkeep upkeep,
        Reconciler reconciler,
        PluginScanner scanner,
        UninstallLosses losses,
        EventLog events) {
    public void addTo(Router router) {
        router.add(
                MembershipCalls.GROUPS,
                Role.VIEWER,
                (request, call) -> Groups.of(reconciler.status()).all().forEach(call::send));
        router.addChange(
                MembershipCalls.ADD_TO_GROUP,
                "group add",
                (request, call) -> group(request, true, call),
                GroupAndDrainActions::summary);
        router.addChange(
                MembershipCalls.REMOVE_FROM_GROUP,
                "group remove",
                (request, call) -> group(request, false, call),
                GroupAndDrainActions::summary);
        router.addChange(MembershipCalls.DRAIN, (request, call) -> drain(request, true, call), Arguments.Chosen::nodes);
        router.addChange(
                MembershipCalls.RESUME, (request, call) -> drain(request, false, call), Arguments.Chosen::nodes);
    }

    private static String summary(MembershipCalls.Group request) {
        return request.name() + (request.nodes() == null ? "" : " " + request.nodes());
    }

    private void group(MembershipCalls.Group request, boolean belong, Call<Note> call) {
        ClusterStatus status = reconciler.status();
        Groups groups = Groups.of(status);
        String name = groups.ownName(request.name());
        if (belong && request.nodes() == null) {
            throw Refusal.badInput("Name the nodes, as in: scmt group add " + name + " node-[1-4]");
        }
        String nodes = request.nodes();
        if (nodes == null) {
            if (status.state().followedGroups().anyMatch(name::equals)) {
                throw Refusal.badInput(
                        "A plugin or a declaration is on @" + name
                                + ", and would be uninstalled. Change its scope first, or name the nodes to take out. See: scmt export");
            }
            devices.redefineGroup(groups.get(name).name(), Optional.empty());
        } else if (belong && GroupRule.isMeant(nodes)) {
            GroupRule rule = GroupRule.parse(nodes);
            requireNoJobsEnd(request, name, status.state(), host -> !host.isMaster() && rule.matches(host.facts()));
            devices.redefineGroup(name, Optional.of(rule));
        } else if (devices.presets().groupRules().containsKey(name)) {
            throw Refusal.badInput("@" + name + " follows the condition "
                    + groups.get(name).condition() + ". Give it another condition, or remove the whole group.");
        } else {
            List<Device> chosen = Selection.parse(nodes, status).nodesOnly();
            Set<String> macs =
                    chosen.stream().map(node -> node.mac().toString()).collect(Collectors.toSet());
            requireNoJobsEnd(
                    request,
                    name,
                    status.state(),
                    host -> macs.contains(host.mac()) ? belong : host.groups().contains(name));
            devices.mark(chosen, labels -> labels.withGroup(name, belong));
        }
        ClusterState after = reconciler.state();
        call.send(new Note(new Groups(after)
                .all().stream()
                        .filter(group -> group.name().equals(name))
                        .map(group -> "@" + name + " is "
                                + (group.nodes().isEmpty() ? "empty" : NodeSets.fold(group.nodes())) + ".")
                        .findAny()
                        .orElse("@" + name + " is gone.")));
        ScopeEffects.between(status.state(), after).forEach(effect -> call.send(new Note(effect)));
    }

    private void requireNoJobsEnd(
            MembershipCalls.Group request, String name, ClusterState state, Predicate<Host> belongs) {
        if (!request.endJobs()) {
            UninstallLosses.requireNoJobs(losses.between(state, state.withGroup(name, state.presets(), belongs)));
        }
    }

    private void drain(Arguments.Chosen request, boolean drained, Call<Note> call) {
        // Rescan, so that a step saved a moment ago also runs for this change.
        scanner.rescan();
        ClusterStatus status = reconciler.status();
        List<Device> nodes = Selection.parse(request.nodes(), status).nodesOnly();
        if (!drained) {
            upkeep.callOff(nodes.stream().map(Device::mac).toList(), kind -> true).stream()
                    .map(operation -> operation.command().kind().word())
                    .distinct()
                    .forEach(command -> call.send(new Note("Cancelled the " + command + " that was waiting.")));
        }
        devices.mark(nodes, labels -> labels.withDrained(drained));
        nodes.stream()
                .filter(node -> node.labels().drained() != drained)
                .forEach(node -> events.add(
                        drained ? EventLog.Kind.DRAINED : EventLog.Kind.RESUMED,
                        node.label(status.plan()),
                        drained ? "It gets no new work." : "It takes work again."));
        String names = NodeSets.fold(
                nodes.stream().map(node -> node.label(status.plan())).toList());
        call.send(new Note(
                drained ? "Drained " + names + ". To undo that: scmt resume " + names : "Resumed " + names + "."));
    }
}
