package org.scmt.daemon.operations.doctor;

import java.util.List;
import java.util.function.Consumer;
import org.scmt.api.base.Arguments;
import org.scmt.api.operations.DoctorCalls;
import org.scmt.api.operations.DoctorCalls.ReportFile;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.HostLists;
import org.scmt.daemon.master.planner.Node;
import org.scmt.daemon.master.plugins.Secrets;
import org.scmt.daemon.master.reconciler.BugReport;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.master.reports.NodeReport;
import org.scmt.daemon.master.reports.Selection;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Json;

/** Gathers a bug report. The master is always in it. */
public record BugReportActions(Reconciler reconciler, DoctorActions doctor, BugReport report) {
    public void addTo(Router router) {
        router.add(DoctorCalls.BUG_REPORT, Role.ADMIN, this::gather);
    }

    private void gather(Arguments.Nodes request, Call<ReportFile> call) {
        ClusterStatus clusterStatus = reconciler.clusterStatus();
        ClusterState clusterState = clusterStatus.clusterState();
        Selection chosen = request.nodes() == null
                ? Selection.everything(clusterStatus.snapshot().devices())
                : Selection.parse(request.nodes(), clusterStatus);
        Secrets secrets = BugReport.secretsOf(clusterState);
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
        report.ofCluster(clusterState).forEach(send);
        NodeReport nodes = new NodeReport(clusterStatus);
        chosen.devices()
                .forEach(device -> send.accept(new ReportFile(
                        device.label(clusterStatus.plan()).replace(':', '-') + "/node.json",
                        Json.write(nodes.of(device)) + "\n")));

        HostLists hostLists = HostLists.of(clusterState);
        List<Host> hosts = clusterState.nodes().stream()
                .map(Node::host)
                .filter(host -> host.isMaster() || chosen.has(host))
                .map(host -> host.isMaster() ? clusterState.master() : host)
                .toList();
        Timers.inParallel(hosts, host -> {
            report.ofHost(clusterState, hostLists, host).forEach(send);
            return host;
        });
    }
}
