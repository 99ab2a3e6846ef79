package org.scmt.daemon.reports;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.scmt.api.PlanLine;
import org.scmt.api.Text;
import org.scmt.daemon.ledger.Page;
import org.scmt.daemon.plan.Bookkeeping;
import org.scmt.daemon.plan.Job;
import org.scmt.daemon.plan.Planner;
import org.scmt.daemon.plan.Roster;
import org.scmt.daemon.plan.Task;
import org.scmt.daemon.plan.World;
import org.scmt.daemon.plugins.Owner;
import org.scmt.daemon.steps.Trigger;

/** The steps that some owners would run, if every one of them passed. */
public final class DryRun {
    private DryRun() {}

    private record Line(int ownerOrder, Trigger trigger, String step) {}

    public static List<PlanLine> of(World world, List<Owner> owners) {
        List<String> names = owners.stream().map(Owner::name).toList();
        List<Task> first = Planner.plan(world, Roster.of(world));

        // Steps that follow the members are owed only once the set-ups have passed.
        Map<String, Page> ledger = new HashMap<>(world.ledger());
        first.stream()
                .map(Task::job)
                .filter(job -> job.trigger().isInit())
                .forEach(job -> ledger.put(
                        job.host().target(),
                        Bookkeeping.finish(job, ledger.getOrDefault(job.host().target(), Page.BLANK))));
        World later = world.withLedger(ledger);

        Map<Line, Set<String>> hosts = new LinkedHashMap<>();
        for (Task task : Planner.plan(later, Roster.of(later))) {
            Job job = task.job();
            if (names.contains(job.owner().name())) {
                task.owed()
                        .forEach(owed -> hosts.computeIfAbsent(
                                        new Line(
                                                names.indexOf(job.owner().name()),
                                                job.trigger(),
                                                owed.step().name()),
                                        line -> new LinkedHashSet<>())
                                .add(job.host().name()));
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
