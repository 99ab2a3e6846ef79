package org.scmt.daemon.master;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.api.Text;
import org.scmt.api.nodeset.NodeSets;
import org.scmt.daemon.common.Timers;
import org.scmt.daemon.plan.Host;
import org.scmt.daemon.plan.Job;
import org.scmt.daemon.plan.Node;
import org.scmt.daemon.plan.Roster;
import org.scmt.daemon.plan.World;
import org.scmt.daemon.plugins.Owner;
import org.scmt.daemon.steps.Trigger;

/** Runs plugins' check steps, which may refuse an install before anything has changed. */
public record Preflight(Inspector inspector) {
    private static final int MAX_SAMPLES = 3;

    private record Kind(List<Host> hosts, Trigger trigger) {}

    /**
     * Checks the master, and one member for each kind of system.
     *
     * @param world as it would be after the install
     * @return a paragraph for each host that objects
     */
    public List<String> objections(World world, List<Owner> owners) {
        List<Kind> kinds = new ArrayList<>(List.of(new Kind(List.of(world.master()), Trigger.MASTER_CHECK)));
        kinds(world, owners).forEach(hosts -> kinds.add(new Kind(hosts, Trigger.DEVICE_CHECK)));
        Roster roster = Roster.of(world);
        return Timers.inParallel(
                        kinds, kind -> check(world, roster, owners, kind).map(no -> paragraph(kind, no)))
                .stream()
                .flatMap(Optional::stream)
                .toList();
    }

    /** Another of its kind stands in for a node that drops out. */
    private Optional<Inspector.Sighting> check(World world, Roster roster, List<Owner> owners, Kind kind) {
        Map<Boolean, List<Host>> linked = kind.hosts().stream().collect(Collectors.partitioningBy(inspector::canReach));
        Optional<Inspector.Sighting> failure = Optional.empty();
        for (Host sample : Stream.of(true, false)
                .map(linked::get)
                .flatMap(List::stream)
                .limit(MAX_SAMPLES)
                .toList()) {
            List<Job> jobs = owners.stream()
                    .filter(owner -> kind.trigger() == Trigger.MASTER_CHECK || world.wants(owner, sample))
                    .map(owner -> new Job(sample, owner, kind.trigger()))
                    .toList();
            failure = inspector.failures(world, roster, jobs, Inspector.Purpose.CHECK).stream()
                    .findFirst();
            if (failure.filter(Inspector.NotRun.class::isInstance).isEmpty()) {
                break;
            }
        }
        return failure;
    }

    private static String paragraph(Kind kind, Inspector.Sighting no) {
        return names(kind.hosts()) + ": " + no.job().label(no.step())
                + (no instanceof Inspector.Failed failed
                        ? " says no:\n"
                                + failed.result().output().strip().indent(2).stripTrailing()
                        : " could not run, as the connection was lost. See 'scmt nodes', and give the command again.");
    }

    private static Collection<List<Host>> kinds(World world, List<Owner> owners) {
        Owner core = world.catalog().get(Owner.CORE);
        return world.nodes().stream()
                .filter(node -> node.host().isMaster()
                        || (world.isMember(core, node)
                                && (node.hindrance() == null || node.hindrance().passing())))
                .map(Node::host)
                .filter(host -> owners.stream().anyMatch(owner -> world.wants(owner, host)))
                .collect(Collectors.groupingBy(
                        host -> List.of(
                                host.facts().system(),
                                host.facts().architecture(),
                                host.isMaster(),
                                owners.stream()
                                        .map(owner -> world.wants(owner, host))
                                        .toList()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values();
    }

    private static String names(List<Host> hosts) {
        return Text.line(NodeSets.fold(hosts.stream().map(Host::name).toList()), 200);
    }
}
