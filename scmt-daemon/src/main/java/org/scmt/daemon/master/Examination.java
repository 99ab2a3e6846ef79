package org.scmt.daemon.master;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.scmt.api.Finding;
import org.scmt.api.Text;
import org.scmt.daemon.common.Timers;
import org.scmt.daemon.plan.Host;
import org.scmt.daemon.plan.Job;
import org.scmt.daemon.plan.Node;
import org.scmt.daemon.plan.Roster;
import org.scmt.daemon.plan.World;
import org.scmt.daemon.plugins.Owner;
import org.scmt.daemon.steps.Trigger;

/** Runs every owner's doctor steps. A finding is a line with a tab between the problem and its fix. */
public record Examination(Inspector inspector) {
    private static final int MAX_PER_STEP = 20;

    public List<Finding> findings(World world, Predicate<Host> chosen) {
        List<Owner> owners = world.catalog().owners();
        List<List<Job>> lists = new ArrayList<>();
        if (chosen.test(world.master())) {
            lists.add(owners.stream()
                    .filter(world::wants)
                    .map(owner -> new Job(world.master(), owner, Trigger.MASTER_DOCTOR))
                    .toList());
        }
        for (Node node : world.nodes()) {
            // A lasting hindrance, such as a card that takes no writes, is a finding of its own.
            if (chosen.test(node.host())
                    && (node.hindrance() == null
                            || (node.up() && node.hindrance().passing()))) {
                lists.add(owners.stream()
                        .filter(owner -> world.wants(owner, node.host()))
                        .map(owner -> new Job(node.host(), owner, Trigger.DEVICE_DOCTOR))
                        .toList());
            }
        }
        Roster roster = Roster.of(world);
        return Timers.inParallel(lists, jobs -> inspector.failures(world, roster, jobs, Inspector.Purpose.DOCTOR))
                .stream()
                .flatMap(List::stream)
                .flatMap(Examination::findings)
                .toList();
    }

    private static Stream<Finding> findings(Inspector.Sighting seen) {
        String host = seen.job().host().name();
        String check = Text.line(seen.step().name().replaceAll("^[0-9]+-|\\.sh$", ""), 60);
        String notRun = "The check " + seen.job().label(seen.step()) + " could not run";
        if (!(seen instanceof Inspector.Failed failed)) {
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
                        host, check, notRun + ": " + failed.result().lastLine(), "Mend that, and run doctor again."));
    }
}
