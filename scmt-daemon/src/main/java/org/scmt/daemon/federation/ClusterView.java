package org.scmt.daemon.federation;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.api.federation.ClusterCalls;
import org.scmt.api.monitoring.AlertInfo;
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.api.nodes.Health;
import org.scmt.api.nodes.NodeInfo;

/** One cluster's own boards, hosts and firing alerts, as they were last seen. */
public record ClusterView(
        ClusterCalls.Head head, List<NodeInfo> nodes, List<HostMetrics> hosts, List<AlertInfo> alerts) {
    public String path() {
        return head.path();
    }

    ClusterView with(ClusterCalls.Head other) {
        return new ClusterView(other, nodes, hosts, alerts);
    }

    /** Marks the view as stale. A null reason means that the cluster has not been polled since its observer started. */
    ClusterView stale(@Nullable String why) {
        return with(new ClusterCalls.Head(path(), head.id(), head.way(), head.seen(), true, false, why));
    }

    /** Whether the view is stale because of a failure, and not only because its observer has just started. */
    public boolean isLost() {
        return head.stale() && head.error() != null;
    }

    boolean isAtOrBelow(String other) {
        return (path() + "/").startsWith(other + "/");
    }

    boolean isChildOf(String other) {
        return path().startsWith(other + "/") && path().indexOf('/', other.length() + 1) < 0;
    }

    public Stream<NodeInfo> markedNodes() {
        return nodes.stream().map(node -> node.in(path(), head.stale()));
    }

    public Stream<HostMetrics> markedHosts() {
        return hosts.stream().map(host -> host.in(path(), head.stale()));
    }

    public Stream<AlertInfo> markedAlerts() {
        return alerts.stream().map(alert -> alert.in(path(), head.stale()));
    }

    public ClusterCalls.ClusterInfo summary(String name) {
        String url = head.way() == null ? null : head.way().url();
        int up = (int) nodes.stream().filter(node -> node.health() == Health.UP).count();
        String error = head.stale() && !isLost() ? "It has not answered since this daemon started." : head.error();
        return new ClusterCalls.ClusterInfo(
                name, url, head.stale(), head.direct(), head.seen(), nodes.size(), up, alerts.size(), error);
    }

    public void tell(Consumer<ClusterCalls.Observation> sights) {
        sights.accept(new ClusterCalls.Observation(head, null, null, null));
        nodes.forEach(node -> sights.accept(new ClusterCalls.Observation(null, node, null, null)));
        hosts.forEach(host -> sights.accept(new ClusterCalls.Observation(null, null, host, null)));
        alerts.forEach(alert -> sights.accept(new ClusterCalls.Observation(null, null, null, alert)));
    }
}
