package org.scmt.daemon.master.reports;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.scmt.api.base.Text;
import org.scmt.api.master.PlanLine;
import org.scmt.daemon.master.ledger.HostLedger;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.HostLists;
import org.scmt.daemon.master.planner.LedgerUpdates;
import org.scmt.daemon.master.planner.Planner;
import org.scmt.daemon.master.planner.StepGroup;
import org.scmt.daemon.master.planner.Task;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.steps.Trigger;

/** The steps that some owners would run, if every one of them passed. */
public final class DryRun {
    private DryRun() {}

    private record Line(int ownerOrder, Trigger trigger, String step) {}

    public static List<PlanLine> of(ClusterState state, List<StepOwner> owners) {
        List<String> names = owners.stream().map(StepOwner::name).toList();
        List<Task> first = Planner.plan(state, HostLists.of(state));

        // Steps that depend on the member list become pending only after the set-ups have passed.
        Map<String, HostLedger> ledger = new HashMap<>(state.ledger());
        first.stream()
                .map(Task::group)
                .filter(group -> group.trigger().isInit())
                .forEach(group -> ledger.put(
                        group.host().target(),
                        LedgerUpdates.finish(
                                group, ledger.getOrDefault(group.host().target(), HostLedger.BLANK))));
        ClusterState later = state.withLedger(ledger);

        Map<Line, Set<String>> hosts = new LinkedHashMap<>();
        for (Task task : Planner.plan(later, HostLists.of(later))) {
            StepGroup group = task.group();
            if (names.contains(group.owner().name())) {
                task.pending()
                        .forEach(pending -> hosts.computeIfAbsent(
                                        new Line(
                                                names.indexOf(group.owner().name()),
                                                group.trigger(),
                                                pending.step().name()),
                                        line -> new LinkedHashSet<>())
                                .add(group.host().name()));
            }
        }
        return hosts.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(Comparator.comparing(Line::ownerOrder)
                        .thenComparing(Line::trigger)
                        .thenComparing(Line::step)))
                .map(entry -> new PlanLine(
                        names.get(entry.getKey().ownerOrder()),
                        entry.getKey().trigger().directory(),
                        Text.line(entry.getKey().step(), 255),
                        List.copyOf(entry.getValue())))
                .toList();
    }
}
