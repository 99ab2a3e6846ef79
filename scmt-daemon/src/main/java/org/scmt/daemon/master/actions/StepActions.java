package org.scmt.daemon.master.actions;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.api.base.Mac;
import org.scmt.api.base.Note;
import org.scmt.api.base.Text;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.master.Progress;
import org.scmt.api.master.StepCalls;
import org.scmt.api.master.StepInfo;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.common.Poll;
import org.scmt.daemon.master.ledger.Ledger;
import org.scmt.daemon.master.ledger.StepId;
import org.scmt.daemon.master.ledger.StepRun;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.LedgerUpdates;
import org.scmt.daemon.master.planner.Node;
import org.scmt.daemon.master.planner.Task;
import org.scmt.daemon.master.plugins.Catalog;
import org.scmt.daemon.master.plugins.PluginScanner;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.master.reports.ProgressReport;
import org.scmt.daemon.master.reports.Selection;
import org.scmt.daemon.master.reports.StepReport;
import org.scmt.daemon.master.reports.WorkFilter;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.daemon.nodes.devices.Devices;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Refusal;

/** The handlers for following steps, reading their output, and running them again. */
public record StepActions(
        Reconciler reconciler, Ledger ledger, PluginScanner scanner, Devices devices, Consumer<Mac> retryLogin) {
    private static final Duration POLL_PAUSE = Duration.ofMillis(80);

    public void addTo(Router router) {
        router.add(StepCalls.WATCH, Role.VIEWER, this::watch);
        router.addChange(
                StepCalls.RETRY, this::retry, request -> request.nodes() + (request.allSteps() ? " --all-steps" : ""));
        router.add(StepCalls.LOG, Role.VIEWER, this::log);
    }

    private void watch(StepCalls.Watch request, Call<Progress> call) {
        if (request.members() < 0 || request.timeoutSeconds() < 0) {
            throw Refusal.badInput("The number of nodes and the timeout cannot be negative.");
        }
        Deadline deadline = Deadline.after(Duration.ofSeconds(request.timeoutSeconds()));
        // A step that was saved a moment ago is about to run.
        Catalog catalog = scanner.rescan();
        Set<String> plugins =
                catalog
                        .withRequirements(
                                request.plugins().stream().map(catalog::plugin).toList())
                        .stream()
                        .map(StepOwner::name)
                        .collect(Collectors.toSet());
        ProgressReport report = new ProgressReport(
                new WorkFilter(request.nodes() == null ? null : select(request.nodes()), plugins, request.events()));
        ClusterStatus seen = null;
        int members = 0;
        for (Poll poll = Poll.every(POLL_PAUSE, call::isOpen); poll.next(); ) {
            ClusterStatus status = reconciler.status();
            if (!status.equals(seen)) {
                report.news(status).forEach(call::send);
                members = status.state().members(catalog.get(StepOwner.CORE)).size();
                seen = status;
            }
            if (report.isSettled() && members >= request.members()) {
                return;
            }
            if (request.timeoutSeconds() > 0 && deadline.hasPassed()) {
                throw Refusal.failed("Timed out after " + request.timeoutSeconds() + " s with "
                        + Text.count(members, "member")
                        + (report.working().isEmpty()
                                ? ""
                                : ", and work left on " + Text.line(NodeSets.fold(report.working()), 200))
                        + ". See: scmt nodes");
            }
        }
    }

    private void retry(StepCalls.Retry request, Call<Note> call) {
        Selection selection = select(request.nodes());
        scanner.rescan();
        ledger.changeDurably(
                hosts(selection).map(Host::target).toList(),
                // Voiding a finished announcement would repeat the steps of a one-time event.
                hostLedger -> hostLedger.voiding((id, outcome) -> outcome.exit() != 0
                        || (request.allSteps() && id.subject().isEmpty())));
        ledger.changeDurably(
                List.of(reconciler.state().master().target()),
                hostLedger ->
                        hostLedger.voiding((id, outcome) -> outcome.exit() != 0 && selection.hasMac(id.subject())));
        if (Selection.namesEach(request.nodes())) {
            selection.devices().stream().filter(Device::isPending).forEach(device -> devices.approve(device.mac()));
            if (selection.devices().size() == 1) {
                tryHeldSteps(selection);
            }
        }
        selection.macs().forEach(retryLogin);
        reconciler.wake();
    }

    /** Starts a new trial on this node. The admin may know that both earlier trial nodes were at fault. */
    private void tryHeldSteps(Selection node) {
        for (Task task : reconciler.status().tasks()) {
            if (node.has(task.group().host())
                    && task.trialWait() != null
                    && task.trialWait().isHeld()) {
                Task.PendingStep held = task.pending().get(task.runnable().size());
                ledger.change(
                        List.of(task.group().host().target()),
                        hostLedger -> LedgerUpdates.beginTrials(task.group(), List.of(held), hostLedger));
            }
        }
    }

    private void log(StepCalls.Log request, Call<StepInfo> call) {
        ClusterStatus status = reconciler.status();
        ClusterState state = status.state();
        Map<String, String> names = new HashMap<>();
        state.nodes().forEach(node -> names.put(node.host().mac(), node.host().name()));
        Selection selection = select(request.node());
        List<Map.Entry<Host, StepRun>> runs = new ArrayList<>();
        hosts(selection).forEach(host -> ledger.runs(host.target()).forEach(run -> runs.add(Map.entry(host, run))));
        if (!selection.master()) {
            selection
                    .macs()
                    .forEach(mac -> ledger.runsFor(state.master().target(), mac)
                            .forEach(run -> runs.add(Map.entry(state.master(), run))));
        }
        runs.sort(Comparator.comparing(entry -> entry.getValue().started()));
        for (Map.Entry<Host, StepRun> entry : runs) {
            StepRun run = entry.getValue();
            StepId id = run.id();
            call.send(new StepInfo(
                    entry.getKey().name(),
                    id.owner(),
                    id.trigger().directory(),
                    Text.line(id.step(), 255),
                    id.subject().isEmpty() ? null : names.getOrDefault(id.subject(), id.subject()),
                    run.exit(),
                    run.started().toString(),
                    run.duration().toMillis(),
                    run.output(),
                    new StepReport(status).stateOf(entry.getKey(), run)));
        }
    }

    private Selection select(String nodes) {
        return Selection.parse(nodes, reconciler.status());
    }

    private Stream<Host> hosts(Selection selection) {
        ClusterState state = reconciler.state();
        return Stream.concat(Stream.of(state.master()), state.nodes().stream().map(Node::host))
                .filter(selection::has);
    }
}
