package org.scmt.daemon.actions;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.scmt.api.Actions;
import org.scmt.api.AlertSetup;
import org.scmt.api.Finding;
import org.scmt.api.Health;
import org.scmt.daemon.access.Role;
import org.scmt.daemon.common.Timers;
import org.scmt.daemon.config.AddressPlan;
import org.scmt.daemon.database.Database;
import org.scmt.daemon.database.ServerTrust;
import org.scmt.daemon.devices.Device;
import org.scmt.daemon.federation.Federation;
import org.scmt.daemon.federation.View;
import org.scmt.daemon.heartbeat.Wear;
import org.scmt.daemon.links.Keyring;
import org.scmt.daemon.master.Examination;
import org.scmt.daemon.master.Overview;
import org.scmt.daemon.master.Reconciler;
import org.scmt.daemon.plan.Host;
import org.scmt.daemon.plugins.Owner;
import org.scmt.daemon.plugins.Shelf;
import org.scmt.daemon.reports.NodeReport;
import org.scmt.daemon.reports.Selection;
import org.scmt.daemon.standby.Mandate;

/** What the daemon knows to be wrong, and what the doctor steps find. */
public record DoctorActions(
        Reconciler reconciler,
        Shelf shelf,
        Wear wear,
        Examination examination,
        Database database,
        Keyring keyring,
        Mandate mandate,
        Federation federation,
        Supplier<AlertSetup> alerts,
        Supplier<List<Finding>> backups) {
    public void addTo(Router router) {
        router.add(Actions.DOCTOR, Role.ADMIN, (request, call) -> examine(request, call::send));
    }

    void examine(Actions.Nodes request, Consumer<Finding> found) {
        shelf.rescan();
        Overview before = reconciler.overview();
        List<Device> all = before.picture().devices();
        AddressPlan plan = before.plan();
        Selection chosen =
                request.nodes() == null ? Selection.everything(all) : Selection.parse(request.nodes(), before);
        Timers.inParallel(chosen.macs(), mac -> {
            wear.probe(mac);
            return mac;
        });

        Overview overview = reconciler.overview();
        if (chosen.master()) {
            ofDaemon(overview).forEach(found);
        }
        NodeReport report = new NodeReport(overview);
        for (Device device : chosen.devices()) {
            String error = report.of(device).error();
            if (error != null) {
                found.accept(finding(device.label(plan), device.health() == Health.DOWN ? "cable" : "set-up", error));
            } else if (device.health() != Health.UP) {
                found.accept(finding(
                        device.label(plan),
                        "set-up",
                        "It has no login yet, so nothing on it was checked; run doctor again in a minute."));
            }
        }
        examination.findings(overview.world(), chosen::has).forEach(found);
    }

    private List<Finding> ofDaemon(Overview overview) {
        List<Finding> found = new ArrayList<>();
        Optional<String> databaseFault = database.fault();
        databaseFault.ifPresent(fault -> found.add(new Finding(
                Host.MASTER,
                "database",
                "The database takes no writes: " + fault,
                "Start its server, or free some disk space. SCMT then goes on by itself.")));
        overview.world()
                .settings()
                .database()
                .filter(server -> ServerTrust.of(server) == ServerTrust.NONE)
                .ifPresent(server -> found.add(new Finding(
                        Host.MASTER,
                        "database",
                        "Anyone on the way to the database server can read the cluster's secrets and take it over.",
                        ServerTrust.FIX)));
        mandate.fault()
                .ifPresent(fault ->
                        found.add(new Finding(Host.MASTER, "standby", fault, "Run 'scmt standby' on both masters.")));
        keyring.reload();
        keyring.fault()
                .ifPresent(fault -> found.add(new Finding(Host.MASTER, "credentials", fault, "Edit that line.")));
        federation.views().stream().filter(View::isLost).forEach(view -> found.add(ofLost(view)));
        // Undelivered alerts are in the database.
        if (databaseFault.isEmpty()) {
            found.addAll(ofAlerts());
            found.addAll(backups.get());
        }
        overview.tasks().stream()
                .filter(task -> task.job().host().isMaster())
                .flatMap(task -> task.complaint().stream())
                .forEach(complaint -> found.add(finding(Host.MASTER, "set-up", complaint)));
        for (Owner owner : overview.world().catalog().owners()) {
            if (overview.world().wants(owner)) {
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

    private static Finding ofLost(View cluster) {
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
                        "Mend that, and try: scmt alerts test"))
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

    /** An error is one sentence, with what to do after its last semicolon. */
    private static Finding finding(String host, String check, String error) {
        int split = error.lastIndexOf("; ");
        return split < 0
                ? new Finding(host, check, error, "See: scmt log " + host)
                : new Finding(
                        host,
                        check,
                        error.substring(0, split) + ".",
                        Character.toUpperCase(error.charAt(split + 2)) + error.substring(split + 3));
    }
}
