package org.scmt.daemon.operations.power;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Mac;
import org.scmt.api.base.Note;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.master.Progress;
import org.scmt.api.nodes.Health;
import org.scmt.api.operations.PowerCalls;
import org.scmt.daemon.base.common.Spelling;
import org.scmt.daemon.master.plugins.PluginScanner;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.master.reports.Selection;
import org.scmt.daemon.nodes.backlog.UpkeepRequest;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.daemon.operations.outlets.Outlet;
import org.scmt.daemon.operations.outlets.PowerDevices;
import org.scmt.daemon.operations.upkeep.RolloutFollower;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Refusal;

/** The handlers of scmt power. */
public record PowerActions(
        PowerRequests requests,
        PowerDevices outlets,
        RolloutFollower follower,
        Reconciler reconciler,
        PluginScanner scanner) {
    public void addTo(Router router) {
        router.add(PowerCalls.ON, Role.ADMIN, (request, call) -> change(UpkeepRequest.Kind.POWER_ON, request, call));
        router.add(PowerCalls.OFF, Role.ADMIN, (request, call) -> change(UpkeepRequest.Kind.POWER_OFF, request, call));
        router.add(
                PowerCalls.CYCLE, Role.ADMIN, (request, call) -> change(UpkeepRequest.Kind.POWER_CYCLE, request, call));
        router.add(PowerCalls.STATUS, Role.VIEWER, this::status);
        router.add(
                PowerCalls.DEVICES,
                Role.VIEWER,
                (request, call) ->
                        new PowerReport(outlets, requests.guard()).devices().forEach(call::send));
        router.addChange(
                PowerCalls.CONNECT,
                "power connect",
                this::connect,
                request -> request.nodes() + " " + request.device() + " " + request.outlet());
        router.addChange(PowerCalls.DISCONNECT, "power disconnect", this::disconnect, Arguments.Chosen::nodes);
    }

    private void change(UpkeepRequest.Kind kind, PowerCalls.Switch request, Call<Progress> call) {
        scanner.rescan();
        List<Device> nodes =
                Selection.parse(request.nodes(), reconciler.status()).nodesOnly();
        if (outlets.all().isEmpty()) {
            throw Refusal.badInput(
                    "No power device is set up. Add one under power.devices in /etc/scmt/scmt.yaml. See: /usr/share/doc/scmt/docs/tasks/power.md");
        }
        // A board may have joined or moved since the last reading.
        if (kind != UpkeepRequest.Kind.POWER_ON) {
            outlets.refresh();
        }
        follower.follow(
                requests.start(kind, nodes, request.now()),
                request.now() ? " --now" : "",
                request.detach(),
                call,
                call::send);
    }

    private void status(PowerCalls.Status request, Call<PowerCalls.HostPower> call) {
        if (request.fresh() && call.caller().role() == Role.ADMIN) {
            scanner.rescan();
            outlets.refresh();
        }
        ClusterStatus status = reconciler.status();
        Selection chosen = request.nodes() == null
                ? Selection.everything(status.devices())
                : Selection.parse(request.nodes(), status);
        PowerReport report = new PowerReport(outlets, requests.guard());
        Mac master = requests.guard().master();
        if (chosen.master()
                && (request.nodes() != null || outlets.wiring().outletOf(master).isPresent())) {
            call.send(report.of(master, Health.UP));
        }
        chosen.devices().stream()
                .filter(device -> device.enrolment() != null)
                .forEach(node -> call.send(report.of(node.mac(), node.health())));
    }

    private void connect(PowerCalls.Connect request, Call<Note> call) {
        scanner.rescan();
        Outlet outlet = new Outlet(Spelling.key(request.device()), request.outlet());
        Set<Mac> hosts = hosts(request.nodes());
        outlets.read(outlet.device()).of(outlet);
        outlets.wiring().connect(hosts, outlet);
        call.send(new Note("The " + outlet + " feeds "
                + NodeSets.fold(outlets.wiring().hostsOn(outlet).stream()
                        .map(requests.guard().names())
                        .toList()) + "."));
    }

    private void disconnect(Arguments.Chosen request, Call<Note> call) {
        Set<Mac> hosts = hosts(request.nodes());
        outlets.wiring().disconnect(hosts);
        call.send(new Note("Forgot the outlet of "
                + NodeSets.fold(hosts.stream().map(requests.guard().names()).toList()) + "."));
    }

    /** One MAC may be that of any machine, such as the standby, or a board that was removed. */
    private Set<Mac> hosts(String nodeSet) {
        return Mac.tryParse(nodeSet).map(Set::of).orElseGet(() -> {
            Selection chosen = Selection.parse(nodeSet, reconciler.status());
            return Stream.concat(
                            chosen.macs().stream(),
                            Stream.of(requests.guard().master()).filter(master -> chosen.master()))
                    .collect(Collectors.toSet());
        });
    }
}
