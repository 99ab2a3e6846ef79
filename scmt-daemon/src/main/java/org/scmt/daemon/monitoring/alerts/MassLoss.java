package org.scmt.daemon.monitoring.alerts;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.api.nodes.Health;
import org.scmt.daemon.base.conditions.AlertRule;

/** The loss of most nodes at once. The likely cause is the master or the switch, not each node. */
record MassLoss(Set<String> nodes) {
    /** Nodes that were lost earlier, one at a time, are not counted at all. */
    static MassLoss among(List<HostMetrics> hosts, Predicate<String> accountedFor) {
        List<HostMetrics> watched = hosts.stream()
                .filter(host -> host.id() != 0
                        && !host.drained()
                        && !host.health().isOffOnPurpose()
                        && !accountedFor.test(host.name()))
                .toList();
        Set<String> lost = watched.stream()
                .filter(host -> host.health() == Health.DOWN)
                .map(HostMetrics::name)
                .collect(Collectors.toSet());
        return new MassLoss(lost.size() > 1 && 2 * lost.size() > watched.size() ? lost : Set.of());
    }

    /** Adds the number of lost nodes to the master's metrics, so that a rule can use it. */
    HostMetrics countedOn(HostMetrics host) {
        return host.id() == 0 ? host.with(AlertRule.NODES_LOST, nodes.size()) : host;
    }
}
