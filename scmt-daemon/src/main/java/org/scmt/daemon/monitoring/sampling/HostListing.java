package org.scmt.daemon.monitoring.sampling;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.api.base.Arguments;
import org.scmt.api.federation.ClusterCalls;
import org.scmt.api.monitoring.AlertInfo;
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.api.nodes.NodeInfo;
import org.scmt.daemon.base.conditions.Condition;
import org.scmt.daemon.federation.ClusterView;
import org.scmt.daemon.federation.Federation;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.master.reports.NodeReport;
import org.scmt.daemon.master.reports.Selection;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.invoked.Refusal;

/** Lists the boards and hosts that match a filter, in this cluster, observed ones and sources. It makes no network call. */
public record HostListing(
        Reconciler reconciler,
        Monitor monitor,
        Federation federation,
        Supplier<List<ClusterView>> sources,
        String ownName) {
    /** The clusters that a filter covers. A node set refers only to this cluster's nodes. */
    private record Reach(boolean own, List<ClusterView> others) {}

    private Reach reach(Arguments.Filter filter) {
        if (filter.cluster() == null || filter.cluster().strip().equalsIgnoreCase(ownName)) {
            return new Reach(
                    true,
                    filter.cluster() == null && filter.nodes() == null
                            ? Stream.concat(federation.views().stream(), sources.get().stream())
                                    .toList()
                            : List.of());
        }
        if (filter.nodes() != null) {
            throw Refusal.badInput(
                    "A node set names this cluster's own nodes. For another cluster's, leave it out or use a condition.");
        }
        String name = filter.cluster();
        return new Reach(
                false,
                List.of(sources.get().stream()
                        .filter(source -> source.path().equalsIgnoreCase(name.strip()))
                        .findFirst()
                        .orElseGet(() -> federation.named(name))));
    }

    public Stream<NodeInfo> nodes(Arguments.Filter filter) {
        Reach reach = reach(filter);
        ClusterStatus status = reconciler.status();
        List<Device> own = filter.nodes() != null
                ? Selection.parse(filter.nodes(), status).boardsOnly()
                : reach.own() ? status.devices() : List.of();
        Stream<NodeInfo> nodes = Stream.concat(
                own.stream().map(new NodeReport(status)::of),
                reach.others().stream().flatMap(ClusterView::markedNodes));
        if (filter.where() == null) {
            return nodes;
        }
        Set<String> matching = hosts(new Arguments.Filter(null, filter.where(), filter.cluster()))
                .map(HostMetrics::label)
                .collect(Collectors.toSet());
        return nodes.filter(node -> matching.contains(node.label()));
    }

    public Stream<HostMetrics> hosts(Arguments.Filter filter) {
        Reach reach = reach(filter);
        List<HostMetrics> all = Stream.concat(
                        reach.own() ? monitor.hosts().stream() : Stream.empty(),
                        reach.others().stream().flatMap(ClusterView::markedHosts))
                .toList();
        Stream<HostMetrics> hosts = all.stream();
        if (filter.nodes() != null) {
            ClusterStatus status = reconciler.status();
            Set<String> named =
                    Set.copyOf(Selection.parse(filter.nodes(), status).names(status.plan()));
            hosts = hosts.filter(host -> named.contains(host.name()));
        }
        if (filter.where() != null) {
            Condition condition = Condition.parse(filter.where());
            condition.likelyMistake(all).ifPresent(likelyMistake -> {
                throw Refusal.badInput(likelyMistake);
            });
            hosts = hosts.filter(host -> condition.on(host) == Condition.Verdict.YES);
        }
        return hosts;
    }

    public ClusterView own(List<AlertInfo> alerts) {
        Arguments.Filter filter = new Arguments.Filter(null, null, ownName);
        String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
        ClusterCalls.Head head = new ClusterCalls.Head("", federation.id(), null, now, false, false, null);
        return new ClusterView(head, nodes(filter).toList(), hosts(filter).toList(), alerts);
    }
}
