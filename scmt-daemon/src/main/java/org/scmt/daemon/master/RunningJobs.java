package org.scmt.daemon.master;

import java.util.List;
import java.util.stream.Stream;
import org.scmt.api.Text;
import org.scmt.daemon.common.Timers;
import org.scmt.daemon.plan.Host;
import org.scmt.daemon.plan.Job;
import org.scmt.daemon.plan.Node;
import org.scmt.daemon.plan.Roster;
import org.scmt.daemon.plan.World;
import org.scmt.daemon.plugins.Owner;
import org.scmt.daemon.steps.Trigger;

/** Asks the nodes which jobs of some plugins they run. */
public record RunningJobs(Inspector inspector) {
    /** A node that does not answer has none that an uninstall could end now. */
    public List<String> of(World world, List<Owner> plugins) {
        Roster roster = Roster.of(world);
        List<Host> nodes = world.nodes().stream()
                .map(Node::host)
                .filter(inspector::canReach)
                .toList();
        return Timers.inParallel(
                        nodes,
                        node -> inspector.sightings(
                                world, roster, jobs(world, plugins, node), Inspector.Purpose.DOCTOR))
                .stream()
                .flatMap(List::stream)
                .flatMap(seen -> seen instanceof Inspector.Passed passed
                        ? passed.result().output().lines()
                        : Stream.empty())
                .filter(line -> !line.isBlank())
                .map(line -> Text.line(line, 200))
                .distinct()
                .sorted()
                .toList();
    }

    private static List<Job> jobs(World world, List<Owner> plugins, Host node) {
        return plugins.stream()
                .filter(plugin -> world.page(node).hasPassed(plugin.name()))
                .map(plugin -> new Job(node, plugin, Trigger.DEVICE_JOBS))
                .toList();
    }
}
