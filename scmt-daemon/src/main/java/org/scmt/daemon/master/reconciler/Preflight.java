package org.scmt.daemon.master.reconciler;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.api.base.Text;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Conflicts;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.HostLists;
import org.scmt.daemon.master.planner.Node;
import org.scmt.daemon.master.planner.StepGroup;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.invoked.Refusal;

/** Runs plugins' check steps, which may refuse an install before anything has changed. */
public record Preflight(ReadOnlySteps readOnlySteps) {
    private static final int MAX_SAMPLES = 3;

    /** Boards of one model report slightly different amounts of memory. */
    private static final int MEMORY_CLASS_MIB = 256;

    private record Kind(List<Host> hosts, Trigger trigger) {}

    public void requirePass(ClusterState state, List<StepOwner> owners) {
        Conflicts.requireNone(state, owners);
        List<String> objections = objections(state, owners);
        if (!objections.isEmpty()) {
            throw Refusal.badInput("Nothing was changed.\n" + String.join("\n", objections));
        }
    }

    /**
     * Checks the master, and one member for each kind of board and system.
     *
     * @param state the state as it would be after the install
     * @return a paragraph for each host that fails a check
     */
    List<String> objections(ClusterState state, List<StepOwner> owners) {
        List<Kind> kinds = new ArrayList<>(List.of(new Kind(List.of(state.master()), Trigger.MASTER_CHECK)));
        kinds(state, owners).forEach(hosts -> kinds.add(new Kind(hosts, Trigger.DEVICE_CHECK)));
        HostLists lists = HostLists.of(state);
        return Timers.inParallel(
                        kinds, kind -> check(state, lists, owners, kind).map(no -> paragraph(kind, no)))
                .stream()
                .flatMap(Optional::stream)
                .toList();
    }

    /** If a node becomes unreachable, another node of the same kind is checked instead. */
    private Optional<ReadOnlySteps.StepResult> check(
            ClusterState state, HostLists lists, List<StepOwner> owners, Kind kind) {
        Map<Boolean, List<Host>> linked =
                kind.hosts().stream().collect(Collectors.partitioningBy(readOnlySteps::canReach));
        Optional<ReadOnlySteps.StepResult> failure = Optional.empty();
        for (Host sample : Stream.of(true, false)
                .map(linked::get)
                .flatMap(List::stream)
                .limit(MAX_SAMPLES)
                .toList()) {
            List<StepGroup> groups = owners.stream()
                    .filter(owner -> kind.trigger() == Trigger.MASTER_CHECK || state.setsUp(owner, sample))
                    .map(owner -> new StepGroup(sample, owner, kind.trigger()))
                    .toList();
            failure = readOnlySteps.failures(state, lists, groups, ReadOnlySteps.Purpose.CHECK).stream()
                    .findFirst();
            if (failure.filter(ReadOnlySteps.NotRun.class::isInstance).isEmpty()) {
                break;
            }
        }
        return failure;
    }

    private static String paragraph(Kind kind, ReadOnlySteps.StepResult no) {
        return names(kind.hosts()) + ": " + no.group().label(no.step())
                + (no instanceof ReadOnlySteps.Failed failed
                        ? " refused:\n"
                                + failed.result().output().strip().indent(2).stripTrailing()
                        : " could not run, as the connection was lost. See 'scmt nodes', and run the command again.");
    }

    private static Collection<List<Host>> kinds(ClusterState state, List<StepOwner> owners) {
        StepOwner core = state.catalog().get(StepOwner.CORE);
        return state.nodes().stream()
                .filter(node -> node.host().isMaster()
                        || (state.isMember(core, node)
                                && (node.setUpObstacle() == null
                                        || node.setUpObstacle().passing())))
                .map(Node::host)
                .filter(host -> owners.stream().anyMatch(owner -> state.setsUp(owner, host)))
                .collect(Collectors.groupingBy(
                        host -> List.of(
                                host.facts().system(),
                                host.facts().architecture(),
                                host.facts().packageManager(),
                                host.facts().memoryMiB() / MEMORY_CLASS_MIB,
                                state.netboot().roots().containsKey(host.key()),
                                host.isMaster(),
                                owners.stream()
                                        .map(owner -> List.of(
                                                state.setsUp(owner, host), state.declaredPackagesOf(owner, host)))
                                        .toList()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values();
    }

    private static String names(List<Host> hosts) {
        return Text.line(NodeSets.fold(hosts.stream().map(Host::name).toList()), 200);
    }
}
