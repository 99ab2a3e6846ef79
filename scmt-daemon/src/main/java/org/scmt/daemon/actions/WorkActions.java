package org.scmt.daemon.actions;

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
import org.scmt.api.Actions;
import org.scmt.api.Mac;
import org.scmt.api.Note;
import org.scmt.api.Progress;
import org.scmt.api.StepInfo;
import org.scmt.api.Text;
import org.scmt.api.nodeset.NodeSets;
import org.scmt.daemon.access.Role;
import org.scmt.daemon.common.Deadline;
import org.scmt.daemon.common.Timers;
import org.scmt.daemon.devices.Device;
import org.scmt.daemon.devices.Devices;
import org.scmt.daemon.ledger.Ledger;
import org.scmt.daemon.ledger.StepId;
import org.scmt.daemon.ledger.StepRun;
import org.scmt.daemon.master.Overview;
import org.scmt.daemon.master.Reconciler;
import org.scmt.daemon.plan.Bookkeeping;
import org.scmt.daemon.plan.Host;
import org.scmt.daemon.plan.Node;
import org.scmt.daemon.plan.Task;
import org.scmt.daemon.plan.World;
import org.scmt.daemon.plugins.Catalog;
import org.scmt.daemon.plugins.Owner;
import org.scmt.daemon.plugins.Shelf;
import org.scmt.daemon.reports.ProgressReport;
import org.scmt.daemon.reports.Scope;
import org.scmt.daemon.reports.Selection;
import org.scmt.daemon.reports.StepReport;
import org.scmt.invoked.Refusal;

/** Following steps, reading their output, and running them again. */
public record WorkActions(
        Reconciler reconciler, Ledger ledger, Shelf shelf, Devices devices, Consumer<Mac> retryLogin) {
    private static final Duration GLANCE = Duration.ofMillis(80);

    public void addTo(Router router) {
        router.add(Actions.WATCH, Role.VIEWER, this::watch);
        router.addChange(
                Actions.RETRY, this::retry, request -> request.nodes() + (request.allSteps() ? " --all-steps" : ""));
        router.add(Actions.LOG, Role.VIEWER, this::log);
    }

    private void watch(Actions.Watch request, Call<Progress> call) {
        if (request.members() < 0 || request.timeoutSeconds() < 0) {
            throw Refusal.badInput("The number of nodes and the time-out cannot be negative.");
        }
        Deadline deadline = Deadline.after(Duration.ofSeconds(request.timeoutSeconds()));
        // A step that was saved a moment ago is about to run.
        Catalog catalog = shelf.rescan();
        Set<String> plugins =
                catalog
                        .withRequirements(
                                request.plugins().stream().map(catalog::plugin).toList())
                        .stream()
                        .map(Owner::name)
                        .collect(Collectors.toSet());
        ProgressReport report = new ProgressReport(
                new Scope(request.nodes() == null ? null : select(request.nodes()), plugins, request.events()));
        Overview seen = null;
        int members = 0;
        while (call.isOpen()) {
            Overview overview = reconciler.overview();
            if (!overview.equals(seen)) {
                report.news(overview).forEach(call::send);
                members = overview.world().members(catalog.get(Owner.CORE)).size();
                seen = overview;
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
            Timers.sleep(GLANCE);
        }
    }

    private void retry(Actions.Retry request, Call<Note> call) {
        Selection selection = select(request.nodes());
        shelf.rescan();
        ledger.changeDurably(
                hosts(selection).map(Host::target).toList(),
                // Voiding a finished announcement would repeat an event that happened once.
                page -> page.voiding((id, outcome) -> outcome.exit() != 0
                        || (request.allSteps() && id.subject().isEmpty())));
        ledger.changeDurably(
                List.of(reconciler.overview().world().master().target()),
                page -> page.voiding((id, outcome) -> outcome.exit() != 0 && selection.hasMac(id.subject())));
        if (Selection.namesEach(request.nodes())) {
            selection.devices().stream().filter(Device::isPending).forEach(device -> devices.approve(device.mac()));
            if (selection.devices().size() == 1) {
                tryHeldSteps(selection);
            }
        }
        selection.macs().forEach(retryLogin);
        reconciler.wake();
    }

    /** The admin may know that both nodes of a trial were at fault, and so choose another. */
    private void tryHeldSteps(Selection node) {
        for (Task task : reconciler.overview().tasks()) {
            if (node.has(task.job().host())
                    && task.trialWait() != null
                    && task.trialWait().isHeld()) {
                Task.Owed held = task.owed().get(task.runnable().size());
                ledger.change(
                        List.of(task.job().host().target()),
                        page -> Bookkeeping.beginTrials(task.job(), List.of(held), page));
            }
        }
    }

    private void log(Actions.Log request, Call<StepInfo> call) {
        Overview overview = reconciler.overview();
        World world = overview.world();
        Map<String, String> names = new HashMap<>();
        world.nodes().forEach(node -> names.put(node.host().mac(), node.host().name()));
        Selection selection = select(request.node());
        List<Map.Entry<Host, StepRun>> runs = new ArrayList<>();
        hosts(selection).forEach(host -> ledger.runs(host.target()).forEach(run -> runs.add(Map.entry(host, run))));
        if (!selection.master()) {
            selection
                    .macs()
                    .forEach(mac -> ledger.runsFor(world.master().target(), mac)
                            .forEach(run -> runs.add(Map.entry(world.master(), run))));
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
                    new StepReport(overview).stateOf(entry.getKey(), run)));
        }
    }

    private Selection select(String nodes) {
        return Selection.parse(nodes, reconciler.overview());
    }

    private Stream<Host> hosts(Selection selection) {
        World world = reconciler.overview().world();
        return Stream.concat(Stream.of(world.master()), world.nodes().stream().map(Node::host))
                .filter(selection::has);
    }
}
