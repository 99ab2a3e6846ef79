package org.scmt.daemon.actions;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.api.Actions;
import org.scmt.api.AlertInfo;
import org.scmt.api.ClusterCalls;
import org.scmt.api.HostMetrics;
import org.scmt.api.NodeInfo;
import org.scmt.daemon.conditions.Condition;
import org.scmt.daemon.devices.Device;
import org.scmt.daemon.federation.Federation;
import org.scmt.daemon.federation.View;
import org.scmt.daemon.master.Overview;
import org.scmt.daemon.master.Reconciler;
import org.scmt.daemon.monitor.Monitor;
import org.scmt.daemon.reports.NodeReport;
import org.scmt.daemon.reports.Selection;
import org.scmt.invoked.Refusal;

/** Boards and hosts as a filter picks them, from this cluster and from those below. It asks nobody. */
public record Listing(Reconciler reconciler, Monitor monitor, Federation federation, String ownName) {
    /** A node set names this cluster's own nodes. */
    private record Reach(boolean own, List<View> others) {}

    private Reach reach(Actions.Filter filter) {
        if (filter.cluster() == null || filter.cluster().strip().equalsIgnoreCase(ownName)) {
            return new Reach(true, filter.cluster() == null && filter.nodes() == null ? federation.views() : List.of());
        }
        if (filter.nodes() != null) {
            throw Refusal.badInput(
                    "A node set names this cluster's own nodes. For another cluster's, leave it out or use a condition.");
        }
        return new Reach(false, List.of(federation.named(filter.cluster())));
    }

    Stream<NodeInfo> nodes(Actions.Filter filter) {
        Reach reach = reach(filter);
        Overview overview = reconciler.overview();
        List<Device> own = filter.nodes() != null
                ? Selection.parse(filter.nodes(), overview).boardsOnly()
                : reach.own() ? overview.picture().devices() : List.of();
        Stream<NodeInfo> nodes = Stream.concat(
                own.stream().map(new NodeReport(overview)::of),
                reach.others().stream().flatMap(View::markedNodes));
        if (filter.where() == null) {
            return nodes;
        }
        Set<String> matching = hosts(new Actions.Filter(null, filter.where(), filter.cluster()))
                .map(HostMetrics::label)
                .collect(Collectors.toSet());
        return nodes.filter(node -> matching.contains(node.label()));
    }

    Stream<HostMetrics> hosts(Actions.Filter filter) {
        Reach reach = reach(filter);
        List<HostMetrics> all = Stream.concat(
                        reach.own() ? monitor.hosts().stream() : Stream.empty(),
                        reach.others().stream().flatMap(View::markedHosts))
                .toList();
        Stream<HostMetrics> hosts = all.stream();
        if (filter.nodes() != null) {
            Overview overview = reconciler.overview();
            Set<String> named =
                    Set.copyOf(Selection.parse(filter.nodes(), overview).names(overview.plan()));
            hosts = hosts.filter(host -> named.contains(host.name()));
        }
        if (filter.where() != null) {
            Condition condition = Condition.parse(filter.where());
            condition.slip(all).ifPresent(slip -> {
                throw Refusal.badInput(slip);
            });
            hosts = hosts.filter(host -> condition.on(host) == Condition.Verdict.YES);
        }
        return hosts;
    }

    View own(List<AlertInfo> alerts) {
        Actions.Filter filter = new Actions.Filter(null, null, ownName);
        return new View(
                new ClusterCalls.Head(
                        "",
                        federation.id(),
                        null,
                        Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
                        false,
                        false,
                        null),
                nodes(filter).toList(),
                hosts(filter).toList(),
                alerts);
    }
}
