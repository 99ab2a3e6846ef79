package org.scmt.daemon.master.reconciler;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.scmt.api.base.Text;
import org.scmt.api.operations.Finding;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.HostLists;
import org.scmt.daemon.master.planner.Node;
import org.scmt.daemon.master.planner.StepGroup;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.steps.Trigger;

/** Runs every owner's doctor steps. A finding is a line with a tab between the problem and its fix. */
public record DoctorSteps(ReadOnlySteps readOnlySteps) {
    private static final int MAX_PER_STEP = 20;

    public List<Finding> findings(ClusterState state, Predicate<Host> chosen) {
        List<StepOwner> owners = state.catalog().owners();
        List<List<StepGroup>> lists = new ArrayList<>();
        if (chosen.test(state.master())) {
            lists.add(owners.stream()
                    .filter(state::wants)
                    .map(owner -> new StepGroup(state.master(), owner, Trigger.MASTER_DOCTOR))
                    .toList());
        }
        for (Node node : state.nodes()) {
            // A lasting obstacle, such as a read-only card, is reported as a separate finding.
            if (chosen.test(node.host())
                    && (node.setUpObstacle() == null
                            || (node.up() && node.setUpObstacle().passing()))) {
                lists.add(owners.stream()
                        .filter(owner -> state.setsUp(owner, node.host()))
                        .map(owner -> new StepGroup(node.host(), owner, Trigger.DEVICE_DOCTOR))
                        .toList());
            }
        }
        HostLists hostLists = HostLists.of(state);
        return Timers.inParallel(
                        lists, groups -> readOnlySteps.failures(state, hostLists, groups, ReadOnlySteps.Purpose.DOCTOR))
                .stream()
                .flatMap(List::stream)
                .flatMap(DoctorSteps::findings)
                .toList();
    }

    private static Stream<Finding> findings(ReadOnlySteps.StepResult seen) {
        String host = seen.group().host().name();
        String check = Text.line(seen.step().name().replaceAll("^[0-9]+-|\\.sh$", ""), 60);
        String notRun = "The check " + seen.group().label(seen.step()) + " could not run";
        if (!(seen instanceof ReadOnlySteps.Failed failed)) {
            return Stream.of(new Finding(
                    host,
                    check,
                    notRun + ", nor those after it: the connection was lost.",
                    "See 'scmt nodes', and run doctor again."));
        }
        List<Finding> found = failed.result()
                .output()
                .lines()
                .map(line -> line.split("\t", 2))
                .filter(parts -> parts.length == 2)
                .limit(MAX_PER_STEP)
                .map(parts -> new Finding(host, check, Text.line(parts[0], 300), Text.line(parts[1], 300)))
                .toList();
        return !found.isEmpty()
                ? found.stream()
                : Stream.of(new Finding(
                        host, check, notRun + ": " + failed.result().lastLine(), "Fix that, and run doctor again."));
    }
}
