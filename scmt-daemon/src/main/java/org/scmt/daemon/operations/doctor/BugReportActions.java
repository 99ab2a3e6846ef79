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
        ClusterStatus status = reconciler.status();
        ClusterState state = status.state();
        Selection chosen = request.nodes() == null
                ? Selection.everything(status.devices())
                : Selection.parse(request.nodes(), status);
        Secrets secrets = BugReport.secretsOf(state);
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
        report.ofCluster(state).forEach(send);
        NodeReport nodes = new NodeReport(status);
        chosen.devices()
                .forEach(device -> send.accept(new ReportFile(
                        device.label(status.plan()).replace(':', '-') + "/node.json",
                        Json.write(nodes.of(device)) + "\n")));

        HostLists lists = HostLists.of(state);
        List<Host> hosts = state.nodes().stream()
                .map(Node::host)
                .filter(host -> host.isMaster() || chosen.has(host))
                .map(host -> host.isMaster() ? state.master() : host)
                .toList();
        Timers.inParallel(hosts, host -> {
            report.ofHost(state, lists, host).forEach(send);
            return host;
        });
    }
}
