package org.scmt.daemon.operations.apply;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.operations.ApplyCalls.Kind;
import org.scmt.api.operations.ApplyCalls.Line;
import org.scmt.daemon.master.actions.StepRepeats;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.Task;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.master.reconciler.DriftCheck;
import org.scmt.daemon.master.reconciler.Reconciler;

/** Finds where the nodes differ from what the cluster has stored, and mends that. */
public record NodeFindings(Reconciler reconciler, DriftCheck driftCheck, StepRepeats repeats) {
    /** Sends a line for each finding, with all the nodes that have it. Returns what mend needs. */
    List<DriftCheck.Report> tell(Consumer<Line> lines) {
        ClusterStatus status = reconciler.status();
        List<DriftCheck.Report> reports = driftCheck.run(status.state());
        Map<Line, Set<String>> hosts = new LinkedHashMap<>();
        BiConsumer<Line, Host> add = (line, host) ->
                hosts.computeIfAbsent(line, first -> new HashSet<>()).add(host.name());
        for (DriftCheck.Report report : reports) {
            add.accept(
                    report instanceof DriftCheck.Drift drift
                            ? new Line(Kind.DRIFT, drift.problem())
                            : new Line(Kind.UNCHECKED, "not checked, as " + ((DriftCheck.Unchecked) report).reason()),
                    report.host());
        }
        for (Task task : status.tasks()) {
            task.pending().stream()
                    .findFirst()
                    .ifPresent(first -> add.accept(
                            new Line(
                                    Kind.UNFINISHED,
                                    task.group().label(first.step())
                                            + (task.failure() == null ? " has not run yet" : " has failed")),
                            task.group().host()));
        }
        hosts.forEach((line, names) -> lines.accept(new Line(line.kind(), NodeSets.fold(names) + ": " + line.text())));
        return reports;
    }

    /** Runs the steps again that have failed, or whose work was undone. */
    void mend(List<DriftCheck.Report> reports) {
        Map<String, Set<String>> targets = new HashMap<>();
        for (DriftCheck.Report report : reports) {
            if (report instanceof DriftCheck.Drift drift) {
                targets.computeIfAbsent(drift.step(), first -> new HashSet<>())
                        .add(drift.host().target());
            }
        }
        List<StepOwner> owners = reconciler.state().catalog().owners();
        reconciler.atOnce(() -> {
            targets.forEach((step, drifted) -> repeats.repeat(
                    drifted,
                    (id, outcome) ->
                            id.owner().equals(StepOwner.DECLARED) && id.step().equals(step)));
            repeats.retryFailuresOf(owners);
        });
    }
}
