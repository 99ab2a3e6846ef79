package org.scmt.daemon.operations.doctor;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.scmt.api.base.Arguments;
import org.scmt.api.monitoring.AlertSetup;
import org.scmt.api.nodes.Health;
import org.scmt.api.operations.DoctorCalls;
import org.scmt.api.operations.Finding;
import org.scmt.api.recovery.StandbyCalls;
import org.scmt.daemon.base.common.Problem;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.config.AddressPlan;
import org.scmt.daemon.base.config.CurrentSettings;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.database.ServerTrust;
import org.scmt.daemon.federation.ClusterView;
import org.scmt.daemon.federation.Federation;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.plugins.PluginScanner;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.master.reconciler.DoctorSteps;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.master.reports.NodeReport;
import org.scmt.daemon.master.reports.Selection;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.daemon.nodes.heartbeat.DiskHealth;
import org.scmt.daemon.nodes.links.Keyring;
import org.scmt.daemon.recovery.standby.Leadership;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Router;

/** What the daemon knows to be wrong, and what the doctor steps find. */
public record DoctorActions(
        Reconciler reconciler,
        PluginScanner scanner,
        DiskHealth diskHealth,
        DoctorSteps doctorSteps,
        Database database,
        CurrentSettings settings,
        Keyring keyring,
        Leadership leadership,
        Federation federation,
        Supplier<AlertSetup> alerts,
        Supplier<List<Finding>> otherFindings) {
    public void addTo(Router router) {
        router.add(DoctorCalls.DOCTOR, Role.ADMIN, (request, call) -> examine(request, call::send));
    }

    void examine(Arguments.Nodes request, Consumer<Finding> found) {
        scanner.rescan();
        ClusterStatus before = reconciler.status();
        List<Device> all = before.devices();
        AddressPlan plan = before.plan();
        Selection chosen =
                request.nodes() == null ? Selection.everything(all) : Selection.parse(request.nodes(), before);
        Timers.inParallel(chosen.macs(), mac -> {
            diskHealth.probe(mac);
            return mac;
        });

        ClusterStatus status = reconciler.status();
        if (chosen.master()) {
            ofDaemon(status).forEach(found);
        }
        NodeReport report = new NodeReport(status);
        for (Device device : chosen.devices()) {
            Problem problem = report.problemOf(device).orElse(null);
            if (problem != null) {
                found.accept(finding(device.label(plan), device.health() == Health.DOWN ? "cable" : "set-up", problem));
            } else if (device.health() != Health.UP && !device.health().isOffOnPurpose()) {
                found.accept(finding(
                        device.label(plan),
                        "set-up",
                        new Problem(
                                "It has no login yet, so nothing on it was checked", "run doctor again in a minute.")));
            }
        }
        doctorSteps.findings(status.state(), chosen::has).forEach(found);
    }

    private List<Finding> ofDaemon(ClusterStatus status) {
        List<Finding> found = new ArrayList<>();
        Optional<String> databaseFault = database.fault();
        databaseFault.ifPresent(fault -> found.add(new Finding(
                Host.MASTER,
                "database",
                "The database is not writable: " + fault,
                "Start its server, or free some disk space. SCMT then goes on by itself.")));
        status.state()
                .settings()
                .database()
                .filter(server -> ServerTrust.of(server) == ServerTrust.NONE)
                .ifPresent(server -> found.add(new Finding(
                        Host.MASTER,
                        "database",
                        "Anyone on the network path to the database can read the cluster's secrets and take it over.",
                        ServerTrust.FIX)));
        leadership
                .fault()
                .ifPresent(fault ->
                        found.add(new Finding(Host.MASTER, "standby", fault, "Run 'scmt standby' on both masters.")));
        if (status.state().settings().replicatesDatabase()
                && leadership.masters().stream()
                        .noneMatch(voter -> voter.state().equals(StandbyCalls.MasterInfo.TIE_BREAKER))) {
            found.add(new Finding(
                    Host.MASTER,
                    "tie-breaker",
                    "No board votes on the database, so the loss of a master can stop the cluster.",
                    "Switch on a board that has apt and a card. If one is up, see: scmt plugins tie-breaker"));
        }
        settings.problems()
                .forEach(problem -> found.add(new Finding(Host.MASTER, "settings", problem.cause(), problem.fix())));
        keyring.reload();
        keyring.fault()
                .ifPresent(fault -> found.add(new Finding(Host.MASTER, "credentials", fault, "Edit that line.")));
        federation.views().stream().filter(ClusterView::isLost).forEach(view -> found.add(ofLost(view)));
        // Undelivered alerts are in the database.
        if (databaseFault.isEmpty()) {
            found.addAll(ofAlerts());
            found.addAll(otherFindings.get());
        }
        status.tasks().stream()
                .filter(task -> task.group().host().isMaster())
                .flatMap(task -> task.problem().stream())
                .forEach(complaint -> found.add(finding(Host.MASTER, "set-up", complaint)));
        for (StepOwner owner : status.state().catalog().owners()) {
            if (status.state().wants(owner)) {
                Stream.concat(owner.problems().stream(), owner.steps().warnings().stream())
                        .forEach(problem -> found.add(new Finding(
                                Host.MASTER,
                                "steps",
                                owner.name() + ": " + problem,
                                "Edit the files under /etc/scmt.")));
            }
        }
        return found;
    }

    private static Finding ofLost(ClusterView cluster) {
        return new Finding(
                Host.MASTER,
                "clusters",
                "The cluster " + cluster.path() + " is stale. " + cluster.head().error(),
                "Check its master. If its address or token has changed, its observer needs 'scmt cluster add' again.");
    }

    private List<Finding> ofAlerts() {
        List<Finding> found = new ArrayList<>();
        AlertSetup setup = alerts.get();
        setup.undelivered().stream()
                .filter(delivery -> delivery.error() != null)
                .map(delivery -> new Finding(
                        Host.MASTER,
                        "alerts",
                        "Alerts do not get through by " + delivery.channel() + ": " + delivery.error() + ".",
                        "Fix that, and try: scmt alerts test"))
                .distinct()
                .forEach(found::add);
        setup.rules().stream()
                .filter(rule -> rule.problem() != null)
                .forEach(rule -> found.add(new Finding(
                        Host.MASTER,
                        "alerts",
                        "The rule " + rule.name() + " cannot fire. " + rule.problem(),
                        "Edit alerts.rules, or the metric's script.")));
        return found;
    }

    private static Finding finding(String host, String check, Problem problem) {
        return problem.fix().isEmpty()
                ? new Finding(host, check, problem.cause(), "See: scmt log " + host)
                : new Finding(host, check, problem.cause() + ".", StringUtils.capitalize(problem.fix()));
    }
}
