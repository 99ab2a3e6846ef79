package org.scmt.daemon.monitoring.alerts;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.api.nodes.Health;
import org.scmt.daemon.base.conditions.AlertRule;

/** Most nodes vanishing together, which is likelier a fault at the master or the switch than in each of them. */
record MassLoss(Set<String> nodes) {
    /** Nodes that were lost earlier, by themselves, count on neither side. */
    static MassLoss among(List<HostMetrics> hosts, Predicate<String> accountedFor) {
        List<HostMetrics> watched = hosts.stream()
                .filter(host -> host.id() != 0 && !host.drained() && !accountedFor.test(host.name()))
                .toList();
        Set<String> lost = watched.stream()
                .filter(host -> host.health() == Health.DOWN)
                .map(HostMetrics::name)
                .collect(Collectors.toSet());
        return new MassLoss(lost.size() > 1 && 2 * lost.size() > watched.size() ? lost : Set.of());
    }

    /** The master's metrics gain the count, so that a rule can ask for it. */
    HostMetrics countedOn(HostMetrics host) {
        return host.id() == 0 ? host.with(AlertRule.NODES_LOST, nodes.size()) : host;
    }
}
