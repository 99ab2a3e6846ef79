package org.scmt.daemon.master;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.scmt.api.Text;
import org.scmt.api.nodeset.NodeSets;
import org.scmt.daemon.plan.Host;
import org.scmt.daemon.plan.Job;
import org.scmt.daemon.plan.Node;
import org.scmt.daemon.plan.World;
import org.scmt.daemon.plugins.Owner;
import org.scmt.daemon.steps.Trigger;

/** Runs plugins' check steps, which may refuse an install before anything has changed. */
public record Preflight(Inspector inspector) {
    /**
     * Checks the master, and one member for each kind of system.
     *
     * @param world as it would be after the install
     * @return a paragraph for each host that objects
     */
    public List<String> objections(World world, List<Owner> owners) {
        Map<Host, List<Host>> alike = new HashMap<>(Map.of(world.master(), List.of(world.master())));
        List<List<Job>> checks = new ArrayList<>(List.of(owners.stream()
                .map(owner -> new Job(world.master(), owner, Trigger.MASTER_CHECK))
                .toList()));
        for (List<Host> kind : kinds(world, owners)) {
            Host sample = kind.get(0);
            alike.put(sample, kind);
            checks.add(owners.stream()
                    .filter(owner -> world.wants(owner, sample))
                    .map(owner -> new Job(sample, owner, Trigger.DEVICE_CHECK))
                    .toList());
        }
        return inspector.failures(world, checks, true).stream()
                .map(no -> names(requireNonNull(alike.get(no.job().host()))) + ": "
                        + no.job().label(no.step()) + " says no:\n"
                        + no.result().output().strip().indent(2).stripTrailing())
                .toList();
    }

    private static Collection<List<Host>> kinds(World world, List<Owner> owners) {
        Owner core = world.catalog().get(Owner.CORE);
        return world.nodes().stream()
                .filter(node -> node.host().isMaster() || (world.isMember(core, node) && node.hindrance() == null))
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
