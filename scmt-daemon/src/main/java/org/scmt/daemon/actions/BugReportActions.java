package org.scmt.daemon.actions;

import java.util.List;
import java.util.function.Consumer;
import org.scmt.api.Actions;
import org.scmt.api.Actions.ReportFile;
import org.scmt.daemon.access.Role;
import org.scmt.daemon.common.Timers;
import org.scmt.daemon.master.BugReport;
import org.scmt.daemon.master.Overview;
import org.scmt.daemon.master.Reconciler;
import org.scmt.daemon.plan.Host;
import org.scmt.daemon.plan.Node;
import org.scmt.daemon.plan.Roster;
import org.scmt.daemon.plan.World;
import org.scmt.daemon.plugins.Secrets;
import org.scmt.daemon.reports.NodeReport;
import org.scmt.daemon.reports.Selection;
import org.scmt.invoked.Json;

/** Gathers a bug report. The master is always in it. */
public record BugReportActions(Reconciler reconciler, DoctorActions doctor, BugReport report) {
    public void addTo(Router router) {
        router.add(Actions.BUG_REPORT, Role.ADMIN, this::gather);
    }

    private void gather(Actions.Nodes request, Call<ReportFile> call) {
        Overview overview = reconciler.overview();
        World world = overview.world();
        Selection chosen = request.nodes() == null
                ? Selection.everything(overview.picture().devices())
                : Selection.parse(request.nodes(), overview);
        Secrets secrets = BugReport.secretsOf(world);
        Consumer<ReportFile> send = file -> {
            synchronized (call) {
                call.send(new ReportFile(file.name(), secrets.hideIn(file.text())));
            }
        };
        StringBuilder findings = new StringBuilder();
        doctor.examine(
                request,
                found -> findings.append(found.host() + ": " + found.problem() + "\n  Fix: " + found.fix() + "\n"));
        send.accept(new ReportFile("findings.txt", findings.toString()));
        report.ofCluster(world).forEach(send);
        NodeReport nodes = new NodeReport(overview);
        chosen.devices()
                .forEach(device -> send.accept(new ReportFile(
                        device.label(overview.plan()).replace(':', '-') + "/node.json",
                        Json.write(nodes.of(device)) + "\n")));

        Roster roster = Roster.of(world);
        List<Host> hosts = world.nodes().stream()
                .map(Node::host)
                .filter(host -> host.isMaster() || chosen.has(host))
                .map(host -> host.isMaster() ? world.master() : host)
                .toList();
        Timers.inParallel(hosts, host -> {
            report.ofHost(world, roster, host).forEach(send);
            return host;
        });
    }
}
